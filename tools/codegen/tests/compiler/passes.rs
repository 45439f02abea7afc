//! The optimisations that random programs seldom reach: that they happen, and are right.

use c64_codegen::{Goal, Program};

use crate::build::{EXIT, OUTPUT, PREAMBLE, compile};
use crate::programs::{agrees_with_host, runs};

fn count(program: &Program, part: &str) -> usize {
    let symbols = program.symbols.symbols.iter();
    symbols.filter(|symbol| symbol.name.contains(part)).count()
}

#[test]
fn busy_loops_get_quick_arithmetic_for_speed_only() {
    let [fast, small] = agrees_with_host("busy");
    assert!(fast.cycles < small.cycles);
    let [(fast, _), (small, _)] = runs("busy");
    for (routine, least) in [
        ("__multiply_by_squares", 8),
        ("__divide_2_by_", 7),
        ("__divide_skipping", 5),
        ("__rows_", 2),
    ] {
        assert!(count(&fast, routine) >= least, "{routine}");
        assert_eq!(count(&small, routine), 0);
    }
}

#[test]
fn wide_products_and_quotients_share_routines_for_size() {
    agrees_with_host("any_size");
    let [_, (small, _)] = runs("any_size");
    assert_eq!(count(&small, "__multiply"), 1);
    // One that is signed, and the one that it calls.
    assert_eq!(count(&small, "__divide"), 2);
}

#[test]
fn wide_arithmetic_is_calls_for_size_but_not_in_a_busy_loop() {
    agrees_with_host("mixing");
    let [(fast, _), (small, _)] = runs("mixing");
    assert_eq!(count(&fast, "__wide_"), 0);
    assert!(count(&small, "__wide_") >= 8);
    assert!(small.prg.len() < fast.prg.len());
}

#[test]
fn an_address_that_is_added_and_taken_away_leaves_no_code() {
    let code = |sum: &str| {
        let ir = format!(
            "{PREAMBLE}define void @main() {{
               %start = load volatile ptr, {OUTPUT}
               %length = load volatile i16, {OUTPUT}
               %more = load volatile i16, {OUTPUT}
               %end = getelementptr i8, ptr %start, i16 %more
               %from = ptrtoint ptr %start to i16
               %to = ptrtoint ptr %end to i16
               %far = add i16 %length, %to
               %sum = {sum}
               store volatile i16 %sum, {OUTPUT}
               {EXIT}\n}}"
        );
        compile(&ir, Goal::Size).prg
    };
    assert_eq!(code("sub i16 %far, %from"), code("add i16 %length, %more"));
}

#[test]
fn locals_share_an_address_only_if_they_are_never_live_together() {
    agrees_with_host("locals");
    for (program, _) in runs("locals") {
        assert_eq!(count(&program, "__locals_"), 1);
    }
}

#[test]
fn fields_beside_an_array_and_tables_of_constants() {
    agrees_with_host("fields");
    for (program, _) in runs("fields") {
        let listing = |name: &str| {
            let mut functions = program.assembly.split("\n\n");
            let found = functions.find(|it| it.starts_with(&format!("fields::{name}:")));
            found.unwrap_or_else(|| panic!("no function {name}"))
        };
        assert!(!listing("neighbours").contains("sta local"));
        assert!(!listing("lines").contains("c64_panic"));
        assert!(listing("wild_line").contains("c64_panic"));
    }
}

#[test]
fn slices_that_busy_code_compares() {
    let [fast, small] = agrees_with_host("compares");
    assert!(fast.cycles < small.cycles);
}

#[test]
fn an_address_that_is_worked_out_as_a_number_is_indexed_like_an_array() {
    for (program, _) in runs("poke") {
        let code = |name: &str| {
            let mut functions = program.assembly.split("\n\n");
            let found = functions.find(|it| it.starts_with(&format!("poke::{name}:")));
            let lines = found.expect("the function is there").lines().skip(1);
            let instruction = |line: &str| line[8..].split(';').next().unwrap().trim().to_owned();
            lines.map(instruction).collect::<Vec<_>>()
        };
        assert_eq!(code("by_address"), code("by_pointer"));
        assert!(program.assembly.contains("sta $d027,"));
        assert!(!program.assembly.contains("),y"));
    }
}

#[test]
fn arrays_of_structs_and_moves_within_them() {
    agrees_with_host("arrays");
}
