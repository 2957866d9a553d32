//! Finds the maps in a folder: those of a module's packs, or else all that are there.

use std::collections::HashSet;
use std::io::Read;

use super::entry::Contents;
use super::folder::{Folder, ending, joined, plain_path, split};
use super::format::Format;
use super::foundry::{self, Manifest};
use super::json::Documents;
use super::options::ReadOptions;
use super::source::Source;
use super::table::{FolderReader, READERS, Reader};
use super::{detect, leveldb, sniff};
use crate::base::error::Result;
use crate::base::limits::UNPACKED_BYTES;
use crate::base::note::NoteKind;
use crate::base::parallel;
use crate::base::words::clipped;

/// A JSON file is parsed only if its text has one of these. So other JSON that would not parse,
/// such as a tool's settings with comments, is not reported as a damaged map.
const KEYS_OF_A_MAP: [&str; 9] = [
    "\"walls\"",
    "\"grid\"",
    "\"background\"",
    "\"scenes\"",
    "\"resolution\"",
    "\"line_of_sight\"",
    "\"rects\"",
    "\"Feature",
    "\"osm3s\"",
];

/// A part of the folder that may hold maps, by its path.
enum Container {
    File(String),
    Database(String),
    /// A folder that is one map.
    Folder(String, &'static FolderReader),
}

impl Container {
    fn path(&self) -> &str {
        let (Self::File(path) | Self::Database(path) | Self::Folder(path, _)) = self;
        path
    }
}

pub(super) fn contents(folder: &Folder, options: &ReadOptions) -> Result<Contents> {
    let mut scan =
        Scan { folder, options, found: Contents::default(), seen: HashSet::new(), bytes: 0 };
    let mut lacks_a_pack = false;
    for module in Manifest::modules(folder) {
        scan.found.has_manifest = true;
        lacks_a_pack |= !scan.add_module(module)?;
    }
    // A repository may have only the sources that a pack is built from, and a world has its scenes
    // beside its packs.
    let packed = scan.found.entries.len();
    if lacks_a_pack || packed == 0 {
        scan.add_everything_else()?;
    }
    scan.found.is_incomplete |= lacks_a_pack && scan.found.entries.len() == packed;
    Ok(scan.found)
}

struct Scan<'a> {
    folder: &'a Folder,
    options: &'a ReadOptions,
    found: Contents,
    /// The paths of the containers that have been read.
    seen: HashSet<String>,
    bytes: u64,
}

impl Scan<'_> {
    /// Adds the maps that no pack has, wherever in the folder they are.
    fn add_everything_else(&mut self) -> Result<()> {
        let packed = self.found.entries.len();
        let packed_ids: HashSet<_> =
            self.found.entries.iter().filter_map(|entry| entry.id.clone()).collect();
        let mut containers = containers_under(self.folder, "");
        for reader in READERS.iter().filter_map(Reader::folder) {
            let paths = (reader.folders)(self.folder);
            let taken: HashSet<_> = paths.iter().copied().collect();
            containers.retain(
                |container| !matches!(container, Container::File(path) if taken.contains(split(path).0)),
            );
            containers
                .extend(paths.into_iter().map(|path| Container::Folder(path.to_owned(), reader)));
        }
        self.add(containers, false)?;
        let mut others = self.found.entries.split_off(packed);
        others.retain(|entry| entry.id.as_ref().is_none_or(|id| !packed_ids.contains(id)));
        // A folder's other maps keep the numbers that they have in releases that read no IFC.
        let (models, others): (Vec<_>, Vec<_>) =
            others.into_iter().partition(|entry| entry.format == Format::Ifc);
        self.found.entries.extend(others.into_iter().chain(models));
        Ok(())
    }

    /// Adds the packs that a module lists. Returns `false` if one is missing, or the manifest
    /// cannot be read.
    fn add_module(&mut self, module: &str) -> Result<bool> {
        self.count_bytes(self.folder.size(&joined(module, "module.json")))?;
        let manifest = match Manifest::read(self.folder, module) {
            Ok(manifest) => manifest,
            Err(fault) => {
                self.found.faults.push(fault);
                return Ok(false);
            }
        };
        let mut containers = Vec::new();
        let mut is_whole = true;
        for listed in manifest.scene_packs() {
            let path = plain_path(&listed).map(|path| joined(module, &path));
            let trouble = match path.map(|path| pack_at(self.folder, &path)) {
                None => "leads out of the module, and is not followed",
                Some(pack) if pack.is_empty() => {
                    is_whole = false;
                    "is not there"
                }
                Some(pack) => {
                    containers.extend(
                        pack.into_iter().filter(|container| !self.seen.contains(container.path())),
                    );
                    continue;
                }
            };
            let note = format!("the pack `{}` {trouble}", clipped(&listed, 80));
            self.found.notes.push(NoteKind::Damaged.note(note));
        }
        self.add(containers, true)?;
        self.add_journal(module, &manifest)?;
        Ok(is_whole)
    }

    /// Adds the names in a module's packs of journal entries. A pack that is damaged hides no map,
    /// so it only gets a note.
    fn add_journal(&mut self, module: &str, manifest: &Manifest) -> Result<()> {
        let paths = manifest.journal_packs().into_iter().filter_map(|listed| plain_path(&listed));
        let containers = paths.flat_map(|path| pack_at(self.folder, &joined(module, &path)));
        let (earlier_faults, was_incomplete) = (self.found.faults.len(), self.found.is_incomplete);
        self.add(containers.collect(), false)?;
        self.found.is_incomplete = was_incomplete;
        for fault in self.found.faults.split_off(earlier_faults) {
            let note = format!("a part of the journal is left out: {fault}");
            self.found.notes.push(NoteKind::Damaged.note(note));
        }
        Ok(())
    }

    fn count_bytes(&mut self, sizes: impl IntoIterator<Item = u64>) -> Result<()> {
        self.bytes = sizes.into_iter().fold(self.bytes, u64::saturating_add);
        UNPACKED_BYTES.check(self.bytes)
    }

    /// Reads the containers that have not been read yet. `are_listed` says that a manifest lists
    /// them.
    fn add(&mut self, mut containers: Vec<Container>, are_listed: bool) -> Result<()> {
        let Self { folder, options, .. } = *self;
        containers.retain(|container| self.seen.insert(container.path().to_owned()));
        for container in &containers {
            let files = match container {
                Container::File(path) => vec![path.clone()],
                Container::Database(path) => folder.files_in(path).map(str::to_owned).collect(),
                Container::Folder(path, reader) => (reader.files)(folder, path),
            };
            self.count_bytes(files.iter().filter_map(|file| folder.size(file)))?;
        }
        let read = |container: &Container| match container {
            Container::File(path) => {
                let is_pack = are_listed && ending(path) == "db";
                let contents = read_file(folder, path, options, is_pack);
                contents.unwrap_or_else(Contents::of_fault).in_file(path)
            }
            Container::Database(path) => {
                foundry::database_contents(folder, path).unwrap_or_else(Contents::of_fault)
            }
            Container::Folder(path, reader) => {
                (reader.find)(folder, path).unwrap_or_else(Contents::of_fault)
            }
        };
        for more in parallel::map(&containers, read) {
            self.found.append(more);
        }
        Ok(())
    }
}

