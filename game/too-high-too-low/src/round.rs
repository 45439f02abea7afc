use core::cmp::Ordering;

use heapless::Vec;

use crate::{HIGHEST, Level, MOST_TRIES, Ring};

/// What the machine says to a guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Answer {
    TooHigh,
    TooLow,
    Right,
}

/// A guess that cost a try, and all that it told the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Throw {
    pub guess: u8,
    pub answer: Answer,
    pub ring: Ring,
}

/// Why a guess was not taken. It costs no try.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// It is above [`HIGHEST`].
    OutOfRange,
    /// An earlier "too high" or "too low" excludes it.
    RuledOut,
    /// The round is already won or lost.
    RoundOver,
}

/// The hunt for one number.
#[derive(Clone, Debug)]
pub struct Round {
    level: Level,
    secret: u8,
    lowest: u8,
    highest: u8,
    throws: Vec<Throw, { MOST_TRIES as usize }, u8>,
}

impl Round {
    /// # Panics
    ///
    /// If `secret` is above [`HIGHEST`].
    pub const fn new(level: Level, secret: u8) -> Self {
        assert!(secret <= HIGHEST);
        Self {
            level,
            secret,
            lowest: 0,
            highest: HIGHEST,
            throws: Vec::new(),
        }
    }

    /// The level that it is played on.
    pub fn level(&self) -> Level {
        self.level
    }

    /// The number to find.
    pub fn secret(&self) -> u8 {
        self.secret
    }

    /// The guesses so far.
    pub fn throws(&self) -> &[Throw] {
        &self.throws
    }

    /// Whether "too high" and "too low" still allow `number`. What the rings say is for the player
    /// to work out.
    pub fn allows(&self, number: u8) -> bool {
        self.lowest <= number && number <= self.highest
    }

    /// Takes a guess.
    pub fn guess(&mut self, guess: u8) -> Result<Throw, Refusal> {
        if self.is_over() {
            return Err(Refusal::RoundOver);
        } else if guess > HIGHEST {
            return Err(Refusal::OutOfRange);
        } else if !self.allows(guess) {
            return Err(Refusal::RuledOut);
        }
        let answer;
        (answer, self.lowest, self.highest) = match guess.cmp(&self.secret) {
            Ordering::Greater => (Answer::TooHigh, self.lowest, guess - 1),
            Ordering::Less => (Answer::TooLow, guess + 1, self.highest),
            Ordering::Equal => (Answer::Right, guess, guess),
        };
        let throw = Throw {
            guess,
            answer,
            ring: Ring::at(guess.abs_diff(self.secret)),
        };
        self.throws.push(throw).map_err(|_| Refusal::RoundOver)?;
        Ok(throw)
    }

    /// Whether the number has been found.
    pub fn is_won(&self) -> bool {
        (self.throws.last()).is_some_and(|throw| throw.answer == Answer::Right)
    }

    /// Whether it is won, or no try is left.
    pub fn is_over(&self) -> bool {
        self.is_won() || self.tries_used() == self.level.tries()
    }

    /// How many tries have gone.
    pub fn tries_used(&self) -> u8 {
        self.throws.len() as u8
    }

    /// What it has earned: nothing unless it is won.
    pub fn points(&self) -> u16 {
        if !self.is_won() {
            return 0;
        }
        self.level.points(self.tries_used() - 1).unwrap_or(0)
    }
}
