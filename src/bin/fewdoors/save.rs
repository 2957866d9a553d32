//! Output files, written whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::failure::Failure;
use crate::input::Input;

pub(crate) struct OutputFile<'a>(&'a Path);

impl<'a> OutputFile<'a> {
    /// Refuses a path in no folder, before any work is done for it.
    pub(crate) fn new(path: &'a Path) -> Result<Self, Failure> {
        let file = Self(path);
        if path.is_dir() {
            return Err(file.refusal("this is a folder"));
        }
        if !folder(path).is_dir() {
            return Err(file.refusal("its folder does not exist"));
        }
        Ok(file)
    }

    /// Also refuses the input, under any of its names.
    pub(crate) fn beside(path: &'a Path, input: &Input) -> Result<Self, Failure> {
        let file = Self::new(path)?;
        if input.is_file(path) {
            Err(file.refusal("this is the input, which is never written over"))
        } else {
            Ok(file)
        }
    }

    /// Which of these endings its name has, in any letter case.
    pub(crate) fn ending(&self, allowed: &[&'static str]) -> Result<&'static str, Failure> {
        let has =
            |ending: &&str| self.0.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending));
        allowed.iter().copied().find(has).ok_or_else(|| {
            self.refusal(&format!("the name must end in .{}", allowed.join(" or .")))
        })
    }

    fn refusal(&self, cause: &str) -> Failure {
        Failure::bad_path(self.0.display(), cause)
    }

    pub(crate) fn save(&self, bytes: &[u8]) -> Result<(), Failure> {
        self.replace(bytes).map_err(|error| Failure::in_file(self.0.display(), error))
    }

    fn replace(&self, bytes: &[u8]) -> io::Result<()> {
        let old = fs::metadata(self.0).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            // A device or a pipe must stay what it is.
            return fs::write(self.0, bytes);
        }
        let path = target(self.0)?;
        let mut draft =
            tempfile::Builder::new().make_in(folder(&path), |name| fs::File::create_new(name))?;
        draft.write_all(bytes)?;
        if let Some(old) = old {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.as_file().sync_all()?;
        draft.persist(path).map(drop).map_err(|error| error.error)
    }
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."))
}

/// What a chain of links leads to, whether or not that exists yet.
fn target(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(folder(link).join(link.read_link().ok()?));
    let end = std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS).last();
    end.filter(|end| !end.is_symlink())
        .ok_or_else(|| io::Error::other("its links lead round in a circle"))
}
