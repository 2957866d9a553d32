//! Plans of any segments.

use std::sync::Arc;

use super::door::Leaf;
use super::{
    Anchor, DoorId, DoorKind, DrawnLink, FloorId, Footprint, Gauge, Layout, LeafId, RecordId,
    Records, Role, Segment, Sight,
};
use crate::error::{Error, Result};
use crate::geometry::{Bounds, Point, Vector, median, significant};
use crate::limits::{COORDINATE, SEGMENTS};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct FloorPlan {
    pub(crate) name: Option<String>,
    pub(crate) segments: Vec<Segment>,
    /// Walls that bar no way. They part no rooms, but a gap beside one hides nothing.
    pub(crate) curtains: Vec<Segment>,
}

/// A name, and a point in the room that it names.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Label {
    pub(crate) name: String,
    pub(crate) at: Point,
    pub(crate) floor: FloorId,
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
    /// At least one.
    pub(crate) floors: Vec<FloorPlan>,
    /// The floor whose open ground is the outside, and the one that is being added to.
    pub(crate) main: FloorId,
    pub(crate) current: FloorId,
    pub(crate) segment_count: usize,
    pub(crate) leaves: Vec<Leaf>,
    pub(crate) labels: Vec<Label>,
    /// Symbols of a text grid that stand for a place, and name no room.
    pub(crate) marks: Vec<(char, Point)>,
    pub(crate) links: Vec<DrawnLink>,
    /// Where one may arrive by means that are not followed, such as a teleport from another map.
    pub(crate) ways_in: Vec<Anchor>,
    pub(crate) footprints: Vec<Footprint>,
    pub(crate) edge: Option<Bounds>,
    /// A point in each area of the main floor that is known to be rock.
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
    /// The member `crs` of a GeoJSON file, which passes through to the output.
    pub(crate) crs: Option<serde_json::Value>,
    pub(crate) one_way_walls: usize,
    pub(crate) records: Records,
    /// The record of each leaf, if the plan has a file.
    pub(crate) leaf_records: Vec<RecordId>,
    pub(crate) gauge: Option<Gauge>,
    /// Whether a wall under a door stops those who play on the map. Routes pass the door even so.
    pub(crate) walls_block_doors: bool,
    pub(crate) layout: Arc<Layout>,
}

impl Default for Plan {
    fn default() -> Self {
        Self::new()
    }
}

impl Plan {
    /// A plan of one floor with nothing on it, with y upward and a gap of 0.
    #[must_use]
    pub fn new() -> Self {
        Self {
            floors: vec![FloorPlan::default()],
            main: FloorId(0),
            current: FloorId(0),
            segment_count: 0,
            leaves: Vec::new(),
            labels: Vec::new(),
            marks: Vec::new(),
            links: Vec::new(),
            ways_in: Vec::new(),
            footprints: Vec::new(),
            edge: None,
            rock: Vec::new(),
            buried: false,
            start: None,
            target: None,
            gap: 0.0,
            scale: Point::new(1.0, 1.0),
            unit: "",
            y_down: false,
            title: None,
            crs: None,
            one_way_walls: 0,
            records: Records::default(),
            leaf_records: Vec::new(),
            gauge: None,
            walls_block_doors: false,
            layout: Arc::default(),
        }
    }

    /// Adds a wall between two points.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] if an end is too far out, [`Error::Limit`] if the plan is full.
    pub fn add_wall(&mut self, from: impl Into<Point>, to: impl Into<Point>) -> Result<&mut Self> {
        self.add_line(&[from.into(), to.into()], Role::Wall(self.next_record()))?;
        Ok(self)
    }

    /// Adds a wall that can be crossed at no cost, but only from its left: the side to which it
    /// would turn from x towards y. An ordinary wall in the same place wins.
    ///
    /// # Errors
    /// As [`add_wall`](Self::add_wall).
    pub fn add_one_way_wall(
        &mut self,
        from: impl Into<Point>,
        to: impl Into<Point>,
    ) -> Result<&mut Self> {
        self.add_line(&[from.into(), to.into()], Role::OneWay(self.next_record()))?;
        self.one_way_walls += 1;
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
        let leaf = LeafId(self.leaves.len() as u32);
        self.add_line(&[from.into(), to.into()], Role::Leaf(leaf))?;
        self.add_leaf([kind], None);
        Ok(leaf.door())
    }

    /// Gives the map an edge: the upright rectangle with these opposite corners. A wall that runs
    /// to it cannot be walked round. It divides only the open ground, on every floor.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] if a corner is too far out, [`Error::Invalid`] if it has no area.
    pub fn set_edge(
        &mut self,
        corner: impl Into<Point>,
        opposite: impl Into<Point>,
    ) -> Result<&mut Self> {
        let edge = Bounds::around([corner.into().checked()?, opposite.into().checked()?]);
        if edge.depth_of(edge.centre()) <= 0.0 {
            return Err(Error::Invalid("the edge of a map must have a width and a height".into()));
        }
        self.edge = Some(edge);
        Ok(self)
    }

