//! The linker script and start-up code that give llvm-mos the memory map of `docs/programs.md`.
//!
//! The file holds code, constants and variables from $0801, then an image of the zero page's
//! variables and one of each placed static. Start-up moves the images, and their room is free again.

use std::fmt::Write;

use c64_memory::machine;
use c64_symbols::MOVES;

use super::line::Line;
use super::routines::ROUTINES;
use crate::Error;

pub const LOAD_ADDRESS: u64 = machine::LOAD_ADDRESS as u64;
/// Where I/O begins, and the file and the variables must end.
pub const RAM_END: u64 = machine::IO.start as u64;
/// The zero page that is left after llvm-mos's 32 registers at $02.
pub const ZERO_PAGE: std::ops::Range<u64> =
    c64_memory::ZERO_PAGE.start as u64 + 32..c64_memory::ZERO_PAGE.end as u64;

/// An interrupt handler skips a page of the software stack, and needs room beyond it.
pub const SMALLEST_STACK: u64 = 512;

/// A symbol whose address is $FFFF.
pub const MINUS_ONE: &str = "__minus_one";

const PLACED: &str = ".placed.";
const RESERVED: &str = ".reserved.";

/// A static at an address of its own choosing.
#[derive(Debug)]
pub struct Fixed {
    pub section: String,
    pub name: String,
    pub address: u64,
    /// Placed rather than reserved.
    pub is_loaded: bool,
}

/// A program's fixed statics, by address.
#[derive(Debug)]
pub struct Layout {
    pub fixed: Vec<Fixed>,
}

pub fn is_fixed(section: &str) -> bool {
    section.starts_with(PLACED) || section.starts_with(RESERVED)
}

impl Layout {
    pub fn of(ir: &str) -> Result<Self, Error> {
        let mut fixed = Vec::new();
        for line in ir.lines().filter(|it| it.starts_with('@')).map(Line::parse) {
            let Some(section) = line.section().filter(|it| is_fixed(it)) else {
                continue;
            };
            let name = rustc_demangle::demangle(line.name().unwrap_or_default());
            let digits = section
                .trim_start_matches(PLACED)
                .trim_start_matches(RESERVED);
            let is_hexadecimal = digits.bytes().all(|digit| digit.is_ascii_hexdigit());
            let address = u16::from_str_radix(digits, 16)
                .ok()
                .filter(|_| is_hexadecimal);
            let address = address.ok_or_else(|| {
                Error::Failed(format!(
                    "the section `{section}` of {name:#} must end in a hexadecimal address, \
                     as `.placed.e000` does"
                ))
            })?;
            fixed.push(Fixed {
                section: section.into(),
                name: format!("{name:#}"),
                address: address.into(),
                is_loaded: section.starts_with(PLACED),
            });
        }
        fixed.sort_by_key(|it| it.address);
        if let Some([one, other]) = fixed.array_windows().find(|[a, b]| a.address == b.address) {
            return Err(Error::Failed(format!(
                "{} and {} are both at ${:04X}",
                one.name, other.name, one.address
            )));
        }
        Ok(Self { fixed })
    }

    /// The placed statics, in the order of their images in the file.
    pub fn placed(&self) -> impl DoubleEndedIterator<Item = &Fixed> {
        self.fixed.iter().filter(|it| it.is_loaded)
    }

