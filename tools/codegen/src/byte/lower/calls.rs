//! Calls of functions, of the compiler's routines and of the program's assembly.

use super::{Bytes, Lowering};
use crate::byte::{IN_REGISTERS, Op, Target};
use crate::error::{Error, Result};
use crate::ir::Value;
use crate::support::{self, Routine, float::Part};
use crate::word::float::Float;
use crate::word::{self, Bits, Foreign};

/// Where llvm-mos's convention puts a byte.
#[derive(Clone, Copy)]
enum Home {
    /// A or X.
    Processor(usize),
    /// `__rc` and this number.
    Memory(u16),
}

impl Lowering<'_> {
    pub(super) fn call(&mut self, instruction: &word::Instruction) -> Result<Bytes> {
        use word::Op as Word;
        let (args, results) = (instruction.args.as_slice(), instruction.results.as_slice());
        let size: usize = results.iter().map(|&result| self.size(result)).sum();
        match instruction.op {
            Word::Call(symbol) => {
                let args = self.get_all(args);
                Ok(self.enter(Target::Function(symbol), &args, size))
            }
            Word::CallIndirect(signature) => {
                self.fill_work(4, &args[..1]);
                let (jump, args) = (self.routine(Routine::Jump)?, self.get_all(&args[1..]));
                Ok(self.enter(Target::Indirect { signature, jump }, &args, size))
            }
            Word::CallForeign(foreign) => Ok(self.foreign(foreign, args, results)),
            Word::Assembly(snippet) => {
                Ok(self.build.emit(Op::Assembly(snippet), &[], &[]).to_vec())
            }
            Word::Bits(kind) => {
                let bytes = self.get(args[0]);
                let routine = Routine::Bits(kind, bytes.len());
                match kind {
                    Bits::Reversed => self.arithmetic(routine, &bytes, size..2 * size),
                    _ => self.call_routine(routine, &bytes, 1),
                }
            }
            Word::Float(operation, format) => {
                let routine = Routine::Float(Part::Operation(operation), format);
                let bytes = self.get_all(args);
                match operation {
                    Float::Compare => self.call_routine(routine, &bytes, 1),
                    _ => self.arithmetic(routine, &bytes, 0..size),
                }
            }
            Word::CopyMemory { overlapping } => {
                let routine = if overlapping {
                    Routine::MoveMemory
                } else {
                    Routine::CopyMemory
                };
                self.on_memory(routine, &args[..2], &args[2..], 0)
            }
            Word::FillMemory => {
                self.on_memory(Routine::FillMemory, &args[..1], &[args[2], args[1]], 0)
            }
            Word::CompareMemory => {
                self.on_memory(Routine::CompareMemory, &args[..2], &args[2..], size)
            }
            Word::TextLength => self.on_memory(Routine::TextLength, args, &[], size),
            op => Err(Error::Internal {
                function: self.module.display_name(self.source.header.symbol),
                message: format!("{op:?} is left after the word phase"),
            }),
        }
    }

    fn enter(&mut self, target: Target, args: &[Value], results: usize) -> Bytes {
        self.build
            .emit(Op::Call(target), args, &vec![8; results])
            .to_vec()
    }

    fn routine(&mut self, routine: Routine) -> Result<crate::ir::SymbolId> {
        self.support
            .routine(self.module, self.source.header.context, routine)
    }

    fn call_routine(&mut self, routine: Routine, args: &[Value], results: usize) -> Result<Bytes> {
        let target = Target::Routine(self.routine(routine)?);
        for (offset, &byte) in args.iter().enumerate().skip(IN_REGISTERS) {
            let transfer = support::transfer(self.module, self.source.header.context, args.len());
            self.build.store_to(transfer, offset, byte);
        }
        Ok(self.enter(target, &args[..args.len().min(IN_REGISTERS)], results))
    }

    /// Calls a routine and collects what it leaves at these offsets of the transfer area.
    pub(super) fn arithmetic(
        &mut self,
        routine: Routine,
        args: &[Value],
        outputs: impl Iterator<Item = usize>,
    ) -> Result<Bytes> {
        let in_a = routine.left_in_a();
        let returned = self.call_routine(routine, args, in_a.iter().len())?;
        let transfer = support::transfer(self.module, self.source.header.context, 0);
        let collect = |offset| match in_a == Some(offset) {
            true => returned[0],
            false => self.build.load_from(transfer, offset),
        };
        Ok(outputs.map(collect).collect())
    }

    fn fill_work(&mut self, start: usize, pointers: &[Value]) {
        let bytes = self.get_all(pointers);
        let work = support::work(self.module, self.source.header.context, start + bytes.len());
        for (offset, byte) in (start..).zip(bytes) {
            self.build.store_to(work, offset, byte);
        }
    }

    fn on_memory(
        &mut self,
        routine: Routine,
        pointers: &[Value],
        others: &[Value],
        results: usize,
    ) -> Result<Bytes> {
        self.fill_work(0, pointers);
        let args = self.get_all(others);
        self.call_routine(routine, &args, results)
    }

    fn foreign(&mut self, foreign: Foreign, args: &[Value], results: &[Value]) -> Bytes {
        let mut in_processor = vec![self.build.function.undefined(); 2];
        for (byte, home) in
            self.get_all(args)
                .into_iter()
                .zip(Self::homes(self.source, args, foreign.pointer_args))
        {
            match home {
                Home::Processor(number) => in_processor[number] = byte,
                Home::Memory(number) => {
                    let (area, offset) = support::register(self.module, number);
                    self.build.store_to(area, offset.into(), byte);
                }
            }
        }
        let returned = self.enter(Target::Foreign(foreign.address), &in_processor, 2);
        let homes = Self::homes(self.source, results, foreign.pointer_results);
        let collect = |home| match home {
            Home::Processor(number) => returned[number],
            Home::Memory(number) => {
                let (area, offset) = support::register(self.module, number);
                self.build.load_from(area, offset.into())
            }
        };
        homes.into_iter().map(collect).collect()
    }

    /// Each byte takes the first register that is free, and each pointer the first free pair.
    fn homes(source: &word::Function, words: &[Value], pointers: u16) -> Vec<Home> {
        let mut free: Vec<u16> = (0..20).collect();
        let mut homes = Vec::new();
        for (number, &word) in words.iter().enumerate() {
            let pair = free
                .iter()
                .position(|&register| register >= 2 && register % 2 == 0);
            let start = pair.filter(|_| pointers >> number & 1 == 1).unwrap_or(0);
            let taken = free.drain(start..start + usize::from(source.width(word).div_ceil(8)));
            homes.extend(taken.map(|n| {
                if n < 2 {
                    Home::Processor(n.into())
                } else {
                    Home::Memory(n)
                }
            }));
        }
        homes
    }
}
