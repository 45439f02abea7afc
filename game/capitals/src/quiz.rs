//! A quiz: each state once, in a random order.

use heapless::Vec;

use crate::{Answer, CHOICES, STATES, State, Verdict, judge};

/// How the player answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// By picking one of four capitals.
    Choice,
    /// By typing.
    Typed,
}

/// A state whose capital the player did not know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Miss<'a> {
    /// The state that was asked.
    pub state: State,
    /// The player's last answer. It is empty if there was none.
    pub answer: &'a str,
}

/// A title for the number of right answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// Under 15.
    Tourist,
    /// From 15.
    Mayor,
    /// From 30.
    Governor,
    /// From 40.
    Senator,
    /// All 50.
    President,
}

/// The questions, and how they have been answered.
///
/// A question is open from [`ask`](Self::ask) until it is answered rightly or wrongly. With none
/// open, answers are wrong and change nothing, so no state scores twice.
pub struct Quiz {
    mode: Mode,
    asked: u8,
    right: u8,
    corrected: u8,
    is_open: bool,
    was_close: bool,
    choices: [State; CHOICES as usize],
    /// The states asked so far, then the rest.
    order: [State; STATES as usize],
    /// The latest answer to this question.
    answer: Answer,
    missed: Vec<(State, Answer), { STATES as usize }, u8>,
}

impl Quiz {
    /// A quiz that has yet to [`start`](Self::start).
    pub const fn new() -> Self {
        Self {
            mode: Mode::Choice,
            asked: 0,
            right: 0,
            corrected: 0,
            is_open: false,
            was_close: false,
            choices: [State(0); _],
            order: [State(0); _],
            answer: Answer::new(),
            missed: Vec::new(),
        }
    }

    /// Forgets any earlier quiz, and gets ready to [`ask`](Self::ask).
    pub fn start(&mut self, mode: Mode) {
        self.mode = mode;
        (self.asked, self.right, self.corrected) = (0, 0, 0);
        self.is_open = false;
        self.missed.clear();
        for state in State::all() {
            self.order[state.index()] = state;
        }
    }

    /// Opens the next question, or gives `None` after the last.
    ///
    /// `random(highest)` gives a number from 0 to `highest`. The shuffle is Fisher and Yates's, one
    /// step for each question.
    pub fn ask(&mut self, mut random: impl FnMut(u8) -> u8) -> Option<State> {
        let spare = (STATES - 1).checked_sub(self.asked)?;
        let drawn = self.asked + random(spare);
        self.order.swap(self.asked.into(), drawn.into());
        self.asked += 1;
        (self.is_open, self.was_close) = (true, false);
        self.answer.clear();

        let state = self.state();
        let right_place = random(CHOICES - 1);
        self.choices = [state; _];
        for place in (0..CHOICES).filter(|&place| place != right_place) {
            self.choices[usize::from(place)] = loop {
                let other = State::any(&mut random);
                if !self.choices.contains(&other) {
                    break other;
                }
            };
        }
        Some(state)
    }

    /// Answers with the capital of one of the [`choices`](Self::choices), and says if it is right.
    ///
    /// # Panics
    ///
    /// If there is no such place.
    pub fn choose(&mut self, place: u8) -> bool {
        let chosen = self.choices[usize::from(place)];
        self.note(chosen.capital());
        self.close(chosen == self.state())
    }

    /// Answers in the player's own spelling. A close answer leaves the question open.
    pub fn type_in(&mut self, answer: &str) -> Verdict {
        self.note(answer);
        let verdict = judge(self.state(), answer);
        if verdict == Verdict::Close && self.is_open {
            self.was_close = true;
            Verdict::Close
        } else if self.close(verdict == Verdict::Right) {
            Verdict::Right
        } else {
            Verdict::Wrong
        }
    }

    /// Gives up on the question, which counts as missed.
    pub fn pass(&mut self) {
        self.close(false);
    }

    /// Keeps an answer for the review. One that is too long to keep counts as none.
    fn note(&mut self, answer: &str) {
        if self.is_open {
            self.answer.clear();
            _ = self.answer.push_str(answer.trim_ascii());
        }
    }

    /// Returns whether it scored.
    fn close(&mut self, is_right: bool) -> bool {
        if !core::mem::take(&mut self.is_open) {
            return false;
        }
        if is_right {
            self.right += 1;
            self.corrected += u8::from(self.was_close);
        } else {
            // There is room for every question.
            _ = self
                .missed
                .push((self.state(), core::mem::take(&mut self.answer)));
        }
        is_right
    }

    /// How this quiz is answered.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// The number of the latest question, from 1.
    pub fn number(&self) -> u8 {
        self.asked
    }

    /// The state of the latest question.
    pub fn state(&self) -> State {
        self.order[usize::from(self.asked.saturating_sub(1))]
    }

    /// That state in a random place among three others.
    pub fn choices(&self) -> &[State; CHOICES as usize] {
        &self.choices
    }

    /// The right answers so far, corrected ones included.
    pub fn right(&self) -> u8 {
        self.right
    }

    /// The right answers that came after a close one.
    pub fn corrected(&self) -> u8 {
        self.corrected
    }

    /// The right answers as a percentage of all 50 questions.
    pub fn percentage(&self) -> u8 {
        self.right * (100 / STATES)
    }

    /// Points for the table of high scores, where both modes meet: a typed answer is worth two
    /// chosen ones.
    pub fn points(&self) -> u16 {
        let chosen = u16::from(self.right) * 10;
        match self.mode {
            Mode::Choice => chosen,
            Mode::Typed => chosen * 2,
        }
    }

    /// The title that the right answers earn.
    pub fn rank(&self) -> Rank {
        match self.right {
            ..15 => Rank::Tourist,
            15..30 => Rank::Mayor,
            30..40 => Rank::Governor,
            40..STATES => Rank::Senator,
            STATES.. => Rank::President,
        }
    }

    /// How many questions have been missed.
    pub fn misses(&self) -> u8 {
        self.missed.len() as u8
    }

    /// One of them, counted from 0 in the order of asking.
    ///
    /// # Panics
    ///
    /// If there are not so many.
    pub fn miss(&self, index: u8) -> Miss<'_> {
        let (state, answer) = &self.missed[usize::from(index)];
        Miss {
            state: *state,
            answer,
        }
    }
}

impl Default for Quiz {
    fn default() -> Self {
        Self::new()
    }
}
