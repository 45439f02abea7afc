//! The menu with its games: starting them, coming back, and what can go wrong between.

use c64_test::{Disk, Error, Session};
use libtest_mimic::Trial;

use crate::games::{Description, GAMES};
use crate::rig::{self, MENU_FILE, RELEASE};
use crate::tour::{NAMES, Tour, expect_basic, press_before_disk};
use crate::{Length, trial};

const MENU_TEXT: &str = "Down: quit";

pub fn trials() -> Vec<Trial> {
    let boot = |game: &'static Description| {
        let name = format!("collection::disk::{}", game.name);
        trial(name, Length::Short, move || from_the_disk(game))
    };
    let others = [
        trial("collection::cartridge", Length::Short, cartridge),
        trial("collection::loader", Length::Short, loader),
        trial("collection::wrong-side", Length::Short, wrong_side),
        trial("collection::restore", Length::Long, restore),
        trial("collection::failed-loads", Length::Long, failed_loads),
    ];
    GAMES.iter().map(boot).chain(others).collect()
}

impl Description {
    /// Its place in the menu, from 0.
    pub fn number(&self) -> usize {
        GAMES.iter().position(|it| it.name == self.name).unwrap()
    }
}

/// Looking for text costs as much as a frame does, so in a load it is done only now and then.
fn wait_long(c64: &mut Session, text: &str) -> Result<(), Error> {
    c64.play(&format!(
        r#"{{"repeat": 400, "until": {{"text": "{text}"}}, "steps": [{{"frames": 20}}]}}"#
    ))
}

/// Until so many cells of the bar are lit.
pub fn wait_for_bar(c64: &mut Session, cells: u32) -> Result<(), Error> {
    let x = 32 + (cells - 1) * 8;
    c64.play(&format!(
        r#"{{"wait_colour": "yellow", "in": [{x}, 160, 8, 8]}}"#
    ))
}

pub fn reach_menu(c64: &mut Session) -> Result<(), Error> {
    wait_long(c64, MENU_TEXT)?;
    c64.frames(2)
}

fn press_for(c64: &mut Session, game: &Description) -> Result<(), Error> {
    c64.key(&(game.number() + 1).to_string())?;
    press_before_disk(c64)
}

/// From the menu to a game's title.
pub fn choose(c64: &mut Session, game: &Description) -> Result<(), Error> {
    press_for(c64, game)?;
    wait_long(c64, game.title)
}

/// The title must begin to show within two seconds of the press.
fn start_from_cartridge(c64: &mut Session, game: &Description) -> Result<(), Error> {
    c64.key(&(game.number() + 1).to_string())?;
    let second = f64::from(c64.video().cycles_per_second());
    let pressed = c64.machine().cycles()?;
    let cycles = |c64: &mut Session| Ok::<_, Error>(c64.machine().cycles()? - pressed);
    c64.joy("fire")?;
    let is_black =
        |c64: &mut Session| Ok::<_, Error>(c64.screen()?.pixels().iter().all(|&it| it == 0));
    assert!(is_black(c64)?, "the menu has gone");
    while is_black(c64)? {
        assert!(
            (cycles(c64)? as f64) < 2.0 * second,
            "{} is slow",
            game.name
        );
        c64.frames(1)?;
    }
    let begun = cycles(c64)?;
    c64.wait_text(game.title)?;
    let whole = cycles(c64)?;
    println!(
        "{}: the title shows after {begun} cycles ({:.2} s), and is whole after {whole} ({:.2} s)",
        game.name,
        begun as f64 / second,
        whole as f64 / second
    );
    Ok(())
}

