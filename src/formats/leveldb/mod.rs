//! The live records of a LevelDB, from the bytes of its files. Nothing is locked or written.
//!
//! `leveldb_core` reads the tables and the logs. It does not know which of them are live, and it
//! skips damage in a log in silence. So the manifest is read here, and the logs are verified here.

mod log;
mod manifest;

use std::collections::BTreeMap;
use std::path::Path;

use leveldb_core::{Record, parse_log_bytes, parse_table_bytes};

use super::folder::{Folder, joined, split};
use crate::base::error::{Error, Result};
use crate::base::limits::FILE_BYTES;
use crate::base::sort::ordered_map;
use log::Log;
use manifest::Manifest;

pub(super) struct Database {
    pub(super) records: BTreeMap<String, Vec<u8>>,
    /// Set if a log ends in the middle of a write. `records` is then the state before that write.
    pub(super) torn: Option<Error>,
}

/// Whether a file of this name shows that its folder is a LevelDB.
pub(super) fn is_marker_file(name: &str) -> bool {
    name == "CURRENT"
        || name.strip_suffix(".ldb").is_some_and(|number| number.parse::<u64>().is_ok())
}

pub(super) fn read(folder: &Folder, path: &str) -> Result<Database> {
    let bytes = |file: &str| folder.bytes(file).map_err(|error| Error::from(error).in_file(file));
    let current = bytes(&joined(path, "CURRENT"))?;
    let current = String::from_utf8_lossy(current.trim_ascii());
    if current.strip_prefix("MANIFEST-").is_none_or(|number| number.parse::<u64>().is_err()) {
        return Err(damage(&joined(path, "CURRENT"), "it names no manifest"));
    }
    let file = joined(path, &current);
    let manifest =
        Manifest::read(&bytes(&file)?).ok_or_else(|| damage(&file, "it is no whole manifest"))?;

    let mut latest = Latest::default();
    let mut torn = None;
    for (number, &size) in &manifest.tables {
        let file = joined(path, &format!("{number:06}.ldb"));
        let table = bytes(&file)?;
        if table.len() as u64 != size {
            return Err(damage(&file, &format!("it has {} bytes, not {size}", table.len())));
        }
        latest.add(
            parse_table_bytes(&table, Path::new(""))
                .map_err(|error| damage(&file, &error.to_string()))?,
        )?;
    }
    for file in folder.files_in(path) {
        let number = split(file).1.strip_suffix(".log").and_then(|number| number.parse().ok());
        if !number.is_some_and(|number| manifest.has_log(number)) {
            continue;
        }
        let log = bytes(file)?;
        let parsed = Log::read(&log)
            .map_err(|at| damage(file, &format!("the checksum at byte {at} is wrong")))?;
        if parsed.is_torn {
            torn = Some(damage(file, "its last change breaks off"));
        }
        latest.add(
            parse_log_bytes(&log, Path::new(""))
                .map_err(|error| damage(file, &error.to_string()))?,
        )?;
    }
    let live = latest.by_key.into_iter().filter(|(_, record)| !record.deleted);
    Ok(Database { records: ordered_map(live.map(|(key, record)| (key, record.value))), torn })
}

fn damage(file: &str, cause: &str) -> Error {
    Error::malformed(format!("the pack is damaged, or was cut short: {cause}")).in_file(file)
}

/// The last change to each key.
#[derive(Default)]
struct Latest {
    by_key: BTreeMap<String, Record>,
    bytes: usize,
}

impl Latest {
    fn add(&mut self, records: Vec<Record>) -> Result<()> {
        for record in records {
            self.bytes += record.key.len() + record.value.len();
            let key = String::from_utf8_lossy(&record.key).into_owned();
            if self.by_key.get(&key).is_none_or(|earlier| earlier.seq < record.seq) {
                self.by_key.insert(key, record);
            }
        }
        FILE_BYTES.check(self.bytes)
    }
}
