//! Runs the SDK's compiler and linker.

use std::fs;
use std::path::Path;

use crate::layout::Layout;
use crate::{
    Error, Goal, Job, LlvmMos, Program, image, listing, outline, retarget, routines, symbols,
};

const IR: &str = "program.ll";
const STARTUP: &str = "startup.s";
const SCRIPT: &str = "program.ld";
const ELF: &str = "program.elf";
/// Where llvm-mos writes its listing.
const LISTING: &str = "program.elf.lto.s";
const OUTLINED: &str = "program.s";
/// How many more bytes each attempt at fitting a program saves.
const SQUEEZE: usize = 512;

impl LlvmMos {
    /// Compiles and links the program.
    pub fn program(&self, job: Job) -> Result<Program, Error> {
        let layout = Layout::of(job.ir)?;
        let mut elf = self.link(job, &layout, (IR, &self.ir(job)?), ELF)?;
        if image::is_too_large(&elf, &layout)? {
            elf = self.squeeze(job, &layout)?;
        }
        let elf = object::File::parse(&*elf).map_err(Error::unreadable)?;
        let symbols = symbols::read(&elf, job.root, job.library)?;
        image::assemble(&elf, &layout, symbols)
    }

    /// The listing of the program, for people to read.
    pub fn assembly(&self, job: Job) -> Result<String, Error> {
        let listing = self.link(job, &Layout::of(job.ir)?, (IR, &self.ir(job)?), LISTING)?;
        Ok(listing::mend(&String::from_utf8_lossy(&listing)))
    }

    fn ir(&self, job: Job) -> Result<String, Error> {
        retarget(job.ir, self.llvm_version(), job.goal)
    }

    /// Compiles for size, and shares no more of the code than it takes to fit.
    fn squeeze(&self, mut job: Job, layout: &Layout) -> Result<Vec<u8>, Error> {
        job.goal = Goal::Size;
        let listing = self.assembly(job)?;
        let (mut wanted, mut outlined) = (0, outline::outline(&listing, 0));
        loop {
            let elf = self.link(job, layout, (OUTLINED, &outlined), ELF)?;
            wanted += SQUEEZE;
            let shorter = outline::outline(&listing, wanted);
            if !image::is_too_large(&elf, layout)? || shorter == outlined {
                return Ok(elf);
            }
            outlined = shorter;
        }
    }

    /// Runs the compiler on a source's text, unless it has before, and reads its `product`.
    fn link(
        &self,
        Job { goal, folder, .. }: Job,
        layout: &Layout,
        (source, text): (&str, &str),
        product: &str,
    ) -> Result<Vec<u8>, Error> {
        let folder = folder.join(format!("{goal:?}-{source}-{product}").to_lowercase());
        fs::create_dir_all(&folder).map_err(Error::at(&folder))?;

        let mut clang = self.command();
        clang.current_dir(&folder);
        clang.arg(if goal == Goal::Size { "-Oz" } else { "-Os" });
        clang.args([
            "-flto",
            "-nostartfiles",
            "-T",
            SCRIPT,
            source,
            STARTUP,
            "-o",
            ELF,
        ]);
        // Overlaps are reported by `image`, in the program's own terms.
        clang.arg("-Wl,--no-check-sections");
        clang.arg(routines::LINKER_OPTION);
        clang.args((product == LISTING).then_some("-Wl,--lto-emit-asm"));
        let inputs = [
            (source, text.into()),
            (STARTUP, layout.startup()),
            (SCRIPT, layout.linker_script()),
        ];

        let request = format!("{:?}\n{clang:?}", self.identity());
        let (done, product) = (folder.join("done"), folder.join(product));
        let holds = |path: &Path, text: &str| fs::read(path).is_ok_and(|it| it == text.as_bytes());
        let are_same = (inputs.iter()).all(|(name, text)| holds(&folder.join(name), text));
        if !(product.exists() && holds(&done, &request) && are_same) {
            write(&done, "")?;
            for (name, text) in &inputs {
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
