//! Says whatever you type, in front of this game's title.
//!
//! It first recites a greeting, or the lines that `C64_RECITAL` held when it was built.

#![cfg_attr(target_arch = "avr", no_std, no_main)]

use c64_engine::sprite::{Look, Point};
use c64_engine::widget::{Edit, LineEditor};
use c64_engine::{Colour, Duration, Engine, Game, Next, State, Timer, speech};

c64_graphics::assets!(font, sound, sparkle, title);
c64_runtime::entry!(start);

const RECITAL: &str = match option_env!("C64_RECITAL") {
    Some(lines) => lines,
    None => "Hello!",
};
/// Longer than any pause within a phrase, so that a recording can be cut there.
const BETWEEN_LINES: Duration = Duration::from_millis(2500);
c64_engine::slots!(STAR_SLOTS: 2);

const AT_FIRST: Duration = Duration::from_millis(200);

const PROMPT_ROW: u8 = 20;
const FIELD_ROW: u8 = 22;
const STATUS_ROW: u8 = 24;

fn start(machine: c64_runtime::Machine) {
    let mut announcer = Announcer {
        recital: RECITAL,
        wait: Timer::DONE,
        field: LineEditor::new(4, FIELD_ROW, 32, LineEditor::TEXT),
    };
    c64_engine::run(machine, &font::CHARSET, &mut announcer, Listening);
}

struct Announcer {
    recital: &'static str,
    wait: Timer,
    field: LineEditor,
}

struct Listening;

impl Game for Announcer {
    type Scene = Listening;
    type Message = ();
}

impl Announcer {
    fn recite(&mut self, engine: &mut Engine) {
        self.wait.advance();
        if self.wait.is_done() {
            let (line, rest) = self.recital.split_once('\n').unwrap_or((self.recital, ""));
            say(engine, line);
            self.recital = rest;
            self.wait = engine.timer(BETWEEN_LINES);
        }
    }
}

impl State<Announcer> for Listening {
    fn enter(&mut self, announcer: &mut Announcer, engine: &mut Engine) {
        engine.screen.show(Some(&title::PICTURE));
        let star = Look::new(&sparkle::SPRITES, 2);
        engine.sprites.show(STAR_SLOTS, star, Point::new(60, 0));
        engine
            .sprites
            .show(STAR_SLOTS + 1, star, Point::new(172, 48));
        announcer.wait = engine.timer(AT_FIRST);
    }

    fn draw_row(&mut self, row: u8, announcer: &mut Announcer, engine: &mut Engine) {
        match row {
            PROMPT_ROW => (engine.screen).centre(row, "Type, and press RETURN", Colour::Cyan),
            FIELD_ROW => announcer.field.draw(engine),
            _ => {}
        }
    }

    fn frame(&mut self, announcer: &mut Announcer, engine: &mut Engine) -> Next<Announcer> {
        if !announcer.recital.is_empty() {
            announcer.recite(engine);
        } else if announcer.field.frame(engine) == Some(Edit::Entered) {
            if !engine.sound.is_playing() {
                engine.sound.play(sound::TITLE);
            }
            say(engine, announcer.field.text());
            announcer.field.set_text("");
            announcer.field.draw(engine);
        }
        Next::Stay
    }
}

fn say(engine: &mut Engine, text: &str) {
    engine.screen.centre(STATUS_ROW, "Speaking", Colour::Yellow);
    let status = match speech::say(engine, text) {
        true => "Finished",
        false => "Cut off!",
    };
    engine.screen.centre(STATUS_ROW, status, Colour::Grey);
}
