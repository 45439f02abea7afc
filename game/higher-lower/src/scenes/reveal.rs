//! B's figure, and the verdict on a right answer.

use c64_engine::Colour::LightGreen;
use c64_engine::{Duration, Engine, State, Timer};
use higher_lower::Verdict;

use super::{Lost, Next, Slide, Won};
use crate::art::{TICK, sound};
use crate::studio::{self, Studio, badge};

/// B's figure counts up.
pub struct Count {
    verdict: Verdict,
    timer: Timer,
    /// Spelling a long figure takes one frame, and drawing it the next.
    is_spelt: bool,
}

impl Count {
    /// Half of the count's time, as the timer runs in every other frame.
    const TIME: Duration = Duration::from_millis(440);

    pub const fn new(verdict: Verdict) -> Self {
        Self {
            verdict,
            timer: Timer::DONE,
            is_spelt: false,
        }
    }
}

impl State<Studio> for Count {
    fn enter(&mut self, _: &mut Studio, engine: &mut Engine) {
        self.timer = engine.timer(Self::TIME);
        engine.sound.effect(sound::COUNT);
    }

    fn frame(&mut self, studio: &mut Studio, engine: &mut Engine) -> Next {
        if core::mem::take(&mut self.is_spelt) {
            studio.cards.draw_figure(&mut engine.screen);
            return Next::Stay;
        }
        if self.timer.is_done() {
            return match self.verdict {
                Verdict::Wrong => Next::switch(Lost::NEW),
                _ => Next::switch(Cheer {
                    has_won: self.verdict == Verdict::Cleared,
                    timer: engine.timer(Cheer::TIME),
                }),
            };
        }
        studio
            .cards
            .count(self.timer.advance().ease_out().of(u8::MAX));
        self.is_spelt = true;
        Next::Stay
    }
}

/// The tick and the new score.
pub struct Cheer {
    has_won: bool,
    timer: Timer,
}

impl Cheer {
    const TIME: Duration = Duration::from_millis(900);
}

impl State<Studio> for Cheer {
    fn enter(&mut self, studio: &mut Studio, engine: &mut Engine) {
        badge::show(TICK, badge::BETWEEN_CARDS, 0, &mut engine.sprites);
        studio.say_score("You're right! Current score: ", LightGreen, engine);
        engine.sound.effect(sound::RIGHT);
    }

    fn draw_step(&mut self, step: u8, studio: &mut Studio, engine: &mut Engine) -> bool {
        if step == 0 {
            studio.draw_status(engine);
            self.timer.advance();
        }
        step == 0
    }

    fn frame(&mut self, _: &mut Studio, engine: &mut Engine) -> Next {
        self.timer.advance();
        if !self.timer.is_done() {
            return Next::Stay;
        }
        if self.has_won {
            return Next::switch(Won::NEW);
        }
        studio::draw_labels(None, &mut engine.screen);
        Next::switch(Slide::NEW)
    }
}
