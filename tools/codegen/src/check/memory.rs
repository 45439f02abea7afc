//! The memory that the allocator hands out: who writes which bytes, and who must not meet.

use std::ops::Range;

use fixedbitset::FixedBitSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::facts::Name;
use super::{Subject, Verdict, require};
use crate::allocate::{Unit, ZERO_PAGE};
use crate::byte::IN_REGISTERS;
use crate::ir::{Operation, SymbolId};
use crate::machine::layout::{Chunk, End};
use crate::machine::{Base, Expression, Instruction, Item, Mnemonic::*, Mode};
use crate::module::{Definition, Home};

/// A byte of the zero page or, from 256 on, of the frames.
pub type Cell = usize;

/// What some code may change.
#[derive(Clone, Default, PartialEq)]
pub struct Writes {
    pub registers: [bool; 3],
    /// Variables and locals.
    pub cells: FixedBitSet,
    /// The compiler's own statics that it names.
    scratch: FixedBitSet,
}

pub struct Memory<'a> {
    pub subject: Subject<'a>,
    /// The cells of each context's frames.
    frames: FxHashMap<SymbolId, Range<Cell>>,
    /// Addresses that the program itself names, whatever the compiler may have put there.
    named: FxHashSet<u16>,
    statics: Vec<(SymbolId, Range<Cell>)>,
    /// By function: its locals, what its own instructions write, and what its calls do.
    locals: Vec<Vec<SymbolId>>,
    own: Vec<Writes>,
    below: Vec<Writes>,
    routines: FxHashMap<SymbolId, Writes>,
    by_context: FxHashMap<usize, Writes>,
}

impl Writes {
    pub fn everything_but_cells() -> Self {
        Self {
            registers: [true; 3],
            ..Self::default()
        }
    }

    pub fn include(&mut self, other: &Self) {
        (0..3).for_each(|number| self.registers[number] |= other.registers[number]);
        self.cells.union_with(&other.cells);
        self.scratch.union_with(&other.scratch);
    }

    pub fn changes(&self, cell: Cell) -> bool {
        self.cells.contains(cell) || self.scratch.contains(cell)
    }

    fn note_register(&mut self, instruction: &Instruction) {
        let register = match instruction.mnemonic {
            Lda | Adc | Sbc | And | Ora | Eor | Txa | Tya | Pla => 0,
            Asl | Lsr | Rol | Ror if instruction.mode == Mode::Implied => 0,
            Ldx | Tax | Tsx | Inx | Dex => 1,
            Ldy | Tay | Iny | Dey => 2,
            _ => return,
        };
        self.registers[register] = true;
    }
}

fn instructions(items: &[Item]) -> impl Iterator<Item = &Instruction> {
    items.iter().filter_map(|item| match item {
        Item::Code(instruction, _) | Item::Verbatim(instruction, _) => Some(instruction),
        _ => None,
    })
}

impl<'a> Memory<'a> {
    pub fn new(subject: Subject<'a>) -> Self {
        let Subject { module, units, .. } = subject;
        let size = |symbol| module.data(symbol).map_or(0, |data| usize::from(data.size));
        let mut end = 256;
        let is_frames = |&id: &SymbolId| module[id].name.starts_with("__frames_");
        let frames = module.ids().filter(is_frames).map(|area| {
            end += size(area);
            (area, end - size(area)..end)
        });
        let statics = subject.allocation.zero_page.iter();
        let statics =
            statics.map(|(&id, &start)| (id, start.into()..usize::from(start) + size(id)));
        let mut memory = Self {
            subject,
            frames: frames.collect(),
            named: units.iter().flat_map(Unit::named_addresses).collect(),
            statics: statics.collect(),
            locals: vec![Vec::new(); units.len()],
            own: Vec::new(),
            below: vec![Writes::default(); units.len()],
            routines: FxHashMap::default(),
            by_context: FxHashMap::default(),
        };
        for (&local, data) in &subject.allocation.locals {
            if let Home::Frame(owner) = data.home
                && let Some(owner) = subject.graph.index_of(owner)
            {
                memory.locals[owner].push(local);
            }
        }
        memory.own = units
            .iter()
            .map(|it| memory.written_by(&it.chunks))
            .collect();
        memory.follow_calls();
        memory
    }

    /// Where an operand is, if it is in the zero page or a frame.
    pub fn cell(&self, mut operand: Expression) -> Option<Cell> {
        if let Some(symbol) = operand.symbol()
            && let Definition::Alias(target) = self.subject.module[symbol].definition
        {
            operand = target.plus(operand.offset);
        }
        let cells = match operand.base {
            Base::Zero => 0..256,
            Base::Symbol(symbol) => match self.subject.allocation.zero_page.get(&symbol) {
                Some(&start) => start.into()..256,
                None => self.frames.get(&symbol)?.clone(),
            },
            _ => return None,
        };
        Some(cells.start + usize::from(operand.offset)).filter(|cell| cells.contains(cell))
    }

