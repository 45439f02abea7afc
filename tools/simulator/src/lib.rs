//! Runs a .prg on a simulated 6502 with plain RAM. It is far quicker than VICE, for code that
//! needs no screen.
//!
//! The program talks to it by writing to these addresses, which on a C64 do no harm:
//!
//! | address | a write |
//! |---|---|
//! | $D7FD | starts the clock |
//! | $D7FE | outputs the byte |
//! | $D7FF | ends the run |
//! | $D01A | of 1 lets interrupts come, at uneven times |
//! | $D019 | acknowledges an interrupt |
//!
//! Memory starts full of rubbish and the decimal flag set, as a real machine's may. Every routine
//! in the KERNAL's jump table returns at once.

mod bus;

use c64_memory::machine;
use c64_symbols::Symbols;
use mos6502::cpu::CPU;
use mos6502::instruction::Nmos6502;
use mos6502::memory::Bus;
use mos6502::registers::{Registers, StackPointer, Status};

pub use bus::Access;

const START_CLOCK: u16 = 0xd7fd;
const OUTPUT: u16 = 0xd7fe;
const EXIT: u16 = 0xd7ff;
const ACKNOWLEDGE: u16 = 0xd019;
const ENABLE: u16 = 0xd01a;

const LOAD_ADDRESS: usize = machine::LOAD_ADDRESS as usize;
const IO: usize = machine::IO.start as usize;
const IO_END: usize = machine::IO.end as usize;
const JUMP_TABLE: std::ops::Range<usize> = 0xff81..0xfff6;
const RTS: u8 = 0x60;
const SYS_TOKEN: u8 = 0x9e;
/// Where BASIC leaves the stack pointer for `SYS`.
const STACK_TOP: u8 = 0xf6;
/// Over half an hour of a C64's time.
const CYCLE_LIMIT: u64 = 2_000_000_000;

/// What a program did.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Run {
    pub output: Vec<u8>,
    /// From the start of the clock to the end.
    pub cycles: u64,
    /// For each address, the cycles spent on the instruction there, start-up included.
    pub profile: Vec<u64>,
    /// The address of the `JSR`, if the program panicked.
    pub panic: Option<u16>,
    pub interrupts: u32,
    /// The most bytes that the program had on the hardware stack.
    pub deepest_stack: u8,
}

/// Why a program came to no end.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("a program must load at $0801, start with a SYS line and end below $D000")]
    NotAProgram,
    #[error("the program reached an illegal instruction at ${0:04X}")]
    Illegal(u16),
    #[error("the program is still running, at ${0:04X}, after {1} cycles")]
    Endless(u16, u64),
}

struct Memory {
    bytes: Vec<u8>,
    output: Vec<u8>,
    last_write: u16,
    interrupting: bool,
}

impl Bus for Memory {
    fn get_byte(&mut self, address: u16) -> u8 {
        self.bytes[usize::from(address)]
    }

    fn set_byte(&mut self, address: u16, value: u8) {
        self.bytes[usize::from(address)] = value;
        self.last_write = address;
        self.output.extend((address == OUTPUT).then_some(value));
        self.interrupting &= address != ACKNOWLEDGE;
    }

    fn irq_pending(&mut self) -> bool {
        self.interrupting
    }
}

impl Memory {
    fn holding(body: &[u8]) -> Self {
        let rubbish = |address: u32| (address.wrapping_mul(0x9e37_79b1) >> 17) as u8;
        let mut bytes: Vec<u8> = (0..0x10000).map(rubbish).collect();
        bytes[LOAD_ADDRESS..][..body.len()].copy_from_slice(body);
        bytes[JUMP_TABLE].fill(RTS);
        bytes[usize::from(ENABLE)] = 0;
        Self {
            bytes,
            output: Vec::new(),
            last_write: 0,
            interrupting: false,
        }
    }
}

/// The bytes after the load address, and the address in their `SYS` line.
fn open(prg: &[u8]) -> Option<(&[u8], u16)> {
    let body = prg.strip_prefix(&(LOAD_ADDRESS as u16).to_le_bytes())?;
    let line = body.get(4..)?.strip_prefix(&[SYS_TOKEN])?;
    let number = line.split(|&byte| byte == 0).next()?;
    let start = str::from_utf8(number).ok()?.trim().parse().ok()?;
    (LOAD_ADDRESS + body.len() <= IO).then_some((body, start))
}

