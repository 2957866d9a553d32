//! `fewdoors route`.

use std::io::{self, Write};

use fewdoors::{Door, Error, NoRoute, Route, printable};
use serde::Serialize;

use crate::Outcome;
use crate::failure::Failure;
use crate::map::MapOptions;
use crate::output::{self, pair, short};
use crate::words::counted;

/// Find the way between two places through the fewest doors
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  fewdoors route examples/keep.json --to Treasury --avoid secret"
)]
pub(crate) struct Options {
    /// Where to go: X,Y, `outside`, or a name from the map [default: a judge case's target]
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    to: Option<String>,

    /// Print JSON, which has the path too
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    map: MapOptions,
}

#[derive(Default, Serialize)]
struct RouteJson<'a> {
    doors: Option<usize>,
    via: Vec<DoorJson<'a>>,
    path: Vec<[f64; 2]>,
    length: Option<f64>,
}

#[derive(Serialize)]
pub(crate) struct DoorJson<'a> {
    id: u32,
    kind: &'static str,
    at: [f64; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
}

impl<'a> From<&'a Door> for DoorJson<'a> {
    fn from(door: &'a Door) -> Self {
        Self {
            id: door.id.0,
            kind: door.kind.name(),
            at: pair(door.at),
            name: door.name.as_deref(),
        }
    }
}

impl Options {
    pub(crate) fn run(self) -> Result<Outcome, Failure> {
        let (rooms, from) = self.map.open()?;
        let to = self.map.destination(&rooms, self.to.as_deref())?;
        let to = to.ok_or_else(|| Error::Invalid("say where to go, with --to PLACE".into()))?;
        let route = rooms.route(from, to);
        output::print(|output| {
            if self.json { write_json(output, &route) } else { write_text(output, &route) }
        })?;
        Ok(Outcome::of(route.is_ok()))
    }
}

fn write_json(output: &mut dyn Write, route: &Result<Route, NoRoute>) -> io::Result<()> {
    let json = route.as_ref().map(|route| RouteJson {
        doors: Some(route.via.len()),
        via: route.via.iter().map(DoorJson::from).collect(),
        path: route.path.iter().copied().map(pair).collect(),
        length: Some(route.length),
    });
    output::json(output, &json.unwrap_or_default())
}

fn write_text(output: &mut dyn Write, route: &Result<Route, NoRoute>) -> io::Result<()> {
    let route = match route {
        Ok(route) => route,
        Err(cause) => return writeln!(output, "no route: {cause}"),
    };
    writeln!(
        output,
        "{}, on a path of length {}",
        counted(route.via.len(), "door"),
        short(route.length)
    )?;
    let width = route.via.len().to_string().len() + 2;
    for (step, door) in (1..).zip(&route.via) {
        let name =
            door.name.as_ref().map_or_else(String::new, |name| format!(" ({})", printable(name)));
        writeln!(
            output,
            "{step:width$}. {} door {}{name} at {}",
            door.kind.name(),
            door.id,
            door.at
        )?;
    }
    Ok(())
}
