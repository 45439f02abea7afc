//! Which flags are known at the end of each chunk, so that a branch can stand in for a jump.

use super::layout::{Chunk, End, forwards};
use super::{Base, Item, Mnemonic, Mnemonic::*, Mode};

/// The branches that would be taken: by the carry, by Z and by N.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Flags([Option<Mnemonic>; 3]);

impl Flags {
    pub fn branches(self) -> impl Iterator<Item = Mnemonic> {
        self.0.into_iter().flatten()
    }

    pub fn taking(mut self, branch: Mnemonic) -> Self {
        match branch {
            Bcc | Bcs => self.0[0] = Some(branch),
            Beq | Bne => self.0[1] = Some(branch),
            Bmi | Bpl => self.0[2] = Some(branch),
            _ => {}
        }
        self
    }

    fn meet(self, other: Self) -> Self {
        Self(std::array::from_fn(|it| {
            self.0[it].filter(|_| self.0[it] == other.0[it])
        }))
    }

    fn after(self, item: &Item) -> Self {
        let Item::Code(each, _) = item else {
            return Self::default();
        };
        let is_number = (each.mode, each.operand.base) == (Mode::Immediate, Base::Zero);
        let number = is_number.then(|| each.operand.evaluate(0));
        let (zero, sign) = (
            number.map(|it| if it == 0 { Beq } else { Bne }),
            number.map(|it| if it < 0x80 { Bpl } else { Bmi }),
        );
        let carry = self.0[0];
        match each.mnemonic {
            _ if each.mode == Mode::Relative => self,
            Sta | Stx | Sty | Pha => self,
            Clc => self.taking(Bcc),
            Sec => self.taking(Bcs),
            Lda | Ldx | Ldy => Self([carry, zero, sign]),
            Ora => Self([carry, zero.filter(|&it| it == Bne), None]),
            And => Self([carry, None, sign.filter(|&it| it == Bpl)]),
            Lsr => Self([None, None, Some(Bpl)]),
            Eor | Tax | Tay | Txa | Tya | Inc | Inx | Iny | Dec | Dex | Dey | Bit | Pla => {
                Self([carry, None, None])
            }
            _ => Self::default(),
        }
    }
}

pub fn at_ends(chunks: &[Chunk]) -> Vec<Flags> {
    let (mut at_start, mut at_end) = (
        vec![None; chunks.len()],
        vec![Flags::default(); chunks.len()],
    );
    let (order, mut is_new) = (forwards(chunks), vec![false; chunks.len()]);
    (at_start[0], is_new[0]) = (Some(Flags::default()), true);
    while is_new.contains(&true) {
        for &index in &order {
            if !std::mem::take(&mut is_new[index]) {
                continue;
            }
            let (chunk, mut flags) = (&chunks[index], at_start[index].unwrap_or_default());
            for group in chunk.groups() {
                flags = match group {
                    [item] => flags.after(item),
                    _ => group
                        .iter()
                        .fold(flags, |flags, item| flags.meet(flags.after(item))),
                };
            }
            if matches!(chunk.end, End::Table(..) | End::Call) {
                flags = Flags::default();
            }
            at_end[index] = flags;
            for (number, &(to, _)) in chunk.next.iter().enumerate() {
                let flags = match chunk.end {
                    End::Branch(branch) => flags.taking([branch, branch.opposite()][number]),
                    _ => flags,
                };
                let met = Some(at_start[to].map_or(flags, |it: Flags| it.meet(flags)));
                is_new[to] |= std::mem::replace(&mut at_start[to], met) != met;
            }
        }
    }
    at_end
}
