//! Picking a number.

use c64_engine::input::Key;
use c64_engine::screen::{ROWS, Screen};
use c64_engine::{Colour, Duration, Engine, State, Timer};
use too_high_too_low::{Answer, HIGHEST, Refusal};

use super::{Decision, Flying, GameEnd, GiveUp, Next};
use crate::art::sound;
use crate::room::panel::{self, phrase};
use crate::room::picker::Picker;
use crate::room::{Parlour, scoreboard};

/// After this pause, a digit that follows two others begins a new number.
const AFTERTHOUGHT: Duration = Duration::from_millis(1000);

pub struct Aim {
    first_dart: bool,
    /// The digits typed so far. They may be more than the picker has.
    typed: Option<u16>,
    since_digit: Timer,
    caption: Caption,
    /// The caption waits for a frame with no press to answer: one frame has no time for both.
    caption_is_stale: bool,
}

/// What the top row says.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Caption {
    Advice,
    Typed,
    OutOfRange,
    RuledOut,
}

impl Aim {
    pub const fn first_dart() -> Self {
        Self {
            first_dart: true,
            ..Self::next_dart()
        }
    }

    pub const fn next_dart() -> Self {
        Self {
            first_dart: false,
            typed: None,
            since_digit: Timer::DONE,
            caption: Caption::Advice,
            caption_is_stale: true,
        }
    }

    fn draw_caption(&mut self, parlour: &Parlour, screen: &mut Screen) {
        use Colour::{LightRed, White, Yellow};

        self.caption_is_stale = false;
        let (before, number, after, colour) = match (self.caption, parlour.round.throws().last()) {
            (Caption::Advice, None) => {
                let round = parlour.rounds_played() + 1;
                ("Round ", round.into(), ": pick a number", White)
            }
            (Caption::Advice, Some(throw)) => match throw.answer {
                Answer::TooHigh => ("Too high! Go below ", throw.guess.into(), "", Yellow),
                _ => ("Too low! Go above ", throw.guess.into(), "", Yellow),
            },
            (Caption::Typed, _) => {
                let number = self.typed.unwrap_or_default();
                let colour = if number > HIGHEST.into() {
                    LightRed
                } else {
                    White
                };
                ("Throw at ", number, "?", colour)
            }
            (Caption::OutOfRange, _) => ("It is from 0 to ", HIGHEST.into(), "", LightRed),
            (Caption::RuledOut, _) => (
                "",
                parlour.picker.cursor().into(),
                " is already ruled out",
                LightRed,
            ),
        };
        panel::announce(screen, &phrase(before, number, after), colour);
    }

    fn say(&mut self, caption: Caption) {
        (self.caption, self.caption_is_stale) = (caption, true);
    }

    fn forget_typing(&mut self) {
        self.typed = None;
        if self.caption != Caption::Advice {
            self.say(Caption::Advice);
        }
    }

    fn type_digit(&mut self, digit: u8, parlour: &mut Parlour, engine: &mut Engine) {
        let digit = u16::from(digit);
        let number = match self.typed {
            None => digit,
            Some(10..) if self.since_digit.is_done() => digit,
            Some(long @ 1000..) => long,
            Some(number) => number * 10 + digit,
        };
        self.show_typed(number, parlour, engine);
    }

    fn erase_digit(&mut self, parlour: &mut Parlour, engine: &mut Engine) {
        match self.typed {
            Some(number @ 10..) => self.show_typed(number / 10, parlour, engine),
            _ => self.forget_typing(),
        }
    }

    fn show_typed(&mut self, number: u16, parlour: &mut Parlour, engine: &mut Engine) {
        self.typed = Some(number);
        self.since_digit = engine.timer(AFTERTHOUGHT);
        engine.sound.effect(sound::DIGIT);
        self.say(Caption::Typed);
        if number <= HIGHEST.into() {
            parlour.picker.move_to(number as u8, &mut engine.screen);
        }
    }

    fn throw(&mut self, parlour: &mut Parlour, engine: &mut Engine) -> Next {
        let guess = match self.typed.take() {
            Some(typed) => u8::try_from(typed).unwrap_or(u8::MAX),
            None => parlour.picker.cursor(),
        };
        let reason = match parlour.round.guess(guess) {
            Ok(throw) => return Next::switch(Flying::new(throw, parlour, engine)),
            Err(Refusal::OutOfRange) => Caption::OutOfRange,
            Err(_) => Caption::RuledOut,
        };
        engine.sound.effect(sound::REFUSED);
        self.say(reason);
        Next::Stay
    }

    /// Answers the player. Slower drawing waits for frames with nothing to answer.
    fn listen(&mut self, parlour: &mut Parlour, engine: &mut Engine) -> Next {
        self.since_digit.advance();
        let key = engine.input.pressed_key();
        if engine.input.confirmed() {
            return self.throw(parlour, engine);
        } else if let Some(direction) = engine.input.direction() {
            engine.sound.effect(sound::CURSOR);
            self.forget_typing();
            parlour.picker.step(direction, &mut engine.screen);
        } else if let Some(digit) = key.and_then(Key::digit) {
            self.type_digit(digit, parlour, engine);
        } else if key == Some(Key::Delete) {
            self.erase_digit(parlour, engine);
        } else if key == Some(Key::Stop) {
            Picker::hide_plate(&mut engine.sprites);
            return Next::push(GiveUp::new());
        } else if self.caption_is_stale {
            self.draw_caption(parlour, &mut engine.screen);
        } else {
            parlour.catch_up(&mut engine.screen);
        }
        Next::Stay
    }
}

impl State<Parlour> for Aim {
    fn enter(&mut self, _: &mut Parlour, engine: &mut Engine) {
        if self.first_dart {
            engine.screen.redraw(panel::TOP..ROWS);
        }
    }

    fn draw_row(&mut self, row: u8, parlour: &mut Parlour, engine: &mut Engine) {
        let screen = &mut engine.screen;
        match row {
            panel::TOP => self.draw_caption(parlour, screen),
            scoreboard::MARKS_ROW.. => {
                let level = Some(parlour.round.level());
                (parlour.scoreboard).draw_row(row, &parlour.scorecard, level, screen);
            }
            _ => parlour.picker.draw_row(row, screen),
        }
    }

    fn message(&mut self, decision: Decision, _: &mut Parlour, engine: &mut Engine) -> Next {
        match decision {
            Decision::PlayOn => {
                self.forget_typing();
                engine.screen.redraw(panel::ROWS);
                Next::Stay
            }
            Decision::EndGame => Next::switch(GameEnd::new()),
        }
    }

    fn frame(&mut self, parlour: &mut Parlour, engine: &mut Engine) -> Next {
        parlour.darts.animate(&mut engine.sprites);
        let next = self.listen(parlour, engine);
        if matches!(next, Next::Stay) {
            let allowed = parlour.round.allows(parlour.picker.cursor());
            let plate = if allowed {
                Colour::Red
            } else {
                Colour::DarkGrey
            };
            parlour.picker.show_plate(plate, &mut engine.sprites);
        }
        next
    }
}
