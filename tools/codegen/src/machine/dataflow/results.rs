//! Has a function return with N and Z set from its result, where that costs less than its callers' tests.

use rustc_hash::FxHashMap;

use super::effects::{A, EVERYTHING, NOTHING, NZ, X, Y, transfer};
use super::facts;
use super::liveness::Liveness;
use crate::ir::SymbolId;
use crate::machine::layout::Chunk;
use crate::machine::{Context, Expression, Instruction, Item, Mnemonic::*, Mode};
use crate::pipeline::Compiler;

pub fn run(it: &mut Compiler) -> bool {
    // The bytes that each function's callers spend on testing.
    let mut tests = FxHashMap::<SymbolId, u32>::default();
    for index in it.graph.callees_first().rev() {
        let unit = &it.units[index];
        let is_tested = tests.contains_key(&unit.header.symbol);
        for chunk in &unit.chunks {
            for (at, pair) in chunk.items.windows(2).enumerate() {
                let [Item::Code(call, _), Item::Code(next, _)] = pair else {
                    continue;
                };
                let bytes = match next.mnemonic {
                    Tax | Tay if at + 2 == chunk.items.len() && chunk.next.len() == 2 => 1,
                    Cmp if *next == compare_with_zero() => 2,
                    Rts if is_tested => 0,
                    _ => continue,
                };
                if let (Jsr, Some(callee)) = (call.mnemonic, call.operand.symbol()) {
                    *tests.entry(callee).or_default() += bytes;
                }
            }
        }
    }
    let mut changed = false;
    for index in it.graph.callees_first() {
        let symbol = it.units[index].header.symbol;
        let Some(&worth) = tests
            .get(&symbol)
            .filter(|_| !it.units[index].header.recursive)
        else {
            continue;
        };
        let mut chunks = std::mem::take(&mut it.units[index].chunks);
        if test_result(&mut chunks, worth, &it.machine(&it.units[index])) {
            (it.summaries.callees.entry(symbol)).and_modify(|it| it.tests_result = true);
            changed = true;
        }
        it.units[index].chunks = chunks;
    }
    changed
}

fn compare_with_zero() -> Instruction {
    Instruction::new(Cmp, Mode::Immediate, Expression::number(0))
}

/// Adds a test to each return that lacks one, if those take no more than `worth` bytes.
pub fn test_result(chunks: &mut [Chunk], worth: u32, context: &Context) -> bool {
    let results = context.summaries.of(context.symbol.into()).results;
    let liveness = Liveness::new(chunks, context);
    let (mut lacking, mut tail_calls) = (Vec::new(), 0);
    let known = facts::find(
        chunks,
        &liveness,
        EVERYTHING - NOTHING.with(NZ).with(A),
        context,
    );
    for &index in &liveness.order {
        let items = &chunks[index].items;
        if items.last().is_some_and(|it| it.is(Rts)) {
            let mut facts = known[index].clone().unwrap_or_default();
            facts.run(items, &liveness.effects[index], context);
            if facts.get(NZ) != facts.get(A) {
                lacking.push(index);
                tail_calls += u32::from(items.len() > 1 && items[items.len() - 2].is(Jsr));
            }
        }
    }
    let spare = liveness.own_places() - results;
    let test = [X, Y]
        .into_iter()
        .filter(|&it| spare.has(it))
        .find_map(|it| transfer(A, it));
    let test = test.unwrap_or_else(compare_with_zero);
    let bytes = lacking.len() as u32 * test.mode.size() + tail_calls;
    let pays = results.has(A) && (bytes == 0 || bytes < worth);
    for &index in lacking.iter().filter(|_| pays) {
        let (location, items) = (chunks[index].location, &mut chunks[index].items);
        items.insert(items.len() - 1, Item::Code(test, location));
    }
    pays
}
