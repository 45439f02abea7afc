//! Visits each function, callers first, until neither memory nor any argument grows.

use rustc_hash::{FxHashMap, FxHashSet};

use super::memory::Memory;
use super::places::Places;
use super::pointers::Pointers;
use crate::ir::calls::CallGraph;
use crate::ir::{BlockId, Constant, ENTRY, Edge, ExitKind, SymbolId, Value};
use crate::module::Module;
use crate::tradeoff::Tradeoff;
use crate::word::loops::Loops;
use crate::word::private::Site;
use crate::word::ranges::{Interval, Ranges};
use crate::word::stops::Stops;
use crate::word::{Function, Instruction, Op, POINTER};

/// After so many rounds, what still grows goes as far as it can at once.
const CAREFUL_ROUNDS: usize = 8;
const MOST_ROUNDS: usize = 32;
/// How many instructions are looked through for the bytes of a wide value.
const LOOK_BACK: u8 = 12;

/// What an instruction reads, or a store writes.
pub struct Access {
    pub site: Site,
    pub places: Places,
    pub size: usize,
    pub reads: bool,
    /// It is a load or a store, of one byte or two.
    pub is_number: bool,
    /// For such a load, the greatest that its bytes then were.
    seen: Option<[u8; 2]>,
}

/// What is known of one function.
#[derive(Default)]
pub struct Unit {
    /// As the last visit found them.
    pub accesses: Vec<Access>,
    pub ranges: Option<Ranges>,
    /// Empty until it is called.
    arguments: Vec<Interval>,
    parameters: Vec<Places>,
    results: Vec<Places>,
    /// The terms on which `ranges` was worked out.
    assumed: (Vec<Interval>, FxHashMap<Value, u16>),
    shape: Option<(Option<Loops>, Stops)>,
    callers: FxHashSet<usize>,
    is_due: bool,
}

struct Analysis<'a> {
    module: &'a Module,
    graph: CallGraph,
    memory: Memory<'a>,
    units: Vec<Unit>,
    is_hasty: bool,
    /// The objects that an interrupt or a panic may read.
    watched: FxHashSet<SymbolId>,
}

/// One function, under ranges that agree with memory as it stands.
struct Visit<'a> {
    number: usize,
    function: &'a Function,
    ranges: &'a Ranges,
    pointers: &'a Pointers<'a>,
    stops: &'a Stops,
}

/// `None` if it comes to no end.
pub fn run<'a>(
    module: &'a Module,
    functions: &mut [Function],
    terms: &[(Ranges, Tradeoff)],
    [main, panic]: [SymbolId; 2],
) -> Option<(Memory<'a>, Vec<Unit>)> {
    let mut analysis = Analysis {
        module,
        graph: CallGraph::new(functions),
        memory: Memory::new(module),
        units: Vec::new(),
        is_hasty: false,
        watched: FxHashSet::default(),
    };
    let is_onlooker =
        |it: &Function| it.header.context != 0 || it.header.interrupt || it.header.symbol == panic;
    let onlookers: Vec<usize> = (0..functions.len())
        .filter(|&it| is_onlooker(&functions[it]))
        .collect();
    for (function, is_reached) in functions.iter().zip(analysis.graph.reach(&onlookers)) {
        analysis
            .watched
            .extend(function.addresses().filter(|_| is_reached));
    }
    for (number, function) in functions.iter().enumerate() {
        let (header, parameters) = (&function.header, &function[ENTRY].parameters);
        let is_root = header.address_taken || header.interrupt || header.symbol == main;
        let mut unit = Unit {
            parameters: vec![
                if is_root {
                    Places::open()
                } else {
                    Places::default()
                };
                parameters.len()
            ],
            results: vec![Places::default(); header.results.len()],
            is_due: is_root,
            ..Unit::default()
        };
        if is_root || analysis.graph.is_recursive(number) {
            unit.arguments = terms[number].0.arguments(function);
        }
        analysis.units.push(unit);
    }
    let order: Vec<usize> = analysis.graph.callees_first().rev().collect();
    for round in 0..MOST_ROUNDS {
        analysis.is_hasty = round >= CAREFUL_ROUNDS;
        for &number in &order {
            if std::mem::take(&mut analysis.units[number].is_due) {
                analysis.visit(number, &mut functions[number], &terms[number].0);
            }
        }
        analysis.wake_readers();
        if analysis.units.iter().all(|it| !it.is_due) {
            return Some((analysis.memory, analysis.units));
        }
    }
    None
}

