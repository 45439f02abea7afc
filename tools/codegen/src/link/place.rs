//! Decides where each piece of the program goes.

use std::collections::BTreeMap;
use std::ops::Range;

use c64_memory::machine::{IO, LOW_RAM};
use rustc_hash::FxHashMap;

use super::map::MemoryMap;
use super::pages::{self, Pages, Piece};
use super::parts::Parts;
use super::space::Space;
use super::{constants, startup};
use crate::allocate::Allocation;
use crate::error::{Error, Result};
use crate::ir::SymbolId;
use crate::machine::Expression;
use crate::module::{Contents, Data, Definition, Home, Module};
use crate::reader::{HEAP_ENDS, SMALLEST_HEAP};
use crate::support::Stack;

pub const LOAD_ADDRESS: u32 = c64_memory::machine::LOAD_ADDRESS as u32;
/// Where I/O starts.
pub const MEMORY_END: u32 = IO.start as u32;
const VECTORS: u32 = c64_memory::machine::VECTORS as u32;
/// For the software stack of an interrupt handler, and the least for that of `main`.
const SMALL_STACK: u32 = 1024;

/// Placed statics that follow each other, and so move together.
pub struct Run {
    pub target: Range<u32>,
    /// Where they are in the file.
    pub source: SymbolId,
}

/// The program's statics, sorted by what start-up has to do with them.
pub struct Plan<'a> {
    pub parts: &'a Parts,
    /// The constants of all parts.
    in_parts: Vec<SymbolId>,
    initialised: Vec<SymbolId>,
    unset: Vec<SymbolId>,
    /// Blocks to clear. Small variables are gathered into one.
    pub zeroed: Vec<SymbolId>,
    /// Those that lie within that block, or within another constant.
    gathered: Vec<(SymbolId, Expression)>,
    /// By address.
    fixed: Vec<(Range<u32>, SymbolId)>,
    pub runs: Vec<Run>,
    has_heap: bool,
}

/// Symbols, each with the address of its bytes.
type Stored = Vec<(u32, SymbolId)>;

pub struct Layout {
    pub addresses: FxHashMap<SymbolId, u16>,
    /// What the file holds.
    pub stored: Stored,
    pub file_end: u32,
    /// By number, each part's addresses and what it holds.
    pub parts: BTreeMap<u8, (Range<u32>, Stored)>,
    pub room: Range<u16>,
    pub map: MemoryMap,
}

impl<'a> Plan<'a> {
    pub fn new(
        module: &mut Module,
        allocation: &Allocation,
        parts: &'a Parts,
        reached: &[SymbolId],
    ) -> Result<Self> {
        let mut plan = Self {
            parts,
            in_parts: Vec::new(),
            initialised: Vec::new(),
            unset: Vec::new(),
            zeroed: Vec::new(),
            gathered: Vec::new(),
            fixed: Vec::new(),
            runs: Vec::new(),
            has_heap: (reached.iter()).any(|&it| HEAP_ENDS.contains(&&*module[it].name)),
        };
        let block = module.intern("__zeroed");
        let mut gathered = 0u32;
        for &symbol in reached
            .iter()
            .filter(|symbol| !allocation.zero_page.contains_key(symbol))
        {
            let Some(data) = module.data(symbol) else {
                continue;
            };
            match (data.home, &data.contents) {
                _ if parts.of(symbol).is_some() => plan.in_parts.push(symbol),
                (Home::Placed(address) | Home::Reserved(address), _) => {
                    plan.fixed.push((
                        address.into()..u32::from(address) + u32::from(data.size),
                        symbol,
                    ));
                }
                (_, Contents::Bytes(..)) => plan.initialised.push(symbol),
                (_, Contents::Unset) => plan.unset.push(symbol),
                (_, Contents::Zero) if data.align > 1 || data.size > 256 => {
                    plan.zeroed.push(symbol)
                }
                (_, Contents::Zero) if gathered > 0xf000 => plan.zeroed.push(symbol),
                (_, Contents::Zero) => {
                    plan.gathered
                        .push((symbol, Expression::from(block).plus(gathered as u16)));
                    gathered += u32::from(data.size);
                }
            }
        }
        module[block].definition = Definition::Data(Data::unset(gathered as u16, Home::Anywhere));
        plan.zeroed
            .extend((!plan.gathered.is_empty()).then_some(block));
        (plan.gathered).extend(constants::share(module, &mut plan.initialised));
        plan.fixed
            .sort_by_key(|(range, _)| (range.start, range.end));
        plan.check_fixed(module)?;

        for (range, symbol) in &plan.fixed {
            if !is_stored(module, *symbol) {
                continue;
            }
            match plan.runs.last_mut() {
                Some(run) if run.target.end == range.start => run.target.end = range.end,
                _ => plan.runs.push(Run {
                    target: range.clone(),
                    source: module.intern(&format!("__placed_{:04x}", range.start)),
                }),
            }
        }
        Ok(plan)
    }

