//! Small improvements to finished code, whose variables have their addresses.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Base, Context, Expression, Instruction, Item, Mnemonic::*, Mode};

pub fn run(items: &mut Vec<Item>, context: &Context) -> bool {
    let (before, panic) = (items.clone(), context.panic);
    // Assembly may need a return address of its own.
    let may_jump_to = |address: Expression| {
        (address.symbol()).is_some_and(|it| context.sections.binary_search(&it).is_ok())
    };
    let stops = |instruction: &Instruction| {
        instruction.mnemonic == Rts
            || instruction.mnemonic == Jsr && instruction.operand == panic.into()
    };
    // The first instruction at or after each item.
    let mut upcoming = vec![None; items.len() + 1];
    for (position, item) in items.iter().enumerate().rev() {
        upcoming[position] = if let Item::Label(_) = item {
            upcoming[position + 1]
        } else {
            Some(*item)
        };
    }
    let at_label: FxHashMap<Base, Item> = (items.iter().zip(&upcoming))
        .filter_map(|(item, next)| {
            if let Item::Label(label) = item {
                Some((*label, (*next)?))
            } else {
                None
            }
        })
        .collect();
    let through = |item: Item| match item {
        Item::Code(
            Instruction {
                mnemonic: Jmp,
                mode: Mode::Absolute,
                operand,
            },
            _,
        ) => match at_label.get(&operand.base) {
            Some(&target @ Item::Code(instruction, _)) if stops(&instruction) => target,
            _ => item,
        },
        _ => item,
    };
    for (item, next) in items.iter_mut().zip(&upcoming[1..]) {
        *item = through(*item);
        if let (Item::Code(call @ Instruction { mnemonic: Jsr, .. }, _), Some(Item::Code(next, _))) =
            (item, next.map(through))
            && next.mnemonic == Rts
            && !stops(call)
            && may_jump_to(call.operand)
        {
            call.mnemonic = Jmp;
        }
    }

    let used: FxHashSet<Base> = items
        .iter()
        .filter_map(Item::operand)
        .map(|operand| operand.base)
        .collect();
    let mut reachable = true;
    items.retain(|item| match item {
        Item::Label(label) => used.contains(label).then(|| reachable = true).is_some(),
        Item::Code(instruction, _) if reachable => {
            reachable = !stops(instruction) && instruction.mnemonic != Jmp;
            true
        }
        _ => reachable,
    });
    *items != before
}
