//! Banks, vectors, interrupt sources and the KERNAL's jump table.

use mos_hardware::c64::{CPU_PORT, CpuPortFlags, cia1, cia2, sid, vic2};
use mos_hardware::sid::VoiceControlFlags;
use mos_hardware::vic2::{ControlYFlags, IRQEnableFlags, InterruptFlags, Sprites};

use crate::{RasterLine, assembly, global_assembly};

type Vector = *mut unsafe extern "C" fn();

const NMI_VECTOR: Vector = c64_memory::machine::VECTORS as Vector;
const IRQ_VECTOR: Vector = 0xFFFE as Vector;
/// Where the KERNAL sends an NMI while it is banked in.
const KERNAL_NMI_VECTOR: Vector = 0x0318 as Vector;

/// Written to a CIA's interrupt register, this masks all five sources.
pub(super) const NO_CIA_INTERRUPTS: u8 = 0x7F;

// The jump-table routines have names of their own, since llvm-mos's SDK defines `cbm_k_*`.
global_assembly!(
    // An interrupt handler that does nothing.
    ".section .text.c64_ignore_interrupt,\"ax\",@progbits",
    ".global c64_ignore_interrupt",
    "c64_ignore_interrupt:",
    "rti",
    // Result: A is the status register from before.
    ".section .text.c64_disable_interrupts,\"ax\",@progbits",
    ".global c64_disable_interrupts",
    "c64_disable_interrupts:",
    "php",
    "sei",
    "pla",
    "rts",
    // Input: A is that status.
    ".section .text.c64_restore_interrupts,\"ax\",@progbits",
    ".global c64_restore_interrupts",
    "c64_restore_interrupts:",
    "pha",
    "plp",
    "rts",
    // CHROUT. Input: A is PETSCII.
    ".section .text.c64_kernal_print,\"ax\",@progbits",
    ".global c64_kernal_print",
    "c64_kernal_print:",
    "jmp $ffd2",
    // PLOT. Inputs: A is the column, X the row. Clobbers Y.
    ".section .text.c64_kernal_move_cursor,\"ax\",@progbits",
    ".global c64_kernal_move_cursor",
    "c64_kernal_move_cursor:",
    "tay",
    "clc",
    "jmp $fff0",
    // PLOT. Results: A is the column, X the row. Clobbers Y.
    ".section .text.c64_kernal_cursor,\"ax\",@progbits",
    ".global c64_kernal_cursor",
    "c64_kernal_cursor:",
    "sec",
    "jsr $fff0",
    "tya",
    "rts",
    // Goes back to a menu, or else resets. BASIC stays banked out until the KERNAL brings it in,
    // because this code may lie under it.
    ".section .text.c64_leave,\"ax\",@progbits",
    ".global c64_leave",
    "c64_leave:",
    "jsr c64_compare_mark",
    "tax",
    "bne 1f",
    "jmp {back}",
    // Commodore's KERNAL tests memory for two seconds before it sets up the screen.
    "1: lda #$0b",
    "sta $d011",
    "lda #$36",
    "sta $01",
    "jmp ($fffc)";
    back = const super::handover::BACK,
);

unsafe extern "C" {
    pub(super) fn c64_ignore_interrupt();
    fn c64_disable_interrupts() -> u8;
    fn c64_restore_interrupts(status: u8);
    fn c64_kernal_print(petscii: u8);
    fn c64_kernal_move_cursor(column: u8, row: u8);
    fn c64_kernal_cursor() -> u16;
    fn c64_leave() -> !;
}

pub fn take_over() {
    // SAFETY: interrupts are off until no source is left. The hardware vectors are written, through
    // the ROM, before the RAM that holds them is banked in, and the KERNAL's after it is banked
    // out, so RESTORE never finds half a vector.
    unsafe {
        assembly!("sei", "cld");
        for cia in [cia1(), cia2()] {
            cia.interrupt.write(NO_CIA_INTERRUPTS);
            cia.control_a.write(0);
            cia.control_b.write(0);
            cia.interrupt.read();
        }
        stop_video_interrupts();
        NMI_VECTOR.write_volatile(c64_ignore_interrupt);
        IRQ_VECTOR.write_volatile(c64_ignore_interrupt);
        (*CPU_PORT).write(CpuPortFlags::RAM_IO_RAM);
        KERNAL_NMI_VECTOR.write_volatile(c64_ignore_interrupt);
        assembly!("cli");
    }
}

