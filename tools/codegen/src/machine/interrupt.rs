//! What a function needs in order to be entered by the processor.

use super::layout::{Chunk, End};
use super::{Context, Expression, Instruction, Item, Mnemonic, Mnemonic::*};
use crate::allocate::Unit;
use crate::support;

pub fn run(unit: &mut Unit, context: &Context) -> bool {
    if unit.header.interrupt {
        wrap(&mut unit.chunks, &support::registers_in_use(context.module));
    }
    unit.header.interrupt
}

/// Saves the registers that the chunks may change, and the `shared` bytes, around them.
fn wrap(chunks: &mut [Chunk], shared: &[Expression]) {
    let changed_by = |mnemonics: [Mnemonic; 5]| {
        let mut items = chunks.iter().flat_map(|chunk| &chunk.items);
        items.any(|item| matches!(item, Item::Code(each, _) if mnemonics.contains(&each.mnemonic)))
    };
    // Pairs of instructions: into A, and back from it.
    let mut saved = Vec::new();
    for (changes, moves) in [
        ([Ldx, Tax, Inx, Dex, Jsr], [Txa, Tax]),
        ([Ldy, Tay, Iny, Dey, Jsr], [Tya, Tay]),
    ] {
        saved.extend(changed_by(changes).then(|| moves.map(Instruction::implied)));
    }
    saved.extend(
        shared
            .iter()
            .map(|&byte| [Lda, Sta].map(|mnemonic| Instruction::absolute(mnemonic, byte))),
    );

    let [push, pull, binary, finish] = [Pha, Pla, Cld, Rti].map(Instruction::implied);
    for chunk in chunks.iter_mut().filter(|chunk| chunk.end == End::Stop) {
        if let Some(Item::Code(_, location)) = chunk
            .items
            .pop_if(|last| matches!(last, Item::Code(each, _) if each.mnemonic == Rts))
        {
            let restore = saved
                .iter()
                .rev()
                .flat_map(|&[_, restore]| [pull, restore])
                .chain([pull, finish]);
            chunk
                .items
                .extend(restore.map(|instruction| Item::Code(instruction, location)));
        }
    }
    let entry = [push]
        .into_iter()
        .chain(saved.iter().flat_map(|&[save, _]| [save, push]))
        .chain([binary]);
    let location = chunks[0].location;
    chunks[0].items.splice(
        0..0,
        entry.map(|instruction| Item::Code(instruction, location)),
    );
}
