//! `cargo c64 build`, and the options of every command that builds.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use c64_harness::vice_labels;
use c64_symbols::Symbols;
use c64_toolchain::{Backend, Build, Goal, Program};
use clap::ValueEnum;

use crate::{games, inputs, outputs, setup};

/// Builds a self-extracting .prg, and prints its memory map
#[derive(Debug, clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    program: Selection,
    /// The file to write [default: NAME.prg in target/c64]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// What to write
    #[arg(long, value_enum, default_value_t = Emit::Prg)]
    emit: Emit,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Emit {
    /// The program, with its symbol and label files beside it
    Prg,
    /// The LLVM IR that rustc makes
    Ir,
    /// The back end's assembly listing
    Asm,
}

/// Which program to build, and how.
#[derive(Debug, clap::Args)]
pub struct Selection {
    /// A package of this workspace, or a game of Parlour 64 [default: the one in this folder, or the workspace's lead game]
    #[arg(conflicts_with = "manifest_path")]
    game: Option<String>,
    /// The Cargo.toml of any no_std crate
    #[arg(long, value_name = "PATH")]
    manifest_path: Option<PathBuf>,
    /// One of the package's binaries
    #[arg(long, value_name = "NAME")]
    bin: Option<String>,
    /// One of the package's examples
    #[arg(long, value_name = "NAME", conflicts_with = "bin")]
    example: Option<String>,
    /// The package's features to turn on, with commas between them
    #[arg(long, value_name = "FEATURES", value_delimiter = ',')]
    features: Vec<String>,
    #[command(flatten)]
    pub code: CodeOptions,
    /// Leave the program uncompressed
    #[arg(long)]
    no_crunch: bool,
}

/// How the 6502 code is made.
#[derive(Debug, clap::Args)]
pub struct CodeOptions {
    /// The compiler from IR to the 6502 [default: builtin]
    #[arg(long, value_enum)]
    backend: Option<BackendName>,
    /// What it favours [default: speed]
    #[arg(long, value_enum)]
    opt: Option<GoalName>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum BackendName {
    Builtin,
    LlvmMos,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum GoalName {
    Speed,
    Size,
}

impl CodeOptions {
    /// The same choices as the variables that a [`Build`] in another process reads.
    pub fn variables(&self) -> impl Iterator<Item = (&'static str, String)> {
        let backend = self.backend.and_then(|name| name.to_possible_value());
        let goal = self.opt.and_then(|name| name.to_possible_value());
        [("C64_BACKEND", backend), ("C64_OPT", goal)]
            .into_iter()
            .filter_map(|(variable, value)| Some((variable, value?.get_name().into())))
    }

    pub fn needs_llvm_mos(&self) -> bool {
        matches!(self.backend, Some(BackendName::LlvmMos))
    }

    /// `build`, with the choices that were made.
    pub fn apply(&self, build: Build) -> Build {
        let build = match self.backend {
            Some(BackendName::Builtin) => build.backend(Backend::Builtin),
            Some(BackendName::LlvmMos) => build.backend(Backend::LlvmMos),
            None => build,
        };
        match self.opt {
            Some(GoalName::Speed) => build.goal(Goal::Speed),
            Some(GoalName::Size) => build.goal(Goal::Size),
            None => build,
        }
    }
}

impl Selection {
    /// The build that was asked for, with what it needs set up.
    pub fn prepare(&self) -> Result<Build> {
        let mut build = match (&self.game, &self.manifest_path) {
            (Some(game), _) => games::named(game)?,
            (None, Some(manifest)) => Build::manifest(manifest),
            (None, None) => games::unnamed()?,
        };
        if let Some(name) = &self.bin {
            build = build.bin(name);
        }
        if let Some(name) = &self.example {
            build = build.example(name);
        }
        build = self.features.iter().fold(build, Build::feature);
        setup::rust_source()?;
        Ok(self
            .code
            .apply(build)
            .crunch(!self.no_crunch)
            .show_progress(true))
    }
}

pub fn run(arguments: Arguments) -> Result<()> {
    if let Some(out) = &arguments.out {
        let name = out.display();
        ensure!(!out.is_dir(), "--out takes a file, and {name} is a folder");
    }
    let build = arguments.program.prepare()?;
    // Only after the build is it known what the build reads.
    let path = |extension, side_files: fn(&Path) -> Vec<PathBuf>| {
        let Some(out) = &arguments.out else {
            return default_path(&build, extension);
        };
        outputs::check(
            inputs::all(&build)?,
            [vec![out.clone()], side_files(out)].concat(),
        )?;
        Ok(out.clone())
    };
    let write_text = |text: String, extension| write_text(&path(extension, |_| vec![])?, &text);
    match arguments.emit {
        Emit::Ir => write_text(build.ir()?, "ll"),
        Emit::Asm => write_text(build.assembly()?, "s"),
        Emit::Prg => {
            let side_files = |prg: &Path| vec![Symbols::path_beside(prg), labels_beside(prg)];
            let (program, path) = (build.program()?, path("prg", side_files)?);
            write_program(&program, &path)?;
            println!("{}", program.map.trim_end());
            println!("Wrote {} ({} bytes)", path.display(), program.prg.len());
            if !program.is_lone {
                println!("It reads its parts from a disk, which `cargo c64 dist` writes.");
            }
            Ok(())
        }
    }
}

/// Where a build's file goes when no `--out` names it.
pub fn default_path(build: &Build, extension: &str) -> Result<PathBuf> {
    Ok(c64_toolchain::build_folder().join(format!("{}.{extension}", build.name()?)))
}

/// Writes the .prg with its symbols, and returns the path of its labels for VICE's monitor.
pub fn write_program(program: &Program, path: &Path) -> Result<PathBuf> {
    let labels = labels_beside(path);
    program.write(path)?;
    fs::write(&labels, vice_labels(&program.symbols))
        .with_context(|| labels.display().to_string())?;
    Ok(labels)
}

fn labels_beside(prg: &Path) -> PathBuf {
    prg.with_extension("labels")
}

fn write_text(path: &Path, text: &str) -> Result<()> {
    (path.parent().map_or(Ok(()), fs::create_dir_all))
        .and_then(|()| fs::write(path, text))
        .with_context(|| path.display().to_string())?;
    println!("Wrote {}", path.display());
    Ok(())
}
