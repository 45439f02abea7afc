//! Brings a picture down to one set of characters, by k-means on the halves of their rows.

use std::collections::BTreeSet;

use super::mixing::Shade;
use crate::charset::MOST_CHARACTERS;

/// A character as sixteen nibbles.
type Nibbles = [u8; 16];
/// The error in one cell of each value of each nibble.
type Errors = [[f32; 16]; 16];

fn nibbles(shape: &[u8; 8]) -> Nibbles {
    std::array::from_fn(|index| shape[index / 2] >> (4 - index % 2 * 4) & 15)
}

fn error(errors: &Errors, character: &Nibbles) -> f32 {
    errors
        .iter()
        .zip(character)
        .map(|(errors, &nibble)| errors[usize::from(nibble)])
        .sum()
}

/// Replaces `shapes` by like ones until a set holds them all. `rgb` gives the colour that a cell
/// would show for a byte at a position across.
pub(crate) fn merge_characters(shapes: &mut [[u8; 8]], rgb: impl Fn(usize, u8, usize) -> [u8; 3]) {
    const ROUNDS: usize = 2;

    if shapes.iter().collect::<BTreeSet<_>>().len() <= MOST_CHARACTERS {
        return;
    }
    let errors_of = |(cell, shape): (usize, &[u8; 8])| -> Errors {
        let shown: [[Shade; 4]; 16] = std::array::from_fn(|nibble| {
            std::array::from_fn(|x| Shade::new(rgb(cell, (nibble as u8) << 4, x).map(f32::from)))
        });
        nibbles(shape).map(|right| {
            let right = shown[usize::from(right)];
            shown.map(|other| (0..4).map(|x| right[x].distance(other[x])).sum())
        })
    };
    let cells: Vec<Errors> = shapes.iter().enumerate().map(errors_of).collect();

    // Each new character is that of the cell which the others serve worst.
    let mut characters = Vec::new();
    let mut nearest = vec![(0, f32::INFINITY); cells.len()];
    while characters.len() < MOST_CHARACTERS {
        let worst = (0..cells.len()).max_by(|&a, &b| nearest[a].1.total_cmp(&nearest[b].1));
        let character = nibbles(&shapes[worst.unwrap_or_default()]);
        offer(&cells, &mut nearest, characters.len(), &character);
        characters.push(character);
    }
    for _ in 0..ROUNDS {
        let mut sums = vec![Errors::default(); characters.len()];
        for (errors, &(code, _)) in cells.iter().zip(&nearest) {
            for (sum, error) in sums[code]
                .as_flattened_mut()
                .iter_mut()
                .zip(errors.as_flattened())
            {
                *sum += error;
            }
        }
        let least = |sums: [f32; 16]| {
            (0..16)
                .min_by(|&a, &b| sums[a].total_cmp(&sums[b]))
                .unwrap_or_default() as u8
        };
        characters = sums.into_iter().map(|sums| sums.map(least)).collect();
        nearest.fill((0, f32::INFINITY));
        for (code, character) in characters.iter().enumerate() {
            offer(&cells, &mut nearest, code, character);
        }
    }
    for (shape, (code, _)) in shapes.iter_mut().zip(nearest) {
        *shape = std::array::from_fn(|row| {
            characters[code][2 * row] << 4 | characters[code][2 * row + 1]
        });
    }
}

/// Gives `character` to each cell that it serves better than the cell's own.
fn offer(cells: &[Errors], nearest: &mut [(usize, f32)], code: usize, character: &Nibbles) {
    for (errors, nearest) in cells.iter().zip(nearest) {
        let error = error(errors, character);
        if error < nearest.1 {
            *nearest = (code, error);
        }
    }
}
