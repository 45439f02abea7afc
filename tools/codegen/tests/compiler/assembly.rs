//! The assembler, through `module asm`.

use c64_codegen::{Error, Goal, Program};

use crate::build::{PREAMBLE, try_compile};

fn assemble(text: &str) -> Result<Program, Error> {
    let line = |line: &str| {
        format!(
            "module asm \"{}\"\n",
            line.replace('\\', "\\5C").replace('"', "\\22")
        )
    };
    let lines: String = format!("routine:\n{text}").lines().map(line).collect();
    let main = "declare void @routine()\ndefine void @main() {\ncall void @routine()\nret void\n}";
    try_compile(&format!("{PREAMBLE}{lines}{main}"), Goal::Speed)
}

fn bytes(text: &str) -> Vec<u8> {
    let program = assemble(&format!("{text}\nend:")).unwrap_or_else(|error| panic!("{error}"));
    let [start, end] = ["routine", "end"]
        .map(|name| usize::from(program.symbols.find(name).unwrap().address) - 0x7ff);
    program.prg[start..end].into()
}

#[test]
fn every_addressing_mode_is_encoded() {
    let cases: [(&str, &[u8]); 14] = [
        ("rts", &[0x60]),
        ("ASL A", &[0x0a]),
        ("lda #-1", &[0xa9, 0xff]),
        ("lda $10", &[0xa5, 0x10]),
        ("lda 16 , X", &[0xb5, 0x10]),
        ("stx 0x10,y", &[0x96, 0x10]),
        ("lda $10,y", &[0xb9, 0x10, 0]),
        ("inc $d020", &[0xee, 0x20, 0xd0]),
        ("ldy $1234,x", &[0xbc, 0x34, 0x12]),
        ("sta ($fb,x)", &[0x81, 0xfb]),
        ("\tcmp ( $fb ),y ; why", &[0xd1, 0xfb]),
        ("jmp ($fffc)", &[0x6c, 0xfc, 0xff]),
        ("1: bne 1b\nbeq 1f\nnop\n1:", &[0xd0, 0xfe, 0xf0, 1, 0xea]),
        ("lda (2+3)*4", &[0xa5, 20]),
    ];
    cases
        .into_iter()
        .for_each(|(text, encoded)| assert_eq!(bytes(text), encoded, "{text}"));
}

#[test]
fn expressions_and_data() {
    assert_eq!(
        bytes("size = 0x1234\n.byte <size, >size, %101, ';', 1<<4|1, ~0&15"),
        [0x34, 0x12, 5, b';', 17, 15]
    );
    assert_eq!(
        bytes(".word end-routine, 258\n.fill 2, 1, 7"),
        [6, 0, 2, 1, 7, 7]
    );
    assert_eq!(bytes(r#".asciz "a;b,\"""#), b"a;b,\"\0");
}

#[test]
fn a_far_branch_goes_over_a_jump() {
    assert_eq!(bytes("beq 1f\n.fill 200\n1:")[..3], [0xd0, 3, 0x4c]);
    assert_eq!(bytes("beq 1f\n.fill 127\n1:")[..2], [0xf0, 127]);
}

#[test]
fn an_unused_section_is_dropped() {
    let program =
        assemble("rts\n.section .text.unused,\"ax\",@progbits\nunused: jmp nowhere").unwrap();
    assert!(program.symbols.find("unused").is_none());
}

#[test]
fn mistakes_are_named() {
    let cases = [
        ("lax $10", "`lax` is not a documented 6502 instruction"),
        ("sta #1", "`sta` has no such addressing mode"),
        ("lda #256", "256 does not fit in a byte"),
        ("lda $12g", "`$12g` is not a number"),
        ("bne 1f", "no label `1:` follows it"),
        ("routine:", "`routine` is already defined"),
        (
            "jsr elsewhere",
            "refers to `elsewhere`, which nothing defines",
        ),
        ("lda (routine),y", "needs `routine` to fit in a byte"),
        ("jmp ($02ff)", "misreads a vector at the end of a page"),
        (".macro twice", "does not know this directive"),
        ("lda #1/0", "`/` cannot be worked out"),
    ];
    for (text, message) in cases {
        let error = assemble(text).unwrap_err().to_string();
        assert!(error.contains(message), "{text}: {error}");
    }
}
