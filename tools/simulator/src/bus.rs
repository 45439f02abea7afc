//! What an instruction puts on the bus of an NMOS 6502, with the accesses that it does not mean.

use mos6502::Variant;
use mos6502::instruction::{AddressingMode as Mode, Instruction::*, Nmos6502};
use mos6502::registers::Registers;

/// One access to an address. A chip cannot tell a dummy from the real thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Read(u16),
    Write(u16),
    /// Made while an index is added, before its carry reaches the high byte.
    DummyRead(u16),
    /// The old value, which an instruction that modifies memory writes back first.
    DummyWrite(u16),
}

impl Access {
    pub fn address(self) -> u16 {
        let (Self::Read(at) | Self::Write(at) | Self::DummyRead(at) | Self::DummyWrite(at)) = self;
        at
    }
}

/// The accesses that the next instruction makes to its operand, unless that is in the zero page.
pub fn accesses(memory: &[u8], registers: &Registers) -> Vec<Access> {
    let byte = |address: u16| memory[usize::from(address)];
    let code = |offset| byte(registers.program_counter.wrapping_add(offset));
    let pointer = |at: u8| u16::from_le_bytes([byte(at.into()), byte(at.wrapping_add(1).into())]);
    let (absolute, x, y) = (
        u16::from_le_bytes([code(1), code(2)]),
        registers.index_x,
        registers.index_y,
    );
    let (instruction, base, index) = match Nmos6502::decode(code(0)) {
        None | Some((JMP | JSR, _)) => return Vec::new(),
        Some((instruction, Mode::Absolute)) => (instruction, absolute, None),
        Some((instruction, Mode::AbsoluteX)) => (instruction, absolute, Some(x)),
        Some((instruction, Mode::AbsoluteY)) => (instruction, absolute, Some(y)),
        Some((instruction, Mode::IndirectIndexedY)) => (instruction, pointer(code(1)), Some(y)),
        Some((instruction, Mode::IndexedIndirectX)) => {
            (instruction, pointer(code(1).wrapping_add(x)), None)
        }
        Some(_) => return Vec::new(),
    };
    let at = base.wrapping_add(index.unwrap_or(0).into());
    let mut accesses = match instruction {
        STA | STX | STY => vec![Access::Write(at)],
        INC | DEC | ASL | LSR | ROL | ROR => {
            vec![Access::Read(at), Access::DummyWrite(at), Access::Write(at)]
        }
        _ => vec![Access::Read(at)],
    };
    // Only a plain read within the page can use what comes back at the first try.
    let early = base & 0xff00 | at & 0xff;
    if index.is_some() && accesses != [Access::Read(early)] {
        accesses.insert(0, Access::DummyRead(early));
    }
    accesses
}

#[cfg(test)]
mod tests {
    use super::Access::*;
    use super::*;

    #[test]
    fn dummy_accesses_are_those_of_the_data_sheet() {
        let cases: [([u8; 3], &[Access]); 6] = [
            ([0xbd, 0x00, 0xdc], &[Read(0xdc10)]), // lda $dc00,x
            ([0xbd, 0xfd, 0xdc], &[DummyRead(0xdc0d), Read(0xdd0d)]), // lda $dcfd,x
            ([0x9d, 0x00, 0xdc], &[DummyRead(0xdc10), Write(0xdc10)]), // sta $dc00,x
            ([0x91, 0x03, 0x00], &[DummyRead(0xd400), Write(0xd400)]), // sta ($03),y
            ([0x81, 0xf3, 0x00], &[Write(0xd400)]), // sta ($f3,x)
            (
                [0xee, 0x19, 0xd0],
                &[Read(0xd019), DummyWrite(0xd019), Write(0xd019)],
            ), // inc $d019
        ];
        let mut registers = Registers::new();
        (registers.program_counter, registers.index_x) = (0, 0x10);
        for (code, expected) in cases {
            let memory = [&code[..], &[0x00, 0xd4]].concat();
            assert_eq!(accesses(&memory, &registers), expected);
        }
    }
}
