//! A file or a folder named on the command line.

use std::ffi::OsString;
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use fewdoors::internal::folder_of;
use fewdoors::{Error, Input, Note, Options, Project};
use same_file::Handle;

use crate::failure::Failure;
use crate::tell::{self, STDIN};

/// A path, or `-` for standard input.
#[derive(Clone)]
pub(crate) struct InputPath(PathBuf);

impl From<OsString> for InputPath {
    fn from(path: OsString) -> Self {
        Self(path.into())
    }
}

impl InputPath {
    pub(crate) fn standard() -> Self {
        Self("-".into())
    }

    fn is_standard(&self) -> bool {
        self.0.as_os_str() == "-"
    }

    pub(crate) fn input(&self) -> Input<'static> {
        if self.is_standard() { Input::stream(STDIN, io::stdin()) } else { Input::path(&self.0) }
    }

    pub(crate) fn project(&self, options: Options) -> Result<Project, Failure> {
        tell::reading(&self.to_string());
        self.noting(|notes| Project::new(self.input(), options, notes))
    }

    /// Opens it as a plain file.
    pub(crate) fn open(&self) -> io::Result<Box<dyn Read + Send>> {
        tell::reading(&self.to_string());
        if self.is_standard() {
            // With no buffer in between, the size of the first read shows whether it is a long
            // file.
            #[cfg(unix)]
            if let Ok(copy) =
                std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned().map(File::from)
                && copy.metadata().is_ok_and(|metadata| metadata.is_file())
            {
                return Ok(Box::new(copy));
            }
            return Ok(Box::new(io::stdin()));
        }
        Ok(Box::new(File::open(&self.0)?))
    }

    /// The folder that it stands for, if it is a folder or a part of a module or a pack.
    pub(crate) fn folder(&self) -> Option<&Path> {
        folder_of(&self.0).filter(|_| !self.is_standard())
    }

    /// Whether `path` is this same file, under whatever name, or a map or a pack in this folder.
    pub(crate) fn is_overwritten_by(&self, path: &Path) -> bool {
        if let Some(folder) = self.folder() {
            let is_picture = path.extension().is_some_and(|ending| {
                ["svg", "png", "html"].iter().any(|own| ending.eq_ignore_ascii_case(own))
            });
            let is_inside = match (folder.canonicalize(), path.canonicalize()) {
                (Ok(folder), Ok(path)) => path.starts_with(folder),
                _ => false,
            };
            return is_inside && !is_picture;
        }
        let ours = || if self.is_standard() { Handle::stdin() } else { Handle::from_path(&self.0) };
        // Opening a named pipe to compare it would disturb it.
        let is_plain = path.is_file() && (self.is_standard() || self.0.is_file());
        is_plain
            && matches!((ours(), Handle::from_path(path)), (Ok(ours), Ok(theirs)) if ours == theirs)
    }

    /// Runs a job on this input, prints its notes, and blames the input if it fails.
    pub(crate) fn noting<T>(
        &self,
        job: impl FnOnce(&mut Vec<Note>) -> fewdoors::Result<T>,
    ) -> Result<T, Failure> {
        let mut notes = Vec::new();
        let result = job(&mut notes);
        tell::notes(&self.to_string(), &notes);
        result.map_err(|error| self.blame(error))
    }

    pub(crate) fn blame(&self, error: impl Into<Error>) -> Failure {
        Failure::in_file(self, error)
    }
}

impl fmt::Display for InputPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.input().name())
    }
}
