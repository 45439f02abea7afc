//! Copying, filling and comparing memory. The work area holds the target, then the source.

use super::{Names, Routine};
use crate::error::Result;

/// Goes upwards, which `copy_overlapping` relies on.
pub fn copy(names: &mut Names) -> String {
    let work = names.work(4);
    format!(
        "   pha
            ldy #0
            txa
            beq 2f
        1:  lda ({work}+2),y
            sta ({work}),y
            iny
            bne 1b
            inc {work}+1
            inc {work}+3
            dex
            bne 1b
        2:  pla
            beq 4f
            tax
        3:  lda ({work}+2),y
            sta ({work}),y
            iny
            dex
            bne 3b
        4:  rts"
    )
}

pub fn copy_overlapping(names: &mut Names) -> Result<String> {
    let (work, upwards) = (names.work(4), names.routine(Routine::CopyMemory)?);
    Ok(format!(
        "   tay
            lda {work}+2
            cmp {work}
            lda {work}+3
            sbc {work}+1
            tya
            bcc 1f
            jmp {upwards}
        1:  txa
            adc {work}+1
            sta {work}+1
            txa
            clc
            adc {work}+3
            sta {work}+3
            inx
            tya
            beq 3f
        2:  dey
            lda ({work}+2),y
            sta ({work}),y
            tya
            bne 2b
        3:  dec {work}+1
            dec {work}+3
            dex
            bne 2b
            rts"
    ))
}

pub fn fill(names: &mut Names) -> String {
    let work = names.work(3);
    format!(
        "   sta {work}+2
            tya
            ldy #0
            inx
            bne 2f
        1:  sta ({work}),y
            iny
            sta ({work}),y
            iny
            bne 1b
            inc {work}+1
        2:  dex
            bne 1b
            ldy {work}+2
            beq 4f
        3:  dey
            sta ({work}),y
            bne 3b
        4:  rts"
    )
}

pub fn compare(names: &mut Names) -> String {
    let work = names.work(5);
    format!(
        "   sta {work}+4
            ldy #0
        1:  cpy {work}+4
            bne 2f
            txa
            beq 4f
        2:  lda ({work}),y
            cmp ({work}+2),y
            bne 3f
            iny
            bne 1b
            inc {work}+1
            inc {work}+3
            dex
            jmp 1b
        3:  lda #1
            bcs 4f
            lda #-1
        4:  rts"
    )
}

pub fn text_length(names: &mut Names) -> String {
    let work = names.work(2);
    format!(
        "   ldx #0
            ldy #0
        1:  lda ({work}),y
            beq 2f
            iny
            bne 1b
            inc {work}+1
            inx
            bne 1b
        2:  tya
            rts"
    )
}
