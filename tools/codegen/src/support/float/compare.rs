//! Comparing, which needs no unpacking.

use super::{Layout, Names, Part, upwards};
use crate::error::Result;
use crate::word::float::Float;
use crate::word::float::order::{EQUAL, FIRST_NAN, GREATER, LESS, SECOND_NAN};

/// Leaves the order in A, and the operands as they were.
pub fn compare(layout: &Layout) -> String {
    let Layout {
        first,
        second,
        sign,
        second_sign,
        length,
        leading,
        ..
    } = layout;
    let (top, receive) = (length - 1, layout.receive());
    let leave_if_nan = |at: &str, answer: u8| {
        let any = upwards("ora", &format!("{at}+1"), top - 1);
        format!(
            "   lda {at}+{length}
                asl
                cmp #$fe
                bne 1f
                lda {at}
                {any}
                cmp #1
                lda {at}+{top}
                adc #{leading}-1
                bcc 1f
                lda #{answer}
                rts
            1:"
        )
    };
    let (first_nan, second_nan) = (
        leave_if_nan(first, FIRST_NAN),
        leave_if_nan(second, SECOND_NAN),
    );
    format!(
        "           {receive}
                    {first_nan}
                    {second_nan}
                    ldx #{length}
                    lda {sign}
                    eor {second_sign}
                    bpl @alike
                    lda {sign}
                    ora {second_sign}
                    asl
        1:          bne @opposite
                    dex
                    bmi @equal
                    lda {first},x
                    ora {second},x
                    jmp 1b
        @alike:     lda {first},x
                    cmp {second},x
                    bne @unequal
                    dex
                    bpl @alike
        @equal:     lda #{EQUAL}
                    rts
        @opposite:  sec
        @unequal:   ror
                    eor {sign}
                    bmi @greater
                    lda #{LESS}
                    rts
        @greater:   lda #{GREATER}
                    rts"
    )
}

pub fn extreme(
    names: &mut Names,
    layout: &Layout,
    greater: bool,
    prefers_nan: bool,
) -> Result<String> {
    let Layout {
        first,
        second,
        second_sign,
        length,
        ..
    } = layout;
    let compare = layout.routine(names, Part::Operation(Float::Compare))?;
    let (worse, better_zero) = if greater {
        (LESS, "bpl")
    } else {
        (GREATER, "bmi")
    };
    let replaced = worse | if prefers_nan { SECOND_NAN } else { FIRST_NAN };
    Ok(format!(
        "           jsr {compare}
                    cmp #{EQUAL}
                    bne 1f
                    bit {second_sign}
                    {better_zero} @second
        1:          and #{replaced}
                    beq @done
        @second:    ldx #{length}
        1:          lda {second},x
                    sta {first},x
                    dex
                    bpl 1b
        @done:      rts"
    ))
}
