//! `fewdoors gen tests`.

use std::fs;
use std::path::Path;

use fewdoors::judge::{Dialect, TestFile};

use crate::failure::Failure;
use crate::output;
use crate::save::OutputFile;

/// Writes nothing if another file is in the way of any. The list goes to standard output, so that
/// the folder holds only what a judge system takes.
pub(crate) fn write(folder: &Path, seed: u64, dialect: Dialect) -> Result<(), Failure> {
    let (tests, mut missing) = (TestFile::all(seed), Vec::new());
    for test in &tests {
        for (ending, text) in
            [("in", test.trial.input(dialect)), ("ans", test.trial.output(dialect))]
        {
            let path = folder.join(format!("{}.{ending}", test.name));
            if fs::symlink_metadata(&path).is_err() {
                missing.push((path, text));
            } else if !(path.is_file() && fs::read(&path).is_ok_and(|old| old == text.as_bytes())) {
                return Err(Failure::bad_path(
                    path.display(),
                    "another file has this name, and is never written over; pick another folder",
                ));
            }
        }
    }
    fs::create_dir_all(folder).map_err(|error| Failure::in_file(folder.display(), error))?;
    for (path, text) in missing {
        OutputFile::new(&path)?.save(text.as_bytes())?;
    }
    let width = tests.iter().map(|test| test.name.len()).max().unwrap_or(0);
    output::print(|output| {
        writeln!(output, "{:width$}  catches", "test")?;
        tests.iter().try_for_each(|test| writeln!(output, "{:width$}  {}", test.name, test.catches))
    })?;
    Ok(())
}
