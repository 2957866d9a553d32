//! Turns a model into the parts of a building.

use std::sync::Arc;

use serde_json::{Map, Value};

use super::doors::{self, Door};
use super::model::{Catalogue, Class, GLOBAL_ID, Model, NAME};
use super::omission::Omission;
use super::openings;
use super::spaces::{Space, Spaces};
use super::stairs::Stairs;
use super::step::{Entity, Faults, File};
use super::storeys::Storeys;
use super::tall_spaces::{self, Rise};
use super::threshold::Setting;
use super::walls::{Barrier, Walls};
use crate::base::error::{Error, Result};
use crate::base::note::{Note, NoteKind};
use crate::base::spelling::{OptionName, Spelling};
use crate::base::words::{clipped, counted};
use crate::formats::building::{
    Building, Enclosure, Entrance, Modelled, Part, Passage, Purpose, Shaft, Shape, WallFace,
};
use crate::formats::options::ReadOptions;
use crate::formats::parsed_building::ParsedBuilding;
use crate::geometry::{Point, Polygon, rounded};
use crate::plan::{self, Feature, FloorId, RecordId, Subject};

/// The attributes that name an element, with their indices.
const NAMES: &[(&str, usize)] = &[("Name", NAME)];
const NAMES_OF_A_SPACE: &[(&str, usize)] = &[("LongName", 7), ("Name", NAME)];

/// An outer door leads outside from any floor that is within this of the main floor, in metres.
const SLOPE: f64 = 1.5;

/// The place of an omission is rounded to within this, in metres.
const SHOWN: f64 = 0.005;

const ADVICE: &str = "export it again with its rooms as spaces";

pub(super) fn read(text: &str, options: &ReadOptions) -> Result<ParsedBuilding> {
    let faults = Faults::of(text);
    let mut catalogue = Catalogue::default();
    let file = File::new(text, |id, kind| catalogue.add(id, kind));
    let file = file.map_err(|fault| faults.error(fault))?;
    let model = Model::new(&file, &faults, catalogue)?;

    let mut omissions = Vec::new();
    let mut spaces = Spaces::read(&model, &mut omissions)?;
    if spaces.all.is_empty() {
        return Err(refusal(&omissions));
    }
    let storeys = Storeys::of(&model, &mut spaces.all)?;
    let walls = Walls::read(&model, &storeys)?;
    let setting = Setting { model: &model, spaces: &spaces, storeys: &storeys, walls: &walls };
    let doors = doors::read(setting, &mut omissions)?;
    let walls =
        walls.with_doors(doors.iter().map(|door| (door.threshold.floor, door.threshold.line)));
    let setting = Setting { model: &model, spaces: &spaces, storeys: &storeys, walls: &walls };
    let openings = openings::in_walls(setting)?;
    for threshold in doors.iter().map(|door| door.threshold).chain(openings.iter().map(|own| own.1))
    {
        threshold.enter(&mut spaces);
    }

    let mut translation = Translation::new(&storeys, options.spelling);
    let main = translation.main_floor(&doors);
    let stairs = Stairs {
        model: &model,
        spaces: &mut spaces,
        storeys: &storeys,
        walls: &walls,
        main_floor: main,
    };
    let stairways = stairs.read(&mut omissions, &mut translation.notes)?;
    translation.add_spaces(&spaces.all, stairways.iter().any(|own| own.ends[0].0 != own.ends[1].0));
    for Door { element, threshold, width } in doors {
        let rise = (storeys.height(threshold.floor) - storeys.height(main)).abs();
        let is_entrance = threshold.is_outer() && threshold.floor != main && rise <= SLOPE;
        let passage = Passage {
            entrance: if is_entrance { Entrance::BothWays } else { Entrance::No },
            width: Some(width),
            thickness: Some(threshold.thickness),
            ..Passage::DOOR
        };
        translation.add_passage(Some(&element), passage, threshold.line, threshold.floor);
    }
    for (opening, threshold) in openings {
        let passage = Passage { thickness: Some(threshold.thickness), ..Passage::OPEN };
        translation.add_passage(Some(&opening), passage, threshold.line, threshold.floor);
    }
    for side in openings::of_external_spaces(&model, &spaces, &walls, main)? {
        translation.add_passage(
            None,
            Passage { thickness: Some(0.0), ..Passage::OPEN },
            side,
            main,
        );
    }
    let omissions = omissions.into_iter().map(|omission| translation.omit(omission)).collect();
    model.check_work()?;

    let Translation { parts, floors, mut notes, .. } = translation;
    notes.extend(model.note_on_faults());
    if !model.has(Class::Door) {
        notes.push(
            NoteKind::Summary.note("the model has no IfcDoor; export it again with its doors"),
        );
    }
    let face = |(line, barrier)| WallFace { line, is_door: barrier == Barrier::Door };
    let walls =
        walls.lines.into_iter().map(|lines| lines.into_iter().map(face).collect()).collect();
    let modelled = Modelled { main: FloorId(main as u32), walls, stairways, omissions };
    let building =
        Building { parts, floors, modelled: Some(modelled.into()), ..Building::default() };
    Ok(ParsedBuilding { building, notes, ..ParsedBuilding::new(options.spelling) })
}