/// One party goes through every game with no disk, and each login expects those of the last.
fn cartridge() -> Result<(), Error> {
    rig::play(
        "cartridge",
        rig::cartridge()?,
        r#""random_ram": 1,"#,
        |c64| {
            let mut known = 0;
            for game in GAMES {
                reach_menu(c64)?;
                for (seat, name) in NAMES.iter().enumerate() {
                    assert_eq!(c64.shows(&name.to_uppercase())?, seat < known, "{name}");
                }
                start_from_cartridge(c64, game)?;
                let mut tour = Tour::new(c64, game);
                tour.reach_login()?;
                tour.log_in(known)?;
                tour.reach_lobby()?;
                tour.quit()?;
                known = game.players;
            }
            c64.play(r#"{"include": "parts/title.json"}, {"frames": 14}"#)?;
            c64.golden("party")?;
            c64.play(r#"{"joy": "down"}, {"joy": "fire"}"#)?;
            expect_basic(c64)
        },
    )
}

/// The title's picture and the login are parts, and so are files of their own.
fn from_the_disk(game: &Description) -> Result<(), Error> {
    rig::play(
        &format!("disk-{}", game.name),
        rig::menu()?,
        r#""disk": {},"#,
        |c64| {
            c64.machine()
                .insert_disk(&rig::side(game.released().disk)?)?;
            reach_menu(c64)?;
            choose(c64, game)?;
            Tour::new(c64, game).reach_login()
        },
    )
}

fn restore() -> Result<(), Error> {
    const ALL_THE_WHILE: &str =
        r#"{"repeat": 60, "steps": [{"key": "RESTORE", "hold": 1, "gap": 0}]}"#;
    rig::play("restore", rig::cartridge()?, "", |c64| {
        reach_menu(c64)?;
        c64.play(ALL_THE_WHILE)?;
        press_for(c64, &GAMES[1])?;
        c64.play(ALL_THE_WHILE)?;
        c64.wait_text(GAMES[1].title)?;
        c64.play(r#"{"frames": 14}, {"joy": "left"}, {"joy": "fire", "hold": 1, "gap": 0}"#)?;
        c64.play(ALL_THE_WHILE)?;
        reach_menu(c64)?;
        c64.expect_text("Keep the streak going")
    })
}

/// A program of so many blocks, which does `code`.
fn stand_in(code: &[u8], blocks: usize) -> Vec<u8> {
    let mut prg = [b"\x01\x08\x0b\x08\x0a\0\x9e2061\0\0\0", code].concat();
    prg.resize(blocks * 254, 0);
    prg
}

/// Stand-ins load sooner: a game that quits at once, and a menu that turns the border green.
fn loader() -> Result<(), Error> {
    const QUIT: &[u8] = &[0x78, 0xA9, 0x35, 0x85, 0x01, 0x4C, 0x94, 0x03]; // sei; bank; jmp $0394
    const GREEN: &[u8] = &[0xA9, 5, 0x8D, 0x20, 0xD0, 0xD0, 0xFE]; // lda #5; sta border; wait
    let (mut game_disk, mut menu_disk) = (Disk::blank(), Disk::blank());
    game_disk.add_prg(GAMES[0].name, &stand_in(QUIT, 8))?;
    menu_disk.add_prg(MENU_FILE, &stand_in(GREEN, 1))?;
    rig::play("loader", rig::menu()?, r#""disk": {},"#, |c64| {
        c64.machine().insert_disk(&game_disk)?;
        reach_menu(c64)?;
        press_for(c64, &GAMES[0])?;
        c64.wait_text("RUN/STOP stops the load")?;
        c64.play(r#"{"expect_colour": "yellow", "in": [32, 160, 256, 8], "equals": 0}"#)?;
        wait_for_bar(c64, 3)?;
        c64.play(r#"{"golden": "loading", "in": [0, 0, 320, 160]}"#)?;
        c64.wait_text("Put the game disk in")?;
        c64.machine().insert_disk(&menu_disk)?;
        // The load begins at once, so fire stays down.
        c64.play(r#"{"hold_joy": "fire"}, {"wait_colour": "green", "at_least": 10000}"#)
    })
}

fn wrong_side() -> Result<(), Error> {
    let Some(game) = GAMES.iter().find(|game| game.released().disk != 0) else {
        assert_eq!(RELEASE.disks.len(), 1);
        return Ok(());
    };
    let mut lacking = Disk::blank();
    lacking.add_prg(MENU_FILE, &stand_in(&[], 1))?;
    rig::play("wrong-side", rig::menu()?, r#""disk": {},"#, |c64| {
        c64.machine().insert_disk(&rig::side(0)?)?;
        reach_menu(c64)?;
        press_for(c64, game)?;
        c64.wait_text("This game is on another side")?;
        c64.wait_text(&format!("Put side {} in", game.released().disk + 1))?;
        c64.machine().insert_disk(&lacking)?;
        press_before_disk(c64)?;
        c64.wait_text("This game is not on the disk")?;
        c64.machine()
            .insert_disk(&rig::side(game.released().disk)?)?;
        press_before_disk(c64)?;
        wait_for_bar(c64, 1)
    })
}

/// Side 1 boots from drive 8. A file that ends early, and RUN/STOP, each lead back to the
/// menu. With no menu RUN/STOP quits.
fn failed_loads() -> Result<(), Error> {
    const SECOND_FILES_BLOCKS: usize = 0x16600 + 32 + 30;
    let mut disk = Disk::blank();
    disk.add_prg(MENU_FILE, &rig::side(0)?.read(MENU_FILE)?.unwrap())?;
    disk.add_prg(GAMES[2].name, &stand_in(&[0x02], 4))?;
    let mut bytes = disk.as_bytes().to_vec();
    bytes[SECOND_FILES_BLOCKS] = 100;
    let cut_off = Disk::from_bytes(bytes)?;
    rig::play("failed-loads", rig::booting(&rig::side(0)?)?, "", |c64| {
        c64.machine().insert_disk(&cut_off)?;
        reach_menu(c64)?;
        press_for(c64, &GAMES[2])?;
        wait_long(c64, "The game did not load")?;
        c64.play(r#"{"frames": 14}, {"expect_text": "A quiz asks"}"#)?;

        c64.machine()
            .insert_disk(&rig::side(GAMES[2].released().disk)?)?;
        c64.play(r#"{"joy": "fire", "hold": 1, "gap": 0}, {"hold_key": "STOP"}"#)?;
        c64.play(r#"{"wait_no_text": "A quiz asks"}, {"frames": 5}, {"disk": "eject"}"#)?;
        c64.play(r#"{"release_key": "STOP"}, {"wait_text": "Put the game disk in"}"#)?;
        c64.key("STOP")?;
        expect_basic(c64)
    })
}
