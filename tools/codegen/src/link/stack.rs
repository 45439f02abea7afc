//! The most that the linked code can have on the hardware stack.
//!
//! Every path is followed from start-up and from each interrupt handler. A recursive function moves
//! the stack away once it is half full, so what follows that test is measured from there.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display, Formatter};
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::image::Addresses;
use super::located;
use crate::allocate::Unit;
use crate::error::{Error, Result};
use crate::ir::calls::CallGraph;
use crate::ir::{Callee, Operation, SymbolId};
use crate::machine::{Base, Expression, Instruction, Item, Mnemonic::*, Mode};
use crate::module::{Definition, Module};

const CAPACITY: i32 = 256;
/// From where BASIC leaves the stack pointer for `SYS` to where recursion moves the stack.
const HALF_FULL: i32 = 0xf6 - 0x80;
const RETURN_ADDRESS: i32 = 2;
/// The processor pushes its status too.
const INTERRUPT: i32 = 3;
/// The KERNAL pushes A, X and Y before it takes its vector at $0314, and pulls them at these.
const KERNAL_PUSHES: i32 = 3;
const KERNAL_EXITS: [u16; 4] = [0xea31, 0xea7e, 0xea81, 0xfebc];
/// An instruction that is reached with ever more on the stack is in a loop that pushes.
const MOST_VISITS: u8 = 16;

/// For each compiled function, the functions that it may call through a pointer.
#[derive(Default)]
pub struct PointerCalls(FxHashMap<SymbolId, Vec<SymbolId>>);

/// In bytes, beyond the few that BASIC left there.
#[derive(Debug, Default)]
pub struct StackDepth {
    main: i32,
    handlers: Vec<(String, i32)>,
    /// With all handlers at once.
    pub total: i32,
    notes: Notes,
}

#[derive(Clone, Copy, Debug, Default)]
struct Notes {
    recursion: bool,
    /// It calls or jumps to code that is not the program's.
    outside: bool,
    /// Assembly calls itself or pushes in a loop.
    unbounded: bool,
}

/// What a routine and all that it calls need.
#[derive(Clone, Default)]
struct Need {
    most: i32,
    /// Along direct calls alone.
    certain: i32,
    /// Where code goes on after testing the stack, and what its function has pushed by then.
    tests: BTreeSet<(u16, i32)>,
    /// What was pushed on the way to it, if it ends an interrupt.
    entry: Option<i32>,
}

#[derive(Clone, Copy)]
struct Step {
    instruction: Instruction,
    target: Option<u16>,
    section: SymbolId,
}

struct Surveyor<'a> {
    module: &'a Module,
    addresses: &'a Addresses<'a>,
    pointer_calls: &'a PointerCalls,
    steps: FxHashMap<u16, Step>,
    /// For each section, the entries of its tables of addresses, and where each leads an `RTS`.
    tables: FxHashMap<SymbolId, Vec<(u16, u16)>>,
    /// Code whose address is taken.
    taken: BTreeMap<u16, SymbolId>,
    /// The assembly among it that is no interrupt handler.
    pointed_to: Vec<u16>,
    /// `None` while it is being worked out.
    needs: FxHashMap<(u16, Option<SymbolId>), Option<Need>>,
    /// The last compiled function on the way here. An outlined call through a pointer is its call.
    owner: Option<SymbolId>,
    nesting: i32,
    notes: Notes,
}

impl PointerCalls {
    pub fn new(units: &[Unit], graph: &CallGraph) -> Self {
        let of = |unit: &Unit| {
            let calls = unit.source.instructions().filter_map(|it| it.op.callee());
            let calls = calls.filter(|callee| matches!(callee, Callee::Indirect(_)));
            let targets = calls.flat_map(|callee| graph.targets(&unit.source, callee));
            let targets: BTreeSet<_> = targets.map(|&it| units[it].header.symbol).collect();
            (unit.header.symbol, Vec::from_iter(targets))
        };
        Self(units.iter().map(of).collect())
    }
}

