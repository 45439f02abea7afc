//! Decks, and the cards that are unpacked from them.

use crate::decks::PAIRS;
use crate::figure;
use higher_lower_common::{DESCRIPTION_LINES, LINE_LENGTH};

/// In packed text, codes from this one on stand for pairs of codes.
const FIRST_PAIR: u8 = 128;

/// A line of a card.
pub type Line = heapless::String<LINE_LENGTH, u8>;

/// Things that are compared by one measure.
pub struct Deck {
    figures: &'static [i32],
    decimals: u8,
    /// For each card a length, and that many bytes of packed text.
    texts: &'static [u8],
}

/// One thing, and its figure.
#[derive(Default)]
pub struct Card {
    /// Its name, then the lines of its description. Those left over are empty.
    pub lines: [Line; 1 + DESCRIPTION_LINES],
    /// In units of the deck's last decimal.
    pub figure: i32,
}

impl Deck {
    pub(crate) const fn new(figures: &'static [i32], decimals: u8, texts: &'static [u8]) -> Self {
        Self {
            figures,
            decimals,
            texts,
        }
    }

    /// Each card's figure, in units of the deck's last decimal.
    pub fn figures(&self) -> &'static [i32] {
        self.figures
    }

    /// Replaces `card` by the one at `index`.
    ///
    /// # Panics
    ///
    /// If the deck has no such card.
    pub fn unpack(&self, index: u8, card: &mut Card) {
        card.figure = self.figures[usize::from(index)];
        card.lines.iter_mut().for_each(Line::clear);

        let mut start = 0;
        for _ in 0..index {
            start += 1 + usize::from(self.texts[start]);
        }
        let mut line = 0;
        // A pair is never nested more deeply than its card is long.
        let mut waiting = heapless::Vec::<u8, { size_of::<Card>() }, u8>::new();
        for &code in &self.texts[start + 1..][..self.texts[start].into()] {
            let mut next = Some(code);
            while let Some(code) = next {
                if code >= FIRST_PAIR {
                    let [first, second] = PAIRS[usize::from(code - FIRST_PAIR)];
                    _ = waiting.push(second);
                    next = Some(first);
                    continue;
                }
                match code {
                    b'\n' => line += 1,
                    _ => _ = card.lines[line % card.lines.len()].push(code.into()),
                }
                next = waiting.pop();
            }
        }
    }

    /// Replaces `line` by a figure as this deck prints it: `-39`, `0.5` or `1,234,567`.
    pub fn spell(&self, figure: i32, line: &mut Line) {
        figure::spell(figure, self.decimals, line);
    }
}
