//! The ends of blocks.

use std::fmt::Write;

use super::Writer;
use crate::ir::{ExitKind, Test};

impl Writer<'_> {
    /// Finds the edge for `byte` among runs, each with its first value and its edge. llvm-mos would
    /// make of a `switch` what cannot be read back: a table, or a call of its library.
    fn search(&mut self, byte: &str, runs: &[(usize, usize)]) {
        let block = self.block;
        if let [(_, edge)] = runs {
            return self.line(format_args!("br label %{block:?}.{edge}"));
        }
        let (lower, upper) = runs.split_at(runs.len() / 2);
        let test = self.make(format_args!("icmp ult i8 {byte}, {}", upper[0].0));
        self.line(format_args!(
            "br i1 {test}, label {test}.yes, label {test}.no"
        ));
        for (answer, runs) in [("yes", lower), ("no", upper)] {
            _ = writeln!(self.text, "{}.{answer}:", &test[1..]);
            self.search(byte, runs);
        }
    }

    /// `share` is the chance that an edge is taken.
    pub(super) fn leave(&mut self, share: impl Fn(usize) -> f32) {
        let (block, exit) = (self.block, &self.function[self.block].exit);
        let arg = |this: &mut Self, number: usize| this.value(exit.args[number]);
        let text = match &exit.kind {
            ExitKind::Jump => format!("br label %{block:?}.0"),
            ExitKind::Branch(test) => {
                let a = arg(self, 0);
                let holds = match test {
                    Test::Set => a,
                    Test::Negative => self.make(format_args!("icmp slt i8 {a}, 0")),
                    Test::Equal => {
                        let b = arg(self, 1);
                        self.make(format_args!("icmp eq i8 {a}, {b}"))
                    }
                };
                let [yes, no] = [0, 1].map(|it| 1 + (1000.0 * share(it).min(1.0)) as u32);
                format!(
                    "br i1 {holds}, label %{block:?}.0, label %{block:?}.1, \
                     !prof !{{!\"branch_weights\", i32 {yes}, i32 {no}}}"
                )
            }
            ExitKind::Table(entries) => {
                let starts =
                    (0..entries.len()).filter(|&it| it == 0 || entries[it - 1] != entries[it]);
                let (byte, runs) = (
                    arg(self, 0),
                    Vec::from_iter(starts.map(|it| (it, entries[it]))),
                );
                return self.search(&byte, &runs);
            }
            ExitKind::Return => {
                self.call("rts", &exit.args, &[]);
                "unreachable".into()
            }
            // The comment keeps llvm-mos from merging the panics of different lines.
            ExitKind::Panic | ExitKind::Unreachable | ExitKind::Switch(_) => {
                let (panic, line) = (self.panic.index(), exit.location.index());
                self.call(&format!("jsr s{panic} ; {line}\\0Abrk"), &[], &[]);
                "unreachable".into()
            }
        };
        self.line(text);
    }
}
