//! Improves an order by moving runs of chunks, to bring the ends of each costly edge together.

use super::prices::{Cost, Ending, REACH};

const ROUNDS: usize = 4;
/// A run that moves may end at any of so many chunks, or at any of so many gaps.
const NEAREST: usize = 3;
const GAPS: usize = 4;
/// What a move may gain by the reach of other branches than those at its ends.
const SLACK: f32 = 0.5;
/// In bytes, above the least that a chunk could cost.
const WORTH_TRYING: f32 = 0.25;

/// The chunks from the first place to the second change places with those from there to the third.
type Swap = [usize; 3];

struct Search<'a> {
    endings: &'a [Ending],
    order: Vec<usize>,
    /// By chunk.
    places: Vec<usize>,
    costs: Vec<Cost>,
    /// By place, and for the end.
    offsets: Vec<i32>,
}

/// Also returns the chunks whose branches are best taken along their second edge.
pub fn improve(order: Vec<usize>, endings: &[Ending]) -> (Vec<usize>, Vec<usize>) {
    let count = order.len();
    let mut search = Search {
        endings,
        places: vec![0; endings.len()],
        costs: vec![
            Cost {
                bytes: 2,
                ..Cost::default()
            };
            endings.len()
        ],
        offsets: vec![0; count + 1],
        order,
    };
    search.measure(0..count);
    for _ in 0..ROUNDS {
        search.measure(0..count);
        let mut improved = false;
        for from in search.order.clone() {
            for way in &endings[from].ways {
                improved |= search.shorten(from, way.to);
            }
        }
        if !improved {
            break;
        }
    }
    search.measure(0..count);
    let flipped = search
        .order
        .iter()
        .filter(|&&it| search.costs[it].flipped)
        .copied()
        .collect();
    (search.order, flipped)
}

impl Search<'_> {
    /// Brings all up to date after a change of order within these places.
    fn measure(&mut self, places: std::ops::Range<usize>) {
        for place in places.clone() {
            let index = self.order[place];
            self.places[index] = place;
            self.offsets[place + 1] =
                self.offsets[place] + self.endings[index].size + self.costs[index].bytes;
        }
        // Sizes change only when all is measured, so that the offsets beyond stay true.
        let is_whole = places.len() == self.order.len();
        for place in self.around(places.start).start..self.around(places.end).end {
            let (cost, known) = (self.cost(place, [0; 3]), &mut self.costs[self.order[place]]);
            *known = Cost {
                bytes: if is_whole { cost.bytes } else { known.bytes },
                ..cost
            };
        }
        for place in (0..self.order.len()).filter(|_| is_whole) {
            let index = self.order[place];
            self.offsets[place + 1] =
                self.offsets[place] + self.endings[index].size + self.costs[index].bytes;
        }
    }

    /// The places of the chunks whose branches could reach across the start of this one.
    fn around(&self, place: usize) -> std::ops::Range<usize> {
        let first = self
            .offsets
            .partition_point(|&it| it < self.offsets[place] - REACH);
        let end = self
            .offsets
            .partition_point(|&it| it <= self.offsets[place] + REACH);
        first.saturating_sub(1)..end.min(self.order.len())
    }

    /// What the chunk at a place would cost after a swap.
    fn cost(&self, place: usize, [a, b, c]: Swap) -> Cost {
        let offset = |place: usize| {
            self.offsets[place]
                + match place {
                    _ if place < a || place >= c => 0,
                    _ if place < b => self.offsets[c] - self.offsets[b],
                    _ => self.offsets[a] - self.offsets[b],
                }
        };
        let following = match place + 1 {
            next if next == a => b,
            next if next == b => c,
            next if next == c => a,
            next => next,
        };
        let ending = &self.endings[self.order[place]];
        let end = offset(place) + ending.size + 2;
        ending.cost(self.order.get(following).copied(), |to| {
            (offset(self.places[to]) - end).abs() <= REACH
        })
    }

    fn change(&self, place: usize, swap: Swap) -> f32 {
        self.cost(place, swap).price - self.costs[self.order[place]].price
    }

    /// Whether nothing falls into the chunk at this place.
    fn is_gap(&self, place: usize) -> bool {
        let ways = &self.endings[self.order[place - 1]].ways;
        !ways.iter().any(|way| self.places[way.to] == place)
    }

    /// Where a run might end that starts from `place` and goes up or down.
    fn ends(&self, place: usize, up: bool, nearest: usize) -> Vec<usize> {
        let step = |&at: &usize| {
            Some(if up { at + 1 } else { at.checked_sub(1)? })
                .filter(|it| (1..=self.order.len()).contains(it))
        };
        let mut all = std::iter::successors(step(&place), step);
        let mut ends: Vec<usize> = all.by_ref().take(nearest).collect();
        ends.extend(all.take(64).filter(|&it| self.is_gap(it)).take(GAPS));
        ends
    }

    /// Makes the best move for an edge, if any gains.
    fn shorten(&mut self, from: usize, to: usize) -> bool {
        let (source, target) = (self.places[from], self.places[to]);
        if target == source + 1
            || self.costs[from].price < self.endings[from].least() + WORTH_TRYING
        {
            return false;
        }
        // Each is a run, and the place before which it goes.
        let mut moves: Vec<[usize; 3]> = Vec::new();
        let (ends, starts) = (
            self.ends(target, true, NEAREST),
            self.ends(source + 1, false, NEAREST),
        );
        moves.extend(ends.iter().map(|&end| [target, end, source + 1]));
        moves.extend(starts.iter().map(|&start| [start, source + 1, target]));
        // What lies between may go elsewhere instead.
        if source < target {
            let gaps = [self.ends(source + 1, false, 0), self.ends(target, true, 0)];
            moves.extend(gaps.iter().flatten().map(|&gap| [source + 1, target, gap]));
        }
        if (self.offsets[target] - self.offsets[source + 1]).abs() > REACH - 5 {
            for (mover, host) in [(target, source), (source, target)] {
                let (starts, ends) = (self.ends(mover + 1, false, 0), self.ends(mover, true, 0));
                let gaps = [self.ends(host + 1, false, 0), self.ends(host, true, 0)];
                for &gap in gaps.iter().flat_map(|it| it.iter().take(2)) {
                    for &start in starts.iter().take(2) {
                        moves.extend(ends.iter().take(2).map(|&end| [start, end, gap]));
                    }
                }
            }
        }
        let mut best = (-0.01, None);
        for [start, end, place] in moves {
            let swap = match place {
                _ if place < start => [place, start, end],
                _ if place > end => [start, end, place],
                _ => continue,
            };
            if swap[0] == 0 {
                continue;
            }
            let cuts = swap.map(|it| it - 1);
            let own = (!cuts.contains(&source)).then_some(source);
            let likely: f32 = cuts
                .into_iter()
                .chain(own)
                .map(|it| self.change(it, swap))
                .sum();
            if likely > best.0 + SLACK {
                continue;
            }
            let (mut change, mut before, mut done) = (0.0, 0.0, 0);
            for places in swap.map(|it| self.around(it)) {
                for place in places.start.max(done)..places.end {
                    change += self.change(place, swap);
                    before += self.costs[self.order[place]].price;
                }
                done = places.end;
            }
            // Rounding must not pass for a gain.
            if change < best.0 && change < -1e-6 * before {
                best = (change, Some(swap));
            }
        }
        let Some([a, b, c]) = best.1 else {
            return false;
        };
        self.order[a..c].rotate_left(b - a);
        self.measure(a..c);
        true
    }
}