/// For a model that has no space to read.
fn refusal(omissions: &[Omission<'_>]) -> Error {
    Error::malformed(match omissions {
        [] => format!("the model has no IfcSpace, so it has no rooms; {ADVICE}"),
        [first, ..] => format!(
            "the model has {}, and none can be read: the first {}; {ADVICE}",
            counted(omissions.len(), "IfcSpace"),
            first.cause
        ),
    })
}

struct Translation<'a> {
    storeys: &'a Storeys,
    spelling: Spelling,
    floors: Vec<String>,
    parts: Vec<Part>,
    notes: Vec<Note>,
}

impl<'a> Translation<'a> {
    fn new(storeys: &'a Storeys, spelling: Spelling) -> Self {
        Self { storeys, spelling, floors: storeys.names(), parts: Vec::new(), notes: Vec::new() }
    }

    /// Heights may be above the sea, and not above the ground.
    fn main_floor(&mut self, doors: &[Door<'_>]) -> usize {
        self.storeys.ground().unwrap_or_else(|| {
            let outer = doors.iter().map(|door| door.threshold).filter(|own| own.is_outer());
            let floor = outer.map(|threshold| threshold.floor).min().unwrap_or(0);
            self.notes.push(NoteKind::Assumed.note(format!(
                "no storey is near the height 0, so `{}` is taken for the main floor",
                clipped(&self.floors[floor], 40)
            )));
            floor
        })
    }

    fn level(&self, floors: impl IntoIterator<Item = usize>) -> Box<str> {
        let names: Vec<_> = floors.into_iter().map(|floor| self.floors[floor].as_str()).collect();
        names.join(";").into()
    }

    /// `has_stairs` says whether some stairs lead from one floor to another.
    fn add_spaces(&mut self, spaces: &[Space<'_>], has_stairs: bool) {
        let rises: Vec<_> = spaces.iter().map(|space| Rise::of(space, self.storeys)).collect();
        for (space, &rise) in spaces.iter().zip(&rises) {
            let shaft = (rise == Rise::GuessedLift).then_some(Shaft::LIFT);
            let mut part = Part {
                purpose: Purpose::Room(Enclosure::Walled, shaft),
                shapes: space.polygons.iter().map(closed).collect(),
                level: Some(self.level(space.floors())),
                ..part_of(&space.element, NAMES_OF_A_SPACE)
            };
            if rise == Rise::Void {
                part.repeat_on = part.level.replace(self.level([space.floor]));
            }
            self.parts.push(part);
        }
        self.notes.extend(tall_spaces::notes_on_guesses(&rises));
        let are_floors_joined = has_stairs || rises.into_iter().any(Rise::joins_floors);
        if self.floors.len() > 1 && !are_floors_joined {
            self.notes.push(NoteKind::Summary.note(format!(
                "no stairs or lift joins the model's {}; {} joins two places",
                counted(self.floors.len(), "floor"),
                self.spelling.of(OptionName::Link)
            )));
        }
    }

    fn add_passage(
        &mut self,
        element: Option<&Entity<'_>>,
        passage: Passage,
        line: [Point; 2],
        floor: usize,
    ) {
        self.parts.push(Part {
            purpose: Purpose::Passage(passage),
            shapes: vec![Shape::Line(line.to_vec())],
            level: Some(self.level([floor])),
            ..element.map(|element| part_of(element, NAMES)).unwrap_or_default()
        });
    }

    /// Adds a part with no shape, which gives the omission a record with its `GlobalId`.
    fn omit(&mut self, Omission { element, subject, cause, at }: Omission<'_>) -> plan::Omission {
        let names = if matches!(subject, Subject::Space(_)) { NAMES_OF_A_SPACE } else { NAMES };
        let record = RecordId(self.parts.len() as u32);
        let mut part = part_of(&element, names);
        let name = part.names.drain(..).next();
        self.parts.push(part);
        let floor = FloorId(self.storeys.under(at.z) as u32);
        plan::Omission {
            record,
            subject,
            name,
            cause,
            floor,
            at: Point::new(rounded(at.x, SHOWN), rounded(at.y, SHOWN)),
        }
    }
}

/// A part with an element's `GlobalId`, and with some of its attributes as names and as properties.
fn part_of(element: &Entity<'_>, attributes: &[(&str, usize)]) -> Part {
    let mut names = Vec::new();
    let mut properties = Map::new();
    for &(key, index) in attributes {
        if let Some(name) = element.get(index).string() {
            properties.insert(key.to_owned(), name.clone().into());
            names.push(name);
        }
    }
    names.dedup();
    let id = element.get(GLOBAL_ID).string().unwrap_or_else(|| element.id().to_string());
    let feature =
        Feature { id: Some(id.into()), properties: Value::from(properties).to_string().into() };
    Part { names, feature: Some(Arc::new(feature)), ..Part::default() }
}

fn closed(polygon: &Polygon) -> Shape {
    Shape::Polygon(polygon.rings.iter().map(|ring| [ring, &ring[..1]].concat()).collect())
}
