//! The table of readers. A new format is a variant of [`Format`], a module, and a row here.

use std::io::Read;
use std::sync::Arc;

use super::entry::Contents;
use super::folder::Folder;
use super::format::Format;
use super::json_map::JsonReader;
use super::options::ReadOptions;
use super::source::Source;
use super::{foundry, geojson, ifc, imdf, judge_input, osm, sniff, text_grid, uvtt, watabou};
use crate::base::error::Result;

/// The order matters: if two readers take the same form of input and both recognise a file, the
/// earlier one reads it.
pub(super) static READERS: &[Reader] = &[
    Reader {
        format: Format::Osm,
        endings: &["osm"],
        takes: Takes::Bytes { sniff: osm::is_xml, find: osm::find_in_xml },
    },
    Reader {
        format: Format::Ifc,
        endings: &["ifc"],
        takes: Takes::Bytes { sniff: ifc::is_step, find: ifc::find },
    },
    Reader {
        format: Format::Ifc,
        endings: &["ifczip"],
        takes: Takes::Bytes { sniff: sniff::starts_as_zip, find: ifc::find_packed },
    },
    Reader { format: Format::GeoJson, endings: &["geojson"], takes: Takes::Json(&geojson::READER) },
    Reader {
        format: Format::Uvtt,
        endings: &["dd2vtt", "df2vtt", "uvtt"],
        takes: Takes::Json(&uvtt::READER),
    },
    Reader { format: Format::Watabou, endings: &["json"], takes: Takes::Json(&watabou::READER) },
    Reader {
        format: Format::Foundry,
        endings: &["json", "db"],
        takes: Takes::Json(&foundry::READER),
    },
    Reader { format: Format::Osm, endings: &["json"], takes: Takes::Json(&osm::OVERPASS_READER) },
    Reader { format: Format::Judge, endings: &[], takes: Takes::Text(judge_input::find) },
    Reader { format: Format::Text, endings: &[], takes: Takes::Text(text_grid::find) },
    Reader {
        format: Format::Imdf,
        endings: &[],
        takes: Takes::Folder(FolderReader {
            refusal: "an IMDF venue is a folder or a zip",
            folders: imdf::venues,
            files: imdf::files,
            find: imdf::find,
        }),
    },
];

/// Whether the maps of a format can be fixed.
pub(super) fn has_editor(format: Format) -> bool {
    let readers = READERS.iter().filter(|reader| reader.format == format);
    readers.filter_map(Reader::json).any(|reader| reader.editor.is_some())
}

pub(super) struct Reader {
    pub(super) format: Format,
    /// The extensions of the files that a scan of a folder opens. A file's format is still told by
    /// its content.
    pub(super) endings: &'static [&'static str],
    pub(super) takes: Takes,
}

/// The form of input that a reader takes. A file is offered in each form in turn.
pub(super) enum Takes {
    /// The file's own bytes, which need not be text. `sniff` is given the first kilobyte.
    Bytes { sniff: fn(&[u8]) -> bool, find: FindInBytes },
    /// The JSON documents of the file. Their keys tell the format.
    Json(&'static JsonReader),
    /// Any other text. The reader returns `None` unless the text looks like its format, or the
    /// options ask for that format.
    Text(FindInText),
    /// Several files of one folder.
    Folder(FolderReader),
}

pub(super) type FindInBytes = fn(&mut dyn Read, &ReadOptions) -> Result<Contents>;
type FindInText = fn(&Arc<Source>, &ReadOptions) -> Result<Option<Contents>>;

pub(super) struct FolderReader {
    /// Why a single file cannot be read in this format.
    pub(super) refusal: &'static str,
    /// The paths of the folders that hold a map each.
    pub(super) folders: fn(&Folder) -> Vec<&str>,
    /// The paths of the files that are read in one of those folders.
    pub(super) files: fn(&Folder, &str) -> Vec<String>,
    pub(super) find: fn(&Folder, &str) -> Result<Contents>,
}

impl Reader {
    /// The function that finds the maps in a file, if this reader recognises the file's first
    /// bytes.
    pub(super) fn claim(&self, head: &[u8]) -> Option<FindInBytes> {
        match self.takes {
            Takes::Bytes { sniff, find } if sniff(head) => Some(find),
            _ => None,
        }
    }

    pub(super) fn folder(&self) -> Option<&FolderReader> {
        if let Takes::Folder(reader) = &self.takes { Some(reader) } else { None }
    }

    pub(super) fn json(&self) -> Option<&'static JsonReader> {
        if let Takes::Json(reader) = self.takes { Some(reader) } else { None }
    }
}
