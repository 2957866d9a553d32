//! The parts that a [`Plan`](super::Plan) is made of.

use super::door::Leaf;
use super::{FloorId, Gauge, RecordId, Records, Ruler, Segment};
use crate::geometry::{Bounds, Point};

/// The walls and doors, floor by floor.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Geometry {
    /// There is at least one floor.
    pub(crate) floors: Vec<FloorPlan>,
    /// The floor whose open ground is the outside.
    pub(crate) main: FloorId,
    pub(crate) leaves: Vec<Leaf>,
    /// The number of segments and curtains on all floors.
    pub(super) segment_count: usize,
}

impl Default for Geometry {
    fn default() -> Self {
        let floors = vec![FloorPlan::default()];
        Self { floors, main: FloorId(0), leaves: Vec::new(), segment_count: 0 }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct FloorPlan {
    pub(crate) name: Option<String>,
    pub(crate) segments: Vec<Segment>,
    /// Walls that can be walked through. They divide no rooms, and are kept only because a leak
    /// beside one may be deliberate.
    pub(crate) curtains: Vec<Segment>,
    /// The segments of the leaves that can be passed only from their left. They are among
    /// `segments` too.
    pub(crate) one_way_doors: Vec<Segment>,
}

/// The points that have a name or a purpose.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Places {
    pub(crate) labels: Vec<Label>,
    /// Symbols of a text grid, such as `@`, that stand for a place but name no room.
    pub(crate) marks: Vec<(char, Point)>,
    pub(crate) start: Option<Point>,
    pub(crate) target: Option<Point>,
}

/// A name, and a point in the room that it names.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Label {
    pub(crate) name: String,
    pub(crate) at: Point,
    pub(crate) floor: FloorId,
}

/// What lies around and between the rooms.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Surroundings {
    /// The map's edge. A wall that runs to it cannot be walked round.
    pub(crate) edge: Option<Bounds>,
    /// At least one point in each face of the main floor that is known to be solid rock.
    pub(crate) rock: Vec<Point>,
    /// Whether all that lies around the plan is rock. The place `outside` then means the start.
    pub(crate) is_buried: bool,
}

/// What the coordinates mean.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Units {
    /// The unit of length, such as `pixels`. Empty if it is not known.
    pub(crate) name: &'static str,
    /// The length of a step of 1 in x and in y. Both are 1, except for longitude and latitude.
    pub(crate) scale: Point,
    /// The unit that the file gives for distances, if that is not `name`.
    pub(crate) ruler: Option<Ruler>,
    pub(crate) y_down: bool,
    /// The member `crs` of a GeoJSON file, which passes through to the output.
    pub(crate) crs: Option<serde_json::Value>,
    /// The size of a grid cell and of a pixel, if the format has them.
    pub(crate) gauge: Option<Gauge>,
    /// Whether the file does not give the size of a cell, so that the gauge is a guess.
    pub(crate) is_cell_assumed: bool,
    /// Whether the map is built of whole grid cells, so that its walls can have no leak.
    pub(crate) has_whole_cells: bool,
}

impl Default for Units {
    fn default() -> Self {
        Self {
            name: "",
            scale: Point::new(1.0, 1.0),
            ruler: None,
            y_down: false,
            crs: None,
            gauge: None,
            is_cell_assumed: false,
            has_whole_cells: false,
        }
    }
}

impl Units {
    /// Whether the map is for play on a virtual tabletop.
    pub(crate) fn is_tabletop(&self) -> bool {
        self.gauge.is_some()
    }

    pub(crate) fn whole_cells() -> Self {
        Self { name: "cells", has_whole_cells: true, ..Self::default() }
    }
}

/// What is known of the file that the plan was read from.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct SourceFacts {
    pub(crate) title: Option<String>,
    pub(crate) records: Records,
    /// The record of each leaf. It is empty for a plan that has no file.
    pub(crate) leaf_records: Vec<RecordId>,
    pub(crate) one_way_walls: usize,
    /// Whether the map's own program lets a wall under a door block that door, as Foundry does.
    /// Routes pass the door even so.
    pub(crate) walls_block_doors: bool,
}
