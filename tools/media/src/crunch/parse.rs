//! Chooses the tokens: the cheapest path from the first byte to the last.
//!
//! What a repeat can copy depends on the path so far. So each byte keeps a few ways of reaching it,
//! each with another last distance.

use super::distances::Distances;
use super::format::{Cost, LONGEST, Token};
use super::matches::{Matches, common};

const WAYS: usize = 6;
/// A match that is longer is tried whole, and not at every length.
const LONGEST_CUT: usize = 24;
/// Prices are in this part of a bit.
const BIT: u64 = 4096;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Run,
    Repeat,
    Match,
}

/// One way of reaching a byte, as its last token and the way to that token's start.
#[derive(Clone, Copy)]
struct Way {
    price: u64,
    kind: Kind,
    length: u16,
    /// Of the last match; 0 before the first.
    distance: u16,
    from: u8,
}

impl Way {
    const NONE: Self = Self {
        price: u64::MAX,
        kind: Kind::Match,
        length: 0,
        distance: 0,
        from: 0,
    };

    /// Whether it ends in a run that can grow, or be followed by a repeat.
    fn is_open(self) -> bool {
        self.kind == Kind::Run && usize::from(self.length) < LONGEST
    }
}

/// The open ways and then the others, each part the cheapest first.
#[derive(Clone, Copy)]
struct Ways([Way; 2 * WAYS]);

impl Ways {
    fn offer(&mut self, way: Way) {
        let ways = &mut self.0[if way.is_open() { 0 } else { WAYS }..][..WAYS];
        if way.price >= ways[WAYS - 1].price {
            return;
        }
        let same = ways.iter().position(|it| it.distance == way.distance);
        let mut place = same.unwrap_or(WAYS - 1);
        if way.price < ways[place].price {
            while place > 0 && way.price < ways[place - 1].price {
                ways[place] = ways[place - 1];
                place -= 1;
            }
            ways[place] = way;
        }
    }

    fn cheapest(&self) -> usize {
        if self.0[0].price < self.0[WAYS].price {
            0
        } else {
            WAYS
        }
    }
}

/// `haste` is the price of a cycle of unpacking, in 4096ths of a bit.
pub fn parse(data: &[u8], matches: &Matches, distances: &Distances, haste: u64) -> Vec<Token> {
    let price = |cost: Cost| u64::from(cost.bits) * BIT + u64::from(cost.cycles) * haste;
    let prices = |shortest, cost: fn(usize) -> Cost| -> Vec<u64> {
        let of_length = |length| {
            if length < shortest {
                0
            } else {
                price(cost(length))
            }
        };
        (0..=LONGEST).map(of_length).collect()
    };
    let (run, repeat, matched) = (
        prices(1, Cost::run),
        prices(1, Cost::repeat),
        prices(2, Cost::matched),
    );
    let lengths = |shortest: usize, longest: usize| {
        (shortest..longest.min(LONGEST_CUT)).chain((longest >= shortest).then_some(longest))
    };

    let mut all = vec![Ways([Way::NONE; 2 * WAYS]); data.len() + 1];
    all[0].0[WAYS].price = 0;
    for at in 0..data.len() {
        let ways = all[at];
        let mut offer = |end: usize, price, kind, length: usize, distance, from| {
            let length = length as u16;
            all[end].offer(Way {
                price,
                kind,
                length,
                distance,
                from,
            });
        };
        for (index, way) in (0..).zip(ways.0).filter(|(_, it)| it.price != u64::MAX) {
            if !way.is_open() {
                let escape = if way.kind == Kind::Run {
                    price(Cost::escape())
                } else {
                    0
                };
                offer(
                    at + 1,
                    way.price + escape + run[1],
                    Kind::Run,
                    1,
                    way.distance,
                    index,
                );
                continue;
            }
            let length = usize::from(way.length);
            let longer = way.price + run[length + 1] - run[length];
            offer(
                at + 1,
                longer,
                Kind::Run,
                length + 1,
                way.distance,
                way.from,
            );
            if way.distance != 0 {
                for length in lengths(1, common(data, at, way.distance.into())) {
                    let price = way.price + repeat[length];
                    offer(
                        at + length,
                        price,
                        Kind::Repeat,
                        length,
                        way.distance,
                        index,
                    );
                }
            }
        }
        let from = ways.cheapest();
        for candidate in matches.at(at) {
            let distance = candidate.distance;
            for length in lengths(candidate.shortest.into(), candidate.length.into()) {
                if let Some(cost) = distances.cost(length, distance.into()) {
                    let price = ways.0[from].price + matched[length] + price(cost);
                    offer(
                        at + length,
                        price,
                        Kind::Match,
                        length,
                        distance,
                        from as u8,
                    );
                }
            }
        }
    }
    trace_back(&all)
}

fn trace_back(all: &[Ways]) -> Vec<Token> {
    let mut at = all.len() - 1;
    let (mut index, mut tokens) = (all[at].cheapest(), Vec::new());
    while at > 0 {
        let way = all[at].0[index];
        let (length, distance) = (way.length.into(), way.distance.into());
        tokens.push(match way.kind {
            Kind::Run => Token::Run { length },
            Kind::Repeat => Token::Repeat { length },
            Kind::Match => Token::Match { length, distance },
        });
        (at, index) = (at - length, way.from.into());
    }
    tokens.reverse();
    tokens
}
