//! The command, run as a user runs it.

mod maps;
mod solve;
mod support;
