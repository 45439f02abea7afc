//! The Rust programs in `tests/programs`.

use crate::build::{GOALS, compile, in_crate, ir, on_host, simulate};
use c64_simulator::Run;

pub fn runs(name: &str) -> [(c64_codegen::Program, Run); 2] {
    let ir = ir(&in_crate("tests/programs"), name);
    GOALS.map(|goal| compile(&ir, goal)).map(|program| {
        let run = simulate(&program);
        (program, run)
    })
}

pub fn agrees_with_host(name: &str) -> [Run; 2] {
    let expected = on_host(&in_crate("tests/programs"), name);
    assert!(expected.len() >= 4);
    runs(name).map(|(program, run)| {
        assert_eq!(
            run.panic.map(|address| program.symbols.line_at(address)),
            None
        );
        assert_eq!(run.output, expected);
        run
    })
}

#[test]
fn function_pointers_closures_and_trait_objects() {
    agrees_with_host("dispatch");
}

#[test]
fn recursion_of_every_kind_and_depth() {
    agrees_with_host("recursion");
}

#[test]
fn the_integer_parts_of_core() {
    agrees_with_host("library");
}

#[test]
fn formatting_and_a_heap() {
    agrees_with_host("heap");
}

#[test]
fn wide_integers() {
    agrees_with_host("wide");
}

#[test]
fn more_pointers_than_the_zero_page_holds() {
    agrees_with_host("pointers");
}

#[test]
fn a_handler_shares_nothing_with_the_code_that_it_interrupts() {
    for run in agrees_with_host("interrupts") {
        assert!(run.interrupts > 500, "only {} interrupts", run.interrupts);
    }
}

#[test]
fn placed_statics_assembly_and_alignment() {
    for (_, run) in runs("placed") {
        assert_eq!((run.output, run.panic), (vec![1; 12], None));
    }
}

#[test]
fn a_panic_is_one_call_that_names_its_line() {
    let source = std::fs::read_to_string(in_crate("tests/programs/src/bin/panics.rs")).unwrap();
    let wanted = source
        .lines()
        .position(|line| line.contains("// Fails here."))
        .unwrap() as u32
        + 1;
    for (program, run) in runs("panics") {
        let line = program
            .symbols
            .line_at(run.panic.expect("it panics"))
            .expect("it has a line");
        assert_eq!(
            (line.file.ends_with("panics.rs"), line.line, run.output),
            (true, wanted, vec![3])
        );
    }
}

#[test]
fn endless_recursion_panics_and_harms_nothing() {
    for (_, run) in runs("endless") {
        assert!(run.panic.is_some());
        assert!(run.output.len() > 1000 && run.output.iter().all(|&byte| byte == 77));
    }
}
