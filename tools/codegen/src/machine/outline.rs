//! Makes a routine of each run of instructions that the program repeats, where that pays.
//!
//! Variables have their addresses by now, so the same instructions mean the same in any function
//! and in any context. Routines are searched in their turn, so one may call another or end in it.

use std::collections::BinaryHeap;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::layout::{Chunk, End};
use super::{Context, Expression, Instruction, Item, Mnemonic::*, size_of};
use crate::ir::SymbolId;
use crate::module::{Definition, Module};

pub(super) const CALL_BYTES: f32 = 3.0;
/// Of a call and its return, and of a jump.
pub(super) const CALL_CYCLES: f32 = 12.0;
const JUMP_CYCLES: f32 = 3.0;
/// In groups of instructions.
const LONGEST: usize = 40;
const LEAST_GAIN: f32 = 0.5;
const ROUNDS: usize = 3;

/// Straight code to search.
pub struct Text {
    pub items: Vec<Item>,
    /// How many bytes a cycle is worth here.
    cycle: f32,
    /// What follows its last item is a return.
    returns: bool,
    /// It is all of this routine.
    pub routine: Option<SymbolId>,
}

/// A group of instructions that stay together.
struct Token {
    /// The same for the same instructions; `None` for those that cannot move.
    kind: Option<u32>,
    text: usize,
    items: Range<usize>,
    /// The bytes of all tokens before it.
    offset: u32,
    callee: Option<Expression>,
    /// A return follows it.
    returns: bool,
}

/// Places, in order, at which the same `length` tokens start.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Repeat {
    /// In sixteenths of a byte.
    gain: u32,
    length: usize,
    starts: Vec<usize>,
}

struct Search<'a> {
    texts: &'a [Text],
    tokens: Vec<Token>,
    /// The functions and routines that one more routine could still run into.
    open: &'a mut FxHashSet<Expression>,
}

/// One for each chunk.
pub fn texts(chunks: &[Chunk], context: &Context) -> Vec<Text> {
    let text = |chunk: &Chunk| Text {
        items: chunk.items.clone(),
        cycle: context.sharing(chunk.heat, chunk.repeats),
        returns: chunk.end == End::Jump && chunks[chunk.next[0].0].is_return(),
        routine: None,
    };
    chunks.iter().map(text).collect()
}

/// Adds a text for each routine. `functions` are those that a routine may run into.
pub fn run(
    module: &mut Module,
    texts: &mut Vec<Text>,
    functions: &[SymbolId],
    panic: SymbolId,
) -> bool {
    let (first, mut open) = (texts.len(), functions.iter().map(|&it| it.into()).collect());
    for _ in 0..ROUNDS {
        let mut search = Search {
            tokens: tokenise(texts, panic),
            texts,
            open: &mut open,
        };
        let (mut queue, mut routines, mut calls) = (search.repeats(), Vec::new(), Vec::new());
        while let Some(repeat) = queue.pop() {
            let Some(now) = search.assess(repeat.length, &repeat.starts) else {
                continue;
            };
            if now.gain < repeat.gain {
                queue.push(now);
                continue;
            }
            let sites: Vec<_> = now
                .starts
                .iter()
                .map(|&it| search.items(it, now.length))
                .collect();
            let whole = sites.iter().find(|(text, items)| {
                texts[*text].routine.is_some() && items.len() == texts[*text].items.len()
            });
            let routine = whole.and_then(|it| texts[it.0].routine).unwrap_or_else(|| {
                let name = format!("__shared_{}", texts.len() + routines.len() - first);
                let routine = module.add(name, Definition::Code(Vec::new()));
                routines.push(Text {
                    items: texts[sites[0].0].items[sites[0].1.clone()].to_vec(),
                    cycle: sites.iter().map(|it| texts[it.0].cycle).sum(),
                    returns: true,
                    routine: Some(routine),
                });
                search.open.insert(routine.into());
                routine
            });
            search.take(&now, routine);
            calls.extend(
                sites
                    .iter()
                    .filter(|&it| Some(it) != whole)
                    .map(|it| (it.clone(), routine)),
            );
        }
        if calls.is_empty() {
            break;
        }
        calls.sort_by_key(|((text, items), _)| (*text, items.start));
        for ((text, items), routine) in calls.into_iter().rev() {
            if let Item::Code(_, location) = texts[text].items[items.start] {
                let call = Item::Code(Instruction::absolute(Jsr, routine.into()), location);
                texts[text].items.splice(items, [call]);
            }
        }
        texts.extend(routines);
    }
    texts.len() > first
}

/// Whether a group means the same in a routine. A call that is skipped may be the one that moves the stack.
pub(super) fn can_move(group: &[Item], panic: SymbolId) -> bool {
    group.iter().all(|item| {
        item.instruction().is_some_and(|each| match each.mnemonic {
            Pha | Pla | Php | Plp | Tsx | Txs | Rti | Rts | Jmp => false,
            Jsr => group.len() == 1 && each.operand != panic.into(),
            _ => true,
        })
    })
}

