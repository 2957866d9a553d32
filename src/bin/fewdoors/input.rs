//! A file or a folder named on the command line.

use std::fmt;
use std::fs::File;
use std::io::{self, BufReader, IsTerminal, Read};
use std::path::{Path, PathBuf};

use fewdoors::judge::{Dialect, Reader};
use fewdoors::{Atlas, Error, Folder, MapReader, printable};
use same_file::Handle;

use crate::failure::{self, Failure, note};
use crate::head::Head;
use crate::{progress, walk};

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

    fn announce(&self) {
        // Waiting for someone to type is no work of ours.
        if !(self.is_standard() && io::stdin().is_terminal()) {
            progress::describe(format!("working on {}", printable(&self.to_string())));
        }
    }

    fn open(&self) -> Result<Box<dyn Read + Send>, Failure> {
        self.announce();
        if self.is_standard() {
            return Ok(Box::new(io::stdin()));
        }
        Ok(Box::new(File::open(&self.0).map_err(|error| self.blame(error))?))
    }

    fn folder(&self) -> Option<&Path> {
        walk::top_of(&self.0).filter(|_| !self.is_standard())
    }

    /// The zip that it is, unless it can only be read once.
    fn zip(&self) -> Option<File> {
        let mut file =
            (!self.is_standard() && self.0.is_file()).then(|| File::open(&self.0))?.ok()?;
        let mut start = [0; 4];
        (file.read_exact(&mut start).is_ok() && &start == b"PK\x03\x04").then_some(file)
    }

    /// Finds its maps, and gives the notes on it as a whole.
    pub(crate) fn atlas(&self, reader: &MapReader) -> Result<Atlas, Failure> {
        self.announce();
        let folder = self
            .folder()
            .map(walk::folder)
            .or_else(|| Some(Folder::from_zip(BufReader::new(self.zip()?))));
        let atlas = match folder {
            Some(folder) => folder.and_then(|folder| reader.open_folder(folder)),
            None => reader.open(self.open()?),
        };
        atlas.inspect(|atlas| self.note_all(atlas.notes())).map_err(|error| self.blame(error))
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
        let input = head.tap(self.open()?);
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
        self.note_title_lines(reader.title_lines());
        self.note_all(&notes);
        result.map_err(|error| self.blame(error))
    }

    /// Whether `path` is this same file, under whatever name.
    pub(crate) fn is_file(&self, path: &Path) -> bool {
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

    pub(crate) fn note_title_lines(&self, count: u64) {
        match count {
            0 => {}
            1 => note(format_args!("{self}: skipped a title line at the top")),
            _ => note(format_args!("{self}: skipped {count} title lines at the top")),
        }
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
