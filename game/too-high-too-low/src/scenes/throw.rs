//! A dart's flight, and the moment after the last of a round.

use c64_engine::sprite::Fireworks;
use c64_engine::{Colour, Duration, Engine, State, Timer};
use too_high_too_low::{Answer, Throw};

use super::{Aim, Next, RoundEnd};
use crate::art::sound;
use crate::room::darts::Flight;
use crate::room::fireworks::{self, ON_THE_TARGET, ROCKET};
use crate::room::panel::{self, phrase};
use crate::room::picker::Picker;
use crate::room::{Parlour, scoreboard};

const VERDICT: Duration = Duration::from_millis(1300);

pub struct Flying {
    throw: Throw,
    flight: Flight,
}

impl Flying {
    pub fn new(throw: Throw, parlour: &mut Parlour, engine: &mut Engine) -> Self {
        let flight = parlour.darts.launch(throw, engine);
        Self { throw, flight }
    }
}

impl State<Parlour> for Flying {
    fn enter(&mut self, _: &mut Parlour, engine: &mut Engine) {
        Picker::hide_plate(&mut engine.sprites);
        engine.sound.effect(sound::WHOOSH);
    }

    fn draw_step(&mut self, step: u8, _: &mut Parlour, engine: &mut Engine) -> bool {
        if step == 0 {
            let caption = phrase("Is it ", self.throw.guess.into(), "?");
            panel::announce(&mut engine.screen, &caption, Colour::LightGrey);
        }
        step == 0
    }

    fn frame(&mut self, parlour: &mut Parlour, engine: &mut Engine) -> Next {
        if !parlour.darts.fly(&mut self.flight, engine) {
            parlour.slate.chalk(&mut engine.screen);
            return Next::Stay;
        }
        parlour.slate.add(self.throw);
        engine.sound.effect(sound::THUD);
        if parlour.round.is_over() {
            return Next::switch(Verdict::new(engine));
        }
        engine.sound.effect(match self.throw.answer {
            Answer::TooHigh => sound::TOO_HIGH,
            _ => sound::TOO_LOW,
        });
        Next::switch(Aim::next_dart())
    }
}

/// Shows the number in the picker, and counts the points in.
pub struct Verdict {
    timer: Timer,
    fireworks: Fireworks,
}

impl Verdict {
    fn new(engine: &Engine) -> Self {
        Self {
            timer: engine.timer(VERDICT),
            fireworks: Fireworks::START,
        }
    }

    fn animate(&mut self, parlour: &mut Parlour, engine: &mut Engine) {
        if parlour.round.is_won() {
            self.fireworks.animate(&ROCKET, &ON_THE_TARGET, engine);
        }
        parlour.darts.animate(&mut engine.sprites);
    }
}

impl State<Parlour> for Verdict {
    fn enter(&mut self, parlour: &mut Parlour, engine: &mut Engine) {
        let round = &parlour.round;
        let (verdict, colour, tune) = match round.throws().last().map(|throw| throw.answer) {
            Some(Answer::TooHigh) => ("Too high!", Colour::LightRed, sound::ROUND_LOST),
            Some(Answer::TooLow) => ("Too low!", Colour::LightRed, sound::ROUND_LOST),
            _ => ("You got it!", Colour::LightGreen, sound::ROUND_WON),
        };
        panel::announce(&mut engine.screen, verdict, colour);
        engine.sound.play(tune);
        parlour.scorecard.record(round);
    }

    fn exit(&mut self, _: &mut Parlour, engine: &mut Engine) {
        fireworks::stop(&mut engine.sprites);
        Picker::hide_plate(&mut engine.sprites);
    }

    fn draw_step(&mut self, step: u8, parlour: &mut Parlour, engine: &mut Engine) -> bool {
        if step > 0 {
            return false;
        }
        self.timer.advance();
        self.animate(parlour, engine);
        (parlour.picker).move_to(parlour.round.secret(), &mut engine.screen);
        let wins = parlour.scorecard.wins(parlour.round.level());
        scoreboard::draw_marks(wins, false, &mut engine.screen);
        if parlour.round.is_won() {
            parlour.scoreboard.count_up(parlour.round.points(), engine);
        }
        true
    }

    fn frame(&mut self, parlour: &mut Parlour, engine: &mut Engine) -> Next {
        self.timer.advance();
        if self.timer.is_done() {
            return Next::switch(RoundEnd::new());
        }
        self.animate(parlour, engine);
        let won = parlour.round.is_won();
        parlour.catch_up(&mut engine.screen);
        let plate = if won { Colour::Green } else { Colour::Purple };
        parlour.picker.show_plate(plate, &mut engine.sprites);
        parlour.scoreboard.animate(engine);
        Next::Stay
    }
}
