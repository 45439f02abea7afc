//! Multiplication and division that loop over their operands' bytes. They are two to four times as
//! slow as routines for fixed sizes, but one of each serves a whole program.
//!
//! The transfer area has three places of [`ANY_SIZE`] bytes: two for the operands, and one for the
//! product or the remainder. The first byte of the first place comes in A. Numbers lie high byte
//! first, but for the first factor.

use super::{Names, Routine};
use crate::error::Result;

/// The most bytes that a number may have.
pub const ANY_SIZE: usize = 8;

fn places(names: &mut Names) -> [String; 3] {
    let area = names.transfer(3 * ANY_SIZE);
    [0, 1, 2].map(|number| format!("{area}+{}", number * ANY_SIZE))
}

/// Doubles the product for each bit of the first factor, from the top, and adds the second for a 1.
/// Y has the number of the first factor's last byte, and X that of the second's and the product's.
pub fn multiply(names: &mut Names) -> String {
    let ([first, second, product], last) = (places(names), names.work(2));
    format!(
        "   sta {first}
            stx {last}
            lda #0
        1:  sta {product},x
            dex
            bpl 1b
        2:  lda {first},y
            sec
            rol
        3:  sta {last}+1
            php
            ldx {last}
            clc
        4:  rol {product},x
            dex
            bpl 4b
            plp
            bcc 6f
            ldx {last}
            clc
        5:  lda {product},x
            adc {second},x
            sta {product},x
            dex
            bpl 5b
        6:  lda {last}+1
            asl
            bne 3b
            dey
            bpl 2b
            rts"
    )
}

/// Shift and subtract. X has the number of the dividend's last byte, and Y that of the divisor's.
pub fn divide(names: &mut Names) -> String {
    let ([dividend, divisor, remainder], last) = (places(names), names.work(2));
    format!(
        "   sta {dividend}
            stx {last}
            sty {last}+1
            lda #0
        1:  sta {remainder},y
            dey
            bpl 1b
            inx
            txa
            asl
            asl
            asl
            tay
        2:  ldx {last}
            clc
        3:  rol {dividend},x
            dex
            bpl 3b
            ldx {last}+1
        4:  rol {remainder},x
            dex
            bpl 4b
            bcs 7f
        5:  inx
            lda {remainder},x
            cmp {divisor},x
            bne 6f
            cpx {last}+1
            bne 5b
        6:  bcc 9f
        7:  ldx {last}+1
        8:  lda {remainder},x
            sbc {divisor},x
            sta {remainder},x
            dex
            bpl 8b
            ldx {last}
            inc {dividend},x
        9:  dey
            bne 2b
            rts"
    )
}

/// Divides the magnitudes. Its last part negates the number that ends at X, if N is set.
pub fn divide_signed(names: &mut Names) -> Result<String> {
    let unsigned = names.routine(Routine::DivideAnySize { signed: false })?;
    let ([dividend, divisor, _], last) = (places(names), names.work(2));
    Ok(format!(
        "   sta {dividend}
            stx {last}
            pha
            eor {divisor}
            pha
            lda {dividend}
            jsr 1f
            tya
            ora #{ANY_SIZE}
            tax
            lda {divisor}
            jsr 1f
            lda {dividend}
            ldx {last}
            jsr {unsigned}
            ldx {last}
            pla
            jsr 1f
            lda {last}+1
            ora #2*{ANY_SIZE}
            tax
            pla
        1:  bpl 3f
            sec
        2:  lda #0
            sbc {dividend},x
            sta {dividend},x
            txa
            dex
            and #{ANY_SIZE}-1
            bne 2b
        3:  rts"
    ))
}
