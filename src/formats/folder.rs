//! Files by their paths, from a folder or a zip.

use std::collections::{BTreeMap, VecDeque};
use std::fmt;
use std::io::{self, Cursor, Read, Seek};
use std::sync::{Arc, Mutex, PoisonError};

use zip::ZipArchive;
use zip::result::ZipError;

use crate::base::error::{Error, Result};
use crate::base::limits::{FOLDER_DEPTH, FOLDER_ENTRIES};

/// Folders that tools leave behind. They hold no maps, and may hold very many files.
const LITTER: [&str; 2] = ["node_modules", "__MACOSX"];

const BLOCK_BYTES: u64 = 1 << 20;

/// A file that can be read in any order. It lets the zip reader be compiled only once.
pub(crate) trait Seekable: Read + Seek + Send {}

impl<T: Read + Seek + Send> Seekable for T {}

struct File {
    size: u64,
    open: Box<dyn Fn() -> io::Result<Box<dyn Read>> + Send + Sync>,
}

/// Files by their paths, for [`MapReader::open_folder`](crate::MapReader::open_folder). A file is
/// opened only if it is needed.
///
/// ```
/// use fewdoors::{Folder, MapReader};
///
/// let scene = br#"{"name": "Inn", "walls": [{"c": [0, 0, 100, 0]}]}"#;
/// let mut folder = Folder::new();
/// folder.add("scenes/inn.json", scene.len() as u64, || Ok(&scene[..]))?;
/// assert_eq!(MapReader::new().open_folder(folder)?.name(0), Some("Inn"));
/// # Ok::<(), fewdoors::Error>(())
/// ```
#[derive(Default)]
pub struct Folder {
    files: BTreeMap<String, File>,
    entries: usize,
}

impl Folder {
    /// A folder with nothing in it.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file of `size` bytes, with a function that opens it. A path that ends in `/` is a
    /// folder, which only counts towards the limits.
    ///
    /// Returns `false` if the path is skipped: a hidden name, `node_modules`, `__MACOSX`, anything
    /// under one of those, or a path that leads out of the folder.
    ///
    /// # Errors
    /// [`Error::Limit`] past 100,000 entries or 32 levels.
    pub fn add<R: Read + 'static>(
        &mut self,
        path: &str,
        size: u64,
        open: impl Fn() -> io::Result<R> + Send + Sync + 'static,
    ) -> Result<bool> {
        let is_wanted = |name: &str| !name.starts_with('.') && !LITTER.contains(&name);
        let Some(plain) = plain_path(path).filter(|path| path.split('/').all(is_wanted)) else {
            return Ok(false);
        };
        self.entries += 1;
        FOLDER_ENTRIES.check(self.entries)?;
        FOLDER_DEPTH.check(plain.split('/').count())?;
        if !path.ends_with(['/', '\\']) {
            self.files.insert(plain, File { size, open: Box::new(move || Ok(Box::new(open()?))) });
        }
        Ok(true)
    }

    /// The files of a zip. Only its table of contents is read here. Symbolic links are left out.
    ///
    /// # Errors
    /// [`Error::Malformed`] if the zip is damaged, [`Error::Io`], or as [`add`](Self::add).
    pub fn from_zip(zip: impl Read + Seek + Send + 'static) -> Result<Self> {
        Self::unzip(Box::new(zip))
    }

    pub(super) fn unzip(zip: Box<dyn Seekable>) -> Result<Self> {
        let mut archive = ZipArchive::new(zip).map_err(damaged)?;
        FOLDER_ENTRIES.check(archive.len())?;
        let mut files = Vec::new();
        for index in 0..archive.len() {
            let file = archive.by_index_raw(index).map_err(damaged)?;
            if !file.is_symlink() {
                files.push((index, file.name().map_err(damaged)?.into_owned(), file.size()));
            }
        }
        let archive = Arc::new(Mutex::new(archive));
        let mut folder = Self::new();
        for (index, path, size) in files {
            let archive = Arc::clone(&archive);
            folder.add(&path, size, move || {
                let mut archive = archive.lock().unwrap_or_else(PoisonError::into_inner);
                unpack(archive.by_index(index)?, size)
            })?;
        }
        Ok(folder)
    }

    pub(super) fn size(&self, path: &str) -> Option<u64> {
        self.files.get(path).map(|file| file.size)
    }

    pub(super) fn has(&self, path: &str) -> bool {
        self.files.contains_key(path)
    }

    /// The paths of the files at any depth in a folder, in order. The empty path is the top.
    pub(super) fn under(&self, folder: &str) -> impl Iterator<Item = &str> {
        let prefix = joined(folder, "");
        let onward = self.files.range(prefix.clone()..).map(|(path, _)| path.as_str());
        onward.take_while(move |path| path.starts_with(&prefix))
    }

    /// The paths of the files in a folder itself, and not in its subfolders.
    pub(super) fn files_in<'a>(&'a self, folder: &'a str) -> impl Iterator<Item = &'a str> {
        self.under(folder).filter(move |file| split(file).0 == folder)
    }

    pub(super) fn open(&self, path: &str) -> io::Result<Box<dyn Read>> {
        let missing = || io::Error::new(io::ErrorKind::NotFound, "the file is missing");
        (self.files.get(path).ok_or_else(missing)?.open)()
    }

    pub(super) fn bytes(&self, path: &str) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.open(path)?.read_to_end(&mut bytes).map(|_| bytes)
    }
}