    /// The cell of an operand that the allocator made. The IR has no name for it.
    pub fn variable(&self, operand: Expression) -> Option<Cell> {
        let is_variable = match operand.symbol() {
            Some(symbol) => self.frames.contains_key(&symbol),
            None => ZERO_PAGE.contains(&operand.offset) && !self.named.contains(&operand.offset),
        };
        self.cell(operand).filter(|_| is_variable)
    }

    /// The cell of an operand that compiled code may write without the IR's saying so.
    pub fn scratch(&self, operand: Expression) -> Option<Cell> {
        let is_ours = |symbol| {
            let name = &self.subject.module[symbol].name;
            ["__work_", "__pointer_", "__transfer_", "__stack_pointer_"]
                .iter()
                .any(|start| name.starts_with(start))
        };
        let is_scratch = match operand.symbol() {
            Some(symbol) => is_ours(symbol),
            None => ZERO_PAGE.contains(&operand.offset),
        };
        self.cell(operand).filter(|_| is_scratch)
    }

    /// Where a function takes its parameter from, if it reads it.
    pub fn parameter(&self, function: usize, number: usize) -> Option<Name> {
        if number < IN_REGISTERS {
            return Some(Name::Register(number));
        }
        let address = self.subject.allocation.parameters[function].get(number)?;
        self.cell((*address)?).map(Name::Cell)
    }

    fn note(&self, writes: &mut Writes, instruction: &Instruction) {
        writes.note_register(instruction);
        let Instruction { mode, operand, .. } = *instruction;
        if !instruction.mnemonic.writes_memory(mode) || mode == Mode::IndirectY {
            return;
        }
        match (self.variable(operand), self.scratch(operand)) {
            (Some(cell), _) if mode == Mode::Absolute => writes.cells.grow_and_insert(cell),
            (_, Some(cell)) if operand.base != Base::Zero => writes.scratch.grow_and_insert(cell),
            _ => {}
        }
    }

    fn code(&self, function: usize) -> impl Iterator<Item = &'a Instruction> + use<'a> {
        let chunks = &self.subject.units[function].chunks;
        chunks.iter().flat_map(|chunk| instructions(&chunk.items))
    }

    fn local_cells(&self, local: SymbolId) -> Range<Cell> {
        let start = self.cell(local.into()).unwrap_or(0);
        start..start + usize::from(self.subject.allocation.locals[&local].size)
    }

    pub fn written_by(&self, chunks: &[Chunk]) -> Writes {
        let mut writes = Writes::default();
        let code = chunks.iter().flat_map(|chunk| instructions(&chunk.items));
        code.for_each(|it| self.note(&mut writes, it));
        writes.registers[0] |= chunks
            .iter()
            .any(|chunk| matches!(chunk.end, End::Table(..)));
        writes
    }

    /// What a routine in assembly may change, with all that it calls or jumps to.
    fn routine_writes(&self, routine: SymbolId) -> Writes {
        let module = self.subject.module;
        let (mut writes, mut seen) = (Writes::default(), FxHashSet::default());
        // A panic does not come back.
        seen.extend(module.find(c64_symbols::PANIC));
        let mut pending = vec![routine];
        while let Some(symbol) = pending.pop() {
            match &module[symbol].definition {
                _ if !seen.insert(symbol) => {}
                Definition::Label { section } => pending.push(*section),
                Definition::Code(items) => {
                    for instruction in instructions(items) {
                        self.note(&mut writes, instruction);
                        match (instruction.mnemonic, instruction.operand.base) {
                            (Jmp, _) if instruction.mode == Mode::Indirect => {
                                writes.registers = [true; 3]
                            }
                            (Jsr | Jmp, Base::Zero) => writes.registers = [true; 3],
                            (Jsr | Jmp, Base::Symbol(next)) => pending.push(next),
                            _ => {}
                        }
                    }
                }
                _ => writes.registers = [true; 3],
            }
        }
        // The program's own assembly may name any address, and answers for that itself.
        writes.cells.clear();
        writes
    }

    /// The functions that the calls in its instructions may enter. Pointers are followed by type.
    fn callees(&self, function: usize) -> Vec<usize> {
        let Subject { graph, units, .. } = self.subject;
        let source = &units[function].source;
        let direct = self
            .code(function)
            .filter(|it| matches!(it.mnemonic, Jsr | Jmp));
        let direct = direct.filter_map(|call| graph.index_of(call.operand.symbol()?));
        let calls = source.instructions().filter_map(|each| each.op.callee());
        let indirect = calls
            .flat_map(|callee| graph.targets(source, callee))
            .copied();
        let panic = self.subject.module.find(c64_symbols::PANIC);
        let returns = |&callee: &usize| Some(units[callee].header.symbol) != panic;
        direct.chain(indirect).filter(returns).collect()
    }

