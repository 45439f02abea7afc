//! Takes apart a local that LLVM leaves in memory because it holds an array with a variable index.
//!
//! Its other fields, such as a collection's length, become values. If nothing but constants is
//! written to the rest, as in `for x in [1, 2, 3]`, that becomes a table.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::private::{self, Access, Kind, Site};
use super::ranges::{Interval, Ranges};
use super::{Context, Function, Instruction, Op, Surroundings, refine, simplify};
use crate::error::Result;
use crate::ir::{Cfg, Constant, ENTRY, SymbolId, Value, Values, mask, rewrite};
use crate::machine::Expression;
use crate::module::{Contents, Home, Module};

/// Each field gets a parameter at every join, so their number is bounded.
const MOST_FIELDS: usize = 24;
/// A longer one is shorter as a loop than as values.
const LONGEST_COPY: u128 = 4;

pub fn run(function: &mut Function, around: &mut Surroundings) -> Result<bool> {
    let changed = take_apart(around.module, function, around.ranges);
    if changed {
        simplify::run(around.module, function);
        // A field's range shows only once it is a value.
        let context = Context {
            module: around.module,
            arguments: around.ranges,
            tradeoff: around.tradeoff,
        };
        refine::run(function, &context).then(|| simplify::run(around.module, function));
    }
    Ok(changed)
}

fn take_apart(module: &mut Module, function: &mut Function, arguments: &[Interval]) -> bool {
    let owners = private::pointers(module, function);
    if owners.is_empty() {
        return false;
    }
    if open_copies(function, &owners) {
        take_apart(module, function, arguments);
        return true;
    }
    let ranges = Ranges::new(function, arguments);
    let accesses = private::accesses(module, function, &ranges, &owners);
    if cut(function, &accesses) {
        take_apart(module, function, arguments);
        return true;
    }
    let (mut fields, mut gone) = (0, FxHashSet::default());
    for (local, all) in accesses {
        let mut taken = FxHashSet::default();
        for first in &all {
            if let Kind::Field(width) = first.kind
                && fields < MOST_FIELDS
                && !taken.contains(&first.site)
                && let Some(members) = field(&all, first)
            {
                promote(function, &ranges.cfg, width, &members);
                let own = members.iter().filter(|it| it.kind == first.kind);
                taken.extend(own.map(|it| it.site));
                fields += 1;
            }
        }
        let writes = all
            .iter()
            .filter(|it| it.writes && !taken.contains(&it.site));
        let writes: Vec<&Access> = writes.collect();
        if let Some(contents) = table(module, function, local, &writes)
            && let Some(data) = module.data_mut(local)
        {
            (data.contents, data.read_only, data.home) = (contents, true, Home::Anywhere);
            data.is_anonymous = true;
            gone.extend(writes.iter().map(|it| it.site));
        }
        gone.extend(taken);
    }
    for block in function.block_ids() {
        let mut numbers = 0..;
        function[block].instructions.retain(|each| {
            let site = (block, numbers.next().unwrap_or(0));
            each.op == Op::Copy || !gone.contains(&site)
        });
    }
    !gone.is_empty()
}

/// Makes a load and a store of each short copy from one private local to another.
fn open_copies(function: &mut Function, owners: &FxHashMap<Value, SymbolId>) -> bool {
    rewrite(function, |build, each, _| {
        let (Op::CopyMemory { .. }, &[to, from, length]) = (each.op, each.args.as_slice()) else {
            return None;
        };
        let is_field = |it: Value| owners.contains_key(&it) && build.function.is_constant(it);
        let length = build.function.as_integer(length)?;
        (is_field(to) && is_field(from) && (1..=LONGEST_COPY).contains(&length)).then_some(())?;
        let bytes = build.load(from, 8 * length as u16, false);
        build.store(to, bytes, false);
        Some(Values::new())
    })
}

/// Cuts each load and store where another access starts or ends, unless an index passes there.
fn cut(function: &mut Function, accesses: &BTreeMap<SymbolId, Vec<Access>>) -> bool {
    let mut cuts: FxHashMap<Site, Vec<u16>> = FxHashMap::default();
    for all in accesses.values() {
        let is_inside = |it: &Access, end: usize| it.bytes.start < end && end < it.bytes.end;
        let mut ends: BTreeSet<usize> = all
            .iter()
            .flat_map(|it| [it.bytes.start, it.bytes.end])
            .collect();
        ends.retain(|&end| {
            !all.iter()
                .any(|it| it.kind == Kind::Other && is_inside(it, end))
        });
        for access in all {
            if matches!(access.kind, Kind::Field(width) if width.is_multiple_of(8))
                && ends.iter().any(|&end| is_inside(access, end))
            {
                let Range { start, end } = access.bytes;
                let inner = ends.range(start + 1..end).copied();
                let bounds = [start].into_iter().chain(inner).chain([end]);
                cuts.insert(access.site, bounds.map(|it| (it - start) as u16).collect());
            }
        }
    }
    let mut numbers = vec![0; function.blocks.len()];
    !cuts.is_empty()
        && rewrite(function, |build, each, block| {
            numbers[block.index()] += 1;
            let bounds = cuts.get(&(block, numbers[block.index()] - 1))?;
            let Constant::Address(local, offset) = build.function.constant(each.args[0])? else {
                return None;
            };
            let mut parts = Vec::new();
            for pair in bounds.windows(2) {
                let (pointer, width) = (
                    build.address(local, offset + pair[0]),
                    8 * (pair[1] - pair[0]),
                );
                if each.results.is_empty() {
                    let part = build.part(each.args[2], pair[0], width);
                    build.store(pointer, part, false);
                } else {
                    parts.push((pair[0], build.load(pointer, width, false)));
                }
            }
            Some(
                (each
                    .results
                    .iter()
                    .map(|&it| build.join(parts.clone(), build.width(it))))
                .collect(),
            )
        })
}

