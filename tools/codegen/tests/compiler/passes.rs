//! The optimisations that random programs seldom reach: that they happen, and are right.

use c64_codegen::Program;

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
