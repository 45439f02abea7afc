//! Joins a load to the instruction that uses it, and a store to both where `INC` or a shift will do.

use super::schedule::conflict;
use super::{Function, Instruction, Op};
use crate::ir::{ExitKind, Test, Value, Values};
use crate::machine::Mnemonic;
use crate::module::Module;

/// A load from further back would hold its index in a register for too long.
const REACH: usize = 6;

pub fn run(module: &Module, function: &mut Function) -> bool {
    let size = function.size();
    let uses = function.use_counts();
    for block in function.block_ids() {
        let mut fuser = Fuser {
            module,
            uses: &uses,
            done: Vec::new(),
            carry_pending: false,
        };
        let (count, exit) = (function[block].instructions.len(), &function[block].exit);
        let by_flags = match exit.kind {
            ExitKind::Branch(Test::Equal) => function.as_integer(exit.args[1]) == Some(0),
            ref kind => *kind == ExitKind::Branch(Test::Negative),
        };
        let tested = by_flags.then(|| exit.args[0]);
        for (number, mut instruction) in
            (1..).zip(std::mem::take(&mut function[block].instructions))
        {
            if instruction.op.takes_two_bytes() {
                fuser.take_load(function, &mut instruction.args, instruction.op.commutes());
            } else if let Some(modify) =
                fuser.modify(function, &instruction, tested.filter(|_| number == count))
            {
                instruction = modify;
            }
            if !instruction.op.keeps_carry() {
                fuser.carry_pending = instruction
                    .results
                    .get(1)
                    .is_some_and(|carry| uses[carry.index()] > 0);
            }
            fuser.done.push(instruction);
        }
        let mut exit = std::mem::take(&mut function[block].exit);
        if exit.kind == ExitKind::Branch(Test::Equal) && !function.is_constant(exit.args[1]) {
            fuser.take_load(function, &mut exit.args, true);
        }
        (function[block].instructions, function[block].exit) = (fuser.done, exit);
    }
    function.size() != size
}

struct Fuser<'a> {
    module: &'a Module,
    uses: &'a [u32],
    done: Vec<Instruction>,
    carry_pending: bool,
}

impl Fuser<'_> {
    fn take_load(&mut self, function: &mut Function, args: &mut Values, commutes: bool) {
        // With a constant on the right, loading into A is as short and leaves more choices.
        let sides: &[usize] = if commutes && !function.is_constant(args[1]) {
            &[1, 0]
        } else {
            &[1]
        };
        for &side in sides {
            let mut recent = self.done.iter().enumerate().rev().take(REACH);
            let Some((at, load)) = recent.find(|(_, each)| each.results.contains(&args[side]))
            else {
                continue;
            };
            if load.op == (Op::Load { volatile: false })
                && self.uses[args[side].index()] == 1
                && !self.done[at + 1..]
                    .iter()
                    .any(|later| conflict(self.module, function, load, later))
            {
                (args[0], args[1]) = (args[1 - side], function.undefined());
                return args.extend(self.done.remove(at).args);
            }
        }
    }

    /// `tested` is what a branch straight after the store wants in the flags.
    fn modify(
        &mut self,
        function: &Function,
        store: &Instruction,
        tested: Option<Value>,
    ) -> Option<Instruction> {
        let [.., load, change] = self.done.as_slice() else {
            return None;
        };
        let no_carry = |carry: Option<&_>| {
            !self.carry_pending && carry.and_then(|&c| function.as_integer(c)) == Some(0)
        };
        let mnemonic = match change.op {
            Op::Step(1) => Mnemonic::Inc,
            Op::Step(-1) => Mnemonic::Dec,
            Op::ShiftLeft if no_carry(change.args.get(1)) => Mnemonic::Asl,
            Op::ShiftRight if no_carry(change.args.get(1)) => Mnemonic::Lsr,
            _ => return None,
        };
        let tested = tested.filter(|&it| it == store.args[0]);
        let only_feeds = |from: &Instruction, to: &Instruction| {
            let uses = 1 + u32::from(tested == Some(to.args[0]));
            from.results[0] == to.args[0] && self.uses[to.args[0].index()] == uses
        };
        let fits = (load.op, store.op)
            == (Op::Load { volatile: false }, Op::Store { volatile: false })
            && load.args[..] == store.args[1..]
            && function.fixed_address(load.args[0], load.args[1]).is_some()
            && only_feeds(load, change)
            && only_feeds(change, store);
        let modify = Instruction {
            op: Op::Modify(mnemonic),
            args: load.args.clone(),
            results: tested.into_iter().collect(),
            ..*store
        };
        fits.then(|| self.done.truncate(self.done.len() - 2))
            .map(|()| modify)
    }
}