impl fmt::Debug for Folder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.files.keys()).finish()
    }
}

fn damaged(error: ZipError) -> Error {
    match error {
        ZipError::Io(error) if error.kind() != io::ErrorKind::UnexpectedEof => error.into(),
        _ => Error::malformed(format!("the zip is damaged, or was cut short ({error})")),
    }
}

/// Unpacks one file, and fails unless it has the declared `size`. The limits are checked against
/// declared sizes, so a file must not be allowed to unpack to more.
fn unpack(file: impl Read, size: u64) -> io::Result<Unpacked> {
    let mut file = file.take(size.saturating_add(1));
    let mut blocks = VecDeque::new();
    let mut length = 0;
    loop {
        let mut block = Vec::with_capacity(size.saturating_sub(length).min(BLOCK_BYTES) as usize);
        match file.by_ref().take(BLOCK_BYTES).read_to_end(&mut block) {
            Ok(0) if length == size => return Ok(Unpacked(blocks)),
            Ok(0) => {
                let cause = "the zip is damaged: this file is not of the size that it declares";
                return Err(io::Error::other(cause));
            }
            Ok(count) => length += count as u64,
            Err(error) => {
                return Err(io::Error::other(format!("the zip is damaged here ({error})")));
            }
        }
        blocks.push_back(Cursor::new(block));
    }
}

/// A file from a zip. Each block is freed once it is read, so a large file is not in memory twice.
struct Unpacked(VecDeque<Cursor<Vec<u8>>>);

impl Read for Unpacked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(block) = self.0.front_mut() else { return Ok(0) };
        let count = block.read(buffer)?;
        if block.position() == block.get_ref().len() as u64 {
            self.0.pop_front();
        }
        Ok(count)
    }
}

/// Normalises a path to single `/`s, with no `.` or `..`. `None` if the path leads out of the
/// folder that it starts in.
pub(super) fn plain_path(path: &str) -> Option<String> {
    let mut names = Vec::new();
    for name in path.split(['/', '\\']) {
        match name {
            "" | "." => {}
            ".." => _ = names.pop()?,
            _ => names.push(name),
        }
    }
    Some(names.join("/"))
}

pub(super) fn joined(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") }
}

/// A path's folder, and its last name.
pub(super) fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

/// A file's extension, in lower case and without the dot.
pub(super) fn ending(path: &str) -> String {
    split(path).1.rsplit_once('.').map_or_else(String::new, |(_, ending)| ending.to_lowercase())
}
