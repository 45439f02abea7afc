//! .crt images of Magic Desk cartridges that hold programs.

use c64_memory::handover::PAGE_READER;

use crate::Error;
use crate::code::{Code, assemble, bytes, copy};
use crate::prg::Prg;

const MAGIC_DESK: u8 = 19;
const ROM: usize = 0x8000;
const BANK: usize = 0x2000;
const MOST_BANKS: usize = 128;
const PAGE: usize = 256;
/// The boot code and its tables take the first pages.
const BOOT: usize = 4 * PAGE;
/// The number of the page at which a cartridge's data begins.
pub const FIRST_DATA_PAGE: u16 = (BOOT / PAGE) as u16;
const MOST_PROGRAMS: usize = 32;
/// Programs are copied in whole pages, and the last page holds the vectors.
const HIGHEST_END: usize = 0xff00;
/// Where the code that copies a program runs, since the cartridge is switched away under it.
const COPIER: usize = 0x0100;
/// In the zero page: the pages that are left to copy, and the next one's two places.
const PAGES: usize = 2;
const FROM: usize = 3;
const TO: usize = 4;

/// Makes a Magic Desk .crt that starts the first of up to 32 programs at power-on.
///
/// Each must load at $0801 and begin with a `SYS` line, and may reach up to $FF00. Leave them
/// uncrunched, as copying is faster than unpacking. A program runs with the cartridge switched off.
/// To start another, it disables interrupts, writes $37 to $01 and 0 to $DE00 from code that lies
/// outside $8000-$BFFF, and jumps to $8009 with the program's number, from 0, in A.
///
/// A program finds the KERNAL set up as after a reset, but not BASIC. RAM at $0400-$07FF is the
/// cleared screen, and RAM past the program's last page is as it was.
///
/// A jump to $800C does the same, but sets nothing up and leaves the display off. All of
/// $0200-$07FF is as it was, so a program can leave something there for the next.
pub fn cartridge(name: &str, programs: &[&[u8]]) -> Result<Vec<u8>, Error> {
    cartridge_with_data(name, programs, &[])
}

/// Likewise, with pages of data from [`FIRST_DATA_PAGE`] on.
///
/// If there are any, each program finds a routine at [`PAGE_READER`]. It copies the page whose
/// number is in A and X to where $FB and $FC point, leaves Y at 0, and changes $FD, $FE and the
/// KERNAL's vector for the NMI. Call it with $35 in $01. It lets interrupts in as it goes.
pub fn cartridge_with_data(
    name: &str,
    programs: &[&[u8]],
    data: &[[u8; PAGE]],
) -> Result<Vec<u8>, Error> {
    let refuse = |why: String| Err(Error::Cartridge(why));
    if name.len() > 32 || !name.is_ascii() {
        return refuse("a name has up to 32 ASCII characters".into());
    } else if !(1..=MOST_PROGRAMS).contains(&programs.len()) {
        return refuse(format!("it holds 1 to {MOST_PROGRAMS} programs"));
    }
    let mut rom = vec![0; BOOT];
    rom.extend(data.as_flattened());
    let mut entries = Vec::new();
    for file in programs {
        let program = Prg::read(file)?;
        if program.end() > HIGHEST_END {
            return refuse(format!("a program must end below ${HIGHEST_END:04X}"));
        }
        entries.push((program, rom.len()));
        // The byte at $0800 is 0 before any BASIC program.
        rom.push(0);
        rom.extend(program.body);
        rom.resize(rom.len().next_multiple_of(PAGE), 0);
    }
    if rom.len() > MOST_BANKS * BANK {
        let excess = rom.len() - MOST_BANKS * BANK;
        return refuse(format!("the programs are {excess} bytes over its 1 MB"));
    }
    let boot = boot(&entries, !data.is_empty()).bytes;
    rom[..BOOT][..boot.len()].copy_from_slice(&boot);
    // Real cartridges come in powers of two, from 32 KB up.
    rom.resize(rom.len().next_power_of_two().max(4 * BANK), 0xff);
    Ok(wrap(name, &rom))
}

