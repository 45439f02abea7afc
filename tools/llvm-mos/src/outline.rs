//! Shortens llvm-mos's listing by sharing repeated runs of instructions, which it does not do itself.
//!
//! A run becomes a subroutine, at 12 cycles a use, or a shared tail if it ends in a jump or a
//! return. Nothing grows, so every branch stays in range.

use std::collections::{BinaryHeap, HashMap};
use std::fmt::Write;

const LONGEST_RUN: usize = 40;
const CALL_BYTES: usize = 3;
/// A loop of up to this many instructions is left alone: time is spent in those.
const TIGHT_LOOP: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// It does the same anywhere.
    Plain,
    /// It uses the hardware stack, so no return address may be put there first.
    Stack,
    /// A jump or a return.
    End,
    /// It must stay where it is.
    Fixed,
}

struct Instruction<'a> {
    line: usize,
    text: &'a str,
    role: Role,
    /// Whether it can be reached other than from the one before.
    is_entry: bool,
}

impl Instruction<'_> {
    fn bytes(&self) -> usize {
        let is_short = |it: &str| {
            ["#", "(", "__rc", "mos8("]
                .iter()
                .any(|s| it.starts_with(s))
        };
        match self.text.split_once('\t') {
            None => 1,
            Some((mnemonic, operand)) if mnemonic != "jmp" && is_short(operand) => 2,
            Some(_) => 3,
        }
    }
}

/// Shares runs, the most rewarding first, until about `wanted` bytes are saved or none is left.
pub fn outline(listing: &str, wanted: usize) -> String {
    let mut lines: Vec<_> = listing.lines().map(String::from).collect();
    let code = instructions(listing);
    let mut is_taken = vec![false; code.len()];
    let mut runs = repeated_runs(&code);
    let (mut shared, mut saved) = (String::new(), 0);
    while let Some((promised, length, mut starts)) = runs.pop().filter(|_| saved < wanted) {
        let mut free_from = 0;
        starts.retain(|&start| {
            let is_free = start >= free_from && !is_taken[start..start + length].contains(&true);
            free_from = if is_free { start + length } else { free_from };
            is_free
        });
        let Some(run) = starts.first().map(|&start| &code[start..start + length]) else {
            continue;
        };
        let gain = gain(run, starts.len());
        if gain < promised {
            runs.extend((gain > 0).then_some((gain, length, starts)));
            continue;
        }
        let is_tail = run[length - 1].role == Role::End;
        let name = format!("c64_shared_{}", starts[0]);
        _ = writeln!(shared, "{name}:");
        for instruction in &run[..length - 1] {
            _ = writeln!(shared, "\t{}", instruction.text);
        }
        _ = match run[length - 1].text {
            last if is_tail => writeln!(shared, "\t{last}"),
            last if last.starts_with("jsr") => writeln!(shared, "\tjmp{}", &last[3..]),
            last => writeln!(shared, "\t{last}\n\trts"),
        };
        for start in starts {
            is_taken[start..start + length].fill(true);
            for instruction in &code[start..start + length] {
                lines[instruction.line].clear();
            }
            lines[code[start].line] = format!("\t{}\t{name}", if is_tail { "jmp" } else { "jsr" });
        }
        saved += gain;
    }
    let section = "\t.section\t.text.c64_shared,\"ax\",@progbits";
    format!("{}\n{section}\n{shared}", lines.join("\n"))
}

/// The bytes saved if `uses` copies of `run` become one.
fn gain(run: &[Instruction], uses: usize) -> usize {
    let Some(last) = run.last() else { return 0 };
    let is_tail = last.role == Role::End;
    if !is_tail && run.iter().any(|it| it.role == Role::Stack) {
        return 0;
    }
    let bytes: usize = run.iter().map(Instruction::bytes).sum();
    let ending = usize::from(!is_tail && !last.text.starts_with("jsr"));
    (bytes * uses).saturating_sub(bytes + ending + CALL_BYTES * uses)
}

/// Each run that is worth sharing: at most what it saves, its length, and where it starts.
fn repeated_runs(code: &[Instruction]) -> BinaryHeap<(usize, usize, Vec<usize>)> {
    let mut runs = BinaryHeap::new();
    let mut groups = vec![(0..code.len()).collect::<Vec<_>>()];
    for length in 1..=LONGEST_RUN {
        let mut longer = Vec::new();
        for group in groups {
            let mut by_text: HashMap<_, Vec<_>> = HashMap::new();
            for start in group {
                let joins =
                    |it: &&Instruction| it.role != Role::Fixed && (length == 1 || !it.is_entry);
                if let Some(last) = code.get(start + length - 1).filter(joins) {
                    by_text.entry(last.text).or_default().push(start);
                }
            }
            longer.extend(by_text.into_values().filter(|starts| starts.len() > 1));
        }
        for starts in &longer {
            let gain = gain(&code[starts[0]..starts[0] + length], starts.len());
            runs.extend((gain > 0).then(|| (gain, length, starts.clone())));
        }
        groups = longer;
    }
    runs
}

