use super::model::{Floppy, Mishap};
use super::{BadName, Fault, Name};
use crate::Engine;

fn name(text: &str) -> Name {
    Name::new(text).unwrap()
}

fn save(engine: &mut Engine, bytes: &[u8]) -> Result<(), Fault> {
    engine.disk().save(&name("game"), |file| file.bytes(bytes))
}

fn load(floppy: &Floppy) -> Result<Vec<u8>, Fault> {
    let mut engine = Engine::with_floppy(floppy.clone());
    let bytes = engine.disk().load(&name("game"), |bytes| bytes.collect());
    assert_eq!(engine.floppy(), *floppy, "a load changes nothing");
    bytes
}

fn holding(bytes: &[u8]) -> Floppy {
    Floppy::blank().with("GAME", "SEQ", bytes)
}

#[test]
fn names_are_tidied_or_refused() {
    assert_eq!(name("  My game-2.txt      ").as_str(), "MY GAME-2.TXT");
    assert_eq!(name("1234567890123456").as_str().len(), 16);
    assert_eq!(Name::new("   "), Err(BadName::Empty));
    for long in [
        "12345678901234567",
        "123456789012345 7",
        "123456789012345   9",
    ] {
        assert_eq!(Name::new(long), Err(BadName::TooLong));
    }
    for bad in [
        "a*", "@0:a", "a,s", "$", "a?", "a=b", "a!", "a+", "é", "a\rb",
    ] {
        assert_eq!(Name::new(bad), Err(BadName::Character), "{bad}");
    }
}

#[test]
fn a_save_replaces_the_old_file_and_leaves_no_other() {
    let mut engine = Engine::with_floppy(Floppy::blank());
    for bytes in [
        vec![0],
        (0..=255).cycle().take(1000).collect(),
        vec![13; 254],
    ] {
        save(&mut engine, &bytes).unwrap();
        assert_eq!(engine.floppy(), holding(&bytes));
        assert_eq!(load(&engine.floppy()), Ok(bytes));
    }
}

#[test]
fn each_fault_is_named_and_changes_nothing() {
    assert_eq!(save(&mut Engine::new(), b"new"), Err(Fault::NoDrive));
    let mut engine = Engine::with_floppy(Floppy::blank());
    engine.files.drive.floppy = None;
    assert_eq!(save(&mut engine, b"new"), Err(Fault::NoDisk));
    assert_eq!(load(&Floppy::blank()), Err(Fault::NotFound));

    let old = || holding(b"old");
    let crowded = (1..144).fold(old(), |it, n| it.with(&n.to_string(), "PRG", b"x"));
    for (floppy, fault) in [
        (
            Floppy {
                protected: true,
                ..old()
            },
            Fault::Protected,
        ),
        (Floppy { blocks: 1, ..old() }, Fault::Full),
        (Floppy { blocks: 3, ..old() }, Fault::Full),
        (crowded, Fault::Full),
        (
            Floppy::blank().with("GAME", "PRG", b"code"),
            Fault::NameTaken,
        ),
    ] {
        let mut engine = Engine::with_floppy(floppy.clone());
        assert_eq!(save(&mut engine, &[7; 509]), Err(fault));
        assert_eq!(engine.floppy(), floppy);
        assert!(fault.message().len() <= 34);
    }
    save(
        &mut Engine::with_floppy(Floppy { blocks: 3, ..old() }),
        &[7; 508],
    )
    .unwrap();
    let long = name("1234567890123456");
    assert_eq!(engine.disk().save(&long, |_| ()), Err(Fault::NameTooLong));
}

/// Every different disk that a mishap at any call of a save can leave.
fn after_mishaps(floppy: &Floppy, new: &[u8]) -> Vec<Floppy> {
    let (old, mut floppies) = (load(floppy), Vec::new());
    let mut untroubled = Engine::with_floppy(floppy.clone());
    save(&mut untroubled, new).unwrap();
    assert_eq!(load(&untroubled.floppy()).unwrap(), new);
    for mishap in [Mishap::PowerCut, Mishap::Error, Mishap::FlippedBit] {
        for call in 1..=untroubled.files.drive.calls {
            let mut engine = Engine::with_floppy(floppy.clone());
            engine.files.drive.mishap = Some((call, mishap));
            let (saved, left) = (save(&mut engine, new), engine.floppy());
            let found = load(&left);
            let is_sound = found.as_deref() == Ok(new) || saved.is_err() && found == old;
            assert!(is_sound, "{mishap:?} at {call}: {saved:?} left {left:?}");
            if !floppies.contains(&left) {
                floppies.push(left);
            }
        }
    }
    floppies
}

#[test]
fn no_mishap_at_any_step_of_two_saves_running_loses_the_file() {
    for floppy in [Floppy::blank(), holding(b"1")] {
        let floppies = after_mishaps(&floppy, b"22");
        let is_cut_off = |it: &Floppy| it.files.keys().eq(["GAME!"]);
        assert_eq!(floppies.iter().any(is_cut_off), floppy != Floppy::blank());
        for floppy in &floppies {
            after_mishaps(floppy, b"333");
        }
    }
}

#[test]
fn a_load_that_fails_half_way_is_a_fault_and_one_that_stops_early_is_not() {
    let mut engine = Engine::with_floppy(holding(&[1; 100]));
    assert_eq!(
        engine.disk().load(&name("game"), |it| it.next()),
        Ok(Some(1))
    );
    engine.files.drive.mishap = Some((engine.files.drive.calls + 60, Mishap::Error));
    assert_eq!(
        engine.disk().load(&name("game"), |it| it.count()),
        Err(Fault::Failed)
    );
}

#[test]
fn the_list_has_what_a_player_can_load() {
    let floppy = (holding(b"x").with("CUT OFF!", "SEQ", b"x"))
        .with("DRAFT+", "SEQ", b"x")
        .with("OPEN", "*SEQ", b"x")
        .with("SIXTEEN LETTERS.", "SEQ", b"x")
        .with("SEQUEL", "PRG", b"x");
    let (mut engine, mut names) = (Engine::with_floppy(floppy), Vec::new());
    engine.disk().list(|name| names.push(*name)).unwrap();
    assert_eq!(names, ["CUT OFF", "GAME", "SIXTEEN LETTERS."].map(name));
    assert!(names.iter().all(|it| engine.disk().exists(it) == Ok(true)));
    assert_eq!(engine.disk().exists(&name("open")), Ok(false));
}

#[test]
fn scratching_and_renaming_take_in_a_save_that_was_cut_off() {
    let floppy = Floppy::blank().with("OLD!", "SEQ", b"x");
    let mut engine = Engine::with_floppy(floppy.clone());
    engine.disk().rename(&name("old"), &name("game")).unwrap();
    assert_eq!(engine.floppy(), holding(b"x"));
    assert_eq!(
        engine.disk().rename(&name("old"), &name("a")),
        Err(Fault::NotFound)
    );
    assert_eq!(
        engine.disk().rename(&name("a"), &name("game")),
        Err(Fault::NameTaken)
    );

    let mut engine = Engine::with_floppy(floppy.with("OLD", "SEQ", b"y"));
    engine.disk().scratch(&name("old")).unwrap();
    assert_eq!(engine.floppy(), Floppy::blank());
}

#[test]
fn the_checksum_is_the_standard_one() {
    let mut engine = Engine::with_floppy(Floppy::blank());
    let write = |file: &mut super::Writer| {
        file.bytes(b"123456789");
        file.checksum();
    };
    engine.disk().save(&name("game"), write).unwrap();
    assert_eq!(engine.floppy(), holding(b"123456789\x29\xB1"));
}
