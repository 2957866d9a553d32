//! `fewdoors route`.

use fewdoors::report;

use crate::failure::Failure;
use crate::map::MapOptions;
use crate::outcome::Outcome;
use crate::walking::WalkOptions;
use crate::{output, tell};

/// Find the way between two places through the fewest doors, or the shortest walk
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  fewdoors route examples/keep.json --to Treasury --avoid secret"
)]
pub(crate) struct Options {
    /// Where to go: X,Y, `outside`, room:ID or a name from the map, perhaps with @FLOOR [default: a
    /// judge case's target]
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    to: Option<String>,

    /// The map that --to is in, by its number or name. The route may then pass through any scene
    #[arg(long, value_name = "N|NAME", requires = "to", allow_hyphen_values = true)]
    to_map: Option<String>,

    /// Print JSON, which has the path too
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    walk: WalkOptions,

    #[command(flatten)]
    map: MapOptions,
}

impl Options {
    pub(crate) fn run(self) -> Result<Outcome, Failure> {
        let view = self.map.view(self.walk.walking())?;
        if let (Some(map), Some(to)) = (&self.to_map, self.to.as_deref()) {
            let journey = self.map.input.noting(|notes| view.journey(map, &to.into(), notes))?;
            output::print(|output| report::journey(output, output::layout(self.json), &journey))?;
            return Ok(Outcome::of(journey.doors().is_some()));
        }
        let to = self.map.destination(&view, self.to.as_deref())?;
        let to = to.ok_or_else(|| Failure::usage("say where to go, with --to PLACE"))?;
        let mut notes = Vec::new();
        let route = view.route(to, &mut notes);
        output::print(|output| {
            report::route(output, output::layout(self.json), view.rooms(), &route)
        })?;
        tell::notes(&self.map.input.to_string(), &notes);
        Ok(Outcome::of(route.is_ok()))
    }
}
