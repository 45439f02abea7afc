//! Takes apart a local that LLVM leaves in memory because it holds an array with a variable index.
//!
//! Its other fields, such as a collection's length, become values. If nothing but constants is
//! written to the rest, as in `for x in [1, 2, 3]`, that becomes a table.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::ranges::{Interval, Ranges};
use super::{Function, Instruction, Op};
use crate::ir::{BlockId, Cfg, Constant, ENTRY, SymbolId, Value, mask};
use crate::machine::Expression;
use crate::module::{Contents, Home, Module};

/// Each field gets a parameter at every join, so their number is bounded.
const MOST_FIELDS: usize = 24;
/// A local with more accesses than this is left alone, since each is compared with all.
const MOST_ACCESSES: usize = 512;

/// An instruction, as its block and its number there.
type Site = (BlockId, usize);

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// A load or a store of this width, at a constant address.
    Field(u16),
    /// A fill with this byte, of a constant length at a constant address.
    Fill(u8),
    Other,
}

struct Access {
    site: Site,
    /// The bytes of the local that it may reach.
    reach: Range<u32>,
    kind: Kind,
    writes: bool,
}

pub fn run(module: &mut Module, function: &mut Function, arguments: &[Interval]) -> bool {
    let owners = private_pointers(module, function);
    if owners.is_empty() {
        return false;
    }
    let ranges = Ranges::new(function, arguments);
    let (mut fields, mut gone) = (0, FxHashSet::default());
    for (local, all) in accesses(module, function, &ranges, &owners) {
        if all.len() > MOST_ACCESSES {
            continue;
        }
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

/// How many of an instruction's first arguments are pointers that it only goes through.
fn pointers_of(op: Op) -> usize {
    match op {
        Op::Load { volatile: false } | Op::Store { volatile: false } => 1,
        Op::Offset { .. } | Op::FillMemory => 1,
        Op::CopyMemory { .. } => 2,
        _ => 0,
    }
}

/// The pointers into those of the function's locals that nothing else can reach.
fn private_pointers(module: &Module, function: &Function) -> FxHashMap<Value, SymbolId> {
    let own = |value| match function.constant(value)? {
        Constant::Address(symbol, _) | Constant::Low(symbol, _) | Constant::High(symbol, _) => {
            let is_own = module.data(symbol)?.home == Home::Frame(function.header.symbol);
            is_own.then_some((value, symbol))
        }
        _ => None,
    };
    let values = (0..function.value_count()).map(Value::new);
    let mut owners: FxHashMap<Value, SymbolId> = values.filter_map(own).collect();
    if owners.is_empty() {
        return owners;
    }
    let (mut used, mut escaped) = (FxHashSet::default(), FxHashSet::default());
    for block in Cfg::new(function).order {
        for each in &function[block].instructions {
            let (through, others) = each.args.split_at(pointers_of(each.op));
            escaped.extend(others.iter().filter_map(|arg| owners.get(arg).copied()));
            used.extend(through.iter().filter_map(|arg| owners.get(arg).copied()));
            if let Op::Offset { .. } = each.op
                && let Some(&local) = owners.get(&each.args[0])
            {
                owners.insert(each.results[0], local);
            }
        }
        let passed = function[block].exit.uses();
        escaped.extend(passed.filter_map(|arg| owners.get(&arg).copied()));
    }
    owners.retain(|_, local| used.contains(local) && !escaped.contains(local));
    owners
}

fn accesses(
    module: &Module,
    function: &Function,
    ranges: &Ranges,
    owners: &FxHashMap<Value, SymbolId>,
) -> BTreeMap<SymbolId, Vec<Access>> {
    let mut all = BTreeMap::<SymbolId, Vec<Access>>::new();
    for &block in &ranges.cfg.order {
        for (number, each) in function[block].instructions.iter().enumerate() {
            for (side, &pointer) in each.args[..pointers_of(each.op)].iter().enumerate() {
                let Some(&local) = owners.get(&pointer) else {
                    continue;
                };
                let field = |value| {
                    let width = function.width(value);
                    (Kind::Field(width), width.div_ceil(8).into())
                };
                let (kind, length) = match each.op {
                    Op::Offset { .. } => continue,
                    Op::Load { .. } => field(each.results[0]),
                    Op::Store { .. } => field(each.args[2]),
                    op => {
                        let numbers = [1, 2].map(|arg| function.as_integer(each.args[arg]));
                        let kind = match (op, numbers) {
                            (Op::FillMemory, [Some(byte), Some(_)]) => Kind::Fill(byte as u8),
                            _ => Kind::Other,
                        };
                        (kind, ranges.at(each.args[2], block).greatest() as u32)
                    }
                };
                let size = module.data(local).map_or(0, |data| data.size.into());
                let (first, last) = offsets(function, ranges, pointer, block).unwrap_or((0, size));
                let is_exact = function.is_constant(pointer) && first + length <= size;
                all.entry(local).or_default().push(Access {
                    site: (block, number),
                    reach: first..(last + length).min(size),
                    kind: if is_exact { kind } else { Kind::Other },
                    writes: side == 0 && !matches!(each.op, Op::Load { .. }),
                });
            }
        }
    }
    all
}

/// The least and the greatest offset that `pointer` can have in its object, unless it may wrap.
fn offsets(
    function: &Function,
    ranges: &Ranges,
    mut pointer: Value,
    block: BlockId,
) -> Option<(u32, u32)> {
    let (mut least, mut greatest, mut may_wrap) = (0, 0, false);
    while let Some((Op::Offset { forward }, &[base, offset])) = ranges.definitions.get(pointer) {
        let (low, high) = ranges.at(offset, block).bounds(!forward);
        (pointer, least, greatest) = (base, least + low, greatest + high);
        may_wrap |= !forward;
    }
    let Constant::Address(_, start) = function.constant(pointer)? else {
        return None;
    };
    let (least, greatest) = (least + i128::from(start), greatest + i128::from(start));
    let is_sound = least >= 0 && (greatest <= 0xffff || !may_wrap && start < 0x8000);
    is_sound.then_some((least as u32, greatest.min(0xffff) as u32))
}

/// All that touches the bytes of `first`, if each takes them whole.
fn field<'a>(all: &'a [Access], first: &Access) -> Option<Vec<&'a Access>> {
    let Range { start, end } = first.reach;
    let touching = all
        .iter()
        .filter(|it| it.reach.start < end && start < it.reach.end);
    let whole = |it: &'a Access| match it.kind {
        Kind::Fill(_) => (it.reach.start <= start && end <= it.reach.end).then_some(it),
        kind => (kind == first.kind && it.reach == first.reach).then_some(it),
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
        if !function.is_constant(each.args[0]) || written.len() != access.reach.len() {
            return None;
        }
        for (offset, cell) in access.reach.clone().zip(written) {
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
