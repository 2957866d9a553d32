//! `fewdoors draw`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use fewdoors::{Finding, NoRoute, Picture, Place, Report, Rooms, report};
use terminal_size::{Height, Width};

use crate::failure::{Failure, note};
use crate::map::MapOptions;
use crate::outcome::Outcome;
use crate::save::OutputFile;
use crate::{output, png};

/// Draw a map, with its rooms shaded by depth: in the terminal, or as SVG, PNG or a page to explore
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fewdoors draw examples/keep.json --to Treasury -o keep.html")]
pub(crate) struct Options {
    /// Draw the route to here: X,Y, `outside`, room:ID or a name from the map, perhaps with @FLOOR [default: a judge case's target]
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    to: Option<String>,

    /// Draw only this floor [default: a panel for each]
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    floor: Option<String>,

    /// Ring and number what `check` reports, and show the ids of rooms
    #[arg(long)]
    findings: bool,

    /// Draw a close-up of the finding that has this number in `check`, with the ends of its walls
    #[arg(long, value_name = "N", conflicts_with = "floor")]
    finding: Option<usize>,

    /// Show each room's id, as findings do
    #[arg(long)]
    ids: bool,

    /// Draw over the map's own picture, from a Universal VTT file or a Foundry module
    #[arg(long, requires = "output")]
    art: bool,

    /// Write a file, which must end in .svg, .png or .html [default: draw in the terminal]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    map: MapOptions,
}

impl Options {
    pub(crate) fn run(self) -> Result<Outcome, Failure> {
        let input = &self.map.input;
        let file =
            self.output.as_deref().map(|path| OutputFile::beside(path, input)).transpose()?;
        let ending = file.as_ref().map(|file| file.ending(&["svg", "png", "html"])).transpose()?;
        let ((rooms, from), art) =
            if self.art { self.map.open_with_art()? } else { (self.map.open()?, None) };
        self.map.note_solid_start(&rooms, from);
        let mut picture = Picture::new(&rooms, from).map_err(|error| input.blame(error))?;
        if let Some(name) = &self.floor {
            picture =
                picture.with_only_floor(rooms.floor(name).map_err(|error| input.blame(error))?);
        }
        let to = self.map.destination(&rooms, self.to.as_deref())?;
        let mut obstacle = None;
        if let Some(to) = to {
            obstacle = rooms.route(from, to).err();
            picture = picture.with_route_to(to);
        }
        match obstacle {
            Some(failure @ NoRoute::Failed) => return Err(input.blame(io::Error::other(failure))),
            Some(cause) => note(format_args!("no route: {cause}")),
            None => {}
        }
        let findings = self.findings(&rooms, from)?;
        picture = picture.with_findings(&findings);
        if let Some(finding) = findings.first().filter(|_| self.finding.is_some()) {
            picture = picture.with_close_up(finding);
        }
        if self.ids || !findings.is_empty() {
            picture = picture.with_room_ids();
        }
        if let Some(art) = &art {
            picture = picture.with_art(art);
        }

        let mut text = String::new();
        match file.zip(ending) {
            Some((file, "svg")) => file.save(picture.svg().as_bytes())?,
            Some((file, "png")) => file.save(&png::render(&picture.svg())?)?,
            Some((file, _)) => file.save(picture.html().as_bytes())?,
            None => text = for_terminal(&picture),
        }
        output::print(|output| {
            output.write_all(text.as_bytes())?;
            report::findings(output, &rooms, &findings)
        })?;
        Ok(Outcome::of(obstacle.is_none()))
    }

    /// The findings that are to be drawn.
    fn findings(&self, rooms: &Rooms, from: Place) -> Result<Vec<Finding>, Failure> {
        if !self.findings && self.finding.is_none() {
            return Ok(Vec::new());
        }
        let input = &self.map.input;
        let Report { findings, notes, .. } =
            rooms.check(from).map_err(|error| input.blame(error))?;
        input.note_all(&notes);
        let Some(number) = self.finding else { return Ok(findings) };
        let one = findings.iter().find(|finding| finding.number == number).cloned();
        let missing = || {
            Failure::bad_path(
                input,
                format!("there is no finding {number}; the map has {}", findings.len()),
            )
        };
        Ok(vec![one.ok_or_else(missing)?])
    }
}

/// A picture that fits the window. Elsewhere it is 80 columns wide,
/// unless `COLUMNS` says otherwise.
fn for_terminal(picture: &Picture<'_>) -> String {
    let setting = |name: &str| std::env::var(name).ok().filter(|value| !value.is_empty());
    let number = |name: &str, default: usize| {
        setting(name).and_then(|value| value.parse().ok()).unwrap_or(default)
    };
    let window = terminal_size::terminal_size_of(io::stdout());
    let (columns, rows) = window.map_or_else(
        || (number("COLUMNS", 80), number("LINES", 100)),
        |(Width(columns), Height(rows))| (columns.into(), rows.into()),
    );
    let colour = io::stdout().is_terminal()
        && setting("NO_COLOR").is_none()
        && setting("TERM").as_deref() != Some("dumb");
    picture.text(columns, rows, colour)
}
