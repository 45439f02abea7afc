//! The 6502's documented instructions: their opcodes, sizes and cycles.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mode {
    /// Also the accumulator, for shifts.
    Implied,
    Immediate,
    ZeroPage,
    ZeroPageX,
    ZeroPageY,
    Absolute,
    AbsoluteX,
    AbsoluteY,
    IndirectX,
    IndirectY,
    Indirect,
    Relative,
    /// A jump to what the linker places next, which takes no bytes.
    Adjacent,
}

/// No documented instruction has this opcode.
const NONE: u8 = 0xff;

macro_rules! instruction_set {
    ($($name:ident [$($opcode:tt)+])+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Mnemonic {
            $($name),+
        }

        const TABLE: &[(Mnemonic, &str, [u8; 12])] =
            &[$((Mnemonic::$name, stringify!($name), [$($opcode),+])),+];
    };
}

instruction_set! {
    //   none #    zp   zp,x zp,y abs  a,x  a,y  (,x) (),y ()   branch
    Adc [NONE 0x69 0x65 0x75 NONE 0x6d 0x7d 0x79 0x61 0x71 NONE NONE]
    And [NONE 0x29 0x25 0x35 NONE 0x2d 0x3d 0x39 0x21 0x31 NONE NONE]
    Asl [0x0a NONE 0x06 0x16 NONE 0x0e 0x1e NONE NONE NONE NONE NONE]
    Bcc [NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE 0x90]
    Bcs [NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE 0xb0]
    Beq [NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE 0xf0]
    Bit [NONE NONE 0x24 NONE NONE 0x2c NONE NONE NONE NONE NONE NONE]
    Bmi [NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE 0x30]
    Bne [NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE 0xd0]
    Bpl [NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE 0x10]
    Brk [0x00 NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE]
    Bvc [NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE 0x50]
    Bvs [NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE 0x70]
    Clc [0x18 NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE]
    Cld [0xd8 NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE]
    Cli [0x58 NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE]
    Clv [0xb8 NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE]
    Cmp [NONE 0xc9 0xc5 0xd5 NONE 0xcd 0xdd 0xd9 0xc1 0xd1 NONE NONE]
    Cpx [NONE 0xe0 0xe4 NONE NONE 0xec NONE NONE NONE NONE NONE NONE]
    Cpy [NONE 0xc0 0xc4 NONE NONE 0xcc NONE NONE NONE NONE NONE NONE]
    Dec [NONE NONE 0xc6 0xd6 NONE 0xce 0xde NONE NONE NONE NONE NONE]
    Dex [0xca NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE]
    Dey [0x88 NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE]
    Eor [NONE 0x49 0x45 0x55 NONE 0x4d 0x5d 0x59 0x41 0x51 NONE NONE]
    Inc [NONE NONE 0xe6 0xf6 NONE 0xee 0xfe NONE NONE NONE NONE NONE]
    Inx [0xe8 NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE]
    Iny [0xc8 NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE]
    Jmp [NONE NONE NONE NONE NONE 0x4c NONE NONE NONE NONE 0x6c NONE]
    Jsr [NONE NONE NONE NONE NONE 0x20 NONE NONE NONE NONE NONE NONE]
    Lda [NONE 0xa9 0xa5 0xb5 NONE 0xad 0xbd 0xb9 0xa1 0xb1 NONE NONE]
    Ldx [NONE 0xa2 0xa6 NONE 0xb6 0xae NONE 0xbe NONE NONE NONE NONE]
    Ldy [NONE 0xa0 0xa4 0xb4 NONE 0xac 0xbc NONE NONE NONE NONE NONE]
    Lsr [0x4a NONE 0x46 0x56 NONE 0x4e 0x5e NONE NONE NONE NONE NONE]
    Nop [0xea NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE]
    Ora [NONE 0x09 0x05 0x15 NONE 0x0d 0x1d 0x19 0x01 0x11 NONE NONE]
    Pha [0x48 NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE]
    Php [0x08 NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE]
    Pla [0x68 NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE]
    Plp [0x28 NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE]
    Rol [0x2a NONE 0x26 0x36 NONE 0x2e 0x3e NONE NONE NONE NONE NONE]
    Ror [0x6a NONE 0x66 0x76 NONE 0x6e 0x7e NONE NONE NONE NONE NONE]
    Rti [0x40 NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE]
    Rts [0x60 NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE]
    Sbc [NONE 0xe9 0xe5 0xf5 NONE 0xed 0xfd 0xf9 0xe1 0xf1 NONE NONE]
    Sec [0x38 NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE]
    Sed [0xf8 NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE]
    Sei [0x78 NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE]
    Sta [NONE NONE 0x85 0x95 NONE 0x8d 0x9d 0x99 0x81 0x91 NONE NONE]
    Stx [NONE NONE 0x86 NONE 0x96 0x8e NONE NONE NONE NONE NONE NONE]
    Sty [NONE NONE 0x84 0x94 NONE 0x8c NONE NONE NONE NONE NONE NONE]
    Tax [0xaa NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE]
    Tay [0xa8 NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE]
    Tsx [0xba NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE]
    Txa [0x8a NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE]
    Txs [0x9a NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE]
    Tya [0x98 NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE NONE]
}

