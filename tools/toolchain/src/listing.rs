//! Puts the text of the Rust lines into the built-in back end's listing.

use std::collections::HashMap;
use std::path::Path;

/// Adds to each `; file:line` what that line says, where the file can be read from `root`.
pub fn with_source(listing: &str, root: &Path) -> String {
    let mut files: HashMap<&str, Vec<String>> = HashMap::new();
    let read = |file: &str| {
        let text = std::fs::read_to_string(root.join(file)).unwrap_or_default();
        text.lines().map(|line| line.trim().into()).collect()
    };
    let mut annotated = String::new();
    for line in listing.lines() {
        annotated += line;
        if let Some((_, place)) = line.rsplit_once(" ; ")
            && let Some((file, number)) = place.rsplit_once(':')
            && let Some(index) = number
                .parse()
                .ok()
                .and_then(|number: usize| number.checked_sub(1))
            && let Some(text) = files.entry(file).or_insert_with(|| read(file)).get(index)
        {
            annotated += "  ";
            annotated += text;
        }
        annotated += "\n";
    }
    annotated
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_line_that_can_be_read_follows_its_place() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(
            folder.path().join("main.rs"),
            "fn main() {\r\n    go();\r\n}",
        )
        .unwrap();
        assert_eq!(
            super::with_source(
                "main:\n  jsr go ; main.rs:2\n  rts ; gone.rs:1\n",
                folder.path()
            ),
            "main:\n  jsr go ; main.rs:2  go();\n  rts ; gone.rs:1\n"
        );
    }
}
