//! Turns rustc's IR for AVR into IR for the 6502 that a given LLVM can read.
//!
//! llvm-mos follows LLVM's main branch, so its version N is taken to lack what release N added.
//!
//! | for LLVM | rewrite |
//! |---|---|
//! | all | The triple, data layout and processor become the 6502's. `addrspace(1)` goes, since there it means zero page. |
//! | all | Assembly loses its wrapping comment and is spelt as llvm-mos takes it, and the `sym` operands of `asm!` move into its text. Routines that cannot call Rust are `nocallback`. |
//! | all | A function in `.text.interrupt` is `"interrupt-norecurse"`. Each `llvm.trap` is a call of `c64_panic` that is never merged. |
//! | all | A function that cannot call itself is `norecurse`. |
//! | all | The debug information is marked as line tables only, and lists no parameters. |
//! | all | Three-way comparisons, saturating casts from floats, division wider than 64 bits and atomic accesses become small functions. |
//! | all | Variables of 32 bytes or more that live as long as `main` become statics. |
//! | all | A choice between 1 and -1 takes its -1 from the linker, since llvm-mos 20 can crash on adding one. |
//! | 22 and older | `nocreateundeforpoison` and `target_mem` effects go, `ptrtoaddr` is `ptrtoint`, and `llvm.lifetime.*` gets a size. |
//! | 21 and older | `captures(none)` is `nocapture`. Other `captures`, `dead_on_return` and `errnomem` effects go. |
//! | 20 | `samesign` goes. |

use super::assembly::Assembly;
use super::layout::{self, MINUS_ONE};
use super::line::{Line, pattern};
use super::substitutes::Substitutes;
use super::{recursion, statics};
use crate::{Error, Goal};

const DATA_LAYOUT: &str = "e-m:e-p:16:8-p1:8:8-i16:8-i32:8-i64:8-f32:8-f64:8-a:8-Fi8-n8";
pub const INTERRUPT_SECTION: &str = ".text.interrupt";

/// Rewrites a whole program for the llvm-mos that is built on LLVM `version`.
pub fn retarget(ir: &str, version: u32, goal: Goal) -> Result<String, Error> {
    // Metadata is most of the text, and is the same for every version.
    let (metadata, code): (Vec<_>, Vec<_>) = ir.lines().partition(|line| line.starts_with('!'));
    let mut lines: Vec<_> = code.into_iter().map(Line::parse).collect();
    let mut substitutes = Substitutes::default();
    let mut hides_a_step = false;
    for line in &mut lines {
        change_target(line, goal);
        change_section(line);
        downgrade(line, version);
        substitutes.rewrite(line);
        hides_a_step |= hide_step(line);
    }
    if hides_a_step {
        let symbol = format!("@{MINUS_ONE} = external global [0 x i8], align 1");
        lines.push(Line::parse(&symbol));
    }
    statics::rewrite(&mut lines);
    Assembly::of(&lines).rewrite(&mut lines)?;
    recursion::rewrite(&mut lines);
    call_the_panic_routine(&mut lines);

    let code = lines.iter().map(Line::to_string);
    let code = code.chain(substitutes.definitions());
    let all = code.chain(metadata.into_iter().map(keep_to_line_tables));
    Ok(all.flat_map(|line| [line, "\n".into()]).collect())
}

/// The layouts of statics are read from the IR, so llvm-mos need not describe any type.
fn keep_to_line_tables(metadata: &str) -> String {
    if metadata.contains(", retainedNodes: ") {
        // llvm-mos 20 can crash on the parameters of a function that came from another crate.
        return pattern!(r", retainedNodes: !\d+")
            .replace(metadata, "")
            .into();
    } else if !metadata.contains("!DICompileUnit(") {
        return metadata.into();
    }
    let unit = pattern!(r", (enums|globals): !\d+").replace_all(metadata, "");
    unit.replace("FullDebug", "LineTablesOnly")
}

