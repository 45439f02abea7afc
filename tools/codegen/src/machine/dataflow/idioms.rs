//! Uses shorter instructions where the registers and flags that they spoil are dead.

use super::effects::{A, CARRY, COMPARES, Kind, LOADS, Places, X, Y, register, transfer};
use super::liveness::Liveness;
use crate::machine::layout::Chunk;
use crate::machine::{
    Base, Context, Expression, Instruction, Item, Mnemonic, Mnemonic::*, Mode, Part,
};

pub fn run(chunks: &mut [Chunk], context: &Context) -> bool {
    let (liveness, mut changed) = (Liveness::new(chunks, context), false);
    let own = liveness.own_places();
    for &index in &liveness.order {
        let (live, effects) = (
            liveness.within(index, &chunks[index]),
            &liveness.effects[index],
        );
        let (items, mut end) = (&mut chunks[index].items, effects.len());
        while end > 0 {
            let last = |back: usize| {
                let at = end
                    .checked_sub(back + 1)
                    .filter(|&at| effects[at].kind != Kind::Barrier)?;
                items[at].instruction()
            };
            let (last, dead) = ([0, 1, 2, 3].map(last), own - live[end]);
            let found = test(last, dead).or_else(|| subtract_from(last, dead, context));
            let (length, code) = found.unwrap_or((1, Vec::new()));
            if let (Item::Code(_, location), false) = (items[end - 1], code.is_empty()) {
                items.splice(
                    end - length..end,
                    code.into_iter().map(|it| Item::Code(it, location)),
                );
                changed = true;
            }
            end -= length;
        }
    }
    changed
}

/// The instructions up to some point, backwards.
type Last = [Option<Instruction>; 4];
/// How many of those to replace, and by what.
type Idiom = Option<(usize, Vec<Instruction>)>;

/// A comparison with 0 is a transfer, and one with 1 or -1 is a step.
fn test([compare, before, ..]: Last, dead: Places) -> Idiom {
    let Instruction {
        mnemonic,
        mode,
        operand,
    } = compare?;
    let is_number =
        (mode, operand.base, operand.part) == (Mode::Immediate, Base::Zero, Part::Whole);
    let from = register(COMPARES, mnemonic).filter(|_| is_number && dead.has(CARRY))?;
    let mut spare = [A, X, Y].into_iter().filter(|&it| dead.has(it));
    let steps: [Mnemonic; 2] = match operand.offset {
        0 => {
            return spare
                .find_map(|to| transfer(from, to))
                .map(|it| (1, vec![it]));
        }
        1 => [Dex, Dey],
        0xff => [Inx, Iny],
        _ => return None,
    };
    let step = |counter: u8| Instruction::implied(steps[usize::from(counter - X)]);
    if from != A {
        return dead.has(from).then(|| (1, vec![step(from)]));
    }
    let load = before.filter(|it| it.mnemonic == Lda && dead.has(A))?;
    spare.filter(|&it| it != A).find_map(|counter| {
        let mnemonic = LOADS[usize::from(counter)];
        mnemonic.opcode(load.mode)?;
        Some((2, vec![Instruction { mnemonic, ..load }, step(counter)]))
    })
}

/// `sta v; lda m; sbc v` becomes `eor #$ff; adc m`.
fn subtract_from(last: Last, dead: Places, context: &Context) -> Idiom {
    let subtract = last[0].filter(|it| it.mnemonic == Sbc)?;
    let variable = context.variable(&subtract).filter(|&it| dead.has(it))?;
    let carry = last[1].filter(|it| it.mnemonic == Sec);
    let rest = &last[1 + usize::from(carry.is_some())..];
    let load =
        rest[0].filter(|it| it.mnemonic == Lda && !context.effect(it).reads.has(variable))?;
    rest[1].filter(|it| it.mnemonic == Sta && context.variable(it) == Some(variable))?;
    let invert = Instruction::new(Eor, Mode::Immediate, Expression::number(0xff));
    let code = [
        Some(invert),
        carry,
        Some(Instruction {
            mnemonic: Adc,
            ..load
        }),
    ];
    Some((
        3 + usize::from(carry.is_some()),
        code.into_iter().flatten().collect(),
    ))
}