/// `entries` has each program with its place in the ROM.
fn boot(entries: &[(Prg, usize)], has_data: bool) -> Code {
    let table = |field: fn(&(Prg, usize)) -> usize| {
        bytes(&Vec::from_iter(entries.iter().map(|it| field(it) as u8)))
    };
    let copier = copier();
    let [bank, entry, restore_key] =
        ["bank", "entry", "restore_key"].map(|label| copier.labels[label]);
    let reader = page_reader().bytes;
    let copy_reader = match has_data {
        true => copy(
            "copy_reader",
            "reader",
            PAGE_READER.start.into(),
            reader.len(),
        ),
        false => String::new(),
    };
    let text = format!(
        ".word power_on, ignore | .byte $c3, $c2, $cd, $38, $30 ; CBM80
         jmp start
         sei | cld | ldx #$ff | txs | pha
         ; With the display off, the VIC-II steals no cycles.
         lda #$0b | sta $d011 | jmp launch
         start: sei | cld | ldx #$ff | txs | pha
         jsr $ff84 ; IOINIT
         ; RAMTAS would take two seconds to test memory, so this does the rest of its work.
         lda #0 | tay
         clear: sta $02,y | sta $0200,y | sta $0300,y | iny | bne clear
         lda #$3c | sta $b2 | lda #3 | sta $b3
         lda #8 | sta $0282 | lda #$a0 | sta $0284 | lda #4 | sta $0288
         jsr $ff8a ; RESTOR
         jsr $ff81 ; CINT
         launch: sei
         {copy_copier}
         {copy_reader}
         pla | tay | lda $0319 | pha | lda $0318 | pha
         lda #<{restore_key} | sta $fffa | sta $0318 | lda #>{restore_key} | sta $fffb | sta $0319
         lda banks,y | sta {bank}+1 | lda first_pages,y | sta {FROM} | lda lengths,y | sta {PAGES}
         lda #8 | sta {TO}
         lda entries_low,y | sta {entry}+1 | lda entries_high,y | sta {entry}+2
         lda ends_low,y | sta $2d | sta $ae | lda ends_high,y | sta $2e | sta $af
         jmp {COPIER}
         power_on: lda #0 | jmp start
         ; The KERNAL comes here for RESTORE, and has pushed the registers.
         ignore: pla | tay | pla | tax | pla | rti
         copier: {copier}
         reader: {reader}
         banks: {} \n first_pages: {} \n lengths: {}
         entries_low: {} \n entries_high: {} \n ends_low: {} \n ends_high: {}",
        table(|(_, at)| at / BANK),
        table(|(_, at)| (ROM + at % BANK) / PAGE),
        table(|(program, _)| (program.body.len() + 1).div_ceil(PAGE)),
        table(|(program, _)| program.entry.into()),
        table(|(program, _)| usize::from(program.entry) / PAGE),
        table(|(program, _)| program.end()),
        table(|(program, _)| program.end() / PAGE),
        copy_copier = copy("copy_copier", "copier", COPIER, copier.bytes.len()),
        copier = bytes(&copier.bytes),
        reader = bytes(&reader),
    );
    assemble(ROM, &text)
}

/// Copies a program a page at a time, and starts it. Only RAM under the chips needs the slow loop.
fn copier() -> Code {
    let each_quarter = |line: fn(usize) -> String| (0..4).map(line).collect::<String>();
    let moves = each_quarter(|it| {
        let (from, to) = (ROM + it * PAGE / 4, 0x800 + it * PAGE / 4);
        format!("from_{it}: lda {from},y | to_{it}: sta {to},y\n")
    });
    let set_from = each_quarter(|it| format!("sta from_{it}+2\n"));
    let set_to = each_quarter(|it| format!("sta to_{it}+2\n"));
    let text = format!(
        "bank: lda #0 | sta $de00
         lda {FROM} | sta from+2 | {set_from}
         lda {TO} | sta to+2 | {set_to}
         and #$f0 | cmp #$d0 | beq under_chips
         ldy #$3f
         {moves} dey | bpl from_0
         next: inc {TO} | inc {FROM} | lda {FROM} | cmp #$a0 | bcc same_bank
         lda #$80 | sta {FROM} | inc bank+1
         same_bank: dec {PAGES} | bne bank
         lda #$80 | sta $de00 | pla | sta $0318 | pla | sta $0319 | cli
         entry: jsr $ffff | jmp ($fffc)
         under_chips: ldy #0
         from: lda $8000,y
         ldx #$34 | stx $01 | to: sta $0800,y | ldx #$37 | stx $01
         iny | bne from | beq next
         restore_key: rti"
    );
    assemble(COPIER, &text)
}

/// The cartridge shows only while the KERNAL does, so interrupts wait for eight bytes at a time.
fn page_reader() -> Code {
    let text = format!(
        "sta $fd | and #$1f | ora #$80 | sta $fe
         txa | asl $fd | rol | asl $fd | rol | asl $fd | rol | sta $de00
         lda #<restore_key | sta $0318 | lda #>restore_key | sta $0319
         ldy #0 | sty $fd | ldx #$35
         burst: lda #$37 | sei | sta $01
         {}
         stx $01 | cli | bne burst
         lda #$80 | sta $de00 | rts
         restore_key: rti",
        "lda ($fd),y | sta ($fb),y | iny\n".repeat(8)
    );
    let code = assemble(PAGE_READER.start.into(), &text);
    assert!(code.bytes.len() <= PAGE_READER.len());
    code
}

/// Adds the headers of a .crt file, whose numbers are big-endian.
fn wrap(name: &str, rom: &[u8]) -> Vec<u8> {
    // The header's length, version 1.0, the type, EXROM low and GAME high.
    let mut file = b"C64 CARTRIDGE   \0\0\0\x40\x01\0\0".to_vec();
    file.extend([MAGIC_DESK, 0, 1]);
    file.resize(0x20, 0);
    file.extend(name.to_ascii_uppercase().bytes());
    file.resize(0x40, 0);
    for (number, bank) in (0..).zip(rom.chunks(BANK)) {
        file.extend(b"CHIP");
        file.extend((0x10 + BANK as u32).to_be_bytes());
        file.extend(
            [0, number, ROM as u16, BANK as u16]
                .map(u16::to_be_bytes)
                .as_flattened(),
        );
        file.extend(bank);
    }
    file
}
