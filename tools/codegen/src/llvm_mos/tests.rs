//! Listings in llvm-mos's manner, written here, stand in for it. `C64_GENERATOR=llvm-mos` runs the
//! compiler's other tests through a real one.

use crate::{Error, Options, Program, compile_through};

const MAIN: &str = r#"
target datalayout = "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-n8:16-a:8"
define void @main() {
  %low = load volatile i16, ptr inttoptr (i16 1024 to ptr)
  %sum = add i16 %low, 1000
  store volatile i16 %sum, ptr inttoptr (i16 1026 to ptr)
  ret void
}
"#;

/// With this as the code of `main`. A `|` ends a line.
fn compiled(code: &str) -> Result<Program, Error> {
    let code = code.replace('|', "\n\t");
    let listing = format!("\t.text\nf0: ; @f0\n\t.loc 1 1 1\n\t{code}\n.Lfunc_end0:\n");
    compile_through(&|_| Ok(listing.clone()), MAIN, &Options::default())
}

/// What the code stores at `OUT`, and how many bytes of the zero page it is given.
fn outcome(code: &str) -> (Vec<u8>, usize) {
    let code = format!("{}|lda #0|sta 55295|rts", code.replace("OUT", "55294"));
    let program = compiled(&code).unwrap_or_else(|it| panic!("{it}"));
    let run = c64_simulator::run(&program.prg, &program.symbols).unwrap();
    let lines = program.assembly.lines().skip_while(|it| *it != "main:");
    let stores = lines.filter_map(|it| it.split_once(" st")?.1.split_whitespace().nth(1));
    let places = std::collections::BTreeSet::from_iter(stores.filter(|it| it.len() == 3));
    (run.output, places.len())
}

/// Puts a number in A that no pass can know.
fn secret(number: u8) -> String {
    format!("lda #{number}|sta 1024|lda 1024")
}

#[test]
fn a_chain_of_bytes_is_written_as_one_number() {
    let written = compile_through(&|ir| Err(ir.into()), MAIN, &Options::default());
    let written = written.unwrap_err().to_string();
    assert_eq!(written.matches("= add i16").count(), 1, "{written}");
    assert!(!written.contains("= add i8"), "{written}");
}

#[test]
fn registers_that_are_never_live_together_share_a_byte() {
    let pass = |number, register| {
        let (secret, other) = (secret(number), secret(0));
        format!("{secret}|sta {register}|{other}|clc|adc {register}|sta OUT")
    };
    let code = [pass(1, "__rc2"), pass(2, "__rc31"), pass(3, ".Lf0_sstk+7")].join("|");
    assert_eq!(outcome(&code), (vec![1, 2, 3], 1));
}

#[test]
fn a_loop_keeps_its_counter_its_pointer_and_what_it_has_pushed() {
    let code = format!(
        "{}|sta __rc4|pha|{}|sta __rc7|ldx #mos16lo(1279)|stx __rc6\
         |.LBB0_1:|ldy __rc4|tya|sta (__rc6),y|dec __rc4|beq .LBB0_2|jmp .LBB0_1\
         |.LBB0_2:|lda 1280|sta OUT|ldx #mos8(minus_one)|lda 1027,x|sta OUT|pla|sta OUT",
        secret(3),
        secret(4),
    );
    assert_eq!(outcome(&code).0, [1, 3, 3]);
}

#[test]
fn a_pull_finds_its_own_push_wherever_that_is_listed() {
    let code = format!(
        "{}|beq .LBB0_1|pha|lda #0|jmp .LBB0_2|.LBB0_1:|lda #9|pha|jmp .LBB0_3\
         |.LBB0_2:|pla|jmp .LBB0_4|.LBB0_3:|pla|.LBB0_4:|sta OUT",
        secret(7)
    );
    assert_eq!(outcome(&code).0, [7]);
}

#[test]
fn a_copy_keeps_its_own_byte_once_its_source_changes() {
    let code = format!(
        "{}|sta __rc2|ldx __rc2|stx __rc3|inc __rc2|lda __rc3|sta OUT|lda __rc2|sta OUT",
        secret(5)
    );
    assert_eq!(outcome(&code).0, [5, 6]);
}

#[test]
fn code_that_needs_llvm_moss_library_or_its_stack_is_refused() {
    for statement in [
        "jsr __mulqi3",
        "lda (__rc0),y",
        "jmp (__rc2)",
        "lda __rc2,x",
        "phx",
        "php",
        "beq .LBB0_1|pha|.LBB0_1:",
    ] {
        let error = compiled(&format!("{statement}|rts"))
            .unwrap_err()
            .to_string();
        assert!(error.starts_with("llvm-mos's code for `main`"), "{error}");
    }
}