fn size_of(function: &Function, value: Value) -> usize {
    function.width(value).div_ceil(8).into()
}

impl Analysis<'_> {
    fn wake_readers(&mut self) {
        let grown = std::mem::take(&mut self.memory.grown);
        for unit in &mut self.units {
            let is_stale = |access: &Access| {
                access.reads
                    && access.places.symbols().any(|it| grown.contains(&it))
                    && (access.seen).is_none_or(|it| {
                        it != self.memory.greatest_bytes(&access.places, access.size)
                    })
            };
            unit.is_due |= unit.accesses.iter().any(is_stale);
        }
    }

    /// `plain` are the function's ranges with nothing assumed, which first show what its loads read.
    fn visit(&mut self, number: usize, function: &mut Function, plain: &Ranges) {
        let unit = &mut self.units[number];
        let shape = || (Loops::find(function), Stops::new(function, &plain.cfg));
        let (loops, stops) = unit.shape.take().unwrap_or_else(shape);
        let mut own = unit.ranges.take();
        for trial in 0.. {
            let ranges = own.as_ref().unwrap_or(plain);
            let roots = self.roots(number, function);
            let pointers = Pointers::new(self.module, function, ranges, loops.as_ref(), roots);
            let visit = Visit {
                number,
                function,
                ranges,
                pointers: &pointers,
                stops: &stops,
            };
            let reached = ranges.reached(function);
            let blocks = (ranges.cfg.order.iter().copied()).filter(|it| reached[it.index()]);
            let mut accesses: Vec<Access> =
                blocks.clone().flat_map(|it| visit.accesses(it)).collect();
            let unit = &mut self.units[number];
            let mut is_stale = own.is_none() || unit.assumed.0 != unit.arguments;
            for load in accesses.iter_mut().filter(|it| it.reads && it.is_number) {
                let value = function[load.site.0].instructions[load.site.1].results[0];
                let greatest = self.memory.assumed_number(&load.places, load.size);
                load.seen = Some(self.memory.greatest_bytes(&load.places, load.size));
                // A load that was out of reach has been taken to give anything, which still holds.
                let assumed = unit.assumed.1.entry(value).or_insert(greatest);
                if *assumed < greatest {
                    let widest = crate::ir::mask(function.width(value)) as u16;
                    *assumed = if trial < CAREFUL_ROUNDS {
                        greatest
                    } else {
                        widest
                    };
                    is_stale = true;
                }
            }
            if !is_stale {
                unit.accesses = accesses;
                blocks.for_each(|block| self.perform(&visit, block));
                break;
            }
            unit.assumed.0.clone_from(&unit.arguments);
            own = Some(Ranges::assuming(
                function,
                &unit.arguments,
                unit.assumed.1.clone(),
            ));
        }
        let unit = &mut self.units[number];
        (unit.ranges, unit.shape) = (own, Some((loops, stops)));
    }

    /// Where the function's parameters point, and the results of its calls.
    fn roots(&self, number: usize, function: &Function) -> FxHashMap<Value, Places> {
        let parameters = (function[ENTRY].parameters.iter()).zip(&self.units[number].parameters);
        let results = function.instructions().filter_map(|each| {
            let callee = self.callee(each)?;
            Some(each.results.iter().zip(&self.units[callee].results))
        });
        let all = parameters.chain(results.flatten());
        all.map(|(&value, places)| (value, places.clone()))
            .collect()
    }

    fn callee(&self, each: &Instruction) -> Option<usize> {
        match each.op {
            Op::Call(symbol) => self.graph.index_of(symbol),
            _ => None,
        }
    }

    fn perform(&mut self, visit: &Visit, block: BlockId) {
        let (function, exit) = (visit.function, &visit.function[block].exit);
        let at = |value| visit.pointers.at(value, block);
        for value in function[block].uses() {
            if let Some(Constant::Low(symbol, _) | Constant::High(symbol, _)) =
                function.constant(value)
            {
                self.memory.expose(symbol);
            }
        }
        for (number, each) in function[block].instructions.iter().enumerate() {
            let args = each.args.as_slice();
            let extent = |arg: usize| visit.pointers.extent(args[arg], args[2], block);
            // How many of the first arguments are followed.
            let followed = match each.op {
                _ if let Some(callee) = self.callee(each) => {
                    self.call(visit, callee, args, block);
                    args.len()
                }
                Op::Store { volatile: false } => {
                    let places = at(args[0]);
                    let is_watched = places.symbols().any(|it| self.watched.contains(&it));
                    let checked = visit.after_checks((block, number)).filter(|_| !is_watched);
                    self.store(visit, &places, args[2], checked.unwrap_or(block));
                    1
                }
                Op::FillMemory => {
                    let all = extent(0).every(self.module, 0, 1);
                    self.store(visit, &all, args[1], block);
                    1
                }
                Op::CopyMemory { .. } => {
                    self.memory.copy(&extent(0), &extent(1));
                    2
                }
                Op::Load { volatile: false } | Op::Offset { .. } | Op::TextLength => 1,
                Op::Copy | Op::Freeze | Op::Within(..) => 1,
                Op::Compare(..) | Op::CompareMemory => 2,
                // A length leads nowhere.
                Op::Subtract(_) if at(args[0]).symbols().eq(at(args[1]).symbols()) => 2,
                Op::CallForeign(foreign) if let Constant::Address(symbol, _) = foreign.address => {
                    self.memory.expose(symbol);
                    0
                }
                _ => 0,
            };
            let lost = args[followed..]
                .iter()
                .filter(|&&it| function.width(it) == POINTER);
            lost.for_each(|&it| self.memory.expose_all(&at(it)));
        }
        let is_return = exit.kind == ExitKind::Return;
        for (number, places) in exit.args.iter().map(|&it| at(it)).enumerate() {
            if !is_return || function.header.address_taken {
                self.memory.expose_all(&places);
            }
            let unit = &mut self.units[visit.number];
            if is_return && unit.results[number].include(&places) {
                self.is_hasty.then(|| unit.results[number].blur());
                if function.header.results[number] == POINTER {
                    (unit.callers.clone().into_iter()).for_each(|it| self.units[it].is_due = true);
                }
            }
        }
    }

    fn call(&mut self, visit: &Visit, callee: usize, args: &[Value], block: BlockId) {
        let is_recursive = self.graph.is_recursive(callee);
        let unit = &mut self.units[callee];
        unit.is_due |= unit.callers.is_empty();
        unit.callers.insert(visit.number);
        for (number, (&arg, all)) in args.iter().zip(&mut unit.parameters).enumerate() {
            if all.include(&visit.pointers.at(arg, block)) {
                self.is_hasty.then(|| all.blur());
                unit.is_due = true;
            }
            let range = visit.ranges.at(arg, block);
            match unit.arguments.get_mut(number) {
                None => unit.arguments.push(range),
                Some(all) if !is_recursive && all.union(range) != *all => {
                    (*all, unit.is_due) = (all.union(range), true);
                }
                Some(_) => {}
            }
        }
    }

    fn store(&mut self, visit: &Visit, places: &Places, value: Value, block: BlockId) {
        if places.rows.is_empty() {
            return;
        }
        let greatest = visit.ranges.at(value, block).greatest();
        let limit = visit.stops.limit(value, greatest.min(0xffff) as i128);
        let limit = limit
            .filter(|_| !self.is_hasty)
            .map_or(u128::MAX, |it| it as u128);
        for byte in 0..size_of(visit.function, value) {
            let guess = (!visit.function.is_constant(value)).then(|| byte_of(limit, byte));
            let greatest = visit.greatest(&self.memory, value, byte, block, LOOK_BACK);
            self.memory.store(places, byte, greatest, guess);
        }
    }
}

