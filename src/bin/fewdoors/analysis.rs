//! The options that say which rooms the measures are taken over.

use fewdoors::Analysis;
use fewdoors::report::Listing;

use crate::progress;

#[derive(clap::Args)]
pub(crate) struct Scope {
    /// Take the measures over the rooms within so many steps, as in integration R3
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    radius: Option<u32>,

    /// Leave the outside out of the graph that the measures are taken on
    #[arg(long)]
    no_outside: bool,
}

impl Scope {
    pub(crate) fn is_given(&self) -> bool {
        self.radius.is_some() || self.no_outside
    }

    pub(crate) fn measure<'a>(
        &self,
        listing: Listing<'a>,
        choice: bool,
    ) -> fewdoors::Result<Listing<'a>> {
        let mut analysis = Analysis::default();
        (analysis.choice, analysis.radius, analysis.no_outside) =
            (choice, self.radius, self.no_outside);
        listing.with_analysis(analysis, |done| {
            progress::describe(format!("finding choice, {:.0}% done", 100.0 * done));
        })
    }

    /// What a picture calls a measure.
    pub(crate) fn title(&self, column: &str) -> String {
        let radius = self.radius.map_or_else(String::new, |radius| format!(" R{radius}"));
        let without = if self.no_outside { ", without the outside" } else { "" };
        format!("{}{radius}{without}", column.replace('_', " "))
    }
}
