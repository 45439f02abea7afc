//! Builds programs that were written for rust-mos, a fork of an older Rust.
//!
//! They begin at `#[start]`. Rust has dropped that attribute, and no option makes rustc overlook
//! it. So cargo runs rustc through a small wrapper, which hands it the crate's root with a `main` in
//! the attribute's place.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::Path;
use std::process::Command;

use crate::cargo::{self, Cargo};
use crate::workspace::read_source;
use crate::{Error, Rust, folders};

const WRAPPER: &str = include_str!("rust_mos/wrapper.rs");
const ATTRIBUTE: &str = "#[start]";

/// Adds what the program whose root is this file needs to `command`, which ends in rustc's arguments.
pub fn adapt(command: &mut Command, rust: &Rust, cargo: &Cargo, root: &Path) -> Result<(), Error> {
    let source = read_source(root);
    // Today's rustc cannot check a call of mos-hardware's `SidTune::to_memory` without the feature.
    if source.contains("SidTune") && !source.contains("generic_const_exprs") {
        command.args([
            "-Zcrate-attr=feature(generic_const_exprs)",
            "-Aincomplete_features",
        ]);
    }
    let Some(source) = with_main(&source) else {
        return Ok(());
    };
    let folder = cargo.subfolder(folders::unique_name("wrapper", WRAPPER))?;
    let write = |name: &str, text: &str| {
        let path = folder.join(name);
        fs::write(&path, text).map_err(Error::at(&path))?;
        Ok::<_, Error>(path)
    };
    let wrapper = folder.join(format!("wrapper{EXE_SUFFIX}"));
    if !wrapper.exists() {
        let (mut rustc, source) = (rust.command("rustc"), write("wrapper.rs", WRAPPER)?);
        rustc
            .args(["--edition=2024", "-o"])
            .args([&wrapper, &source]);
        cargo::run(rustc, &source, false)?;
    }
    command.env("RUSTC_WORKSPACE_WRAPPER", wrapper);
    command.env("C64_ROOT", root);
    command.env("C64_ROOT_TEXT", write("root.rs", &source)?);
    Ok(())
}

/// Whether the program whose root is this file begins at `#[start]`.
pub fn has_start(root: &Path) -> bool {
    with_main(&read_source(root)).is_some()
}

/// Every line keeps its number.
fn with_main(source: &str) -> Option<String> {
    let lines = Vec::from_iter(source.lines());
    let marked = (lines.iter()).position(|line| line.trim_start().starts_with(ATTRIBUTE))?;
    let code = lines[marked..]
        .iter()
        .filter(|it| !it.trim_start().starts_with("//"));
    let (_, head) = code.into_iter().find_map(|line| line.split_once("fn "))?;
    let name = head.split('(').next()?.trim();
    let main = format!(
        "#[unsafe(export_name = \"main\")] extern \"C\" fn __c64_start() \
         {{ {name}(0, ::core::ptr::null()); }}"
    );
    let mut is_among_features = false;
    let change = |(number, line): (usize, &&str)| {
        is_among_features |= line.trim_start().starts_with("#![") && line.contains("feature(");
        let line = if number == marked {
            line.replacen(ATTRIBUTE, &main, 1)
        } else if is_among_features {
            without_the_feature(line)
        } else {
            line.to_string()
        };
        is_among_features &= !line.contains(']');
        line + "\n"
    };
    Some(lines.iter().enumerate().map(change).collect())
}

fn without_the_feature(line: &str) -> String {
    let keep = |part: &str| match part.trim_end_matches(',').trim() {
        "start" => String::new(),
        "start)" => ")".into(),
        _ => part.into(),
    };
    line.split_inclusive(['(', ',', ')']).map(keep).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_feature_goes_from_any_list_and_the_lines_stay() {
        for (features, left) in [
            ("#![feature(start)]", "#![feature()]"),
            ("#![feature(a, start, restart)]", "#![feature(a, restart)]"),
            ("#![feature(\n  start,\n  b\n)]", "#![feature(\n\n  b\n)]"),
        ] {
            let rest = "#[start]\n// The fn (it starts).\npub fn go(a: isize) { f(start) }\n";
            let source = with_main(&format!("{features}\n{rest}")).unwrap();
            let (start, end) = source.split_once("\n#[unsafe(export_name").unwrap();
            assert_eq!(start, left);
            assert!(end.contains("{ go(0, ") && end.ends_with(&rest[ATTRIBUTE.len()..]));
        }
        assert_eq!(with_main("// #[start]\nfn main() {}"), None);
    }
}
