//! Generated programs must give the host's results.
//!
//! `C64_RANDOM=FIRST..END` chooses other seeds for the long run.

use std::ops::Range;

use c64_codegen::Error;

use crate::build::{GOALS, in_crate, ir, on_host, simulate, try_compile};
use crate::generator;

const IN_ONE_BUILD: u64 = 16;

fn check(seeds: Range<u64>) {
    let folder = tempfile::tempdir().unwrap();
    let (programs, name) = (
        in_crate("tests/programs"),
        format!("random-{}", seeds.start),
    );
    let manifest = format!(
        "[package]\nname = \"{name}\"\nedition = \"2024\"\n[dependencies]\nprograms = {{ path = {programs:?} }}\n[workspace]\n"
    );
    std::fs::create_dir(folder.path().join("src")).unwrap();
    std::fs::write(folder.path().join("Cargo.toml"), manifest).unwrap();
    let mut batches: Vec<Range<u64>> = seeds
        .clone()
        .step_by(IN_ONE_BUILD as usize)
        .map(|start| start..seeds.end.min(start + IN_ONE_BUILD))
        .collect();
    while let Some(batch) = batches.pop() {
        let calls: String = batch
            .clone()
            .map(|seed| format!("put(case_{seed}::run());\n"))
            .collect();
        let source = format!(
            "#![cfg_attr(target_arch = \"avr\", no_std, no_main)]\n#![allow(warnings, arithmetic_overflow, unconditional_panic)]
             use programs::*;\nentry!(run);\nfn run() {{\n{calls}}}
             #[inline(never)] fn mix(sum: &mut u32, value: u32) {{ *sum = sum.rotate_left(1).wrapping_add(value); }}\n{}",
            batch.clone().map(generator::case).collect::<String>()
        );
        std::fs::write(folder.path().join("src/main.rs"), source).unwrap();
        let (expected, ir) = (on_host(folder.path(), &name), ir(folder.path(), &name));
        for goal in GOALS {
            let run = match try_compile(&ir, goal) {
                Ok(program) => simulate(&program),
                Err(Error::DoesNotFit { .. }) if batch.end - batch.start > 1 => {
                    let middle = batch.start.midpoint(batch.end);
                    batches.extend([batch.start..middle, middle..batch.end]);
                    break;
                }
                Err(error) => panic!("seeds {batch:?}, in {}: {error}", folder.keep().display()),
            };
            let same = run
                .output
                .chunks(4)
                .zip(expected.chunks(4))
                .take_while(|(a, b)| a == b)
                .count();
            if run.output != expected {
                panic!(
                    "seed {} differs for {goal:?}, in {}",
                    batch.start + same as u64,
                    folder.keep().display()
                );
            }
        }
    }
}

#[test]
fn a_few_random_programs_agree_with_the_host() {
    check(0..48);
}

#[test]
#[ignore = "long"]
fn many_random_programs_agree_with_the_host() {
    let chosen = std::env::var("C64_RANDOM").unwrap_or("48..400".into());
    let (first, end) = chosen.split_once("..").expect("C64_RANDOM is FIRST..END");
    check(first.parse().unwrap()..end.parse().unwrap());
}
