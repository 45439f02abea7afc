//! Taking numbers apart, and rounding and packing results.

use super::{INFINITE, Layout, NAN, Names, Part, ZERO, each, halve, upwards};
use crate::error::Result;

/// Stores the operand bytes in the registers first, unless entered at `@received`.
/// Subnormal numbers come out normalised.
pub fn unpack(names: &mut Names, layout: &Layout, both: bool) -> Result<String> {
    let unusual = layout.routine(names, Part::Unusual)?;
    let operand = |offset: usize, top: &str, sign: &str, exponent: &str| {
        // Both leave the exponent in Y and A, and the carry clear if it is all zeroes or all ones.
        let fields = layout.either(
            format!(
                "lda {top}\ncmp #$80\nora #$80\nsta {top}
                 lda {sign}\nrol\ntay\ntax\ninx\ncpx #2\nlda #0"
            ),
            format!(
                "lda {top}\nsta {exponent}\nand #$0f\nora #$10\nsta {top}
                 lda {sign}\nand #$7f\n{}
                 ldy {exponent}
                 cpy #$ff\nbne 1f\ncmp #7\nbne 1f\nclc\nbcc 2f
              1: cmp #1\nbcs 2f\ncpy #1
              2:",
                format!("lsr\nror {exponent}\n").repeat(4)
            ),
        );
        format!(
            "   {fields}
                bcs 1f
                ldx #{offset}
                jsr {unusual}
            1:  sty {exponent}
                sta {exponent}+1
            "
        )
    };
    let Layout { sign, exponent, .. } = layout;
    let mut text =
        layout.receive() + "\n@received:\n" + &operand(0, &layout.first_top, sign, exponent);
    if both {
        let offset = layout.length + 1;
        text += &operand(
            offset,
            &layout.second_top,
            &layout.second_sign,
            &layout.spare,
        );
    }
    Ok(text + "rts")
}

/// Takes the operand's offset in X and the exponent's low byte in Y. Leaves the exponent in Y and A.
pub fn unusual(layout: &Layout) -> String {
    let Layout {
        first,
        first_top,
        leading,
        length,
        ..
    } = layout;
    let any = each(0..length - 1, |n| format!("ora {first}+{n},x"));
    let double = each(1..*length, |n| format!("rol {first}+{n},x"));
    format!(
        "           lda {first_top},x
                    eor #{leading}
                    sta {first_top},x
                    {any}
                    iny
                    beq @greatest
                    cmp #0
                    bne @subnormal
                    lda #{ZERO}
                    rts
        @greatest:  tax
                    bne @nan
                    lda #{INFINITE}
                    rts
        @nan:       lda #{NAN}
                    rts
        @subnormal: dey
                    asl {first},x
                    {double}
                    lda {first_top},x
                    cmp #{leading}
                    bcc @subnormal
                    tya
                    beq @done
                    lda #$ff
        @done:      rts"
    )
}

pub fn finish(layout: &Layout) -> String {
    let Layout {
        first,
        first_top,
        sign,
        exponent,
        leading,
        length,
        ..
    } = layout;
    let (top, precision) = (length - 1, layout.format.precision());
    let greatest = 2 * layout.format.bias() + 1;
    let any = upwards("ora", first, top);
    // A double's top byte has room for only five bits.
    let byte_fits = layout.either("", format!("ldx {first_top}-1\ncpx #$20\nbcs @bits"));
    let byte_up = each((0..top).rev(), |n| {
        format!("ldx {first}+{n}\nstx {first}+{n}+1")
    });
    let bit_up = upwards("rol", first, *length);
    let bit_down = halve(first, top);
    let pack = layout.either(
        format!("asl {first_top}\nasl {sign}\nlda {exponent}\nror\nsta {sign}\nror {first_top}"),
        format!(
            "lda {exponent}\n{}
             eor {first_top}\nand #$f0\neor {first_top}\nsta {first_top}
             lda {sign}\nand #$80\nora {exponent}+1\nsta {sign}",
            format!("asl\nrol {exponent}+1\n").repeat(4)
        ),
    );
    // A carry out of the packed significand raises the exponent, to infinity if need be.
    let increment = each(0..*length, |n| format!("inc {first}+{n}\nbne @done"));
    let clear = upwards("sta", first, top);
    let infinite_top = leading.wrapping_neg();
    let quiet_top = infinite_top | (leading / 2);
    format!(
        "           ldy #0
                    ldx {first_top}
                    bne @placed
                    tax
                    {any}
                    beq @nothing
                    txa
        @bytes:     {byte_fits}
                    {byte_up}
                    sta {first}
                    tya
                    sec
                    sbc #8
                    tay
                    lda #0
                    ldx {first_top}
                    beq @bytes
                    bne @placed
        @nothing:   sta {sign}
        @zero:      lda #0
                    tax
                    beq @special
        @nan:       ldx #{quiet_top}
                    bne @greatest
        @infinity:  ldx #{infinite_top}
        @greatest:  lda #$7f
        @special:   asl
                    asl {sign}
                    ror
                    sta {sign}
                    stx {first_top}
                    lda #0
                    {clear}
                    rts
        @bits:      dey
                    asl
                    {bit_up}
                    ldx {first_top}
        @placed:    cpx #{leading}
                    bcc @bits
                    tax
                    tya
                    beq 1f
                    clc
                    adc {exponent}
                    sta {exponent}
                    bcs 1f
                    dec {exponent}+1
        1:          txa
        @round:     tay
                    lda {exponent}+1
                    bmi @tiny
                    ldx {exponent}
                    bne 1f
                    cmp #0
                    beq @tiny
        1:          cpx #<{greatest}
                    sbc #>{greatest}
                    bcs @infinity
        @pack:      {pack}
                    cpy #$80
                    bcc @done
                    bne @up
                    lda {first}
                    lsr
                    bcc @done
        @up:        {increment}
                    inc {sign}
        @done:      rts
        @tiny:      ldx {exponent}
                    cpx #-{precision}
                    adc #0
                    bmi @zero
                    tya
                    dex
        @down:      lsr {first_top}
                    {bit_down}
                    inx
                    bne @down
                    stx {exponent}
                    stx {exponent}+1
                    tay
                    jmp @pack"
    )
}
