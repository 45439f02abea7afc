//! Finds or installs what building, playing and testing need.

mod advice;
mod apt;
mod apt_sources;
mod installer;
mod rust_source;

use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};
use c64_harness::{RomChoice, Vice};
use c64_toolchain::{LlvmMos, RUST_VERSION, Rust};

pub use rust_source::ensure as rust_source;

/// A part of the emulator, a peer for the benchmark or a display for tests, that a system packages by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    Vice,
    OpenRoms,
    Cc65,
    Xvfb,
}

impl Part {
    fn title(self) -> &'static str {
        match self {
            Self::Vice => "VICE",
            Self::OpenRoms => "Open ROMs",
            Self::Cc65 => "cc65",
            Self::Xvfb => "Xvfb",
        }
    }

    fn debian_package(self) -> &'static str {
        match self {
            Self::Vice => "vice",
            Self::OpenRoms => "open-roms",
            Self::Cc65 => "cc65",
            Self::Xvfb => "xvfb",
        }
    }

    /// The variable by which the user says where it is.
    fn variable(self) -> &'static str {
        match self {
            Self::Vice => "C64_VICE",
            Self::OpenRoms => "C64_OPEN_ROMS",
            Self::Cc65 => "C64_CL65",
            Self::Xvfb => "PATH",
        }
    }

    fn install(self) -> Result<()> {
        apt::install(self.title(), &[self])
            .map_err(|cause| installer::failure(self.title(), &cause, &advice::commands(&[self])))
    }

    fn is_missing(&self) -> bool {
        match self {
            Self::Vice => Vice::find_emulator().is_none(),
            Self::OpenRoms => Vice::find_open_roms().is_none(),
            Self::Cc65 => find_cl65().is_none(),
            Self::Xvfb => which::which("Xvfb").is_err(),
        }
    }
}

/// VICE with Open ROMs, installed if need be.
pub fn vice() -> Result<Vice> {
    let missing = match Vice::locate() {
        Ok(vice) => return Ok(vice),
        Err(missing) => missing,
    };
    let mut parts = vec![Part::Vice, Part::OpenRoms];
    parts.retain(Part::is_missing);
    // No installation mends a variable that points at the wrong place.
    if parts.iter().any(|part| is_set(part.variable())) {
        bail!(missing);
    }
    let titles: Vec<_> = parts.iter().map(|part| part.title()).collect();
    let what = titles.join(" and ");
    apt::install(&what, &parts)
        .and_then(|()| Ok(Vice::locate()?))
        .map_err(|cause| installer::failure(&what, &cause, &advice::commands(&parts)))
}

fn find_cl65() -> Option<PathBuf> {
    let named = std::env::var_os(Part::Cc65.variable()).filter(|path| !path.is_empty());
    match named {
        Some(path) => std::path::absolute(path).ok().filter(|path| path.is_file()),
        None => which::which("cl65").ok(),
    }
}

/// The `cl65` of cc65, installed if need be.
pub fn cc65() -> Result<PathBuf> {
    let (part, missing) = (Part::Cc65, || anyhow!("there is no `cl65` on PATH"));
    if part.is_missing() {
        if is_set(part.variable()) {
            bail!(
                "{} names no file; name cc65's `cl65`, or unset it",
                part.variable()
            );
        }
        part.install()?;
    }
    find_cl65().ok_or_else(missing)
}

/// A display with no screen, on which the tool's own tests open VICE's window.
pub fn xvfb() -> Result<()> {
    match Part::Xvfb.is_missing() {
        true => Part::Xvfb.install(),
        false => Ok(()),
    }
}

/// Sets up rust-src too. One error names all that is left for the user to do.
pub fn everything() -> Result<Vice> {
    match (rust_source(), vice()) {
        (Err(first), Err(second)) => Err(anyhow!("{first:#}\nerror: {second:#}")),
        (source, vice) => source.and(vice),
    }
}

/// `cargo c64 setup`. What was found is reported even when something else is missing.
pub fn run() -> Result<()> {
    let outcome = everything();
    let row = |name: &str, path: Option<PathBuf>| match path {
        Some(path) => println!("{name:<12}{}", path.display()),
        None => println!("{name:<12}missing"),
    };
    let rust = Rust::find().ok();
    let sysroot = rust.as_ref().map(|rust| rust.sysroot().into());
    row(&format!("Rust {RUST_VERSION}"), sysroot);
    row("rust-src", rust.and_then(|rust| rust.source().ok()));
    row("VICE", Vice::find_emulator());
    let roms = Vice::find_open_roms();
    row(
        "Open ROMs",
        roms.and_then(|roms| Some(roms.kernal.parent()?.into())),
    );
    let choice = RomChoice::from_environment().unwrap_or(RomChoice::Commodore);
    match outcome.as_ref().map(|vice| vice.find_roms(&choice, false)) {
        Ok(Ok(roms)) => println!("Other ROMs  {roms}"),
        Ok(Err(reason)) => println!("Other ROMs  optional. {reason}"),
        Err(_) => {}
    }
    match LlvmMos::find() {
        Ok(sdk) => println!(
            "llvm-mos    {} (LLVM {})",
            sdk.clang().display(),
            sdk.version()
        ),
        Err(reason) => println!("llvm-mos    optional. {reason}"),
    }
    let version = outcome?.check_input()?;
    println!("Ready: keys and joysticks reach the C64 in VICE {version}");
    Ok(())
}

/// Whether a variable has a value.
pub fn is_set(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| !value.is_empty())
}