/// All that touches the bytes of `first`, if each takes them whole.
fn field<'a>(all: &'a [Access], first: &Access) -> Option<Vec<&'a Access>> {
    let Range { start, end } = first.bytes;
    let touching = all
        .iter()
        .filter(|it| it.bytes.start < end && start < it.bytes.end);
    let whole = |it: &'a Access| match it.kind {
        Kind::Fill(_) => (it.bytes.start <= start && end <= it.bytes.end).then_some(it),
        kind => (kind == first.kind && it.bytes == first.bytes).then_some(it),
    };
    touching.map(whole).collect()
}

/// Makes each load among `members`, which are in the blocks' order, a copy of what was last written.
fn promote(function: &mut Function, cfg: &Cfg, width: u16, members: &[&Access]) {
    let mut at_end = vec![function.intern(width, Constant::Undefined); function.blocks.len()];
    let (mut members, mut joins) = (members.iter().peekable(), Vec::new());
    for &block in &cfg.order {
        let mut held = match cfg.predecessors(block) {
            [] => at_end[ENTRY.index()],
            [(only, _)] => at_end[only.index()],
            _ => {
                let parameter = function.new_value(width);
                function[block].parameters.push(parameter);
                joins.push(block);
                parameter
            }
        };
        while let Some(access) = members.next_if(|it| it.site.0 == block) {
            let each = &mut function[block].instructions[access.site.1];
            match access.kind {
                Kind::Fill(byte) => {
                    held = function.integer(width, u128::from_le_bytes([byte; 16]));
                }
                _ if access.writes => held = each.args[2],
                _ => (each.op, each.args) = (Op::Copy, [held].as_slice().into()),
            }
        }
        at_end[block.index()] = held;
    }
    for &(source, number) in joins.iter().flat_map(|&join| cfg.predecessors(join)) {
        let passed = &mut function[source].exit.edges[number].args;
        passed.push(at_end[source.index()]);
    }
}

/// One byte of a table.
#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Byte(u8),
    /// The first byte of an address.
    Address(Expression),
    RestOfAddress,
}

/// What the local holds, if these writes are of constants that agree, and fill most of it.
fn table(
    module: &Module,
    function: &Function,
    local: SymbolId,
    writes: &[&Access],
) -> Option<Contents> {
    let mut cells = BTreeMap::new();
    for access in writes {
        let each = &function[access.site.0].instructions[access.site.1];
        let written = constant_cells(module, function, each)?;
        if !function.is_constant(each.args[0]) || written.len() != access.bytes.len() {
            return None;
        }
        for (offset, cell) in access.bytes.clone().zip(written) {
            (*cells.entry(offset as u16).or_insert(cell) == cell).then_some(())?;
        }
    }
    let size = module.data(local)?.size.into();
    let (mut bytes, mut addresses) = (vec![0; size], Vec::new());
    for (&offset, &cell) in &cells {
        match cell {
            Cell::Byte(byte) => bytes[usize::from(offset)] = byte,
            Cell::Address(address) => addresses.push((offset, address)),
            Cell::RestOfAddress => {}
        }
    }
    (4 * cells.len() > size).then_some(Contents::Bytes(bytes, addresses))
}

fn constant_cells(module: &Module, function: &Function, write: &Instruction) -> Option<Vec<Cell>> {
    let constant = |arg: usize| function.constant(write.args[arg]);
    match (write.op, constant(1)?, constant(2)?) {
        (Op::Store { .. }, _, Constant::Integer(bits)) => {
            let width = function.width(write.args[2]);
            let bytes = (bits & mask(width)).to_le_bytes().map(Cell::Byte);
            Some(bytes[..width.div_ceil(8).into()].to_vec())
        }
        // A local's address is not settled yet, and in a recursive function never is.
        (Op::Store { .. }, _, Constant::Address(symbol, offset))
            if module.data(symbol).is_some_and(|data| data.read_only) =>
        {
            let address = Expression::from(symbol).plus(offset);
            Some(vec![Cell::Address(address), Cell::RestOfAddress])
        }
        (Op::CopyMemory { .. }, Constant::Address(symbol, 0), Constant::Integer(length)) => {
            let data = module.data(symbol).filter(|data| data.read_only)?;
            let Contents::Bytes(bytes, addresses) = &data.contents else {
                return None;
            };
            let mut cells: Vec<Cell> = bytes.iter().copied().map(Cell::Byte).collect();
            for &(offset, address) in addresses {
                let pair = cells.get_mut(offset.into()..usize::from(offset) + 2)?;
                (address.part == crate::machine::Part::Whole).then_some(())?;
                pair.copy_from_slice(&[Cell::Address(address), Cell::RestOfAddress]);
            }
            (cells.len() as u128 == length).then_some(cells)
        }
        _ => None,
    }
}