    fn check_fixed(&self, module: &Module) -> Result<()> {
        let mut before: Option<&(Range<u32>, SymbolId)> = None;
        for entry @ (range, symbol) in &self.fixed {
            let Some(data) = module.data(*symbol) else {
                continue;
            };
            let lowest = if is_stored(module, *symbol) {
                LOAD_ADDRESS
            } else {
                LOW_RAM.start.into()
            };
            let problem = match before {
                _ if range.start < lowest => format!("must not be below ${lowest:04X}"),
                _ if range.end > VECTORS => format!("must end below the vectors at ${VECTORS:04X}"),
                _ if !range.start.is_multiple_of(data.align.into()) => {
                    format!("must be aligned to {}", data.align)
                }
                _ if matches!(
                    (data.home, &data.contents),
                    (Home::Reserved(_), Contents::Bytes(..))
                ) =>
                {
                    "is reserved, so its initial value would be lost; use `.placed.`".into()
                }
                Some((other, name)) if other.end > range.start => {
                    format!(
                        "overlaps `{}` at ${:04X}-${:04X}",
                        module.display_name(*name),
                        other.start,
                        other.end - 1
                    )
                }
                _ => {
                    before = Some(entry);
                    continue;
                }
            };
            let problem = format!("of {} bytes at ${:04X} {problem}", data.size, range.start);
            return Err(Error::Link {
                item: module.display_name(*symbol),
                problem,
            });
        }
        Ok(())
    }

