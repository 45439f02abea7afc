//! The panic screen.
//!
//! It is assembly because it can trust nothing: a panic may come from an interrupt handler, under
//! any bank and in any video mode. It uses the character ROM and the default screen.

use mos_hardware::vic2::{BLACK, RED, WHITE};

use super::c64::{NO_CIA_INTERRUPTS, c64_ignore_interrupt};
use crate::global_assembly;

const SCREEN: u16 = c64_memory::machine::SCREEN.start;
const COLOURS: u16 = 0xD800;
const FIRST_LINE: u16 = SCREEN + 10 * 40 + 13;
const ADDRESS: u16 = FIRST_LINE + "Panic at $".len() as u16;
const SECOND_LINE: u16 = SCREEN + 13 * 40 + 2;

global_assembly!(
    // Input: the return address of the site's JSR, on the stack. Never returns.
    ".section .text.c64_panic,\"ax\",@progbits",
    ".global c64_panic",
    "c64_panic:",
    "sei",
    "cld",
    // RESTORE does nothing, and I/O is in.
    "lda #<{ignore}",
    "sta $fffa",
    "lda #>{ignore}",
    "sta $fffb",
    "lda #$35",
    "sta $01",
    "lda #$2f",
    "sta $00",
    "lda #{no_interrupts}",
    "sta $dd0d",
    // Silence.
    "lda #0",
    "ldx #$18",
    "1: sta $d400,x",
    "dex",
    "bpl 1b",
    // No sprites, and plain text in both cases from the VIC-II's first bank.
    "sta $d015",
    "lda #$1b",
    "sta $d011",
    "lda #$08",
    "sta $d016",
    "lda #$16",
    "sta $d018",
    "lda #$3f",
    "sta $dd02",
    "lda #$03",
    "sta $dd00",
    "lda #{border}",
    "sta $d020",
    "lda #{paper}",
    "sta $d021",
    // A clear screen.
    "ldx #0",
    "2: lda #$20",
    "sta {screen},x",
    "sta {screen}+250,x",
    "sta {screen}+500,x",
    "sta {screen}+750,x",
    "lda #{ink}",
    "sta {colours},x",
    "sta {colours}+250,x",
    "sta {colours}+500,x",
    "sta {colours}+750,x",
    "inx",
    "cpx #250",
    "bne 2b",
    // The two lines.
    "ldx #9",
    "3: lda c64_panic_heading,x",
    "jsr c64_panic_screen_code",
    "sta {first_line},x",
    "dex",
    "bpl 3b",
    "ldx #35",
    "4: lda c64_panic_advice,x",
    "jsr c64_panic_screen_code",
    "sta {second_line},x",
    "dex",
    "bpl 4b",
    // A JSR pushes the address of its own last byte.
    "pla",
    "sec",
    "sbc #2",
    "tay",
    "pla",
    "sbc #0",
    "ldx #0",
    "jsr c64_panic_byte",
    "tya",
    "jsr c64_panic_byte",
    // Parts share their addresses, so it names any that is in.
    "lda c64_part_in",
    "5: beq 5b",
    "ldx #13",
    "jsr c64_panic_byte",
    "ldx #7",
    "8: lda c64_panic_part,x",
    "jsr c64_panic_screen_code",
    "sta {address}+5,x",
    "dex",
    "bpl 8b",
    "9: bmi 9b",
    // Input: A is ASCII. Result: A is its screen code.
    "c64_panic_screen_code:",
    "cmp #$60",
    "bcc 6f",
    "and #$1f",
    "6: rts",
    // Prints A in hexadecimal at place X of the address, and advances X. Clobbers A.
    "c64_panic_byte:",
    "pha",
    "lsr",
    "lsr",
    "lsr",
    "lsr",
    "jsr c64_panic_digit",
    "pla",
    "and #$0f",
    "c64_panic_digit:",
    "cmp #10",
    "bcc 7f",
    "adc #6",
    "7: adc #$30",
    "sta {address},x",
    "inx",
    "rts",
    "c64_panic_heading:",
    ".ascii \"Panic at $\"",
    "c64_panic_part:",
    ".ascii \"in part \"",
    // The number of the part whose scenes can run, or 0. The engine keeps it.
    ".global c64_part_in",
    "c64_part_in:",
    ".byte 0",
    "c64_panic_advice:",
    ".ascii \"The symbol file has its source line.\"";
    ignore = sym c64_ignore_interrupt,
    no_interrupts = const NO_CIA_INTERRUPTS,
    border = const RED,
    paper = const BLACK,
    ink = const WHITE,
    screen = const SCREEN,
    colours = const COLOURS,
    first_line = const FIRST_LINE,
    second_line = const SECOND_LINE,
    address = const ADDRESS,
);
