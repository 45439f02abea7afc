//! One game: questions until a wrong answer or the end of the deck.

use higher_lower_common::MOST_CARDS;

/// One of the two cards on the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The card whose figure is shown.
    A,
    /// The card whose figure is hidden.
    B,
}

impl Side {
    /// The side that a character names, in either case.
    pub fn from_key(character: u8) -> Option<Self> {
        match character {
            b'A' | b'a' => Some(Self::A),
            b'B' | b'b' => Some(Self::B),
            _ => None,
        }
    }
}

/// What came of an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// B has become A, and there is a new B.
    Right,
    /// The game is lost.
    Wrong,
    /// It was right, and there are no more cards: the game is won.
    Cleared,
}

/// A game. Cards are named by their places in the deck.
///
/// `random(n)` must give a number from 0 to `n`.
pub struct Streak {
    figures: &'static [i32],
    /// The first `left` of these are the cards not yet dealt.
    stock: [u8; MOST_CARDS],
    left: u8,
    a: u8,
    b: u8,
    score: u8,
    ending: Option<Verdict>,
}

impl Streak {
    /// A game with no cards, which is already lost.
    pub const OVER: Self = Self {
        figures: &[],
        stock: [0; _],
        left: 0,
        a: 0,
        b: 0,
        score: 0,
        ending: Some(Verdict::Wrong),
    };

    /// Begins a new game, and deals its first two cards. If no figure occurs more than twice, a
    /// faultless game uses every card.
    ///
    /// # Panics
    ///
    /// With more than 100 figures.
    pub fn start(&mut self, figures: &'static [i32], random: &mut impl FnMut(u8) -> u8) {
        for (card, place) in (0..).zip(&mut self.stock[..figures.len()]) {
            *place = card;
        }
        (self.figures, self.left, self.score) = (figures, figures.len() as u8, 0);
        let has_question = self.deal(true, random) && self.deal(false, random);
        self.ending = (!has_question).then_some(Verdict::Cleared);
    }

    /// The card on one side of the table.
    pub fn card(&self, side: Side) -> u8 {
        match side {
            Side::A => self.a,
            Side::B => self.b,
        }
    }

    /// The right answer.
    ///
    /// # Panics
    ///
    /// If the game has no cards.
    pub fn higher(&self) -> Side {
        match self.figure(self.a) > self.figure(self.b) {
            true => Side::A,
            false => Side::B,
        }
    }

    /// The right answers so far.
    pub fn score(&self) -> u8 {
        self.score
    }

    /// The cards not yet dealt.
    pub fn left(&self) -> u8 {
        self.left
    }

    /// Says that `side` has more. Once the game has ended, this only repeats how.
    pub fn answer(&mut self, side: Side, random: &mut impl FnMut(u8) -> u8) -> Verdict {
        if self.ending.is_none() {
            if side != self.higher() {
                self.ending = Some(Verdict::Wrong);
            } else {
                self.score += 1;
                if !self.deal(false, random) {
                    self.ending = Some(Verdict::Cleared);
                }
            }
        }
        self.ending.unwrap_or(Verdict::Right)
    }

    fn figure(&self, card: u8) -> i32 {
        self.figures[usize::from(card)]
    }

    fn tie(&self, card: u8, other: u8) -> bool {
        self.figure(card) == self.figure(other)
    }

    /// Moves B to A and draws a new B, if a card will do.
    fn deal(&mut self, is_first: bool, random: &mut impl FnMut(u8) -> u8) -> bool {
        let Some(top) = self.left.checked_sub(1) else {
            return false;
        };
        let mut place = random(top);
        for _ in 0..self.left {
            self.stock.swap(place.into(), top.into());
            let card = self.stock[usize::from(top)];
            // If the last two cards tied, one of them could never be dealt.
            let strands_a_card = top == 2 && self.tie(self.stock[0], self.stock[1]);
            if !strands_a_card && (is_first || !self.tie(card, self.b)) {
                (self.a, self.b, self.left) = (self.b, card, top);
                return true;
            }
            self.stock.swap(place.into(), top.into());
            place = place.checked_sub(1).unwrap_or(top);
        }
        false
    }
}
