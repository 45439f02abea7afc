//! The two cards: their faces and backs, and how they turn and slide.

use c64_engine::Colour::{self, LightGrey, White, Yellow};
use c64_engine::screen::{COLUMNS, Half, Screen};
use higher_lower::{Card, DESCRIPTION_LINES, LINE_LENGTH, Line, Side};

use crate::art::glyph::{self, Strip};
use crate::topic::Topic;

pub const TOP: u8 = 9;
const NAME_ROW: u8 = TOP + 1;
const NAME_FOOT: u8 = NAME_ROW + 1;
const DESCRIPTION_ROW: u8 = NAME_FOOT + 1;
const DESCRIPTION_FOOT: u8 = NAME_FOOT + DESCRIPTION_LINES as u8;
const DIVIDER_ROW: u8 = DESCRIPTION_FOOT + 1;
const FIGURE_ROW: u8 = DIVIDER_ROW + 1;
const FIGURE_FOOT: u8 = FIGURE_ROW + 1;
const UNIT_ROW: u8 = FIGURE_FOOT + 1;
pub const BOTTOM: u8 = UNIT_ROW + 1;

/// Rows from the middle of a card to its edge, when it lies flat.
pub const FLAT: u8 = (BOTTOM - TOP) / 2;
pub const MIDDLE_ROW: u8 = TOP + FLAT;

const INSIDE: u8 = LINE_LENGTH as u8;
const WIDTH: u8 = INSIDE + 2;
/// B's first column. A's is 0.
pub const B_COLUMN: u8 = COLUMNS - WIDTH;

const fn first_column(side: Side) -> u8 {
    match side {
        Side::A => 0,
        Side::B => B_COLUMN,
    }
}

/// The column of a card's middle.
pub const fn middle(side: Side) -> u8 {
    first_column(side) + WIDTH / 2
}

/// The column at which `text` is centred on a card.
pub fn margin(side: Side, text: &str) -> u8 {
    middle(side) - (text.len() as u8).div_ceil(2)
}

/// Which way up a card is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Face {
    Up,
    Down,
}

/// Draws cards. It holds the words of one at a time: the other is already on the screen.
pub struct Cards {
    pub topic: &'static Topic,
    card: Card,
    side: Side,
    /// What stands in the place of the card's figure.
    figure: Line,
}

impl Cards {
    pub fn new(topic: &'static Topic) -> Self {
        Self {
            topic,
            card: Card::default(),
            side: Side::A,
            figure: Line::new(),
        }
    }

    /// Holds a card of the deck, with its figure hidden. This takes most of a frame.
    pub fn pick_up(&mut self, index: u8, side: Side) {
        self.topic.deck.unpack(index, &mut self.card);
        self.side = side;
        self.figure.clear();
        _ = self.figure.push_str("? ? ?");
    }

    /// Lets the card show its figure `way` 256ths of the way through its count.
    pub fn count(&mut self, way: u8) {
        let figure = higher_lower::count_up(self.topic.lowest.into(), self.card.figure, way);
        self.topic.deck.spell(figure, &mut self.figure);
    }

    pub fn draw_figure(&self, screen: &mut Screen) {
        self.draw_face(FIGURE_ROW, screen);
        self.draw_face(FIGURE_FOOT, screen);
    }

    /// Draws a row of the card that is held, if it has that row.
    pub fn draw_face(&self, row: u8, screen: &mut Screen) {
        let strip = match row {
            DIVIDER_ROW => glyph::DIVIDER,
            _ => outline(row, FLAT, glyph::SIDES),
        };
        self.draw_strip(self.side, row, strip, self.topic.frame_colour, screen);
        let (text, colour, half) = match row {
            NAME_ROW => (&*self.card.lines[0], White, Some(Half::Upper)),
            NAME_FOOT => (&*self.card.lines[0], White, Some(Half::Lower)),
            DESCRIPTION_ROW..=DESCRIPTION_FOOT => {
                let line = usize::from(row - NAME_FOOT);
                (&*self.card.lines[line], LightGrey, None)
            }
            FIGURE_ROW => (&*self.figure, White, Some(Half::Upper)),
            FIGURE_FOOT => (&*self.figure, Yellow, Some(Half::Lower)),
            UNIT_ROW => (self.topic.unit, Yellow, None),
            _ => return,
        };
        let column = margin(self.side, text);
        match half {
            Some(half) => _ = screen.tall_pen(column, row, colour, half).text(text),
            None => _ = screen.pen(column, row, colour).text(text),
        }
    }

    /// Draws a row of B, as it looks when it reaches `reach` rows from its middle.
    pub fn draw_turning(&self, row: u8, reach: u8, face: Face, screen: &mut Screen) {
        if face == Face::Up && row.abs_diff(MIDDLE_ROW) < reach {
            return self.draw_face(row, screen);
        }
        let (strip, colour) = self.back(row, reach);
        self.draw_strip(Side::B, row, strip, colour, screen);
    }

    /// Moves the card that starts just right of `column` to start there. It covers A, and uncovers
    /// the back of the next card.
    pub fn slide_to(&self, column: u8, screen: &mut Screen) {
        let uncovered = column + WIDTH;
        let part = match uncovered {
            ..B_COLUMN => None,
            B_COLUMN => Some(0),
            _ if uncovered == COLUMNS - 1 => Some(2),
            _ => Some(1),
        };
        let frame_colour = self.topic.frame_colour;
        let mut shift = |first_row, last_row: u8| {
            let (strip, inside_colour) = self.back(first_row, FLAT);
            let (glyph, colour) = match part {
                None => (b' ', frame_colour),
                Some(1) => (strip[1], inside_colour),
                Some(end) => (strip[end], frame_colour),
            };
            screen.shift_left(
                column..uncovered + 1,
                first_row..last_row + 1,
                glyph,
                colour,
            );
        };
        shift(TOP, TOP);
        shift(TOP + 1, BOTTOM - 1);
        shift(BOTTOM, BOTTOM);
    }

    /// A row of a card's back, and the colour of what is between its ends.
    fn back(&self, row: u8, reach: u8) -> (Strip, Colour) {
        let [left, _, right] = glyph::SIDES;
        let strip = outline(row, reach, [left, self.topic.back, right]);
        match strip[1] == self.topic.back {
            true => (strip, self.topic.back_colour),
            false => (strip, self.topic.frame_colour),
        }
    }

    fn draw_strip(&self, side: Side, row: u8, strip: Strip, inside: Colour, screen: &mut Screen) {
        let ([left, between, right], frame) = (strip, self.topic.frame_colour);
        let mut pen = screen.pen(first_column(side), row, frame);
        pen.glyph(left).colour(inside).repeat(between, INSIDE);
        pen.colour(frame).glyph(right);
    }
}

/// A row of a card that reaches `reach` rows from its middle, and has `inside` between its edges.
fn outline(row: u8, reach: u8, inside: Strip) -> Strip {
    let distance = row.abs_diff(MIDDLE_ROW);
    if distance < reach {
        inside
    } else if distance > reach {
        glyph::NOTHING
    } else if row <= MIDDLE_ROW {
        glyph::TOP
    } else {
        glyph::BOTTOM
    }
}
