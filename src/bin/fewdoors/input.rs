//! A file or a folder named on the command line.

use std::borrow::Cow;
use std::fmt;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use fewdoors::judge::{Dialect, Reader};
use fewdoors::{Atlas, Error, MapReader, printable};
use same_file::Handle;

use crate::failure::{self, Failure, note};
use crate::head::Head;
use crate::{disk, progress};

/// A path, or `-` for standard input.
#[derive(Clone)]
pub(crate) struct Input(PathBuf);

impl From<std::ffi::OsString> for Input {
    fn from(path: std::ffi::OsString) -> Self {
        Self(path.into())
    }
}

impl Input {
    pub(crate) fn standard() -> Self {
        Self("-".into())
    }

    fn is_standard(&self) -> bool {
        self.0.as_os_str() == "-"
    }

    /// The last part of its path.
    pub(crate) fn file_name(&self) -> Option<Cow<'_, str>> {
        Some(self.0.file_name().filter(|_| !self.is_standard())?.to_string_lossy())
    }

    fn announce(&self) {
        // Waiting for someone to type is no work of ours.
        if !(self.is_standard() && io::stdin().is_terminal()) {
            progress::describe(format!("working on {}", printable(&self.to_string())));
        }
    }

    fn open(&self) -> io::Result<Box<dyn Read + Send>> {
        self.announce();
        if self.is_standard() {
            return Ok(Box::new(io::stdin()));
        }
        Ok(Box::new(File::open(&self.0)?))
    }

    fn folder(&self) -> Option<&Path> {
        disk::top_of(&self.0).filter(|_| !self.is_standard())
    }

    fn is_zip(&self) -> bool {
        !self.is_standard() && disk::zip(&self.0).is_some()
    }

    /// Finds its maps, and gives the notes on it as a whole.
    pub(crate) fn atlas(&self, reader: &MapReader) -> fewdoors::Result<Atlas> {
        self.announce();
        let mut notes = Vec::new();
        let atlas = if self.is_standard() {
            reader.open(io::stdin())
        } else {
            disk::atlas(&self.0, reader, &mut notes)
        };
        self.note_all(&notes);
        atlas.inspect(|atlas| self.note_all(atlas.notes()))
    }

    /// Also gives the start of the input, as it is read, for [`judged`](Self::judged).
    pub(crate) fn judge_reader(
        &self,
        dialect: Option<Dialect>,
    ) -> Result<(Reader<impl Read + Send + use<>>, Head), Failure> {
        if self.folder().is_some() {
            return Err(Failure::bad_path(
                self,
                "this is a folder, not judge input; `fewdoors route` counts the doors on a map in it",
            ));
        }
        let head = Head::default();
        let input = head.tap(self.open().map_err(|error| self.blame(error))?);
        let reader = match dialect {
            Some(dialect) => Reader::with_dialect(input, dialect),
            None => Reader::new(input),
        };
        Ok((reader, head))
    }

    /// What came of reading judge input. Where that failed on a map, it says so instead.
    pub(crate) fn judged<T>(
        &self,
        result: fewdoors::Result<T>,
        reader: &Reader<impl Read>,
        head: &Head,
    ) -> Result<T, Failure> {
        let notes = if result.is_ok() { reader.notes() } else { Vec::new() };
        let is_doubtful =
            matches!(result, Err(Error::NoMap(_) | Error::Malformed(_))) || !notes.is_empty();
        if is_doubtful && head.is_of_a_map() {
            return Err(Failure::bad_path(
                self,
                "this is a map, not judge input; `fewdoors route` counts the doors on a map",
            ));
        }
        self.note_all(title_lines_note(reader.title_lines()).as_slice());
        self.note_all(&notes);
        result.map_err(|error| self.blame(error))
    }

    /// Whether `path` is this same file, under whatever name, or a map or a pack in this folder.
    pub(crate) fn is_file(&self, path: &Path) -> bool {
        if let Some(folder) = self.folder() {
            let is_picture = path.extension().is_some_and(|ending| {
                ["svg", "png", "html"].iter().any(|own| ending.eq_ignore_ascii_case(own))
            });
            return !is_picture
                && matches!((folder.canonicalize(), path.canonicalize()), (Ok(folder), Ok(path)) if path.starts_with(&folder));
        }
        let ours = || if self.is_standard() { Handle::stdin() } else { Handle::from_path(&self.0) };
        // Opening a named pipe to compare it would disturb it.
        let is_plain = path.is_file() && (self.is_standard() || self.0.is_file());
        is_plain
            && matches!((ours(), Handle::from_path(path)), (Ok(ours), Ok(theirs)) if ours == theirs)
    }

    pub(crate) fn blame(&self, error: impl Into<fewdoors::Error>) -> Failure {
        Failure::in_file(self, error)
    }

    /// Reports a fault that the command goes on from.
    pub(crate) fn complain(&self, error: &Error) {
        failure::say_error(Some(&self.to_string()), error);
    }

    pub(crate) fn note_all(&self, notes: &[String]) {
        for remark in notes {
            note(format_args!("{self}: {remark}"));
        }
    }

    pub(crate) fn note_first_of(&self, count: usize, things: &str, was_selected: bool) {
        if count > 1 && !was_selected {
            note(format_args!(
                "{self}: taking the first of {count} {things}; `fewdoors list` shows them, and --select picks another"
            ));
        }
    }

    /// Whether it is a folder or a zip.
    pub(crate) fn has_many_files(&self) -> bool {
        self.folder().is_some() || self.is_zip()
    }

    /// What a report calls one of its files, or itself.
    pub(crate) fn called(&self, within: Option<&str>) -> String {
        within.map_or_else(
            || self.to_string(),
            |path| format!("{}/{path}", self.to_string().trim_end_matches('/')),
        )
    }

    /// Where one of its files is on disk, or itself, unless it is in a zip or a stream.
    pub(crate) fn on_disk(&self, within: Option<&str>) -> Option<PathBuf> {
        match within {
            Some(path) => Some(self.folder()?.join(path)),
            None => (!self.is_standard() && !self.is_zip()).then(|| self.0.clone()),
        }
    }
}

pub(crate) fn title_lines_note(count: u64) -> Option<String> {
    match count {
        0 => None,
        1 => Some("skipped a title line at the top".into()),
        _ => Some(format!("skipped {count} title lines at the top")),
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_standard() {
            f.write_str("<stdin>")
        } else {
            self.folder().unwrap_or(&self.0).display().fmt(f)
        }
    }
}
