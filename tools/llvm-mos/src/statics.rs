//! Makes statics of the variables that live as long as the program.
//!
//! A game keeps its state in a variable of `main`, and hands it down by reference. llvm-mos gives
//! that variable a fixed address too late for its optimiser, so every function would reach it
//! through a pointer. As a static, its address is a constant in them all.

use std::collections::HashSet;

use super::line::{Line, pattern};

/// Smaller variables are left for the optimiser to take apart.
const SMALLEST: usize = 32;

/// Rewrites `main`, and each function whose only use is a call from one that is rewritten. None can
/// be entered twice at a time. They are inlined, so that an address in a closure is constant too.
pub fn rewrite(lines: &mut Vec<Line>) {
    let callee = pattern!(r#"call [^@]*@("\d+"|[-\w.$]+)\("#);
    let main = body_of("main", lines).filter(|_| mentions("main", lines) == 1);
    let (mut bodies, mut statics) = (Vec::from_iter(main), Vec::new());
    while let Some(body) = bodies.pop() {
        let calls = lines[body.clone()]
            .iter()
            .filter(|it| it.code.contains("call "));
        let called = calls.filter_map(|line| {
            let name = line.string(callee.captures(&line.code)?.get(1)?.as_str());
            let body = body_of(name, lines).filter(|it| may_be_inlined(&lines[it.start], lines))?;
            (mentions(name, lines) == 2).then_some(body)
        });
        for body in called.collect::<Vec<_>>() {
            lines[body.start].replace(" #", pattern!(r" #\d+"), " alwaysinline$0");
            bodies.push(body);
        }
        replace_variables(&mut lines[body], &mut statics);
    }
    lines.extend(statics);
}

fn may_be_inlined(head: &Line, lines: &[Line]) -> bool {
    let Some(group) = pattern!(r" #\d+").find(&head.code) else {
        return false;
    };
    let start = format!("attributes{} ", group.as_str());
    let attributes = lines.iter().find(|line| line.code.starts_with(&start));
    head.section().is_none() && attributes.is_some_and(|it| !it.code.contains(" noinline"))
}

fn body_of(name: &str, lines: &[Line]) -> Option<std::ops::Range<usize>> {
    let is_head = |line: &Line| line.code.starts_with("define ") && line.name() == Some(name);
    let start = lines.iter().position(is_head)?;
    let length = lines[start..].iter().position(|line| line.code == "}")?;
    Some(start..start + length)
}

/// How often the function is named: in its definition, in code, in data and in assembly.
fn mentions(name: &str, lines: &[Line]) -> usize {
    let global = pattern!(r#"@("\d+"|[-\w.$]+)"#);
    let count = |line: &Line| {
        if line.code.starts_with("module asm ") {
            return usize::from(line.to_string().contains(name));
        } else if !line.code.contains('@') {
            return 0;
        }
        let names = global.find_iter(&line.code);
        (names.filter(|it| line.string(&it.as_str()[1..]) == name)).count()
    };
    lines.iter().map(count).sum()
}

fn replace_variables(body: &mut [Line], statics: &mut Vec<Line>) {
    let variable = pattern!(r"^  (%[-\w.$]+) = alloca (\[(\d+) x i8\]), (align \d+)");
    let lifetime = pattern!(r"@llvm\.lifetime\..* (%[-\w.$]+)\)");
    let mut replaced = HashSet::new();
    for line in body {
        let is_large = |size: &str| size.parse().is_ok_and(|size: usize| size >= SMALLEST);
        if let Some(found) = variable.captures(&line.code).filter(|it| is_large(&it[3])) {
            let (local, kind, alignment) = (found[1].to_string(), &found[2], &found[4]);
            let name = format!("@c64.variable.{}", statics.len());
            let definition = format!("{name} = internal global {kind} undef, {alignment}");
            statics.push(Line::parse(&definition));
            line.code = format!("  {local} = getelementptr i8, ptr {name}, i16 0");
            replaced.insert(local);
        } else if (lifetime.captures(&line.code)).is_some_and(|it| replaced.contains(&it[1])) {
            line.code.clear();
        }
    }
}
