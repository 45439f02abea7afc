//! Chooses the shortest form of each jump and branch between chunks that are in their final order.
//!
//! A branch that cannot reach may go by way of another that leads to the same chunk. A jump may be
//! a branch where a flag is known.

use super::flags::{self, Flags};
use super::layout::{Chunk, End};
use super::{Context, Item, Mnemonic, Span, size_of};

/// Two loads, two pushes and a return.
const TABLE_JUMP: i32 = 9;
const HOP_CYCLES: f32 = 3.0;

#[derive(Clone, Copy)]
pub enum Stop {
    Chunk(usize),
    /// The branch or the jump of the leap with this number.
    Leap(usize),
}

#[derive(Clone, Copy)]
pub enum Form {
    Branch(Mnemonic, Stop),
    /// With a branch over it, if the leap has a condition.
    Jump,
}

pub struct Leap {
    pub from: usize,
    pub to: usize,
    pub condition: Option<Mnemonic>,
    pub form: Form,
    /// The branches that could make it.
    flags: Flags,
    heat: f32,
    /// The price of a cycle when it is made, and when it is not.
    cycle: [f32; 2],
    /// How many other leaps it goes by.
    hops: u8,
    /// Another goes by its jump.
    is_pinned: bool,
}

struct Plan<'a> {
    chunks: &'a [Chunk],
    sizes: Vec<i32>,
    leaps: Vec<Leap>,
    /// Where each chunk and each leap starts.
    starts: [Vec<i32>; 2],
}

/// The one instruction of a chunk that returns, panics or jumps away. A jump there is a copy of it.
pub fn last_word(chunk: &Chunk) -> Option<Item> {
    match chunk.items[..] {
        [only @ Item::Code(..)] if chunk.end == End::Stop => Some(only),
        _ => None,
    }
}

/// The size of a chunk without its leaps.
pub fn size_before(chunk: &Chunk) -> i32 {
    let own = match chunk.end {
        End::Table(..) => TABLE_JUMP,
        End::Call => 3,
        _ => 0,
    };
    size_of(&chunk.items) as i32 + own
}

/// In the order of the code, and with what the branches among them span.
pub fn plan(chunks: &[Chunk], context: &Context) -> (Vec<Leap>, Vec<Span>) {
    let mut leaps = Vec::new();
    for (from, (chunk, mut flags)) in chunks.iter().zip(flags::at_ends(chunks)).enumerate() {
        let mut add =
            |(to, heat): (usize, f32), condition: Option<_>, flags: Flags, otherwise: f32| {
                let first = flags
                    .branches()
                    .next()
                    .filter(|_| condition.is_some() || !chunks[to].is_return());
                let form = first
                    .or(condition)
                    .map_or(Form::Jump, |it| Form::Branch(it, Stop::Chunk(to)));
                let cycle = [heat, otherwise].map(|it| context.cycle(it));
                leaps.push(Leap {
                    from,
                    to,
                    condition,
                    form,
                    flags,
                    heat,
                    cycle,
                    hops: 0,
                    is_pinned: false,
                });
            };
        let onward = match chunk.end {
            End::Stop | End::Table(..) => continue,
            End::Jump | End::Call => chunk.next[0],
            End::Branch(branch) => {
                add(
                    chunk.next[0],
                    Some(branch),
                    Flags::default().taking(branch),
                    chunk.next[1].1,
                );
                flags = flags.taking(branch.opposite());
                chunk.next[1]
            }
        };
        if onward.0 != from + 1 {
            add(onward, None, flags, 0.0);
        }
    }
    let sizes = chunks.iter().map(size_before).collect();
    let mut plan = Plan {
        chunks,
        sizes,
        leaps,
        starts: Default::default(),
    };
    // Growing one branch can put others out of reach. Shrinking one never does.
    while plan.grow() {}
    while plan.shrink() {}
    let span = |(number, leap): (usize, &Leap)| {
        let Form::Branch(_, stop) = leap.form else {
            return None;
        };
        let after = plan.starts[1][number] + 2;
        let target = after + i32::from(plan.distance(number, stop)?);
        let offsets = after.min(target) as u32..after.max(target) as u32 + 1;
        Some(Span {
            offsets,
            cycles: leap.heat * context.tradeoff.calls,
        })
    };
    let spans = plan.leaps.iter().enumerate().filter_map(span).collect();
    (plan.leaps, spans)
}

