//! Cuts one program out of a module of IR that holds many.

use std::collections::{BTreeSet, HashMap};

pub struct Module<'t> {
    /// The target, types, attributes, ranges and branch weights. Line tables are left out.
    shared: String,
    /// The text of each function and static, by its name.
    items: HashMap<&'t str, &'t str>,
}

/// What follows each `@`. One that stands in a string at worst brings an item along for nothing.
fn names(text: &str) -> impl Iterator<Item = &str> {
    text.split('@').skip(1).filter_map(|rest| {
        let ends = |c: char| !c.is_ascii_alphanumeric() && !"_.$-".contains(c);
        match rest.strip_prefix('"') {
            Some(quoted) => quoted.split('"').next(),
            None => rest.split(ends).next(),
        }
    })
}

fn is_hint(line: &str) -> bool {
    line.contains(" = !{i") || line.contains("branch_weights")
}

impl<'t> Module<'t> {
    pub fn new(mut text: &'t str) -> Self {
        let (mut shared, mut items) = (String::new(), HashMap::new());
        while !text.is_empty() {
            let starts = |words: &[&str]| words.iter().any(|word| text.starts_with(word));
            let end = if starts(&["define"]) { "\n}\n" } else { "\n" };
            let length = text.find(end).map_or(text.len(), |at| at + end.len());
            let item = &text[..length];
            if starts(&["define", "declare", "@"]) {
                items.extend(names(item).next().map(|name| (name, item)));
            } else if starts(&["target", "%", "attributes"]) || is_hint(item) {
                shared += item;
            }
            text = &text[length..];
        }
        Self { shared, items }
    }

    /// The function `entry`, renamed `main`, and all that it reaches.
    pub fn with_main(&self, entry: &str) -> String {
        let (mut reached, mut pending) = (BTreeSet::new(), vec![entry]);
        while let Some(name) = pending.pop() {
            if let Some(item) = self.items.get(name).filter(|_| reached.insert(name)) {
                pending.extend(names(item));
            }
        }
        let items: String = reached.into_iter().map(|name| self.items[name]).collect();
        self.shared.clone() + &items.replace(&format!("@{entry}("), "@main(")
    }
}