/// The low byte of the number of the frame's last line. It takes up to two frames.
pub fn last_raster_line() -> u8 {
    let past_line_255 = || (vic2().control_y.read()).contains(ControlYFlags::RASTER_COMPARE);
    while past_line_255() {}
    while !past_line_255() {}
    let mut last = 0;
    loop {
        let line = vic2().raster_counter.read();
        if !past_line_255() {
            return last;
        }
        last = line;
    }
}

#[inline]
pub fn without_interrupts<R>(work: impl FnOnce() -> R) -> R {
    // SAFETY: the pair changes nothing but the processor's flags.
    unsafe {
        let status = c64_disable_interrupts();
        let result = work();
        c64_restore_interrupts(status);
        result
    }
}

pub fn start_raster_interrupts(first: RasterLine, entry: extern "C" fn()) {
    // SAFETY: `entry` comes from a `RasterHandler`, and no interrupt sees half of its address.
    without_interrupts(|| unsafe {
        IRQ_VECTOR.write_volatile(entry);
        request_raster_interrupt(first);
        vic2().irq_enable.write(IRQEnableFlags::RASTER_COMPARE);
    });
}

#[inline]
pub fn request_raster_interrupt(line: RasterLine) {
    let [low, high] = line.number().to_le_bytes();
    let mut control = vic2().control_y.read();
    control.set(ControlYFlags::RASTER_COMPARE, high != 0);
    // SAFETY: these registers affect no memory. Acknowledging last also drops an interrupt from
    // the line that the two halves name between the writes.
    unsafe {
        vic2().raster_counter.write(low);
        vic2().control_y.write(control);
        vic2().irq_status.write(InterruptFlags::RASTER_COMPARE_IRQ);
    }
}

fn stop_video_interrupts() {
    // SAFETY: these registers affect no memory.
    unsafe {
        vic2().irq_enable.write(IRQEnableFlags::empty());
        vic2().irq_status.write(InterruptFlags::all());
    }
}

/// Runs `call` with the KERNAL banked in.
fn with_kernal<R>(call: impl FnOnce() -> R) -> R {
    let sources = vic2().irq_enable.read();
    // SAFETY: the KERNAL enables interrupts when it likes and would never acknowledge the VIC-II's,
    // so they are masked at their source. No Rust data lies under the ROM but placed statics, and
    // `call` reads none.
    unsafe {
        vic2().irq_enable.write(IRQEnableFlags::empty());
        (*CPU_PORT).write(CpuPortFlags::RAM_IO_KERNAL);
        let result = call();
        (*CPU_PORT).write(CpuPortFlags::RAM_IO_RAM);
        vic2().irq_enable.write(sources);
        result
    }
}

pub fn print(petscii: u8) {
    // SAFETY: the KERNAL is banked in, and keeps to its own memory.
    with_kernal(|| unsafe { c64_kernal_print(petscii) });
}

pub fn move_cursor(column: u8, row: u8) {
    // SAFETY: as in `print`; the caller has checked that the place is on the screen.
    with_kernal(|| unsafe { c64_kernal_move_cursor(column, row) });
}

pub fn cursor() -> (u8, u8) {
    // SAFETY: as in `print`.
    let [column, row] = with_kernal(|| unsafe { c64_kernal_cursor() }).to_le_bytes();
    (column, row)
}

/// Disables interrupts, and leaves no sprite and no sound.
pub(super) fn leave_quietly() {
    // SAFETY: these registers affect no memory.
    unsafe {
        assembly!("sei");
        stop_video_interrupts();
        vic2().sprite_enable.write(Sprites::empty());
        sid().volume_filter_mode.write(0);
        for voice in [&sid().channel1, &sid().channel2, &sid().channel3] {
            voice.control.write(VoiceControlFlags::empty());
        }
    }
}

pub fn reset() -> ! {
    leave_quietly();
    // SAFETY: nothing of the program runs afterwards.
    unsafe { c64_leave() }
}
