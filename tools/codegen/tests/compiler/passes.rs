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
    for (routine, least) in [("__multiply_by_squares", 8), ("__divide_2_by_", 7)] {
        assert!(count(&fast, routine) >= least, "{routine}");
        assert_eq!(count(&small, routine), 0);
    }
}

#[test]
fn locals_share_an_address_only_if_they_are_never_live_together() {
    agrees_with_host("locals");
    for (program, _) in runs("locals") {
        assert_eq!(count(&program, "__locals_"), 1);
    }
}
