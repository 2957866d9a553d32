//! `fewdoors gen`.

use fewdoors::judge::Generator;

use crate::arguments::one_of;
use crate::failure::Failure;
use crate::outcome::Outcome;
use crate::{output, progress};

/// Write judge input. The same seed gives the same bytes on every platform
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fewdoors gen maze --seed 7 --size 12 --cases 3")]
pub(crate) struct Options {
    /// The family of cases. At the default size, all but campus and weave keep the judge's promises
    #[arg(value_parser = one_of(Generator::ALL, Generator::name))]
    kind: Generator,

    /// Picks the cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// The highest coordinate [default: 199; 12 for random]. For campus, the rooms
    /// [default: 1000000]; for weave, the walls each way [default: 100000]
    #[arg(long, value_name = "N")]
    size: Option<u32>,

    /// How many cases to write
    #[arg(long, value_name = "N", default_value_t = 1)]
    cases: usize,
}

impl Options {
    pub(crate) fn run(self) -> Result<Outcome, Failure> {
        let cases = self.kind.cases(self.seed, self.size)?;
        progress::describe("generating");
        output::stream(|output| {
            cases.take(self.cases).try_for_each(|case| write!(output, "{case}"))?;
            writeln!(output, "-1 -1")
        })?;
        Ok(Outcome::Success)
    }
}