    /// It includes none of the SDK's scripts and sets no output format, so a stock lld takes it too.
    pub fn linker_script(&self) -> String {
        let mut registers = String::new();
        for number in 0..32 {
            _ = writeln!(registers, "__rc{number} = {:#04x};", number + 2);
        }
        let mut fixed = String::new();
        let mut image = "__zero_page_image + __zero_page_size".to_string();
        for Fixed {
            section,
            address,
            is_loaded,
            ..
        } in &self.fixed
        {
            let kind = if *is_loaded { "" } else { " (NOLOAD)" };
            _ = writeln!(
                fixed,
                "  {section} {address:#06x}{kind} : {{ KEEP(*({section})) __end_{address:04x} = ABSOLUTE(.); }}\n  \
                 __size_{address:04x} = __end_{address:04x} - {address:#06x};"
            );
            if *is_loaded {
                _ = writeln!(fixed, "  __image_{address:04x} = {image};");
                image = format!("__image_{address:04x} + __size_{address:04x}");
            }
        }
        let (gaps, zero_page) = (self.choice_of_gap(), ZERO_PAGE.start);
        format!(
            "ENTRY(_start)
{MINUS_ONE} = 0xffff;
{registers}SECTIONS {{
  .zp.data {zero_page:#04x} : {{
    *(.zp.data .zp.data.* .zp.rodata .zp.rodata.*)
    __zero_page_size = ABSOLUTE(.) - {zero_page:#04x};
  }}
  .zp (NOLOAD) : {{ *(.zp .zp.* .zeropage .zeropage.*) }}
  .text {LOAD_ADDRESS:#06x} : {{ KEEP(*(.startup)) *(.text .text.*) }}
  .rodata : {{ *(.rodata .rodata.*) }}
  .data : {{ *(.data .data.*) __zero_page_image = ABSOLUTE(.); }}
{fixed}{gaps}  .bss __variables (NOLOAD) : {{
    *(.bss .bss.* COMMON)
    __variables_size = ABSOLUTE(.) - __variables;
    *(.noinit .noinit.*)
    __heap_start = ABSOLUTE(.);
  }}
  /DISCARD/ : {{ *(.init .init.* .fini .fini.*) }}
}}
"
        )
    }

    /// Variables go at the bottom of the largest gap among the fixed statics, and the stack at its top.
    fn choice_of_gap(&self) -> String {
        let in_ram = self.fixed.iter().map(|it| it.address);
        let in_ram: Vec<_> = in_ram
            .filter(|it| (LOAD_ADDRESS..RAM_END).contains(it))
            .collect();
        let starts = in_ram.iter().map(|address| format!("__end_{address:04x}"));
        let starts = ["__zero_page_image".into()].into_iter().chain(starts);
        let (mut script, mut best) = (String::new(), ("0".to_string(), "0".to_string()));
        for (gap, (start, end)) in starts.zip(in_ram.iter().chain([&RAM_END])).enumerate() {
            let (low, high) = best;
            let is_larger = format!("{end:#06x} - MIN({start}, {end:#06x}) >= {high} - {low}");
            _ = writeln!(
                script,
                "  __low_{gap} = {is_larger} ? MIN({start}, {end:#06x}) : {low};\n  \
                 __high_{gap} = {is_larger} ? {end:#06x} : {high};"
            );
            best = (format!("__low_{gap}"), format!("__high_{gap}"));
        }
        format!(
            "{script}  __variables = {};\n  __stack = {};\n",
            best.0, best.1
        )
    }

    /// The `SYS` line, the code that runs before `main`, two memory routines and the default panic one.
    pub fn startup(&self) -> String {
        // Each static is at or above its image, so the highest moves first, from its last byte.
        let mut moves = String::new();
        for address in self.placed().rev().map(|it| it.address) {
            _ = writeln!(
                moves,
                "  .word __image_{address:04x}, ${address:04x}, __size_{address:04x}"
            );
        }
        let (first, end) = (ZERO_PAGE.start, ZERO_PAGE.end);
        let panic = c64_symbols::PANIC;
        format!(
            r#".section .startup,"ax",@progbits
  .word 1f, 10
  .byte $9e
  .asciz "2061"
1:.word 0

.global _start
_start:
  php
  sei
  lda #<.Lignore        ; RESTORE must find a handler while the KERNAL is out.
  sta $fffa
  lda #>.Lignore
  sta $fffb
  lda #$34              ; RAM everywhere.
  sta $01
  lda #0
  ldx #{end} - {first}
1:sta {first} - 1,x
  dex
  bne 1b

  lda #<{MOVES}         ; $04: source, $06: target, $08: size, $0a: the move's entry.
  sta $0a
  lda #>{MOVES}
  sta $0b
.Lmove:
  ldy #5
1:lda ($0a),y
  sta $04,y
  dey
  bpl 1b
  lda $05
  beq .Lzero
  clc
  adc $09
  sta $05
  lda $07
  adc $09
  sta $07
  ldy $08
  beq 2f
1:dey
  lda ($04),y
  sta ($06),y
  tya
  bne 1b
2:dec $05
  dec $07
  dec $09
  ldx $09
  inx
  bne 1b
  lda $0a
  clc
  adc #6
  sta $0a
  bcc .Lmove
  inc $0b
  bne .Lmove

.Lzero:
  lda #<__variables
  sta $06
  lda #>__variables
  sta $07
  lda #0
  tay
  ldx #>__variables_size
  beq 2f
1:sta ($06),y
  iny
  bne 1b
  inc $07
  dex
  bne 1b
2:cpy #<__variables_size
  beq 3f
  sta ($06),y
  iny
  bne 2b

3:lda #<__stack
  sta $02
  lda #>__stack
  sta $03
  lda #$36              ; BASIC out, KERNAL and I/O in.
  sta $01
  plp
  jsr main
1:jmp 1b
.Lignore:
  rti

{MOVES}:
  .word __zero_page_image, {first}, __zero_page_size
{moves}  .word 0

{ROUTINES}
.section .text.default_panic,"ax",@progbits
.weak {panic}
{panic}:
  jmp {panic}
"#
        )
    }
}
