//! Tells llvm-mos which functions cannot call themselves, so that their locals get fixed addresses.
//!
//! By itself it takes any call through a pointer to lead back to `main`. In a game that puts half of
//! all code on the software stack.

use std::collections::{HashMap, HashSet};

use super::line::{Line, pattern};
use super::rewrite::INTERRUPT_SECTION;

/// Where a call may go.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Callee {
    Named(String),
    /// Any function whose address is taken, or that assembly names.
    Unknown,
}

/// Marks each function `norecurse` that no chain of calls leads back to. Assembly that never calls
/// Rust must already be marked `nocallback`.
pub fn rewrite(lines: &mut [Line]) {
    let calls = call_graph(lines);
    for head in lines.iter_mut().filter(|it| it.code.starts_with("define ")) {
        let function = Callee::Named(head.name().unwrap_or_default().into());
        if !is_recursive(&function, &calls) {
            head.replace(" #", pattern!(r" #\d+"), " norecurse$0");
        }
    }
}

fn call_graph(lines: &[Line]) -> HashMap<Callee, Vec<Callee>> {
    let mut calls = HashMap::<_, Vec<_>>::new();
    let (mut caller, mut taken, mut handlers) = (Callee::Unknown, Vec::new(), Vec::new());
    for line in lines {
        let mut names = pattern!(r#"@("\d+"|[-\w.$]+)(\()?"#).captures_iter(&line.code);
        let named = |name: &str| Callee::Named(line.string(name).into());
        let calls_back = !line.code.contains(" nocallback");
        if line.code.starts_with("de") {
            let Some(name) = names.next() else { continue };
            caller = named(&name[1]);
            if line.section() == Some(INTERRUPT_SECTION) {
                handlers.push(caller.clone());
            } else if line.code.starts_with("declare ") && calls_back {
                let is_intrinsic = name[1].starts_with("llvm.");
                calls.insert(
                    caller.clone(),
                    vec![Callee::Unknown; (!is_intrinsic).into()],
                );
            }
            continue;
        }
        if line.code.starts_with("module asm ") || line.code.contains(" asm ") {
            let text = line.to_string();
            let words = pattern!(r"\\[0-9A-F]{2}|([\w.$]+)").captures_iter(&text);
            taken.extend(words.filter_map(|it| Some(named(it.get(1)?.as_str()))));
        }
        let mut callee = (calls_back && line.code.contains("call ")).then_some(Callee::Unknown);
        for name in names {
            match name.get(2) {
                Some(_) => callee = Some(named(&name[1])),
                None => taken.push(named(&name[1])),
            }
        }
        calls.entry(caller.clone()).or_default().extend(callee);
    }
    // Only the processor enters a handler, and llvm-mos keeps what handlers call apart itself.
    taken.retain(|it| !handlers.contains(it));
    calls.insert(Callee::Unknown, taken);
    calls
}

fn is_recursive(function: &Callee, calls: &HashMap<Callee, Vec<Callee>>) -> bool {
    let (mut seen, mut pending) = (HashSet::new(), vec![function]);
    while let Some(caller) = pending.pop() {
        let callees = calls.get(caller).into_iter().flatten();
        pending.extend(callees.filter(|&it| seen.insert(it)));
    }
    seen.contains(function)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Those of the functions `a`, `b` and `c` that stay unmarked, given each one's body.
    fn recursive(before: &str, bodies: [&str; 3]) -> String {
        let define = |(name, body)| format!("define void @{name}() #0 {{\n  {body}\n}}\n");
        let functions: String = "abc".chars().zip(bodies).map(define).collect();
        let mut lines = Vec::from_iter(format!("{before}\n{functions}").lines().map(Line::parse));
        rewrite(&mut lines);
        let unmarked = lines.iter().filter(|it| it.code.ends_with("() #0 {"));
        unmarked.filter_map(Line::name).collect()
    }

    const B_AND_C: [&str; 2] = ["call void @b()", "call void @c()"];

    #[test]
    fn only_functions_on_a_cycle_of_calls_stay_recursive() {
        let [b, c] = B_AND_C;
        assert_eq!(recursive("", [b, c, "ret void"]), "");
        assert_eq!(recursive("", [b, c, b]), "bc");
        assert_eq!(recursive("", [b, b, b]), "b");
    }

    #[test]
    fn a_call_through_a_pointer_leads_to_whatever_has_its_address_taken() {
        let ([b, c], pointer) = (B_AND_C, "call void %pointer()");
        assert_eq!(recursive("", [b, c, pointer]), "");
        assert_eq!(recursive("@t = constant ptr @b", [b, c, pointer]), "bc");
        assert_eq!(recursive("", ["call void @b(ptr @c)", c, pointer]), "c");
    }

    #[test]
    fn assembly_may_call_what_assembly_names() {
        let [b, c] = B_AND_C;
        let bodies = [b, c, "call void @routine()"];
        let routine = "module asm \"jsr \\22b\\22\"\ndeclare void @routine()";
        assert_eq!(recursive(routine, bodies), "bc");
        assert_eq!(recursive(&format!("{routine} nocallback"), bodies), "");
        let inline = r#"call void asm sideeffect "jsr \22b\22", ""()"#;
        assert_eq!(recursive("", [b, c, inline]), "bc");
    }
}
