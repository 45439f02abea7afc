//! The game in progress, and the furniture of the screen that all its scenes share.

pub mod darts;
pub mod fireworks;
pub mod glide;
pub mod panel;
pub mod picker;
pub mod scoreboard;
pub mod slates;
mod target;

use c64_engine::screen::Screen;
use c64_engine::{Engine, Random};
use c64_runtime::Shared;
use too_high_too_low::{HIGHEST, Level, Round, Scorecard};

use darts::Darts;
use picker::Picker;
use scoreboard::Scoreboard;
use slates::Slate;

/// Nothing in the game reads this. Scenarios do, to play wins and near misses whatever the seed.
#[used]
static SECRET: Shared<u8> = Shared::new(0);

pub struct Parlour {
    pub scorecard: Scorecard,
    pub round: Round,
    pub darts: Darts,
    pub picker: Picker,
    pub scoreboard: Scoreboard,
    pub slate: Slate,
    random: Random,
}

impl Parlour {
    pub fn new() -> Self {
        Self {
            scorecard: Scorecard::default(),
            round: Round::new(Level::Easy, 0),
            darts: Darts::new(),
            picker: Picker::new(),
            scoreboard: Scoreboard::new(),
            slate: Slate::new(),
            random: Random::new(0),
        }
    }

    /// Takes the seed for a level's five numbers.
    pub fn start_level(&mut self, level: Level, engine: &mut Engine) {
        self.random = engine.random();
        self.start_round(level);
    }

    pub fn start_round(&mut self, level: Level) {
        self.round = Round::new(level, self.random.up_to(HIGHEST));
        SECRET.set(self.round.secret());
        self.picker = Picker::new();
        self.slate.start(level);
    }

    /// How many rounds of this level have been entered on the scorecard.
    pub fn rounds_played(&self) -> u8 {
        self.scorecard.wins(self.round.level()).len() as u8
    }

    /// Draws a row of the picture or of the scoreboard, while no level is being played.
    pub fn draw_between_levels(&mut self, row: u8, screen: &mut Screen) {
        if row < panel::TOP {
            self.slate.chalk(screen);
            slates::draw_legend(row, screen);
        } else {
            (self.scoreboard).draw_row(row, &self.scorecard, None, screen);
        }
    }

    /// A frame's share of bringing the slate, and then the picker, up to date.
    pub fn catch_up(&mut self, screen: &mut Screen) {
        if !self.slate.chalk(screen) {
            self.picker.sweep(&self.round, screen);
        }
    }
}
