//! Runs the SDK's compiler and linker.

use std::fs;
use std::path::Path;

use crate::image::Fit;
use crate::layout::Layout;
use crate::{
    Error, Goal, Job, LlvmMos, Program, image, listing, outline, overflow, retarget, routines,
    symbols,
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

/// An ELF file, and how well it fits.
type Attempt = (Fit, Vec<u8>);

impl LlvmMos {
    /// Compiles and links the program.
    pub fn program(&self, job: Job) -> Result<Program, Error> {
        let layout = Layout::of(job.ir)?;
        let (_, mut elf) = self.with_parts_in_place(job, &layout)?;
        let fit = image::fit(&elf, &layout)?;
        if fit != Fit::Well {
            elf = self.squeeze(job, &layout, (fit, elf))?;
        }
        let elf = object::File::parse(&*elf).map_err(Error::unreadable)?;
        let symbols = symbols::read(&elf, job.root, job.library)?;
        image::assemble(&elf, &layout, symbols)
    }

    /// The listing of the program, for people to read.
    pub fn assembly(&self, job: Job) -> Result<String, Error> {
        let ir = retarget(job.ir, self.llvm_version(), job.goal)?;
        self.listing(job, &Layout::of(job.ir)?, &ir)
    }

    fn listing(&self, job: Job, layout: &Layout, ir: &str) -> Result<String, Error> {
        let listing = self.link(job, layout, (IR, ir), LISTING)?;
        Ok(listing::mend(&String::from_utf8_lossy(&listing)))
    }

    /// The IR in which no part overflows its place, and its ELF file.
    fn with_parts_in_place(&self, job: Job, layout: &Layout) -> Result<(String, Vec<u8>), Error> {
        let mut ir = retarget(job.ir, self.llvm_version(), job.goal)?;
        let mut source = IR.to_string();
        loop {
            let elf = self.link(job, layout, (&source, &ir), ELF)?;
            let file = object::File::parse(&*elf).map_err(Error::unreadable)?;
            let next = overflow::keep_in_memory(&ir, &overflow::functions(&file, layout));
            if next == ir {
                return Ok((ir, elf));
            }
            // Under a name of its own, each attempt is kept for the next build.
            (ir, source) = (next, format!("less-{source}"));
        }
    }

    /// Compiles for size, and shares no more of the code than it takes to fit as well as it can.
    fn squeeze(&self, mut job: Job, layout: &Layout, first: Attempt) -> Result<Vec<u8>, Error> {
        job.goal = Goal::Size;
        let (ir, _) = self.with_parts_in_place(job, layout)?;
        let listing = self.listing(job, layout, &ir)?;
        let (mut best, mut wanted, mut outlined) = (first, 0, outline::outline(&listing, 0));
        loop {
            let elf = self.link(job, layout, (OUTLINED, &outlined), ELF)?;
            let fit = image::fit(&elf, layout)?;
            if fit > best.0 || fit == Fit::Not && best.0 == Fit::Not {
                best = (fit, elf);
            }
            wanted += SQUEEZE;
            let shorter = outline::outline(&listing, wanted);
            if fit == Fit::Well || shorter == outlined {
                return Ok(best.1);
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
