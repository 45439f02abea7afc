//! A program's text, with marks that say how it can be made smaller and stay valid.
//!
//! `‹KIND|text›` is a part. A statement may be dropped, an expression may become a number, and
//! either may give way to one of its kind within it. `§` stands before a name where it is
//! declared. No name is declared twice, so a program is valid if it declares all that it uses.

use std::collections::HashSet;
use std::ops::Range;

const STATEMENT: &str = "statement";
const OPTIONAL: &str = "optional";

#[derive(Clone)]
pub struct Program(pub(super) String);

/// Replaces a range of the marked text.
pub struct Change(Range<usize>, String);

pub(super) fn statement(text: impl AsRef<str>) -> String {
    format!("‹{STATEMENT}|{}\n›", text.as_ref())
}

/// What can be dropped, but not replaced by a part of itself: an item, an arm or a guarded call.
pub(super) fn optional(text: String) -> String {
    format!("‹{OPTIONAL}|{text}\n›")
}

/// `text` must bind as tightly as a method's receiver.
pub(super) fn typed(of: &str, text: impl AsRef<str>) -> String {
    format!("‹{of}|{}›", text.as_ref())
}

impl Program {
    /// The body of a module, in the terms of `random/prelude.rs`.
    pub fn source(&self) -> String {
        let pieces = self.0.split('‹');
        let text = pieces.map(|piece| piece.split_once('|').map_or(piece, |(_, text)| text));
        text.collect::<String>().replace(['›', '§'], "")
    }

    pub fn size(&self) -> usize {
        self.0.len()
    }

    /// Each part's kind and range, inner ones first.
    fn parts(&self) -> Vec<(&str, Range<usize>)> {
        let (mut open, mut parts) = (Vec::new(), Vec::new());
        for (at, mark) in self.0.match_indices(['‹', '›']) {
            if mark == "‹" {
                open.push(at);
            } else if let Some(start) = open.pop() {
                let kind = self.0[start + '‹'.len_utf8()..].split('|').next();
                parts.push((kind.unwrap_or_default(), start..at + mark.len()));
            }
        }
        parts
    }

    fn is_valid(&self) -> bool {
        let words = || self.0.split(|c: char| !c.is_alphanumeric() && c != '§');
        let declared: HashSet<&str> = words().filter_map(|it| it.strip_prefix('§')).collect();
        let is_name = |word: &&str| {
            let number = word.strip_prefix(['v', 'V', 'g', 'l']);
            number.is_some_and(|number| number.parse::<u32>().is_ok())
        };
        words().filter(is_name).all(|name| declared.contains(name))
    }

    /// Every way to make it smaller, the greatest gain first.
    pub fn changes(&self) -> Vec<Change> {
        let (parts, mut changes) = (self.parts(), Vec::new());
        for (number, (kind, range)) in parts.iter().enumerate() {
            let mut texts = match *kind {
                STATEMENT | OPTIONAL => vec![String::new()],
                _ => [1, 0].map(|it| typed(kind, format!("{it}{kind}"))).into(),
            };
            // Only the outermost of those within; the others get their turn later.
            let mut end = range.end;
            for (inner_kind, inner) in parts[..number].iter().rev() {
                let suits = inner_kind == kind && *kind != OPTIONAL;
                if suits && inner.start > range.start && inner.end <= end {
                    texts.push(self.0[inner.clone()].into());
                    end = inner.start;
                }
            }
            texts.retain(|text| text.len() < range.len());
            changes.extend(texts.into_iter().map(|text| Change(range.clone(), text)));
        }
        changes.retain(|change| self.changed(&[change]).size() < self.size());
        changes.sort_by_key(|Change(range, text)| text.len() as isize - range.len() as isize);
        changes
    }

    /// Tells a change from others, even after the program has changed elsewhere.
    pub fn describe(&self, Change(range, text): &Change) -> (String, String) {
        let next: String = self.0[range.end..].chars().take(16).collect();
        (self.0[range.clone()].to_owned() + &next, text.clone())
    }

    /// Makes each change that overlaps none before it and leaves the program valid.
    pub fn changed(&self, changes: &[&Change]) -> Self {
        let (mut made, mut result) = (Vec::<&Change>::new(), self.clone());
        for &change in changes {
            let apart = |it: &&Change| it.0.end <= change.0.start || change.0.end <= it.0.start;
            if !made.iter().all(apart) {
                continue;
            }
            let earlier = made.iter().filter(|it| it.0.end <= change.0.start);
            let gained: usize = earlier.map(|it| it.0.len() - it.1.len()).sum();
            let mut trial = result.clone();
            let range = change.0.start - gained..change.0.end - gained;
            trial.0.replace_range(range, &change.1);
            if trial.is_valid() {
                made.push(change);
                result = trial;
            }
        }
        result
    }
}
