//! `fewdoors rooms`.

use fewdoors::report::{self, Layout, Listing};

use crate::analysis::Scope;
use crate::arguments::{layout_name, one_of};
use crate::failure::Failure;
use crate::map::MapOptions;
use crate::outcome::Outcome;
use crate::output;

/// List the rooms, with the number of doors from the start to each
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  fewdoors rooms examples/clinic.geojson --measures --format csv"
)]
pub(crate) struct Options {
    /// How to print them
    #[arg(long, default_value = "table", value_parser = one_of(LAYOUTS, layout_name))]
    format: Layout,

    /// Add the space-syntax measures: total and mean depth, relative asymmetry, integration, control, connectivity, node count
    #[arg(long)]
    measures: bool,

    /// Add the measures, with choice: the shortest ways between other rooms that pass through each
    #[arg(long)]
    choice: bool,

    #[command(flatten)]
    scope: Scope,

    /// Also list the areas that have no door and no name
    #[arg(long)]
    all: bool,

    #[command(flatten)]
    map: MapOptions,
}

const LAYOUTS: &[Layout] =
    &[Layout::Text, Layout::Csv, Layout::Json, Layout::GeoJson, Layout::Dot, Layout::GraphMl];

impl Options {
    pub(crate) fn run(self) -> Result<Outcome, Failure> {
        let (rooms, from) = self.map.open()?;
        self.map.note_solid_start(&rooms, from);
        let mut listing = Listing::new(&rooms, from);
        if self.all {
            listing = listing.with_bare_rooms();
        }
        if self.measures || self.choice || self.scope.is_given() {
            listing = self
                .scope
                .measure(listing, self.choice)
                .map_err(|error| self.map.input.blame(error))?;
        }
        output::print(|output| report::rooms(output, self.format, &listing))?;
        Ok(Outcome::Success)
    }
}
