//! The command, run as a user runs it.

mod learners;
mod limits;
mod manual;
mod maps;
mod pictures;
mod solve;
mod support;
