//! Finds the maps in a folder: those of a module's packs, or else all that are there.

use std::collections::HashSet;
use std::sync::Arc;

use super::entry::{Content, Contents, Entry};
use super::folder::{Folder, ending, joined, plain_path, split};
use super::foundry::{Manifest, Store};
use super::load::{Keep, Source};
use super::{Format, detect, imdf, leveldb, signs};
use crate::error::Result;
use crate::limits::UNPACKED_BYTES;
use crate::parallel;
use crate::words::clipped;

/// The files that are looked into. Their format is still told by their content.
const ENDINGS: [&str; 7] = ["json", "db", "dd2vtt", "df2vtt", "uvtt", "geojson", "osm"];

/// Broken JSON with none of these is something else, such as a tool's settings with comments.
const SIGNS_OF_A_MAP: [&str; 9] = [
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

#[derive(Clone, PartialEq, Eq, Hash)]
enum Holder {
    File(String),
    Database(String),
    Venue(String),
}

pub(super) fn contents(folder: &Folder, keep: Keep) -> Result<Contents> {
    let mut survey =
        Survey { folder, keep, found: Contents::default(), seen: HashSet::new(), bytes: 0 };
    let (modules, mut lacks_a_pack) = (Manifest::modules(folder), false);
    for module in modules {
        lacks_a_pack |= !survey.add_module(module)?;
    }
    if lacks_a_pack || survey.seen.is_empty() && survey.found.notes.is_empty() {
        // A repository may have only the sources that a pack is built from.
        let packed = survey.found.entries.len();
        let ids: HashSet<_> =
            survey.found.entries.iter().filter_map(|entry| entry.id.clone()).collect();
        let venues = imdf::venues(folder);
        let mut holders = holders_under(folder, "");
        let in_venues: HashSet<_> = venues.iter().copied().collect();
        holders.retain(
            |holder| !matches!(holder, Holder::File(path) if in_venues.contains(split(path).0)),
        );
        holders.extend(venues.into_iter().map(|venue| Holder::Venue(venue.to_owned())));
        survey.add(holders, false)?;
        let others = survey.found.entries.split_off(packed).into_iter();
        survey
            .found
            .entries
            .extend(others.filter(|entry| entry.id.as_ref().is_none_or(|id| !ids.contains(id))));
    }
    Ok(survey.found)
}

struct Survey<'a> {
    folder: &'a Folder,
    keep: Keep,
    found: Contents,
    seen: HashSet<Holder>,
    bytes: u64,
}

impl Survey<'_> {
    /// Adds the packs that a module lists, and says whether all of them are there.
    fn add_module(&mut self, module: &str) -> Result<bool> {
        self.count_bytes(self.folder.size(&joined(module, "module.json")))?;
        let manifest = match Manifest::read(self.folder, module) {
            Ok(manifest) => manifest,
            Err(fault) => {
                self.found.faults.push(fault);
                return Ok(false);
            }
        };
        let (mut holders, mut is_whole) = (Vec::new(), true);
        for listed in manifest.scene_packs() {
            let path = plain_path(&listed).map(|path| joined(module, &path));
            let trouble = match path.map(|path| pack_at(self.folder, &path)) {
                None => "leads out of the module, and is not followed",
                Some(pack) if pack.is_empty() => {
                    is_whole = false;
                    "is not there"
                }
                Some(pack) => {
                    holders.extend(pack.into_iter().filter(|holder| !self.seen.contains(holder)));
                    continue;
                }
            };
            self.found.notes.push(format!("the pack `{}` {trouble}", clipped(&listed, 80)));
        }
        self.add(holders, true).map(|()| is_whole)
    }

    fn count_bytes(&mut self, sizes: impl IntoIterator<Item = u64>) -> Result<()> {
        self.bytes = sizes.into_iter().fold(self.bytes, u64::saturating_add);
        UNPACKED_BYTES.check(self.bytes)
    }

    fn add(&mut self, mut holders: Vec<Holder>, are_listed: bool) -> Result<()> {
        let (folder, keep) = (self.folder, self.keep);
        holders.retain(|holder| self.seen.insert(holder.clone()));
        for holder in &holders {
            match holder {
                Holder::File(path) => self.count_bytes(folder.size(path))?,
                Holder::Venue(path) => {
                    self.count_bytes(
                        imdf::files(folder, path).filter_map(|(_, file)| folder.size(&file)),
                    )?;
                }
                Holder::Database(path) => {
                    self.count_bytes(files_in(folder, path).filter_map(|file| folder.size(file)))?;
                }
            }
        }
        let read = |index: usize| match &holders[index] {
            Holder::File(path) => {
                let is_pack = are_listed && ending(path) == "db";
                read_file(folder, path, keep, is_pack)
                    .unwrap_or_else(Contents::of_fault)
                    .in_file(path)
            }
            Holder::Venue(path) => read_venue(folder, path).unwrap_or_else(Contents::of_fault),
            Holder::Database(path) => {
                read_database(folder, path).unwrap_or_else(Contents::of_fault)
            }
        };
        for more in parallel::each(holders.len(), read) {
            self.found.append(more);
        }
        Ok(())
    }
}

