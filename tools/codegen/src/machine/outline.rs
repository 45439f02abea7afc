//! Makes a routine of each run of instructions that the program repeats, where that pays.
//!
//! Variables have their addresses by now, so the same instructions mean the same in any function
//! and in any context.

use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::layout::{self, Chunk};
use super::{Instruction, Item, Mnemonic, Mnemonic::*, size_of};
use crate::Goal;
use crate::allocate::Unit;
use crate::ir::SymbolId;
use crate::module::{Definition, Module};
use crate::tradeoff::Tradeoff;

const CALL_BYTES: f32 = 3.0;
/// Every place is priced as if it ran at least once, which most do not. This makes up for that.
const WEIGHT_OF_BYTES: f32 = 2.0;
/// In groups of instructions.
const LONGEST: usize = 32;

/// A group of instructions that stay together.
struct Token {
    /// The same for the same instructions; `None` for those that cannot move.
    kind: Option<u32>,
    items: Vec<Item>,
    /// Of a byte and of a cycle.
    prices: (f32, f32),
}

/// Places, in order, at which the same `length` tokens start.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Repeat {
    gain: u32,
    length: usize,
    starts: Vec<usize>,
}

/// Returns the routines.
pub fn run(module: &mut Module, units: &mut [Unit], goal: Goal, panic: SymbolId) -> Vec<SymbolId> {
    let mut chunks = Vec::new();
    for unit in units {
        let calls = unit.calls;
        chunks.extend(
            unit.chunks
                .iter_mut()
                .map(|it| (it, Tradeoff { goal, calls })),
        );
    }
    let mut tokens = tokenise(&chunks, panic);
    let mut queue = repeats(&tokens);
    let mut routines = Vec::new();
    while let Some(repeat) = queue.pop() {
        let Some(now) = assess(&tokens, repeat.length, &repeat.starts) else {
            continue;
        };
        if now.gain < repeat.gain {
            queue.push(now);
            continue;
        }
        let body = tokens[now.starts[0]..][..now.length]
            .iter()
            .flat_map(|token| &token.items);
        let body: Vec<Item> = body.copied().collect();
        let entry = if body.last().is_some_and(|it| is(Rts, it)) {
            Jmp
        } else {
            Jsr
        };
        let routine = routine(body);
        let symbol = module.add(
            format!("__shared_{}", routines.len()),
            Definition::Code(routine),
        );
        routines.push(symbol);
        for start in now.starts {
            let Item::Code(_, location) = tokens[start].items[0] else {
                continue;
            };
            for token in &mut tokens[start..][..now.length] {
                (token.kind, token.items) = (None, Vec::new());
            }
            let call = Instruction::absolute(entry, symbol.into());
            tokens[start].items.push(Item::Code(call, location));
        }
    }
    let mut tokens = tokens.into_iter();
    for (chunk, _) in chunks {
        let own = tokens.by_ref().take(chunk.groups().count() + 1);
        chunk.items = own.flat_map(|token| token.items).collect();
    }
    routines
}

/// An empty token ends each chunk.
fn tokenise(chunks: &[(&mut Chunk, Tradeoff)], panic: SymbolId) -> Vec<Token> {
    let (mut tokens, mut kinds) = (Vec::new(), FxHashMap::<Vec<Instruction>, u32>::default());
    for (chunk, tradeoff) in chunks {
        // Guesses at what seldom runs are poor, and a game's worst frame is made of such code.
        let (byte, cycle) = tradeoff.prices(chunk.heat.max(1.0 / tradeoff.calls.min(16.0)));
        let prices = (byte * WEIGHT_OF_BYTES, cycle);
        for group in chunk.groups().chain([&[][..]]) {
            let before = tokens.last().and_then(|it: &Token| it.items.last());
            let follows_a_call = before.is_some_and(|it| is(Jsr, it));
            // A call that is skipped may be the one that moves the stack.
            let movable = |item: &Item| match *item {
                Item::Code(each, _) => match each.mnemonic {
                    Pha | Pla | Php | Plp | Tsx | Txs | Rti | Jmp => None,
                    // The two become a jump.
                    Rts if follows_a_call => None,
                    Jsr | Rts if group.len() > 1 || each.operand == panic.into() => None,
                    _ => Some(each),
                },
                _ => None,
            };
            let code: Option<Vec<Instruction>> = group.iter().map(movable).collect();
            let next = kinds.len() as u32;
            let kind = code
                .filter(|code| !code.is_empty())
                .map(|code| *kinds.entry(code).or_insert(next));
            tokens.push(Token {
                kind,
                items: group.to_vec(),
                prices,
            });
        }
    }
    tokens
}

/// Splits the places that agree so far by the token that comes next.
fn repeats(tokens: &[Token]) -> BinaryHeap<Repeat> {
    let mut found = BinaryHeap::new();
    let mut pending = vec![(0, (0..tokens.len()).collect::<Vec<usize>>())];
    while let Some((length, mut starts)) = pending.pop() {
        let next = |&start: &usize| tokens[start + length].kind;
        starts.retain(|start| next(start).is_some());
        starts.sort_by_key(next);
        for same in starts
            .chunk_by(|a, b| next(a) == next(b))
            .filter(|same| same.len() > 1)
        {
            found.extend(assess(tokens, length + 1, same));
            if length + 1 < LONGEST {
                pending.push((length + 1, same.to_vec()));
            }
        }
    }
    found
}

fn is(mnemonic: Mnemonic, item: &Item) -> bool {
    matches!(item, Item::Code(each, _) if each.mnemonic == mnemonic)
}

/// Keeps the places that are still whole and are worth a call, if together they gain anything.
fn assess(tokens: &[Token], length: usize, starts: &[usize]) -> Option<Repeat> {
    let is_whole = |&start: &usize| {
        tokens[start..][..length]
            .iter()
            .all(|token| token.kind.is_some())
    };
    let mut whole = starts.iter().copied().filter(is_whole).peekable();
    let run = &tokens[*whole.peek()?..][..length];
    let bytes = run.iter().map(|token| size_of(&token.items)).sum::<u32>() as f32;
    // A last call becomes a jump, which needs no return. A run that returns is jumped to.
    let last = &run[length - 1].items[0];
    let (own, cycles) = if is(Jsr, last) || is(Rts, last) {
        (bytes, 3.0)
    } else {
        (bytes + 1.0, 12.0)
    };
    let (mut kept, mut gain) = (Vec::<usize>::new(), -own * run[0].prices.0);
    for start in whole {
        let (byte, cycle) = tokens[start].prices;
        let here = (bytes - CALL_BYTES) * byte - cycles * cycle;
        if here > 0.0 && kept.last().is_none_or(|&last| last + length <= start) {
            kept.push(start);
            gain += here;
        }
    }
    (gain >= 1.0).then_some(Repeat {
        gain: gain as u32,
        length,
        starts: kept,
    })
}

fn routine(mut items: Vec<Item>) -> Vec<Item> {
    match items.last_mut() {
        Some(Item::Code(last, _)) if last.mnemonic == Jsr => last.mnemonic = Jmp,
        Some(&mut Item::Code(last, location)) if last.mnemonic != Rts => {
            items.push(Item::Code(Instruction::implied(Rts), location))
        }
        _ => {}
    }
    layout::run(&[Chunk {
        items,
        ..Chunk::default()
    }])
}
