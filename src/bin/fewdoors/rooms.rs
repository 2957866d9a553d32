//! `fewdoors rooms`.

use fewdoors::View;
use fewdoors::report::{self, Layout};

use crate::analysis::{Scope, show_progress};
use crate::arguments::{layout_name, one_of};
use crate::failure::Failure;
use crate::map::MapOptions;
use crate::outcome::Outcome;
use crate::output;
use crate::walking::Stairs;

/// List the rooms, with the number of doors from the start to each
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  fewdoors rooms examples/clinic.geojson --measures --format csv"
)]
#[allow(clippy::struct_excessive_bools, reason = "each is a flag")]
pub(crate) struct Options {
    /// How to print them
    #[arg(long, default_value = "table", value_parser = one_of(LAYOUTS, layout_name))]
    format: Layout,

    /// Add the space-syntax measures: total and mean depth, relative asymmetry, integration,
    /// control, connectivity, node count
    #[arg(long)]
    measures: bool,

    /// Add the measures, with choice: the shortest ways between other rooms that pass through each
    #[arg(long)]
    choice: bool,

    #[command(flatten)]
    scope: Scope,

    /// Add each room's way out: the walk from its farthest point, the door that it leaves by, and
    /// whether there is a second way
    #[arg(long)]
    exits: bool,

    #[command(flatten)]
    stairs: Stairs,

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
        let view = self.map.view(self.stairs.walking())?;
        let has_measures = self.measures || self.choice || self.scope.is_given();
        let analysis = has_measures.then(|| self.scope.analysis(self.choice));
        let list = if self.exits { View::listing_with_exits } else { View::listing };
        let mut listing =
            self.map.input.noting(|notes| list(&view, analysis, &show_progress, notes))?;
        if self.all {
            listing = listing.with_bare_rooms();
        }
        output::print(|output| report::rooms(output, self.format, &listing))?;
        Ok(Outcome::Success)
    }
}