fn files_in<'a>(folder: &'a Folder, path: &'a str) -> impl Iterator<Item = &'a str> {
    folder.under(path).filter(move |file| split(file).0 == path)
}

fn is_database(folder: &Folder, path: &str) -> bool {
    files_in(folder, path).any(|file| leveldb::is_sign(split(file).1))
}

/// A pack that a manifest lists. Foundry turns `X.db` into the database `X`, and leaves the file.
fn pack_at(folder: &Folder, path: &str) -> Vec<Holder> {
    let stem = path.strip_suffix(".db").unwrap_or(path);
    if is_database(folder, stem) {
        return vec![Holder::Database(stem.to_owned())];
    }
    let file = [path.to_owned(), format!("{stem}.db")].into_iter().find(|file| folder.has(file));
    file.map_or_else(|| holders_under(folder, stem), |file| vec![Holder::File(file)])
}

fn holders_under(folder: &Folder, top: &str) -> Vec<Holder> {
    let holder = |path: &str| {
        let is_superseded =
            || path.strip_suffix(".db").is_some_and(|stem| is_database(folder, stem));
        match split(path) {
            (parent, name) if leveldb::is_sign(name) => Some(Holder::Database(parent.to_owned())),
            _ if ENDINGS.contains(&ending(path).as_str()) && !is_superseded() => {
                Some(Holder::File(path.to_owned()))
            }
            _ => None,
        }
    };
    folder.under(top).filter_map(holder).collect()
}

/// A file that is no map holds nothing, and that is no fault unless it is listed as a pack.
fn read_file(folder: &Folder, path: &str, keep: Keep, is_pack: bool) -> Result<Contents> {
    let mut source = Source::load(folder.open(path)?, keep)?;
    let (note, text) = (source.note.take(), &source.text);
    let may_be_a_map = is_pack
        || (signs::starts_as_json(text.as_bytes()) || signs::starts_late_as_json(text))
            && SIGNS_OF_A_MAP.iter().any(|sign| text.contains(sign));
    let mut contents = match (may_be_a_map, signs::starts_as_xml(text) && ending(path) == "osm") {
        (true, _) => detect::json_maps(source, None)?,
        (_, true) => detect::osm_xml(source),
        _ => return Ok(Contents::default()),
    };
    contents.entries.retain(|entry| match &entry.content {
        Content::Json(documents, _) if entry.format == Format::Foundry => {
            documents[0].head.is_scene()
        }
        _ => true,
    });
    let stem = split(path).1.rsplit_once('.').map(|(stem, _)| stem);
    for entry in contents.entries.iter_mut().filter(|entry| entry.name.is_none()) {
        entry.name = stem.map(str::to_owned);
    }
    contents.notes.extend(note.filter(|_| !contents.entries.is_empty()));
    Ok(contents)
}

fn read_venue(folder: &Folder, path: &str) -> Result<Contents> {
    let entry = Entry {
        name: Some(split(path).1.to_owned()).filter(|name| !name.is_empty()),
        ..Entry::new(Format::Imdf, Content::Venue(imdf::Venue::load(folder, path)?))
    };
    Ok(Contents { entries: vec![entry], ..Contents::default() }.in_file(path))
}

/// Its scenes are by name, since their keys are in no order that means anything.
fn read_database(folder: &Folder, path: &str) -> Result<Contents> {
    let database = leveldb::read(folder, path)?;
    let (records, mut found) = (Arc::new(Store::new(database.records)), Contents::default());
    for (id, scene) in records.of_kind("scenes") {
        match scene {
            Ok(scene) => found.entries.push(Entry {
                name: scene.head.name().map(str::to_owned),
                id: Some(id.to_owned()),
                ..Entry::new(Format::Foundry, Content::Record(Arc::clone(&records)))
            }),
            Err(fault) => found.faults.push(fault),
        }
    }
    found.entries.sort_by(|a, b| a.name.cmp(&b.name));
    for (_, adventure) in records.of_kind("adventures") {
        match adventure {
            Ok(adventure) => found.entries.extend(detect::scenes_in(adventure)),
            Err(fault) => found.faults.push(fault),
        }
    }
    let mut found = found.in_file(path);
    found.faults.extend(database.torn);
    Ok(found)
}
