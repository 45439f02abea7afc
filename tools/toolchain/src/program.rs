//! The second half of a build: from IR to a .prg.

use std::fs;
use std::path::Path;

use c64_codegen::Goal;
use c64_media::{Cartridge, DiskFile};
use c64_memory::machine::{IO, LOAD_ADDRESS};
use c64_parts::{Linked, Packed};
use c64_symbols::{Kind, Symbol, Symbols};

use crate::backend::{self, Compiled};
use crate::build::Module;
use crate::{Build, Error, LlvmMos};

/// The bytes of a file that fills $0801-$CFFF. A longer one would be loaded into the chips.
const LONGEST_FILE: usize = 2 + (IO.start - LOAD_ADDRESS) as usize;

/// The part of a [`Build`] that only a back end reads.
#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    backend: Option<Backend>,
    goal: Option<Goal>,
    crunch: Crunch,
    wants_optional_parts: bool,
}

#[derive(Clone, Copy, Debug, Default)]
enum Crunch {
    #[default]
    Never,
    IfTooLong,
    Always,
}

/// What turns IR into 6502 code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backend {
    /// `c64-codegen`, which needs nothing installed.
    #[default]
    Builtin,
    /// The llvm-mos SDK's `mos-c64-clang`.
    LlvmMos,
}

impl Settings {
    /// The llvm-mos SDK, if that is the back end.
    fn sdk(&self) -> Result<Option<LlvmMos>, Error> {
        let names = [
            ("builtin", Backend::Builtin),
            ("llvm-mos", Backend::LlvmMos),
        ];
        match self
            .backend
            .map_or_else(|| choice("C64_BACKEND", names), Ok)?
        {
            Backend::Builtin => Ok(None),
            Backend::LlvmMos => Ok(Some(LlvmMos::find()?)),
        }
    }

    fn goal(&self) -> Result<Goal, Error> {
        let names = [("speed", Goal::Speed), ("size", Goal::Size)];
        self.goal.map_or_else(|| choice("C64_OPT", names), Ok)
    }
}

/// Reads a setting from the environment, which is how `cargo c64 test` hands it to the tests.
fn choice<T: Default>(variable: &str, names: [(&str, T); 2]) -> Result<T, Error> {
    let Some(value) = std::env::var_os(variable).filter(|value| !value.is_empty()) else {
        return Ok(T::default());
    };
    let wrong = format!(
        "{variable} is {value:?}; set it to {} or {}",
        names[0].0, names[1].0
    );
    let found = names.into_iter().find(|(name, _)| value == *name);
    Ok(found.ok_or(Error::Request(wrong))?.1)
}

/// A linked program.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Program {
    /// The name of the binary or example.
    pub name: String,
    /// The file's bytes, from its load address on.
    pub prg: Vec<u8>,
    /// The file's length before it was crunched, if it was.
    pub crunched_from: Option<usize>,
    pub symbols: Symbols,
    /// Where everything went, as a table for people to read.
    pub map: String,
    /// What belongs on its disk: the files that its build script wrote to `OUT_DIR/disk`, and its
    /// parts unless it is [lone](Self::is_lone).
    pub disk_files: Vec<DiskFile>,
    /// Whether it has its parts in its own file.
    pub is_lone: bool,
    /// Its parts, if it has any.
    pub parts: Option<Packed>,
    /// Whether it leaves the top of its memory to a release's fast loader or flash.
    pub leaves_room: bool,
}

impl Build {
    /// Chooses the back end. The default is `C64_BACKEND`, or else the built-in one.
    pub fn backend(mut self, backend: Backend) -> Self {
        self.settings.backend = Some(backend);
        self
    }

    /// What the back end favours. The default is `C64_OPT`, or else speed.
    pub fn goal(mut self, goal: Goal) -> Self {
        self.settings.goal = Some(goal);
        self
    }

    /// Makes the .prg self-extracting, as `cargo c64 build` does. The default is not to.
    pub fn crunch(mut self, crunch: bool) -> Self {
        self.settings.crunch = match crunch {
            true => Crunch::Always,
            false => Crunch::Never,
        };
        self
    }

    /// Saves the time of crunching and unpacking, unless the program would not load otherwise.
    pub fn crunch_if_too_long(mut self) -> Self {
        self.settings.crunch = Crunch::IfTooLong;
        self
    }

    /// Has a program with optional parts read all its parts from its disk, and not go without.
    pub fn with_optional_parts(mut self) -> Self {
        self.settings.wants_optional_parts = true;
        self
    }

    /// Compiles and links the program. It has its parts in its own file if they fit in memory, and
    /// otherwise reads them from its disk.
    pub fn program(&self) -> Result<Program, Error> {
        self.in_one_file(self.link()?, self.settings.crunch)
    }

