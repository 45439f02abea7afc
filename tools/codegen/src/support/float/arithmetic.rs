//! Sums, products, quotients, remainders and square roots.

use super::{
    Ends, INFINITE, Layout, NAN, Names, Part, ZERO, combine, copy, downwards, each, halve, label,
    upwards,
};
use crate::error::Result;

/// Puts the greater magnitude first, so that a difference is never negative.
pub fn add(names: &mut Names, layout: &Layout) -> Result<String> {
    let Layout {
        first,
        second,
        sign,
        second_sign,
        exponent,
        spare,
        length,
        ..
    } = layout;
    layout.routine(names, Part::UnpackBoth)?;
    let unpack = label(names, Part::UnpackBoth, layout.format, "received");
    let ends = layout.ends(names)?;
    let Ends {
        normalise,
        round,
        nan,
        infinity,
        ..
    } = ends;
    let receive = layout.receive();
    let swap = layout.either(
        each(0..=*length, |n| {
            format!("lda {first}+{n}\nldx {second}+{n}\nstx {first}+{n}\nsta {second}+{n}")
        }),
        format!(
            "ldx #{length}
          1: ldy {first},x\nlda {second},x\nsta {first},x\ntya\nsta {second},x\ndex\nbpl 1b"
        ),
    );
    let negligible = layout.format.precision() + 2;
    let align = layout.shift_down(second);
    let [sum, difference] = ["adc", "sbc"].map(|with| combine(with, first, second, *length));
    let carried = layout.either("bcc @sum", "cmp #$20\nbcc @sum\nclc");
    let halve = halve(first, *length);
    Ok(format!(
        "           {receive}
                    lda {second_sign}
                    asl
                    sta {spare}
                    lda {sign}
                    asl
                    cmp {spare}
                    bne @compared
                    ldx #{length}-1
        1:          lda {first},x
                    cmp {second},x
                    bne @compared
                    dex
                    bpl 1b
        @compared:  bcs @ordered
                    {swap}
        @ordered:   jsr {unpack}
                    lda {exponent}+1
                    cmp #{INFINITE}
                    bpl @special
                    sec
                    lda {exponent}
                    sbc {spare}
                    tay
                    lda {exponent}+1
                    sbc {spare}+1
                    bne @alone
                    cpy #{negligible}
                    bcc @align
        @alone:     lda #0
                    jmp {round}
        @special:   bne @nan
                    cmp {spare}+1
                    bne @infinite
                    lda {sign}
                    eor {second_sign}
                    bmi @nan
        @infinite:  jmp {infinity}
        @nan:       jmp {nan}
        @align:     {align}
                    tay
                    lda {sign}
                    eor {second_sign}
                    bmi @subtract
                    clc
                    {sum}
                    {carried}
                    tya
                    {halve}
                    inc {exponent}
                    bne 1f
                    inc {exponent}+1
        1:          tay
        @sum:       tya
                    jmp {round}
        @subtract:  tya
                    eor #$ff
                    clc
                    adc #1
                    tay
                    {difference}
                    tya
                    jmp {normalise}"
    ))
}

/// How a product and a quotient begin: the sign, the special cases, then the exponent. Leaves the
/// low bits of the sign's byte clear.
fn begin(names: &mut Names, layout: &Layout, dividing: bool) -> Result<String> {
    let Layout {
        sign,
        second_sign,
        exponent,
        spare,
        ..
    } = layout;
    let unpack = layout.routine(names, Part::UnpackBoth)?;
    let Ends {
        nan,
        infinity,
        zero,
        ..
    } = layout.ends(names)?;
    let bias = i32::from(layout.format.bias());
    // To divide by zero is to multiply by infinity, and the other way about.
    let (invert, carry, with, adjustment) = match dividing {
        true => ("beq 1f\ncmp #$30\nbeq 1f\neor #$30\n1:", "sec", "sbc", bias),
        false => ("", "clc", "adc", 1 - bias),
    };
    Ok(format!(
        "           jsr {unpack}
                    lda {sign}
                    eor {second_sign}
                    and #$80
                    sta {sign}
                    ldx {spare}+1
                    inx
                    txa
                    and #$30
                    {invert}
                    sta {second_sign}
                    ldx {exponent}+1
                    inx
                    txa
                    and #$30
                    ora {second_sign}
                    beq @finite
                    cmp #$20
                    bcs 1f
                    jmp {infinity}
        1:          bne 1f
                    jmp {zero}
        1:          jmp {nan}
        @finite:    {carry}
                    lda {exponent}
                    {with} {spare}
                    tax
                    lda {exponent}+1
                    {with} {spare}+1
                    tay
                    txa
                    clc
                    adc #<{adjustment}
                    sta {exponent}
                    tya
                    adc #>{adjustment}
                    sta {exponent}+1"
    ))
}

