//! Multiplication, division and bit counts, written for the operands' real sizes.

use super::{Names, Product, Quotient, Routine};
use crate::error::Result;
use crate::word::Bits;

/// Taking this from a byte until nothing is left is no slower than long division.
const LARGE_DIVISOR: u8 = 12;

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
    unrolled: bool,
) -> String {
    let area = names.transfer(short + 2 * long);
    let sum = short + long;
    if (short, long, product) == (1, 2, 2) {
        return receive(&area, sum) + &word_by_byte(&area);
    }
    let mut top = long - 1;
    let mut text =
        receive(&area, sum) + "lda #0\n" + &each(0..top, |n| format!("sta {area}+{}", sum + n));
    for byte in 0..short {
        if product - byte <= top {
            top -= 1;
            text += &format!("lda {area}+{}\n", sum + top);
        }
        // Where one byte is left to find, the loop can end with the multiplier's last bit.
        if product - byte == 1 {
            let always = if byte == 0 { "beq" } else { "jmp" };
            return format!(
                "   {text}
                    {always} 3f
                1:  clc
                    adc {area}+{short}
                2:  asl {area}+{short}
                3:  lsr {area}+{byte}
                    bcs 1b
                    bne 2b
                    rts"
            );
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
        let step = format!(
            "   bcc 2f
                clc
                {lower}
                adc {area}+{short}+{top}
            2:  ror
                {shift}
                ror {area}+{byte}
            "
        );
        text += &match unrolled {
            true => format!("lsr {area}+{byte}\n{}", step.repeat(8)),
            false => format!("ldx #8\nlsr {area}+{byte}\n1: {step}\ndex\nbne 1b\n"),
        };
    }
    text + "rts"
}

/// Adds the word as it doubles, in X and A, until the byte has no bit left.
fn word_by_byte(area: &str) -> String {
    format!(
        "   lda #0
            tax
            beq 3f
        1:  clc
            tay
            txa
            adc {area}+1
            tax
            tya
            adc {area}+2
        2:  asl {area}+1
            rol {area}+2
        3:  lsr {area}
            bcs 1b
            bne 2b
            stx {area}
            rts"
    )
}

/// Shift and subtract. The remainder's top byte stays in A.
pub fn divide(names: &mut Names, shape: Quotient) -> Result<String> {
    let Quotient {
        dividend,
        divisor,
        skips,
    } = shape;
    let area = names.transfer(dividend + 2 * divisor);
    let (remainder, top) = (dividend + divisor, divisor - 1);
    let receive = receive(&area, remainder);
    let start = match skips {
        true if divisor == 1 => return Ok(receive + &divide_by_byte(&area, dividend)),
        true => skip_bytes(names, &area, shape)?,
        false => {
            let clear = each(0..top, |n| format!("sta {area}+{}", remainder + n));
            format!("lda #0\n{clear}ldx #8*{dividend}")
        }
    };
    // The remainder is no longer than what has been shifted into it.
    let overflow = if dividend > divisor { "bcs 2f" } else { "" };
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
    Ok(format!(
        "   {receive}
            {start}
        1:  asl {area}
            {shift}
            rol
            {overflow}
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
    ))
}

/// A byte of the dividend at a time. One that is below the divisor, with nothing left over from
/// those above it, is the remainder at once.
fn divide_by_byte(area: &str, dividend: usize) -> String {
    let byte = |n| {
        // The remainder is no longer than what has been shifted into it.
        let [left_over, overflow, mend] = match n + 1 == dividend {
            true => [""; 3],
            false => ["tax\nbne 1f", "bcs 4f", "sec"],
        };
        // The first byte holds a large divisor so few times that they are sooner counted.
        let count = match n + 1 == dividend && dividend <= 2 {
            true => format!(
                "   ldy {area}+{dividend}
                    cpy #{LARGE_DIVISOR}
                    bcc 8f
                7:  inx
                    sbc {area}+{dividend}
                    bcs 7b
                    dex
                    stx {area}+{n}
                    adc {area}+{dividend}
                    bcs 6f
                8:"
            ),
            false => String::new(),
        };
        format!(
            "   {left_over}
                lda {area}+{n}
                ldx #0
                cmp {area}+{dividend}
                bcs 2f
                stx {area}+{n}
                bcc 6f
            2:  {count}
                txa
            1:  ldx #8
                asl {area}+{n}
            3:  rol
                {overflow}
                cmp {area}+{dividend}
                bcc 5f
            4:  sbc {area}+{dividend}
                {mend}
            5:  rol {area}+{n}
                dex
                bne 3b
            6:"
        )
    };
    each((0..dividend).rev(), byte) + &format!("sta {area}+{dividend}+1\nrts")
}

/// Hands a divisor whose top byte is zero to a narrower routine. Any other is greater than the
/// dividend's top bytes, so those go into the remainder at once.
fn skip_bytes(names: &mut Names, area: &str, shape: Quotient) -> Result<String> {
    let (dividend, top) = (shape.dividend, shape.divisor - 1);
    let (remainder, rest) = (dividend + shape.divisor, dividend - top);
    let narrower = names.routine(Routine::Divide(Quotient::new(dividend, top, true)))?;
    let copy = |from: usize, to: usize, count: usize| {
        let byte = |n| format!("lda {area}+{}\nsta {area}+{}", from + n, to + n);
        each((0..count).rev(), byte)
    };
    let (widen, take, raise) = (
        copy(remainder - 1, remainder, top),
        copy(rest, remainder, top),
        copy(0, top, rest),
    );
    let clear = each(0..top, |n| format!("sta {area}+{n}"));
    Ok(format!(
        "   lda {area}+{remainder}-1
            bne 4f
            lda {area}
            jsr {narrower}
            {widen}
            lda #0
            sta {area}+{remainder}+{top}
            rts
        4:  {take}
            {raise}
            lda #0
            {clear}
            ldx #8*{rest}"
    ))
}

/// Divides the magnitudes. The remainder has the dividend's sign.
pub fn divide_signed(names: &mut Names, shape: Quotient) -> Result<String> {
    let (dividend, divisor) = (shape.dividend, shape.divisor);
    let unsigned = names.routine(Routine::Divide(shape))?;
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
    if size <= 2 && kind != Bits::Reversed {
        return count_bits(kind, size);
    }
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

/// Of the bytes in A and X. Each loop ends as soon as there is nothing left to count.
fn count_bits(kind: Bits, size: usize) -> String {
    let zeroes = |shift| format!("1: sec\n2: iny\n{shift}\nbcc 2b\ntya\nrts");
    let ones = "1: iny\n2: asl\nbcs 1b\nbne 2b\n";
    let body = match (kind, size) {
        (Bits::Ones, 1) => format!("{ones}tya\nrts"),
        (Bits::Ones, _) => format!("{ones}txa\ndey\n{ones}tya\nrts"),
        (Bits::LeadingZeros, 1) => zeroes("rol"),
        (Bits::LeadingZeros, _) => {
            format!("cpx #0\nbne 3f\nldy #7\nbne 1f\n3: txa\n{}", zeroes("rol"))
        }
        (_, 1) => zeroes("ror"),
        _ => format!("cmp #0\nbne 1f\nldy #7\ntxa\n{}", zeroes("ror")),
    };
    format!("ldy #$ff\n{body}")
}
