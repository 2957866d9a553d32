//! A folder on disk, as the library takes it.

use std::fs::File;
use std::io;
use std::path::Path;

use fewdoors::{Folder, Result};
use walkdir::WalkDir;

use crate::failure::note;

/// No link is followed: what one leads to is either found under its own name, or is outside.
pub(crate) fn folder(top: &Path) -> Result<Folder> {
    let (mut folder, mut links) = (Folder::new(), Vec::new());
    let mut entries = WalkDir::new(top).min_depth(1).sort_by_file_name().into_iter();
    while let Some(entry) = entries.next() {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) if error.depth() == 0 => return Err(io::Error::from(error).into()),
            Err(error) => {
                note(format_args!("left out: {error}"));
                continue;
            }
        };
        let (kind, path) = (entry.file_type(), entry.path().to_owned());
        let name = path.strip_prefix(top).unwrap_or(&path).to_string_lossy().into_owned();
        if kind.is_file() {
            let size = entry.metadata().map_or(0, |metadata| metadata.len());
            folder.add(&name, size, move || File::open(&path))?;
        } else if folder.add(&format!("{name}/"), 0, || Ok(io::empty()))? {
            links.extend(kind.is_symlink().then_some(name));
        } else if kind.is_dir() {
            entries.skip_current_dir();
        }
    }
    if let Some(first) = links.first() {
        let more =
            if links.len() > 1 { format!(" and {} more", links.len() - 1) } else { String::new() };
        note(format_args!("{}: links are not followed: {first}{more}", top.display()));
    }
    Ok(folder)
}

/// The folder that a path stands for: itself, or the module or the pack that it is a file of.
pub(crate) fn top_of(path: &Path) -> Option<&Path> {
    if path.is_dir() {
        return Some(path);
    }
    let parent = path.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."));
    let is_of_a_pack = path.ends_with("CURRENT")
        || path.extension().is_some_and(|ending| ending == "ldb" || ending == "log");
    let is_part =
        path.ends_with("module.json") || (is_of_a_pack && parent.join("CURRENT").is_file());
    (is_part && path.is_file()).then_some(parent)
}
