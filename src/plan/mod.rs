//! What a map is: a grid plan (whole numbers, along the axes), or a plan (any segments).

mod art;
mod door;
mod drawn;
mod floors;
mod footprint;
mod grid;
mod link;
mod place;
mod record;
mod segment;
mod space;

pub use art::Art;
pub(crate) use art::{Backdrop, Image};
pub use door::{DoorId, DoorKind};
pub(crate) use door::{Kinds, LeafId};
pub(crate) use drawn::Label;
pub use drawn::Plan;
pub(crate) use footprint::{Footprint, FootprintId};
pub use grid::{Axis, Cell, GridPlan};
pub(crate) use grid::{CellBox, Stroke};
pub use link::LinkKind;
pub(crate) use link::{Anchor, DrawnLink};
pub use place::{FloorId, Place};
pub(crate) use record::{Gauge, Record, Records, Sight};
pub(crate) use segment::{PatchId, RecordId, Role, Segment};
pub(crate) use space::{Feature, Join, Layout, Space, Stray};
