//! Frees 6502 assembly from the comments that got it past rustc, and says what it may call.

use std::collections::{BTreeSet, HashSet};

use super::line::{Line, pattern};
use crate::Error;

/// What is known of all the assembly in a program.
pub struct Assembly {
    /// The functions that Rust defines.
    functions: HashSet<String>,
    /// Whether `global_asm!` names one of them. If none does, an assembly routine never calls back,
    /// and llvm-mos can give its callers static frames.
    calls_rust: bool,
    /// The `sym` operands of `asm!`, which llvm-mos cannot take as operands.
    named: BTreeSet<String>,
}

impl Assembly {
    pub fn of(lines: &[Line]) -> Self {
        let heads = lines.iter().filter(|line| line.code.starts_with("define "));
        let functions: HashSet<String> = heads.filter_map(Line::name).map(Into::into).collect();
        let is_name = |c: char| c.is_alphanumeric() || "_.$".contains(c);
        let calls_rust = lines.iter().filter_map(module_text).any(|text| {
            let text = text.replace("\\22", " ").replace("\\09", " ");
            text.split(|c| !is_name(c))
                .any(|word| functions.contains(word))
        });
        Self {
            functions,
            calls_rust,
            named: BTreeSet::new(),
        }
    }

    pub fn rewrite(mut self, lines: &mut Vec<Line>) -> Result<(), Error> {
        let mut function = String::new();
        for line in lines.iter_mut() {
            if let Some(text) = module_text(line) {
                *line = Line::parse(&format!("module asm \"{}\"", respelt(text)));
            } else if line.code.starts_with("define ") {
                function = line.name().unwrap_or_default().into();
            } else if line.code.starts_with("declare ") && !self.calls_rust {
                // Before the metadata, if any, and after the other attributes.
                line.replace("", pattern!(r"( #\d+)?$"), " nocallback$1");
            } else if line.code.contains(" asm ") {
                self.rewrite_inline(line).ok_or_else(|| {
                    Error::Failed(format!(
                        "an `asm!` in {:#} has register operands; only `sym` and `const` work",
                        rustc_demangle::demangle(&function)
                    ))
                })?;
            }
        }
        self.keep_named(lines);
        Ok(())
    }

    fn rewrite_inline(&mut self, line: &mut Line) -> Option<()> {
        let call = pattern!(r#" void asm [a-z ]*("\d+"), ("\d+")\((.*)\)"#).captures(&line.code)?;
        let mut kinds = line.string(&call[2]).split(',');
        if !kinds.all(|kind| kind == "s" || kind.is_empty() || kind.starts_with('~')) {
            return None;
        }
        let mut text = line
            .string(&call[1])
            .split("\\0A")
            .map(respelt)
            .collect::<Vec<_>>()
            .join("\\0A");
        let mut calls_rust = self.calls_rust;
        for (number, operand) in pattern!(r#"@("\d+"|[-\w.$]+)"#)
            .captures_iter(&call[3])
            .enumerate()
        {
            let name = line.string(&operand[1]);
            let spelling = format!("\\22{}\\22", name.replace('$', "$$"));
            text = text.replace(&format!("${{{number}:c}}"), &spelling);
            calls_rust |= self.functions.contains(name);
            self.named.insert(format!("ptr @\"{name}\""));
        }
        let span = call.get(0)?.range();
        let (text, clobbers) = (line.mark(&text), line.mark("~{cc},~{memory}"));
        let attribute = if calls_rust { "" } else { " nocallback" };
        let call = format!(" void asm sideeffect {text}, {clobbers}(){attribute}");
        line.code.replace_range(span, &call);
        Some(())
    }

    /// What assembly names only in its text would be optimised away.
    fn keep_named(&self, lines: &mut Vec<Line>) {
        if self.named.is_empty() {
            return;
        }
        let mut list: Vec<_> = self.named.iter().cloned().collect();
        let mut count = list.len();
        let is_list = |line: &Line| line.code.starts_with("@llvm.compiler.used ");
        if let Some(place) = lines.iter().position(is_list) {
            let text = lines.remove(place).to_string();
            if let Some(old) = pattern!(r"\[(\d+) x ptr\] \[(.*)\]").captures(&text) {
                count += old[1].parse::<usize>().unwrap_or_default();
                list.push(old[2].into());
            }
        }
        lines.push(Line::parse(&format!(
            "@llvm.compiler.used = appending global [{count} x ptr] [{}], section \"llvm.metadata\"",
            list.join(", ")
        )));
    }
}

fn module_text(line: &Line) -> Option<&str> {
    Some(line.string(line.code.strip_prefix("module asm ")?))
}

/// One line of assembly, without the mark that opens or closes its wrapping comment.
///
/// llvm-mos takes no negative operand, and has another way to ask for half an address in `.byte`.
fn respelt(text: &str) -> String {
    let text = text.trim();
    let text = text.strip_prefix("/*").unwrap_or(text);
    let text = text.strip_suffix("*/").unwrap_or(text);
    let negative = pattern!(r"^([^;#]*\b[a-zA-Z]{3} *#)([^;<>']*-[^;<>']*?)( *;.*)?$");
    let text = negative.replace(text, "${1}255&($2)$3");
    let Some(list) = pattern!(r"^[^;]*\.byte\b").find(&text) else {
        return text.into();
    };
    let half = pattern!(r"(^|,) *([<>]) *([^,;]*[^,; ])");
    let items = half.replace_all(&text[list.end()..], |it: &regex_lite::Captures| {
        let which = if &it[2] == "<" { "lo" } else { "hi" };
        format!("{} ({})@mos16{which}", &it[1], &it[3])
    });
    format!("{}{items}", list.as_str())
}

#[test]
fn assembly_is_spelt_as_llvm_mos_takes_it() {
    for (ours, theirs) in [
        ("/*sbc #39-41", "sbc #255&(39-41)"),
        ("1: lda #-1 ; all */", "1: lda #255&(-1) ; all "),
        ("lda #>table-1", "lda #>table-1"),
        ("lda #'-'", "lda #'-'"),
        ("lda table-1,x ; #1-2", "lda table-1,x ; #1-2"),
        (
            "t: .byte <a, 1<<2, >b+1 ; c",
            "t: .byte (a)@mos16lo, 1<<2, (b+1)@mos16hi ; c",
        ),
    ] {
        assert_eq!(respelt(ours), theirs);
    }
}
