//! The `fewdoors` command.

mod check;
mod draw;
mod explain;
mod failure;
mod generate;
mod input;
mod manual;
mod map;
mod output;
mod png;
mod progress;
mod rooms;
mod route;
mod save;
mod solve;
mod stress;
mod table;
#[path = "../../words.rs"]
mod words;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{CommandFactory, Parser, Subcommand};

use failure::Failure;

/// The fewest doors from here to there, on any map of walls and doors.
///
/// With no command, it solves the judge input on standard input.
#[derive(Parser)]
#[command(version, max_term_width = 100)]
#[command(after_help = "\
Example:
  fewdoors < examples/finding-nemo.in

Exit status: 0 success, 1 a negative result (no route, findings, a failing case), 2 bad input or usage.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Options),
    Route(route::Options),
    Rooms(rooms::Options),
    Check(check::Options),
    Draw(draw::Options),
    Explain(explain::Options),
    Gen(generate::Options),
    Stress(stress::Options),
    Completions(manual::Completions),
    Man(manual::ManPage),
}

/// How a command that ran to its end turned out.
#[derive(Clone, Copy)]
enum Outcome {
    Success = 0,
    /// No route, findings, or a failing case.
    Negative = 1,
}

impl Outcome {
    fn of(succeeded: bool) -> Self {
        if succeeded { Self::Success } else { Self::Negative }
    }
}

/// Parses one of a few named values.
fn one_of<T: Copy + Send + Sync + 'static>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().map(|&value| name(value))).try_map(move |word| {
        all.iter().copied().find(|&value| name(value) == word).ok_or("unknown value")
    })
}

fn run() -> Result<Outcome, Failure> {
    if std::env::args_os().len() > 1 {
        return match Cli::parse().command {
            Command::Solve(command) => command.run(),
            Command::Route(command) => command.run(),
            Command::Rooms(command) => command.run(),
            Command::Check(command) => command.run(),
            Command::Draw(command) => command.run(),
            Command::Explain(command) => command.run(),
            Command::Gen(command) => command.run(),
            Command::Stress(command) => command.run(),
            Command::Completions(command) => command.run(),
            Command::Man(_) => manual::print_man_page(),
        };
    }
    if io::stdin().is_terminal() {
        Cli::command().print_help()?;
        return Ok(Outcome::Success);
    }
    solve::Options::default().run()
}

fn main() -> ExitCode {
    let ended = run();
    progress::finish();
    ended.map_or_else(Failure::report, |outcome| ExitCode::from(outcome as u8))
}
