//! What a map is: a grid plan (whole numbers, along the axes), or a plan (any segments).

mod art;
mod building;
mod door;
mod drawn;
mod floors;
mod footprint;
mod grid;
mod link;
mod parts;
mod place;
mod record;
mod ruler;
mod segment;

pub use art::Art;
pub(crate) use art::{Backdrop, Image};
pub(crate) use building::{
    BuildingFacts, Feature, Omission, Rival, SameRoom, Space, Stray, Subject, Survey,
};
pub use door::{DoorId, DoorKind};
pub(crate) use door::{Kinds, LeafId, LeafWidth};
pub use drawn::Plan;
pub(crate) use footprint::{Footprint, FootprintId, Outline};
pub use grid::{Axis, Cell, GridPlan};
pub(crate) use grid::{CellBox, Stroke};
pub use link::LinkKind;
pub(crate) use link::{Anchor, BrokenLink, Departure, LinkFault, Links, PlanLink};
pub(crate) use parts::{FloorPlan, Label, Units};
pub use place::{FloorId, Place};
pub(crate) use record::{Gauge, Record, Records, Sight};
pub(crate) use ruler::{FOOT, Ruler};
pub(crate) use segment::{PatchId, RecordId, Role, Segment};
