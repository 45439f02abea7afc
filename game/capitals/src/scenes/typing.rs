//! Answering by typing.

use c64_engine::input::Key;
use c64_engine::screen::COLUMNS;
use c64_engine::widget::{Edit, LineEditor};
use c64_engine::{Colour, Engine};
use capitals::{LONGEST_ANSWER, Quiz, Verdict};

use super::feedback::Outcome;
use crate::art::{THEME, sound};
use crate::panel;

const ADVICE_ROW: u8 = panel::ANSWER + 1;

/// The two rows under the answer.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Advice {
    Keys,
    Close,
    /// The player has entered nothing. Doing so again asks for the answer, as a stick has no F1.
    Blank,
}

pub struct Typing {
    editor: LineEditor,
    advice: Advice,
}

impl Typing {
    pub const fn new() -> Self {
        let column = (COLUMNS - LONGEST_ANSWER) / 2;
        Self {
            editor: LineEditor::new(column, panel::ANSWER, LONGEST_ANSWER, LineEditor::TEXT),
            advice: Advice::Keys,
        }
    }

    pub fn draw_row(&self, row: u8, engine: &mut Engine) {
        let (text, colour) = match (row, self.advice) {
            (panel::ANSWER, _) => return self.editor.draw(engine),
            (ADVICE_ROW, Advice::Close) => {
                ("That looks close. Check your spelling", Colour::LightRed)
            }
            (panel::FOOT, Advice::Close) => {
                (engine.screen.pen(1, row, Colour::LightRed))
                    .text("and try again.")
                    .colour(THEME.dim)
                    .text("    F1 shows the answer");
                return;
            }
            (panel::FOOT, Advice::Keys) => ("Type, then RETURN. F1 shows the answer", THEME.dim),
            (panel::FOOT, Advice::Blank) => ("No idea? Press again for the answer", THEME.text),
            _ => return,
        };
        engine.screen.centre(row, text, colour);
    }

    pub fn frame(&mut self, quiz: &mut Quiz, engine: &mut Engine) -> Option<Outcome> {
        if engine.input.pressed_key() != Some(Key::F1) {
            if self.editor.frame(engine)? != Edit::Entered {
                return None;
            }
            if !self.editor.text().trim_ascii_start().is_empty() {
                return self.submit(quiz, engine);
            }
            if self.advice != Advice::Blank {
                engine.sound.effect(sound::REFUSE);
                return self.advise(Advice::Blank, engine);
            }
        }
        quiz.pass();
        Some(Outcome::Passed)
    }

    fn submit(&mut self, quiz: &mut Quiz, engine: &mut Engine) -> Option<Outcome> {
        let corrected = quiz.corrected();
        match quiz.type_in(self.editor.text()) {
            Verdict::Right if quiz.corrected() > corrected => Some(Outcome::Corrected),
            Verdict::Right => Some(Outcome::Right),
            Verdict::Wrong => Some(Outcome::Wrong),
            Verdict::Close => {
                engine.sound.effect(sound::CLOSE);
                self.advise(Advice::Close, engine)
            }
        }
    }

    fn advise(&mut self, advice: Advice, engine: &mut Engine) -> Option<Outcome> {
        self.advice = advice;
        engine.screen.redraw(ADVICE_ROW..panel::ALL.end);
        None
    }
}
