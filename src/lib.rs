//! The fewest doors from here to there, on any map of walls and doors.

/// `write!` to a `String`, which cannot fail.
macro_rules! put {
    ($text:expr, $($format:tt)*) => {{
        use std::fmt::Write as _;
        let _ = write!($text, $($format)*);
    }};
}

mod audit;
mod contest;
mod draw;
mod error;
mod formats;
mod graph;
mod limits;
mod parallel;
mod plan;
mod rooms;
mod route;
mod search;
#[cfg(test)]
mod testing;
mod words;

pub use audit::{Finding, FindingKind, Report};
pub use draw::Picture;
pub use error::{Error, Malformed, Position, Result};
pub use formats::{Format, Map, MapReader};
pub use graph::Measures;
pub use plan::{Axis, Cell, DoorId, DoorKind, GridPlan, Plan, Point};
pub use rooms::{Avoid, Door, GridRooms, Place, Room, RoomId, Rooms};
pub use route::{NoRoute, Route};
pub use words::printable;

/// The contest problem POJ 2049, "Finding Nemo": its format, its searches and its test cases.
pub mod judge {
    pub use crate::contest::{Generator, Trial};
    pub use crate::formats::judge::{Dialect, Reader};
    pub use crate::plan::Case;
    pub use crate::search::{Explanation, Method, Trace, solve};
}
