//! Tables for people.

use crate::{Bench, Column, Cost, Group, Record};

/// Aligns the first column to the left, and the rest to the right.
fn table(rows: &[Vec<String>]) -> String {
    let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
    let line = |row: &Vec<String>| {
        let cells = row.iter().enumerate().map(|(column, cell)| match column {
            0 => format!("{cell:<0$}", width(column)),
            _ => format!("  {cell:>0$}", width(column)),
        });
        cells.collect::<String>().trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

fn one_figure(title: &str, bench: &Bench, columns: &[Column], figure: fn(&Cost) -> u64) -> String {
    let (kernels, base) = (&bench.kernels, &bench.peers[0]);
    let mut rows: Vec<Vec<String>> = [title]
        .into_iter()
        .chain(kernels.iter().map(String::as_str))
        .chain(["geometric mean"])
        .map(|name| vec![name.into()])
        .collect();
    for column in columns {
        rows[0].push(column.name.clone());
        let mut logarithms = 0.0;
        for ((row, cost), base) in rows[1..].iter_mut().zip(&column.costs).zip(&base.costs) {
            let ratio = figure(cost) as f64 / figure(base) as f64;
            row.push(format!("{} {ratio:.2}", figure(cost)));
            logarithms += ratio.ln();
        }
        let mean = (logarithms / kernels.len() as f64).exp();
        rows[kernels.len() + 1].push(format!("{mean:.3}"));
    }
    if bench.group == Group::HELD_OUT {
        // One kernel's figure would show what to tune for.
        rows.drain(1..=kernels.len());
    }
    table(&rows)
}

impl Bench {
    /// Cycles and then bytes, each with its ratio to the first peer.
    pub fn comparison(&self, columns: &[Column]) -> String {
        let cycles = one_figure("cycles", self, columns, |cost| cost.cycles);
        let bytes = one_figure("bytes", self, columns, |cost| cost.bytes);
        format!("{cycles}\n{bytes}\nRatios are to {}.\n", self.peers[0].name)
    }
}

/// Each figure beside the recorded one.
pub fn changes(now: &Record, recorded: &Record) -> String {
    let mut rows = vec![
        ["figure", "now", "recorded", "change"]
            .map(String::from)
            .into(),
    ];
    for (key @ [program, goal, figure], &value) in &now.0 {
        let old = recorded.0.get(key);
        let change = old.map(|&old| format!("{:+.1}%", 100.0 * (value as f64 / old as f64 - 1.0)));
        rows.push(vec![
            format!("{program} for {goal}, {figure}"),
            value.to_string(),
            old.map_or("none".into(), u64::to_string),
            change.unwrap_or_default(),
        ]);
    }
    table(&rows)
}
