//! The options that say how a route is chosen and measured.

use fewdoors::{RouteBy, Walking};

use crate::arguments::one_of;

#[derive(clap::Args)]
pub(crate) struct WalkOptions {
    /// Take the route with the fewest doors, or the shortest walk whatever its doors
    #[arg(long, default_value = "doors", value_parser = one_of(&[RouteBy::Doors, RouteBy::Distance], name_of))]
    by: RouteBy,

    #[command(flatten)]
    stairs: Stairs,
}

#[derive(clap::Args)]
pub(crate) struct Stairs {
    /// The distance that stairs add for each floor, in the map's unit [default: 7 metres, or 0 with
    /// no real unit]
    #[arg(long, value_name = "LENGTH", allow_negative_numbers = true)]
    stair_length: Option<f64>,
}

fn name_of(by: RouteBy) -> &'static str {
    if by == RouteBy::Distance { "distance" } else { "doors" }
}

impl WalkOptions {
    pub(crate) fn walking(&self) -> Walking {
        let mut walking = self.stairs.walking();
        walking.by = self.by;
        walking
    }
}

impl Stairs {
    pub(crate) fn walking(&self) -> Walking {
        let mut walking = Walking::default();
        walking.stair_length = self.stair_length;
        walking
    }
}
