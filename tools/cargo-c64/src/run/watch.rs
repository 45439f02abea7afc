//! `--watch`: builds again when a file is saved.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use c64_toolchain::Build;
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use super::built::{Built, Recipe};
use crate::inputs;

/// An editor has finished saving once the files have been still for this long.
const PAUSE: Duration = Duration::from_millis(50);

pub struct Watch {
    folders: Vec<PathBuf>,
    watcher: RecommendedWatcher,
    /// They wait here, so an edit during a build is not lost.
    changes: Receiver<()>,
}

impl Watch {
    /// Notes every change from now on.
    pub fn new(build: &Build) -> Result<Self> {
        let (sender, changes) = mpsc::channel();
        let note = move |event: notify::Result<Event>| {
            let is_edit = |it: Event| {
                let is_kept = it.paths.iter().any(|path| inputs::is_kept(path));
                it.need_rescan() || is_kept && !it.kind.is_access()
            };
            if event.is_ok_and(is_edit) {
                _ = sender.send(());
            }
        };
        let mut watch = Self {
            folders: build.source_folders()?,
            watcher: notify::recommended_watcher(note).context("cannot watch for changes")?,
            changes,
        };
        watch.cover()?;
        Ok(watch)
    }

    /// Folder by folder, which leaves out the thousands in `target`.
    fn cover(&mut self) -> Result<()> {
        let entries = self.folders.iter().flat_map(|it| inputs::kept_in(it));
        for entry in entries.filter(|it| it.file_type().is_dir() || it.path_is_symlink()) {
            (self
                .watcher
                .watch(entry.path(), RecursiveMode::NonRecursive))
            .with_context(|| format!("cannot watch {}", entry.path().display()))?;
        }
        Ok(())
    }

    /// Has `start` replace the `running` program by each new one, until `is_over`. After a failure
    /// the old program plays on.
    pub fn follow(
        mut self,
        recipe: &Recipe,
        mut running: Built,
        start: impl Fn(&Built) -> Result<()>,
        is_over: impl Fn() -> bool,
    ) {
        eprintln!("    Watching for changes; Ctrl-C stops");
        while !is_over() {
            if !self.has_changed() {
                continue;
            }
            let began = Instant::now();
            // The change may be a new folder.
            let built = self.cover().and_then(|()| recipe.build());
            let outcome = built.and_then(|built| {
                if (&built.bytes, &built.files) == (&running.bytes, &running.files) {
                    eprintln!("   Unchanged, so the game plays on");
                    return Ok(());
                }
                start(&built)?;
                let seconds = began.elapsed().as_secs_f32();
                eprintln!("   Restarted {} in {seconds:.1} s", built.name);
                running = built;
                Ok(())
            });
            if let Err(error) = outcome {
                crate::report(&error);
                eprintln!("    Watching for the next change");
            }
        }
    }

    /// Waits a moment for a change, and then until there are no more.
    fn has_changed(&self) -> bool {
        std::iter::from_fn(|| self.changes.recv_timeout(PAUSE).ok()).count() > 0
    }
}
