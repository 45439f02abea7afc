//! Multiplication, division and bit counts, written for the operands' real sizes.

use super::{Names, Product, Routine};
use crate::error::Result;
use crate::word::Bits;

pub fn each(offsets: impl Iterator<Item = usize>, line: impl Fn(usize) -> String) -> String {
    offsets.map(|offset| line(offset) + "\n").collect()
}

/// Puts the operand bytes that came in registers with the others.
pub fn receive(area: &str, bytes: usize) -> String {
    each(0..bytes.min(3), |n| {
        format!("{} {area}+{n}", ["sta", "stx", "sty"][n])
    })
}

/// Shift and add, a byte of the short operand at a time. The running sum's top byte stays in A,
/// and the sum narrows as its upper bytes fall outside the product.
pub fn multiply(
    names: &mut Names,
    Product {
        short,
        long,
        size: product,
    }: Product,
) -> String {
    let area = names.transfer(short + 2 * long);
    let sum = short + long;
    let mut top = long - 1;
    let mut text =
        receive(&area, sum) + "lda #0\n" + &each(0..top, |n| format!("sta {area}+{}", sum + n));
    for byte in 0..short {
        if product - byte <= top {
            top -= 1;
            text += &format!("lda {area}+{}\n", sum + top);
        }
        let add = |n| {
            format!(
                "lda {area}+{0}\nadc {area}+{1}\nsta {area}+{0}",
                sum + n,
                short + n
            )
        };
        let lower = if top == 0 {
            String::new()
        } else {
            format!("tay\n{}tya", each(0..top, add))
        };
        let shift = each((0..top).rev(), |n| format!("ror {area}+{}", sum + n));
        text += &format!(
            "   ldx #8
                lsr {area}+{byte}
            1:  bcc 2f
                clc
                {lower}
                adc {area}+{short}+{top}
            2:  ror
                {shift}
                ror {area}+{byte}
                dex
                bne 1b
            "
        );
    }
    text + &format!("sta {area}+{}\nrts", sum + top)
}

/// Shift and subtract. The remainder's top byte stays in A.
pub fn divide(names: &mut Names, dividend: usize, divisor: usize) -> String {
    let area = names.transfer(dividend + 2 * divisor);
    let (remainder, top) = (dividend + divisor, divisor - 1);
    let receive = receive(&area, remainder);
    let clear = each(0..top, |n| format!("sta {area}+{}", remainder + n));
    let shift = each((1..dividend).chain(remainder..remainder + top), |n| {
        format!("rol {area}+{n}")
    });
    let compare = each((0..top).rev(), |n| {
        format!(
            "bne 2f\nldy {area}+{}\ncpy {area}+{}\nbcc 3f",
            remainder + n,
            dividend + n
        )
    });
    let subtract = |n| {
        format!(
            "lda {area}+{0}\nsbc {area}+{1}\nsta {area}+{0}",
            remainder + n,
            dividend + n
        )
    };
    let lower = if top == 0 {
        String::new()
    } else {
        format!("tay\n{}tya", each(0..top, subtract))
    };
    format!(
        "   {receive}
            lda #0
            {clear}
            ldx #8*{dividend}
        1:  asl {area}
            {shift}
            rol
            bcs 2f
            cmp {area}+{dividend}+{top}
            bcc 3f
            {compare}
        2:  {lower}
            sbc {area}+{dividend}+{top}
            inc {area}
        3:  dex
            bne 1b
            sta {area}+{remainder}+{top}
            rts"
    )
}

/// Divides the magnitudes. The remainder has the dividend's sign.
pub fn divide_signed(names: &mut Names, dividend: usize, divisor: usize) -> Result<String> {
    let unsigned = names.routine(Routine::Divide {
        signed: false,
        dividend,
        divisor,
    })?;
    let area = names.transfer(3);
    let remainder = dividend + divisor;
    let receive = receive(&area, remainder);
    let negate = |start, size| format!("bpl 1f\nldx #{start}\nldy #{size}\njsr 2f\n1:");
    let (first, second, last) = (
        negate(0, dividend),
        negate(dividend, divisor),
        negate(remainder, divisor),
    );
    Ok(format!(
        "   {receive}
            lda {area}+{dividend}-1
            pha
            {first}
            pla
            pha
            eor {area}+{remainder}-1
            pha
            lda {area}+{remainder}-1
            {second}
            lda {area}
            ldx {area}+1
            ldy {area}+2
            jsr {unsigned}
            pla
            {first}
            pla
            {last}
            rts
        2:  sec
        3:  lda #0
            sbc {area},x
            sta {area},x
            inx
            dey
            bne 3b
            rts"
    ))
}

pub fn bits(names: &mut Names, kind: Bits, size: usize) -> String {
    let area = names.transfer(if kind == Bits::Reversed {
        2 * size
    } else {
        size
    });
    let up = |start| each(start..start + size, |n| format!("rol {area}+{n}"));
    let down = each((0..size).rev(), |n| format!("ror {area}+{n}"));
    let step = match kind {
        Bits::Ones => down + "adc #0",
        Bits::LeadingZeros => up(0) + "bcs 2f\nadc #1",
        Bits::TrailingZeros => down + "bcs 2f\nadc #1",
        Bits::Reversed => down + &up(size),
    };
    format!(
        "{}lda #0\nldx #8*{size}\n1: {step}\ndex\nbne 1b\n2: rts",
        receive(&area, size)
    )
}