/// `code` starts with start-up. Fails if direct calls alone overflow the stack.
pub fn measure(
    module: &Module,
    reached: &[SymbolId],
    code: &[SymbolId],
    addresses: &Addresses,
    pointer_calls: &PointerCalls,
) -> Result<StackDepth> {
    let mut surveyor = Surveyor {
        module,
        addresses,
        pointer_calls,
        steps: FxHashMap::default(),
        tables: FxHashMap::default(),
        taken: BTreeMap::new(),
        pointed_to: Vec::new(),
        needs: FxHashMap::default(),
        owner: None,
        nesting: 0,
        notes: Notes::default(),
    };
    code.iter().for_each(|&section| surveyor.read(section));
    for &symbol in reached
        .iter()
        .filter(|&&symbol| module.data(symbol).is_some())
    {
        (module.references(symbol).into_iter()).for_each(|it| surveyor.take(it.into()));
    }
    let handlers = surveyor.sort_taken();

    let in_start = surveyor.steps.iter().filter(|it| it.1.section == code[0]);
    let start = in_start.map(|(&address, _)| address).min().unwrap_or(0);
    let need = surveyor.walk(start, 0);
    if need.certain > CAPACITY {
        return Err(Error::Link {
            item: "main".into(),
            problem: format!(
                "makes calls that nest {} bytes deep, but the hardware stack holds {CAPACITY}; \
                 each call takes 2, so inline some or turn them into a loop",
                need.certain
            ),
        });
    }
    let main = need.most.max(surveyor.after_tests(&need));
    let (mut total, mut named) = (main, Vec::new());
    for (address, symbol) in handlers {
        let need = surveyor.routine(address);
        let own = need.entry.unwrap_or(0) + need.most;
        let more = own.max(surveyor.after_tests(&need) - total);
        named.push((module.display_name(symbol), more));
        total += more;
    }
    Ok(StackDepth {
        main,
        handlers: named,
        total,
        notes: surveyor.notes,
    })
}