impl Mode {
    /// Of the whole instruction, in bytes.
    #[inline]
    pub fn size(self) -> u32 {
        match self {
            Self::Adjacent => 0,
            Self::Implied => 1,
            Self::Absolute | Self::AbsoluteX | Self::AbsoluteY | Self::Indirect => 3,
            _ => 2,
        }
    }

    /// What follows the opcode of an instruction at `address` that refers to `target`.
    pub fn operand(self, target: u16, address: u16) -> Result<u16, &'static str> {
        match self {
            Self::Relative => i8::try_from(target.wrapping_sub(address.wrapping_add(2)) as i16)
                .map(|distance| (distance as u8).into())
                .or(Err("a branch cannot reach that far")),
            Self::Indirect if target & 0xff == 0xff => {
                Err("the 6502 misreads a vector at the end of a page")
            }
            _ => Ok(target),
        }
    }

    /// The same mode with a one-byte address.
    #[inline]
    pub fn in_zero_page(self) -> Option<Self> {
        match self {
            Self::Absolute => Some(Self::ZeroPage),
            Self::AbsoluteX => Some(Self::ZeroPageX),
            Self::AbsoluteY => Some(Self::ZeroPageY),
            _ => None,
        }
    }
}

impl Mnemonic {
    pub fn named(name: &str) -> Option<Self> {
        TABLE
            .iter()
            .find(|row| row.1.eq_ignore_ascii_case(name))
            .map(|row| row.0)
    }

    pub fn name(self) -> String {
        TABLE[self as usize].1.to_ascii_lowercase()
    }

    #[inline]
    pub fn opcode(self, mode: Mode) -> Option<u8> {
        let opcode = TABLE[self as usize].2.get(mode as usize).copied();
        opcode.filter(|&opcode| opcode != NONE)
    }

    /// The branch that is taken when this one is not.
    pub fn opposite(self) -> Self {
        use Mnemonic::*;
        let pairs = [(Bcc, Bcs), (Beq, Bne), (Bmi, Bpl), (Bvc, Bvs)];
        let other = |&(a, b)| {
            if self == a {
                Some(b)
            } else {
                (self == b).then_some(a)
            }
        };
        pairs
            .iter()
            .find_map(other)
            .expect("only branches have opposites")
    }

    #[inline]
    pub fn writes_memory(self, mode: Mode) -> bool {
        use Mnemonic::*;
        matches!(self, Sta | Stx | Sty | Asl | Lsr | Rol | Ror | Inc | Dec) && mode != Mode::Implied
    }

    /// With no page crossed, and for a branch that is taken.
    #[inline]
    pub fn cycles(self, mode: Mode) -> u32 {
        use Mnemonic::*;
        let read = match mode {
            Mode::Implied | Mode::Immediate => 2,
            Mode::ZeroPage | Mode::Relative => 3,
            Mode::IndirectY | Mode::Indirect => 5,
            Mode::IndirectX => 6,
            _ => 4,
        };
        let indexed = matches!(mode, Mode::AbsoluteX | Mode::AbsoluteY | Mode::IndirectY);
        match self {
            Jsr | Rts | Rti => 6,
            Pla | Plp => 4,
            Pha | Php => 3,
            Jmp if mode == Mode::Absolute => 3,
            Sta | Stx | Sty => read + u32::from(indexed),
            _ if self.writes_memory(mode) => read + 2 + u32::from(indexed),
            _ => read,
        }
    }
}
