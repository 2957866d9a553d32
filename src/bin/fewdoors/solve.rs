//! `fewdoors solve`.

use fewdoors::judge::{self, Dialect, Method};

use crate::arguments::one_of;
use crate::failure::Failure;
use crate::input_path::InputPath;
use crate::judge_input;
use crate::outcome::Outcome;
use crate::output::Stdout;

/// Print the fewest doors for each case of judge input (POJ 2049), or -1
#[derive(clap::Args, Default)]
#[command(after_help = "Example:\n  fewdoors solve --method dfs examples/finding-nemo.in")]
pub(crate) struct Options {
    /// Judge input; `-`, or no file, is standard input
    #[arg(value_name = "FILE")]
    files: Vec<InputPath>,

    /// How to search: cell by cell (dfs, queue, deque), or by rooms
    #[arg(long, default_value = "rooms", value_parser = one_of(Method::ALL, Method::name))]
    method: Method,

    /// Whether `-1 -1` ends the cases or a count comes first [default: detected]
    #[arg(long, value_parser = one_of(Dialect::ALL, Dialect::name))]
    dialect: Option<Dialect>,

    /// Refuse input that breaks the judge's promises: walls within 1..199, doors on walls, the
    /// target on no wall
    #[arg(long)]
    strict: bool,
}

impl Options {
    pub(crate) fn run(mut self) -> Result<Outcome, Failure> {
        if self.files.is_empty() {
            self.files.push(InputPath::standard());
        }
        for file in &self.files {
            judge_input::read(file, self.dialect, self.strict, |reader| {
                judge::solve(reader, self.method, Stdout)
            })?;
        }
        Ok(Outcome::Success)
    }
}
