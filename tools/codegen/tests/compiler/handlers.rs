//! What an interrupt handler saves, and so how soon its first line runs.

use c64_codegen::Goal;

use crate::build::{EXIT, OUTPUT, PREAMBLE, compile, simulate};

/// `spin` keeps numbers in every register, in decimal mode, and outputs whether they last.
const ASSEMBLY: &str = "
    .section .text.spin
    spin: lda #1
        sta __rc2
        sta __rc4
        sta __rc13
        ldx #2
        ldy #3
        sed
        cli
    1:  cmp __rc2
        bne 2f
        cmp __rc4
        bne 2f
        cpx #2
        bne 2f
        cpy #3
        bne 2f
        inc $fb
        bne 1b
        inc $fc
        bne 1b
        lda #0
    2:  sei
        cld
        rts
    .section .text.outer
    outer: jmp inner
    .section .text.inner
    inner: ldy #9
        sty __rc4
        rts
    .section .text.hidden
    hidden: jmp (1f)
    1:  .word inner";

/// The cycles of a handler with this body before its first line, without the processor's own 7.
fn entry_cycles(body: &str) -> u64 {
    let assembly = ASSEMBLY.lines().map(|it| format!("module asm \"{it}\"\n"));
    let at = |address: u16| format!("ptr inttoptr (i16 {} to ptr)", address as i16);
    let (acknowledge, count) = (at(0xd019), at(0xfb));
    let ir = format!(
        "{PREAMBLE}{}declare i8 @spin()\ndeclare void @outer()\ndeclare void @hidden()
define void @handler() section \".text.interrupt\" {{
  call void asm \"nop\", \"\"()
  {body}
  store volatile i8 1, {acknowledge}
  ret void
}}
define void @main() {{
  store volatile i16 0, {count}
  store volatile ptr @handler, {}
  store volatile i8 1, {}
  %lost = call i8 @spin()
  %failed = icmp ne i8 %lost, 0
  %byte = zext i1 %failed to i8
  store volatile i8 %byte, {OUTPUT}
  %left = load volatile i16, {count}
  %page = lshr i16 %left, 8
  %both = or i16 %left, %page
  %low = trunc i16 %both to i8
  store volatile i8 %low, {OUTPUT}
  {EXIT}\n}}",
        assembly.collect::<String>(),
        at(0xfffe),
        at(0xd01a),
    );
    let program = compile(&ir, Goal::Speed);
    let run = simulate(&program);
    assert!(run.interrupts > 100);
    assert_eq!(run.output, [0, 0], "a register was lost");
    let start = usize::from(program.symbols.find("handler").unwrap().address);
    let mut listing = program.assembly.lines().skip_while(|it| *it != "handler:");
    let first = listing.find(|it| it.contains("nop")).unwrap().trim();
    let first = usize::from_str_radix(&first[..4], 16).unwrap();
    run.profile[start..first].iter().sum::<u64>() / u64::from(run.interrupts)
}

#[test]
fn a_handler_that_only_stores_saves_only_a() {
    assert_eq!(entry_cycles(""), 3);
}

#[test]
fn a_handler_saves_what_the_assembly_that_it_reaches_changes() {
    // A, Y and one byte of the zero page.
    assert_eq!(entry_cycles("call void @outer()"), 3 + 5 + 6);
}

#[test]
fn a_handler_that_goes_through_a_vector_saves_everything() {
    assert_eq!(entry_cycles("call void @hidden()"), 3 + 2 * 5 + 12 * 6 + 2);
}
