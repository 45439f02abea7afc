use c64_engine::input::{Direction, Key};
use c64_engine::players::HighScores;
use c64_engine::{Engine, State};

use super::{Classroom, Next};
use crate::art::{self, sound};
use crate::panel::{self, Sentence};

/// A page for each missed state: where it is, its capital, and what the player said.
pub struct Review {
    page: u8,
    is_turning: bool,
}

impl Review {
    /// That page or, past the last, what follows the review.
    pub fn from_page(page: u8, classroom: &mut Classroom) -> Next {
        if page >= classroom.quiz.misses() {
            return Next::switch(HighScores::new());
        }
        classroom.chart.turn_to(classroom.quiz.miss(page).state);
        Next::switch(Self {
            page,
            is_turning: true,
        })
    }
}

impl State<Classroom> for Review {
    fn draw_row(&mut self, row: u8, classroom: &mut Classroom, engine: &mut Engine) {
        let Classroom { chart, quiz, .. } = classroom;
        chart.finish(row, engine);
        let miss = quiz.miss(self.page);
        let (top, start, name, shades) = match row {
            panel::GAP => {
                let pages = [(self.page + 1).into(), quiz.misses().into()];
                let page = panel::numbered("Missed: # of #", &pages);
                return panel::status(&mut engine.screen, &page, "\x06\x05 or fire");
            }
            panel::FOOT => return panel::quote(&mut engine.screen, miss.answer),
            ..panel::GAP => (
                panel::QUESTION,
                "The capital of ",
                miss.state.name(),
                panel::GOLD,
            ),
            _ => (panel::ANSWER, "is ", miss.state.capital(), panel::GREEN),
        };
        Sentence {
            top,
            start,
            name,
            end: "",
            shades,
        }
        .draw_row(row, &mut engine.screen);
    }

    fn draw_step(&mut self, _: u8, classroom: &mut Classroom, engine: &mut Engine) -> bool {
        if !self.is_turning {
            return false;
        }
        classroom.chart.prepare(&mut engine.screen);
        if classroom.chart.is_ready() {
            self.is_turning = false;
            engine.screen.redraw(panel::UNDER_STATUS);
        }
        true
    }

    fn frame(&mut self, classroom: &mut Classroom, engine: &mut Engine) -> Next {
        let pages = classroom.quiz.misses();
        // Only a fresh press leaves the review. A held direction stops at either end.
        let page = match engine.input.direction() {
            Some(Direction::Left | Direction::Up) if self.page > 0 => self.page - 1,
            Some(Direction::Right | Direction::Down) if self.page + 1 < pages => self.page + 1,
            _ if engine.input.confirmed() => self.page + 1,
            _ if engine.input.pressed_key() == Some(Key::Stop) => pages,
            _ => {
                let star = art::STAR_SHAPES - 1;
                classroom.chart.mark_capital(star, &mut engine.sprites);
                classroom.chart.animate(&mut engine.sprites);
                return Next::Stay;
            }
        };
        engine.sprites.hide_all();
        engine.sound.effect(sound::STEP);
        Self::from_page(page, classroom)
    }
}
