//! Turns a call before a return into a jump, and gives all other returns one chunk.
//!
//! A jump to that chunk is written as the return itself, so only branches gain by its place.

use super::layout::{Chunk, End, skip_empty};
use super::{Context, Item, Mnemonic::*};

pub fn run(chunks: &mut Vec<Chunk>, context: &Context) -> bool {
    let (shared, mut exit) = (chunks.len(), None);
    let is_return: Vec<bool> = chunks.iter().map(Chunk::is_return).collect();
    for chunk in chunks.iter_mut() {
        if let Some(last) = chunk.items.pop_if(|it| it.is(Rts)) {
            exit.get_or_insert(last);
        } else if chunk.end != End::Jump || !is_return[chunk.next[0].0] {
            continue;
        }
        let is_plain = matches!(chunk.groups().last(), Some([last]) if !context.is_panic(last));
        (chunk.end, chunk.next) = match chunk.items.last_mut() {
            Some(Item::Code(call, _))
                if call.mnemonic == Jsr
                    && is_plain
                    && context.summaries.may_jump_to(call.operand) =>
            {
                call.mnemonic = Jmp;
                (End::Stop, Vec::new())
            }
            _ => (End::Jump, vec![(shared, chunk.heat)]),
        };
    }
    let Some(exit) = exit else {
        return false;
    };
    chunks.push(Chunk {
        items: vec![exit],
        heat: 1.0,
        ..Chunk::default()
    });
    skip_empty(chunks);
    true
}
