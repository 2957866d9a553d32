//! STEP files (ISO 10303-21), which IFC models are written in.
//!
//! A file is a list of numbered *entities*, whose attributes refer to each other:
//!
//! ```text
//! #7=IFCCARTESIANPOINT((0.,2.5,0.));
//! #8=IFCAXIS2PLACEMENT3D(#7,$,$);
//! ```
//!
//! Most of a model is furniture and door handles. So `statements` only finds where each entity
//! starts, and `file` splits an entity into its attributes when it is asked for. Nothing here is
//! recursive.

mod fault;
mod file;
mod lists;
mod statements;
mod strings;
#[cfg(test)]
mod tests;

pub(super) use fault::{Decoded, Fault, Faults};
pub(super) use file::{Entity, File, Value};
pub(super) use statements::{EntityId, starts_as_step};
