//! The findings of an earlier `check --json`, which are not reported again.

use std::fs::File;
use std::io::BufReader;
use std::path::{Component, Path};

use encoding_rs_io::DecodeReaderBytes;
use fewdoors::{Finding, FindingKind, Place, Rooms};
use serde::Deserialize;

use crate::failure::Failure;

/// The output for one map, or for several.
#[derive(Deserialize)]
#[serde(expecting = "the output of `check --json`")]
struct Output {
    maps: Option<Vec<Output>>,
    file: Option<String>,
    name: Option<String>,
    findings: Option<Vec<Known>>,
}

/// What every release has written of a finding. The first wrote no floor.
#[derive(Deserialize)]
struct Known {
    kind: String,
    at: [f64; 2],
    floor: Option<String>,
}

/// A map, as a report names it.
pub(crate) struct Title {
    pub(crate) file: String,
    pub(crate) name: Option<String>,
}

#[derive(Default)]
pub(crate) struct Baseline(Vec<Output>);

impl Baseline {
    pub(crate) fn read(path: &Path) -> Result<Self, Failure> {
        let file = File::open(path).map_err(|error| Failure::in_file(path.display(), error))?;
        let refusal = |cause: &str| {
            Failure::bad_path(
                path.display(),
                format!("this is no output of `check --json`: {cause}"),
            )
        };
        let output: Output = serde_json::from_reader(BufReader::new(DecodeReaderBytes::new(file)))
            .map_err(|error| refusal(&error.to_string()))?;
        match output {
            Output { maps: Some(maps), .. } => Ok(Self(maps)),
            Output { findings: None, .. } => Err(refusal("it has neither `findings` nor `maps`")),
            one => Ok(Self(vec![one])),
        }
    }

    /// Takes out the findings that it knows. `all` are the maps that are being checked.
    pub(crate) fn excuse(
        &self,
        findings: &mut Vec<Finding>,
        rooms: &Rooms,
        map: &Title,
        all: &[Title],
    ) {
        let outputs = self.0.iter().filter(|output| output.is_of(map, all));
        for known in outputs.flat_map(|output| output.findings.iter().flatten()) {
            let matching =
                findings.iter().enumerate().filter(|(_, finding)| known.is(finding, rooms));
            let nearest =
                matching.min_by(|a, b| known.distance(a.1).total_cmp(&known.distance(b.1)));
            if let Some((index, _)) = nearest {
                findings.remove(index);
            }
        }
    }
}

impl Output {
    /// A module may be checked from another folder than before, or as a zip. So a map is known by
    /// its name, and of several with that name, by how much of its path is the same.
    fn is_of(&self, map: &Title, all: &[Title]) -> bool {
        let Some(file) = &self.file else { return true };
        let likeness = |title: &Title| {
            let names =
                |path| Path::new(path).components().rev().filter(|part| *part != Component::CurDir);
            names(file).zip(names(&title.file)).take_while(|(a, b)| a == b).count()
        };
        self.name == map.name
            && (self.name.is_some() || likeness(map) > 0)
            && all.iter().all(|other| other.name != map.name || likeness(other) <= likeness(map))
    }
}

impl Known {
    fn distance(&self, finding: &Finding) -> f64 {
        (self.at[0] - finding.at.x).hypot(self.at[1] - finding.at.y)
    }

    fn is(&self, finding: &Finding, rooms: &Rooms) -> bool {
        if self.kind != finding.kind.name()
            || self
                .floor
                .as_deref()
                .is_some_and(|floor| Some(floor) != rooms.floor_name(finding.floor))
        {
            return false;
        }
        if finding.kind == FindingKind::Unreachable {
            // Its point moves whenever one of its rooms changes.
            let room =
                Place::at(self.at).ok().and_then(|place| rooms.room_at(place.on(finding.floor)));
            return room.is_some_and(|room| finding.rooms.contains(&room.id()));
        }
        rooms.are_near(self.at, finding.at)
    }
}
