//! GeoJSON geometries, flattened to points, lines and polygons.

use std::fmt;

use serde::de::{self, IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::formats::building::Shape;
use crate::formats::json::{List, Number};
use crate::geometry::Point;

#[derive(Deserialize)]
#[serde(try_from = "RawGeometry")]
pub(super) struct Geometry(pub(super) Vec<Shape>);

#[derive(Deserialize)]
#[serde(expecting = "a geometry")]
struct RawGeometry {
    #[serde(rename = "type")]
    kind: Kind,
    coordinates: Option<Coordinates>,
    geometries: List<Geometry>,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
enum Kind {
    Point,
    MultiPoint,
    /// Shapely writes the outline of a polygon as a `LinearRing`, which GeoJSON lacks.
    #[serde(alias = "LinearRing")]
    LineString,
    MultiLineString,
    Polygon,
    MultiPolygon,
    GeometryCollection,
}

impl TryFrom<RawGeometry> for Geometry {
    type Error = String;

    fn try_from(
        RawGeometry { kind, coordinates, geometries }: RawGeometry,
    ) -> Result<Self, String> {
        if kind == Kind::GeometryCollection {
            return Ok(Self(geometries.0.into_iter().flat_map(|geometry| geometry.0).collect()));
        }
        let mut shapes = Vec::with_capacity(1);
        let coordinates = coordinates.ok_or_else(|| format!("a {kind:?} needs coordinates"))?;
        flatten(kind, coordinates, &mut shapes)
            .map_err(|cause| format!("the coordinates of a {kind:?} {cause}"))?;
        Ok(Self(shapes))
    }
}

const MISNESTED: &str = "are not nested as that type's are";

fn flatten(
    kind: Kind,
    coordinates: Coordinates,
    shapes: &mut Vec<Shape>,
) -> Result<(), &'static str> {
    let (part, parts) = match (kind, coordinates) {
        (_, coordinates) if coordinates.is_empty() => return Ok(()),
        (Kind::Point, Coordinates::Position(point)) => {
            shapes.push(Shape::Point(point));
            return Ok(());
        }
        (Kind::LineString, coordinates) => {
            return line(coordinates).map(|points| shapes.push(Shape::Line(points)));
        }
        (Kind::Polygon, Coordinates::List(rings)) => {
            let mut closed = Vec::new();
            for ring in rings.into_iter().filter(|ring| !ring.is_empty()) {
                let mut points = line(ring)?;
                if points.last() != points.first() {
                    points.push(points[0]);
                }
                closed.push(points);
            }
            if !closed.is_empty() {
                shapes.push(Shape::Polygon(closed));
            }
            return Ok(());
        }
        (Kind::MultiPoint, Coordinates::List(parts)) => (Kind::Point, parts),
        (Kind::MultiLineString, Coordinates::List(parts)) => (Kind::LineString, parts),
        (Kind::MultiPolygon, Coordinates::List(parts)) => (Kind::Polygon, parts),
        _ => return Err(MISNESTED),
    };
    parts.into_iter().try_for_each(|coordinates| flatten(part, coordinates, shapes))
}

fn line(coordinates: Coordinates) -> Result<Vec<Point>, &'static str> {
    let position = |coordinates| {
        if let Coordinates::Position(point) = coordinates { Ok(point) } else { Err(MISNESTED) }
    };
    let Coordinates::List(positions) = coordinates else { return Err(MISNESTED) };
    let points: Vec<_> = positions.into_iter().map(position).collect::<Result<_, _>>()?;
    if points.len() < 2 { Err("need at least two positions to a line") } else { Ok(points) }
}

/// Coordinates nested to any depth. They are parsed without knowing the geometry's `type`, since
/// that may come later in the file.
enum Coordinates {
    Number(f64),
    Position(Point),
    List(Vec<Coordinates>),
}

impl Coordinates {
    fn is_empty(&self) -> bool {
        matches!(self, Self::List(parts) if parts.is_empty())
    }
}

impl<'de> Deserialize<'de> for Coordinates {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(CoordinatesVisitor)
    }
}

struct CoordinatesVisitor;

fn number<E: de::Error>(value: impl Into<Value>) -> Result<Coordinates, E> {
    Number::try_from(value.into()).map(|number| Coordinates::Number(number.0)).map_err(E::custom)
}

impl<'de> Visitor<'de> for CoordinatesVisitor {
    type Value = Coordinates;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number or a list of coordinates")
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Coordinates, E> {
        number(value)
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Coordinates, E> {
        number(value)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Coordinates, E> {
        number(value)
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<Coordinates, E> {
        number(value)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Coordinates, A::Error> {
        let mut list = Vec::new();
        while let Some(item) = items.next_element()? {
            if let (Coordinates::Number(x), []) = (&item, &list[..]) {
                let y: Number = items
                    .next_element()?
                    .ok_or_else(|| de::Error::custom("a position needs an x and a y"))?;
                // A height may follow.
                while items.next_element::<IgnoredAny>()?.is_some() {}
                return Ok(Coordinates::Position(Point::new(*x, y.0)));
            }
            if list.is_empty() {
                // Most lists are the two ends of a line.
                list.reserve_exact(2);
            }
            list.push(item);
        }
        Ok(Coordinates::List(list))
    }
}
