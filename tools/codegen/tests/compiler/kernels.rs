//! The benchmark's kernels. `tools/bench` tests their results and their cost.

use crate::build::{GOALS, compile, in_crate, ir};

#[test]
fn a_build_repeats_to_the_byte() {
    for kernel in ["actors", "format", "mandelbrot", "queens", "spelling"] {
        let ir = ir(&in_crate("../../bench"), kernel);
        for goal in GOALS {
            assert_eq!(compile(&ir, goal).prg, compile(&ir, goal).prg, "{kernel}");
        }
    }
}
