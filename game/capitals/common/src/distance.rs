//! Edit distance, in which a swap of two neighbours is one edit (optimal string alignment).
//!
//! The usual table of every pair of characters takes a 6502 more than a frame. This follows only
//! the table's diagonals that a few edits can reach, as far as each goes (Ukkonen's method).

const MOST_EDITS: u8 = 3;

/// The diagonal on which both words have had as many characters. One spare lies on each side.
const MIDDLE: u8 = MOST_EDITS + 1;
const DIAGONALS: usize = 2 * MIDDLE as usize + 1;

/// A character of a name in lower case. Names have only letters, spaces and full stops.
pub fn lower(character: u8) -> u8 {
    character | 0x20
}

/// Whether `typed`, which is in lower case, is within the edits that so long a name allows.
pub fn is_close(typed: &[u8], name: &str) -> bool {
    let allowance = match name.len() {
        ..=6 => 1,
        7..=11 => 2,
        _ => MOST_EDITS,
    };
    is_within(typed, name.as_bytes(), allowance)
}

/// Whether at most `edits` edits turn `typed` into `name` in lower case. Both are under 100 long.
fn is_within(typed: &[u8], name: &[u8], edits: u8) -> bool {
    let (typed_length, name_length) = (typed.len() as u8, name.len() as u8);
    if typed_length.abs_diff(name_length) > edits {
        return false;
    }
    let goal = MIDDLE + name_length - typed_length;
    let same = |in_typed: u8, in_name: u8| {
        in_typed < typed_length
            && in_name < name_length
            && typed[usize::from(in_typed)] == lower(name[usize::from(in_name)])
    };
    // For each diagonal, the first place in `typed` that the edits so far cannot get to.
    let mut beyond = [0_u8; DIAGONALS];
    for spent in 0..=edits {
        let mut left = 0;
        for diagonal in MIDDLE - spent..=MIDDLE + spent {
            let in_name = |place: u8| (place + diagonal).wrapping_sub(MIDDLE);
            let own = beyond[usize::from(diagonal)];
            // A change stays on the diagonal, a missing character comes from the left, and an
            // extra one from the right.
            let mut place = own.max(beyond[usize::from(diagonal) + 1]);
            place = place.max(u8::saturating_sub(left, 1));
            left = own;
            if diagonal.abs_diff(goal) > edits - spent {
                continue;
            }
            if place == own && own > 0 && same(own - 1, in_name(own)) && same(own, in_name(own - 1))
            {
                place += 1;
            }
            while same(place, in_name(place)) {
                place += 1;
            }
            if diagonal == goal && place >= typed_length {
                return true;
            }
            beyond[usize::from(diagonal)] = place + 1;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    extern crate std;
    use std::vec::Vec;

    use super::*;

    fn by_the_table(a: &[u8], b: &[u8]) -> u8 {
        let mut table = [[0; 8]; 8];
        for i in 0..=a.len() {
            for j in 0..=b.len() {
                if i == 0 || j == 0 {
                    table[i][j] = (i + j) as u8;
                    continue;
                }
                let change = table[i - 1][j - 1] + u8::from(a[i - 1] != b[j - 1]);
                table[i][j] = change.min(table[i - 1][j] + 1).min(table[i][j - 1] + 1);
                if i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1] {
                    table[i][j] = table[i][j].min(table[i - 2][j - 2] + 1);
                }
            }
        }
        table[a.len()][b.len()]
    }

    #[test]
    fn it_agrees_with_the_whole_table_on_every_pair_of_short_words() {
        let word = |length, number: u32| {
            Vec::from_iter((0..length).map(|place| b'a' + (number / 3_u32.pow(place) % 3) as u8))
        };
        let words = (0..=5).flat_map(|length| (0..3_u32.pow(length)).map(move |n| word(length, n)));
        let words = Vec::from_iter(words);
        for a in &words {
            for b in &words {
                let distance = by_the_table(a, b);
                for edits in 0..=MOST_EDITS {
                    assert_eq!(is_within(a, b, edits), distance <= edits, "{a:?} {b:?}");
                }
            }
        }
    }
}