impl Plan<'_> {
    fn size(&self, leap: &Leap) -> i32 {
        let jump = last_word(&self.chunks[leap.to]).map_or(3, |it| it.size() as i32);
        match leap.form {
            Form::Branch(..) => 2,
            Form::Jump if leap.condition.is_some() => 2 + jump,
            Form::Jump => jump,
        }
    }

    fn measure(&mut self) {
        let (mut starts, mut offset) = ([Vec::new(), Vec::new()], 0);
        let mut leaps = self.leaps.iter().peekable();
        for (index, size) in self.sizes.iter().enumerate() {
            starts[0].push(offset);
            offset += size;
            while let Some(leap) = leaps.next_if(|it| it.from == index) {
                starts[1].push(offset);
                offset += self.size(leap);
            }
        }
        self.starts = starts;
    }

    /// How far a branch in place of leap `number` would have to go, if it can.
    fn distance(&self, number: usize, stop: Stop) -> Option<i8> {
        let target = match stop {
            Stop::Chunk(index) => self.starts[0][index],
            Stop::Leap(other) => {
                let Leap {
                    form, condition, ..
                } = self.leaps[other];
                self.starts[1][other]
                    + if matches!((form, condition), (Form::Jump, Some(_))) {
                        2
                    } else {
                        0
                    }
            }
        };
        let here = self.starts[1][number];
        let own = if target > here {
            self.size(&self.leaps[number])
        } else {
            2
        };
        i8::try_from(target - here - own).ok()
    }

    fn grow(&mut self) -> bool {
        self.measure();
        let is_far = |&number: &usize| matches!(self.leaps[number].form, Form::Branch(_, to) if self.distance(number, to).is_none());
        let far: Vec<usize> = (0..self.leaps.len()).filter(is_far).collect();
        far.iter().for_each(|&it| self.leaps[it].form = Form::Jump);
        !far.is_empty()
    }

    fn shrink(&mut self) -> bool {
        let mut alike = vec![Vec::new(); self.chunks.len()];
        (self.leaps.iter().enumerate()).for_each(|(number, leap)| alike[leap.to].push(number));
        // Branches have more to gain than jumps, so they choose first.
        let (mut numbers, mut changed) = (Vec::from_iter(0..self.leaps.len()), false);
        numbers.sort_by_key(|&it| self.leaps[it].condition.is_none());
        for number in numbers {
            let leap = &self.leaps[number];
            if self.size(leap) <= 2 || leap.is_pinned {
                continue;
            }
            let Some((branch, stop, hops)) = self.way(number, &alike[leap.to]) else {
                continue;
            };
            if let Stop::Leap(other) = stop {
                self.leaps[other].is_pinned = true;
            }
            (self.leaps[number].form, self.leaps[number].hops) = (Form::Branch(branch, stop), hops);
            self.measure();
            changed = true;
        }
        changed
    }

    /// A branch that can make a leap, perhaps by one of the `others` to the same chunk, and its hops.
    fn way(&self, number: usize, others: &[usize]) -> Option<(Mnemonic, Stop, u8)> {
        let leap = &self.leaps[number];
        let any = leap.flags.branches().next()?;
        if self.distance(number, Stop::Chunk(leap.to)).is_some() {
            return Some((any, Stop::Chunk(leap.to), 0));
        }
        let jump = u8::from(last_word(&self.chunks[leap.to]).is_none());
        let by = |&other: &usize| {
            let distance = self
                .distance(number, Stop::Leap(other))
                .filter(|_| other != number)?;
            let host = &self.leaps[other];
            let (branch, hops) = match host.form {
                Form::Jump => (any, jump),
                Form::Branch(branch, _) => (
                    leap.flags.branches().find(|&it| it == branch)?,
                    host.hops.checked_add(1)?,
                ),
            };
            let cycles = HOP_CYCLES * (f32::from(hops) - f32::from(jump))
                + if leap.condition.is_some() {
                    1.0
                } else {
                    HOP_CYCLES
                };
            let pays = (self.size(leap) - 2) as f32 + leap.cycle[1] > cycles * leap.cycle[0];
            // A jump that could itself be shortened is the last resort, and the furthest on serves most.
            let could_go =
                matches!(host.form, Form::Jump) && !host.is_pinned && host.condition.is_some();
            pays.then_some((
                (could_go, hops, -i32::from(distance)),
                (branch, Stop::Leap(other), hops),
            ))
        };
        others
            .iter()
            .filter_map(by)
            .min_by_key(|it| it.0)
            .map(|it| it.1)
    }
}
