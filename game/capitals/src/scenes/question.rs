use c64_engine::input::Key;
use c64_engine::{Colour, Engine, State};
use capitals::Mode;

use super::feedback::Outcome;
use super::{Classroom, Feedback, GiveUp, Next, Results, Typing};
use crate::chart::Chart;
use crate::panel::{self, Sentence};

/// Draws the next state from the hat, and gets the chart ready for it.
pub struct Turn {
    is_over: bool,
}

impl Turn {
    pub const fn new() -> Self {
        Self { is_over: false }
    }
}

impl State<Classroom> for Turn {
    fn draw_step(&mut self, step: u8, classroom: &mut Classroom, engine: &mut Engine) -> bool {
        let Classroom {
            chart,
            quiz,
            random,
            ..
        } = classroom;
        if step > 0 {
            chart.prepare(&mut engine.screen);
            return !chart.is_ready();
        }
        // The random numbers may take a while, and the beam does not wait.
        engine.sprites.hide_all();
        match quiz.ask(|highest| random.up_to(highest)) {
            Some(state) => chart.turn_to(state),
            None => self.is_over = true,
        }
        classroom.typing = Typing::new();
        !self.is_over
    }

    fn frame(&mut self, _: &mut Classroom, _: &mut Engine) -> Next {
        match self.is_over {
            true => Next::switch(Results::new()),
            false => Next::switch(Question),
        }
    }
}

/// Waits for the player's answer.
pub struct Question;

impl State<Classroom> for Question {
    fn enter(&mut self, classroom: &mut Classroom, engine: &mut Engine) {
        let capitals = classroom.quiz.choices().map(capitals::State::capital);
        classroom.choices.offer(&capitals);
        engine.screen.redraw(panel::UNDER_STATUS);
    }

    fn draw_row(&mut self, row: u8, classroom: &mut Classroom, engine: &mut Engine) {
        classroom.chart.finish(row, engine);
        let quiz = &classroom.quiz;
        if row == panel::GAP {
            Chart::colour_star(quiz.number(), Colour::White, &mut engine.screen);
            return panel::progress(&mut engine.screen, quiz);
        }
        let question = Sentence {
            top: panel::QUESTION,
            start: "What is the capital of ",
            name: quiz.state().name(),
            end: "?",
            shades: panel::GOLD,
        };
        question.draw_row(row, &mut engine.screen);
        match quiz.mode() {
            Mode::Choice => classroom.choices.draw_row(row, &mut engine.screen),
            Mode::Typed => classroom.typing.draw_row(row, engine),
        }
    }

    fn frame(&mut self, classroom: &mut Classroom, engine: &mut Engine) -> Next {
        if engine.input.pressed_key() == Some(Key::Stop) {
            return Next::switch(GiveUp::new());
        }
        classroom.chart.animate(&mut engine.sprites);
        let quiz = &mut classroom.quiz;
        let outcome = match quiz.mode() {
            Mode::Choice => classroom
                .choices
                .frame(engine)
                .map(|place| match quiz.choose(place) {
                    true => Outcome::Right,
                    false => Outcome::Wrong,
                }),
            Mode::Typed => classroom.typing.frame(quiz, engine),
        };
        match outcome {
            Some(outcome) => Next::switch(Feedback::new(outcome)),
            None => Next::Stay,
        }
    }
}