    fn follow_calls(&mut self) {
        let Subject { graph, units, .. } = self.subject;
        for function in 0..units.len() {
            for call in self.code(function).filter(|it| it.mnemonic == Jsr) {
                let Some(routine) = call.operand.symbol() else {
                    self.below[function].registers = [true; 3];
                    continue;
                };
                if graph.index_of(routine).is_none() {
                    if !self.routines.contains_key(&routine) {
                        self.routines.insert(routine, self.routine_writes(routine));
                    }
                    self.below[function].include(&self.routines[&routine]);
                }
            }
        }
        let callees: Vec<_> = (0..units.len()).map(|it| self.callees(it)).collect();
        let mut settled = false;
        while !std::mem::replace(&mut settled, true) {
            for function in graph.callees_first() {
                let mut below = self.below[function].clone();
                (callees[function].iter()).for_each(|&it| below.include(&self.of_function(it)));
                settled &= below == self.below[function];
                self.below[function] = below;
            }
        }
        for (function, unit) in units.iter().enumerate() {
            let writes = self.of_function(function);
            let all = self.by_context.entry(unit.header.context).or_default();
            all.include(&writes);
        }
    }

    /// All that a call of this function may change.
    pub fn of_function(&self, function: usize) -> Writes {
        let mut writes = self.own[function].clone();
        writes.include(&self.below[function]);
        for cells in self.locals[function].iter().map(|&it| self.local_cells(it)) {
            writes.cells.grow(cells.end);
            writes.cells.insert_range(cells);
        }
        writes
    }

    /// All that `JSR` to this address may change.
    pub fn of_call(&self, target: Expression) -> Writes {
        let known = target.symbol().and_then(|symbol| {
            let function = self.subject.graph.index_of(symbol);
            let writes = function.map(|function| self.of_function(function));
            writes.or_else(|| self.routines.get(&symbol).cloned())
        });
        known.unwrap_or_else(Writes::everything_but_cells)
    }

    /// Finds any of the function's memory that something else uses at the same time, apart from
    /// variables, which only the flow of values can judge.
    pub fn check(&self, function: usize) -> Verdict {
        let Subject { module, units, .. } = self.subject;
        let (all, context) = (self.of_function(function), units[function].header.context);
        let mut taken = &self.own[function].cells | &self.below[function].cells;
        for &local in &self.locals[function] {
            self.check_local(local, &mut taken)?;
        }
        let zero_page = usize::from(ZERO_PAGE.start)..ZERO_PAGE.end.into();
        for (number, (symbol, cells)) in self.statics.iter().enumerate() {
            let meets = |(_, other): &(_, Range<Cell>)| cells.clone().any(|it| other.contains(&it));
            let is_free = |cell| zero_page.contains(&cell) && !all.cells.contains(cell);
            let is_alone = cells.clone().all(is_free)
                && (function > 0 || !self.statics[..number].iter().any(meets));
            require(is_alone, || {
                let name = module.display_name(*symbol);
                format!("the static `{name}` does not have its zero page to itself")
            })?;
        }
        for (other, theirs) in self.by_context.iter().filter(|(it, _)| **it != context) {
            let apart = all.cells.is_disjoint(&theirs.cells);
            require(apart && all.scratch.is_disjoint(&theirs.scratch), || {
                format!("it shares memory with context {other}, and one may interrupt the other")
            })?;
        }
        Ok(())
    }

    fn check_local(&self, local: SymbolId, taken: &mut FixedBitSet) -> Verdict {
        let Subject { module, .. } = self.subject;
        let (cells, data) = (
            self.local_cells(local),
            &self.subject.allocation.locals[&local],
        );
        let Definition::Alias(address) = module[local].definition else {
            return Err("a local has no address".into());
        };
        let (room, align) = match address.symbol().and_then(|area| module.data(area)) {
            Some(area) => (0..usize::from(area.size), area.align),
            None => (ZERO_PAGE.start.into()..ZERO_PAGE.end.into(), 256),
        };
        let start = usize::from(address.offset);
        let fits = room.start <= start && start + cells.len() <= room.end;
        let is_aligned = address.offset % data.align == 0 && align % data.align == 0;
        require(fits && is_aligned, || {
            format!("a local at offset {start} is outside its area or not aligned")
        })?;
        taken.grow(cells.end);
        require(!taken.contains_any_in_range(cells.clone()), || {
            format!("a local at offset {start} shares memory with a variable, a local or a callee")
        })?;
        taken.insert_range(cells);
        Ok(())
    }
}
