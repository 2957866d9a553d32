//! The command, run as a user runs it.

mod explain;
mod floors;
mod limits;
mod manual;
mod maps;
mod pictures;
mod solve;
mod stress;
mod support;
