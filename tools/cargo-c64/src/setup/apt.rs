//! Installs VICE and Open ROMs on Debian, Ubuntu and their kin.
//!
//! VICE is in a component that a default system has off. Apt gets a private copy of the user's
//! sources with that component on, and private package lists, so the user's stay as they were.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};

use super::apt_sources::{Family, Sources};
use super::{Part, installer};
use crate::process;

pub fn install(what: &str, parts: &[Part]) -> Result<()> {
    let has_apt = which::which("apt-get").is_ok();
    ensure!(has_apt, "set-up installs packages only with apt");
    let is_root = installer::is_root();
    let has_sudo = which::which("sudo").is_ok();
    ensure!(is_root || has_sudo, "that needs root, and there is no sudo");
    let (update_limit, install_limit) = (installer::limit(180)?, installer::limit(900)?);
    let how = if is_root { "apt-get" } else { "sudo apt-get" };
    installer::ask(
        what,
        &format!("with {how}, leaving apt's sources as they are"),
    )?;
    if !is_root {
        open_sudo()?;
    }

    let private = tempfile::tempdir().context("cannot make a temporary folder")?;
    let settings = prepare(private.path())?;
    // As the user, so that the lists can be removed afterwards. One dead source fails the update,
    // and may be none that we need.
    let mut update = Command::new("apt-get");
    let updated = process::output(update.arg("update").arg("-c").arg(&settings), update_limit);

    let mut install = apt_get_as_root(is_root, install_limit);
    install.args(["install", "--yes", "--no-install-recommends", "--no-remove"]);
    install.args(parts.iter().map(|part| part.debian_package()));
    match (
        process::output(install.arg("-c").arg(&settings), install_limit),
        updated,
    ) {
        (Err(second), Err(first)) => Err(anyhow!("{first:#}\n{second:#}")),
        (installed, _) => installed.map(drop),
    }
}

/// Lets sudo ask for its password now, since the installation itself has no input.
fn open_sudo() -> Result<()> {
    let mut sudo = Command::new("sudo");
    if installer::is_attended() {
        let status = process::wait(sudo.arg("true"), installer::limit(300)?)?;
        ensure!(status.success(), "sudo refused");
    } else {
        process::output(sudo.args(["-n", "true"]), installer::QUICK)?;
    }
    Ok(())
}

fn apt_get_as_root(is_root: bool, limit: Duration) -> Command {
    let mut command = Command::new(if is_root { "apt-get" } else { "sudo" });
    if is_root {
        command.env("DEBIAN_FRONTEND", "noninteractive");
    } else {
        // We cannot kill what runs as root, so it takes its limit along.
        command.args([
            "-n",
            "timeout",
            "--foreground",
            &limit.as_secs().to_string(),
        ]);
        command.args(["env", "DEBIAN_FRONTEND=noninteractive", "apt-get"]);
    }
    command
}

/// Fills `folder` with the private sources, and returns the settings file that points apt at them.
fn prepare(folder: &Path) -> Result<PathBuf> {
    let (sources, lists) = (folder.join("sources"), folder.join("lists"));
    fs::create_dir_all(lists.join("partial"))?;
    fs::create_dir_all(&sources)?;
    Sources::of_this_machine()?.copy_with(Family::of_this_machine(), &sources)?;
    let settings = format!(
        r#"Dir::Etc::SourceList "/dev/null";
Dir::Etc::SourceParts "{}";
Dir::State::Lists "{}";
Dir::Cache::pkgcache "";
Dir::Cache::srcpkgcache "";
Acquire::Languages "none";
Acquire::http::Timeout "30";
Acquire::Retries "2";
DPkg::Lock::Timeout "120";
"#,
        sources.display(),
        lists.display()
    );
    let path = folder.join("apt.conf");
    fs::write(&path, settings)?;
    Ok(path)
}
