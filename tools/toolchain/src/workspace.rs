//! What cargo knows of a workspace, and the choice of one program in it.

use std::path::{Path, PathBuf};

use cargo_metadata::{DependencyKind, MetadataCommand, Target};

use crate::{Error, Rust};

/// A cargo workspace, or a lone crate.
#[derive(Debug)]
pub struct Workspace {
    pub(crate) root: PathBuf,
    pub(crate) packages: Vec<Package>,
    pub(crate) metadata: serde_json::Value,
}

/// A member of a [`Workspace`].
#[derive(Debug)]
pub struct Package(pub(crate) cargo_metadata::Package);

/// The text of a file of Rust, or none if it cannot be read.
pub(crate) fn read_source(path: &Path) -> String {
    let bytes = std::fs::read(path).unwrap_or_default();
    encoding_rs::UTF_8.decode(&bytes).0.into()
}

/// Whether its root has `#![no_std]`, plainly or in a `cfg_attr`.
pub(crate) fn is_for_the_c64(target: &Target) -> bool {
    let source = read_source(target.src_path.as_std_path());
    let code = source.lines().map(str::trim);
    let code = code.filter(|line| !line.starts_with("//"));
    let code: String = code.flat_map(|line| ["\n", line]).collect();
    code.split("\n#![").skip(1).any(|rest| {
        let attribute = rest.split(']').next().unwrap_or(rest);
        let mut words = attribute.split(|c: char| !c.is_alphanumeric() && c != '_');
        words.any(|word| word == "no_std")
    })
}

/// The two kinds of cargo target that can be a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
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
    pub fn open(manifest: Option<&Path>) -> Result<Self, Error> {
        let mut cargo = Rust::find()?.command("cargo");
        cargo.args(["metadata", "--no-deps", "--format-version=1"]);
        if let Some(manifest) = manifest {
            let inside = manifest.join("Cargo.toml");
            cargo.arg("--manifest-path");
            cargo.arg(if manifest.is_dir() { &inside } else { manifest });
        }
        let output = cargo.output().map_err(Error::at(Path::new("cargo")))?;
        let metadata = MetadataCommand::parse(String::from_utf8_lossy(&output.stdout));
        let metadata = metadata.map_err(|_| Error::Cargo {
            manifest: manifest.unwrap_or(Path::new("Cargo.toml")).into(),
            messages: String::from_utf8_lossy(&output.stderr).into(),
        })?;
        Ok(Self {
            root: metadata.workspace_root.into(),
            packages: metadata.packages.into_iter().map(Package).collect(),
            metadata: metadata.workspace_metadata,
        })
    }

    /// The packages that have a `no_std` binary.
    pub fn games(&self) -> impl Iterator<Item = &Package> {
        (self.packages.iter()).filter(|package| package.programs(Kind::Bin).any(is_for_the_c64))
    }

    /// The game to build when none is named: `game` under `[workspace.metadata.c64]`.
    pub fn lead_game(&self) -> Option<&str> {
        self.metadata["c64"]["game"].as_str()
    }

    /// The folder of its manifest.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Its members.
    pub fn packages(&self) -> &[Package] {
        &self.packages
    }

    /// The first package that has an example of this name.
    pub fn package_with_example(&self, name: &str) -> Option<&Package> {
        let wanted = (Kind::Example, name.into());
        let mut packages = self.packages.iter();
        packages.find(|package| package.program(Some(&wanted)).is_ok())
    }

    pub(crate) fn package_named(&self, name: &str) -> Result<&Package, Error> {
        let found = self.packages.iter().find(|package| package.name() == name);
        found.ok_or_else(|| {
            Error::Request(format!(
                "{} has no package `{name}`; its packages are: {}",
                self.root.display(),
                self.package_names()
            ))
        })
    }

    /// The package of `manifest`. For a virtual manifest, the one member that has the program.
    pub(crate) fn package_at(
        &self,
        manifest: &Path,
        wanted: Option<&(Kind, String)>,
    ) -> Result<&Package, Error> {
        let real = |path: &Path| path.canonicalize().ok();
        let mut packages = self.packages.iter();
        if let Some(own) = packages.find(|package| real(package.manifest()) == real(manifest)) {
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
        let names: Vec<_> = self.packages.iter().map(Package::name).collect();
        names.join(", ")
    }
}

impl Package {
    /// The name in its manifest.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    pub(crate) fn manifest(&self) -> &Path {
        self.0.manifest_path.as_std_path()
    }

    /// The folder of its manifest.
    pub fn folder(&self) -> &Path {
        self.manifest().parent().unwrap_or(self.manifest())
    }

    /// The name and the folder of each dependency by path that its programs are built with.
    pub fn local_dependencies(&self) -> impl Iterator<Item = (&str, &Path)> {
        (self.0.dependencies.iter())
            .filter(|it| it.kind != DependencyKind::Development)
            .filter_map(|it| Some((&*it.name, it.path.as_ref()?.as_std_path())))
    }

    /// Whether it has a test target of this name.
    pub fn has_test(&self, name: &str) -> bool {
        let mut targets = self.0.targets.iter();
        targets.any(|target| target.is_test() && target.name == name)
    }

    fn programs(&self, kind: Kind) -> impl Iterator<Item = &Target> {
        let targets = self.0.targets.iter();
        targets.filter(move |target| target.is_kind(kind.word().into()))
    }

    /// The file that a program's source starts in.
    pub(crate) fn root_of(&self, kind: Kind, name: &str) -> Option<&Path> {
        let target = self.programs(kind).find(|target| target.name == name)?;
        Some(target.src_path.as_std_path())
    }

    /// The program that was asked for, or else the package's default or only binary.
    pub(crate) fn program(&self, wanted: Option<&(Kind, String)>) -> Result<(Kind, String), Error> {
        let kind = wanted.map_or(Kind::Bin, |(kind, _)| *kind);
        let word = kind.word();
        let names: Vec<&str> = self.programs(kind).map(|target| &*target.name).collect();
        let name = match (wanted, &self.0.default_run, &names[..]) {
            (Some((_, name)), _, _) | (None, Some(name), _) => name,
            (None, None, [only]) => *only,
            (None, None, _) => self.name(),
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
        let manifest = self.manifest().display();
        Err(Error::Request(format!("{manifest} {problem}")))
    }
}
