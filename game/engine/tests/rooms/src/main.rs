//! A hall that stays in memory, and rooms that do not. A key in the hall leads to each.

#![cfg_attr(target_arch = "avr", no_std, no_main)]

use c64_engine::Colour::{Green, White};
use c64_engine::input::Key;
use c64_engine::screen::Picture;
use c64_engine::{Engine, Game, Next, Optional, State, part, scenes};

c64_graphics::assets!(font, foods);
c64_runtime::entry!(start);

fn start(machine: c64_runtime::Machine) {
    let mut house = House {
        visits: 0,
        note: "No note",
        level: Level {
            name: "No level",
            walls: [0; _],
        },
    };
    c64_engine::run(machine, &font::CHARSET, &mut house, Hall);
}

struct House {
    visits: u8,
    note: &'static str,
    level: Level,
}

#[derive(Clone, Copy)]
struct Level {
    name: &'static str,
    walls: [u8; 1000],
}

part!(static CELLAR: Level = Level { name: "The cellar", walls: noise(9, 0xFF) });
part!(optional static STORY: [u8] = *b"Once upon a time");
part!(optional static FEAST: Picture = foods::PICTURE);

scenes!(enum Scene for House {
    Hall;
    part(One), part(Two), part(Three), part(Four), part(Five), part(Six), text_part(Study),
});

impl Game for House {
    type Scene = Scene;
    type Message = ();
}

/// A small `mask` makes many short repeats, which are the slowest to unpack.
const fn noise<const LENGTH: usize>(seed: u8, mask: u8) -> [u8; LENGTH] {
    let (mut bytes, mut state, mut place) = ([0; _], seed as u32, 0);
    while place < LENGTH {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        bytes[place] = (state >> 24) as u8 & mask;
        place += 1;
    }
    bytes
}

struct Hall;

impl State<House> for Hall {
    fn enter(&mut self, _: &mut House, engine: &mut Engine) {
        engine.screen.show(Some(&FEAST));
    }

    fn draw_row(&mut self, row: u8, house: &mut House, engine: &mut Engine) {
        let mut pen = engine.screen.pen(0, row, Green);
        match row {
            12 => _ = pen.text("Hall after ").value(house.visits),
            13 => _ = pen.text(house.note),
            14 if FEAST.is_present() => _ = pen.text("Under a feast"),
            _ => {}
        }
    }

    fn frame(&mut self, house: &mut House, engine: &mut Engine) -> Next<House> {
        match engine.input.pressed_key() {
            Some(Key::Digit1) => return Next::switch(One {}),
            Some(Key::Digit2) => return Next::switch(Two {}),
            Some(Key::Digit3) => return Next::switch(Three {}),
            Some(Key::Digit4) => return Next::switch(Four {}),
            Some(Key::Digit5) => return Next::switch(Five {}),
            Some(Key::Digit6) => return Next::switch(Six {}),
            Some(Key::S) => return Next::push(Study),
            Some(Key::L) => {
                let level = &mut house.level;
                engine.load(&CELLAR, level);
                let mut pen = engine.screen.pen(0, 20, White);
                pen.text(level.name)
                    .text(" ends in ")
                    .value(level.walls[999]);
            }
            Some(Key::O) => {
                let mut buffer = [0; 30];
                let story = engine.load_bytes(&STORY, &mut buffer);
                let mut pen = engine.screen.pen(0, 21, White);
                match story {
                    Some(bytes) => bytes.iter().for_each(|&it| _ = pen.glyph(it)),
                    None => _ = pen.text("No story"),
                }
            }
            _ => {}
        }
        Next::Stay
    }

    fn message(&mut self, (): (), _: &mut House, _: &mut Engine) -> Next<House> {
        Next::switch(Hall)
    }
}

/// It does not ask for a screen of text, so the engine must take the hall's picture away.
struct Study;

impl State<House> for Study {
    fn draw_row(&mut self, row: u8, _: &mut House, engine: &mut Engine) {
        if row == 2 {
            engine.screen.centre(row, "In the study", White);
        }
    }

    fn frame(&mut self, _: &mut House, engine: &mut Engine) -> Next<House> {
        match engine.input.confirmed() {
            true => Next::Pop(()),
            false => Next::Stay,
        }
    }
}

macro_rules! rooms {
    ($($room:ident $number:literal $mask:literal $length:expr;)+) => {$(
        struct $room {}

        impl State<House> for $room {
            fn enter(&mut self, house: &mut House, engine: &mut Engine) {
                house.visits += 1;
                engine.screen.show(None);
            }

            fn draw_row(&mut self, row: u8, house: &mut House, engine: &mut Engine) {
                static FLOOR: [u8; $length] = noise($number, $mask);
                if row == 2 {
                    // SAFETY: it is a reference. Volatile, it keeps the table as the test expects it.
                    let tile = unsafe { (&raw const FLOOR[usize::from(house.visits)]).read_volatile() };
                    let mut pen = engine.screen.pen(0, row, White);
                    pen.text(concat!("Room ", $number, " has ")).value(tile);
                }
            }

            fn frame(&mut self, house: &mut House, engine: &mut Engine) -> Next<House> {
                match engine.input.pressed_key() {
                    Some(Key::N) => house.note = concat!("A note from room ", $number),
                    Some(Key::X) => panic!(),
                    Some(Key::Space) => return Next::switch(Hall),
                    _ => {}
                }
                Next::Stay
            }
        }
    )+};
}

const FURTHER: usize = if cfg!(feature = "large") { 8192 } else { 256 };

rooms! {
    One 1 0xFF 8192;
    Two 2 0x0F 8192;
    Three 3 0xFF FURTHER;
    Four 4 0xFF FURTHER;
    Five 5 0xFF FURTHER;
    Six 6 0xFF FURTHER;
}
