//! The game in progress, and the furniture of the screen that its scenes share.

pub mod badge;
pub mod cards;
pub mod fireworks;

use c64_engine::Colour::{self, Cyan, Grey, Yellow};
use c64_engine::screen::{COLUMNS, Number, Screen};
use c64_engine::{Engine, Random};
use c64_runtime::Shared;
use higher_lower::{Side, Streak, Verdict};

use crate::topic::TOPICS;
use cards::Cards;

pub const LABEL_ROW: u8 = cards::TOP - 1;
/// The question, and then the verdict.
pub const MESSAGE_ROW: u8 = cards::BOTTOM + 2;
pub const HINT_ROW: u8 = MESSAGE_ROW + 1;
pub const STATUS_ROW: u8 = 24;

/// 0 if A has more, and 1 if B has. Nothing in the game reads this. Scenarios do, to answer rightly
/// or wrongly whatever the deal.
#[used]
static HIGHER: Shared<u8> = Shared::new(0);

pub struct Studio {
    /// The deck's place in [`TOPICS`].
    pub choice: u8,
    /// Whether somebody has logged in since the title.
    pub is_playing: bool,
    /// Whether the game that has just ended is among the high scores.
    pub is_ranked: bool,
    pub streak: Streak,
    pub cards: Cards,
    random: Random,
}

impl Studio {
    pub fn new() -> Self {
        Self {
            choice: 0,
            is_playing: false,
            is_ranked: false,
            streak: Streak::OVER,
            cards: Cards::new(&TOPICS[0]),
            random: Random::new(0),
        }
    }

    /// Takes out the chosen deck, and the seed for a whole game.
    pub fn take_deck(&mut self, engine: &mut Engine) {
        self.cards.topic = &TOPICS[usize::from(self.choice)];
        self.random = engine.random();
    }

    pub fn start(&mut self) {
        let figures = self.cards.topic.deck.figures();
        (self.streak).start(figures, &mut dice(&mut self.random));
    }

    pub fn answer(&mut self, side: Side) -> Verdict {
        self.streak.answer(side, &mut dice(&mut self.random))
    }

    /// Gets one of the two cards ready to be drawn.
    pub fn pick_up(&mut self, side: Side) {
        self.cards.pick_up(self.streak.card(side), side);
        HIGHER.set(self.streak.higher() as u8);
    }

    /// Replaces the message by `words` and the score.
    pub fn say_score(&self, words: &str, colour: Colour, engine: &mut Engine) {
        // A score of one digit leaves the line half a cell off the middle.
        let margin = (COLUMNS - 2).saturating_sub(words.len() as u8).div_ceil(2);
        let mut pen = engine.screen.pen(0, MESSAGE_ROW, colour);
        pen.repeat(b' ', margin).text(words);
        pen.value(Number::new(self.streak.score()));
        pen.repeat(b' ', COLUMNS);
    }

    /// Draws the bottom row.
    pub fn draw_status(&self, engine: &mut Engine) {
        let score = self.streak.score();
        let best = u8::try_from(engine.players.best()).unwrap_or(u8::MAX);
        let player = &engine.players.seated()[0];
        let mut pen = engine.screen.pen(0, STATUS_ROW, player.colour());
        pen.text(player.name());
        let counts = [
            (10, "Score: ", score),
            (21, "Best: ", best.max(score)),
            (32, "Left: ", self.streak.left()),
        ];
        for (column, label, count) in counts {
            pen.move_to(column).colour(Grey).text(label);
            pen.colour(Yellow).value(Number::new(count).width(2));
        }
    }
}

/// One type of closure for every call, so that the rules are compiled once.
fn dice(random: &mut Random) -> impl FnMut(u8) -> u8 {
    |highest| random.up_to(highest)
}

/// Draws the words above the cards, with those of the chosen side lit.
pub fn draw_labels(chosen: Option<Side>, screen: &mut Screen) {
    for (side, label) in [(Side::A, "Compare A:"), (Side::B, "Against B:")] {
        let colour = if chosen == Some(side) { Yellow } else { Cyan };
        let column = cards::margin(side, label);
        screen.pen(column, LABEL_ROW, colour).text(label);
    }
}

/// Replaces a row by centred text.
pub fn say(screen: &mut Screen, row: u8, text: &str, colour: Colour) {
    let margin = COLUMNS.saturating_sub(text.len() as u8) / 2;
    let mut pen = screen.pen(0, row, colour);
    pen.repeat(b' ', margin).text(text).repeat(b' ', COLUMNS);
}
