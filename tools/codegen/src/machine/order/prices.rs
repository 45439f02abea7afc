//! What the jumps and branches at the end of a chunk cost, in bytes and the worth of their cycles.

use crate::machine::layout::{Chunk, End, entrances, forwards};
use crate::machine::{Context, Mnemonic::Jmp, flags, leaps};

/// A branch reaches about this far. The sizes of the chunks between are estimates.
pub const REACH: i32 = 125;
/// With so many ways into a chunk, a far branch finds another's jump about half the time.
const MANY_WAYS: usize = 4;
/// A last jump to another function goes about as often.
const LAST_JUMP: f32 = 1.5;

#[derive(Clone, Copy)]
pub struct Way {
    pub to: usize,
    /// The price of a cycle.
    cycle: f32,
    /// Of a jump there, in bytes and cycles. A return or a panic is copied instead.
    jump: (i32, f32),
    /// The part of that which a branch that cannot reach is likely to pay, since several may share one.
    share: f32,
}

pub struct Ending {
    /// Of the chunk, without its jumps.
    pub size: i32,
    /// Those that may fall through: none, one, or the two of a branch.
    pub ways: Vec<Way>,
    knows_a_flag: bool,
    /// What it saves to be last, and so perhaps run into another function.
    bonus: f32,
}

#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub price: f32,
    pub bytes: i32,
    /// The branch is taken along its second edge.
    pub flipped: bool,
}

pub fn endings(chunks: &[Chunk], context: &Context) -> Vec<Ending> {
    let entrances = entrances(chunks, &forwards(chunks));
    let way = |&(to, heat): &(usize, f32)| Way {
        to,
        cycle: context.cycle(heat),
        jump: leaps::last_word(&chunks[to]).map_or((3, 3.0), |it| (it.size() as i32, 0.0)),
        share: if entrances[to].len() >= MANY_WAYS {
            0.5
        } else {
            1.0
        },
    };
    let ending = |(chunk, flags): (&Chunk, flags::Flags)| Ending {
        size: leaps::size_before(chunk),
        ways: match chunk.end {
            End::Table(..) => Vec::new(),
            End::Call => vec![way(&chunk.next[0])],
            _ => chunk.next.iter().map(way).collect(),
        },
        knows_a_flag: flags.branches().next().is_some(),
        bonus: if chunk.items.last().is_some_and(|it| it.is(Jmp)) {
            LAST_JUMP
        } else {
            0.0
        },
    };
    chunks
        .iter()
        .zip(flags::at_ends(chunks))
        .map(ending)
        .collect()
}

impl Ending {
    /// What it costs if its busiest way falls through and any other is near.
    pub fn least(&self) -> f32 {
        match &self.ways[..] {
            [first, second] => 2.0 + first.cycle.min(second.cycle),
            _ => 0.0,
        }
    }

    /// `is_near` says whether a branch would reach a chunk.
    #[inline]
    pub fn cost(&self, following: Option<usize>, is_near: impl Fn(usize) -> bool) -> Cost {
        let jump = |way: &Way, may_branch: bool| {
            let (bytes, cycles) = match way.jump {
                _ if following == Some(way.to) => (0, 0.0),
                (3, _) if may_branch && is_near(way.to) => (2, 3.0),
                jump => jump,
            };
            Cost {
                price: bytes as f32 + cycles * way.cycle,
                bytes,
                flipped: false,
            }
        };
        let branch = |taken: &Way, other: &Way, flipped: bool| {
            let (bytes, cycles) = taken.jump;
            let (price, bytes) = match is_near(taken.to) {
                true => (2.0 + taken.cycle, 2),
                false => (
                    2.0 + bytes as f32 * taken.share + cycles * taken.cycle + other.cycle,
                    2 + bytes,
                ),
            };
            let after = jump(other, true);
            Cost {
                price: price + after.price,
                bytes: bytes + after.bytes,
                flipped,
            }
        };
        match &self.ways[..] {
            [only] => jump(only, self.knows_a_flag),
            [first, second] if following == Some(second.to) => branch(first, second, false),
            [first, second] if following == Some(first.to) => branch(second, first, true),
            [first, second] => {
                let (plain, flipped) = (branch(first, second, false), branch(second, first, true));
                if flipped.price < plain.price {
                    flipped
                } else {
                    plain
                }
            }
            _ => Cost {
                price: if following.is_none() {
                    -self.bonus
                } else {
                    0.0
                },
                ..Cost::default()
            },
        }
    }
}
