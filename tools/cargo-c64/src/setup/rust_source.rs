//! Installs rust-src, from which cargo builds `core` for the C64.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use c64_toolchain::{Error, RUST_VERSION, Rust, cache_folder};

use super::installer;
use crate::process;

/// Clients of conda-forge, which packages the same files as rustup.
const CONDA_CLIENTS: [&str; 3] = ["micromamba", "mamba", "conda"];

/// The `library` folder of rust-src, installed if need be.
pub fn ensure() -> Result<PathBuf> {
    let rust = Rust::find()?;
    match rust.source() {
        Err(Error::NoRustSource) => install(&rust).map_err(|cause| {
            let by_conda = conda_command(CONDA_CLIENTS[0], &Rust::source_prefix());
            let commands = [
                process::display(&rustup_command(&rust)),
                format!("# or, without rustup: {}", process::display(&by_conda)),
            ];
            installer::failure("rust-src", &cause, &commands)
        }),
        found => Ok(found?),
    }
}

fn install(rust: &Rust) -> Result<PathBuf> {
    let mut clients = CONDA_CLIENTS.to_vec();
    // A machine that forbids rustup's own downloads is often cut off from its server.
    let is_rustup_last = std::env::var("RUSTUP_AUTO_INSTALL").is_ok_and(|value| value == "0");
    clients.insert(if is_rustup_last { clients.len() } else { 0 }, "rustup");
    clients.retain(|client| which::which(client).is_ok());
    ensure!(
        !clients.is_empty(),
        "neither rustup nor a conda client is on PATH"
    );
    installer::ask("rust-src", &format!("with {}", clients.join(", or else ")))?;

    let mut failures = Vec::new();
    for client in clients {
        let outcome = match client {
            "rustup" => process::output(&mut rustup_command(rust), installer::limit(90)?).map(drop),
            conda => install_from_conda_forge(rust, conda),
        };
        match (outcome, rust.source()) {
            (_, Ok(library)) => return Ok(library),
            (Ok(()), _) => failures.push(format!("{client} succeeded, but left no rust-src")),
            (Err(cause), _) => failures.push(format!("{cause:#}")),
        }
    }
    bail!(failures.join("\n"))
}

fn rustup_command(rust: &Rust) -> Command {
    // Rustup keeps each toolchain in a folder of its name, which may be `stable`.
    let folder = rust.sysroot();
    let is_rustups = folder
        .parent()
        .is_some_and(|all| all.ends_with("toolchains"));
    let name = folder.file_name().filter(|_| is_rustups);
    let mut rustup = Command::new("rustup");
    rustup.args(["component", "add", "rust-src", "--toolchain"]);
    rustup.arg(name.unwrap_or(RUST_VERSION.as_ref()));
    rustup
}

/// The files arrive in a folder of another name, so an interrupted download is never taken for whole.
fn install_from_conda_forge(rust: &Rust, client: &str) -> Result<()> {
    let cache = cache_folder();
    let in_cache = || cache.display().to_string();
    fs::create_dir_all(&cache).with_context(in_cache)?;
    let lock = File::create(cache.join("setup.lock")).with_context(in_cache)?;
    lock.lock().with_context(in_cache)?;
    if rust.source().is_ok() {
        return Ok(());
    }
    let staging = tempfile::tempdir_in(&cache).with_context(in_cache)?;
    let (fresh, prefix) = (staging.path().join("rust-src"), Rust::source_prefix());
    process::output(&mut conda_command(client, &fresh), installer::limit(300)?)?;
    if prefix.exists() {
        fs::rename(&prefix, staging.path().join("incomplete")).with_context(in_cache)?;
    }
    fs::rename(&fresh, &prefix).with_context(|| format!("{client} left no rust-src"))
}

fn conda_command(client: &str, prefix: &Path) -> Command {
    let mut conda = Command::new(client);
    conda.args(["create", "--yes", "--no-deps", "--override-channels"]);
    conda
        .args(["--channel", "conda-forge", "--prefix"])
        .arg(prefix);
    conda.arg(format!("rust-src={RUST_VERSION}"));
    conda
}
