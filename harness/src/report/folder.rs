//! A folder of reports that several test programs add to.

use std::fs::File;
use std::path::{Path, PathBuf};

use super::{Outcome, html, junit};
use crate::error::{Error, Result, read_file, write_file};
use crate::scenario::entries;

/// Each run's part of each report lies here, under the run's name.
const RUNS: &str = "runs";

/// Adds outcomes to `index.html` and `junit.xml` in `folder`, in place of earlier ones of the same
/// names. Processes take turns. It returns the path of the page.
pub fn add_to_reports(outcomes: &[Outcome], folder: impl AsRef<Path>) -> Result<PathBuf> {
    let (folder, runs) = (folder.as_ref(), folder.as_ref().join(RUNS));
    let _turn = lock(&runs.join("lock"))?;
    for outcome in outcomes {
        let name = format!("{}.{}", outcome.name.replace("::", "."), outcome.video);
        let section = html::section(outcome).map_err(|cause| Error::file(&runs, cause))?;
        write_file(&runs.join(format!("{name}.html")), section)?;
        junit::write_junit(
            std::slice::from_ref(outcome),
            runs.join(format!("{name}.junit")),
        )?;
    }
    let parts = |extension: &'static str| {
        let paths = entries(&runs).into_iter();
        paths.filter(move |path| path.extension().is_some_and(|it| it == extension))
    };
    junit::join(parts("junit"), &folder.join("junit.xml"))?;
    let read = |path: PathBuf| Ok(String::from_utf8_lossy(&read_file(&path, 64)?).into());
    let sections: Vec<String> = parts("html").map(read).collect::<Result<_>>()?;
    let page = folder.join("index.html");
    write_file(&page, html::page(&sections))?;
    Ok(page)
}

/// Opens a file to read and append, and waits until no other thread or process holds it.
pub fn lock(path: &Path) -> Result<File> {
    let open = || {
        path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        let file = File::options()
            .create(true)
            .read(true)
            .append(true)
            .open(path)?;
        file.lock().map(|()| file)
    };
    open().map_err(|cause| Error::file(path, cause))
}
