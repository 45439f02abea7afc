//! Conversions between the formats, and to and from whole numbers.

use super::{Ends, Layout, NAN, Names, Part, copy, downwards, each, halve, upwards};
use crate::error::Result;
use crate::word::float::{Format, Rounding};

/// Unpacks, and leaves the exponent in X and A.
fn begin(names: &mut Names, layout: &Layout, if_nan: &str) -> Result<String> {
    let (unpack, exponent) = (layout.routine(names, Part::Unpack)?, &layout.exponent);
    Ok(format!(
        "   jsr {unpack}
            ldx {exponent}
            lda {exponent}+1
            cmp #{NAN}
            bne 1f
            jmp {if_nan}
        1:"
    ))
}

/// Moves the exponent in X and A to another format.
fn rebias(from: &Layout, to: &Layout) -> String {
    let change = i32::from(to.format.bias()) - i32::from(from.format.bias());
    let exponent = &to.exponent;
    format!("tay\ntxa\nclc\nadc #<{change}\nsta {exponent}\ntya\nadc #>{change}\nsta {exponent}+1")
}

pub fn widen(names: &mut Names, single: &Layout) -> Result<String> {
    let double = &Layout::new(names, Format::Double);
    let Ends { round, nan, .. } = double.ends(names)?;
    let (begin, rebias) = (begin(names, single, &nan)?, rebias(single, double));
    let first = &single.first;
    let upper = &format!("{first}+4");
    let (halve, clear) = (downwards("ror", upper, 2), upwards("stx", first, 3));
    let up = copy('a', upper, first, 4);
    Ok(format!(
        "   {begin}
            {rebias}
            {up}
            lda #0
            ldx #3
        1:  lsr {upper}+2
            {halve}
            ror
            dex
            bne 1b
            sta {first}+3
            {clear}
            txa
            jmp {round}"
    ))
}

pub fn narrow(names: &mut Names, double: &Layout) -> Result<String> {
    let single = &Layout::new(names, Format::Single);
    let Ends { round, nan, .. } = single.ends(names)?;
    let (begin, rebias) = (begin(names, double, &nan)?, rebias(double, single));
    let first = &single.first;
    let upper = &format!("{first}+4");
    let (double, any) = (upwards("rol", upper, 3), upwards("ora", first, 2));
    let down = copy('x', first, upper, 4);
    Ok(format!(
        "   {begin}
            {rebias}
            ldx #3
        1:  asl {first}+3
            {double}
            dex
            bne 1b
            lda {first}+2
            {any}
            beq 1f
            lda #1
        1:  ora {first}+3
            {down}
            jmp {round}"
    ))
}

/// Shifts the fraction out into the guard byte, and adds one if that says so.
pub fn whole(names: &mut Names, layout: &Layout, rounding: Rounding) -> Result<String> {
    let Layout {
        first,
        sign,
        exponent,
        length,
        format,
        ..
    } = layout;
    let Ends {
        normalise,
        round,
        nan,
        zero,
        ..
    } = layout.ends(names)?;
    let (begin, shift) = (begin(names, layout, &nan)?, layout.shift_down(first));
    let (units, all) = (format.bias() + format.precision() - 1, 8 * (length + 1));
    let unless_up = match rounding {
        Rounding::Floor => format!("tax\nbeq @whole\nbit {sign}\nbpl @whole"),
        Rounding::Ceiling => format!("tax\nbeq @whole\nbit {sign}\nbmi @whole"),
        Rounding::Truncate => "jmp @whole".into(),
        Rounding::TiesAway => "tax\nbpl @whole".into(),
        Rounding::TiesEven => {
            format!("cmp #$80\nbcc @whole\nbne @up\nlda {first}\nlsr\nbcc @whole")
        }
    };
    let increment = each(0..*length, |n| format!("inc {first}+{n}\nbne @whole"));
    let any = upwards("ora", first, *length);
    Ok(format!(
        "           {begin}
                    lda #<{units}
                    clc
                    sbc {exponent}
                    tay
                    lda #>{units}
                    sbc {exponent}+1
                    bpl @fraction
                    lda #0
                    jmp {round}
        @fraction:  bne 1f
                    cpy #{all}
                    bcc 2f
        1:          ldy #{all}
        2:          iny
                    {shift}
                    {unless_up}
        @up:        {increment}
        @whole:     lda #0
                    {any}
                    bne 1f
                    jmp {zero}
        1:          lda #<{units}
                    sta {exponent}
                    lda #>{units}
                    sta {exponent}+1
                    lda #0
                    jmp {normalise}"
    ))
}

fn negate(at: &str, size: usize) -> String {
    let byte = |at: &str| format!("lda #0\nsbc {at}\nsta {at}");
    match size {
        ..=2 => "sec\n".to_owned() + &each(0..size, |n| byte(&format!("{at}+{n}"))),
        _ => format!(
            "sec\nldx #0\nldy #{size}\n8: {}\ninx\ndey\nbne 8b",
            byte(&format!("{at},x"))
        ),
    }
}

