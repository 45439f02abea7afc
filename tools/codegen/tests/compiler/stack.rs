//! The computed depth of the hardware stack, beside what the simulator sees.

use c64_codegen::{Error, Program};

use crate::build::{EXIT, GOALS, PREAMBLE, compile, in_crate, ir, try_compile};

/// A program that calls the assembly routine `first`.
fn calling(assembly: &str) -> Result<Program, Error> {
    let lines = assembly
        .lines()
        .map(|line| format!("module asm \"{}\"\n", line.trim()));
    let lines: String = lines.collect();
    let main = format!("define void @main() {{\ncall void @first()\n{EXIT}\n}}\n");
    let start = format!("{PREAMBLE}module asm \"/*\"\n{lines}module asm \"*/\"\n");
    try_compile(&format!("{start}declare void @first()\n{main}"), GOALS[0])
}

fn computed_and_seen(program: &Program) -> (usize, usize) {
    let run = c64_simulator::run(&program.prg, &program.symbols).unwrap();
    (program.map.deepest_stack(), run.deepest_stack.into())
}

fn chain(calls: usize) -> String {
    let links = (0..calls).map(|number| format!("jsr link{number}\nrts\nlink{number}:\n"));
    format!("first:\n{}rts", links.collect::<String>())
}

#[test]
fn calls_pushes_and_jumps_in_assembly_count_exactly() {
    let text = "first: pha\n php\n jsr second\n plp\n pla\n jmp third
                second: pha\n jsr third\n pla\n rts
                third: ldx #3\n 1: pha\n pla\n dex\n bne 1b\n rts";
    assert_eq!(computed_and_seen(&calling(text).unwrap()), (12, 12));
    assert_eq!(
        computed_and_seen(&calling(&chain(100)).unwrap()),
        (204, 204)
    );
}

#[test]
fn calls_that_nest_too_deep_are_refused() {
    assert_eq!(calling(&chain(126)).unwrap().map.deepest_stack(), 256);
    for calls in [127, 1000] {
        let error = calling(&chain(calls)).unwrap_err().to_string();
        assert!(error.contains("the hardware stack holds 256"), "{error}");
    }
}

#[test]
fn handlers_come_on_top() {
    let text = "first: lda #<raw\n sta $fffe\n lda #<chained\n sta $0314\n rts
                raw: pha\n pla\n rti
                chained: jsr 1f\n jmp $ea31\n 1: rts";
    let map = calling(text).unwrap().map.to_string();
    let row = "16  at most on the hardware stack: 4 for main, 4 for raw, 8 for chained; the KERNAL";
    assert!(map.contains(row), "{map}");
}

#[test]
fn what_has_no_bound_is_said() {
    for (text, note) in [
        ("first: jsr $ffd2\n rts", "the KERNAL's routines need more"),
        (
            "first: dex\n beq 1f\n jsr first\n 1: rts",
            "assembly that recurses",
        ),
        ("first: pha\n dex\n bne first\n rts", "pushes in a loop"),
    ] {
        let map = calling(text).unwrap().map.to_string();
        assert!(map.contains(note), "{map}");
    }
}

#[test]
fn no_program_goes_deeper_than_its_map_says() {
    for name in ["pointers", "interrupts", "recursion", "dispatch"] {
        let ir = ir(&in_crate("tests/programs"), name);
        for program in GOALS.map(|goal| compile(&ir, goal)) {
            let ((computed, seen), map) = (computed_and_seen(&program), &program.map);
            let recurses = map.to_string().contains("recursion moves it");
            assert!(recurses || name != "recursion", "{map}");
            // The slack is for paths that are not taken, such as those to a panic.
            let most = if recurses { 256 } else { seen + 8 };
            assert!(
                (seen..=most).contains(&computed),
                "{name} takes {seen}:\n{map}"
            );
        }
    }
}
