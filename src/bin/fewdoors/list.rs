//! `fewdoors list`.

use fewdoors::report::{self, Inventory};

use crate::failure::Failure;
use crate::input::Input;
use crate::outcome::Outcome;
use crate::output;
use crate::reading::ReadOptions;

/// List the maps in a file, a Foundry module, a pack, a folder or a zip
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fewdoors list examples")]
pub(crate) struct Options {
    /// A file, a folder or a zip; `-` is standard input
    #[arg(value_name = "PATH")]
    input: Input,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    reading: ReadOptions,
}

impl Options {
    pub(crate) fn run(self) -> Result<Outcome, Failure> {
        let atlas =
            self.input.atlas(&self.reading.reader()?).map_err(|error| self.input.blame(error))?;
        let inventory = Inventory::new(&atlas);
        output::print(|output| report::maps(output, output::layout(self.json), &inventory))?;
        let mut outcome = Outcome::Success;
        for error in atlas.faults().iter().chain(inventory.errors()) {
            self.input.complain(error);
            outcome = Outcome::Incomplete;
        }
        Ok(outcome)
    }
}
