//! The model of a building that every reader translates its file into: walls, rooms and doors.

use std::sync::Arc;

use serde_json::Value;

use crate::geometry::Point;
use crate::plan::{DoorKind, Feature, FloorId, LinkKind, Omission};

#[derive(Default)]
pub(crate) struct Building {
    /// One part for each feature of the file, so that a part's index is its feature's position.
    pub(crate) parts: Vec<Part>,
    /// Floors that the building has even if no part is on them.
    pub(crate) floors: Vec<String>,
    pub(crate) relations: Vec<Relation>,
    pub(crate) crs: Option<Value>,
    /// Whether there is no wall between any two rooms whose outlines touch.
    pub(crate) opens_touching: bool,
    /// Whether the file is OpenStreetMap's. There every room has an outline, so that all other
    /// ground is open ground; floors have numbers; and a door is a node of its rooms' outlines.
    pub(crate) is_osm: bool,
    pub(crate) modelled: Option<Box<Modelled>>,
}

/// What a model in three dimensions tells, and a drawing does not. Such a building is in metres.
/// Its floors are those of [`Building::floors`], in that order, and their names are never numbers
/// or ranges.
pub(crate) struct Modelled {
    pub(crate) main: FloorId,
    /// The faces of the walls on each floor. They only keep rooms that touch from being open to
    /// each other.
    pub(crate) walls: Vec<Vec<WallFace>>,
    pub(crate) stairways: Vec<Stairway>,
    pub(crate) omissions: Vec<Omission>,
}

#[derive(Clone, Copy)]
pub(crate) struct WallFace {
    pub(crate) line: [Point; 2],
    pub(crate) is_door: bool,
}

/// Stairs whose ends and length are known.
pub(crate) struct Stairway {
    /// The foot and the top.
    pub(crate) ends: [(FloorId, Point); 2],
    pub(crate) length: f64,
}

#[derive(Default)]
pub(crate) struct Part {
    pub(crate) purpose: Purpose,
    pub(crate) shapes: Vec<Shape>,
    /// The names of a room or a door. On a point that is no passage, they name the room around it.
    pub(crate) names: Vec<String>,
    /// The part's floors as the file spells them, such as `0;1`.
    pub(crate) level: Option<Box<str>>,
    /// Further floors, each with a separate copy of the part.
    pub(crate) repeat_on: Option<Box<str>>,
    /// The part's id in the file and, for a room or a passage, its properties.
    pub(crate) feature: Option<Arc<Feature>>,
}