fn is_database(folder: &Folder, path: &str) -> bool {
    folder.files_in(path).any(|file| leveldb::is_marker_file(split(file).1))
}

/// The containers of the pack that a manifest lists at `path`. A database comes first, since
/// Foundry converts `X.db` to the database `X` and leaves the old file behind.
fn pack_at(folder: &Folder, path: &str) -> Vec<Container> {
    let stem = path.strip_suffix(".db").unwrap_or(path);
    if is_database(folder, stem) {
        return vec![Container::Database(stem.to_owned())];
    }
    let file = [path.to_owned(), format!("{stem}.db")].into_iter().find(|file| folder.has(file));
    file.map_or_else(|| containers_under(folder, stem), |file| vec![Container::File(file)])
}

fn has_known_ending(path: &str) -> bool {
    let ending = ending(path);
    READERS.iter().any(|reader| reader.endings.contains(&ending.as_str()))
}

fn containers_under(folder: &Folder, top: &str) -> Vec<Container> {
    let container = |path: &str| {
        let is_superseded =
            || path.strip_suffix(".db").is_some_and(|stem| is_database(folder, stem));
        match split(path) {
            (parent, name) if leveldb::is_marker_file(name) => {
                Some(Container::Database(parent.to_owned()))
            }
            _ if has_known_ending(path) && !is_superseded() => {
                Some(Container::File(path.to_owned()))
            }
            _ => None,
        }
    };
    folder.under(top).filter_map(container).collect()
}

/// The maps in one file of a folder. A file that does not look like a map is skipped in silence,
/// unless a manifest lists it as a pack.
fn read_file(
    folder: &Folder,
    path: &str,
    options: &ReadOptions,
    is_pack: bool,
) -> Result<Contents> {
    let mut file = folder.open(path)?;
    let head = sniff::head(&mut file)?;
    let mut file = head.as_slice().chain(file);
    let ending = ending(path);
    let mut readers = READERS.iter().filter(|reader| reader.endings.contains(&ending.as_str()));
    let mut contents = match readers.find_map(|reader| reader.claim(&head)) {
        Some(find) => find(&mut file, options)?,
        None => read_json(Source::load(&mut file, options.keep)?, is_pack)?,
    };
    let stem = split(path).1.rsplit_once('.').map(|(stem, _)| stem);
    for entry in contents.entries.iter_mut().filter(|entry| entry.name.is_none()) {
        entry.name = stem.map(str::to_owned);
    }
    Ok(contents)
}

fn read_json(source: Source, is_pack: bool) -> Result<Contents> {
    let has_any = |keys: &[&str]| {
        sniff::looks_like_json(&source.text) && keys.iter().any(|key| source.text.contains(key))
    };
    if !is_pack && !has_any(&KEYS_OF_A_MAP) {
        let mut contents = Contents::default();
        if has_any(&foundry::KEYS_OF_AN_ENTRY)
            && let Ok(documents) = Documents::of(&source.into())
        {
            contents.journal = foundry::journal_names(&documents.whole);
        }
        return Ok(contents);
    }
    let note = source.note.clone();
    let mut contents = detect::json_contents(&source.into(), None)?;
    contents.entries.retain(|entry| !entry.is_doubtful);
    if !contents.entries.is_empty() {
        contents.notes.extend(note);
    }
    Ok(contents)
}
