//! Drops the instructions whose results nothing reads.

use super::liveness::{Liveness, is_needed};
use crate::machine::Context;
use crate::machine::layout::Chunk;

pub fn run(chunks: &mut [Chunk], context: &Context) -> bool {
    let (liveness, mut changed) = (Liveness::without_dead_code(chunks, context), false);
    for &index in &liveness.order {
        let mut live = liveness.at_end(&chunks[index]);
        for (at, effect) in liveness.effects[index].iter().enumerate().rev() {
            if is_needed(effect, live) {
                live = effect.before(live);
            } else {
                chunks[index].items.remove(at);
                changed = true;
            }
        }
    }
    changed
}
