//! `cargo c64 panic`: from the address on a panic screen to a source line.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use c64_symbols::Symbols;

use crate::build::CodeOptions;
use crate::{games, setup};

/// Turns the address on a panic screen into a file and a line
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// In hexadecimal: 1234, 0x1234, '$1234' or 'Panic at $1234 in part 02'
    #[arg(value_name = "ADDRESS", value_parser = site)]
    site: (u16, Option<u8>),
    /// A symbol file, a .prg that has one beside it, or a game to build from its present source
    #[arg(value_name = "GAME|FILE")]
    program: PathBuf,
    #[command(flatten)]
    code: CodeOptions,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let ((address, part), program) = (arguments.site, &arguments.program);
    let name = program.display().to_string();
    // A package's name has no dot and no slash.
    let symbols = match name.contains(['.', '/', '\\']) {
        true => read(program)?,
        false => {
            let build = arguments.code.apply(games::named(&name)?);
            setup::rust_source()?;
            let build = build.crunch_if_too_long().show_progress(true);
            build.program()?.symbols
        }
    };
    let is_site = |symbols: &Symbols| match symbols.panics {
        Some(_) => symbols.panic_site(address).is_some(),
        None => symbols.function_at(address).is_some(),
    };
    let mut parts = symbols.parts.iter().filter(|it| is_site(&it.symbols));
    let part = match (part, parts.next(), parts.next()) {
        (Some(number), ..) => number,
        (None, Some(one), Some(other)) => bail!(
            "${address:04X} is a panic site in part {:02X} and in part {:02X}; \
             give the whole line, as in 'Panic at ${address:04X} in part {0:02X}'",
            one.number,
            other.number
        ),
        (None, only, _) => only.map_or(0, |it| it.number),
    };
    let symbols = symbols.with_part(part);
    ensure!(
        is_site(&symbols),
        "${address:04X} is no panic site in this build of {name}; \
         check the address, and use the symbol file of the very build that panicked"
    );
    if symbols.panics.is_none() {
        eprintln!("warning: this symbol file lists no panic sites, so the address is not checked");
    }
    println!("{}", symbols.describe_panic(address));
    Ok(())
}

fn read(file: &Path) -> Result<Symbols> {
    if file
        .extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("json"))
    {
        return Ok(Symbols::read(file)?);
    }
    let (beside, name) = (Symbols::path_beside(file), file.display());
    if !beside.exists() {
        file.metadata().with_context(|| name.to_string())?;
        bail!(
            "{name} has no {} beside it; give the symbol file that was written with the program",
            beside.display()
        );
    }
    Ok(Symbols::read(&beside)?)
}

/// An address, and any part that follows it.
fn site(text: &str) -> Result<(u16, Option<u8>), &'static str> {
    let text = text.to_ascii_lowercase();
    let Some((start, part)) = text.split_once("in part") else {
        return Ok((address(&text)?, None));
    };
    let part = u8::from_str_radix(part.trim(), 16);
    let part = part.map_err(|_| "give the two hexadecimal digits of the part")?;
    Ok((address(start)?, Some(part)))
}

fn address(text: &str) -> Result<u16, &'static str> {
    let digits = ["panic at", "$", "0x"]
        .iter()
        .fold(text.trim(), |rest, start| {
            rest.trim_start_matches(start).trim()
        });
    // Outside single quotes, a shell takes `$1` for a variable and leaves the other digits.
    let is_whole = digits.len() == 4 && digits.bytes().all(|it| it.is_ascii_hexdigit());
    (u16::from_str_radix(digits, 16).ok().filter(|_| is_whole)).ok_or(
        "give the four hexadecimal digits on the panic screen; in a shell, a `$` needs single quotes",
    )
}