    /// The first of `code` goes at the load address.
    pub fn lay_out(
        self,
        module: &Module,
        allocation: &Allocation,
        code: &[SymbolId],
        stacks: &[(usize, Stack)],
        pages: &Pages,
    ) -> Result<Layout> {
        let mut layout = Layout {
            addresses: allocation
                .zero_page
                .iter()
                .map(|(&symbol, &address)| (symbol, address))
                .collect(),
            stored: Vec::new(),
            file_end: 0,
            parts: BTreeMap::new(),
            room: 0..0,
            map: MemoryMap::new(allocation.zero_page_used),
        };
        let piece = |&symbol: &SymbolId| pages.piece(module, symbol);
        let mut space = Space::above(LOAD_ADDRESS);
        let mut in_file = vec![(code[0], space.take(piece(&code[0]).size, 1))];
        let resident = self.parts.select(None, &code[1..]);
        in_file.extend(pages.fill(module, &mut space, &resident, &self.initialised));
        for (symbol, range) in in_file {
            layout.stored.push((range.start, symbol));
            layout.file_end = layout.file_end.max(range.end);
            layout.note(
                module,
                symbol,
                if module.data(symbol).is_some() {
                    "data"
                } else {
                    "code"
                },
                range,
            );
        }

        // Placed statics travel at the end of the file, and their room there is free afterwards.
        let (mut program_end, mut problems) = (layout.file_end, Vec::new());
        for (&number, &address) in &self.parts.addresses {
            let start = address.map_or(layout.file_end, u32::from);
            let [code, data] = [code, &self.in_parts].map(|it| self.parts.select(Some(number), it));
            let placed = pages.fill(module, &mut Space::above(start), &code, &data);
            let end = placed.iter().map(|it| it.1.end).fold(start, u32::max);
            let stored = Vec::from_iter(placed.into_iter().map(|(it, range)| (range.start, it)));
            (layout.addresses).extend(stored.iter().map(|&(start, it)| (it, start as u16)));
            layout.parts.insert(number, (start..end, stored));
            program_end = program_end.max(if address.is_none() { end } else { 0 });
        }
        (layout.map).add("the window for parts", None, layout.file_end..program_end);
        let mut space = Space::above(program_end);
        for (range, symbol) in &self.fixed {
            if range.end > LOAD_ADDRESS && range.start < program_end {
                let name = module.display_name(*symbol);
                problems.push(format!(
                    "its code and data end at ${program_end:04X}, {} bytes into `{name}`",
                    program_end - range.start
                ));
            }
            if let Some(run) = self.runs.iter().find(|run| run.target.start == range.start) {
                layout
                    .addresses
                    .entry(run.source)
                    .or_insert(layout.file_end as u16);
            }
            if is_stored(module, *symbol) {
                layout.stored.push((layout.file_end, *symbol));
                layout.file_end += range.len() as u32;
            }
            space.remove(range.clone());
            layout.note(
                module,
                *symbol,
                if is_stored(module, *symbol) {
                    "placed"
                } else {
                    "reserved"
                },
                range.clone(),
            );
        }
        // A file that only its placed statics take past I/O can still be loaded crunched.
        for (what, end, limit) in [
            ("its code and data end", program_end, MEMORY_END),
            ("the file ends", layout.file_end, VECTORS),
        ] {
            problems.extend(
                (end > limit).then(|| format!("{what} {} bytes past ${limit:04X}", end - limit)),
            );
        }

        let mut variables: Vec<Piece> = self.zeroed.iter().chain(&self.unset).map(piece).collect();
        variables.sort_by_key(|it| std::cmp::Reverse((it.size, it.align)));
        if !self.parts.is_empty() {
            // Packed parts have a use for every byte, so what needs no clearing replaces the start-up.
            let mut spent = Space::of(startup::spent(module, code[0]));
            variables.retain(|it| {
                let may_go = it.size > 0 && !self.zeroed.contains(&it.symbol);
                let range = may_go.then(|| spent.take(it.size, it.align));
                let range = range.filter(|it| !it.is_empty());
                (layout.addresses).extend(range.as_ref().map(|at| (it.symbol, at.start as u16)));
                range.is_none()
            });
        }
        // A software stack, a heap or packed parts have a use for every byte.
        let has_spare = stacks.is_empty() && !self.has_heap && self.parts.is_empty();
        let limit = if has_spare { MEMORY_END } else { 0 };
        let mut highest = 0;
        for (symbol, range) in pages::spread(&mut space, &variables, limit) {
            highest = highest.max(range.end);
            layout.note(module, symbol, "variables", range);
        }
        // Packed parts need room too, so beside them each of these takes a quarter of its share.
        let share = if self.parts.is_empty() { 1 } else { 4 };
        if self.has_heap {
            // It has the largest gap, less a quarter or more for any software stacks.
            let gap = space.largest_gap_below(MEMORY_END);
            let for_stacks = match stacks.len() as u32 {
                0 => 0,
                count => (gap / 4).max(count * SMALL_STACK),
            };
            let size = gap.saturating_sub(for_stacks) / share;
            let range = space.take(size.max(SMALLEST_HEAP), 1);
            let ends = HEAP_ENDS.into_iter().zip([range.start, range.end]);
            (layout.addresses)
                .extend(ends.filter_map(|(name, at)| Some((module.find(name)?, at as u16))));
            highest = highest.max(range.end);
            layout.map.add("heap", None, range);
        }
        // That of `main` is last, and takes the largest gap.
        for &(context, stack) in stacks.iter().rev() {
            let size = match context {
                0 => (space.largest_gap_below(MEMORY_END) / share).max(SMALL_STACK),
                _ => SMALL_STACK,
            };
            let range = space.take(size, 1);
            layout.addresses.extend([
                (stack.limit, range.start as u16),
                (stack.top, range.end as u16),
            ]);
            highest = highest.max(range.end);
            layout.map.add("software stack", None, range);
        }
        let room = space.find(space.largest_gap_below(MEMORY_END), 1);
        layout.room = room.start as u16..room.end as u16;
        if highest > MEMORY_END {
            problems.push(format!(
                "its variables end {} bytes past ${MEMORY_END:04X}",
                highest - MEMORY_END
            ));
        }
        for (symbol, address) in self.gathered {
            let start = layout
                .addresses
                .get(&address.symbol().unwrap_or(symbol))
                .copied()
                .unwrap_or(0);
            layout.addresses.insert(symbol, address.evaluate(start));
        }
        layout.map.file_size = layout.file_end - LOAD_ADDRESS + 2;
        match problems.into_iter().next() {
            Some(problem) => Err(Error::DoesNotFit {
                problem,
                report: format!("{:#}", layout.map),
            }),
            None => Ok(layout),
        }
    }
}

impl Layout {
    fn note(&mut self, module: &Module, symbol: SymbolId, kind: &'static str, range: Range<u32>) {
        self.addresses.insert(symbol, range.start as u16);
        let name = match module[symbol].name.as_str() {
            "__zeroed" => "small zeroed statics".into(),
            name if name.starts_with("__frames_") => {
                "the locals of the deepest chain of calls".into()
            }
            ".text" => "start-up and other assembly".into(),
            _ => module
                .display_name(symbol)
                .trim_start_matches(".text.")
                .into(),
        };
        self.map.add(kind, Some(name), range);
    }
}

/// Whether a static with a fixed address has bytes in the file.
fn is_stored(module: &Module, symbol: SymbolId) -> bool {
    module.data(symbol).is_some_and(|data| {
        matches!(data.home, Home::Placed(_)) && data.contents != Contents::Unset
    })
}
