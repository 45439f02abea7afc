//! Makes a failing program as small as it can be while it still fails.

use std::collections::HashSet;

use crate::generator::Program;

/// How many smaller programs one build tries.
const CANDIDATES: usize = 48;

/// `failures` tests programs together. Returns the last that failed, with its failure.
pub fn shrink<F>(
    mut smallest: (Program, F),
    mut failures: impl FnMut(&[String]) -> Vec<Option<F>>,
) -> (Program, F) {
    // A change that lost the failure once will nearly always lose it again.
    let mut useless = HashSet::new();
    let mut combined = Vec::new();
    loop {
        let program = &smallest.0;
        let mut changes = program.changes();
        changes.retain(|change| !useless.contains(&program.describe(change)));
        changes.truncate(CANDIDATES);
        let singles = changes.iter().map(|change| program.changed(&[change]));
        let candidates: Vec<Program> = singles.chain(combined.drain(..)).collect();
        if candidates.is_empty() {
            return smallest;
        }
        let sources: Vec<String> = candidates.iter().map(Program::source).collect();
        let results = failures(&sources);

        let mut good = Vec::new();
        for (change, result) in changes.iter().zip(&results) {
            match result {
                Some(_) => good.push(change),
                None => _ = useless.insert(program.describe(change)),
            }
        }
        // Changes that each keep the failure often keep it together, which saves many builds.
        let counts = std::iter::successors(Some(good.len()), |count| Some(count * 2 / 3));
        let counts = counts.take_while(|&count| count > 1);
        combined.extend(counts.map(|count| program.changed(&good[..count])));

        let failed = candidates.into_iter().zip(results);
        let failed = failed.filter_map(|(program, result)| Some((program, result?)));
        if let Some(best) = failed.min_by_key(|(program, _)| program.size()) {
            smallest = best;
        }
        combined.retain(|program| program.size() < smallest.0.size());
    }
}
