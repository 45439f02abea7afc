//! The rows under the board: a reminder of the controls, and pop-ups that hide no part of the game
//! and take no press away from it.

use c64_engine::screen::{COLUMNS, Number, ROWS};
use c64_engine::widget::{Line, glyph};
use c64_engine::{Colour, Duration, Engine, Timer};
use quoridor::{Level, Refusal, Side};

use super::Device;
use crate::art;

const TOP: u8 = 21;
const SIDES: [u8; 2] = [3, COLUMNS - 4];

/// What kind of pop-up it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    /// Names who is to move. The player did not ask for it, so the clock waits.
    Turn,
    /// The same for the machine, which need not be told for long.
    Brief,
    News,
    Refusal,
    /// Is in tall letters, and stays until it is closed.
    Result,
}

/// What the rows say when there is no pop-up: a place in [`HELP`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Help(u8);

impl Help {
    /// The cursor is on the player's own pawn.
    pub const PAWN: Self = Self(0);
    /// It is on another tile.
    pub const TILE: Self = Self(3);
    pub const WALL: Self = Self(6);
    pub const THINKING: Self = Self(9);
    pub const REVIEW: Self = Self(10);
    pub const REPLAY: Self = Self(11);
    pub const NONE: Self = Self(12);

    /// Each of the first three has a wording for each device.
    pub fn on(self, device: Device) -> Self {
        Self(self.0 + device as u8)
    }
}

const STEER: &str = "Steer to a green dot";
const CLICK: [&str; 2] = ["Click a dot, or a groove for a wall", "Right button: pause"];
/// Two lines, of which the lower says what the buttons do now. A [`Forecast`] fills an empty upper one.
static HELP: [[&str; 2]; Help::NONE.0 as usize] = [
    [STEER, "Fire: take a wall  Hold fire: pause"],
    [STEER, "W: take a wall  RUN/STOP: pause"],
    CLICK,
    [STEER, "Fire: move here  Hold fire: pause"],
    [STEER, "RETURN: move here  W: take a wall"],
    CLICK,
    ["", "Fire: turn  Hold: place  Fire+down: back"],
    ["", "R: turn  RETURN: place  W: back"],
    ["", "Click to place it"],
    ["Thinking...", ""],
    ["Left and right step through it", "Fire or RETURN: menu"],
    ["Replay", "Fire or RETURN: stop"],
];

/// What the wall in the hand would do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Forecast {
    Unknown,
    Refused(Refusal),
    /// The steps in White's and Black's paths, and how many of those the wall has added.
    Paths([[u8; 2]; 2]),
}

pub struct Notice {
    tone: Option<Tone>,
    help: Help,
    forecast: Forecast,
    /// The next row to be brought up to date.
    row: u8,
    /// The unlit lamps that are shown under "Thinking".
    lamps: u8,
    timer: Timer,
    detail: &'static str,
    headline: Line,
}

impl Notice {
    pub const fn new() -> Self {
        Self {
            tone: None,
            help: Help::NONE,
            forecast: Forecast::Unknown,
            row: ROWS,
            lamps: 0,
            timer: Timer::DONE,
            detail: "",
            headline: Line::new(),
        }
    }

    /// Opens a pop-up. [`say`](Self::say) gives it its first line.
    pub fn open(&mut self, tone: Tone, detail: &'static str, engine: &Engine) -> &mut Self {
        const SHORT: Duration = Duration::from_millis(900);
        const LONG: Duration = Duration::from_millis(3000);
        const BRIEF: Duration = Duration::from_millis(300);
        self.timer = engine.timer(match tone {
            Tone::Turn => SHORT,
            Tone::Brief => BRIEF,
            _ => LONG,
        });
        (self.tone, self.detail, self.row) = (Some(tone), detail, TOP);
        self.headline.clear();
        self
    }

    pub fn say(&mut self, text: &str) -> &mut Self {
        _ = self.headline.push_str(text);
        self
    }

    /// Adds one ASCII character.
    pub fn spell(&mut self, character: u8) {
        _ = self.headline.push(char::from(character & 0x7F));
    }