/// Runs an uncrunched program until it ends or panics. `symbols` may be empty; then a panic goes
/// unnoticed.
pub fn run(prg: &[u8], symbols: &Symbols) -> Result<Run, Error> {
    run_for(prg, symbols, CYCLE_LIMIT)
}

/// As [`run`], but gives up after `cycle_limit` cycles.
pub fn run_for(prg: &[u8], symbols: &Symbols, cycle_limit: u64) -> Result<Run, Error> {
    watch(prg, symbols, cycle_limit, |_, _| {})
}

/// Runs a program, and returns every access that a real processor would make to $D000-$DFFF.
pub fn io_accesses(prg: &[u8]) -> Result<Vec<Access>, Error> {
    let mut all = Vec::new();
    let in_io = |access: &Access| (IO..IO_END).contains(&access.address().into());
    watch(
        prg,
        &Symbols::default(),
        CYCLE_LIMIT,
        |memory, registers| {
            all.extend(bus::accesses(memory, registers).into_iter().filter(in_io));
        },
    )?;
    Ok(all)
}

/// Shows `watcher` the machine before each instruction.
fn watch(
    prg: &[u8],
    symbols: &Symbols,
    cycle_limit: u64,
    mut watcher: impl FnMut(&[u8], &Registers),
) -> Result<Run, Error> {
    let (body, start) = open(prg).ok_or(Error::NotAProgram)?;
    let mut cpu = CPU::new(Memory::holding(body), Nmos6502);
    cpu.registers.program_counter = start;
    cpu.registers.stack_pointer = StackPointer(STACK_TOP);
    cpu.registers.status.insert(Status::PS_DECIMAL_MODE);

    let panic = symbols.find(c64_symbols::PANIC).map(|it| it.address);
    let mut run = Run {
        profile: vec![0; 0x10000],
        ..Run::default()
    };
    let (mut started, mut next_interrupt, mut lowest) = (0, 0, STACK_TOP);
    loop {
        let (here, before) = (cpu.registers.program_counter, cpu.cycles);
        watcher(&cpu.memory.bytes, &cpu.registers);
        if !cpu.single_step() {
            return Err(Error::Illegal(here));
        }
        if cpu.cycles > cycle_limit {
            return Err(Error::Endless(here, cycle_limit));
        }
        run.profile[usize::from(here)] += cpu.cycles - before;
        lowest = lowest.min(cpu.registers.stack_pointer.0);
        match std::mem::take(&mut cpu.memory.last_write) {
            START_CLOCK => started = cpu.cycles,
            EXIT => break,
            ACKNOWLEDGE => {
                run.interrupts += 1;
                next_interrupt = cpu.cycles + 200 + u64::from(run.interrupts * 37 % 311);
            }
            _ => {}
        }
        if Some(cpu.registers.program_counter) == panic {
            run.panic = Some(here);
            break;
        }
        cpu.memory.interrupting |=
            cpu.memory.bytes[usize::from(ENABLE)] == 1 && cpu.cycles >= next_interrupt;
    }
    Ok(Run {
        output: cpu.memory.output,
        cycles: cpu.cycles - started,
        deepest_stack: STACK_TOP - lowest,
        ..run
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn program(code: &[u8]) -> Vec<u8> {
        [b"\x01\x08\x0b\x08\x0a\x00\x9e2061\0\0\0", code].concat()
    }

    #[test]
    fn the_clock_counts_taken_branches_and_crossed_pages() {
        let code = [
            0x8d, 0xfd, 0xd7, // sta START_CLOCK
            0xa2, 0x02, //       ldx #2           2
            0xbd, 0xff, 0x08, // lda $08ff,x      5 + 5
            0xca, //             dex              2 + 2
            0xd0, 0xfa, //       bne              3 + 2
            0x8e, 0xfe, 0xd7, // stx OUTPUT       4
            0x8d, 0xff, 0xd7, // sta EXIT         4
        ];
        let run = run(&program(&code), &Symbols::default()).unwrap();
        assert_eq!((run.cycles, run.output), (29, vec![0]));
        assert_eq!(run.profile[2061 + 5], 10);
    }

    #[test]
    fn what_is_no_program_is_refused() {
        for file in [&[][..], b"\x00\x10rubbish", &program(&[0; 0xd000])] {
            let outcome = run(file, &Symbols::default());
            assert!(matches!(outcome, Err(Error::NotAProgram)));
        }
    }
}
