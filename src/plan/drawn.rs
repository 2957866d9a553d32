//! Plans whose walls and doors are segments at any angle.

use std::sync::Arc;

use super::door::{Leaf, LeafWidth};
use super::parts::{Geometry, Label, Places, SourceFacts, Surroundings, Units};
use super::{
    BuildingFacts, DoorId, DoorKind, Feature, FloorId, Gauge, LeafId, Links, RecordId, Role, Ruler,
    Segment, Sight,
};
use crate::base::error::{Error, Result};
use crate::base::limits::{COORDINATE, SEGMENTS};
use crate::base::words::with_unit;
use crate::geometry::{Bounds, Point, Vector, median, significant};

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
    pub(crate) geometry: Geometry,
    pub(crate) places: Places,
    pub(crate) links: Links,
    pub(crate) ground: Surroundings,
    pub(crate) units: Units,
    pub(crate) source: SourceFacts,
    pub(crate) building: Arc<BuildingFacts>,
    pub(crate) gap: f64,
    /// The floor that walls, doors and names are added to.
    pub(super) current_floor: FloorId,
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
            geometry: Geometry::default(),
            places: Places::default(),
            links: Links::default(),
            ground: Surroundings::default(),
            units: Units::default(),
            source: SourceFacts::default(),
            building: Arc::default(),
            gap: 0.0,
            current_floor: FloorId(0),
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

    /// Adds a wall that can be crossed at no cost, but only from its left side. Left is a quarter
    /// turn from x towards y: if the wall runs towards larger x, its left is the side of larger y.
    /// An ordinary wall in the same place overrides this one.
    ///
    /// # Errors
    /// As [`add_wall`](Self::add_wall).
    pub fn add_one_way_wall(
        &mut self,
        from: impl Into<Point>,
        to: impl Into<Point>,
    ) -> Result<&mut Self> {
        self.add_line(&[from.into(), to.into()], Role::OneWay(self.next_record()))?;
        self.source.one_way_walls += 1;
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
        let leaf = LeafId(self.geometry.leaves.len() as u32);
        self.add_line(&[from.into(), to.into()], Role::Leaf(leaf))?;
        self.add_leaf([kind], None);
        Ok(leaf.door())
    }

    /// Adds a door that can be passed only from its left side, as a
    /// [one-way wall](Self::add_one_way_wall) can. It costs 1, like any door.
    ///
    /// # Errors
    /// As [`add_wall`](Self::add_wall).
    pub fn add_one_way_door(
        &mut self,
        from: impl Into<Point>,
        to: impl Into<Point>,
        kind: DoorKind,
    ) -> Result<DoorId> {
        let ends = [from.into(), to.into()];
        let id = self.add_door(ends[0], ends[1], kind)?;
        self.make_one_way(Segment { ends, role: Role::Leaf(LeafId(id.0 - 1)) });
        Ok(id)
    }

    /// Lets a segment of a leaf on the current floor be passed only from its left.
    pub(crate) fn make_one_way(&mut self, leaf: Segment) {
        self.geometry.floors[self.current_floor.index()].one_way_doors.push(leaf);
    }

    /// Gives the map an edge: the axis-aligned rectangle with these opposite corners. A wall that
    /// reaches the edge cannot be walked round. The edge applies on every floor, and divides only
    /// the open ground, never a room.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] if a corner is too far out, [`Error::Invalid`] if the rectangle has no
    /// area.
    pub fn set_edge(
        &mut self,
        corner: impl Into<Point>,
        opposite: impl Into<Point>,
    ) -> Result<&mut Self> {
        let edge = Bounds::around([corner.into().checked()?, opposite.into().checked()?]);
        if edge.depth_of(edge.centre()) <= 0.0 {
            return Err(Error::Invalid("the edge of a map must have a width and a height".into()));
        }
        self.ground.edge = Some(edge);
        Ok(self)
    }

    /// Names the room that a point lies in. A blank name is ignored.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] if the point is too far out.
    pub fn add_name(&mut self, name: &str, at: impl Into<Point>) -> Result<&mut Self> {
        let name = name.trim().to_owned();
        let at = at.into().checked()?;
        if !name.is_empty() {
            self.places.labels.push(Label { name, at, floor: self.current_floor });
        }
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
    /// [`Error::Invalid`] unless the gap is from 0 to 10^15.
    pub fn set_gap(&mut self, gap: f64) -> Result<&mut Self> {
        if !(0.0..=COORDINATE as f64).contains(&gap) {
            return Err(Error::Invalid(format!(
                "the gap must be from 0 to the limit of 1e15, not {gap:?}"
            )));
        }
        self.gap = gap;
        Ok(self)
    }

    /// The name of the plan's coordinate system: the one that its file gives, or else `EPSG:4326`
    /// if the plan is in longitude and latitude.
    #[must_use]
    pub fn crs(&self) -> Option<&str> {
        let named = self.units.crs.as_ref().and_then(|crs| crs["properties"]["name"].as_str());
        let is_geographic = self.units.scale != Point::new(1.0, 1.0);
        named.or(is_geographic.then_some("EPSG:4326"))
    }

    /// Adds a door leaf that has no segments yet. Returns the role to give its segments.
    pub(crate) fn add_leaf(
        &mut self,
        kinds: impl IntoIterator<Item = DoorKind>,
        name: Option<String>,
    ) -> Role {
        self.geometry.leaves.push(Leaf {
            kinds: kinds.into_iter().collect(),
            name: name.map(Into::into),
            width: LeafWidth::Drawn,
        });
        Role::Leaf(LeafId(self.geometry.leaves.len() as u32 - 1))
    }

    /// Says what is known of the width of the leaf that was added last.
    pub(crate) fn set_leaf_width(&mut self, width: LeafWidth) {
        if let Some(leaf) = self.geometry.leaves.last_mut() {
            leaf.width = width;
        }
    }

    /// Frees the spare capacity of the plan's long lists. Call it once the plan is complete.
    pub(crate) fn shrink_to_fit(&mut self) {
        self.geometry.floors.iter_mut().for_each(|floor| floor.segments.shrink_to_fit());
        self.geometry.leaves.shrink_to_fit();
        self.source.records.all.shrink_to_fit();
    }

    /// The record in the file that a segment of this role came from.
    pub(crate) fn record_of(&self, role: Role) -> Option<RecordId> {
        match role {
            Role::Wall(record) | Role::OneWay(record) | Role::Open(record) => Some(record),
            Role::Leaf(leaf) => self.source.leaf_records.get(leaf.0 as usize).copied(),
            Role::Fence | Role::Patch(_) => None,
        }
    }

    /// The feature of a building that a leaf came from.
    pub(crate) fn feature_of(&self, leaf: LeafId) -> Option<&Feature> {
        self.building.feature(self.record_of(Role::Leaf(leaf))?)
    }

    pub(crate) fn record_name(&self, role: Role) -> Option<String> {
        self.source.records.name(self.record_of(role)?)
    }

    pub(crate) fn sight(&self, role: Role) -> Sight {
        match role {
            Role::Leaf(leaf) if self.geometry.leaves[leaf].kinds.has(DoorKind::SeeThrough) => {
                Sight::Window
            }
            _ => self
                .record_of(role)
                .map_or(Sight::Opaque, |record| self.source.records.sight(record)),
        }
    }

    /// The sizes that leaks are judged by. If the map has no grid, its median door stands for a
    /// cell. If it has no doors either, a cell is ten times the gap.
    pub(crate) fn gauge(&self) -> Gauge {
        self.units
            .gauge
            .unwrap_or_else(|| Gauge::of_cell(self.door_length().unwrap_or(10.0 * self.gap)))
    }

    /// The ruler for distances and widths.
    pub(crate) fn ruler(&self) -> Ruler {
        self.units.ruler.clone().unwrap_or_else(|| Ruler::new(self.units.name, 1.0))
    }

    /// A length to three significant digits, with its unit: `1 cell` or `2.35 metres`.
    pub(crate) fn measured(&self, length: f64) -> String {
        let unit = Some(self.units.name).filter(|name| !name.is_empty());
        with_unit(significant(length, 3), unit)
    }

    /// An unused record id, for a wall that is in no list of a file.
    fn next_record(&self) -> RecordId {
        RecordId(self.geometry.segment_count as u32)
    }

    pub(crate) fn segments(&self) -> impl Iterator<Item = &Segment> {
        self.geometry.floors.iter().flat_map(|floor| &floor.segments)
    }

    /// Whether a check can tell if it has leaks. With no gap it cannot, unless the plan is of whole
    /// cells, which leave no narrow opening.
    pub(crate) fn seeks_leaks(&self) -> bool {
        self.gap > 0.0 || self.units.has_whole_cells
    }

    /// Adds the segments of a polyline to the current floor. Segments of no length are skipped.
    pub(crate) fn add_line(&mut self, points: &[Point], role: Role) -> Result<()> {
        for pair in points.windows(2) {
            let ends = [pair[0].checked()?, pair[1].checked()?];
            if ends[0] != ends[1] {
                SEGMENTS.check(self.geometry.segment_count + 1)?;
                self.geometry.segment_count += 1;
                self.geometry.floors[self.current_floor.index()]
                    .segments
                    .push(Segment { ends, role });
            }
        }
        Ok(())
    }

    /// Adds a wall that can be walked through to the current floor, unless it has no length.
    pub(crate) fn add_curtain(&mut self, ends: [Point; 2], record: RecordId) -> Result<()> {
        if ends[0] != ends[1] {
            SEGMENTS.check(self.geometry.segment_count + 1)?;
            self.geometry.segment_count += 1;
            self.geometry.floors[self.current_floor.index()]
                .curtains
                .push(Segment { ends, role: Role::Wall(record) });
        }
        Ok(())
    }

    /// The distance in units of length, which are metres for a plan in degrees.
    pub(crate) fn distance(&self, from: Point, to: Point) -> f64 {
        (to - from).scaled(self.units.scale).length()
    }

    pub(crate) fn bounds(&self) -> Bounds {
        Bounds::around(self.segments().flat_map(|segment| segment.ends))
    }

    /// The median length of the doors, if there are any. A door that is a polyline counts once,
    /// with its whole length.
    pub(crate) fn door_length(&self) -> Option<f64> {
        let continues = |a: &Segment, b: &Segment| a.role == b.role && a.ends[1] == b.ends[0];
        let lines =
            self.geometry.floors.iter().flat_map(|floor| floor.segments.chunk_by(continues));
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
