//! A path on disk, as the library takes it. The library itself opens none, so it is the command and
//! the Python package that compile this file.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use fewdoors::{Atlas, Folder, MapReader, Result};
use walkdir::WalkDir;

/// Finds the maps of a file, a folder or a zip. What is left out on the way goes into `notes`.
pub(crate) fn atlas(path: &Path, reader: &MapReader, notes: &mut Vec<String>) -> Result<Atlas> {
    if let Some(top) = top_of(path) {
        return reader.open_folder(folder(top, notes)?);
    }
    match zip(path) {
        Some(zip) => reader.open_folder(Folder::from_zip(BufReader::new(zip))?),
        None => reader.open(File::open(path)?),
    }
}

/// The zip that a path is, unless it can only be read once.
pub(crate) fn zip(path: &Path) -> Option<File> {
    let (mut file, mut start) = (path.is_file().then(|| File::open(path))?.ok()?, [0; 4]);
    (file.read_exact(&mut start).is_ok() && &start == b"PK\x03\x04").then_some(file)
}

/// No link is followed: what one leads to is either found under its own name, or is outside.
fn folder(top: &Path, notes: &mut Vec<String>) -> Result<Folder> {
    let (mut folder, mut links) = (Folder::new(), Vec::new());
    let mut entries = WalkDir::new(top).min_depth(1).sort_by_file_name().into_iter();
    while let Some(entry) = entries.next() {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) if error.depth() == 0 => return Err(io::Error::from(error).into()),
            Err(error) => {
                notes.push(format!("left out: {error}"));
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
        notes.push(format!("links are not followed: {first}{more}"));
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
