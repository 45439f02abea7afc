//! The earlier places worth copying from, for each byte.

use super::distances::FARTHEST;
use super::format::LONGEST;

/// How many earlier places that begin with the same two bytes are looked at.
const DEPTH: usize = 400;
/// How many are kept only because they match again after a small difference, as the code of two
/// like routines does. A repeat can then follow.
const RESUMING: usize = 8;
const LONGEST_DIFFERENCE: usize = 3;

#[derive(Clone, Copy)]
pub struct Candidate {
    pub distance: u16,
    pub length: u16,
    /// A nearer candidate serves for every length below this.
    pub shortest: u16,
}

pub struct Matches {
    candidates: Vec<Candidate>,
    starts: Vec<usize>,
}

impl Matches {
    pub fn find(data: &[u8]) -> Self {
        let (mut latest, mut earlier) = (vec![None; 0x1_0000], Vec::<Option<u16>>::new());
        let (mut candidates, mut starts) = (Vec::new(), vec![0]);
        for (at, pair) in data.windows(2).enumerate() {
            let key = usize::from(u16::from_le_bytes([pair[0], pair[1]]));
            earlier.push(latest[key].replace(at as u16));
            let places = std::iter::successors(earlier[at], |&it| earlier[usize::from(it)]);
            let distances = places.map(|place| at - usize::from(place));
            let (mut longest, mut resuming) = (1, 0);
            for distance in distances.take_while(|&it| it <= FARTHEST).take(DEPTH) {
                let length = common(data, at, distance);
                let resumes = |gap| common(data, at + length + gap, distance) >= 3;
                let shortest = if length > longest {
                    std::mem::replace(&mut longest, length) + 1
                } else if resuming < RESUMING && (1..=LONGEST_DIFFERENCE).any(resumes) {
                    resuming += 1;
                    length
                } else {
                    continue;
                };
                candidates.push(Candidate {
                    distance: distance as u16,
                    length: length as u16,
                    shortest: shortest as u16,
                });
                if longest == LONGEST {
                    break;
                }
            }
            starts.push(candidates.len());
        }
        starts.push(candidates.len());
        Self { candidates, starts }
    }

    pub fn at(&self, at: usize) -> &[Candidate] {
        &self.candidates[self.starts[at]..self.starts[at + 1]]
    }
}

/// How many bytes from `at` on equal those `distance` before them, up to the longest match.
pub fn common(data: &[u8], at: usize, distance: usize) -> usize {
    let here = data.get(at..data.len().min(at + LONGEST)).unwrap_or(&[]);
    let there = data.get(at - distance..).unwrap_or(&[]);
    let mut length = 0;
    for (a, b) in here.as_chunks().0.iter().zip(there.as_chunks().0) {
        match u64::from_le_bytes(*a) ^ u64::from_le_bytes(*b) {
            0 => length += 8,
            difference => return length + difference.trailing_zeros() as usize / 8,
        }
    }
    let rest = here[length..].iter().zip(&there[length..]);
    length + rest.take_while(|(a, b)| a == b).count()
}
