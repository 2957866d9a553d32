//! The commands, and the choice among them.

use std::io::{self, IsTerminal, Write};

use clap::{CommandFactory, Parser, Subcommand};

use crate::failure::Failure;
use crate::outcome::Outcome;
use crate::{
    check, doors, draw, explain, fix, generate, list, manual, output, rooms, route, solve, stress,
};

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
    List(list::Options),
    Route(route::Options),
    Rooms(rooms::Options),
    Doors(doors::Options),
    Check(check::Options),
    Fix(fix::Options),
    Draw(draw::Options),
    Explain(explain::Options),
    Gen(generate::Options),
    Stress(stress::Options),
    Completions(manual::Completions),
    Man(manual::ManPage),
}

pub(crate) fn run() -> Result<Outcome, Failure> {
    if std::env::args_os().len() > 1 {
        let command = match Cli::try_parse() {
            Ok(cli) => cli.command,
            Err(slip) if slip.use_stderr() => slip.exit(),
            // The help or the version, which clap would not tell us that it failed to print.
            Err(text) => {
                return Ok(text
                    .print()
                    .and_then(|()| io::stdout().flush())
                    .map(|()| Outcome::Success)
                    .map_err(output::blamed)?);
            }
        };
        return match command {
            Command::Solve(command) => command.run(),
            Command::List(command) => command.run(),
            Command::Route(command) => command.run(),
            Command::Rooms(command) => command.run(),
            Command::Doors(command) => command.run(),
            Command::Check(command) => command.run(),
            Command::Fix(command) => command.run(),
            Command::Draw(command) => command.run(),
            Command::Explain(command) => command.run(),
            Command::Gen(command) => command.run(),
            Command::Stress(command) => command.run(),
            Command::Completions(command) => command.run(Cli::command()),
            Command::Man(_) => manual::print_man_page(Cli::command()),
        };
    }
    if io::stdin().is_terminal() {
        Cli::command().print_help().map_err(output::blamed)?;
        return Ok(Outcome::Success);
    }
    solve::Options::default().run()
}
