//! Writes fixed maps back into their own files.

use std::path::{Path, PathBuf};

use super::batch::{Event, Listener};
use super::disk;
use super::maps::Project;
use super::output_file::OutputFile;
use crate::base::error::{Error, Result};
use crate::base::sort::grouped_by_key;
use crate::base::spelling::OptionName;
use crate::fix::{FixedMap, Repair};

/// Fails if the maps of a project are not in plain files on disk.
pub(super) fn allow(project: &Project) -> Result<()> {
    if path_of(project, project.atlas.path(0)).is_some() {
        return Ok(());
    }
    let spelling = project.options.spelling;
    Err(Error::Invalid(format!(
        "a zip or a stream is never written; use {}, with {} for one scene of a zip",
        spelling.of(OptionName::Output),
        spelling.of(OptionName::Select)
    )))
}

/// Writes the files that have changed. It checks that all can be written before it writes any.
pub(super) fn write(project: &Project, maps: &[FixedMap], listener: Listener<'_>) -> Result<()> {
    let spelling = project.options.spelling;
    let by_file = maps.iter().map(|map| (project.atlas.path(map.index), &map.repair));
    let mut changed = Vec::new();
    for (within, repairs) in grouped_by_key(by_file.collect()) {
        if repairs.iter().all(|repair| repair.changes.is_empty()) {
            continue;
        }
        let in_file = move |error: Error| error.in_file(within.unwrap_or_default());
        let bytes = Repair::file_of(repairs, spelling).map_err(in_file)?;
        let Some(path) = path_of(project, within).filter(|path| is_writable(path)) else {
            let option = spelling.of(OptionName::Output);
            return Err(in_file(Error::Invalid(format!(
                "this file cannot be written; use {option}"
            ))));
        };
        changed.push((path, bytes, in_file));
    }
    for (path, bytes, in_file) in changed {
        listener(Event::Writing);
        OutputFile::new(&path).and_then(|file| Ok(file.save(&bytes)?)).map_err(in_file)?;
    }
    Ok(())
}

/// Where a file `within` the input is on disk, or else the input itself. `None` for a zip or a
/// stream.
fn path_of(project: &Project, within: Option<&str>) -> Option<PathBuf> {
    let path = project.path.as_deref()?;
    match (disk::folder_of(path), within) {
        (Some(folder), Some(within)) => Some(folder.join(within)),
        (None, _) if project.atlas.has_many_files() => None,
        _ => Some(path.to_owned()),
    }
}

fn is_writable(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && !file.permissions().readonly())
}
