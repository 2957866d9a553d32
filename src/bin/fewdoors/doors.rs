//! `fewdoors doors`.

use fewdoors::Walking;
use fewdoors::report::Layout;

use crate::arguments::{layout_name, one_of};
use crate::failure::Failure;
use crate::map::MapOptions;
use crate::outcome::Outcome;
use crate::output;

/// List the doors and links, with their rooms and widths, and how many rooms each chokepoint cuts
/// off from the start
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fewdoors doors examples/clinic.geojson --format csv")]
pub(crate) struct Options {
    /// How to print them
    #[arg(long, default_value = "table", value_parser = one_of(LAYOUTS, layout_name))]
    format: Layout,

    #[command(flatten)]
    map: MapOptions,
}

const LAYOUTS: &[Layout] = &[Layout::Text, Layout::Csv, Layout::Json, Layout::GeoJson];

impl Options {
    pub(crate) fn run(self) -> Result<Outcome, Failure> {
        let view = self.map.view(Walking::default())?;
        let mut text = Vec::new();
        self.map.input.noting(|notes| view.write_doors(&mut text, self.format, notes))?;
        output::print(|output| output.write_all(&text))?;
        Ok(Outcome::Success)
    }
}
