//! The request for a build, and its first half: from a crate to IR.

use std::fs;
use std::path::{Path, PathBuf};

use cargo_metadata::Message;

use crate::cargo::{self, Cargo};
use crate::workspace::{Kind, Package, Workspace};
use crate::{Error, Rust, flags, folders, mend, rust_mos};

/// Which program to build, and how.
#[derive(Clone, Debug)]
#[must_use]
pub struct Build {
    source: Source,
    pub(crate) target: Option<(Kind, String)>,
    features: Vec<String>,
    pub(crate) show_progress: bool,
    #[cfg(feature = "backends")]
    pub(crate) settings: crate::program::Settings,
}

#[derive(Clone, Debug)]
enum Source {
    Package(String),
    Manifest(PathBuf),
}

/// A whole program's IR.
#[cfg_attr(not(feature = "backends"), expect(dead_code))]
pub(crate) struct Module {
    /// The name of the binary or example.
    pub name: String,
    /// A copy for bug reports, which the next build of this program replaces.
    pub path: PathBuf,
    /// The folder of its workspace.
    pub root: PathBuf,
    pub text: String,
    pub parts: c64_parts::Plan,
    /// What its build script left in `OUT_DIR/disk`, in order.
    pub disk_files: Vec<PathBuf>,
}

impl Build {
    /// A package of the workspace around the current folder.
    pub fn package(name: impl Into<String>) -> Self {
        Self::new(Source::Package(name.into()))
    }

    /// Any crate, by its Cargo.toml or its folder.
    pub fn manifest(path: impl Into<PathBuf>) -> Self {
        let mut path = path.into();
        if path.is_dir() {
            path.push("Cargo.toml");
        }
        Self::new(Source::Manifest(path))
    }

    fn new(source: Source) -> Self {
        Self {
            source,
            target: None,
            features: Vec::new(),
            show_progress: false,
            #[cfg(feature = "backends")]
            settings: Default::default(),
        }
    }

    /// Chooses a binary, where the package has several.
    pub fn bin(mut self, name: impl Into<String>) -> Self {
        self.target = Some((Kind::Bin, name.into()));
        self
    }

    /// Chooses an example.
    pub fn example(mut self, name: impl Into<String>) -> Self {
        self.target = Some((Kind::Example, name.into()));
        self
    }

    /// Turns on one of the package's features.
    pub fn feature(mut self, name: impl Into<String>) -> Self {
        self.features.push(name.into());
        self
    }

    /// Names each step on standard error, and lets cargo write there. Otherwise cargo's messages
    /// appear only in an [`Error`].
    pub fn show_progress(mut self, show: bool) -> Self {
        self.show_progress = show;
        self
    }

    /// The whole program, `core` included, as one optimised module of LLVM IR with debug information.
    pub fn ir(&self) -> Result<String, Error> {
        Ok(self.module()?.text)
    }

    pub(crate) fn module(&self) -> Result<Module, Error> {
        let rust = Rust::find()?;
        let workspace = self.workspace()?;
        let package = self.package_in(&workspace)?;
        let manifest = package.manifest();
        let (kind, name) = package.program(self.target.as_ref())?;

        let cargo = Cargo::lock(&rust, &workspace)?;
        let stem = folders::unique_name(&name, (manifest, kind, &self.features));
        let path = cargo.subfolder("ir")?.join(format!("{stem}.ll"));
        let mut command = cargo.command("rustc", manifest)?;
        command.arg(format!("--{}={name}", kind.word()));
        command.arg(format!("--features={}", self.features.join(",")));
        command.arg("--message-format=json-render-diagnostics");
        command.arg("--").args(flags::FINAL_CRATE);
        if let Some(root) = package.root_of(kind, &name) {
            rust_mos::adapt(&mut command, &rust, &cargo, root)?;
        }
        let output = cargo::run(command, manifest, self.show_progress)?;
        let (text, out_dir) = sift(&output, package);
        let (text, parts) = c64_parts::mark(text)?;
        fs::write(&path, &text).map_err(Error::at(&path))?;
        Ok(Module {
            parts,
            name,
            path,
            root: workspace.root.clone(),
            text,
            disk_files: out_dir.map_or(Vec::new(), |it| files_in(&it.join("disk"))),
        })
    }

    /// The name of the binary or example.
    pub fn name(&self) -> Result<String, Error> {
        let workspace = self.workspace()?;
        let (_, name) = self.package_in(&workspace)?.program(self.target.as_ref())?;
        Ok(name)
    }

    /// The scenario that shows the program off: `demo` under `[package.metadata.c64]`. It is of the
    /// package's default binary, so any other has none.
    pub fn demo(&self) -> Result<Option<PathBuf>, Error> {
        let workspace = self.workspace()?;
        let package = self.package_in(&workspace)?;
        let is_default = package.program(None).ok() == Some(package.program(self.target.as_ref())?);
        let demo = package.0.metadata["c64"]["demo"].as_str();
        Ok(demo
            .filter(|_| is_default)
            .map(|it| package.folder().join(it)))
    }

    /// The folders that the program is made from: its workspace, and those of its dependencies by
    /// path that lie outside it.
    pub fn source_folders(&self) -> Result<Vec<PathBuf>, Error> {
        let workspace = self.workspace()?;
        let outside = (self.package_in(&workspace)?.local_dependencies())
            .map(|(_, folder)| folder)
            .filter(|folder| !folder.starts_with(workspace.root()));
        Ok(outside.chain([workspace.root()]).map(Into::into).collect())
    }

    /// The workspace that the program is in.
    pub fn workspace(&self) -> Result<Workspace, Error> {
        match &self.source {
            Source::Package(_) => Workspace::open(None),
            Source::Manifest(path) => Workspace::open(Some(path)),
        }
    }

    pub(crate) fn package_in<'a>(&self, workspace: &'a Workspace) -> Result<&'a Package, Error> {
        match &self.source {
            Source::Package(name) => workspace.package_named(name),
            Source::Manifest(path) => workspace.package_at(path, self.target.as_ref()),
        }
    }
}

/// Takes cargo's messages out from among the lines of IR, and finds the package's `OUT_DIR` in them.
fn sift(output: &str, package: &Package) -> (String, Option<PathBuf>) {
    let (mut ir, mut out_dir) = (Vec::new(), None);
    for line in output.lines() {
        if !line.starts_with(r#"{"reason":"#) {
            ir.push(line);
        } else if let Ok(Message::BuildScriptExecuted(script)) = serde_json::from_str(line)
            && script.package_id == package.0.id
        {
            out_dir = Some(script.out_dir.into());
        }
    }
    (mend::run(ir), out_dir)
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files: Vec<_> = entries.map(|entry| entry.path()).collect();
    files.sort();
    files
}
