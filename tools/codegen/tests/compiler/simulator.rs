//! Runs a .prg on a simulated 6502 with plain RAM, by the protocol of `bench/src/lib.rs`.

use c64_codegen::Program;
use mos6502::cpu::CPU;
use mos6502::instruction::Nmos6502;
use mos6502::memory::Bus;
use mos6502::registers::{StackPointer, Status};

const START_CLOCK: u16 = 0xd7fd;
const OUTPUT: u16 = 0xd7fe;
const EXIT: u16 = 0xd7ff;
/// A write here acknowledges the interrupt, as on the VIC-II.
const ACKNOWLEDGE: u16 = 0xd019;
/// Writing 1 here lets the interrupts begin.
const ENABLE: u16 = 0xd01a;
const SYS_ADDRESS: u16 = 2061;
const CYCLE_LIMIT: u64 = 2_000_000_000;

#[derive(Debug, Default)]
pub struct Run {
    pub output: Vec<u8>,
    /// From the start of the clock to the exit.
    pub cycles: u64,
    /// The address of the `JSR`, if the program panicked.
    pub panic: Option<u16>,
    pub interrupts: u32,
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

/// Memory starts full of rubbish and the decimal flag set, as a real machine's may.
/// Once the program enables them, interrupts come at uneven times.
pub fn run(program: &Program) -> Run {
    let mut bytes: Vec<u8> = (0..0x10000u32)
        .map(|n| (n.wrapping_mul(0x9e37_79b1) >> 17) as u8)
        .collect();
    let start = usize::from(u16::from_le_bytes([program.prg[0], program.prg[1]]));
    bytes[start..][..program.prg.len() - 2].copy_from_slice(&program.prg[2..]);
    bytes[usize::from(ENABLE)] = 0;
    let mut cpu = CPU::new(
        Memory {
            bytes,
            output: Vec::new(),
            last_write: 0,
            interrupting: false,
        },
        Nmos6502,
    );
    cpu.registers.program_counter = SYS_ADDRESS;
    cpu.registers.stack_pointer = StackPointer(0xf6);
    cpu.registers.status.insert(Status::PS_DECIMAL_MODE);

    let panic = program
        .symbols
        .find(c64_symbols::PANIC)
        .map(|symbol| symbol.address);
    let (mut run, mut started, mut next_interrupt) = (Run::default(), 0, 0);
    loop {
        let here = cpu.registers.program_counter;
        assert!(cpu.single_step(), "an illegal instruction at ${here:04X}");
        assert!(cpu.cycles < CYCLE_LIMIT, "still running at ${here:04X}");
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
    Run {
        output: cpu.memory.output,
        cycles: cpu.cycles - started,
        ..run
    }
}
