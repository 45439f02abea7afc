//! The matrix: each thing that a real machine may do, for each game.
//!
//! Each case is the test `hardware::GAME::CASE`, and runs only with `--full` or `--roms`. A *tour* goes
//! from the start through the login to the first move, with no drive.
//!
//! | case | checks |
//! |---|---|
//! | `pal` | a tour by joystick with a 6581, which says that there is no drive and goes on |
//! | `ntsc-8580-keys` | a tour on NTSC with an 8580, by keyboard |
//! | `old-ntsc-8580` | a tour on old NTSC |
//! | `music` | that the title's first three seconds have the same notes on all three standards, and no filter or combined waveform |
//! | `dirty-start-port-1` | a tour from random RAM, in decimal mode, with the chips set wrongly and a stick wiggled in port 1. Each screen equals `pal`'s |
//! | `restore` | RESTORE in every frame of the start, and on every screen. Each equals `pal`'s |
//! | `disk-faults` | that no disk, a protected and a full one each give their message, and the game goes on |
//! | `quit` | that a lone .prg quits to a silent BASIC that works |
//! | `d64-drive-9` | the menu, the game, a save and the way back, all on drive 9 |
//! | `crt` | the same from the cartridge, and the name again after a power cycle |
//!
//! RESTORE is locked out during disk work by an interrupt of CIA 2 that is left unacknowledged. The
//! harness models that wiring. Open ROMs' serial routines acknowledge the interrupt, so no case presses
//! RESTORE in a save.

use std::sync::{Mutex, PoisonError};

use c64_test::{Disk, Error, Program, Screen, Session};
use libtest_mimic::Trial;

use crate::collection::{LOW_BAR, choose, reach_menu, wait_for_bar};
use crate::games::{Description, GAMES};
use crate::rig::{self, PLAYERS_FILE};
use crate::tour::{Meddling, NAMES, Tour, expect_basic, press_before_disk};
use crate::{Length, music, trial};

type Game = &'static Description;
type Case = fn(Game) -> Result<(), Error>;
type Screens = Vec<(&'static str, Screen)>;

const CASES: &[(&str, Case)] = &[
    ("pal", |game| undisturbed(game).map(drop)),
    ("ntsc-8580-keys", |game| plays_on(game, "ntsc", true)),
    ("old-ntsc-8580", |game| plays_on(game, "ntsc-old", false)),
    ("music", music::keeps_time_and_pitch),
    ("dirty-start-port-1", dirty_start),
    ("restore", restore),
    ("disk-faults", disk_faults),
    ("quit", quit),
    ("d64-drive-9", from_the_disk),
    ("crt", from_the_cartridge),
];

pub fn trials() -> Vec<Trial> {
    let length = match rig::is_on_other_roms() {
        true => Length::Short,
        false => Length::Long,
    };
    let for_game = |game: Game| {
        CASES.iter().map(move |&(case, test)| {
            let name = format!("hardware::{}::{case}", game.name);
            trial(name, length, move || test(game))
        })
    };
    GAMES.iter().flat_map(for_game).collect()
}

fn play(
    game: Game,
    case: &str,
    program: Program,
    keys: &str,
    steps: impl FnMut(&mut Session) -> Result<(), Error>,
) -> Result<(), Error> {
    rig::play(&format!("{}-{case}", game.name), program, keys, steps)
}

/// From the start through a move, with no drive.
fn go_round(mut tour: Tour) -> Result<Screens, Error> {
    tour.reach_login()?;
    tour.c64.expect_text("There is no disk drive")?;
    tour.log_in(0)?;
    tour.meddle()?;
    tour.reach_lobby()?;
    tour.play()?;
    Ok(tour.seen)
}

/// The screens that a plain PAL machine shows, played once for all that compare with them.
fn undisturbed(game: Game) -> Result<Screens, Error> {
    static KNOWN: Mutex<Vec<(&str, Screens)>> = Mutex::new(Vec::new());
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, screens)) = known.iter().find(|(name, _)| *name == game.name) {
        return Ok(screens.clone());
    }
    let mut screens = Vec::new();
    play(game, "plain", game.prg()?, "", |c64| {
        screens = go_round(Tour::new(c64, game).with(Meddling::Waiting))?;
        Ok(())
    })?;
    known.push((game.name, screens.clone()));
    Ok(screens)
}

