//! The `fewdoors` command.

mod analysis;
mod arguments;
mod check;
mod cli;
mod doors;
mod draw;
mod explain;
mod failure;
mod fix;
mod generate;
mod handout;
mod input_path;
mod interrupts;
mod judge_input;
mod list;
mod manual;
mod map;
mod outcome;
mod output;
mod progress;
mod reading;
mod rooms;
mod route;
mod save;
mod solve;
mod stress;
mod tell;
mod walking;

use std::process::ExitCode;

use failure::Failure;

fn main() -> ExitCode {
    let ended = cli::run();
    progress::finish();
    ended.map_or_else(Failure::report, |outcome| ExitCode::from(outcome as u8))
}
