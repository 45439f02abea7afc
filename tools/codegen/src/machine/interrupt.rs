//! What a function needs in order to be entered by the processor.
//!
//! A handler saves only what it, or anything that it can reach, may change.

use rustc_hash::{FxHashMap, FxHashSet};

use super::layout::{Chunk, End};
use super::{Base, Expression, Instruction, Item, Mnemonic::*, Mode};
use crate::allocate::Unit;
use crate::ir::SymbolId;
use crate::module::{Definition, Module};
use crate::support;

/// What some code may do.
#[derive(Default)]
struct Effects {
    /// It changes A, X and Y.
    registers: [bool; 3],
    /// It adds or subtracts, and so depends on the decimal flag.
    adds: bool,
    written: FxHashSet<Expression>,
    /// The variables that it may write anywhere in.
    reached: FxHashSet<SymbolId>,
    /// It may go to code that is not known.
    escapes: bool,
}

pub fn run(module: &Module, units: &mut [Unit]) -> bool {
    let handlers = (0..units.len()).filter(|&it| units[it].header.interrupt);
    let handlers: Vec<usize> = handlers.collect();
    let effects = |&it: &usize| Effects::of(module, units, units[it].header.symbol);
    let effects: Vec<Effects> = handlers.iter().map(effects).collect();
    for (&handler, effects) in handlers.iter().zip(effects) {
        let mut shared = support::registers_in_use(module);
        shared.retain(|byte| effects.may_write(byte));
        wrap(&mut units[handler].chunks, &effects, &shared);
    }
    !handlers.is_empty()
}

impl Effects {
    fn of(module: &Module, units: &[Unit], root: SymbolId) -> Self {
        let units: FxHashMap<_, _> = units.iter().map(|it| (it.header.symbol, it)).collect();
        let (mut effects, mut seen) = (Self::default(), FxHashSet::default());
        let mut pending = vec![root];
        while let Some(symbol) = pending.pop() {
            if !seen.insert(symbol) {
                continue;
            }
            let chunks = units.get(&symbol).map_or(&[][..], |unit| &unit.chunks);
            effects.registers[0] |= chunks.iter().any(|it| matches!(it.end, End::Table(..)));
            let compiled = chunks.iter().flat_map(|chunk| &chunk.items);
            let mut pushes = 0;
            for item in compiled.chain(module.code(symbol)) {
                match item {
                    Item::Code(each, _) => {
                        effects.note(module, each);
                        pending.extend(item.symbol().filter(|_| goes(each)));
                    }
                    Item::Verbatim(each, _) => {
                        effects.note(module, each);
                        pending.extend(item.symbol());
                        pushes += usize::from(each.mnemonic == Pha);
                    }
                    // They may be instructions.
                    Item::Byte(_) | Item::Word(_) => effects.escapes = true,
                    Item::Label(_) => {}
                }
            }
            // Two bytes on the stack are an address for RTS to go to.
            effects.escapes |= pushes >= 2;
            pending.extend(module.references(symbol));
        }
        effects
    }

    fn note(&mut self, module: &Module, instruction: &Instruction) {
        let Instruction { mnemonic, mode, .. } = *instruction;
        let operand = resolve(module, instruction.operand);
        self.adds |= matches!(mnemonic, Adc | Sbc);
        match mnemonic {
            Lda | Txa | Tya | Pla | Adc | Sbc | And | Ora | Eor => self.registers[0] = true,
            Asl | Lsr | Rol | Ror if mode == Mode::Implied => self.registers[0] = true,
            Ldx | Tax | Tsx | Inx | Dex => self.registers[1] = true,
            Ldy | Tay | Iny | Dey => self.registers[2] = true,
            _ => {}
        }
        let writes = matches!(
            mnemonic,
            Sta | Stx | Sty | Inc | Dec | Asl | Lsr | Rol | Ror
        );
        match mode {
            Mode::Absolute | Mode::ZeroPage if writes => _ = self.written.insert(operand),
            Mode::IndirectY => {}
            _ if writes || mode == Mode::Immediate => self.reached.extend(operand.symbol()),
            _ => {}
        }
        if goes(instruction) {
            let is_known = match operand.base {
                Base::Symbol(target) => matches!(
                    module[target].definition,
                    Definition::Function | Definition::Code(_) | Definition::Label { .. }
                ),
                base => base != Base::Zero,
            };
            self.escapes |= !is_known || mode == Mode::Indirect;
        }
        // Assembly that rewrites itself may go anywhere.
        let is_code = |it: SymbolId| {
            matches!(
                module[it].definition,
                Definition::Code(_) | Definition::Label { .. }
            )
        };
        let is_local = matches!(operand.base, Base::Local(_));
        self.escapes |=
            mnemonic == Brk || writes && (is_local || operand.symbol().is_some_and(is_code));
    }

    fn may_write(&self, byte: &Expression) -> bool {
        let is_reached = byte.symbol().is_some_and(|it| self.reached.contains(&it));
        self.escapes || is_reached || self.written.contains(byte)
    }
}

fn goes(instruction: &Instruction) -> bool {
    matches!(instruction.mnemonic, Jsr | Jmp) || instruction.mode == Mode::Relative
}

/// Looks through other names for an address. A ring of them is the linker's to report.
fn resolve(module: &Module, operand: Expression) -> Expression {
    let next = |it: &Expression| match module[it.symbol()?].definition {
        Definition::Alias(target) => Some(target.plus(it.offset)),
        _ => None,
    };
    let names = std::iter::successors(Some(operand), next).take(module.symbol_count());
    names.last().unwrap_or(operand)
}

/// Saves the registers that may change, and the `shared` bytes, around the chunks.
fn wrap(chunks: &mut [Chunk], effects: &Effects, shared: &[Expression]) {
    let [a, x, y] = effects.registers.map(|it| it || effects.escapes);
    // Pairs of instructions: into A, and back from it.
    let moves = [(x, [Txa, Tax]), (y, [Tya, Tay])]
        .into_iter()
        .filter(|it| it.0);
    let of_memory = |&byte| [Lda, Sta].map(|mnemonic| Instruction::absolute(mnemonic, byte));
    let saved = moves.map(|it| it.1.map(Instruction::implied));
    let saved: Vec<[Instruction; 2]> = saved.chain(shared.iter().map(of_memory)).collect();

    let [push, pull, binary, finish] = [Pha, Pla, Cld, Rti].map(Instruction::implied);
    let saves_a = a || !saved.is_empty();
    for chunk in chunks.iter_mut().filter(|chunk| chunk.end == End::Stop) {
        let is_return =
            |last: &mut Item| matches!(last, Item::Code(each, _) if each.mnemonic == Rts);
        if let Some(Item::Code(_, location)) = chunk.items.pop_if(is_return) {
            let restore = saved.iter().rev().flat_map(|&[_, restore]| [pull, restore]);
            let restore = restore.chain(saves_a.then_some(pull)).chain([finish]);
            (chunk.items).extend(restore.map(|it| Item::Code(it, location)));
        }
    }
    let entry = (saves_a.then_some(push).into_iter())
        .chain(saved.iter().flat_map(|&[save, _]| [save, push]))
        .chain((effects.adds || effects.escapes).then_some(binary));
    let location = chunks[0].location;
    (chunks[0].items).splice(0..0, entry.map(|it| Item::Code(it, location)));
}
