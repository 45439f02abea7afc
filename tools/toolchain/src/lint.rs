//! Clippy on the code as the C64 gets it, which the host's clippy never sees.

use crate::cargo::{self, Cargo};
use crate::workspace::is_for_the_c64;
use crate::{Error, Rust, Workspace, rust_mos};

impl Workspace {
    /// Runs clippy for the C64 on every `no_std` library, binary and example, and returns how many
    /// there were. `arguments` are clippy's own, such as `-D warnings`. Its messages are shown.
    pub fn clippy(&self, arguments: &[String]) -> Result<usize, Error> {
        let rust = Rust::find()?;
        let cargo = Cargo::lock(&rust, self)?;
        let mut count = 0;
        for package in &self.packages {
            let mut command = cargo.command("clippy", package.manifest())?;
            let before = count;
            for target in package.0.targets.iter().filter(|it| is_for_the_c64(it)) {
                // Clippy takes the place of the wrapper that such a program needs.
                if rust_mos::has_start(target.src_path.as_std_path()) {
                    eprintln!(
                        "warning: clippy cannot check {}, which begins at #[start]",
                        target.name
                    );
                    continue;
                }
                match [target.is_lib(), target.is_bin(), target.is_example()] {
                    [_, true, _] => command.args(["--bin", &target.name]),
                    [_, _, true] => command.args(["--example", &target.name]),
                    [true, ..] => command.arg("--lib"),
                    _ => continue,
                };
                command.args(["--features", &target.required_features.join(",")]);
                count += 1;
            }
            if count > before {
                command.arg("--").args(arguments);
                cargo::run(command, package.manifest(), true)?;
            }
        }
        Ok(count)
    }
}
