//! The second half of a build: from IR to a .prg.

use std::fs;
use std::path::Path;

use c64_codegen::{Goal, Options};
use c64_symbols::Symbols;

use crate::{Build, Error};

/// The part of a [`Build`] that only a back end reads.
#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    goal: Goal,
}

/// A linked program.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Program {
    /// The name of the binary or example.
    pub name: String,
    /// The file's bytes, from its load address on.
    pub prg: Vec<u8>,
    pub symbols: Symbols,
    /// Where everything went, as a table for people to read.
    pub map: String,
}

impl Build {
    /// What the back end favours where speed and size pull apart.
    pub fn goal(mut self, goal: Goal) -> Self {
        self.settings.goal = goal;
        self
    }

    /// Compiles and links the program.
    pub fn program(&self) -> Result<Program, Error> {
        let module = self.module()?;
        let mut options = Options::default();
        options.goal = self.settings.goal;
        let linked =
            c64_codegen::compile(&module.text, &options).map_err(|cause| Error::Codegen {
                ir: module.path,
                cause: Box::new(cause),
            })?;
        Ok(Program {
            name: module.name,
            map: linked.map.to_string(),
            prg: linked.prg,
            symbols: linked.symbols,
        })
    }
}

impl Program {
    /// Writes the .prg, and its symbol file beside it. Missing folders are made.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder).map_err(Error::at(folder))?;
        }
        fs::write(path, &self.prg).map_err(Error::at(path))?;
        Ok(self.symbols.write(&Symbols::path_beside(path))?)
    }
}
