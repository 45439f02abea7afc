//! Keeps functions in memory that their part has no room for.
//!
//! A part with an address of its own has a limit, and llvm-mos's code is about twice as long as the
//! built-in back end's. The engine loads a part before it calls an entrance, so any of its functions
//! can lie outside it.

use c64_memory::medium::FILE_SYSTEM;
use c64_memory::video::{BITMAP, DRAWN_SHAPES};
use object::{Object, ObjectSection, ObjectSymbol, SymbolKind};

use super::layout::{Layout, part_section};
use super::line::{Line, pattern};

/// The functions of a linked program that must leave their parts.
pub fn functions(elf: &object::File, layout: &Layout) -> Vec<String> {
    let mut names = Vec::new();
    for (&number, &address) in &layout.parts {
        let section = elf.section_by_name(&part_section(number));
        let mut places = [FILE_SYSTEM, BITMAP.start..DRAWN_SHAPES.start].into_iter();
        let place = places.find(|it| address == Some(it.start));
        let (Some(section), Some(place)) = (section, place) else {
            continue;
        };
        let own = (elf.symbols()).filter(|it| {
            it.section_index() == Some(section.index()) && it.kind() == SymbolKind::Text
        });
        let own = own.filter_map(|it| Some((it.size(), it.name().ok()?)));
        let excess = section.size().saturating_sub(place.len() as u64);
        names.extend(choose(own.collect(), excess).into_iter().map(String::from));
    }
    names
}

/// Few functions that have at least `excess` bytes together, and not many more.
fn choose(mut functions: Vec<(u64, &str)>, mut excess: u64) -> Vec<&str> {
    functions.sort_unstable();
    let mut chosen = Vec::new();
    while excess > 0 && !functions.is_empty() {
        let enough = functions.partition_point(|it| it.0 < excess);
        let (size, name) = functions.remove(enough.min(functions.len() - 1));
        excess = excess.saturating_sub(size);
        chosen.push(name);
    }
    chosen
}

/// The IR with these functions in no part.
pub fn keep_in_memory(ir: &str, functions: &[String]) -> String {
    let rewritten = |text: &str| {
        let mut line = Line::parse(text.strip_prefix("define ")?);
        // LLVM adds a suffix to the name of a copy that it has specialised.
        let name = line.name()?;
        let is_it = |it: &String| it.split(".specialized").next() == Some(name);
        functions.iter().any(is_it).then_some(())?;
        line.replace(" section ", pattern!(r#" section "\d+""#), "");
        Some(format!("define {line}"))
    };
    let lines = ir.lines().map(|it| rewritten(it).unwrap_or(it.into()));
    lines.flat_map(|line| [line, "\n".into()]).collect()
}

#[test]
fn as_little_as_will_do_leaves_a_part() {
    let functions = vec![(300, "b"), (100, "a"), (900, "c")];
    for (excess, expected) in [(0, ""), (100, "a"), (101, "b"), (950, "ca"), (2000, "cba")] {
        assert_eq!(choose(functions.clone(), excess).concat(), expected);
    }
    let ir = |section| {
        format!(
            "define void @a() #1{section} !dbg !2 {{\n\
             define void @ab() #1 section \".part.3.e000.member\" {{\n"
        )
    };
    let in_part = ir(" section \".part.3.e000.member\"");
    assert_eq!(keep_in_memory(&in_part, &["a".into()]), ir(""));
}
