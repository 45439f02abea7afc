//! The BASIC line and the code that runs before `main`. It borrows $FB-$FC, which the KERNAL leaves
//! free, and the start of the compiler's zero page.

use std::ops::Range;

use c64_symbols::{MOVES, Section};

use super::place::{LOAD_ADDRESS, MEMORY_END, Plan, Run};
use crate::allocate::{Allocation, ZERO_PAGE};
use crate::error::Result;
use crate::ir::SymbolId;
use crate::machine::Item;
use crate::machine::Mnemonic::{Cld, Jsr, Rti};
use crate::machine::assembler::assemble_sections;
use crate::module::{Contents, Module};
use crate::support::Stack;

const TO: u8 = 0xfb;

pub fn assemble(
    module: &mut Module,
    plan: &Plan,
    stacks: &[(usize, Stack)],
    allocation: &Allocation,
) -> Result<SymbolId> {
    let mut text = String::from(
        r#".text
        __start:
            .word 1f, 10
            .byte $9e           ; SYS
            .asciz "2061"
        1:  .word 0
            cld
        "#,
    );
    let spare = match plan.parts.is_empty() {
        true => 0,
        false => Section::SPARE_MOVES,
    };
    let under_io = spare > 0 || plan.runs.iter().any(|run| run.target.end > MEMORY_END);
    if under_io {
        // With the KERNAL away, RESTORE needs a vector of its own.
        text += &format!("sei\n{}lda #$34\nsta $01\n", set("$fffa", "7f"));
    }
    let has_moves = spare + plan.runs.len() > 0;
    if has_moves {
        text += &mover();
    }
    text += "lda #$36\nsta $01\n";
    text += if under_io { "cli\n" } else { "" };

    for &block in &plan.zeroed {
        let size = module.data(block).map_or(0, |data| data.size);
        text += &clear(&format!("\"{}\"", module[block].name), size);
    }
    let is_zeroed = |symbol| {
        module
            .data(symbol)
            .is_some_and(|data| data.contents == Contents::Zero)
    };
    let zeroed = allocation
        .zero_page
        .iter()
        .filter(|(symbol, _)| is_zeroed(**symbol));
    if let Some(lowest) = zeroed.map(|(_, &address)| address).min() {
        text += &clear(&lowest.to_string(), ZERO_PAGE.end - lowest);
    }
    for (_, stack) in stacks {
        text += &set(&module[stack.pointer].name, &module[stack.top].name);
    }
    text += "jsr main\n1: jmp 1b\n";
    text += if under_io { "7: rti\n" } else { "" };
    if has_moves {
        text += &format!("{MOVES}:\n");
        for Run { target, source } in plan.runs.iter().rev() {
            let source = &module[*source].name;
            text += &format!(".word {source}, {}, {}\n", target.start, target.len());
        }
        text += &format!(".fill {}\n", spare * 6 + 2);
    }
    Ok(assemble_sections(module, &text)?[0])
}

/// What a program with parts no longer needs of its start-up once `main` runs. It keeps the BASIC
/// line, and all from the call of `main` to the handler for RESTORE.
pub fn spent(module: &Module, start: SymbolId) -> Vec<Range<u32>> {
    let items = || super::located(module, start, LOAD_ADDRESS as u16);
    let first = |mnemonic| {
        let is_it = |item: &Item| matches!(item, Item::Verbatim(it, _) if it.mnemonic == mnemonic);
        items().find(|it| is_it(it.1)).map(|it| it.0.into())
    };
    let end = LOAD_ADDRESS + items().map(|it| it.1.size()).sum::<u32>();
    match [Cld, Jsr, Rti].map(first) {
        [Some(code), Some(call), Some(handler)] => vec![code..call, handler + 1..end],
        _ => Vec::new(),
    }
}

/// Works through the table of moves. Each goes up, so it starts from its last byte.
fn mover() -> String {
    let [from, to, size, entry] = [0, 2, 4, 6].map(|offset| ZERO_PAGE.start + offset);
    format!(
        "{}
        3:  ldy #5
        1:  lda ({entry}),y
            sta {from},y
            dey
            bpl 1b
            lda {from}+1
            beq 4f
            clc
            adc {size}+1
            sta {from}+1
            lda {to}+1
            adc {size}+1
            sta {to}+1
            ldx {size}+1
            inx
            ldy {size}
            beq 2f
        1:  dey
            lda ({from}),y
            sta ({to}),y
            tya
            bne 1b
        2:  dec {from}+1
            dec {to}+1
            dex
            bne 1b
            lda {entry}
            adc #6
            sta {entry}
            bcc 3b
            inc {entry}+1
            bne 3b
        4:\n",
        set(&entry.to_string(), MOVES)
    )
}

fn set(pointer: &str, address: &str) -> String {
    format!("lda #<{address}\nsta {pointer}\nlda #>{address}\nsta {pointer}+1\n")
}

fn clear(start: &str, size: u16) -> String {
    let (pages, rest) = (size / 256, size % 256);
    let mut text = String::new();
    if pages > 0 {
        text += &set(&TO.to_string(), start);
        text += &format!(
            "lda #0\ntay\nldx #{pages}\n1: sta ({TO}),y\niny\nbne 1b\ninc {TO}+1\ndex\nbne 1b\n"
        );
    }
    if rest > 0 {
        text += &format!("lda #0\nldx #{rest}\n1: sta {start}+{pages}*256-1,x\ndex\nbne 1b\n");
    }
    text
}
