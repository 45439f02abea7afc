//! Builds many programs with one run of rustc for each side, and compares what they do.

use std::fmt::Write;
use std::panic::catch_unwind;
use std::process::Command;
use std::time::{Duration, Instant};

use c64_codegen::Goal;
use c64_toolchain::Rust;
use rayon::prelude::*;
use tempfile::TempDir;

use super::slice::Module;
use crate::build::{GOALS, ir, try_compile};

/// Many times what the generator lets a program take.
const CYCLE_LIMIT: u64 = 100_000_000;

/// How the 6502 differed from the host.
pub struct Failure {
    pub goal: Goal,
    pub problem: String,
    /// The program alone, which shows the fault whatever rustc makes of it in other company.
    pub ir: String,
}

#[derive(Debug, Default, PartialEq)]
struct Behaviour {
    output: Vec<u8>,
    panics: bool,
}

/// A folder to build in, and what has been done there.
pub struct Workshop {
    folder: TempDir,
    /// The time taken by rustc for the host, by rustc for the 6502, and by compiling and running.
    pub times: [Duration; 3],
    /// How many programs ended in a panic, as a few are meant to.
    pub panicked: usize,
}

impl Workshop {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let manifest = "[package]\nname = \"random\"\nedition = \"2024\"\n\
                        [[bin]]\nname = \"random\"\npath = \"main.rs\"\n[workspace]\n";
        std::fs::write(folder.path().join("Cargo.toml"), manifest).unwrap();
        Self {
            folder,
            times: Default::default(),
            panicked: 0,
        }
    }

    /// For each program, its failure under the first goal that has one.
    pub fn compare(&mut self, programs: &[String]) -> Vec<Option<Failure>> {
        self.compare_with(programs, &|ir| ir)
    }

    /// `damage` changes each program's IR, and so stands in for a faulty compiler.
    pub fn compare_with(
        &mut self,
        programs: &[String],
        damage: &(dyn Fn(String) -> String + Sync),
    ) -> Vec<Option<Failure>> {
        std::fs::write(self.folder.path().join("main.rs"), source(programs)).unwrap();
        let expected = self.timed(0, Self::on_host);
        assert_eq!(expected.len(), programs.len());
        self.panicked += expected.iter().filter(|each| each.panics).count();
        let text = self.timed(1, |this| ir(this.folder.path(), "random"));
        self.timed(2, |_| {
            let module = Module::new(&text);
            let one = |(number, expected): (usize, &Behaviour)| {
                let ir = damage(module.with_main(&format!("program_{number}")));
                let fails = |goal| Some((goal, difference(&ir, goal, expected)?));
                let (goal, problem) = GOALS.into_iter().find_map(fails)?;
                Some(Failure { goal, problem, ir })
            };
            expected.par_iter().enumerate().map(one).collect()
        })
    }

    fn timed<T>(&mut self, step: usize, work: impl FnOnce(&Self) -> T) -> T {
        let start = Instant::now();
        let result = work(self);
        self.times[step] += start.elapsed();
        result
    }

    /// Unoptimised, which is quickest and leaves LLVM little to get wrong on both sides alike.
    fn on_host(&self) -> Vec<Behaviour> {
        let run = |command: &mut Command| {
            let output = command.current_dir(&self.folder).output().unwrap();
            let messages = String::from_utf8_lossy(&output.stderr);
            assert!(output.status.success(), "{}: {messages}", output.status);
            String::from_utf8(output.stdout).unwrap()
        };
        let program = self.folder.path().join("host.exe");
        let mut rustc = Rust::find().unwrap().command("rustc");
        rustc.args(["main.rs", "--edition=2024", "-Cdebug-assertions=off"]);
        rustc.args(["-Ccodegen-units=1", "-Cstrip=symbols", "-o"]);
        run(rustc.arg(&program));
        let behaviour = |line: &str| Behaviour {
            output: line.split(' ').flat_map(str::parse).collect(),
            panics: line.ends_with("panic"),
        };
        let printed = run(&mut Command::new(program));
        printed.lines().map(behaviour).collect()
    }
}

fn source(programs: &[String]) -> String {
    let (mut text, mut entries) = (String::from(include_str!("prelude.rs")), String::new());
    for (number, program) in programs.iter().enumerate() {
        _ = writeln!(
            text,
            "mod program_{number} {{ use super::*;\n{program}\n\
             #[cfg(target_arch = \"avr\")] #[unsafe(no_mangle)] \
             pub unsafe extern \"C\" fn program_{number}() {{ enter({number}, run); }}\n\
             #[cfg(not(target_arch = \"avr\"))] pub use run as program_{number}; }}"
        );
        _ = write!(entries, "program_{number}::program_{number}, ");
    }
    format!(
        "{text}#[cfg(target_arch = \"avr\")] #[used] \
         static PROGRAMS: &[unsafe extern \"C\" fn()] = &[{entries}];\n\
         #[cfg(not(target_arch = \"avr\"))] static PROGRAMS: &[unsafe fn()] = &[{entries}];\n"
    )
}

fn difference(ir: &str, goal: Goal, expected: &Behaviour) -> Option<String> {
    let program = match catch_unwind(|| try_compile(ir, goal)) {
        Ok(Ok(program)) => program,
        Ok(Err(error)) => return Some(error.to_string()),
        Err(_) => return Some("the compiler panicked".into()),
    };
    let run = match c64_simulator::run_for(&program.prg, &program.symbols, CYCLE_LIMIT) {
        Ok(run) => run,
        Err(error) => return Some(error.to_string()),
    };
    let (depth, most) = (usize::from(run.deepest_stack), program.map.deepest_stack());
    if depth > most {
        return Some(format!(
            "the stack takes {depth} bytes, but the map says {most}"
        ));
    }
    let found = Behaviour {
        output: run.output,
        panics: run.panic.is_some(),
    };
    let pairs = found.output.iter().zip(&expected.output);
    let same = pairs.take_while(|(a, b)| a == b).count();
    let rest = |behaviour: &Behaviour| {
        let bytes: Vec<_> = behaviour.output[same..].iter().take(8).collect();
        let end = if behaviour.panics { "panics" } else { "ends" };
        format!("{bytes:?} and {end}")
    };
    (found != *expected).then(|| {
        let (found, expected) = (rest(&found), rest(expected));
        format!("from byte {same} the 6502 writes {found}, and the host writes {expected}")
    })
}
