//! Turns a call before a return into a jump, and gives all other returns one chunk.
//!
//! A jump to that chunk is written as the return itself, so only branches gain by its place.

use super::layout::{Chunk, End, skip_empty};
use super::{Context, Item, Mnemonic::*};

pub fn run(chunks: &mut Vec<Chunk>, context: &Context) -> bool {
    let (shared, mut exit) = (chunks.len(), None);
    for index in 0..shared {
        let leads_to_return = chunks[index].end == End::Jump && {
            let to = chunks[index].next[0].0;
            to == shared
                || chunks[to].is_return()
                || chunks[to].items.is_empty()
                    && chunks[to].end == End::Jump
                    && chunks[to].next[0].0 == shared
        };
        let chunk = &mut chunks[index];
        if let Some(last) = chunk.items.pop_if(|it| it.is(Rts)) {
            exit.get_or_insert(last);
        } else if !leads_to_return {
            continue;
        }
        let is_alone = chunk.groups().last().is_some_and(|it| it.len() == 1);
        (chunk.end, chunk.next) = match chunk.items.last_mut() {
            Some(Item::Code(call, _))
                if call.mnemonic == Jsr
                    && is_alone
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