/// The compiler's own instructions. Assembly and interrupt handlers may count on their timing, and
/// a routine for a part that has a place of its own would only add to the code in memory.
fn instructions(listing: &str) -> Vec<Instruction<'_>> {
    let mut code: Vec<Instruction> = Vec::new();
    let mut labels = HashMap::new();
    let (mut in_function, mut in_assembly, mut is_spared) = (false, false, false);
    let mut is_entry = true;
    for (line, whole) in listing.lines().enumerate() {
        let (text, comment) = whole.split_once(';').unwrap_or((whole, ""));
        let text = text.trim();
        if comment.contains("Begin function") || comment.contains("End function") {
            in_function = comment.contains("Begin");
        } else if comment.ends_with("APP") {
            (in_assembly, is_entry) = (comment == "APP", true);
        } else if text.starts_with(".section") {
            let is_placed = text.contains(".part.") && !text.contains(".window.");
            is_spared = is_placed || text.contains(".text.interrupt");
        } else if let Some(label) = text.strip_suffix(':') {
            // The others only mark places for the line table.
            if !label.starts_with(".Ltmp") {
                labels.insert(label, code.len());
                is_entry = true;
            }
        } else if in_function && !in_assembly && !is_spared && text.starts_with(char::is_alphabetic)
        {
            let (mnemonic, operand) = text.split_once('\t').unwrap_or((text, ""));
            let role = match mnemonic {
                "jmp" | "rts" => Role::End,
                "pha" | "pla" | "php" | "plp" | "tsx" | "txs" => Role::Stack,
                // The return address of a panic finds its source line.
                "jsr" if operand == c64_symbols::PANIC => Role::Fixed,
                "bcc" | "bcs" | "beq" | "bne" | "bmi" | "bpl" | "bvc" | "bvs" => Role::Fixed,
                _ => Role::Plain,
            };
            code.push(Instruction {
                line,
                text,
                role,
                is_entry,
            });
            is_entry = role == Role::End;
            let top = labels.get(operand).filter(|_| operand.starts_with(".LBB"));
            if let Some(&top) = top.filter(|&&top| code.len() - top <= TIGHT_LOOP) {
                code[top..].iter_mut().for_each(|it| it.role = Role::Fixed);
            }
        }
    }
    code
}

#[cfg(test)]
mod tests {
    use super::*;

    const RUN: &str = "lda one,sta two,lda three,sta four";

    /// Outlines a function of three copies of `body`, whose lines are parted by commas.
    fn outlined(body: &str, wanted: usize) -> String {
        let copy = |number: u8| body.replace('N', &number.to_string());
        let body = [0, 1, 2]
            .map(copy)
            .join(",")
            .replace(' ', "\t")
            .replace(',', "\n\t");
        let listing = format!("; -- Begin function f\nf:\n\t{body}\n; -- End function");
        outline(&listing, wanted)
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
    }

    #[test]
    fn a_repeated_run_becomes_a_subroutine_if_bytes_are_wanted() {
        let body = format!("{RUN},.LtmpN:,inx,ldy #N");
        let listing = outlined(&body, 1);
        assert_eq!(listing.matches("jsr c64_shared_0").count(), 3);
        assert!(listing.ends_with("lda one sta two lda three sta four inx rts"));
        assert_eq!(outlined(&body, 0).matches("lda one").count(), 3);
    }

    #[test]
    fn only_a_tail_may_use_the_stack() {
        let tails = outlined("ldy #N,pla,sta one,pla,sta two,rts", 99);
        assert_eq!(tails.matches("jmp c64_shared_1").count(), 3);
        assert!(!outlined("ldy #N,pla,sta one,pla,sta two", 99).contains("jsr"));
    }

    #[test]
    fn labels_branches_panics_loops_and_assembly_stay() {
        for body in [
            "ldy #N,lda one,.LBB0_N:,sta two".into(),
            "ldy #N,lda one,beq .LBB0_9,sta two".into(),
            "ldy #N,lda one,jsr c64_panic".into(),
            format!(".LBB0_N:,{RUN},bne .LBB0_N"),
            format!(";APP,{RUN},;NO_APP"),
        ] {
            assert!(!outlined(&body, 99).contains("c64_shared_"), "{body}");
        }
    }
}
