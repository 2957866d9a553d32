//! What downloads are called.

use fewdoors::Format;
use fewdoors::internal::FixedFile;

use crate::parts::Part;

/// The last name of a path without its ending, and that ending with its dot.
fn split(path: &str) -> (&str, &str) {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.rfind('.').filter(|&dot| dot > 0).map_or((name, ""), |dot| name.split_at(dot))
}

/// How the names of a map's downloads start: as its file's, if it is all of that file, or else with
/// its own name.
pub(crate) fn stem(part: &Part, own: usize) -> String {
    let atlas = part.project.atlas();
    let (file, _) = split(&part.name);
    match atlas.name(own) {
        Some(name) if part.count() > 1 || atlas.path(own).is_some() => name.to_owned(),
        None if part.count() > 1 => format!("{file}-{}", own + 1),
        _ => file.to_owned(),
    }
}

pub(crate) fn name_of_edited(part: &Part) -> String {
    let (stem, ending) = split(&part.name);
    format!("{stem}-edited{}", if ending.is_empty() { ".in" } else { ending })
}

/// A mended file keeps its ending, but a scene by itself is JSON, wherever it came from.
pub(crate) fn name_of_mended(part: &Part, file: &FixedFile) -> String {
    let atlas = part.project.atlas();
    let own = file.maps()[0];
    let (file_stem, ending) = split(atlas.path(own).unwrap_or(&part.name));
    let is_scene = atlas.format(own) == Some(Format::Foundry);
    let usual = if is_scene { ".json" } else { ".dd2vtt" };
    match file {
        FixedFile::Whole(_) => {
            format!("{file_stem}-mended{}", if ending.is_empty() { usual } else { ending })
        }
        FixedFile::Map(_) => {
            format!("{}-mended{}", stem(part, own), if is_scene { usual } else { ending })
        }
    }
}