    fn in_one_file(&self, linked: Program, crunch: Crunch) -> Result<Program, Error> {
        let has_more = linked
            .parts
            .as_ref()
            .is_some_and(Packed::has_optional_parts);
        let lone = linked
            .lone()
            .filter(|_| !(has_more && self.settings.wants_optional_parts));
        let linked = lone.unwrap_or_else(|| linked.on_disk());
        let excess = linked.prg.len().saturating_sub(LONGEST_FILE);
        match (crunch, excess) {
            (Crunch::Never | Crunch::IfTooLong, 0) => Ok(linked),
            (Crunch::Never, _) => Err(Error::NeedsCrunching(excess)),
            (Crunch::Always | Crunch::IfTooLong, _) => {
                self.announce("Crunching", &format!("{} bytes", linked.prg.len()));
                linked.crunched()
            }
        }
    }

    /// The program as scenarios play it, which is its crunched lone .prg. If its parts do not all
    /// fit in that, a .crt with the same content comes too, to be played in its place. Either way
    /// the drive is left to the scenario, unless the build is [`with_optional_parts`](Self::with_optional_parts).
    pub fn for_scenarios(&self) -> Result<(Program, Option<Vec<u8>>), Error> {
        let linked = self.link()?;
        let needs_cartridge = |parts: &&Packed| {
            !self.settings.wants_optional_parts
                && (parts.spare().is_none() || parts.lacks_extra_parts())
        };
        let Some(parts) = linked.parts.as_ref().filter(needs_cartridge) else {
            return Ok((self.in_one_file(linked, Crunch::Always)?, None));
        };
        let mut cartridge = Cartridge::default();
        let prg = parts.on_cartridge(&mut cartridge, false);
        let crt = cartridge.finish("", &[&prg], &[])?;
        Ok((linked, Some(crt)))
    }

    /// In the columns of cargo's own lines.
    fn announce(&self, step: &str, what: &str) {
        if self.show_progress {
            eprintln!("{step:>12} {what}");
        }
    }

    /// The IR, for a back end that is about to start on it.
    fn module_to_compile(&self) -> Result<Module, Error> {
        let module = self.module()?;
        self.announce("Generating", &format!("6502 code for {}", module.name));
        Ok(module)
    }

    /// If it has parts, it is for no medium yet.
    pub(crate) fn link(&self) -> Result<Program, Error> {
        let (sdk, goal) = (self.settings.sdk()?, self.settings.goal()?);
        let module = self.module_to_compile()?;
        let Compiled {
            prg,
            mut symbols,
            mut map,
            parts,
            room,
        } = backend::compile(&module, sdk.as_ref(), goal)?;
        c64_codegen::describe_statics(&module.text, &mut symbols);
        let leaves_room = c64_parts::leaves_room(&room, &symbols);
        let linked = || Linked {
            prg: prg.clone(),
            symbols: symbols.clone(),
            parts,
            room,
        };
        let pack = || Packed::new(&module.name, &module.parts, linked());
        let parts = (!module.parts.is_empty()).then(pack).transpose()?;
        if let Some(parts) = &parts {
            symbols = parts.symbols().clone();
            map = format!("{}\n\n{parts}", map.trim_end());
        }
        let files = module.disk_files.iter().map(|path| DiskFile::read(path));
        let files = files.collect::<Result<_, _>>();
        Ok(Program {
            name: module.name,
            prg,
            symbols,
            map,
            disk_files: files.map_err(|cause| Error::Request(cause.to_string()))?,
            is_lone: true,
            crunched_from: None,
            leaves_room: parts.as_ref().map_or(leaves_room, Packed::leaves_room),
            parts,
        })
    }

    /// The back end's listing of the program, for people to read.
    pub fn assembly(&self) -> Result<String, Error> {
        let (sdk, goal) = (self.settings.sdk()?, self.settings.goal()?);
        let module = self.module_to_compile()?;
        backend::assembly(&module, sdk.as_ref(), goal)
    }
}

impl Program {
    /// With its parts in its own file, if they fit.
    pub(crate) fn lone(&self) -> Option<Self> {
        let mut program = self.clone();
        if let Some(parts) = &self.parts {
            program.prg = parts.lone()?;
        }
        Some(program)
    }

    /// With its parts among its disk's files.
    pub(crate) fn on_disk(&self) -> Self {
        let mut program = self.clone();
        if let Some((prg, files)) = self.parts.as_ref().map(Packed::on_disk) {
            (program.prg, program.is_lone) = (prg, files.is_empty());
            (program.disk_files).splice(..0, files.into_iter().map(|it| it.file));
        }
        program
    }

    pub(crate) fn crunched(mut self) -> Result<Self, Error> {
        let crunched = c64_media::crunch(&self.prg)?;
        let Some(address) = crunched.last_instruction else {
            return Ok(self);
        };
        self.map = format!(
            "{}\nCrunched from {} bytes to {}, which unpack in {:.1} seconds.\n",
            self.map.trim_end(),
            self.prg.len(),
            crunched.prg.len(),
            crunched.seconds()
        );
        self.crunched_from = Some(self.prg.len());
        self.prg = crunched.prg;
        self.symbols.insert(Symbol {
            name: c64_symbols::UNPACKED.into(),
            address,
            size: 0,
            kind: Kind::Code,
        });
        Ok(self)
    }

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