/// Shift and add, with the running sum's top byte in A. Each byte of the second operand is worked
/// through in the place of its first, and skipped if it is zero, as most are in round numbers. The
/// sign's byte counts the bytes of the product that were dropped and were not zero.
pub fn multiply(names: &mut Names, layout: &Layout) -> Result<String> {
    let Layout {
        first,
        second,
        first_top,
        sign,
        second_sign: index,
        spare: sum,
        length,
        ..
    } = layout;
    let (begin, normalise) = (begin(names, layout, false)?, layout.ends(names)?.normalise);
    let top = length - 1;
    let (clear, halve) = (upwards("sta", sum, top), downwards("ror", sum, top));
    let byte_down = copy('y', sum, &format!("{sum}+1"), top - 1);
    let steps = layout.either("ldx #8", format!("cpx #{top}\nldx #8\nbcc 1f\nldx #5\n1:"));
    let (add, result) = (combine("adc", sum, first, top), copy('a', first, sum, top));
    Ok(format!(
        "           {begin}
                    lda #0
                    {clear}
                    tax
        @byte:      stx {index}
                    ldy {second},x
                    bne @bits
                    ldy {sum}
                    sty {second}
                    {byte_down}
                    sta {sum}+{top}-1
                    lda #0
                    beq @next
        @bits:      sty {second}
                    {steps}
                    lsr {second}
        @bit:       bcc 1f
                    tay
                    clc
                    {add}
                    tya
                    adc {first_top}
        1:          ror
                    {halve}
                    ror {second}
                    dex
                    bne @bit
        @next:      ldx {index}
                    inx
                    cpx #{length}
                    beq @done
                    ldy {second}
                    beq @byte
                    inc {sign}
                    bne @byte
        @done:      sta {first_top}
                    {result}
                    lda {sign}
                    and #7
                    ora {second}
                    jmp {normalise}"
    ))
}

/// Compares a number whose top byte is in A with the second significand, and subtracts that if it
/// can. Leaves the carry set if it did. `@subtract` is for when the answer is known.
fn reduce(layout: &Layout, at: &str) -> String {
    let Layout {
        second, second_top, ..
    } = layout;
    let top = layout.length - 1;
    let compare = each((0..top).rev(), |n| {
        format!("bne @subtract\nldy {at}+{n}\ncpy {second}+{n}\nbcc @reduced")
    });
    let subtract = combine("sbc", at, second, top);
    format!(
        "           cmp {second_top}
                    bcc @reduced
                    {compare}
        @subtract:  tay
                    {subtract}
                    tya
                    sbc {second_top}
                    sec
        @reduced:"
    )
}

/// Shift and subtract, with the remainder's top byte in A. A byte of the quotient is complete when
/// the marker bit that it began with falls out.
pub fn divide(names: &mut Names, layout: &Layout) -> Result<String> {
    let Layout {
        first,
        first_top,
        second_sign: bits,
        spare: rest,
        length,
        leading,
        ..
    } = layout;
    let (begin, normalise) = (begin(names, layout, true)?, layout.ends(names)?.normalise);
    let (top, marker) = (length - 1, 0x80 / leading);
    let (start, any) = (copy('a', rest, first, top), upwards("ora", rest, top));
    let double = each(1..top, |n| format!("rol {rest}+{n}"));
    let reduce = reduce(layout, rest);
    Ok(format!(
        "           {begin}
                    {start}
                    ldx #{length}
                    lda #{marker}
                    sta {bits}
                    lda {first_top}
                    bne @compare
        @byte:      tay
                    lda {bits}
                    sta {first},x
                    lda #1
                    cpx #0
                    bne 1f
                    lda #$40
        1:          sta {bits}
                    tya
        @bit:       asl {rest}
                    {double}
                    rol
                    bcs @subtract
        @compare:   {reduce}
                    rol {bits}
                    bcc @bit
                    dex
                    bpl @byte
                    {any}
                    cmp #1
                    lda {bits}
                    ror
                    ror
                    ror
                    jmp {normalise}"
    ))
}