impl Part {
    /// A part that differs from this one only in its shapes.
    pub(crate) fn with_shapes(&self, shapes: Vec<Shape>) -> Self {
        Self {
            purpose: self.purpose,
            shapes,
            names: self.names.clone(),
            level: self.level.clone(),
            repeat_on: self.repeat_on.clone(),
            feature: self.feature.clone(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shape {
    Point(Point),
    Line(Vec<Point>),
    /// The outer ring and then the holes. Each ends where it starts.
    Polygon(Vec<Vec<Point>>),
}

impl Shape {
    /// The shape's polylines or rings. A point is given as a polyline of one corner.
    pub(crate) fn lines(&self) -> impl Iterator<Item = &[Point]> {
        let (one, many) = match self {
            Self::Point(point) => (Some(std::slice::from_ref(point)), &[][..]),
            Self::Line(points) => (Some(&points[..]), &[][..]),
            Self::Polygon(rings) => (None, &rings[..]),
        };
        one.into_iter().chain(many.iter().map(Vec::as_slice))
    }

    pub(crate) fn points(&self) -> impl Iterator<Item = Point> {
        self.lines().flatten().copied()
    }

    /// The straight pieces of its lines. Some may have no length.
    pub(super) fn edges(&self) -> impl Iterator<Item = [Point; 2]> {
        self.lines().flat_map(|line| line.windows(2)).map(|two| [two[0], two[1]])
    }

    /// Whether the shape has no size, as a line of two equal points has none.
    pub(super) fn is_a_point(&self) -> bool {
        self.points().zip(self.points().skip(1)).all(|(a, b)| a == b)
    }

    pub(super) fn move_points(&mut self, moved: impl Fn(Point) -> Point) {
        let move_one = |point: &mut Point| *point = moved(*point);
        match self {
            Self::Point(point) => move_one(point),
            Self::Line(points) => points.iter_mut().for_each(move_one),
            Self::Polygon(rings) => rings.iter_mut().flatten().for_each(move_one),
        }
    }

    /// The shape's rings, if it is a polygon or a line that ends where it starts.
    pub(crate) fn rings(&self) -> Option<&[Vec<Point>]> {
        match self {
            Self::Line(points) if points.len() > 3 && points.first() == points.last() => {
                Some(std::slice::from_ref(points))
            }
            Self::Polygon(rings) => Some(rings),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Purpose {
    /// The file does not say what the part is. Its lines are taken for walls.
    #[default]
    Unknown,
    Wall,
    Room(Enclosure, Option<Shaft>),
    Passage(Passage),
    Flight(Flight),
    /// The outline of a building or a floor. It is left out if the plan draws its walls.
    Footprint,
}

/// What a room's outline means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Enclosure {
    /// The whole outline is a wall.
    Walled,
    /// A boundary that this room shares with another open-sided room is open, unless a door or a
    /// wall is drawn on it. OpenStreetMap's corridors are like this.
    OpenSided,
    /// The polygon is taken for a room only because it has a name. If it contains other rooms, it
    /// is a wing of the building and no room.
    Guessed,
    /// Stairs or a lift. With no passage on a floor, they are open to the room that they stand in.
    OpenIfShut,
    /// The polygon is solid, such as a column, unless a passage leads into it.
    SolidIfShut,
}

/// Marks a room as stairs or a lift. Shafts that overlap on neighbouring floors are linked if they
/// have the same `family`. In IMDF, for example, ramps and escalators are different families.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shaft {
    pub(crate) kind: LinkKind,
    pub(crate) family: &'static str,
}

impl Shaft {
    pub(crate) const STAIRS: Self = Self { kind: LinkKind::Stairs, family: "stairs" };
    pub(crate) const LIFT: Self = Self { kind: LinkKind::Lift, family: "lift" };
}

/// A door, or an open stretch of boundary.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Passage {
    /// The kind of door, or `None` for an open boundary.
    pub(crate) door: Option<DoorKind>,
    pub(crate) entrance: Entrance,
    /// The width that the file gives. It sets the size of a passage that is drawn as a point. It is
    /// also the width that is reported for such a door, and for a door of an IFC model.
    pub(crate) width: Option<f64>,
    /// The thickness of the wall that it goes through, if the file shows that.
    pub(crate) thickness: Option<f64>,
}

impl Passage {
    pub(crate) const OPEN: Self =
        Self { door: None, entrance: Entrance::No, width: None, thickness: None };
    pub(crate) const DOOR: Self = Self { door: Some(DoorKind::Plain), ..Self::OPEN };
}

/// Whether a passage leads to the outside, from whatever floor it is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Entrance {
    No,
    BothWays,
    /// It lets no one in, like a fire exit.
    ExitOnly,
}

/// Steps that are drawn as a line, or a lift that is drawn as a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Flight {
    pub(crate) kind: LinkKind,
    /// Whether the line starts on the lower floor, if the file says.
    pub(crate) rises: Option<bool>,
    /// Whether it can be taken only from the line's start to its end.
    pub(crate) is_one_way: bool,
    /// The door that a lift's point is tagged as too.
    pub(crate) door: Option<Passage>,
}

/// Stairs or a lift that the file states as a list of rooms and doors.
pub(crate) struct Relation {
    pub(crate) kind: LinkKind,
    /// The indices of the parts, in the order in which they are passed.
    pub(crate) parts: Vec<usize>,
    pub(crate) is_one_way: bool,
}