    /// Names the room that a point lies in. A blank name is ignored.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] if the point is too far out.
    pub fn add_name(&mut self, name: &str, at: impl Into<Point>) -> Result<&mut Self> {
        let label =
            Label { name: name.trim().to_owned(), at: at.into().checked()?, floor: self.current };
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

    /// The name of its coordinate system: the one that its file gives, or else `EPSG:4326` if it is
    /// in longitude and latitude.
    #[must_use]
    pub fn crs(&self) -> Option<&str> {
        let named = self.crs.as_ref().and_then(|crs| crs["properties"]["name"].as_str());
        named.or((self.scale != Point::new(1.0, 1.0)).then_some("EPSG:4326"))
    }

    /// Starts a door, and gives the role for its segments.
    pub(crate) fn add_leaf(
        &mut self,
        kinds: impl IntoIterator<Item = DoorKind>,
        name: Option<String>,
    ) -> Role {
        self.leaves.push(Leaf { kinds: kinds.into_iter().collect(), name: name.map(Into::into) });
        Role::Leaf(LeafId(self.leaves.len() as u32 - 1))
    }

    /// The record in the file that a segment of this role came from.
    pub(crate) fn shrink_to_fit(&mut self) {
        self.floors.iter_mut().for_each(|floor| floor.segments.shrink_to_fit());
        self.leaves.shrink_to_fit();
        self.records.all.shrink_to_fit();
    }

    pub(crate) fn record_of(&self, role: Role) -> Option<RecordId> {
        match role {
            Role::Wall(record) | Role::OneWay(record) | Role::Open(record) => Some(record),
            Role::Leaf(leaf) => self.leaf_records.get(leaf.0 as usize).copied(),
            Role::Fence | Role::Patch(_) => None,
        }
    }

    pub(crate) fn record_name(&self, role: Role) -> Option<String> {
        self.records.name(self.record_of(role)?)
    }

    pub(crate) fn sight(&self, role: Role) -> Sight {
        match role {
            Role::Leaf(leaf) if self.leaves[leaf].kinds.has(DoorKind::SeeThrough) => Sight::Window,
            _ => self.record_of(role).map_or(Sight::Opaque, |record| self.records.sight(record)),
        }
    }

    /// Where a map has no cells, its median door stands for one. That is ten gaps by default.
    pub(crate) fn gauge(&self) -> Gauge {
        self.gauge.unwrap_or_else(|| Gauge::of_cell(self.door_length().unwrap_or(10.0 * self.gap)))
    }

    /// A length with its unit, for a person.
    pub(crate) fn measured(&self, length: f64) -> String {
        let number = significant(length, 3).to_string();
        let unit = if number == "1" { self.unit.trim_end_matches('s') } else { self.unit };
        format!("{number} {unit}").trim_end().to_owned()
    }

    /// A number for a wall that stands in no file's list.
    fn next_record(&self) -> RecordId {
        RecordId(self.segment_count as u32)
    }

    pub(crate) fn segments(&self) -> impl Iterator<Item = &Segment> {
        self.floors.iter().flat_map(|floor| &floor.segments)
    }

    /// Adds the segments of a polyline, but for those of no length.
    pub(crate) fn add_line(&mut self, points: &[Point], role: Role) -> Result<()> {
        for pair in points.windows(2) {
            let ends = [pair[0].checked()?, pair[1].checked()?];
            if ends[0] != ends[1] {
                SEGMENTS.check(self.segment_count + 1)?;
                self.segment_count += 1;
                self.floors[self.current.index()].segments.push(Segment { ends, role });
            }
        }
        Ok(())
    }

    pub(crate) fn add_curtain(&mut self, ends: [Point; 2], record: RecordId) -> Result<()> {
        if ends[0] != ends[1] {
            SEGMENTS.check(self.segment_count + 1)?;
            self.segment_count += 1;
            self.floors[self.current.index()]
                .curtains
                .push(Segment { ends, role: Role::Wall(record) });
        }
        Ok(())
    }

    pub(crate) fn distance(&self, from: Point, to: Point) -> f64 {
        (to - from).scaled(self.scale).length()
    }

    pub(crate) fn bounds(&self) -> Bounds {
        Bounds::around(self.segments().flat_map(|segment| segment.ends))
    }

    /// The median length of the doors, if there are any. The segments of a polyline count as one.
    pub(crate) fn door_length(&self) -> Option<f64> {
        let continues = |a: &Segment, b: &Segment| a.role == b.role && a.ends[1] == b.ends[0];
        let lines = self.floors.iter().flat_map(|floor| floor.segments.chunk_by(continues));
        let doors = lines.filter(|line| line[0].role.is_leaf());
        median(
            doors.map(|line| {
                line.iter().map(|part| self.distance(part.ends[0], part.ends[1])).sum()
            }),
        )
    }

    /// The size of the plan's details: its median door, or else its median wall, or else 1.
    pub(crate) fn detail(&self) -> f64 {
        let walls =
            || median(self.segments().map(|wall| self.distance(wall.ends[0], wall.ends[1])));
        self.door_length().or_else(walls).unwrap_or(1.0)
    }
}