impl Surveyor<'_> {
    fn read(&mut self, section: SymbolId) {
        let items = || {
            located(
                self.module,
                section,
                self.addresses.of(section).unwrap_or(0),
            )
        };
        let labels = items().filter_map(|(address, item)| match item {
            Item::Label(label) => Some((*label, address)),
            _ => None,
        });
        let labels: FxHashMap<Base, u16> = labels.collect();
        for (address, item) in items().collect::<Vec<_>>() {
            let Some(operand) = item.operand() else {
                continue;
            };
            let base = match operand.base {
                Base::Zero => Some(0),
                Base::Symbol(symbol) => self.addresses.of(symbol),
                local => labels.get(&local).copied(),
            };
            if item.size() == 0 {
                continue;
            }
            if let Item::Code(instruction, _) | Item::Verbatim(instruction, _) = *item {
                let step = Step {
                    instruction,
                    target: base.map(|base| operand.evaluate(base)),
                    section,
                };
                self.steps.insert(address, step);
                if instruction.mode == Mode::Immediate {
                    self.take(operand);
                }
            } else if operand.offset == 0xffff {
                self.tables
                    .entry(section)
                    .or_default()
                    .extend(base.map(|it| (address, it)));
            } else {
                self.take(operand);
            }
        }
    }

    /// Notes that this address is used as a number.
    fn take(&mut self, address: Expression) {
        let Some(symbol) = address.symbol().filter(|_| address.offset == 0) else {
            return;
        };
        let definition = &self.module[symbol].definition;
        if matches!(definition, Definition::Code(_) | Definition::Label { .. }) {
            self.taken
                .extend(self.addresses.of(symbol).map(|it| (it, symbol)));
        }
    }

    /// Returns the interrupt handlers, and keeps the assembly that a pointer may lead to.
    fn sort_taken(&mut self) -> Vec<(u16, SymbolId)> {
        let (mut handlers, mut pointed_to) = (Vec::new(), Vec::new());
        for (address, symbol) in std::mem::take(&mut self.taken) {
            match self.steps.contains_key(&address) {
                true if self.routine(address).entry.is_some() => handlers.push((address, symbol)),
                true if !self.pointer_calls.0.contains_key(&symbol) => pointed_to.push(address),
                _ => {}
            }
        }
        (self.pointed_to, self.notes) = (pointed_to, Notes::default());
        self.needs.clear();
        handlers
    }

    /// The most on the stack after any test that `need` leads to.
    fn after_tests(&mut self, need: &Need) -> i32 {
        let (mut pending, mut seen) = (Vec::from_iter(need.tests.clone()), FxHashSet::default());
        let mut most = 0;
        while let Some(test @ (address, pushed)) = pending.pop() {
            if seen.insert(test) {
                let need = self.walk(address, pushed);
                most = most.max(HALF_FULL + need.most - pushed);
                pending.extend(need.tests);
                self.notes.recursion = true;
            }
        }
        most
    }

    fn routine(&mut self, address: u16) -> Need {
        let key = (address, self.function_at(address).or(self.owner));
        match self.needs.get(&key) {
            Some(Some(need)) => return need.clone(),
            None if self.nesting < CAPACITY => {}
            _ => {
                self.notes.unbounded = true;
                return Need::default();
            }
        }
        self.needs.insert(key, None);
        self.nesting += 1;
        let need = self.walk(address, 0);
        self.nesting -= 1;
        self.needs.insert(key, Some(need.clone()));
        need
    }

    fn function_at(&self, address: u16) -> Option<SymbolId> {
        let section = self.steps.get(&address)?.section;
        self.pointer_calls
            .0
            .contains_key(&section)
            .then_some(section)
    }

    fn is_named(&self, step: &Step, start: &str) -> bool {
        let symbol = step.instruction.operand.symbol();
        symbol.is_some_and(|symbol| self.module[symbol].name.starts_with(start))
    }

    /// If `address` starts a test of the stack, the address after it.
    fn after_test(&self, address: u16) -> Option<u16> {
        let call = self.steps.get(&address.checked_add(3)?)?;
        self.is_named(call, "__spill_stack_").then(|| address + 6)
    }

    /// The high bytes of the table that compiled code has pushed from, for its `RTS` at `address`.
    fn table_before(&self, address: u16) -> Option<Range<u16>> {
        let [high, low] = [8, 4].map(|back| self.steps.get(&address.wrapping_sub(back))?.target);
        Some(high?..low?)
    }

    fn through_pointer(&self) -> Vec<u16> {
        let calls = &self.pointer_calls.0;
        let functions: BTreeSet<&SymbolId> = match self.owner.and_then(|owner| calls.get(&owner)) {
            Some(targets) => targets.iter().collect(),
            None => calls.values().flatten().collect(),
        };
        let functions = functions
            .into_iter()
            .filter_map(|&it| self.addresses.of(it));
        functions.chain(self.pointed_to.iter().copied()).collect()
    }

    fn call(&mut self, need: &mut Need, target: u16, depth: i32, certain: bool) {
        let callee = self.routine(target);
        need.most = need.most.max(depth + callee.most);
        if certain {
            need.certain = need.certain.max(depth + callee.certain);
        }
        need.tests.extend(callee.tests);
    }

    fn walk(&mut self, start: u16, pushed: i32) -> Need {
        let (mut need, outer) = (Need::default(), self.owner);
        let mut pending = vec![((start, pushed), outer)];
        let mut visits = FxHashMap::default();
        while let Some(((address, depth), owner)) = pending.pop() {
            let owner = self.function_at(address).or(owner);
            self.owner = owner;
            let (deepest, count) = visits.entry((address, owner)).or_insert((i32::MIN, 0));
            if depth <= *deepest || *count == MOST_VISITS {
                self.notes.unbounded |= depth > *deepest;
                continue;
            }
            (*deepest, *count) = (depth, *count + 1);
            need.most = need.most.max(depth);
            need.certain = need.certain.max(depth);
            match self.steps.get(&address) {
                Some(&step) => {
                    let onward = self.follow(&mut need, address, step, depth);
                    pending.extend(onward.into_iter().map(|next| (next, owner)));
                }
                None if KERNAL_EXITS.contains(&address) => {
                    need.entry = Some(INTERRUPT + KERNAL_PUSHES);
                    self.notes.outside = true;
                }
                None => self.notes.outside |= address >= 0xa000,
            }
        }
        self.owner = outer;
        need
    }

    /// Where one instruction may lead, and with what on the stack.
    fn follow(&mut self, need: &mut Need, address: u16, step: Step, depth: i32) -> Vec<(u16, i32)> {
        let Instruction { mnemonic, mode, .. } = step.instruction;
        let (next, target) = (
            address.wrapping_add(mode.size() as u16),
            step.target.unwrap_or(0),
        );
        let inside = depth + if mnemonic == Jsr { RETURN_ADDRESS } else { 0 };
        let onward = Vec::from_iter((mnemonic == Jsr).then_some((next, depth)));
        match mnemonic {
            Pha | Php => vec![(next, depth + 1)],
            Pla | Plp => vec![(next, depth - 1)],
            Tsx if let Some(after) = self.after_test(address) => {
                // Moving the stack takes a call, and that may panic.
                need.most = need.most.max(depth + 2 * RETURN_ADDRESS);
                need.tests.insert((after, depth));
                Vec::new()
            }
            Jsr | Jmp if self.is_named(&step, "__jump_") => {
                for target in self.through_pointer() {
                    self.call(need, target, inside, false);
                }
                onward
            }
            Jmp if mode == Mode::Indirect => {
                self.notes.outside = true;
                let targets = self.pointed_to.iter();
                targets.map(|&target| (target, depth)).collect()
            }
            Jsr => {
                let panics = self.is_named(&step, c64_symbols::PANIC);
                self.call(need, target, inside, !panics);
                if panics { Vec::new() } else { onward }
            }
            Jmp => vec![(target, depth)],
            Rts if depth >= RETURN_ADDRESS => {
                let own = self
                    .table_before(address)
                    .filter(|_| self.function_at(address).is_some());
                let entries = self.tables.get(&step.section).into_iter().flatten();
                let entries =
                    entries.filter(|it| own.as_ref().is_none_or(|own| own.contains(&it.0)));
                entries.map(|it| (it.1, depth - RETURN_ADDRESS)).collect()
            }
            Rti => {
                need.entry = need.entry.max(Some(INTERRUPT + (-depth).max(0)));
                Vec::new()
            }
            Rts | Brk => Vec::new(),
            _ if mode == Mode::Relative => vec![(next, depth), (target, depth)],
            _ => vec![(next, depth)],
        }
    }
}

/// What follows the number in the memory map.
impl Display for StackDepth {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "at most on the hardware stack")?;
        if !self.handlers.is_empty() {
            write!(f, ": {} for main", self.main)?;
        }
        for (name, depth) in &self.handlers {
            write!(f, ", {depth} for {name}")?;
        }
        let notes = [
            (
                self.notes.recursion,
                "recursion moves it to the software stack when half full",
            ),
            (self.notes.outside, "the KERNAL's routines need more"),
            (
                self.notes.unbounded,
                "assembly that recurses or pushes in a loop needs more",
            ),
            (self.total > CAPACITY, "IT MAY OVERFLOW"),
        ];
        let mut notes = notes.iter().filter(|note| note.0);
        notes.try_for_each(|note| write!(f, "; {}", note.1))
    }
}