/// The greatest that this byte can be, of a number up to `greatest`.
fn byte_of(greatest: u128, byte: usize) -> u8 {
    (greatest >> (8 * byte)).min(255) as u8
}

impl Visit<'_> {
    fn accesses(&self, block: BlockId) -> impl Iterator<Item = Access> {
        let numbered = self.function[block].instructions.iter().enumerate();
        numbered.flat_map(move |(number, each)| {
            let number_of = |value| {
                let is_number = matches!(self.function.width(value), 8 | 16);
                (0..1, Some(size_of(self.function, value)), is_number)
            };
            let (pointers, size, is_number) = match each.op {
                Op::Load { volatile: false } => number_of(each.results[0]),
                Op::Store { volatile: false } => number_of(each.args[2]),
                Op::CopyMemory { .. } => (1..2, None, false),
                Op::CompareMemory => (0..2, None, false),
                Op::TextLength => (0..1, Some(0xffff), false),
                _ => (0..0, None, false),
            };
            each.args[pointers].iter().map(move |&pointer| {
                let (places, size) = match size {
                    Some(size) => (self.pointers.at(pointer, block), size),
                    None => {
                        let extent = self.pointers.extent(pointer, each.args[2], block);
                        (extent.starts, extent.size)
                    }
                };
                let reads = !matches!(each.op, Op::Store { .. });
                Access {
                    site: (block, number),
                    places,
                    size,
                    reads,
                    is_number,
                    seen: None,
                }
            })
        })
    }

    /// The block that a store is sure to lead to, unless there is a panic first, with nothing read
    /// on the way. In `length -= 1; items[length]`, only a length that passes the check is ever seen.
    fn after_checks(&self, (block, number): Site) -> Option<BlockId> {
        let (instructions, exit) = (
            &self.function[block].instructions,
            &self.function[block].exit,
        );
        let is_blind = |it: &Instruction| it.op.is_pure() || it.op == Op::Store { volatile: false };
        let panics = |edge: &Edge| {
            let mut target = &self.function[edge.target];
            if target.instructions.is_empty() && target.exit.kind == ExitKind::Jump {
                target = &self.function[target.exit.edges[0].target];
            }
            target.instructions.is_empty() && target.exit.kind == ExitKind::Panic
        };
        let [first, second] = exit.edges.as_slice() else {
            return None;
        };
        let onward = (panics(first).then_some(second)).or(panics(second).then_some(first))?;
        instructions[number + 1..]
            .iter()
            .all(is_blind)
            .then_some(onward.target)
    }

    /// Of one byte of a value, which may be a whole struct.
    fn greatest(
        &self,
        memory: &Memory,
        value: Value,
        byte: usize,
        block: BlockId,
        depth: u8,
    ) -> u8 {
        let function = self.function;
        match function.constant(value) {
            _ if byte >= size_of(function, value) => return 0,
            Some(Constant::Integer(bits)) => return bits.to_le_bytes()[byte],
            Some(Constant::Undefined) => return 0,
            _ => {}
        }
        let whole = byte_of(self.ranges.at(value, block).greatest(), byte);
        let Some((op, args)) = self
            .ranges
            .definitions
            .get(value)
            .filter(|_| depth > 0 && whole > 0)
        else {
            return whole;
        };
        let of = |arg: usize, byte| self.greatest(memory, args[arg], byte, block, depth - 1);
        let bytes = args.get(1).and_then(|&it| function.as_integer(it));
        let bytes = bytes
            .filter(|it| it % 8 == 0 && *it < 128)
            .map(|it| it as usize / 8);
        whole.min(match (op, bytes) {
            (Op::Load { volatile: false }, _) => {
                memory.greatest(&self.pointers.at(args[0], block), byte)
            }
            (Op::Extend { signed: false } | Op::Truncate | Op::Within(..), _) => of(0, byte),
            (Op::Or, _) => of(0, byte).saturating_add(of(1, byte)),
            (Op::And, _) => of(0, byte).min(of(1, byte)),
            (Op::ShiftLeft(_), Some(bytes)) => byte.checked_sub(bytes).map_or(0, |it| of(0, it)),
            (Op::ShiftRight { signed: false }, Some(bytes)) => of(0, byte + bytes),
            _ => whole,
        })
    }
}
