//! Moves the locals of a recursive function, where it takes their addresses, to the software stack.

use c64_symbols::Cause;
use rustc_hash::FxHashMap;

use super::{Builder, Function, Op, POINTER, Relation, WRAPPING};
use crate::error::{Error, Result};
use crate::ir::{Constant, ENTRY, Edge, ExitKind, Substitution, Test, Value};
use crate::module::{Home, Module};
use crate::support::Support;

pub fn run(module: &mut Module, support: &mut Support, function: &mut Function) -> Result<bool> {
    if !function.header.recursive {
        return Ok(false);
    }
    let owner = function.header.symbol;
    let (mut offsets, mut size, mut align) = (FxHashMap::default(), 0u32, 1);
    for symbol in function.addresses() {
        if let Some(data) = module
            .data(symbol)
            .filter(|data| data.home == Home::Frame(owner))
        {
            offsets.entry(symbol).or_insert_with(|| {
                let offset = size.next_multiple_of(data.align.into());
                (size, align) = (offset + u32::from(data.size), align.max(data.align));
                offset as u16
            });
        }
    }
    if offsets.is_empty() {
        return Ok(false);
    }
    // The stack's limit plus this must not wrap, and the limit is below $D000.
    let needed = u16::try_from(size + u32::from(align) - 1)
        .ok()
        .filter(|&needed| needed < 0x3000);
    let needed = needed.ok_or_else(|| Error::Unsupported {
        item: module.display_name(owner),
        construct: format!("{size} bytes of locals in a recursive function (the limit is 12 KB)"),
    })?;
    let stack = support.stack(module, function.header.context);

    let body = function.new_block(&[]);
    function[body].instructions = std::mem::take(&mut function[ENTRY].instructions);
    function[body].exit = std::mem::take(&mut function[ENTRY].exit);
    let mut used: Vec<Value> = function
        .blocks
        .iter()
        .flat_map(|block| block.uses())
        .collect();
    used.sort_unstable();
    used.dedup();
    let location = function[body]
        .instructions
        .first()
        .map_or(function[body].exit.location, |first| first.location);
    let mut build = Builder {
        function,
        block: ENTRY,
        location,
    };
    let pointer = build.address(stack.pointer, 0);
    let old = build.load(pointer, POINTER, true);
    let lowest = build.address(stack.limit, needed);
    let overflows = build.compare(Relation::Below, true, old, lowest);
    let (panic, fits) = (build.function.new_block(&[]), build.function.new_block(&[]));
    build.branch(
        Test::Set,
        &[overflows],
        Edge::to(panic, &[]),
        Edge::to(fits, &[]),
    );
    build.block = panic;
    build.location = module.with_cause(location, Cause::Stack);
    build.exit(ExitKind::Panic, &[], Vec::new());

    (build.block, build.location) = (fits, location);
    let unaligned = build.with_number(Op::Subtract(WRAPPING), old, size.into());
    let frame = build.with_number(Op::And, unaligned, align.wrapping_neg().into());
    build.store(pointer, frame, true);
    let mut substitution = Substitution::default();
    for value in used {
        if let Some(Constant::Address(symbol, within)) = build.function.constant(value)
            && let Some(offset) = offsets.get(&symbol)
        {
            let offset = build.integer(POINTER, offset.wrapping_add(within).into());
            substitution.insert(value, build.offset(frame, offset));
        }
    }
    build.jump(body, &[]);
    for block in build.function.block_ids() {
        if build.function[block].exit.kind == ExitKind::Return {
            build.block = block;
            let restored = if align == 1 {
                build.with_number(Op::Add(WRAPPING), frame, size.into())
            } else {
                old
            };
            build.store(pointer, restored, true);
        }
    }
    Ok(function.substitute(&substitution))
}
