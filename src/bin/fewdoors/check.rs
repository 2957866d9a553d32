//! `fewdoors check`.

use fewdoors::{FindingKind, report};

use crate::arguments::one_of;
use crate::failure::Failure;
use crate::map::MapOptions;
use crate::outcome::Outcome;
use crate::output;

/// Report the leaks, bypassed doors and unreachable rooms of a map. Exits 1 if there are any
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fewdoors check examples/leaky-inn.dd2vtt --ignore unreachable")]
pub(crate) struct Options {
    /// Leave out these kinds of finding
    #[arg(long, value_name = "KIND,...", value_delimiter = ',', value_parser = one_of(FindingKind::ALL, FindingKind::name))]
    ignore: Vec<FindingKind>,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    map: MapOptions,
}

impl Options {
    pub(crate) fn run(self) -> Result<Outcome, Failure> {
        let (rooms, from) = self.map.open()?;
        let mut report = rooms.check(from).map_err(|error| self.map.input.blame(error))?;
        report.findings.retain(|finding| !self.ignore.contains(&finding.kind));
        output::print(|output| report::check(output, output::layout(self.json), &rooms, &report))?;
        Ok(Outcome::of(report.findings.is_empty()))
    }
}
