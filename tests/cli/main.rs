//! The command, run as a user runs it.

mod analysis;
mod buildings;
mod check;
mod explain;
mod fix;
mod floors;
mod ifc;
mod imdf;
mod inputs;
mod limits;
mod manual;
mod maps;
mod modules;
mod osm;
mod packs;
mod pictures;
mod plans;
mod scenes;
mod solve;
mod stress;
mod support;
mod system;
mod walks;
