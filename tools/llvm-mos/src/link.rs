//! Runs the SDK's compiler and linker.

use std::fs;
use std::path::Path;

use crate::layout::Layout;
use crate::{Error, Goal, Job, LlvmMos, Program, image, retarget, routines, symbols};

const IR: &str = "program.ll";
const STARTUP: &str = "startup.s";
const SCRIPT: &str = "program.ld";
const ELF: &str = "program.elf";
/// Where llvm-mos writes the listing of what it links.
const LISTING: &str = "program.elf.lto.s";
const GENERATED: &str = "program.s";

/// For IR that is optimised already. The rest of LLVM would undo that, or copy code that is to be
/// shared afterwards. All of these are options of stock LLVM.
pub const ONLY_GENERATE: [&str; 8] = [
    "-disable-cgp",
    "-disable-early-taildup",
    "-disable-lsr",
    "-disable-machine-cse",
    "-disable-machine-licm",
    "-disable-tail-duplicate",
    "-instcombine-code-sinking=0",
    "-split-spill-mode=size",
];

impl LlvmMos {
    /// Compiles and links a program that has no parts. `None` if it is too large.
    pub fn program(&self, job: Job) -> Result<Option<Program>, Error> {
        let layout = Layout::of(job.ir)?;
        let elf = self.link(job, &layout, ELF)?;
        let elf = object::File::parse(&*elf).map_err(Error::unreadable)?;
        image::assemble(&elf, &layout, || symbols::read(&elf, job.root, job.library))
    }

    /// The listing of that program, for people to read.
    pub fn assembly(&self, job: Job) -> Result<String, Error> {
        let listing = self.link(job, &Layout::of(job.ir)?, LISTING)?;
        Ok(String::from_utf8_lossy(&listing).into())
    }

    /// The listing that the code generator makes of IR for the 6502, with its files in `folder`.
    pub fn generate(&self, ir: &str, folder: &Path) -> Result<String, Error> {
        let mut args = vec!["-Oz", "-fno-lto", "-S", IR, "-o", GENERATED];
        args.extend(["-Xclang", "-disable-llvm-passes"]);
        args.extend(ONLY_GENERATE.into_iter().flat_map(|it| ["-mllvm", it]));
        let listing = self.run(folder, &args, &[(IR, ir)], GENERATED)?;
        Ok(String::from_utf8_lossy(&listing).into())
    }

    fn link(&self, job: Job, layout: &Layout, product: &str) -> Result<Vec<u8>, Error> {
        let level = if job.goal == Goal::Size { "-Oz" } else { "-Os" };
        let mut args = vec![level, "-flto", "-nostartfiles", "-T", SCRIPT];
        args.extend([IR, STARTUP, "-o", ELF, routines::LINKER_OPTION]);
        // Overlaps are reported by `image`, in the program's own terms.
        args.push("-Wl,--no-check-sections");
        args.extend((product == LISTING).then_some("-Wl,--lto-emit-asm"));
        let inputs = [
            (IR, &*retarget(job.ir, self.llvm_version(), job.goal)?),
            (STARTUP, &layout.startup()),
            (SCRIPT, &layout.linker_script()),
        ];
        let folder = format!("{:?}-{product}", job.goal).to_lowercase();
        self.run(&job.folder.join(folder), &args, &inputs, product)
    }

    /// Runs the compiler on the names and texts of `inputs`, unless it has before, and reads its
    /// `product`.
    fn run(
        &self,
        folder: &Path,
        args: &[&str],
        inputs: &[(&str, &str)],
        product: &str,
    ) -> Result<Vec<u8>, Error> {
        fs::create_dir_all(folder).map_err(Error::at(folder))?;
        let mut clang = self.command();
        clang.current_dir(folder).args(args);

        let request = format!("{:?}\n{clang:?}", self.identity());
        let (done, product) = (folder.join("done"), folder.join(product));
        let holds = |path: &Path, text: &str| fs::read(path).is_ok_and(|it| it == text.as_bytes());
        let are_same = (inputs.iter()).all(|(name, text)| holds(&folder.join(name), text));
        if !(product.exists() && holds(&done, &request) && are_same) {
            write(&done, "")?;
            for (name, text) in inputs {
                write(&folder.join(name), text)?;
            }
            let output = clang.output().map_err(Error::at(self.clang()))?;
            if !output.status.success() {
                return Err(Error::Failed(format!(
                    "llvm-mos failed ({}) on the files in {}\n{}",
                    output.status,
                    folder.display(),
                    String::from_utf8_lossy(&output.stderr)
                )));
            }
            write(&done, &request)?;
        }
        fs::read(&product).map_err(Error::at(&product))
    }
}

fn write(path: &Path, text: &str) -> Result<(), Error> {
    fs::write(path, text).map_err(Error::at(path))
}