/// Long division, which is exact, until the first exponent has come down to the second.
pub fn remainder(names: &mut Names, layout: &Layout) -> Result<String> {
    let Layout {
        first,
        first_top,
        exponent,
        spare,
        ..
    } = layout;
    let (unpack, ends) = (
        layout.routine(names, Part::UnpackBoth)?,
        layout.ends(names)?,
    );
    let Ends {
        normalise,
        round,
        nan,
        zero,
        ..
    } = ends;
    let (top, reduce) = (layout.length - 1, reduce(layout, first));
    let double = each(1..top, |n| format!("rol {first}+{n}"));
    let any = upwards("ora", first, top);
    Ok(format!(
        "           jsr {unpack}
                    lda {exponent}+1
                    cmp #{INFINITE}
                    bpl @nan
                    ldx {spare}+1
                    inx
                    txa
                    and #$20
                    beq @defined
        @nan:       jmp {nan}
        @defined:   lda {exponent}
                    cmp {spare}
                    lda {exponent}+1
                    sbc {spare}+1
                    bpl @divide
                    lda #0
                    jmp {round}
        @divide:    lda {first_top}
                    bne @compare
        @bit:       txa
                    bne 1f
                    dec {exponent}+1
        1:          dec {exponent}
                    tya
                    asl {first}
                    {double}
                    rol
                    bcs @subtract
        @compare:   {reduce}
                    tay
                    ldx {exponent}
                    cpx {spare}
                    bne @bit
                    lda {exponent}+1
                    cmp {spare}+1
                    bne @bit
                    tya
                    sta {first_top}
                    {any}
                    bne 1f
                    jmp {zero}
        1:          lda #0
                    jmp {normalise}"
    ))
}

/// Brings down two bits for each bit of the root. The trial divisor is four times the root so far,
/// plus one. No root lies halfway between two floats, so that one can serve as the sticky bit.
pub fn square_root(names: &mut Names, layout: &Layout) -> Result<String> {
    let Layout {
        first,
        second: trial,
        sign,
        exponent,
        spare: rest,
        length,
        leading,
        ..
    } = layout;
    let (unpack, ends) = (layout.routine(names, Part::Unpack)?, layout.ends(names)?);
    let Ends { round, nan, .. } = ends;
    let (size, format) = (length + 1, layout.format);
    names.transfer(3 * size + 2);
    let (bias, steps) = (format.bias(), format.precision() + 1);
    let double =
        |at: &str, count| format!("asl {at}\n") + &each(1..count, |n| format!("rol {at}+{n}"));
    let align = "jsr @bring\n".repeat(leading.leading_zeros() as usize);
    let (bring, take) = (double(first, *length), upwards("rol", rest, size));
    let compare = each((1..size).rev(), |n| {
        format!("lda {rest}+{n}\ncmp {trial}+{n}\nbne @compared")
    });
    let (subtract, grow) = (combine("sbc", rest, trial, size), double(trial, size));
    let (halve, result) = (
        downwards("ror", trial, size),
        copy('x', first, trial, *length),
    );
    Ok(format!(
        "           jsr {unpack}
                    lda {exponent}+1
                    cmp #{NAN}
                    beq @nan
                    cmp #{ZERO}
                    beq @same
                    bit {sign}
                    bmi @nan
                    cmp #{INFINITE}
                    bne @finite
        @same:      jmp {round}
        @nan:       jmp {nan}
        @finite:    {align}
                    lda #0
                    ldx #{length}
        1:          sta {rest},x
                    sta {trial},x
                    dex
                    bpl 1b
                    inc {trial}
                    ldx #{steps}
                    clc
                    lda {exponent}
                    adc #<{bias}
                    sta {exponent}
                    lda {exponent}+1
                    adc #>{bias}
                    lsr
                    sta {exponent}+1
                    ror {exponent}
                    bcc @even
        @step:      jsr @bring
        @even:      jsr @bring
                    {compare}
                    lda {rest}
                    cmp {trial}
        @compared:  ldy #3
                    bcc @grow
                    {subtract}
                    ldy #7
        @grow:      {grow}
                    tya
                    eor {trial}
                    sta {trial}
                    dex
                    bne @step
                    ldx #3
        1:          clc
                    {halve}
                    ror
                    dex
                    bne 1b
                    {result}
                    jmp {round}
        @bring:     {bring}
                    {take}
                    rts"
    ))
}
