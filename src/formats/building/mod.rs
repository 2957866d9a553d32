//! Turns a building as people draw it into a plan. `docs/buildings.md` gives the rules.
//!
//! The readers of GeoJSON, OpenStreetMap, IMDF and IFC only fill a [`Building`]; all the geometry
//! is done here, in units of length (metres, if the file is in degrees). The steps are:
//!
//! 1. `floors` and `scale` find the floors, and the size of a metre. `settle` decides what a few
//!    parts are.
//! 2. `drawn_floor` sorts the parts by floor, into rooms, walls, passages and names.
//! 3. `finish` turns each floor into segments. It trims the rooms' `outlines`, opens those that are
//!    `touching`, closes the `slits` between them, and cuts the `doorways`. Each door's shape has
//!    some `readings`, and `placement` picks the one that best fits a wall.
//! 4. `assembly` joins the floors by their `joints`, keeps the `sites` of different
//!    buildings apart, and makes the plan.

mod assembly;
mod assumptions;
mod crs;
mod door_box;
mod doorways;
mod drawn_floor;
mod drawn_opening;
mod finish;
mod flights;
mod floors;
mod joints;
mod model;
mod outlines;
mod placement;
mod readings;
mod scale;
mod settle;
mod sites;
mod slits;
mod stairs;
mod storey;
mod surroundings;
#[cfg(test)]
mod tests;
mod touching;
mod wall_opening;

pub(crate) use crs::crs_code;
pub(crate) use model::{
    Building, Enclosure, Entrance, Flight, Modelled, Part, Passage, Purpose, Relation, Shaft,
    Shape, Stairway, WallFace,
};
