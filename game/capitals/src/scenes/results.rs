use c64_engine::{Engine, State};
use capitals::Rank;
use parlour::Applause;

use super::{Classroom, Next, Review};
use crate::art::{THEME, sound};
use crate::fireworks::{BURSTS, ROCKET};
use crate::panel::{self, numbered};

/// The score of a whole quiz.
pub struct Results(Applause);

impl Results {
    pub const fn new() -> Self {
        Self(Applause::new(
            panel::FOOT,
            "Press fire to review your misses",
        ))
    }
}

fn title(rank: Rank) -> &'static str {
    match rank {
        Rank::Tourist => "Rank: Tourist",
        Rank::Mayor => "Rank: Mayor",
        Rank::Governor => "Rank: Governor",
        Rank::Senator => "Rank: Senator",
        Rank::President => "Rank: President",
    }
}

impl State<Classroom> for Results {
    fn enter(&mut self, classroom: &mut Classroom, engine: &mut Engine) {
        if classroom.quiz.misses() == 0 {
            self.0 = Applause::new(panel::FOOT, "None missed! Press fire");
        }
        classroom.has_finished = true;
        let quiz = &classroom.quiz;
        parlour::keep_score::<Classroom>(quiz.points(), quiz.mode() as u8, panel::FOOT, engine);
        engine.sound.play(sound::SALUTE);
        engine.screen.redraw(panel::ALL);
    }

    fn draw_row(&mut self, row: u8, classroom: &mut Classroom, engine: &mut Engine) {
        let (quiz, screen) = (&classroom.quiz, &mut engine.screen);
        match row {
            panel::STATUS => {
                let points = numbered("# points", &[quiz.points()]);
                panel::status(screen, title(quiz.rank()), &points);
            }
            panel::ANSWER => {
                let text = numbered("# needed a spelling correction", &[quiz.corrected().into()]);
                screen.centre(row, &text, THEME.text);
            }
            panel::FOOT => self.0.draw(engine),
            _ => {
                let numbers = [quiz.right().into(), quiz.percentage().into()];
                let score = numbered("# right out of 50: #%", &numbers);
                screen.headline(row, panel::QUESTION, &score, panel::GOLD);
            }
        }
    }

    fn frame(&mut self, classroom: &mut Classroom, engine: &mut Engine) -> Next {
        let is_good = classroom.quiz.rank() >= Rank::Governor;
        match (self.0).frame(is_good.then_some((&ROCKET, &BURSTS)), engine) {
            true => Review::from_page(0, classroom),
            false => Next::Stay,
        }
    }
}
