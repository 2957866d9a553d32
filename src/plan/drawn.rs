//! Plans of any segments.

use super::door::Leaf;
use super::{Bounds, DoorId, DoorKind, Point, median};
use crate::error::{Error, Result};
use crate::limits::{COORDINATE, SEGMENTS};

/// What a segment is. Where several coincide, the first of these wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    /// Part of the leaf with this index.
    Leaf(u32),
    Wall,
    /// A wall that we put across the narrow opening with this index.
    Patch(u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Segment {
    pub(crate) ends: [Point; 2],
    pub(crate) role: Role,
}

/// A name, and a point in the room that it names.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Label {
    pub(crate) name: String,
    pub(crate) at: Point,
}

/// Walls and doors at any angle: the kind of map that people draw.
///
/// Build one here, or read one with [`MapReader`](crate::MapReader). Coordinates are within
/// ±10^15, and a plan holds up to 3,000,000 segments.
///
/// ```
/// use fewdoors::{DoorId, DoorKind, Plan};
///
/// let mut plan = Plan::new();
/// plan.add_wall([0.0, 0.0], [4.0, 3.0])?.add_name("Hall", [1.0, 2.0])?.set_gap(0.1)?;
/// assert_eq!(plan.add_door([0.8, 0.6], [1.6, 1.2], DoorKind::Secret)?, DoorId(1));
/// # Ok::<(), fewdoors::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub(crate) segments: Vec<Segment>,
    pub(crate) leaves: Vec<Leaf>,
    pub(crate) labels: Vec<Label>,
    /// A point in each area that is known to be rock.
    pub(crate) rock: Vec<Point>,
    /// Whether all that lies around the plan is rock, so that `outside` means the start.
    pub(crate) buried: bool,
    pub(crate) start: Option<Point>,
    pub(crate) target: Option<Point>,
    pub(crate) gap: f64,
    /// The length of a step of 1 in x and in y: not 1 for longitude and latitude.
    pub(crate) scale: Point,
    /// What lengths are counted in. May be empty.
    pub(crate) unit: &'static str,
    pub(crate) y_down: bool,
    pub(crate) title: Option<String>,
    pub(crate) one_way_walls: usize,
}

impl Default for Plan {
    fn default() -> Self {
        Self::new()
    }
}

impl Plan {
    /// A plan with nothing in it, with y upward and a gap of 0.
    #[must_use]
    pub fn new() -> Self {
        Self {
            segments: Vec::new(),
            leaves: Vec::new(),
            labels: Vec::new(),
            rock: Vec::new(),
            buried: false,
            start: None,
            target: None,
            gap: 0.0,
            scale: Point::new(1.0, 1.0),
            unit: "",
            y_down: false,
            title: None,
            one_way_walls: 0,
        }
    }

    /// Adds a wall between two points.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] if an end is too far out, [`Error::Limit`] if the plan is full.
    pub fn add_wall(&mut self, from: impl Into<Point>, to: impl Into<Point>) -> Result<&mut Self> {
        self.add_line(&[from.into(), to.into()], Role::Wall)?;
        Ok(self)
    }

    /// Adds a door between two points. It opens any wall that it lies on.
    ///
    /// # Errors
    /// As [`add_wall`](Self::add_wall).
    pub fn add_door(
        &mut self,
        from: impl Into<Point>,
        to: impl Into<Point>,
        kind: DoorKind,
    ) -> Result<DoorId> {
        self.add_line(&[from.into(), to.into()], Role::Leaf(self.leaves.len() as u32))?;
        self.add_leaf([kind], None);
        Ok(DoorId(self.leaves.len() as u32))
    }

    /// Names the room that a point lies in. A blank name is ignored.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] if the point is too far out.
    pub fn add_name(&mut self, name: &str, at: impl Into<Point>) -> Result<&mut Self> {
        let label = Label { name: name.trim().to_owned(), at: at.into().checked()? };
        self.labels.extend(Some(label).filter(|label| !label.name.is_empty()));
        Ok(self)
    }

    /// Openings narrower than this count as closed. Each format has its own default.
    #[must_use]
    pub fn gap(&self) -> f64 {
        self.gap
    }

    /// Sets the [`gap`](Self::gap).
    ///
    /// # Errors
    /// [`Error::Invalid`] unless it is from 0 to 10^15.
    pub fn set_gap(&mut self, gap: f64) -> Result<&mut Self> {
        if !(0.0..=COORDINATE as f64).contains(&gap) {
            return Err(Error::Invalid(format!(
                "the gap must be from 0 to the limit of 1e15, not {gap:?}"
            )));
        }
        self.gap = gap;
        Ok(self)
    }

    /// Starts a door, and gives the role for its segments.
    pub(crate) fn add_leaf(
        &mut self,
        kinds: impl IntoIterator<Item = DoorKind>,
        name: Option<String>,
    ) -> Role {
        self.leaves.push(Leaf { kinds: kinds.into_iter().collect(), name });
        Role::Leaf(self.leaves.len() as u32 - 1)
    }

    /// Adds the segments of a polyline, but for those of no length.
    pub(crate) fn add_line(&mut self, points: &[Point], role: Role) -> Result<()> {
        for pair in points.windows(2) {
            let ends = [pair[0].checked()?, pair[1].checked()?];
            if ends[0] != ends[1] {
                SEGMENTS.check(self.segments.len() + 1)?;
                self.segments.push(Segment { ends, role });
            }
        }
        Ok(())
    }

    pub(crate) fn distance(&self, from: Point, to: Point) -> f64 {
        (to - from).scaled(self.scale).length()
    }

    pub(crate) fn bounds(&self) -> Bounds {
        Bounds::around(self.segments.iter().flat_map(|segment| segment.ends))
    }

    /// The median length of the doors, if there are any. The segments of a polyline count as one.
    pub(crate) fn door_length(&self) -> Option<f64> {
        let lines = self.segments.chunk_by(|a, b| a.role == b.role && a.ends[1] == b.ends[0]);
        let doors = lines.filter(|line| line[0].role != Role::Wall);
        median(
            doors.map(|line| {
                line.iter().map(|part| self.distance(part.ends[0], part.ends[1])).sum()
            }),
        )
    }

    /// The size of the plan's details: its median door, or else its median wall, or else 1.
    pub(crate) fn detail(&self) -> f64 {
        let walls =
            || median(self.segments.iter().map(|wall| self.distance(wall.ends[0], wall.ends[1])));
        self.door_length().or_else(walls).unwrap_or(1.0)
    }
}
