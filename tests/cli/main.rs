//! The command, run as a user runs it.

mod floors;
mod learners;
mod limits;
mod manual;
mod maps;
mod pictures;
mod solve;
mod support;
