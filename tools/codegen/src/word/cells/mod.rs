//! Finds how great each byte of a static or a local can ever be, in the whole program.
//!
//! A `usize` that counts the elements of a small array then has no high byte, and an index that is
//! kept in memory needs no bounds check.
//!
//! The analysis starts by taking every byte to hold no more than it starts with. It works out each
//! function's ranges on those terms, raises the bytes that the function stores to, and goes on until
//! nothing grows. Nothing is assumed of an object whose address goes where it is not followed.

mod analysis;
mod memory;
mod places;
mod pointers;

use rayon::prelude::*;
use smallvec::smallvec;

use super::ranges::Ranges;
use super::{Function, Op, forward, simplify};
use crate::ir::{Substitution, SymbolId, Values, rewrite};
use crate::module::Module;
use crate::tradeoff::Tradeoff;
use analysis::{Access, Unit};
use memory::Memory;

/// Of `terms`, only the ranges of the parameters hold afterwards.
pub fn run(
    module: &Module,
    functions: &mut [Function],
    terms: &mut [(Ranges, Tradeoff)],
    [main, panic]: [SymbolId; 2],
) -> bool {
    let forwarded = |(function, terms): (_, &mut (Ranges, _))| {
        forward::everywhere(module, function, &mut terms.0)
    };
    let (mut copies, loads): (Vec<_>, Vec<_>) =
        (functions.par_iter().zip(&mut *terms).map(forwarded)).unzip();
    let Some((mut memory, units)) = analysis::run(module, &mut copies, terms, [main, panic]) else {
        return false;
    };
    for access in units.iter().flat_map(|unit| &unit.accesses) {
        let is_narrow = access.is_number && memory.greatest_number(&access.places, 2) < 256;
        if access.reads {
            memory.note_read(&access.places, if is_narrow { 1 } else { access.size });
        }
    }
    let mut changed = false;
    for (((function, unit), terms), loads) in functions.iter_mut().zip(units).zip(terms).zip(loads)
    {
        if narrow(function, &unit, &memory, &loads) {
            simplify::run(module, function);
            changed = true;
        }
        if let Some(ranges) = unit.ranges {
            terms.0 = ranges;
        }
    }
    changed
}

/// Gives loads their ranges, and leaves out the high bytes that are always zero.
fn narrow(function: &mut Function, unit: &Unit, memory: &Memory, loads: &Substitution) -> bool {
    let mut uses = function.use_counts();
    for each in function.instructions() {
        if let Op::Store { .. } = each.op {
            uses[each.args[2].index()] -= 1;
        }
    }
    let numbers = unit.accesses.iter().filter(|it| it.is_number);
    let accesses: rustc_hash::FxHashMap<_, &Access> = numbers.map(|it| (it.site, it)).collect();
    let mut numbers = vec![0; function.blocks.len()];
    rewrite(function, |build, each, block| {
        numbers[block.index()] += 1;
        let access = accesses.get(&(block, numbers[block.index()] - 1))?;
        let (places, size) = (&access.places, access.size);
        let greatest = memory.greatest_number(places, size);
        let is_narrow = size == 2 && greatest < 256;
        if !access.reads {
            (is_narrow && memory.is_unread(places, 1)).then_some(())?;
            let low = build.resize(each.args[2], 8, false);
            build.store(each.args[0], low, false);
            return Some(Values::new());
        }
        let width = 8 * size as u16;
        // What branches have shown of an earlier load from there holds for this one.
        let earlier = Some(loads.resolve(each.results[0])).filter(|&it| it != each.results[0]);
        let shown = earlier
            .zip(unit.ranges.as_ref())
            .map(|(it, ranges)| ranges.at(it, block));
        let (least, most) = shown.map_or((0, 0xffff), |it| it.bounds(false));
        let greatest = greatest.min(most as u16);
        let least = greatest.min(least as u16);
        let is_bounded = u32::from(greatest - least) + 1 < 1 << width;
        (is_narrow || is_bounded && uses[each.results[0].index()] > 0).then_some(())?;
        let mut value = build.load(each.args[0], if is_narrow { 8 } else { width }, false);
        if (least, greatest) != (0, 255) || size == 2 && !is_narrow {
            value = build.value(Op::Within(least, greatest), &[value], build.width(value));
        }
        Some(smallvec![build.resize(value, width, false)])
    })
}
