//! The rows under the board: a reminder of the controls, and pop-ups that hide no part of the game
//! and take no press away from it.

use c64_engine::screen::{COLUMNS, ROWS};
use c64_engine::widget::{Line, glyph};
use c64_engine::{Colour, Duration, Engine, Timer};
use quoridor::Level;

use crate::art;

const TOP: u8 = 21;
const SIDES: [u8; 2] = [3, COLUMNS - 4];

/// What kind of pop-up it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    /// Names who is to move. The player did not ask for it, so the clock waits.
    Turn,
    News,
    Refusal,
    /// Stays until it is closed.
    Result,
}

/// What the rows say when there is no pop-up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Help {
    None,
    Pawn,
    Wall,
    Thinking,
    Review,
}

static HELP: [[&str; 2]; 5] = [
    ["", ""],
    [
        "Pick a tile, then fire or RETURN",
        "Fire+down: wall   Fire+up: menu",
    ],
    [
        "Fire or RETURN drops the wall",
        "Fire+side: rotate   Fire+down: put back",
    ],
    ["Thinking...", ""],
    [
        "Left and right step through the game",
        "Fire or RETURN: menu",
    ],
];

pub struct Notice {
    tone: Option<Tone>,
    help: Help,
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
            help: Help::None,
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
        self.timer = engine.timer(if tone == Tone::Turn { SHORT } else { LONG });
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

    pub fn is_settled(&self) -> bool {
        self.row == ROWS
    }

    /// Under the word "Thinking", a bar that grows as the search spends its nodes.
    pub fn show_work(&mut self, nodes_left: u16, engine: &mut Engine) {
        const NODES_TO_A_CELL: u16 = 2048;
        const CELLS: u8 = Level::MOST_NODES.div_ceil(NODES_TO_A_CELL) as u8;
        let left = (nodes_left / NODES_TO_A_CELL) as u8;
        if self.tone.is_none() && self.is_settled() && left != self.lamps {
            self.lamps = left;
            let mut pen = (engine.screen).pen((COLUMNS - CELLS) / 2, TOP + 2, Colour::Green);
            pen.repeat(glyph::LAMP, CELLS - left)
                .colour(art::SHADE)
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
        let mut lines = HELP[self.help as usize];
        let mut colours = [Colour::Cyan, Colour::Green];
        if let Some(tone) = self.tone {
            let frame = match tone {
                Tone::Refusal => Colour::Red,
                Tone::News => Colour::Green,
                Tone::Turn | Tone::Result => Colour::Yellow,
            };
            screen.outline(row, SIDES, [TOP, ROWS - 1], frame);
            lines = [&self.headline, self.detail];
            colours = [Colour::White, Colour::Cyan];
        }
        if let line @ 0..2 = usize::from(row.wrapping_sub(TOP + 1)) {
            screen.centre(row, lines[line], colours[line]);
        }
    }
}
