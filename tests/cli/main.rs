//! The command, run as a user runs it.

mod maps;
mod pictures;
mod solve;
mod support;
