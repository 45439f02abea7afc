//! Which bits of a byte or a carry are known.

use super::Op;

/// Every 1 in `least` is certainly set, and every 0 in `most` certainly clear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Known {
    pub least: u8,
    pub most: u8,
}

impl Known {
    pub const BYTE: Self = Self {
        least: 0,
        most: 0xff,
    };
    pub const BIT: Self = Self { least: 0, most: 1 };

    pub fn exactly(bits: u8) -> Self {
        Self {
            least: bits,
            most: bits,
        }
    }

    pub fn value(self) -> Option<u8> {
        (self.least == self.most).then_some(self.least)
    }

    fn map(self, monotone: impl Fn(u8) -> u8) -> Self {
        Self {
            least: monotone(self.least),
            most: monotone(self.most),
        }
    }

    fn join(self, other: Self, monotone: impl Fn(u8, u8) -> u8) -> Self {
        Self {
            least: monotone(self.least, other.least),
            most: monotone(self.most, other.most),
        }
    }

    fn not(self) -> Self {
        Self {
            least: !self.most,
            most: !self.least,
        }
    }

    fn xor(self, other: Self) -> Self {
        let unknown = (self.least ^ self.most) | (other.least ^ other.most);
        let bits = self.least ^ other.least;
        Self {
            least: bits & !unknown,
            most: bits | unknown,
        }
    }

    /// A carry into a bit that is the same for the least and the greatest sum is known.
    fn add(self, other: Self, carry: Self) -> [Self; 2] {
        let sum = |a: u8, b: u8, carry: u8| u16::from(a) + u16::from(b) + u16::from(carry);
        let (low, high) = (
            sum(self.least, other.least, carry.least),
            sum(self.most, other.most, carry.most),
        );
        let carries = Self {
            least: low as u8 ^ self.least ^ other.least,
            most: high as u8 ^ self.most ^ other.most,
        };
        [
            self.xor(other).xor(carries),
            Self {
                least: (low >> 8) as u8,
                most: (high >> 8) as u8,
            },
        ]
    }

    /// What is known of an operation's byte and carry.
    pub fn results(op: Op, args: &[Self]) -> [Self; 2] {
        let byte = match (op, args) {
            (Op::Add, &[a, b, carry]) => return a.add(b, carry),
            (Op::Subtract, &[a, b, carry]) => return a.add(b.not(), carry),
            (Op::ShiftLeft, &[a, carry]) => {
                return [a.join(carry, |a, c| a << 1 | c), a.map(|a| a >> 7)];
            }
            (Op::ShiftRight, &[a, carry]) => {
                return [a.join(carry, |a, c| a >> 1 | c << 7), a.map(|a| a & 1)];
            }
            (Op::And, &[a, b]) => a.join(b, |a, b| a & b),
            (Op::Or, &[a, b]) => a.join(b, |a, b| a | b),
            (Op::Xor, &[a, b]) => a.xor(b),
            (Op::Sign, &[a]) => a.map(|a| (a as i8 >> 7) as u8),
            (Op::Step(step), &[a]) => a.add(Self::exactly(step as u8), Self::exactly(0))[0],
            _ => return [Self::BYTE; 2],
        };
        [byte, Self::BIT]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sum_agrees_with_what_is_known_of_it() {
        let patterns = [0x00, 0x01, 0x0f, 0x55, 0x80, 0x81, 0xf0, 0xff];
        for (a, b) in (0..=255u8).flat_map(|a| patterns.map(|b| (a, b))) {
            for (hidden, carry) in patterns.into_iter().flat_map(|h| [(h, 0), (h, 1)]) {
                let blur = |bits: u8, hidden: u8| Known {
                    least: bits & !hidden,
                    most: bits | hidden,
                };
                let args = [
                    blur(a, hidden),
                    blur(b, hidden >> 3),
                    blur(carry, hidden >> 7),
                ];
                let sum = (u16::from(a) + u16::from(b) + u16::from(carry)).to_le_bytes();
                for (known, real) in Known::results(Op::Add, &args).into_iter().zip(sum) {
                    assert!(
                        known.least & !real == 0 && real & !known.most == 0,
                        "{args:?}"
                    );
                }
            }
        }
    }
}