/// The sign waits on the stack, since a long integer covers its place and the exponent's.
pub fn from_integer(
    names: &mut Names,
    layout: &Layout,
    signed: bool,
    size: usize,
) -> Result<String> {
    let Layout {
        first,
        sign,
        exponent,
        length,
        format,
        ..
    } = layout;
    names.transfer(size);
    let normalise = layout.ends(names)?.normalise;
    let receive = each(0..size.min(3), |n| {
        format!("{} {first}+{n}", ["sta", "stx", "sty"][n])
    });
    let (take_sign, give_sign) = match signed {
        true => (
            format!(
                "lda {first}+{size}-1\npha\nbpl 1f\n{}\n1:",
                negate(first, size)
            ),
            "pla",
        ),
        false => (String::new(), "lda #0"),
    };
    // These leave the guard byte in X, and in Y how many bits the integer has moved down.
    let (room, mut units) = (
        format.precision() / 8,
        format.bias() + format.precision() - 1,
    );
    let place = if let Some(gap) = usize::from(room).checked_sub(size) {
        units -= 8 * gap as u16;
        let up = each((0..size).rev(), |n| {
            format!("lda {first}+{n}\nsta {first}+{n}+{gap}")
        });
        let unused = (0..gap).chain(gap + size..*length);
        up + "ldx #0\nldy #0\n" + &each(unused, |n| format!("stx {first}+{n}"))
    } else {
        "ldx #0\nldy #0\n".to_owned() + &reduce(layout, size)
    };
    Ok(format!(
        "   {receive}
            {take_sign}
            {place}
            {give_sign}
            sta {sign}
            tya
            clc
            adc #<{units}
            sta {exponent}
            lda #0
            adc #>{units}
            sta {exponent}+1
            txa
            jmp {normalise}"
    ))
}

/// Shifts an integer down until it fits in a significand.
fn reduce(layout: &Layout, size: usize) -> String {
    let Layout {
        first,
        first_top,
        sign: above,
        length,
        ..
    } = layout;
    let kept = length + 1;
    let bytes = if size > kept {
        let any = upwards("ora", &format!("{first}+{kept}"), size - kept);
        let down = copy('a', first, &format!("{first}+1"), size - 1);
        format!(
            "@bytes:    lda #0
                        {any}
                        beq @bits
                        txa
                        beq 1f
                        lda #1
            1:          ora {first}
                        tax
                        {down}
                        lda #0
                        sta {first}+{size}-1
                        tya
                        clc
                        adc #8
                        tay
                        bne @bytes"
        )
    } else {
        String::new()
    };
    let excess = layout.either("lda #0", format!("lda {first_top}\nand #$e0"));
    let halve = halve(first, *length);
    format!(
        "           {bytes}
        @bits:      {excess}
                    ora {above}
                    beq @fits
                    txa
                    lsr {above}
                    {halve}
                    tax
                    iny
                    bne @bits
        @fits:"
    )
}

pub fn to_integer(names: &mut Names, layout: &Layout, signed: bool, size: usize) -> Result<String> {
    let Layout {
        first,
        sign,
        exponent,
        length,
        format,
        ..
    } = layout;
    names.transfer(size);
    let begin = begin(names, layout, "@zero")?;
    let (bias, point, top) = (format.bias(), format.precision() - 1, length - 1);
    let bits = 8 * size as u16 - u16::from(signed);
    let fill = |from: usize| match size.saturating_sub(from) {
        count @ ..=4 => upwards("sta", &format!("{first}+{from}"), count),
        count => format!("ldy #{count}\n8: sta {first}+{from}-1,y\ndey\nbne 8b"),
    };
    let (all, extend) = (fill(0), fill(*length));
    let (take_sign, limit, give_sign) = match signed {
        true => (
            format!("lda {sign}\npha"),
            format!(
                "   ldx #$7f\nlda #$ff\nbit {sign}\nbpl 1f\ninx\nlda #0
                 1: {all}\nstx {first}+{size}-1\nrts"
            ),
            format!("pla\nbpl 1f\n{}\n1:", negate(first, size)),
        ),
        false => (String::new(), "lda #$ff\nbne @fill".into(), String::new()),
    };
    let negative = if signed {
        String::new()
    } else {
        format!("bit {sign}\nbmi @zero")
    };
    let up = if bits > point + 1 {
        let double = each(1..size, |n| format!("rol {first}+{n}"));
        format!("1: cpx #{point}+1\nbcc @bytes\nasl {first}\n{double}\ndex\nbne 1b")
    } else {
        String::new()
    };
    let byte_down = copy('a', first, &format!("{first}+1"), top);
    let halve = downwards("ror", first, top);
    Ok(format!(
        "           {begin}
                    {negative}
                    txa
                    sec
                    sbc #<{bias}
                    tax
                    lda {exponent}+1
                    sbc #>{bias}
                    bmi @zero
                    bne @limit
                    cpx #{bits}
                    bcc @fits
        @limit:     {limit}
        @zero:      lda #0
        @fill:      {all}
                    rts
        @fits:      {take_sign}
                    lda #0
                    {extend}
                    {up}
        @bytes:     cpx #{point}-7
                    bcs @count
                    {byte_down}
                    lda #0
                    sta {first}+{top}
                    txa
                    adc #8
                    tax
                    bne @bytes
        @bits:      lsr {first}+{top}
                    {halve}
                    inx
        @count:     cpx #{point}
                    bcc @bits
                    {give_sign}
                    rts"
    ))
}
