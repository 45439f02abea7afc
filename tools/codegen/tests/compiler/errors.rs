//! What cannot be compiled or does not fit gets an error that names its cause.

use c64_codegen::Goal;

use crate::build::{PREAMBLE, try_compile};

fn assert_refused(globals: &str, body: &str, messages: &[&str]) {
    let ir = format!("{PREAMBLE}{globals}\ndefine void @main() {{\n{body}\nret void\n}}\n");
    let error = try_compile(&ir, Goal::Speed).unwrap_err().to_string();
    messages
        .iter()
        .for_each(|message| assert!(error.contains(message), "no `{message}` in: {error}"));
}

fn touch(names: &[&str]) -> String {
    names
        .iter()
        .map(|name| format!("store volatile i8 1, ptr @{name}\n"))
        .collect()
}

#[test]
fn a_program_that_does_not_fit_gets_the_map_and_its_largest_parts() {
    let globals = "@world = global [40000 x i8] zeroinitializer\n@history = global [20000 x i8] zeroinitializer";
    let messages = [
        "does not fit",
        "bytes past $D000",
        "$0801-",
        "The largest parts",
        "40000  variables  world",
    ];
    assert_refused(globals, &touch(&["world", "history"]), &messages);
    let table = format!("@table = global [52000 x i8] c\"{}\"", "x".repeat(52000));
    assert_refused(
        &table,
        &touch(&["table"]),
        &["its code and data end", "52000  data       table"],
    );
}

#[test]
fn a_placed_static_is_checked() {
    let placed = |name: &str, section: &str| {
        format!("@{name} = global [4 x i8] c\"abcd\", section \"{section}\", align 2\n")
    };
    let both = placed("a", ".placed.c000") + &placed("b", ".placed.c002");
    assert_refused(
        &both,
        &touch(&["a", "b"]),
        &["`b` of 4 bytes at $C002 overlaps `a`"],
    );
    let cases = [
        (".placed.0810", "bytes into `a`"),
        (".placed.0400", "must not be below $0801"),
        (".placed.fff8", "must end below the vectors"),
        (".placed.c001", "must be aligned to 2"),
        (".placed.high", "must end in an address in hex"),
        (".reserved.c000", "its initial value would be lost"),
    ];
    cases.into_iter().for_each(|(section, message)| {
        assert_refused(&placed("a", section), &touch(&["a"]), &[message])
    });
}

#[test]
fn a_construct_that_is_not_supported_is_named_with_its_function() {
    let cases = [
        (
            "%v = fadd half undef, undef",
            "arithmetic on floats of 16 bits",
        ),
        ("%v = load i200, ptr null", "an integer of 200 bits"),
        (
            "%v = call i8 @llvm.novel.i8(i8 1)",
            "the intrinsic `llvm.novel.i8`",
        ),
        (
            "%v = alloca i8, i16 7",
            "a stack allocation of variable size",
        ),
        ("%v = va_arg ptr null, i8", "the instruction `va_arg`"),
        (
            "call void asm \"nop\", \"r\"(i8 1)",
            "`asm!` with a register operand",
        ),
    ];
    cases.into_iter().for_each(|(body, construct)| {
        assert_refused("", body, &[&format!("`main` uses {construct}")])
    });
}

#[test]
fn what_is_missing_or_misused_is_named() {
    assert_refused(
        "declare void @absent()",
        "call void @absent()",
        &["`main` refers to `absent`"],
    );
    let handler = "define void @handler() section \".text.interrupt\" {\nret void\n}";
    assert_refused(
        handler,
        "call void @handler()",
        &["`handler` is an interrupt handler"],
    );
    assert!(
        try_compile("", Goal::Speed)
            .unwrap_err()
            .to_string()
            .contains("has no `main`")
    );
    let for_host = "target datalayout = \"e-m:e-i64:64\"";
    assert!(
        try_compile(for_host, Goal::Speed)
            .unwrap_err()
            .to_string()
            .contains("16-bit pointers")
    );
}
