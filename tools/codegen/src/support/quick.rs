//! Multiplication and division that spend bytes on speed, for busy loops.

use super::arithmetic::{each, receive};
use super::{Names, Product};

/// One byte of `n * n / 4`, for every sum of two bytes.
pub fn quarter_squares(byte: usize) -> Vec<u8> {
    (0..511u32)
        .map(|n| (n * n / 4).to_le_bytes()[byte])
        .collect()
}

/// For two bytes, `a * b` is `(a + b)² / 4 - (a - b)² / 4`. The parts that do not overlap are
/// stored, and the others added to them.
pub fn multiply(names: &mut Names, shape: Product) -> String {
    let (operands, size) = (shape.short + shape.long, shape.size);
    let area = names.transfer(operands + size + 1);
    let [low, high] = [0, 1]
        .map(|byte| names.support.table(names.module, quarter_squares(byte)))
        .map(|table| names.name(table));
    let result = |byte: usize| format!("{area}+{}", operands + byte);

    if shape.long == 1 {
        return multiply_bytes(&area, [&low, &high], size);
    }
    let first_at = |place| shape.parts().find(|(a, b)| a + b == place);
    let stored: Vec<(usize, usize)> = (0..size).step_by(2).filter_map(first_at).collect();
    let added = shape.parts().filter(|part| !stored.contains(part));
    let mut text = receive(&area, operands);
    text += &each(2 * stored.len()..size, |byte| {
        format!("lda #0\nsta {}", result(byte))
    });
    for (a, b) in stored.iter().copied().chain(added) {
        let (place, is_stored) = (a + b, stored.contains(&(a, b)));
        let (a, b) = (format!("{area}+{a}"), format!("{area}+{}", shape.short + b));
        // A part that is to be added waits after the result.
        let kept = result(if is_stored { place } else { size });
        let look_up = |page: usize| match place + 1 < size {
            true => format!(
                "lda {low}+{page},x\nsbc {low},y\nsta {kept}\nlda {high}+{page},x\nsbc {high},y"
            ),
            false => format!("lda {low}+{page},x\nsbc {low},y"),
        };
        let (small, large) = (look_up(0), look_up(256));
        // The top byte of a word is often zero.
        let skip = if !is_stored && shape.short == 1 {
            "beq 4f"
        } else {
            ""
        };
        text += &format!(
            "lda {b}
             {skip}
             sec
             sbc {a}
             bcs 1f
             eor #$ff
             adc #1
          1: tay
             lda {a}
             clc
             adc {b}
             tax
             bcc 2f
             {large}
             jmp 3f
          2: sec
             {small}
          3:
            "
        );
        let (here, above) = (result(place), result(place + 1));
        text += &match (is_stored, place + 1 < size) {
            (true, true) => format!("sta {above}\n"),
            (true, false) => format!("sta {here}\n"),
            (false, false) => format!("clc\nadc {here}\nsta {here}\n4:\n"),
            (false, true) => {
                let onward = each(place + 2..size, |byte| {
                    format!(
                        "{} 4f\ninc {}",
                        if byte == place + 2 { "bcc" } else { "bne" },
                        result(byte)
                    )
                });
                format!(
                    "tay\nlda {kept}\nclc\nadc {here}\nsta {here}\ntya\nadc {above}\nsta {above}\n{onward}4:\n"
                )
            }
        };
    }
    text + "rts"
}

/// The product of A and X, with its top byte in A alone.
fn multiply_bytes(area: &str, [low, high]: [&str; 2], size: usize) -> String {
    let look_up = |page: usize| {
        let rest = format!("sta {area}+2\nlda {high}+{page},x\nsbc {high},y");
        format!(
            "lda {low}+{page},x\nsbc {low},y\n{}\nrts",
            if size > 1 { &rest } else { "" }
        )
    };
    let (small, large) = (look_up(0), look_up(256));
    format!(
        "   sta {area}
            txa
            sec
            sbc {area}
            bcs 1f
            eor #$ff
            adc #1
        1:  tay
            txa
            clc
            adc {area}
            tax
            bcs 2f
            sec
            {small}
        2:  {large}"
    )
}

/// Long division, written out. From the top byte, which is all in A, multiples of the divisor are
/// taken; each lower one is shifted in a bit at a time.
pub fn divide(names: &mut Names, dividend: usize, divisor: u8) -> String {
    let area = names.transfer(dividend + 2);
    let top = dividend - 1;
    let try_taking = |amount: u8| format!("cmp #{amount}\nbcc 1f\nsbc #{amount}\n1:");
    let mut text = match dividend {
        1 => String::new(),
        2 => format!("sta {area}\ntxa\n"),
        _ => receive(&area, dividend) + &format!("lda {area}+{top}\n"),
    };
    text += &format!("ldx #0\nstx {area}+{top}\ncmp #{divisor}\nbcc 2f\n");
    text += &each((0..=divisor.leading_zeros() as usize).rev(), |shift| {
        format!("{} rol {area}+{top}", try_taking(divisor << shift))
    });
    text += "2:\n";
    for byte in (0..top).rev() {
        let step = format!("rol\n{} rol {area}+{byte}\n", try_taking(divisor));
        // A wide number seldom fills its bytes. With nothing left over, a small one is the rest.
        if dividend > 2 {
            text += &format!(
                "   tax
                    bne 4f
                    lda {area}+{byte}
                    cmp #{divisor}
                    bcs 3f
                    stx {area}+{byte}
                    bcc 5f
                3:  txa
                4:
                "
            );
        }
        text += &format!("rol {area}+{byte}\n{}5:\n", step.repeat(8));
    }
    text + "rts"
}
