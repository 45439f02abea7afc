//! The software stack, and moving the hardware stack to it.
//!
//! Recursive functions push their variables on the hardware stack, which is quick but holds 256
//! bytes. Nothing points into it, so when it is half full all of it can move away for a while.

use c64_symbols::PANIC;

use super::{Names, Routine};
use crate::error::Result;

fn stack(names: &mut Names) -> (String, String) {
    let stack = names.support.stack(names.module, names.context);
    (names.name(stack.pointer), names.name(stack.limit))
}

pub fn reserve(names: &mut Names) -> String {
    let (pointer, limit) = stack(names);
    format!(
        "   eor #$ff
            sec
            adc {pointer}
            sta {pointer}
            bcs 1f
            dec {pointer}+1
        1:  cmp #<{limit}
            lda {pointer}+1
            sbc #>{limit}
            bcs 2f
            jsr {PANIC}
        2:  rts"
    )
}

pub fn release(names: &mut Names) -> String {
    let (pointer, _) = stack(names);
    format!("clc\nadc {pointer}\nsta {pointer}\nbcc 1f\ninc {pointer}+1\n1: rts")
}

/// The caller goes on with a stack that holds one return address, that of the second half here.
pub fn spill(names: &mut Names) -> Result<String> {
    let ((pointer, _), work) = (stack(names), names.work(5));
    let (reserve, release) = (
        names.routine(Routine::Reserve)?,
        names.routine(Routine::Release)?,
    );
    Ok(format!(
        "   sta {work}
            sty {work}+1
            pla
            sta {work}+2
            pla
            sta {work}+3
            tsx
            txa
            eor #$ff
            tax             ; the number of bytes on the stack, which is saved before them
            tay
            iny
            tya
            jsr {reserve}
            ldy #0
            txa
            sta ({pointer}),y
        1:  iny
            pla
            sta ({pointer}),y
            dex
            bne 1b
            jsr 3f

            sta {work}
            sty {work}+1
            ldy #0
            lda ({pointer}),y
            sta {work}+4
            tay
        2:  lda ({pointer}),y
            pha
            dey
            bne 2b
            inc {work}+4
            lda {work}+4
            jsr {release}
            jmp 4f

        3:  lda {work}+3
            pha
            lda {work}+2
            pha
        4:  lda {work}
            ldy {work}+1
            rts"
    ))
}
