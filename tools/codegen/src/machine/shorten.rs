//! Takes bytes out of code whose branches are all within reach. None of it puts one out of reach.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Base, Expression, Instruction, Item, Mnemonic, Mnemonic::*, Mode, free_label, offsets, reaches,
    size_of,
};

pub fn run(items: &mut Vec<Item>) -> bool {
    let size = size_of(items);
    share_jumps(items);
    use_flags(items);
    size_of(items) < size
}

fn jump_target(item: &Item) -> Option<Expression> {
    match item {
        Item::Code(each, _) if (each.mnemonic, each.mode) == (Jmp, Mode::Absolute) => {
            Some(each.operand)
        }
        _ => None,
    }
}

/// A branch over a jump becomes a branch to another jump to the same place.
fn share_jumps(items: &mut Vec<Item>) {
    let offsets = offsets(items);
    let mut jumps: FxHashMap<Expression, Vec<usize>> = FxHashMap::default();
    for (position, item) in items.iter().enumerate() {
        jump_target(item)
            .into_iter()
            .for_each(|target| jumps.entry(target).or_default().push(position));
    }
    let (mut labels, mut gone) = (FxHashMap::<usize, u32>::default(), FxHashSet::default());
    let first_label = free_label(items);
    for at in (0..items.len().saturating_sub(2)).rev() {
        let (Item::Code(branch, location), Some(target), Item::Label(after)) =
            (items[at], jump_target(&items[at + 1]), items[at + 2])
        else {
            continue;
        };
        if branch.mode != Mode::Relative
            || branch.operand != Expression::at(after, 0)
            || labels.contains_key(&(at + 1))
        {
            continue;
        }
        let usable = |&&other: &&usize| {
            other != at + 1 && !gone.contains(&other) && reaches(offsets[at], offsets[other])
        };
        if let Some(&other) = jumps[&target].iter().find(usable) {
            let next = first_label + labels.len() as u32;
            let label = Expression::local(*labels.entry(other).or_insert(next));
            items[at] = Item::Code(
                Instruction::new(branch.mnemonic.opposite(), Mode::Relative, label),
                location,
            );
            gone.insert(at + 1);
        }
    }
    for (position, item) in std::mem::take(items).into_iter().enumerate() {
        items.extend(
            labels
                .get(&position)
                .map(|&label| Item::Label(Base::Local(label))),
        );
        items.extend((!gone.contains(&position)).then_some(item));
    }
}

/// What straight code has shown of the flags.
#[derive(Default)]
struct Flags {
    /// Branches that would be taken.
    by_carry: Option<Mnemonic>,
    by_result: Option<Mnemonic>,
    /// The comparison that they are still from.
    comparison: Option<Instruction>,
}

impl Flags {
    fn follow(&mut self, each: Instruction) {
        let is_number = (each.mode, each.operand.base) == (Mode::Immediate, Base::Zero);
        let is_steady = each.mode == Mode::Immediate || each.mode == Mode::ZeroPage;
        match each.mnemonic {
            Bcc | Bcs => self.by_carry = Some(each.mnemonic.opposite()),
            Beq | Bne | Bmi | Bpl => self.by_result = Some(each.mnemonic.opposite()),
            Sta | Stx | Sty => self.comparison = None,
            Clc => (self.by_carry, self.comparison) = (Some(Bcc), None),
            Sec => (self.by_carry, self.comparison) = (Some(Bcs), None),
            Lda | Ldx | Ldy | And | Ora | Eor | Tax | Tay | Txa | Tya | Inc | Inx | Iny | Dec
            | Dex | Dey => {
                let is_loaded = is_number && matches!(each.mnemonic, Lda | Ldx | Ldy);
                self.by_result = is_loaded.then(|| {
                    if each.operand.evaluate(0) == 0 {
                        Beq
                    } else {
                        Bne
                    }
                });
                self.comparison = None;
            }
            Cmp | Cpx | Cpy if is_steady => {
                *self = Self {
                    comparison: Some(each),
                    ..Self::default()
                }
            }
            _ => *self = Self::default(),
        }
    }
}

/// Makes a jump a branch where a flag is known, and drops a comparison that has just been made.
fn use_flags(items: &mut Vec<Item>) {
    let offsets = offsets(items);
    let used: FxHashSet<Base> = items
        .iter()
        .filter_map(Item::operand)
        .map(|it| it.base)
        .collect();
    let label = |(item, &offset): (&Item, &i64)| match item {
        Item::Label(label) => Some((Expression::at(*label, 0), offset)),
        _ => None,
    };
    let labels: FxHashMap<Expression, i64> = items.iter().zip(&offsets).filter_map(label).collect();
    let (mut flags, mut offsets) = (Flags::default(), offsets.into_iter());
    items.retain_mut(|item| {
        let (here, target) = (
            offsets.next().unwrap_or(0),
            jump_target(item).and_then(|it| labels.get(&it)),
        );
        match item {
            Item::Code(each, _) if flags.comparison == Some(*each) => return false,
            Item::Code(each, _) => {
                let branch = flags
                    .by_carry
                    .or(flags.by_result)
                    .filter(|_| target.is_some_and(|&it| reaches(here, it)));
                flags.follow(*each);
                if let Some(branch) = branch {
                    (each.mnemonic, each.mode) = (branch, Mode::Relative);
                }
            }
            Item::Label(label) if !used.contains(label) => {}
            _ => flags = Flags::default(),
        }
        true
    });
}
