//! Packs pictures, in the format of [`c64_graphics::picture`].

use std::collections::HashMap;

use c64_graphics::picture::{Picture, Piece, Step, Table};

use crate::Error;

pub(crate) const COLUMNS: usize = 40;
/// The engine unpacks two pieces of pixels in a frame. With more steps it could miss one.
const MOST_STEPS: usize = 40;
/// What a byte costs against a step, at first. Ties then go to the quicker way.
const BYTE_COST: usize = 64;

/// Packs a multicolour bitmap that is 40 cells wide, for [`c64_graphics::Picture::new`].
///
/// [`picture`](crate::picture()) does this for a file.
pub fn pack(cells: &[[u8; 8]], screen: &[u8], colours: &[u8]) -> Result<Vec<u8>, Error> {
    let rows = u8::try_from(cells.len() / COLUMNS).unwrap_or(u8::MAX);
    let lengths = [cells.len(), screen.len(), colours.len()];
    if !(1..=Picture::MOST_ROWS).contains(&rows) || lengths != [usize::from(rows) * COLUMNS; 3] {
        return Err(Error::new(format!(
            "a picture has 1 to {} rows of {COLUMNS} cells, not {} cells with {} bytes of screen \
             and {} of colour RAM",
            Picture::MOST_ROWS,
            lengths[0],
            lengths[1],
            lengths[2],
        )));
    }
    let mut packed = vec![rows];
    let [mut matrix, mut colours, mut pixels] =
        [screen, colours, cells.as_flattened()].map(Packer::new);
    for piece in (0..).map_while(|index| Piece::nth(index, rows)) {
        let packer = match piece.table {
            Table::Matrix => &mut matrix,
            Table::Colours => &mut colours,
            Table::Pixels => &mut pixels,
        };
        packed.extend(packer.steps(piece).into_iter().flat_map(encode));
    }
    Ok(packed)
}

fn near_kind(distance: usize) -> Option<usize> {
    Step::NEAR.iter().position(|&near| near == distance)
}

fn size(step: Step) -> usize {
    match step {
        Step::New(bytes) => 1 + bytes.len(),
        Step::Repeat { distance, .. } => 1 + usize::from(near_kind(distance).is_none()),
    }
}

fn encode(step: Step) -> Vec<u8> {
    match step {
        Step::New(bytes) => [&[bytes.len() as u8], bytes].concat(),
        Step::Repeat { distance, length } => match near_kind(distance) {
            Some(kind) => vec![((kind + 1) << 5 | length) as u8],
            None => {
                let [high, low] = ((Step::FARTHEST - distance) as u16).to_be_bytes();
                vec![0x80 | high << 4 | (length - Step::FAR_LENGTHS.0) as u8, low]
            }
        },
    }
}

/// Packs the pieces of one table, in their order.
struct Packer<'a> {
    table: &'a [u8],
    /// Where each pair of bytes has been so far.
    pairs: HashMap<&'a [u8], Vec<usize>>,
}

impl<'a> Packer<'a> {
    fn new(table: &'a [u8]) -> Self {
        let pairs = HashMap::new();
        Self { table, pairs }
    }

    /// The shortest steps for `piece` that are few enough.
    fn steps(&mut self, piece: Piece) -> Vec<Step<'a>> {
        let end = piece.start + usize::from(piece.length);
        let choices: Vec<_> = (piece.start..end)
            .map(|place| self.choices(place, end))
            .collect();
        let mut step_cost = 1;
        loop {
            let steps = cheapest(&choices, step_cost);
            if steps.len() <= MOST_STEPS {
                return steps;
            }
            step_cost += BYTE_COST / 8;
        }
    }

    /// The steps that could begin at `place`.
    fn choices(&mut self, place: usize, end: usize) -> Vec<Step<'a>> {
        let table = self.table;
        let ahead = &table[place..end.min(place + Step::LONGEST)];
        let matching = |distance| {
            let earlier = place
                .checked_sub(distance)
                .map_or(&[][..], |it| &table[it..]);
            ahead
                .iter()
                .zip(earlier)
                .take_while(|(a, b)| a == b)
                .count()
        };
        let repeats = |distance, shortest, longest: usize| {
            (shortest..=longest.min(matching(distance)))
                .map(move |length| Step::Repeat { distance, length })
        };
        let mut steps: Vec<_> = (1..=ahead.len()).map(|n| Step::New(&ahead[..n])).collect();
        for distance in Step::NEAR {
            steps.extend(repeats(distance, 1, Step::LONGEST));
        }
        if let Some(pair) = table.get(place..place + 2) {
            let (shortest, longest) = Step::FAR_LENGTHS;
            let places = self.pairs.entry(pair).or_default();
            let distances = places.iter().rev().map(|earlier| place - earlier);
            let mut best = (0, 0);
            for distance in distances.take_while(|&distance| distance <= Step::FARTHEST) {
                best = best.max((matching(distance), distance));
                if best.0 >= longest.min(ahead.len()) {
                    break;
                }
            }
            steps.extend(repeats(best.1, shortest, best.0.min(longest)));
            places.push(place);
        }
        steps
    }
}

/// The cheapest way through a piece, given the steps that could begin at each place.
fn cheapest<'a>(choices: &[Vec<Step<'a>>], step_cost: usize) -> Vec<Step<'a>> {
    let mut best = vec![(0, None); choices.len() + 1];
    for (place, steps) in choices.iter().enumerate().rev() {
        let priced = steps.iter().map(|&step| {
            let later = best[place + step.length()].0;
            (later + size(step) * BYTE_COST + step_cost, Some(step))
        });
        best[place] = priced.min_by_key(|&(cost, _)| cost).unwrap_or_default();
    }
    let mut steps = Vec::new();
    let mut place = 0;
    while let Some(step) = best[place].1 {
        steps.push(step);
        place += step.length();
    }
    steps
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Bytes of `kinds` different values. With few kinds, short repeats are everywhere.
    fn noise(length: usize, kinds: u32) -> Vec<u8> {
        let mut state = kinds;
        let mut next = || {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            ((state >> 16) % kinds) as u8
        };
        (0..length).map(|_| next()).collect()
    }

    #[test]
    fn any_picture_unpacks_to_itself_in_few_enough_steps() {
        for (rows, kinds) in [(23, 1), (3, 2), (9, 6), (3, 30), (1, 256)] {
            let cells = usize::from(rows) * COLUMNS;
            let tables = [cells, cells, cells * 8].map(|length| noise(length, kinds));
            let packed = pack(tables[2].as_chunks().0, &tables[0], &tables[1]).unwrap();
            let most = if kinds == 1 { cells / 2 } else { cells * 11 };
            assert!(packed.len() < most, "{} bytes", packed.len());

            let mut steps = Picture::new(packed.leak()).steps();
            let mut unpacked = tables.clone().map(|table| vec![0xAA; table.len()]);
            for piece in (0..).map_while(|index| Piece::nth(index, rows)) {
                let rest = piece.unpack(steps, &mut unpacked[piece.table as usize]);
                let mut count = 0;
                while steps.len() > rest.len() {
                    (steps, count) = (Step::read(steps).1, count + 1);
                }
                assert!(count <= MOST_STEPS);
            }
            assert_eq!(unpacked, tables);
        }
    }

    #[test]
    fn other_sizes_are_refused() {
        for (cells, colours) in [(0, 0), (41, 41), (960, 960), (40, 0)] {
            let result = pack(&vec![[0; 8]; cells], &vec![0; cells], &vec![0; colours]);
            assert!(result.unwrap_err().to_string().contains("1 to 23 rows"));
        }
    }
}
