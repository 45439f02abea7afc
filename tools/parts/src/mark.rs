//! Finds what goes with each part, and says so in the IR.
//!
//! The source declares a part as a static in a section `.part.KIND.NEED.NAME`. An asset's static
//! points to its contents. A function is an entrance to a part if it passes that part's static to
//! [`ENTER`].

use std::collections::BTreeMap;

use c64_graphics::part::Entry;
use c64_memory::medium::FILE_SYSTEM;
use c64_memory::video::BITMAP;
use c64_symbols::Section;

use crate::ir::{self, Module};
use crate::{Declared, Error, Kind, Medium, Need, escape};

const ENTER: &str = "@c64_enter_part(";
/// What the engine asks of the program, and the text that shows it to be so.
const FACTS: [(&str, &[&str]); 2] = [
    (
        "@c64_has_parts = ",
        &[
            ", section \".part.scene.",
            ", section \".part.text.",
            ", section \".part.picture.",
            ", section \".part.data.",
        ],
    ),
    (
        "@c64_has_other_pictures = ",
        &[", section \".data.c64_no_part\""],
    ),
];
const DECLARES: &str = ", section \".part.";
const USED: &str = "@llvm.used = ";

/// The parts that a program declares.
#[derive(Clone, Debug, Default)]
pub struct Plan(pub(crate) Vec<Declared>);

