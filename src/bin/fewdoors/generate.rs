//! `fewdoors gen`.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use fewdoors::judge::{Dialect, Generator};

use crate::arguments::one_of;
use crate::failure::Failure;
use crate::outcome::Outcome;
use crate::{handout, output, progress};

/// Write judge input, or a folder of tests to hand out. The same seed gives the same bytes on every
/// platform
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  fewdoors gen maze --seed 7 --size 12 --cases 3\n  fewdoors gen tests -o nemo-tests"
)]
pub(crate) struct Options {
    /// The family of cases, or `tests`. At the default size, all but campus and weave keep the
    /// judge's promises
    #[arg(value_parser = kinds())]
    kind: Kind,

    /// Picks the cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// The highest coordinate [default: 199; 12 for random]. For campus, the rooms
    /// [default: 1000000]; for weave, the walls each way [default: 100000]
    #[arg(long, value_name = "N")]
    size: Option<u32>,

    /// How many cases to write [default: 1]
    #[arg(long, value_name = "N")]
    cases: Option<usize>,

    /// Whether `-1 -1` ends the cases or a count comes first
    #[arg(long, default_value = "terminated", value_parser = one_of(Dialect::ALL, Dialect::name))]
    dialect: Dialect,

    /// For `tests`: the folder for NAME.in and NAME.ans
    #[arg(short, long, value_name = "DIR", required_if_eq("kind", "tests"), conflicts_with_all = ["size", "cases"])]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy)]
enum Kind {
    Family(Generator),
    Tests,
}

fn kinds() -> impl TypedValueParser<Value = Kind> {
    let names = Generator::ALL.iter().map(|family| family.name()).chain(["tests"]);
    PossibleValuesParser::new(names).map(|word| {
        Generator::ALL
            .iter()
            .copied()
            .find(|family| family.name() == word)
            .map_or(Kind::Tests, Kind::Family)
    })
}

impl Options {
    pub(crate) fn run(self) -> Result<Outcome, Failure> {
        progress::describe("generating");
        match (self.kind, &self.output) {
            (Kind::Tests, Some(folder)) => handout::write(folder, self.seed, self.dialect)?,
            (Kind::Family(family), None) => {
                let (cases, count) = (family.cases(self.seed, self.size)?, self.cases.unwrap_or(1));
                output::stream(|output| {
                    output.write_all(self.dialect.opening(count).as_bytes())?;
                    cases.take(count).try_for_each(|case| write!(output, "{case}"))?;
                    output.write_all(self.dialect.ending().as_bytes())
                })?;
            }
            _ => {
                return Err(Failure::usage(
                    "-o is for `gen tests`; other cases go to standard output",
                ));
            }
        }
        Ok(Outcome::Success)
    }
}