fn change_target(line: &mut Line, goal: Goal) {
    if line.code.starts_with("target triple") {
        *line = Line::parse("target triple = \"mos\"");
    } else if line.code.starts_with("target datalayout") {
        *line = Line::parse(&format!("target datalayout = \"{DATA_LAYOUT}\""));
    } else if line.code.starts_with("attributes ") {
        let text = line.to_string();
        let text = pattern!(r#""target-cpu"="[^"]*""#).replace(&text, r#""target-cpu"="mos6502""#);
        *line = Line::parse(&pattern!(r#" "target-features"="[^"]*""#).replace(&text, ""));
        if goal == Goal::Size {
            line.code = line.code.replace(" optsize", " minsize optsize");
        }
    }
    // AVR keeps code in address space 1, which on the 6502 is the zero page.
    line.replace("addrspace(", pattern!(r" addrspace\([01]\)"), "");
    line.replace(
        "addrspacecast",
        pattern!(r"(\s|^)addrspacecast "),
        "${1}bitcast ",
    );
}

fn change_section(line: &mut Line) {
    let Some(section) = line.section() else {
        return;
    };
    if section == INTERRUPT_SECTION {
        // "norecurse" lets the handler's frames be static, since none may interrupt itself.
        let attribute = format!(" {} section ", line.mark("interrupt-norecurse"));
        line.code = line.code.replacen(" section ", &attribute, 1);
    } else if section != "llvm.metadata" && !layout::is_fixed(section) {
        // No other name means anything here, and the linker script has no place for it.
        line.replace(" section ", pattern!(r#",? section "\d+""#), "");
    }
}

/// Drops what is newer than the SDK. Each of these is a hint, or has an older spelling that later
/// versions still read. llvm-mos follows LLVM's main branch, so its version N may be from before
/// any given feature of release N.
fn downgrade(line: &mut Line, version: u32) {
    if version <= 20 {
        line.replace("samesign", pattern!("icmp samesign "), "icmp ");
    }
    if version <= 21 {
        line.replace("captures(", pattern!(r" captures\(none\)"), " nocapture");
        line.replace("captures(", pattern!(r" captures\([^)]*\)"), "");
        line.replace("dead_on_return", pattern!(" dead_on_return"), "");
        drop_memory_effects_on("errnomem", line);
    }
    if version <= 22 {
        line.replace("nocreate", pattern!(" nocreateundeforpoison"), "");
        line.replace("ptrtoaddr", pattern!(" ptrtoaddr "), " ptrtoint ");
        drop_memory_effects_on("target_mem", line);
        let size = if line.code.starts_with("declare ") {
            "$1(i64 immarg, "
        } else {
            "$1(i64 -1, "
        };
        line.replace(
            "@llvm.lifetime.",
            pattern!(r"(@llvm\.lifetime\.\w+\.p0)\("),
            size,
        );
    }
}

/// Removes a kind of memory from `memory(...)`. If code may touch it, the whole promise goes.
fn drop_memory_effects_on(kind: &str, line: &mut Line) {
    if !line.code.contains(kind) {
        return;
    }
    let attribute = pattern!(r" memory\(([^)]*)\)");
    let shortened = attribute.replace(&line.code, |found: &regex_lite::Captures| {
        let effects = found[1].split(", ");
        let (dropped, kept): (Vec<_>, Vec<_>) = effects.partition(|it| it.starts_with(kind));
        if kept.is_empty() || dropped.iter().any(|effect| !effect.ends_with("none")) {
            // An attribute group may not be empty.
            " nounwind".into()
        } else {
            format!(" memory({})", kept.join(", "))
        }
    });
    line.code = shortened.into();
}

/// llvm-mos 20 has a pass for adding a value that is 1 or -1. It takes the choice between them to
/// be made just before the addition, and crashes if it is not. It cannot see a linker's -1.
fn hide_step(line: &mut Line) -> bool {
    let choice =
        pattern!(r"= (?:phi |select .*?, )(i8|i16) (?:\[ )?(-?1),(?: \S+ \], \[| \w+) (-?1)\b");
    let found = line
        .code
        .contains(" -1")
        .then(|| choice.captures(&line.code));
    let Some(found) = found.flatten().filter(|found| found[2] != found[3]) else {
        return false;
    };
    let hidden = format!(" ptrtoint (ptr @{MINUS_ONE} to {})", &found[1]);
    line.replace("", pattern!(r" -1\b"), &hidden);
    true
}

/// Makes each panic site a `JSR` of its own, whose return address finds its source line.
fn call_the_panic_routine(lines: &mut [Line]) {
    let panic = c64_symbols::PANIC;
    let is_head = |line: &Line| line.code.starts_with("de");
    let is_known = (lines.iter()).any(|line| is_head(line) && line.name() == Some(panic));
    let call = format!("notail call void @{panic}() nomerge");
    for line in lines {
        if line.code.starts_with("declare void @llvm.trap(") && !is_known {
            line.code = format!("declare void @{panic}() cold nocallback nounwind");
        }
        if line.code.contains("call void @llvm.trap(") {
            let trap = pattern!(r"(tail )?call void @llvm\.trap\(\)( #\d+)?");
            line.replace("", trap, &call);
            // llvm-mos's code generator forgets `nomerge`, but merges no tail that ends in assembly.
            let nothing = line.mark("");
            line.code += &format!("\n  call void asm sideeffect {nothing}, {nothing}() nocallback");
        }
    }
}

#[cfg(test)]
mod tests;
