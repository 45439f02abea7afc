//! One of the small programs in `bench`, on the simulator.

use anyhow::{Context, Result, ensure};
use c64_codegen::Goal;
use c64_simulator::Run;
use c64_symbols::Symbols;
use c64_toolchain::Build;

use crate::{Bench, Column, GOALS, Record, compile, goal_name};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cost {
    pub cycles: u64,
    pub bytes: u64,
}

pub struct Kernel {
    pub name: String,
    pub ir: String,
}

/// Every kernel under both goals.
pub struct Measured {
    /// One for each goal.
    pub columns: Vec<Column>,
    /// What each kernel wrote, which is the same under both.
    pub results: Vec<Vec<u8>>,
}

pub fn simulate(prg: &[u8], symbols: &Symbols) -> Result<(Cost, Run)> {
    let run = c64_simulator::run(prg, symbols)?;
    ensure!(run.panic.is_none(), "it panicked");
    let cost = Cost {
        cycles: run.cycles,
        bytes: prg.len() as u64,
    };
    Ok((cost, run))
}

impl Bench {
    pub(crate) fn build(&self, kernel: &str) -> Build {
        Build::manifest(self.folder()).bin(kernel)
    }

    /// Takes a kernel through rustc.
    pub fn kernel(&self, name: &str) -> Result<Kernel> {
        Ok(Kernel {
            name: name.into(),
            ir: self.build(name).ir()?,
        })
    }

    pub fn all_kernels(&self) -> Result<Vec<Kernel>> {
        self.kernels.iter().map(|name| self.kernel(name)).collect()
    }
}

impl Kernel {
    /// The listing, with the cycles spent on each instruction and its share of them all.
    pub fn profile(&self, goal: Goal) -> Result<String> {
        let program = compile(&self.ir, goal)?;
        let (Cost { cycles, bytes }, run) = simulate(&program.prg, &program.symbols)?;
        let total: u64 = run.profile.iter().sum();
        let annotate = |line: &str| {
            let word = line
                .strip_prefix("  ")
                .and_then(|rest| rest.split(' ').next());
            let address = word.and_then(|word| u16::from_str_radix(word, 16).ok());
            match address.map(|address| run.profile[usize::from(address)]) {
                Some(spent @ 1..) => {
                    let share = 100.0 * spent as f64 / total as f64;
                    format!("{spent:>10} {share:>5.1}%{line}\n")
                }
                _ => format!("{:17}{line}", "").trim_end().to_owned() + "\n",
            }
        };
        let listing: String = program.assembly.lines().map(annotate).collect();
        let (name, goal, start_up) = (&self.name, goal_name(goal), total - cycles);
        Ok(format!(
            "{listing}\n{name} for {goal}: {cycles} cycles after {start_up} of start-up, {bytes} bytes"
        ))
    }
}

impl Measured {
    pub fn new(kernels: &[Kernel]) -> Result<Self> {
        let mut columns = GOALS.map(|goal| Column::named(goal_name(goal)));
        let mut results = Vec::new();
        for (number, Kernel { name, ir }) in kernels.iter().enumerate() {
            for (goal, column) in GOALS.into_iter().zip(&mut columns) {
                let run = compile(ir, goal).and_then(|it| simulate(&it.prg, &it.symbols));
                let (cost, run) = run.with_context(|| format!("{name} for {}", column.name))?;
                column.costs.push(cost);
                results.resize(number + 1, run.output.clone());
                ensure!(
                    run.output == results[number],
                    "{name} has one result for speed and another for size"
                );
            }
        }
        Ok(Self {
            columns: columns.into(),
            results,
        })
    }

    pub fn add_to(&self, record: &mut Record, kernels: &[String]) {
        for column in &self.columns {
            for (kernel, cost) in kernels.iter().zip(&column.costs) {
                record.insert(kernel, &column.name, "cycles", cost.cycles);
                record.insert(kernel, &column.name, "bytes", cost.bytes);
            }
        }
    }
}
