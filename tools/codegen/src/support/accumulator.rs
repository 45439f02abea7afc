//! Routines that work on one wide number, the *accumulator*. The address of the other operand comes
//! in A and X, and a count of bits in A.

use super::arithmetic::each;
use super::{Names, Routine, area};
use crate::error::Result;
use crate::module::Home;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    Load,
    Store,
    Add,
    Subtract,
    Multiply,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    RotateLeft,
}

impl Action {
    /// The length of its routine, for numbers of `size` bytes.
    pub fn bytes(self, size: usize) -> usize {
        match self {
            Self::Load | Self::Store => 15,
            Self::And | Self::Or | Self::Xor => 18,
            Self::Add | Self::Subtract => 22,
            Self::Multiply => 31 + 4 * size,
            Self::ShiftLeft | Self::ShiftRight => 7 + 2 * size,
            Self::RotateLeft => 32 + 2 * size,
        }
    }

    /// Roughly, with the call.
    pub fn cycles(self, size: usize) -> usize {
        match self {
            Self::Multiply => 170 * size * size,
            Self::ShiftLeft | Self::ShiftRight => 20 * size * size,
            Self::RotateLeft => 60 * size,
            _ => 25 + 20 * size,
        }
    }
}

pub fn write(names: &mut Names, action: Action, size: usize) -> Result<String> {
    // A product has its first factor above it.
    let room = if action == Action::Multiply {
        2 * size
    } else {
        size
    };
    let number = format!("__accumulator_{}", names.context);
    area(names.module, &number, room, Home::Anywhere);
    let pointer = names.work(3);
    let receive = format!("sta {pointer}\nstx {pointer}+1\n");
    let with = |op: &str| format!("lda {number},y\n{op} ({pointer}),y\nsta {number},y");
    let downwards = |step: String| format!("{receive}ldy #{size}-1\n1: {step}\ndey\nbpl 1b\nrts");
    let upwards = |start: &str, op: &str| {
        let step = with(op);
        format!("{receive}ldy #0\nldx #{size}\n{start}\n1: {step}\niny\ndex\nbne 1b\nrts")
    };
    let repeat = |step: String| format!("tax\nbeq 2f\n1: {step}dex\nbne 1b\n2: rts");
    let left = |from: usize, to: usize| each(from..to, |n| format!("rol {number}+{n}"));
    Ok(match action {
        Action::Load => downwards(format!("lda ({pointer}),y\nsta {number},y")),
        Action::Store => downwards(format!("lda {number},y\nsta ({pointer}),y")),
        Action::And => downwards(with("and")),
        Action::Or => downwards(with("ora")),
        Action::Xor => downwards(with("eor")),
        Action::Add => upwards("clc", "adc"),
        Action::Subtract => upwards("sec", "sbc"),
        Action::ShiftLeft => repeat(format!("asl {number}\n{}", left(1, size))),
        Action::ShiftRight => {
            let rest = each((0..size - 1).rev(), |n| format!("ror {number}+{n}"));
            repeat(format!("lsr {number}+{size}-1\n{rest}"))
        }
        Action::RotateLeft => {
            let bits = repeat(format!("lda {number}+{size}-1\nasl\n{}", left(0, size)));
            format!(
                "3: cmp #8
                    bcc 5f
                    pha
                    ldy {number}+{size}-1
                    ldx #{size}-2
                4:  lda {number},x
                    sta {number}+1,x
                    dex
                    bpl 4b
                    sty {number}
                    pla
                    sbc #8
                    bcs 3b
                5:  {bits}"
            )
        }
        // What the product starts as is all shifted out, and too late to be taken for the factor.
        Action::Multiply => {
            let add = names.routine(Routine::Accumulator(Action::Add, size))?;
            let double = left(1, 2 * size);
            format!(
                "   {receive}
                    ldx #{size}-1
                1:  lda {number},x
                    sta {number}+{size},x
                    dex
                    bpl 1b
                    lda #8*{size}
                    sta {pointer}+2
                2:  asl {number}
                    {double}
                    bcc 3f
                    lda {pointer}
                    ldx {pointer}+1
                    jsr {add}
                3:  dec {pointer}+2
                    bne 2b
                    rts"
            )
        }
    })
}
