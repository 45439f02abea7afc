//! What other compilers make of the kernels: as recorded, and run now.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use c64_codegen::Goal;
use c64_symbols::Symbols;
use c64_toolchain::Backend;

use crate::kernel::simulate;
use crate::{Bench, Cost, Measured, tsv};

/// cc65's `-Cl` makes locals static, which a kernel that recurses cannot have.
const RECURSIVE: [&str; 1] = ["queens"];

/// One compiler's cost for each kernel.
#[derive(Clone, Debug)]
pub struct Column {
    pub name: String,
    pub costs: Vec<Cost>,
}

impl Column {
    pub(crate) fn named(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            costs: Vec::new(),
        }
    }
}

/// The kernels' names, and a column for each peer.
pub fn read(path: &Path) -> Result<(Vec<String>, Vec<Column>)> {
    let rows = tsv::read(path)?;
    let (heading, rows) = rows.split_first().context("it is empty")?;
    let column = |pair: &[String]| {
        let name = pair[0].strip_suffix(" cycles")?;
        (pair.get(1)?.strip_suffix(" bytes")? == name).then(|| Column::named(name))
    };
    let columns: Option<Vec<Column>> = heading.cells[1..].chunks(2).map(column).collect();
    let mut columns = (columns.filter(|columns| !columns.is_empty())).context(
        "after `kernel`, its heading needs `NAME cycles` and `NAME bytes` for each peer",
    )?;
    ensure!(!rows.is_empty(), "it has no kernels");
    for row in rows {
        row.require_cells(heading.cells.len())?;
        for (number, column) in columns.iter_mut().enumerate() {
            column.costs.push(Cost {
                cycles: row.number(2 * number + 1)?,
                bytes: row.number(2 * number + 2)?,
            });
        }
    }
    Ok((
        rows.iter().map(|row| row.cells[0].clone()).collect(),
        columns,
    ))
}

/// The simulator starts in decimal mode, which cc65's start-up does not leave. The last byte of the
/// BASIC line has room for a `CLD`.
fn in_binary_mode(mut prg: Vec<u8>) -> Vec<u8> {
    if let Some(line) = prg.get_mut(7..14).filter(|line| *line == b"2061\0\0\0") {
        line.copy_from_slice(b"2060\0\0\xd8");
    }
    prg
}

impl Bench {
    /// The C kernels through this `cl65`. Their results must be ours.
    pub fn cc65(&self, cl65: &Path, ours: &Measured) -> Result<Column> {
        self.through_c("cc65 now", cl65, ours, |kernel| {
            let mut flags = vec!["-t", "c64", "-Osir", "-o", "kernel.prg"];
            flags.extend((!RECURSIVE.contains(&kernel)).then_some("-Cl"));
            flags
        })
    }

    /// Makes what this oscar64 does with the C the group's only recorded peer. Its results must be ours.
    pub fn record_oscar64(&mut self, oscar64: &Path, ours: &Measured) -> Result<()> {
        let column = self.through_c("oscar64", oscar64, ours, |_| vec!["-O3", "-o=kernel.prg"])?;
        let mut text = String::from("kernel\toscar64 cycles\toscar64 bytes\n");
        for (kernel, Cost { cycles, bytes }) in self.kernels.iter().zip(&column.costs) {
            text += &format!("{kernel}\t{cycles}\t{bytes}\n");
        }
        self.peers = vec![column];
        let path = self.folder().join(self.group.peers);
        fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))
    }

    /// Given a kernel's `flags` and its source, `compiler` must write kernel.prg.
    fn through_c(
        &self,
        name: &str,
        compiler: &Path,
        ours: &Measured,
        flags: impl Fn(&str) -> Vec<&'static str>,
    ) -> Result<Column> {
        // Compilers write their objects beside the source.
        let folder = tempfile::tempdir()?;
        fs::copy(
            self.root.join("bench/c/kernel.h"),
            folder.path().join("kernel.h"),
        )?;
        self.live(name, ours, |kernel| {
            let source = format!("{kernel}.c");
            fs::copy(
                self.folder().join("c").join(&source),
                folder.path().join(&source),
            )?;
            let mut command = Command::new(compiler);
            command.args(flags(kernel));
            let output = command.arg(source).current_dir(&folder).output();
            let output = output.with_context(|| format!("cannot start {}", compiler.display()))?;
            ensure!(
                output.status.success(),
                "{}",
                String::from_utf8_lossy(&output.stderr)
            );
            Ok((
                fs::read(folder.path().join("kernel.prg"))?,
                Symbols::default(),
            ))
        })
    }

    /// The Rust kernels through llvm-mos at `-Os`, as the first peer was recorded. Their results must be ours.
    pub fn llvm_mos(&self, ours: &Measured) -> Result<Column> {
        self.live("llvm-mos now", ours, |kernel| {
            let build = self.build(kernel).backend(Backend::LlvmMos);
            let program = build.goal(Goal::Speed).program()?;
            Ok((program.prg, program.symbols))
        })
    }

    fn live(
        &self,
        name: &str,
        ours: &Measured,
        build: impl Fn(&str) -> Result<(Vec<u8>, Symbols)>,
    ) -> Result<Column> {
        let mut column = Column::named(name);
        for (kernel, result) in self.kernels.iter().zip(&ours.results) {
            let run =
                build(kernel).and_then(|(prg, symbols)| simulate(&in_binary_mode(prg), &symbols));
            let (cost, run) = run.with_context(|| format!("{kernel} for `{name}`"))?;
            ensure!(
                run.output == *result,
                "{kernel} for `{name}` gives {:?}, but ours gives {result:?}",
                run.output
            );
            column.costs.push(cost);
        }
        Ok(column)
    }
}
