//! The commands for a user to type where set-up cannot install VICE or Open ROMs itself.

use std::path::Path;

use c64_harness::Vice;

use super::Part;
use super::apt_sources::Family;
use crate::process;

/// The Open ROMs project's own builds.
const ROMS: &str = "https://raw.githubusercontent.com/MEGA65/open-roms/master/bin";
const ROM_FILES: [&str; 3] = [
    "kernal_generic.rom",
    "basic_generic.rom",
    "chargen_openroms.rom",
];

/// Package managers without Open ROMs, and how each installs VICE.
const MANAGERS: [(&str, &str); 6] = [
    ("pacman", "sudo pacman -S vice"),
    ("dnf", "sudo dnf install vice    # from RPM Fusion nonfree"),
    ("zypper", "sudo zypper install vice"),
    ("nix", "nix profile install nixpkgs#vice"),
    ("pkg", "sudo pkg install vice"),
    ("brew", "brew install vice"),
];

pub fn commands(parts: &[Part]) -> Vec<String> {
    if which::which("apt-get").is_ok() {
        return with_apt(parts, Family::of_this_machine());
    }
    let folder = Vice::open_roms_folder().unwrap_or("open-roms".into());
    let has = |program: &str| which::which(program).is_ok();
    without_apt(parts, std::env::consts::OS, &has, &folder)
}

fn with_apt(parts: &[Part], family: Family) -> Vec<String> {
    let widen = match family {
        Family::Ubuntu => "sudo add-apt-repository universe && sudo add-apt-repository multiverse",
        Family::Debian => concat!(
            r"sudo find /etc/apt -name sources.list -o -name debian.sources | sudo xargs sed -i -E ",
            r"'/contrib/! s/^((deb|Components:).*\smain)\b/\1 contrib/'"
        ),
    };
    let needs_more = family == Family::Ubuntu || parts.contains(&Part::Vice);
    let packages: Vec<_> = parts.iter().map(|part| part.debian_package()).collect();
    let install = format!(
        "sudo apt-get update && sudo apt-get install {}",
        packages.join(" ")
    );
    let commands = needs_more
        .then(|| widen.into())
        .into_iter()
        .chain([install]);
    if which::which("sudo").is_ok() {
        return commands.collect();
    }
    let plain = commands.map(|command| command.replace("sudo ", ""));
    ["# as root".into()].into_iter().chain(plain).collect()
}

fn without_apt(
    parts: &[Part],
    system: &str,
    has: &dyn Fn(&str) -> bool,
    roms: &Path,
) -> Vec<String> {
    let mut commands = Vec::new();
    if parts.contains(&Part::Vice) {
        let known = MANAGERS.iter().find(|(program, _)| has(program));
        commands.push(String::from(match (system, known) {
            ("windows", _) => "winget install VICE-Team.VICE.GTK3",
            ("macos", _) => "brew install vice",
            (_, Some((_, command))) => command,
            (_, None) => "# install VICE from https://vice-emu.sourceforge.io, with x64sc on PATH",
        }));
    }
    if parts.contains(&Part::Cc65) {
        commands.push("# install cc65 from https://cc65.github.io, with cl65 on PATH".into());
    }
    if parts.contains(&Part::Xvfb) {
        commands.push("# install X.Org's Xvfb, with it on PATH".into());
    }
    if parts.contains(&Part::OpenRoms) {
        // In PowerShell plain `curl` is another program.
        let curl = if system == "windows" {
            "curl.exe"
        } else {
            "curl"
        };
        commands.extend(ROM_FILES.map(|file| {
            let target = process::quoted(roms.join(file));
            format!("{curl} -fL --create-dirs -o {target} {ROMS}/{file}")
        }));
    }
    commands
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn macos_gets_homebrew_and_the_roms_in_its_own_folder() {
        let folder = Path::new("Application Support");
        let commands = without_apt(&[Part::Vice, Part::OpenRoms], "macos", &|_| false, folder);
        assert_eq!(commands.len(), 4);
        assert_eq!(commands[0], "brew install vice");
        assert!(commands[1].starts_with("curl -fL --create-dirs -o \"Application Support"));
        assert!(commands[3].ends_with("/bin/chargen_openroms.rom"));
    }

    #[test]
    fn only_what_is_missing_is_named() {
        let advise = |part| without_apt(&[part], "windows", &|_| false, Path::new("roms"));
        assert_eq!(advise(Part::Vice), ["winget install VICE-Team.VICE.GTK3"]);
        let roms = advise(Part::OpenRoms);
        assert!(roms.iter().all(|line| line.starts_with("curl.exe ")));
    }
}
