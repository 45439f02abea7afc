//! Makes statics of the variables that live as long as the program.
//!
//! A game keeps its state in a variable of `main`, and hands it down by reference. llvm-mos gives
//! that variable a fixed address too late for its optimiser, so every function would reach it
//! through a pointer. As a static, its address is a constant in them all.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::line::{Line, pattern};

/// Smaller variables are left for the optimiser to take apart.
const SMALLEST: usize = 32;

/// Rewrites `main`, and each function whose only use is a call from one that is rewritten. None can
/// be entered twice at a time. They are inlined, so that an address in a closure is constant too.
pub fn rewrite(lines: &mut Vec<Line>) {
    let callee = pattern!(r#"call [^@]*@("\d+"|[-\w.$]+)\("#);
    let program = Index::of(lines);
    let main = program.body_named_only("main", 1);
    let (mut bodies, mut statics) = (Vec::from_iter(main), Vec::new());
    while let Some(body) = bodies.pop() {
        let calls = lines[body.clone()]
            .iter()
            .filter(|it| it.code.contains("call "));
        let called = calls.filter_map(|line| {
            let name = line.string(callee.captures(&line.code)?.get(1)?.as_str());
            let body = program.body_named_only(name, 2)?;
            program.may_inline(&lines[body.start]).then_some(body)
        });
        for body in called.collect::<Vec<_>>() {
            lines[body.start].replace(" #", pattern!(r" #\d+"), " alwaysinline$0");
            bodies.push(body);
        }
        replace_variables(&mut lines[body], &mut statics);
    }
    lines.extend(statics);
}

/// What is asked about each call, found in one pass over the program.
#[derive(Default)]
struct Index {
    bodies: HashMap<String, Range<usize>>,
    /// How often each global is named: in its definition, in code and in data.
    mentions: HashMap<String, usize>,
    assembly: String,
    /// The groups of attributes, such as `#3`, that let a function be inlined.
    inlinable: HashSet<String>,
}

impl Index {
    fn of(lines: &[Line]) -> Self {
        let mut index = Self::default();
        let mut open = None;
        for (place, line) in lines.iter().enumerate() {
            if line.code.starts_with("module asm ") {
                index.assembly += &line.to_string();
            } else if let Some(group) = line.code.strip_prefix("attributes ") {
                let name = (group.split(' ').next()).filter(|_| !group.contains(" noinline"));
                index.inlinable.extend(name.map(String::from));
            } else if line.code.starts_with("define ") {
                open = line.name().map(|name| (name.to_string(), place));
            } else if line.code == "}" {
                let body = open.take().map(|(name, start)| (name, start..place));
                index.bodies.extend(body);
            }
            let from_first = &line.code[line.code.find('@').unwrap_or(line.code.len())..];
            for global in pattern!(r#"@("\d+"|[-\w.$]+)"#).find_iter(from_first) {
                let name = line.string(&global.as_str()[1..]);
                *index.mentions.entry(name.into()).or_default() += 1;
            }
        }
        index
    }

    /// The lines of a function that the IR names just so many times, and assembly never.
    fn body_named_only(&self, name: &str, times: usize) -> Option<Range<usize>> {
        let body = self.bodies.get(name)?;
        (self.mentions[name] == times && !self.assembly.contains(name)).then(|| body.clone())
    }

    fn may_inline(&self, head: &Line) -> bool {
        let group = pattern!(r" (#\d+)").captures(&head.code);
        head.section().is_none() && group.is_some_and(|it| self.inlinable.contains(&it[1]))
    }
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
