//! Drops the bytes and carries that are constant, and reuses results.

use smallvec::smallvec;

use super::known::Known;
use super::{Function, Instruction, Op};
use crate::ir::{self, Exit, ExitKind, Folder, Test, Value, Values, cleanup};

type Walk<'f> = ir::Numbering<'f, Op>;

pub fn run(function: &mut Function) -> bool {
    let size = |function: &Function| function.blocks.len() + function.instructions().count();
    let first = function.size();
    cleanup::tidy(function);
    for round in 0..6 {
        let before = size(function);
        let known = vec![None; function.value_count()];
        ir::renumber(
            function,
            &mut Rules {
                uses: function.use_counts(),
                known,
            },
        );
        cleanup::tidy(function);
        if size(function) == before && round > 0 {
            break;
        }
    }
    function.size() != first
}

/// These rules change instructions in place and make none, so every value is one they have counted.
struct Rules {
    uses: Vec<u32>,
    known: Vec<Option<Known>>,
}

impl Rules {
    fn known(&self, function: &Function, value: Value) -> Known {
        let unknown = if function.width(value) == 1 {
            Known::BIT
        } else {
            Known::BYTE
        };
        let number = function
            .as_integer(value)
            .map(|bits| Known::exactly(bits as u8));
        number
            .or_else(|| *self.known.get(value.index())?)
            .unwrap_or(unknown)
    }

    fn settle(&self, function: &mut Function, value: &mut Value) {
        if let Some(bits) = self.known(function, *value).value() {
            *value = function.integer(function.width(*value), bits.into());
        }
    }

    fn is_used(&self, value: Value) -> bool {
        self.uses[value.index()] > 0
    }

    /// Turns an instruction into a simpler one with the same byte. Returns its results if none is
    /// needed at all.
    fn reduce(&self, walk: &mut Walk, instruction: &mut Instruction) -> Option<Values> {
        let Instruction {
            op, args, results, ..
        } = instruction;
        let known: Vec<Known> = args
            .iter()
            .map(|&arg| self.known(walk.build.function, arg))
            .collect();
        let number = |index: usize| known.get(index).and_then(|known| known.value());
        let carry_unused = results.get(1).is_some_and(|&carry| !self.is_used(carry));
        match (*op, number(1), number(2)) {
            (Op::Copy, ..) => return Some(args.clone()),
            (Op::And | Op::Or, ..) if args[0] == args[1] => return Some(smallvec![args[0]]),
            (Op::Xor, ..) if args[0] == args[1] => return Some(smallvec![walk.build.byte(0)]),
            (Op::And, Some(mask), _) if known[0].most & !mask == 0 => {
                return Some(smallvec![args[0]]);
            }
            (Op::Or | Op::Xor, Some(0), _) => return Some(smallvec![args[0]]),
            (Op::Add, Some(0), Some(0)) | (Op::Subtract, Some(0), Some(1)) => {
                return Some(smallvec![args[0], args[2]]);
            }
            (Op::Subtract, ..) if args[0] == args[1] && !self.is_used(results[0]) => {
                return Some(smallvec![args[0], args[2]]);
            }
            (Op::And | Op::Or | Op::Xor, Some(outer), _) => {
                let (inner, &[source, first]) = walk.definitions.get(args[0])? else {
                    return None;
                };
                let first = walk
                    .build
                    .function
                    .as_integer(first)
                    .filter(|_| inner == *op)?;
                let joined =
                    Known::results(*op, &[Known::exactly(first as u8), Known::exactly(outer)])[0];
                *args = smallvec![source, walk.build.byte(joined.least)];
            }
            (Op::Add, Some(step @ ..=254), Some(1))
            | (Op::Subtract, Some(step @ ..=254), Some(0)) => {
                (args[1], args[2]) = (
                    walk.build.byte(step + 1),
                    walk.build.carry(*op == Op::Subtract),
                );
            }
            (Op::Add, Some(step @ (1 | 2 | 254 | 255)), Some(0)) if carry_unused => {
                (*op, *args, *results) = (
                    Op::Step(step as i8),
                    smallvec![args[0]],
                    smallvec![results[0]],
                );
            }
            (Op::Add, _, Some(0)) if carry_unused && known[0].most & known[1].most == 0 => {
                (*op, *args, *results) = (Op::Or, args[..2].into(), smallvec![results[0]]);
            }
            (Op::Sign, ..) if matches!(walk.definitions.get(args[0]), Some((Op::Sign, _))) => {
                return Some(args.clone());
            }
            _ => {}
        }
        None
    }
}

