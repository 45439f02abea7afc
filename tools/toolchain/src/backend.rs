//! Runs a back end on a program's IR.
//!
//! llvm-mos compiles and links a program by itself if it can. One with parts, or one that is too
//! large that way, has llvm-mos's code generator between the built-in passes.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::PathBuf;

use c64_codegen::{Goal, Options};
use c64_llvm_mos::Job;
use c64_memory::Region;
use c64_symbols::Symbols;

use crate::build::Module;
use crate::{Error, LlvmMos, Rust, folders, listing};

/// What any back end makes.
pub struct Compiled {
    pub prg: Vec<u8>,
    pub symbols: Symbols,
    pub map: String,
    /// By number, each part's address and bytes.
    pub parts: BTreeMap<u8, (u16, Vec<u8>)>,
    /// The memory that nothing uses once `main` has started.
    pub room: Region,
}

pub fn compile(module: &Module, sdk: Option<&LlvmMos>, goal: Goal) -> Result<Compiled, Error> {
    if let Some(sdk) = sdk
        && let Some(it) = alone(module, goal, |job| sdk.program(job))?
    {
        return Ok(Compiled {
            prg: it.prg,
            symbols: it.symbols,
            map: it.map,
            parts: BTreeMap::new(),
            // Its stack has all that is left.
            room: 0..0,
        });
    }
    let it = with_our_passes(module, sdk, goal)?;
    Ok(Compiled {
        prg: it.prg,
        symbols: it.symbols,
        map: it.map.to_string(),
        parts: it.parts,
        room: it.room,
    })
}

/// The listing of what [`compile`] makes.
pub fn assembly(module: &Module, sdk: Option<&LlvmMos>, goal: Goal) -> Result<String, Error> {
    if let Some(sdk) = sdk
        && let Some(text) = alone(module, goal, |job| {
            (sdk.program(job)?).map(|_| sdk.assembly(job)).transpose()
        })?
    {
        return Ok(text);
    }
    let program = with_our_passes(module, sdk, goal)?;
    Ok(listing::with_source(&program.assembly, &module.root))
}

/// Gives llvm-mos the whole program, unless it has parts.
fn alone<T>(
    module: &Module,
    goal: Goal,
    work: impl FnOnce(Job) -> Result<Option<T>, c64_llvm_mos::Error>,
) -> Result<Option<T>, Error> {
    if !module.parts.is_empty() {
        return Ok(None);
    }
    let (folder, _lock) = sdk_folder(module)?;
    Ok(work(Job {
        ir: &module.text,
        goal: match goal {
            Goal::Size => c64_llvm_mos::Goal::Size,
            _ => c64_llvm_mos::Goal::Speed,
        },
        folder: &folder,
        root: &module.root,
        library: &Rust::find()?.source()?,
    })?)
}

fn with_our_passes(
    module: &Module,
    sdk: Option<&LlvmMos>,
    goal: Goal,
) -> Result<c64_codegen::Program, Error> {
    let options = |goal| {
        let mut options = Options::default();
        options.goal = goal;
        options.check = std::env::var_os("C64_CHECK").is_some();
        options
    };
    let explain = |cause| Error::Codegen {
        ir: module.path.clone(),
        cause: Box::new(cause),
    };
    let Some(sdk) = sdk else {
        return c64_codegen::compile(&module.text, &options(goal)).map_err(explain);
    };
    let (folder, _lock) = sdk_folder(module)?;
    let attempt = |goal: Goal| {
        let folder = folder.join(format!("{goal:?}-generated").to_lowercase());
        let generator = |ir: &str| sdk.generate(ir, &folder).map_err(|it| it.to_string());
        c64_codegen::compile_through(&generator, &module.text, &options(goal))
    };
    let leaves_room = |it: &c64_codegen::Program| c64_parts::leaves_room(&it.room, &it.symbols);
    let result = match attempt(goal) {
        first if goal == Goal::Size => first,
        Ok(first) if !module.parts.is_empty() && !leaves_room(&first) => Ok(attempt(Goal::Size)
            .ok()
            .filter(leaves_room)
            .unwrap_or(first)),
        Err(c64_codegen::Error::DoesNotFit { .. }) => attempt(Goal::Size),
        first => first,
    };
    result.map_err(explain)
}

/// Where llvm-mos's files for this program go, and a lock on it.
fn sdk_folder(module: &Module) -> Result<(PathBuf, File), Error> {
    let name = folders::unique_name(&module.name, &module.path);
    let folder = folders::build_folder().join("llvm-mos").join(name);
    let lock = folders::lock(&folder)?;
    Ok((folder, lock))
}
