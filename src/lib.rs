//! The fewest doors from here to there, on any map of walls and doors.
//!
//! Moving inside a room is free and a door costs 1. So the rooms are found once, and each
//! question is then a search over them. Stairs, teleports and one-way walls are *links*, which cost
//! no door.
//!
//! ```
//! use fewdoors::{MapReader, Rooms};
//!
//! let map = MapReader::new().read(&b"#######\n#A+.+B#\n#######"[..])?;
//! let rooms = Rooms::new(&map.plan)?;
//! assert_eq!(rooms.fewest_doors(rooms.place("A")?, rooms.place("B")?), Some(2));
//! # Ok::<(), fewdoors::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | do what the command does: list, open, check and fix maps, with notes | [`Project`], [`View`] |
//! | read a map, or build one | [`MapReader`], [`Plan`] |
//! | read a module, or any input of several maps | [`Atlas`], [`Folder`] |
//! | count doors, and list rooms | [`Rooms`] |
//! | find a path, or the faults of a map | [`Rooms::route`], [`Rooms::check`] |
//! | find the shortest walk, or the way out of every room | [`Walking`], [`Rooms::ways_out`] |
//! | find a route from one scene of a module to another | [`View::journey`] |
//! | fix those faults in its file | [`Atlas::mend`] |
//! | take the measures of space syntax | [`Rooms::analyse`] |
//! | draw it | [`Picture`] |
//! | write results as text, JSON, CSV, GeoJSON, DOT or GraphML | [`report`] |
//! | count doors on a grid of any size, fastest | [`GridPlan`], [`GridRooms`] |
//! | work with the contest problem POJ 2049 | [`judge`] |
//!
//! Results implement serde's `Serialize`, with the names of their Rust fields. That is not the JSON
//! of the command, which [`report`] writes.
//!
//! The library never prints or exits. It has three features, all on by default:
//!
//! | Feature | Adds |
//! |---|---|
//! | `fs` | Inputs by their paths, and fixing files in place |
//! | `png` | Pictures as PNG |
//! | `cli` | The `fewdoors` command, which needs the other two |

/// Runs the README's Rust examples as tests.
#[cfg(all(doctest, feature = "fs"))]
#[doc = include_str!("../README.md")]
struct Readme;

/// `write!` to a `String`, which cannot fail.
macro_rules! put {
    ($text:expr, $($format:tt)*) => {{
        use std::fmt::Write as _;
        let _ = write!($text, $($format)*);
    }};
}

mod base;
mod check;
mod draw;
mod fix;
mod floor;
mod formats;
mod geometry;
mod graph;
#[doc(hidden)]
pub mod internal;
pub mod judge;
mod plan;
mod project;
pub mod report;
mod rooms;
mod route;
mod space_syntax;
#[cfg(test)]
mod testing;

pub use base::error::{Error, Malformed, Position, Result};
pub use base::note::{Note, NoteKind};
pub use base::printable::printable;
pub use check::{Finding, FindingKind, Report, Severity};
pub use draw::{JourneyPicture, Picture};
pub use fix::{Edit, Fix, Fixed, FixedMap, Obstacle, Repair};
pub use formats::{Atlas, Folder, Format, Map, MapReader};
pub use geometry::Point;
pub use judge::grid::GridRooms;
pub use plan::{Art, Axis, Cell, DoorId, DoorKind, FloorId, GridPlan, LinkKind, Place, Plan};
pub use project::{
    Baseline, Drawn, Event, Input, OpenedMap, Options, PictureOptions, PlaceRef, Project, Question,
    Touching, View, WriteMode,
};
pub use rooms::{Avoid, Door, Link, Room, RoomId, Rooms, RouteBy, Walking};
pub use route::{Journey, Leg, NoRoute, Route, RouteLink, Stage, WayOut};
pub use space_syntax::{Analysis, Measures};