impl Folder<Op> for Rules {
    fn fold(&mut self, walk: &mut Walk, instruction: &mut Instruction) -> Option<Values> {
        let function = &mut *walk.build.function;
        let (op, args) = (instruction.op, &mut instruction.args);
        if op == (Op::Store { volatile: false }) && function.is_undefined(args[0]) {
            return Some(Values::new());
        }
        for arg in args.iter_mut() {
            self.settle(function, arg);
            if function.is_undefined(*arg) && !matches!(op, Op::Copy | Op::Call(_)) {
                *arg = function.integer(8, 0);
            }
        }
        let rank = |value| {
            (
                function.is_constant(value),
                function.as_integer(value).is_some(),
            )
        };
        if op.commutes() && rank(args[0]) > rank(args[1]) {
            args.swap(0, 1);
        }
        let replaced = self.reduce(walk, instruction);
        if replaced.is_none() {
            let args: Vec<Known> = instruction
                .args
                .iter()
                .map(|&arg| self.known(walk.build.function, arg))
                .collect();
            for (result, known) in instruction
                .results
                .iter()
                .zip(Known::results(instruction.op, &args))
            {
                self.known[result.index()] = Some(known);
            }
        }
        replaced
    }

    fn fold_exit(&mut self, walk: &mut Walk, exit: &mut Exit) {
        let function = &mut *walk.build.function;
        exit.uses_mut()
            .for_each(|value| self.settle(function, value));
        let ExitKind::Branch(test) = exit.kind else {
            return;
        };
        if test == Test::Equal && function.is_constant(exit.args[0]) {
            exit.args.swap(0, 1);
        }
        let known = |number: usize| self.known(function, exit.args[number]);
        let passes = match test {
            _ if exit.args.iter().any(|&arg| function.is_undefined(arg)) => Some(false),
            Test::Set => known(0).value().map(|bit| bit == 1),
            Test::Negative => Known::results(Op::Sign, &[known(0)])[0]
                .value()
                .map(|sign| sign != 0),
            Test::Equal if exit.args[0] == exit.args[1] => Some(true),
            Test::Equal => {
                (Known::results(Op::Xor, &[known(0), known(1)])[0].least != 0).then_some(false)
            }
        };
        if let Some(passes) = passes {
            return exit.take_edge(usize::from(!passes));
        }
        if test == Test::Set
            && let Some((Op::Subtract, &[a, b, carry])) = walk.definitions.get(exit.args[0])
            && [b, carry].map(|it| function.as_integer(it)) == [Some(1); 2]
        {
            let zero = function.integer(8, 0);
            (exit.kind, exit.args) = (ExitKind::Branch(Test::Equal), smallvec![a, zero]);
            exit.edges.swap(0, 1);
        }
        if test == Test::Equal && function.as_integer(exit.args[1]) == Some(0) {
            match walk.definitions.get(exit.args[0]) {
                Some((Op::Xor, &[a, b])) if self.uses[exit.args[0].index()] == 1 => {
                    exit.args = smallvec![a, b]
                }
                Some((Op::And, &[a, mask])) if function.as_integer(mask) == Some(0x80) => {
                    (exit.kind, exit.args) = (ExitKind::Branch(Test::Negative), smallvec![a]);
                    exit.edges.swap(0, 1);
                }
                _ => {}
            }
        }
    }

    /// A carry cannot be kept for later, so nothing that takes or gives one is reused.
    fn is_reusable(&self, function: &Function, instruction: &Instruction) -> bool {
        match (
            instruction.op,
            instruction.args.last(),
            instruction.results.as_slice(),
        ) {
            (Op::And | Op::Or | Op::Xor | Op::Sign, ..) => true,
            (
                Op::Add | Op::Subtract | Op::ShiftLeft | Op::ShiftRight,
                Some(&carry_in),
                &[byte, carry],
            ) => function.is_constant(carry_in) && self.is_used(byte) && !self.is_used(carry),
            _ => false,
        }
    }
}