impl Plan {
    /// Whether the program has none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// A declared part, with its items.
struct Found {
    declared: Declared,
    entry: usize,
    entrances: Vec<usize>,
}

impl Found {
    fn section(&self, is_entrance: bool) -> Section {
        Section {
            part: self.declared.number,
            address: match self.declared.kind {
                Kind::Scene => None,
                Kind::Text => Some(BITMAP.start),
                Kind::System(_) => Some(FILE_SYSTEM.start),
                // Nothing refers to an asset's bytes.
                Kind::Picture | Kind::Data => Some(0),
            },
            is_entrance,
        }
    }
}

/// Gives a [`Section`] to each function and constant that only one part reaches.
pub fn mark(text: String) -> Result<(String, Plan), Error> {
    let answer = |line: &str| match FACTS.iter().find(|it| line.starts_with(it.0)) {
        Some((head, signs)) => format!(
            "{head}internal constant i8 {}",
            u8::from(signs.iter().any(|it| text.contains(it)))
        ),
        None => line.to_owned(),
    };
    let (mut lines, mut plan) = (Vec::from_iter(text.lines().map(answer)), Plan::default());
    if text.contains(DECLARES) {
        let module = Module::read(&text);
        let parts = find(&module)?;
        rewrite(&module, &parts, &mut lines)?;
        plan.0.extend(parts.into_iter().map(|it| it.declared));
    }
    Ok((lines.join("\n") + "\n", plan))
}

fn find(module: &Module) -> Result<Vec<Found>, Error> {
    let mut parts = Vec::new();
    for (entry, item) in module.items.iter().enumerate() {
        let Some(section) = item.section.and_then(|it| it.strip_prefix(".part.")) else {
            continue;
        };
        let words = Vec::from_iter(section.split('.'));
        let (kind, need, names) = match words[..] {
            ["scene", need, ref names @ ..] => (Kind::Scene, need, names),
            ["text", need, ref names @ ..] => (Kind::Text, need, names),
            ["picture", need, ref names @ ..] => (Kind::Picture, need, names),
            ["data", need, ref names @ ..] => (Kind::Data, need, names),
            ["disk", need, ref names @ ..] => (Kind::System(Medium::Disk), need, names),
            ["flash", need, ref names @ ..] => (Kind::System(Medium::Cartridge), need, names),
            _ => {
                let name = item.title();
                return Err(Error(format!(
                    "`{name}` is in the section `.part.{section}`; only `part!` and `scenes!` may use such names"
                )));
            }
        };
        let enters = |&function: &usize| {
            let mut lines = module.lines[module.items[function].lines.clone()].iter();
            lines.any(|line| line.contains(ENTER) && ir::globals(line).any(|it| it == item.name))
        };
        let users =
            (0..module.items.len()).filter(|&it| module.items[it].mentions.contains(&entry));
        parts.push(Found {
            declared: Declared {
                number: 0,
                name: names.join(", "),
                kind,
                need: match need {
                    "optional" => Need::Optional,
                    "extra" => Need::Extra,
                    _ => Need::Needed,
                },
                is_first: need == "first",
            },
            entry,
            entrances: users.filter(enters).collect(),
        });
    }
    if parts.len() > u8::MAX.into() {
        let count = parts.len();
        return Err(Error(format!(
            "the program has {count} parts, and may have 255 with the engine's own two; put small assets together in one"
        )));
    }
    if let [one, other, ..] = Vec::from_iter(parts.iter().filter(|it| it.declared.is_first))[..] {
        let (one, other) = (&one.declared.name, &other.declared.name);
        return Err(Error(format!(
            "`{one}` and `{other}` are both the first picture, and only one can be"
        )));
    }
    // The order of the IR follows hashes, which may change with the folder.
    parts.sort_by_key(|it| {
        let is_system = matches!(it.declared.kind, Kind::System(_));
        (
            is_system,
            it.declared.name.clone(),
            module.items[it.entry].title(),
        )
    });
    for (part, number) in parts.iter_mut().zip(1..=u8::MAX) {
        part.declared.number = number;
    }
    Ok(parts)
}

/// The index of the part of each item that is in one.
fn owners(module: &Module, parts: &[Found]) -> BTreeMap<usize, usize> {
    let items = &module.items;
    let is_entrance = |item| parts.iter().any(|it| it.entrances.contains(&item));
    let is_entry = |item| parts.iter().any(|it| it.entry == item);
    let onward = |item: usize| Vec::from_iter(items[item].uses().filter(|&it| !is_entrance(it)));
    let reached = |part: &Found| module.reach(part.entrances.clone(), onward);
    let reached = Vec::from_iter(parts.iter().map(reached));

    let mut stays = Vec::from_iter((0..items.len()).filter(|&index| {
        let item = &items[index];
        let can_move = item.is_internal && item.section.is_none();
        let is_shared = reached
            .iter()
            .filter(|it| it.binary_search(&index).is_ok())
            .count()
            > 1;
        is_shared || !can_move || !(item.is_function || item.is_constant)
    }));
    // A function's address may be kept for later.
    let mentioned = items.iter().flat_map(|it| &it.mentions);
    stays.extend(mentioned.filter(|&&it| items[it].is_function));
    stays.retain(|&it| !is_entrance(it) && !is_entry(it));
    let own = |stays: &[usize]| {
        let resident = module.reach(stays.iter().copied(), onward);
        let is_own = |it: &usize| resident.binary_search(it).is_err() && !is_entry(*it);
        let own = |reached: &Vec<usize>| Vec::from_iter(reached.iter().copied().filter(is_own));
        Vec::from_iter(reached.iter().map(own))
    };
    for (part, mut own) in parts.iter().zip(own(&stays)) {
        own.retain(|&it| items[it].is_constant);
        stays.extend(escape::escaping(module, &part.entrances, &own));
    }
    let own = own(&stays).into_iter().enumerate();
    (own.flat_map(|(part, items)| items.into_iter().map(move |item| (item, part)))).collect()
}

fn rewrite(module: &Module, parts: &[Found], lines: &mut Vec<String>) -> Result<(), Error> {
    for (index, part) in owners(module, parts) {
        let (item, part) = (&module.items[index], &parts[part]);
        let section = part.section(part.entrances.contains(&index));
        put_in(section, &mut lines[item.lines.start]);
    }
    let mut used = Vec::new();
    for part in parts {
        let (entry, symbol) = (&module.items[part.entry], part.declared.symbol());
        if let Kind::Picture | Kind::Data = part.declared.kind {
            // It is a copy, since other code may use a constant that has the same bytes.
            let Some(contents) = entry.mentions.first().map(|&it| &module.items[it]) else {
                return Err(Error(format!(
                    "the part `{}` has no bytes",
                    part.declared.name
                )));
            };
            let definition = &module.lines[contents.lines.start][contents.name.len()..];
            let mut copy = format!(
                "@{symbol}_bytes{}",
                definition.replacen("private", "internal", 1)
            );
            put_in(part.section(true), &mut copy);
            lines.push(copy);
            used.push(format!("ptr @{symbol}_bytes"));
        }
        // It is not blank, so that it has bytes in the file.
        let (size, name) = (size_of::<Entry>(), format!("@{symbol}"));
        let bytes = "\\FF".repeat(size);
        lines[entry.lines.start] = format!(
            "{name} = global [{size} x i8] c\"{bytes}\", section \".part.entries\", align 1"
        );
        for line in lines.iter_mut().filter(|it| it.contains(entry.name)) {
            *line = renamed(line, entry.name, &name);
        }
    }
    if let Some(line) = lines.iter().find(|line| line.starts_with(USED)) {
        used.extend(ir::globals(line).skip(1).map(|name| format!("ptr {name}")));
    }
    lines.retain(|line| !(line.starts_with(USED) || line.starts_with(' ') && line.contains(ENTER)));
    let (count, used) = (used.len(), used.join(", "));
    lines.push(format!(
        "{USED}appending global [{count} x ptr] [{used}], section \"llvm.metadata\""
    ));
    Ok(())
}

/// Gives a section to the definition that begins with this line.
fn put_in(section: Section, head: &mut String) {
    let (place, comma) = match head.starts_with('@') {
        true => (head.rfind(", align "), ","),
        false => (head.rfind(" !dbg ").or(head.rfind(" {")), ""),
    };
    head.insert_str(
        place.unwrap_or(head.len()),
        &format!("{comma} section \"{section}\""),
    );
}

fn renamed(line: &str, old: &str, new: &str) -> String {
    let (mut text, mut done) = (String::new(), 0);
    for name in ir::globals(line).filter(|&name| name == old) {
        let start = name.as_ptr().addr() - line.as_ptr().addr();
        text.extend([&line[done..start], new]);
        done = start + old.len();
    }
    text + &line[done..]
}

#[cfg(test)]
mod tests;