    pub fn close(&mut self) {
        if self.tone.take().is_some() {
            self.row = TOP;
        }
    }

    pub fn tone(&self) -> Option<Tone> {
        self.tone
    }

    pub fn set_help(&mut self, help: Help) {
        if core::mem::replace(&mut self.help, help) != help {
            self.row = TOP;
        }
    }

    /// Something else has been written in its rows.
    pub fn repaint(&mut self) {
        self.row = TOP;
    }

    pub fn set_forecast(&mut self, forecast: Forecast) {
        self.forecast = forecast;
        if self.tone.is_none() {
            self.row = self.row.min(TOP + 1);
        }
    }

    /// Whether a player is still being named, so that no clock runs.
    pub fn is_announcing(&self) -> bool {
        matches!(self.tone, Some(Tone::Turn | Tone::Brief))
    }

    pub fn is_settled(&self) -> bool {
        self.row == ROWS
    }

    /// Under the word "Thinking", a bar that grows as the search spends its effort.
    pub fn show_work(&mut self, effort_left: u8, engine: &mut Engine) {
        const EFFORT_TO_A_CELL: u8 = 16;
        const CELLS: u8 = Level::MOST_EFFORT / EFFORT_TO_A_CELL;
        let left = effort_left / EFFORT_TO_A_CELL;
        if self.tone.is_none() && self.is_settled() && left != self.lamps {
            self.lamps = left;
            let mut pen = (engine.screen).pen((COLUMNS - CELLS) / 2, TOP + 2, Colour::Green);
            pen.repeat(glyph::LAMP, CELLS - left)
                .colour(Colour::Purple)
                .repeat(glyph::LAMP, left);
        }
    }

    pub(super) fn paint(&mut self, engine: &mut Engine) {
        if self.row < ROWS {
            self.draw_row(self.row, engine);
            (self.row, self.lamps) = (self.row + 1, u8::MAX);
        } else if self.tone != Some(Tone::Result) {
            self.timer.advance();
            if self.timer.is_done() {
                self.close();
            }
        }
    }

    fn draw_row(&self, row: u8, engine: &mut Engine) {
        let screen = &mut engine.screen;
        screen.pen(0, row, Colour::Black).repeat(b' ', COLUMNS);
        if self.tone == Some(Tone::Result) {
            screen.headline(row, TOP + 1, &self.headline, art::THEME.headline);
            if row == ROWS - 1 {
                screen.centre(row, self.detail, Colour::Cyan);
            }
            return;
        } else if let Some(tone) = self.tone {
            let frame = match tone {
                Tone::Refusal => Colour::Red,
                Tone::News => Colour::Green,
                _ => Colour::Yellow,
            };
            screen.outline(row, SIDES, [TOP, ROWS - 1], frame);
            if row == TOP + 1 {
                screen.centre(row, &self.headline, Colour::White);
            } else if row == TOP + 2 {
                screen.centre(row, self.detail, Colour::Cyan);
            }
            return;
        }
        let Some(lines) = HELP.get(usize::from(self.help.0)) else {
            return;
        };
        if row == TOP + 3 {
            screen.centre(row, lines[1], Colour::Green);
        } else if row != TOP + 1 {
        } else if !lines[0].is_empty() {
            screen.centre(row, lines[0], Colour::Cyan);
        } else if let Forecast::Refused(refusal) = self.forecast {
            screen.centre(row, refusal.text(), Colour::Cyan);
        } else if let Forecast::Paths(paths) = self.forecast {
            let mut pen = screen.pen(1, row, Colour::Cyan);
            pen.text("Dotted paths: ");
            for side in [Side::White, Side::Black] {
                let [steps, more] = paths[side as usize];
                pen.colour(Colour::White).text(art::side_name(side));
                pen.glyph(b' ').value(Number::new(steps));
                if more != 0 {
                    (pen.colour(Colour::Yellow).text(" +")).value(Number::new(more));
                }
                pen.move_to(28);
            }
        }
    }
}
