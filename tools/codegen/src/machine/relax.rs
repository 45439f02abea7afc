//! Turns each branch that cannot reach its label into a branch over a jump.

use rustc_hash::FxHashMap;

use super::{Base, Expression, Instruction, Item, Mnemonic, Mode, free_label};

pub fn run(items: &mut Vec<Item>) -> bool {
    let (mut next_label, count) = (free_label(items), items.len());
    // Growing one branch can put others out of reach.
    loop {
        let (mut offsets, mut offset) = (FxHashMap::default(), 0);
        for item in items.iter() {
            if let Item::Label(label) = item {
                offsets.insert(*label, offset);
            }
            offset += i64::from(item.size());
        }
        let (mut grown, mut offset) = (Vec::with_capacity(items.len()), 0);
        for &item in items.iter() {
            offset += i64::from(item.size());
            let (Item::Code(branch, location) | Item::Verbatim(branch, location)) = item else {
                grown.push(item);
                continue;
            };
            let distance = offsets
                .get(&branch.operand.base)
                .map(|target| target + i64::from(branch.operand.offset as i16) - offset);
            if branch.mode != Mode::Relative
                || distance.is_none_or(|distance| i8::try_from(distance).is_ok())
            {
                grown.push(item);
                continue;
            }
            let over = Instruction::new(
                branch.mnemonic.opposite(),
                Mode::Relative,
                Expression::local(next_label),
            );
            let jump = Instruction::absolute(Mnemonic::Jmp, branch.operand);
            grown.extend([
                Item::Code(over, location),
                Item::Code(jump, location),
                Item::Label(Base::Local(next_label)),
            ]);
            next_label += 1;
        }
        if std::mem::replace(items, grown).len() == items.len() {
            return items.len() > count;
        }
    }
}
