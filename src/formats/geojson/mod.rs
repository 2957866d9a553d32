//! GeoJSON: lines and outlines are walls, unless the property `kind` makes them doors.

mod geometry;

use std::collections::{BTreeMap, HashMap};

use serde::Deserialize;
use serde_json::Value;

use geometry::{Geometry, Shape};

use super::json::{self, Document, List, Text};
use super::reading::Reading;
use crate::error::Result;
use crate::geometry::{Bounds, Point, Vector};
use crate::plan::{DoorKind, Plan, RecordId, Records, Role};
use crate::union_find::UnionFind;

/// A plan whose details are smaller than this, and which fits, is in longitude and latitude.
const GEOGRAPHIC_DETAIL: f64 = 0.001;

#[derive(Deserialize)]
struct Collection {
    features: List<Feature>,
}

#[derive(Deserialize)]
#[serde(try_from = "RawFeature")]
struct Feature {
    shapes: Vec<Shape>,
    door: Option<DoorKind>,
    name: Option<String>,
}

#[derive(Deserialize)]
#[serde(expecting = "a feature")]
struct RawFeature {
    #[serde(deserialize_with = "Option::deserialize")]
    geometry: Option<Geometry>,
    #[serde(default)]
    properties: Properties,
}

/// Some programs write an empty list for no properties.
#[derive(Default, Deserialize)]
#[serde(try_from = "Value")]
struct Properties(serde_json::Map<String, Value>);

impl TryFrom<Value> for Properties {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        match value {
            Value::Object(properties) => Ok(Self(properties)),
            Value::Null => Ok(Self::default()),
            Value::Array(items) if items.is_empty() => Ok(Self::default()),
            _ => Err("expected an object of properties"),
        }
    }
}

impl TryFrom<RawFeature> for Feature {
    type Error = &'static str;

    fn try_from(raw: RawFeature) -> Result<Self, Self::Error> {
        let mut feature = Self {
            shapes: raw.geometry.map_or_else(Vec::new, |geometry| geometry.0),
            door: None,
            name: None,
        };
        for (key, value) in raw.properties.0 {
            if key.eq_ignore_ascii_case("kind") {
                feature.door = value.as_str().and_then(door_kind).or(feature.door);
            } else if key.eq_ignore_ascii_case("name") {
                feature.name = Text::from(value).0.or(feature.name);
            }
        }
        if feature.door.is_some()
            && feature.shapes.iter().any(|shape| matches!(shape, Shape::Point(_)))
        {
            return Err("a door must be a line across its opening, not a point");
        }
        Ok(feature)
    }
}

impl Feature {
    /// Takes out all but the first door of a feature. Parts that share an end are one door.
    fn split_doors(&mut self) -> Vec<Self> {
        if self.door.is_none() || self.shapes.len() < 2 {
            return Vec::new();
        }
        let (mut doors, mut first_at) = (UnionFind::new(self.shapes.len()), HashMap::new());
        for (part, shape) in (0..).zip(&self.shapes) {
            let Shape::Line(points) = shape else { continue };
            for end in [points[0], points[points.len() - 1]] {
                doors.join(part, *first_at.entry([end.x, end.y].map(f64::to_bits)).or_insert(part));
            }
        }
        let mut parts = BTreeMap::<u32, Vec<Shape>>::new();
        for (part, shape) in (0..).zip(self.shapes.drain(..)) {
            parts.entry(doors.find(part)).or_default().push(shape);
        }
        let mut parts = parts.into_values();
        self.shapes = parts.next().unwrap_or_default();
        parts.map(|shapes| Self { shapes, door: self.door, name: self.name.clone() }).collect()
    }
}

fn door_kind(word: &str) -> Option<DoorKind> {
    let is = |name: &str| word.trim().eq_ignore_ascii_case(name);
    DoorKind::ALL
        .iter()
        .copied()
        .find(|&kind| is(if kind == DoorKind::Plain { "door" } else { kind.name() }))
}

/// Features that come one after another, with no collection around them, are one map.
pub(super) fn maps(documents: Vec<Document>) -> Vec<Vec<Document>> {
    if !documents.is_empty() && documents.iter().all(|document| document.head.is_feature()) {
        return vec![documents];
    }
    json::one_by_one(documents)
}

/// One plan from a collection, a geometry, or some features.
pub(super) fn read(documents: &[Document]) -> Result<Reading> {
    let mut plan =
        Plan { crs: documents[0].head.crs(), records: Records::in_list("features"), ..Plan::new() };
    let (mut records, mut further_doors) = ((0..).map(RecordId), Vec::new());
    for document in documents {
        let features = match document.head.kind() {
            Some("FeatureCollection") => document.parse::<Collection>()?.features.0,
            Some("Feature") => vec![document.parse()?],
            _ => vec![Feature { shapes: document.parse::<Geometry>()?.0, door: None, name: None }],
        };
        for (mut feature, record) in features.into_iter().zip(&mut records) {
            further_doors.extend(feature.split_doors().into_iter().map(|door| (door, record)));
            add(&mut plan, feature, record)?;
        }
    }
    // These come last, so that each feature's first door has the id of its place in the file.
    further_doors.into_iter().try_for_each(|(door, record)| add(&mut plan, door, record))?;

    let Bounds { low, high } = plan.bounds();
    let fits = low.x >= -180.0 && high.x <= 180.0 && low.y >= -90.0 && high.y <= 90.0;
    if fits && plan.detail() < GEOGRAPHIC_DETAIL {
        (plan.scale, plan.unit) = (metres_per_degree(f64::midpoint(low.y, high.y)), "metres");
    }
    plan.gap = plan.door_length().map_or(0.0, |length| length / 10.0);
    Ok(plan.into())
}

fn add(plan: &mut Plan, Feature { shapes, door, name }: Feature, record: RecordId) -> Result<()> {
    let role = door.map_or(Role::Wall(record), |kind| plan.add_leaf([kind], name.clone()));
    plan.leaf_records.extend(door.map(|_| record));
    for shape in shapes {
        match shape {
            Shape::Point(at) => _ = plan.add_name(name.as_deref().unwrap_or_default(), at)?,
            Shape::Line(points) => match points[..] {
                [a, b, c, d, last] if door.is_some() && last == a => {
                    add_slab(plan, [a, b, c, d], role, record)?;
                }
                _ => plan.add_line(&points, role)?,
            },
        }
    }
    Ok(())
}

/// A door drawn as a rectangle is one door, not two in a row: it is the line down the middle,
/// between the two short sides.
fn add_slab(plan: &mut Plan, mut corners: [Point; 4], role: Role, record: RecordId) -> Result<()> {
    if corners[0].distance(corners[1]) > corners[1].distance(corners[2]) {
        corners.rotate_left(1);
    }
    let [a, b, c, d] = corners;
    plan.add_line(&[a, b], Role::Wall(record))?;
    plan.add_line(&[c, d], Role::Wall(record))?;
    plan.add_line(&[a.towards(b, 0.5), c.towards(d, 0.5)], role)
}

/// The length of a degree of longitude and of latitude, on the WGS 84 ellipsoid.
fn metres_per_degree(latitude: f64) -> Point {
    const RADIUS: f64 = 6_378_137.0;
    const ECCENTRICITY_SQUARED: f64 = 0.006_694_379_990_14;
    let (sin, cos) = latitude.to_radians().sin_cos();
    let flattening = 1.0 - ECCENTRICITY_SQUARED * sin * sin;
    Point::new(cos.max(1e-6), (1.0 - ECCENTRICITY_SQUARED) / flattening)
        * (RADIUS.to_radians() / flattening.sqrt())
}