fn expect_the_same(game: Game, screens: Screens) -> Result<(), Error> {
    for ((text, screen), (_, expected)) in screens.iter().zip(undisturbed(game)?) {
        let first = screen.differences(&expected).next();
        assert_eq!(
            first, None,
            "the screen after \"{text}\" differs at this pixel"
        );
    }
    Ok(())
}

fn plays_on(game: Game, video: &str, by_keys: bool) -> Result<(), Error> {
    let keys = format!(r#""video": "{video}", "sid": "8580","#);
    play(game, "video", game.prg()?, &keys, |c64| {
        go_round(Tour::new(c64, game).by_keys(by_keys)).map(drop)
    })
}

/// The .prg, behind a few instructions that leave the chips as a careless loader might.
fn untidily(game: Game) -> Result<Program, Error> {
    const ENTRY: u16 = 2061;
    let built = game.lone();
    let mut prg = built.prg.clone();
    let offset = usize::from(ENTRY - 0x0801 + 2);
    let mut stores = Vec::from_iter((ENTRY..).zip(prg[offset..][..7].to_vec()));
    // Every sprite on, large, multicolour and behind; scrolled, narrow and in other colours.
    stores.extend(
        (0xD000..=0xD010)
            .chain(0xD020..=0xD02E)
            .map(|it| (it, 0x65)),
    );
    stores.extend([0xD015, 0xD017, 0xD01B, 0xD01C, 0xD01D].map(|it| (it, 0xFF)));
    stores.extend([(0xD011, 0x57), (0xD016, 0x17)]);
    // The SID howls through its filter, and the CIAs' ports face the wrong way.
    stores.extend((0xD400..=0xD418).map(|it| (it, 0xF7)));
    stores.extend([
        (0xDC02, 0),
        (0xDC03, 0xFF),
        (0xDD02, 0),
        (0xDC0F, 0x13),
        (0xDD0E, 0x91),
    ]);

    let [low, high] = (0x0801 + prg.len() as u16 - 2).to_le_bytes();
    // The end of a long file lies under BASIC.
    prg[offset..][..7].copy_from_slice(&[0xA9, 0x36, 0x85, 0x01, 0x4C, low, high]); // lda #; sta; jmp
    prg.extend([0x78, 0xA2, 0]); // sei; ldx #0
    for page in 0xD8..=0xDB {
        prg.extend([0x8A, 0x9D, 0, page, 0xE8, 0xD0, 0xF9]); // txa; sta colours,x; inx; bne
    }
    for (address, value) in stores {
        prg.extend([0xA9, value, 0x8D].into_iter().chain(address.to_le_bytes())); // lda #; sta
    }
    prg.extend([0xF8, 0x4C].into_iter().chain(ENTRY.to_le_bytes())); // sed; jmp
    Ok(Program::from_prg(prg)?.with_symbols(built.symbols.clone()))
}

fn dirty_start(game: Game) -> Result<(), Error> {
    play(
        game,
        "dirty-start",
        untidily(game)?,
        r#""random_ram": 64,"#,
        |c64| {
            expect_the_same(
                game,
                go_round(Tour::new(c64, game).with(Meddling::PortOne))?,
            )
        },
    )
}

fn restore(game: Game) -> Result<(), Error> {
    // With no symbols the run begins at RUN, so RESTORE also comes in every frame of the unpacking.
    let program = Program::from_prg(game.lone().prg.clone())?;
    play(game, "restore", program, "", |c64| {
        c64.play(r#"{"repeat": 170, "steps": [{"key": "RESTORE", "hold": 1, "gap": 0}]}"#)?;
        expect_the_same(
            game,
            go_round(Tour::new(c64, game).with(Meddling::Restore))?,
        )
    })
}

/// The disk holds the first release's players, and must stay as it is.
fn disk_faults(game: Game) -> Result<(), Error> {
    let faults = [
        ("no-disk", Some("eject"), "There is no disk in the drive"),
        ("protected", Some("protect"), "The disk is write-protected"),
        ("full", None, "The disk is full"),
    ];
    for (case, step, message) in faults {
        let mut disk = Disk::blank();
        let players = include_bytes!("../../../game/engine/tests/players-version-1.seq");
        disk.add_seq(PLAYERS_FILE, players)?;
        if step.is_none() {
            disk.fill(0);
        }
        play(game, case, game.prg()?, r#""disk": {},"#, |c64| {
            c64.machine().insert_disk(&disk)?;
            let mut tour = Tour::new(c64, game);
            tour.reach_login()?;
            tour.c64.expect_text("GRACE")?;
            if let Some(step) = step {
                tour.c64.play(&format!(r#"{{"disk": "{step}"}}"#))?;
            }
            // ADA is on the disk already, so another name makes something to save.
            tour.c64.type_text("new\n")?;
            tour.c64.frames(20)?;
            tour.log_in(0)?;
            tour.c64.wait_text(message)?;
            tour.c64.wait_text("Press fire")?;
            press_before_disk(tour.c64)?;
            tour.reach_lobby()?;
            assert!(tour.c64.machine().disk()? == disk, "the disk has changed");
            Ok(())
        })?;
    }
    Ok(())
}

/// Alone, and with noise where a menu would have left its mark.
fn quit(game: Game) -> Result<(), Error> {
    play(game, "quit", game.prg()?, r#""random_ram": 7,"#, |c64| {
        let mut tour = Tour::new(c64, game);
        tour.reach_login()?;
        tour.log_in(0)?;
        tour.reach_lobby()?;
        tour.quit()?;
        // Only Commodore's KERNAL takes long enough for what the game has left to be seen.
        if rig::is_on_other_roms() {
            c64.play(r#"{"wait_quit": true}, {"frames": 20}"#)?;
            let screen = c64.screen()?;
            assert!(screen.pixels().iter().all(|&it| it == screen.pixels()[0]));
        }
        expect_basic(c64)
    })
}

/// From the menu, through a login that is saved, to the press that quits.
fn visit(c64: &mut Session, game: Game) -> Result<(), Error> {
    reach_menu(c64)?;
    choose(c64, game)?;
    let mut tour = Tour::new(c64, game);
    tour.reach_login()?;
    tour.log_in(0)?;
    tour.reach_lobby()?;
    tour.quit()
}

fn expect_the_party(c64: &mut Session, game: Game) -> Result<(), Error> {
    reach_menu(c64)?;
    (NAMES[..game.players].iter()).try_for_each(|name| c64.expect_text(name))
}

/// The games take turns at the video standards, and only the last waits for the whole menu.
fn from_the_disk(game: Game) -> Result<(), Error> {
    let video = ["pal", "ntsc", "ntsc-old"][game.number() % 3];
    let keys = format!(r#""video": "{video}", "drive": 9, "random_ram": 3,"#);
    let disk = rig::booting(&rig::side(game.released().disk)?)?;
    play(game, "d64", disk, &keys, |c64| {
        visit(c64, game)?;
        c64.wait_text("Loading the menu")?;
        c64.play(&format!(
            r#"{{"expect_file": "{PLAYERS_FILE}", "contains": "ada"}}"#
        ))?;
        match game.number() + 1 == GAMES.len() {
            true => expect_the_party(c64, game),
            false => wait_for_bar(c64, LOW_BAR, 1),
        }
    })
}

fn from_the_cartridge(game: Game) -> Result<(), Error> {
    let keys = r#""video": "ntsc", "random_ram": 5,"#;
    play(game, "crt", rig::cartridge()?, keys, |c64| {
        visit(c64, game)?;
        expect_the_party(c64, game)?;
        c64.machine().power_cycle()?;
        c64.play(r#"{"wait_no_text": "ADA"}"#)?;
        reach_menu(c64)?;
        choose(c64, game)?;
        Tour::new(c64, game).reach_login()?;
        c64.expect_text(NAMES[0])
    })
}
