//! What cargo knows of a workspace, and the choice of one program in it.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::{Error, Rust};

#[derive(Debug, Deserialize)]
pub struct Workspace {
    #[serde(rename = "workspace_root")]
    pub root: PathBuf,
    pub packages: Vec<Package>,
}

#[derive(Debug, Deserialize)]
pub struct Package {
    pub name: String,
    pub manifest_path: PathBuf,
    default_run: Option<String>,
    targets: Vec<Target>,
}

#[derive(Debug, Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
}

/// The two kinds of cargo target that can be a program.
#[derive(Clone, Copy, Debug, Hash)]
pub enum Kind {
    Bin,
    Example,
}

impl Kind {
    /// Cargo's word for it, in metadata and in flags.
    pub fn word(self) -> &'static str {
        match self {
            Self::Bin => "bin",
            Self::Example => "example",
        }
    }
}

impl Workspace {
    /// The workspace of `manifest`, or else of the current folder.
    pub fn read(rust: &Rust, manifest: Option<&Path>) -> Result<Self, Error> {
        let mut cargo = rust.command("cargo");
        cargo.args(["metadata", "--no-deps", "--format-version=1"]);
        if let Some(manifest) = manifest {
            cargo.arg("--manifest-path").arg(manifest);
        }
        let output = cargo.output().map_err(Error::at(Path::new("cargo")))?;
        serde_json::from_slice(&output.stdout).map_err(|_| Error::Cargo {
            manifest: manifest.unwrap_or(Path::new("Cargo.toml")).into(),
            messages: String::from_utf8_lossy(&output.stderr).into(),
        })
    }

    pub fn package_named(&self, name: &str) -> Result<&Package, Error> {
        let found = self.packages.iter().find(|package| package.name == name);
        found.ok_or_else(|| {
            Error::Request(format!(
                "{} has no package `{name}`; its packages are: {}",
                self.root.display(),
                self.package_names()
            ))
        })
    }

    /// The package of `manifest`. For a virtual manifest, the one member that has the program.
    pub fn package_at(
        &self,
        manifest: &Path,
        wanted: Option<&(Kind, String)>,
    ) -> Result<&Package, Error> {
        let real = |path: &Path| path.canonicalize().ok();
        let mut packages = self.packages.iter();
        if let Some(own) = packages.find(|package| real(&package.manifest_path) == real(manifest)) {
            return Ok(own);
        }
        let packages = self.packages.iter();
        let mut fitting = packages.filter(|package| package.program(wanted).is_ok());
        match (fitting.next(), fitting.next()) {
            (Some(only), None) => Ok(only),
            _ => Err(Error::Request(format!(
                "{} is a workspace; give the Cargo.toml of one of its packages: {}",
                manifest.display(),
                self.package_names()
            ))),
        }
    }

    fn package_names(&self) -> String {
        let names: Vec<_> = self.packages.iter().map(|package| &*package.name).collect();
        names.join(", ")
    }
}

impl Package {
    /// The program that was asked for, or else the package's default or only binary.
    pub fn program(&self, wanted: Option<&(Kind, String)>) -> Result<(Kind, String), Error> {
        let kind = wanted.map_or(Kind::Bin, |(kind, _)| *kind);
        let word = kind.word();
        let names: Vec<&str> = (self.targets.iter())
            .filter(|target| target.kind.iter().any(|kind| kind == word))
            .map(|target| &*target.name)
            .collect();
        let name = match (wanted, &self.default_run, &names[..]) {
            (Some((_, name)), _, _) | (None, Some(name), _) => name,
            (None, None, [only]) => *only,
            (None, None, _) => &self.name,
        };
        if names.contains(&name) {
            return Ok((kind, name.into()));
        }
        let list = names.join(", ");
        let problem = match wanted {
            _ if names.is_empty() => format!("has no {word} target, so there is nothing to build"),
            Some(_) => format!("has no {word} `{name}`; it has: {list}"),
            None => format!("has several programs; choose one with --bin: {list}"),
        };
        let manifest = self.manifest_path.display();
        Err(Error::Request(format!("{manifest} {problem}")))
    }
}
