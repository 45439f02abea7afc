//! Tables with tabs between their cells.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

const LARGEST_FILE: u64 = 1 << 20;

pub struct Row {
    pub line: usize,
    pub cells: Vec<String>,
}

/// The rows that are not blank.
pub fn read(path: &Path) -> Result<Vec<Row>> {
    let mut bytes = Vec::new();
    (File::open(path)?.take(LARGEST_FILE + 1)).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= LARGEST_FILE, "it is over 1 MB");
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let lines = text.lines().map(str::trim_end);
    let rows = (1..).zip(lines).filter(|(_, text)| !text.is_empty());
    let row = |(line, text): (usize, &str)| Row {
        line,
        cells: text.split('\t').map(|cell| cell.trim().into()).collect(),
    };
    Ok(rows.map(row).collect())
}

impl Row {
    pub fn require_cells(&self, count: usize) -> Result<()> {
        let (line, found) = (self.line, self.cells.len());
        ensure!(
            found == count,
            "line {line} has {found} cells, and needs {count} with tabs between"
        );
        Ok(())
    }

    pub fn number(&self, column: usize) -> Result<u64> {
        let (line, cell) = (self.line, &self.cells[column]);
        let number = cell.parse().ok().filter(|&number| number > 0);
        number.with_context(|| format!("line {line} has `{cell}` where a number above 0 belongs"))
    }
}
