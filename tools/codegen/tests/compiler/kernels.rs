//! The twelve benchmark kernels: their results, and their cost beside llvm-mos's.

use std::sync::LazyLock;

use c64_codegen::Goal;
use c64_harness::Vice;

use crate::build::{GOALS, compile, in_crate, ir, on_host, simulate};

struct Kernel {
    name: String,
    ir: String,
    result: Vec<u8>,
    /// Cycles and bytes through llvm-mos.
    peer: [f64; 2],
}

static KERNELS: LazyLock<Vec<Kernel>> = LazyLock::new(|| {
    let bench = in_crate("../../bench");
    let peers = std::fs::read_to_string(bench.join("peers.tsv")).unwrap();
    let kernel = |row: &str| {
        let cells: Vec<&str> = row.split('\t').collect();
        let printed = String::from_utf8(on_host(&bench, cells[0])).unwrap();
        Kernel {
            name: cells[0].into(),
            ir: ir(&bench, cells[0]),
            result: u32::from_str_radix(printed.trim(), 16)
                .unwrap()
                .to_le_bytes()
                .into(),
            peer: [cells[1], cells[2]].map(|cell| cell.parse().unwrap()),
        }
    };
    let kernels: Vec<Kernel> = peers.lines().skip(1).map(kernel).collect();
    assert_eq!(kernels.len(), 12);
    kernels
});

/// Prints the table of `docs/compiler.md` when run with `--nocapture`.
#[test]
fn the_kernels_are_right_and_beat_llvm_mos() {
    for goal in GOALS {
        let mut products = [1.0; 2];
        println!("{goal:?}: kernel, cycles, ratio, bytes, ratio");
        for kernel in KERNELS.iter() {
            let program = compile(&kernel.ir, goal);
            let run = simulate(&program);
            assert_eq!(run.output, kernel.result, "{} for {goal:?}", kernel.name);
            let (cycles, bytes) = (run.cycles as f64, program.prg.len() as f64);
            let ratios = [cycles / kernel.peer[0], bytes / kernel.peer[1]];
            println!(
                "| {} | {cycles} | {:.2} | {bytes} | {:.2} |",
                kernel.name, ratios[0], ratios[1]
            );
            products = [products[0] * ratios[0], products[1] * ratios[1]];
        }
        let [cycles, bytes] = products.map(|product: f64| product.powf(1.0 / 12.0));
        println!("| geometric mean | | {cycles:.3} | | {bytes:.3} |");
        assert!(
            cycles < 0.7 && bytes < 0.7,
            "{cycles} of the cycles, {bytes} of the bytes"
        );
    }
}

#[test]
fn the_kernels_are_right_in_vice() {
    let vice = Vice::locate().unwrap_or_else(|error| panic!("{error}"));
    for kernel in KERNELS.iter() {
        let built = compile(&kernel.ir, Goal::Speed);
        let program = c64_harness::Program::from_prg(built.prg)
            .unwrap()
            .with_symbols(built.symbols);
        let exit = vice
            .run_to_exit(&program, 1000)
            .unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(exit.output, kernel.result, "{}", kernel.name);
    }
}

#[test]
fn a_build_repeats_to_the_byte() {
    for kernel in KERNELS.iter() {
        assert_eq!(
            compile(&kernel.ir, Goal::Speed).prg,
            compile(&kernel.ir, Goal::Speed).prg
        );
    }
}
