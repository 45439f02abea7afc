//! The BASIC line and the code that runs before `main`. It borrows $FB-$FE, which the KERNAL leaves free.

use super::place::{MEMORY_END, Plan};
use crate::allocate::{Allocation, ZERO_PAGE};
use crate::error::Result;
use crate::ir::SymbolId;
use crate::machine::assembler::assemble_sections;
use crate::module::{Contents, Module};
use crate::support::Stack;

const TO: u8 = 0xfb;
const FROM: u8 = 0xfd;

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
    let under_io = plan.runs.iter().any(|run| run.target.end > MEMORY_END);
    if under_io {
        // With the KERNAL away, RESTORE needs a vector of its own.
        text += &format!("sei\n{}lda #$34\nsta $01\n", set("$fffa", "7f"));
    }
    // Each run moves up, so the highest goes first.
    for run in plan.runs.iter().rev() {
        let size = run.target.end - run.target.start;
        let pages = size & !0xff;
        text += &set(&TO.to_string(), &(run.target.start + pages).to_string());
        text += &set(
            &FROM.to_string(),
            &format!("{}+{pages}", module[run.source].name),
        );
        text += &format!("ldy #<{size}\nldx #>{size}+256\njsr 8f\n");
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
    if !plan.runs.is_empty() {
        text += &format!(
            "8: tya
                beq 2f
            1:  dey
                lda ({FROM}),y
                sta ({TO}),y
                tya
                bne 1b
            2:  dec {FROM}+1
                dec {TO}+1
                dex
                bne 1b
                rts"
        );
    }
    Ok(assemble_sections(module, &text)?[0])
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
