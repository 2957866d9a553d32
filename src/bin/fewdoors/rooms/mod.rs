//! `fewdoors rooms`.

mod dot;
mod json;
mod tabular;

use fewdoors::{Measures, Point, Room, Rooms};

use crate::Outcome;
use crate::failure::Failure;
use crate::map::MapOptions;
use crate::output;

/// List the rooms, with the number of doors from the start to each
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  fewdoors rooms examples/clinic.geojson --measures --format csv"
)]
pub(crate) struct Options {
    /// How to print them
    #[arg(long, value_enum, default_value = "table")]
    format: Layout,

    /// Add the space-syntax measures: total and mean depth, relative asymmetry, integration, control
    #[arg(long)]
    measures: bool,

    /// Also list the areas that have no door and no name
    #[arg(long)]
    all: bool,

    #[command(flatten)]
    map: MapOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Layout {
    Table,
    Csv,
    Json,
    Geojson,
    Dot,
}

struct Entry<'a> {
    room: Room<'a>,
    at: Point,
    depth: Option<u32>,
    measures: Option<Measures>,
}

/// What every layout is made from.
struct Listing<'a> {
    rooms: &'a Rooms,
    start: Option<Room<'a>>,
    entries: Vec<Entry<'a>>,
    has_measures: bool,
    /// Areas with no door and no name that were left out.
    unlisted: usize,
}

impl Options {
    pub(crate) fn run(self) -> Result<Outcome, Failure> {
        let (rooms, from) = self.map.open()?;
        let measures = self
            .measures
            .then(|| rooms.measures())
            .transpose()
            .map_err(|error| self.map.input.blame(error))?;
        let (depths, start) = (rooms.depths(from), rooms.room_at(from));
        let is_listed =
            |room: &Room<'_>| self.all || !room.is_bare() || start.map(Room::id) == Some(room.id());
        let entries: Vec<_> = rooms
            .iter()
            .filter(is_listed)
            .map(|room| {
                let index = room.id().0 as usize;
                Entry {
                    room,
                    at: room.at(),
                    depth: depths[index],
                    measures: measures.as_ref().map(|all| all[index]),
                }
            })
            .collect();
        let unlisted = rooms.iter().count() - entries.len();
        let listing =
            Listing { rooms: &rooms, start, entries, has_measures: self.measures, unlisted };
        output::print(|output| match self.format {
            Layout::Table => tabular::write_table(output, &listing),
            Layout::Csv => tabular::write_csv(output, &listing),
            Layout::Json => json::write_json(output, &listing),
            Layout::Geojson => json::write_geojson(output, &listing),
            Layout::Dot => dot::write(output, &listing),
        })?;
        Ok(Outcome::Success)
    }
}
