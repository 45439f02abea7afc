//! The files that a build read.

use std::fs;
use std::path::PathBuf;

use crate::workspace::Kind;
use crate::{Build, Error, flags, folders};

impl Build {
    /// What the last build of this program read, by cargo's record: manifests, sources, included
    /// files, and the files and folders that build scripts name.
    pub fn inputs(&self) -> Result<Vec<PathBuf>, Error> {
        let workspace = self.workspace()?;
        let (kind, name) = self.package_in(&workspace)?.program(self.target.as_ref())?;
        let mut record = folders::build_folder().join(flags::TARGET).join("release");
        record.extend((kind == Kind::Example).then_some("examples"));
        record.push(format!("{name}.d"));
        // It is a rule for make, with a backslash before each space in a name.
        let rule = fs::read_to_string(&record).map_err(Error::at(&record))?;
        let rule = rule.replace("\\ ", "\0");
        let words = rule.split([' ', '\n']).skip(1).filter(|it| !it.is_empty());
        let files = words.map(|word| workspace.root.join(word.replace('\0', " ")));
        let manifests = workspace.packages.iter().map(|it| it.manifest().into());
        let root = workspace.root.join("Cargo.toml");
        Ok(files.chain(manifests).chain([root]).collect())
    }
}