/// An empty token ends each text.
fn tokenise(texts: &[Text], panic: SymbolId) -> Vec<Token> {
    let (mut tokens, mut offset) = (Vec::new(), 0);
    let mut kinds = FxHashMap::<(u32, Instruction), u32>::default();
    for (number, text) in texts.iter().enumerate() {
        let mut at = 0;
        for group in super::layout::groups(&text.items).chain([&[][..]]) {
            let with = |kind: u32, item: &Item| {
                let next = kinds.len() as u32 + 1;
                Some(*kinds.entry((kind, item.instruction()?)).or_insert(next))
            };
            let items = at..at + group.len();
            at = items.end;
            tokens.push(Token {
                kind: group
                    .iter()
                    .try_fold(0, with)
                    .filter(|_| !group.is_empty() && can_move(group, panic)),
                text: number,
                items,
                offset,
                callee: group
                    .first()
                    .and_then(Item::instruction)
                    .filter(|it| it.mnemonic == Jsr)
                    .map(|it| it.operand),
                returns: text.items.get(at).map_or(text.returns, |it| it.is(Rts)),
            });
            offset += size_of(group);
        }
    }
    tokens
}

impl Search<'_> {
    /// Splits the places that agree so far by the token that comes next.
    fn repeats(&self) -> BinaryHeap<Repeat> {
        let mut found = BinaryHeap::new();
        let mut pending = vec![(0, Vec::from_iter(0..self.tokens.len()))];
        while let Some((length, mut starts)) = pending.pop() {
            let next = |&start: &usize| self.tokens[start + length].kind;
            starts.retain(|start| next(start).is_some());
            starts.sort_by_key(next);
            for same in starts
                .chunk_by(|a, b| next(a) == next(b))
                .filter(|it| it.len() > 1)
            {
                found.extend(self.assess(length + 1, same));
                if length + 1 < LONGEST {
                    pending.push((length + 1, same.to_vec()));
                }
            }
        }
        found
    }

    /// A text, and the items in it.
    fn items(&self, start: usize, length: usize) -> (usize, Range<usize>) {
        let (first, last) = (&self.tokens[start], &self.tokens[start + length - 1]);
        (first.text, first.items.start..last.items.end)
    }

    /// Whether this token ends a routine, which could then run into another.
    fn ends_routine(&self, token: &Token) -> bool {
        token.returns && self.texts[token.text].routine.is_some()
    }

    /// Keeps the places that are still whole and are worth a call, if together they gain anything.
    fn assess(&self, length: usize, starts: &[usize]) -> Option<Repeat> {
        let bytes = (self.tokens[starts[0] + length].offset - self.tokens[starts[0]].offset) as f32;
        // A last call becomes a jump, which needs no return, and may itself be needless.
        let callee = self.tokens[starts[0] + length - 1].callee;
        let (own, mut cycles) = match callee {
            Some(callee) if self.open.contains(&callee) => (bytes - CALL_BYTES, 0.0),
            Some(_) => (bytes, JUMP_CYCLES),
            None => (bytes + 1.0, CALL_CYCLES),
        };
        if bytes <= CALL_BYTES {
            return None;
        }
        let is_whole = |&start: &usize| {
            self.tokens[start..][..length]
                .iter()
                .all(|it| it.kind.is_some())
        };
        let (mut kept, mut gain, mut is_open) = (Vec::<usize>::new(), -own, true);
        if callee.is_some()
            && starts
                .iter()
                .any(|it| self.ends_routine(&self.tokens[it + length - 1]) && is_whole(it))
        {
            cycles = cycles.min(JUMP_CYCLES / 2.0);
        }
        for start in starts.iter().copied().filter(is_whole) {
            if kept.last().is_some_and(|&last| last + length > start) {
                continue;
            }
            let last = &self.tokens[start + length - 1];
            let its_return = if callee.is_some() { 0.0 } else { 1.0 };
            let here = match self.texts[last.text].cycle {
                _ if self.ends_routine(last) && std::mem::take(&mut is_open) => own,
                cycle if last.returns => {
                    bytes + its_return - CALL_BYTES - cycles.min(JUMP_CYCLES) * cycle
                }
                cycle => bytes - CALL_BYTES - cycles * cycle,
            };
            if here > 0.0 {
                kept.push(start);
                gain += here;
            }
        }
        (gain >= LEAST_GAIN && kept.len() > 1).then_some(Repeat {
            gain: (gain * 16.0) as u32,
            length,
            starts: kept,
        })
    }

    fn take(&mut self, repeat: &Repeat, routine: SymbolId) {
        for &start in &repeat.starts {
            let last = &self.tokens[start + repeat.length - 1];
            if self.ends_routine(last) {
                self.open.remove(&routine.into());
            }
            if let Some(callee) = last.callee {
                self.open.remove(&callee);
            }
            (self.tokens[start..][..repeat.length].iter_mut()).for_each(|it| it.kind = None);
        }
    }
}

/// Ends a routine's text. Whatever it calls last returns to the same place as it did before.
pub fn finish(items: Vec<Item>) -> Vec<Item> {
    let location = match items.last() {
        Some(&Item::Code(_, location)) => location,
        _ => Default::default(),
    };
    let mut items = super::write::straight(&items);
    match items.last_mut() {
        Some(Item::Code(last, _)) if last.mnemonic == Jsr => last.mnemonic = Jmp,
        _ => items.push(Item::Code(Instruction::implied(Rts), location)),
    }
    items
}
