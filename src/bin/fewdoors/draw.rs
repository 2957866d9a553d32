//! `fewdoors draw`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use fewdoors::report::Listing;
use fewdoors::{Finding, NoRoute, Picture, Place, Report, Rooms, report};
use terminal_size::{Height, Width};

use crate::analysis::Scope;
use crate::failure::{Failure, note};
use crate::map::MapOptions;
use crate::outcome::Outcome;
use crate::save::OutputFile;
use crate::{output, png};

/// Draw a map, with its rooms shaded by depth: in the terminal, or as SVG, PNG or a page to explore
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fewdoors draw examples/keep.json --to Treasury -o keep.html")]
#[allow(clippy::struct_excessive_bools, reason = "each is a flag")]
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

    /// Shade the rooms by this column of `rooms`, in place of their depth
    #[arg(long, value_name = "COLUMN", value_parser = PossibleValuesParser::new(Listing::column_names()))]
    shade: Option<String>,

    #[command(flatten)]
    scope: Scope,

    /// Draw the justified graph, with the start at the bottom, as SVG or PNG
    #[arg(long, requires = "output", conflicts_with_all = ["to", "floor", "findings", "finding", "art"])]
    graph: bool,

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
        let shade = self.shade.as_deref().filter(|&column| column != "depth");
        if self.scope.is_given() && self.shade.is_none() {
            return Err(Failure::bad_path(
                input,
                "--radius and --no-outside are for the measure that --shade names",
            ));
        }
        // A page finds depths anew at each click, so it shows nothing else.
        let endings = if self.graph || shade.is_some() {
            &["svg", "png"][..]
        } else {
            &["svg", "png", "html"]
        };
        let ending = file.as_ref().map(|file| file.ending(endings)).transpose()?;
        let ((rooms, from), art) =
            if self.art { self.map.open_with_art()? } else { (self.map.open()?, None) };
        self.map.note_solid_start(&rooms, from);
        let mut picture = Picture::new(&rooms, from).map_err(|error| input.blame(error))?;
        if let Some(column) = shade {
            picture = self
                .shaded(picture, Listing::new(&rooms, from), column)
                .map_err(|error| input.blame(error))?;
        }
        if let Some(name) = &self.floor {
            picture =
                picture.with_only_floor(rooms.floor(name).map_err(|error| input.blame(error))?);
        }
        let to = self.map.destination(&rooms, self.to.as_deref())?.filter(|_| !self.graph);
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
        if let Some(name) = input.file_name() {
            picture = picture.with_file_name(&name);
        }
        if let Some(art) = &art {
            picture = picture.with_art(art);
        }

        let mut text = String::new();
        let svg = || {
            if self.graph {
                picture.graph_svg().map_err(|error| input.blame(error))
            } else {
                Ok(picture.svg())
            }
        };
        match file.zip(ending) {
            Some((file, "svg")) => file.save(svg()?.as_bytes())?,
            Some((file, "png")) => file.save(&png::render(&svg()?)?)?,
            Some((file, _)) => file.save(picture.html().as_bytes())?,
            None => text = for_terminal(&picture),
        }
        output::print(|output| {
            output.write_all(text.as_bytes())?;
            report::findings(output, &rooms, &findings)
        })?;
        Ok(Outcome::of(obstacle.is_none()))
    }

    fn shaded<'a>(
        &self,
        picture: Picture<'a>,
        listing: Listing<'_>,
        column: &str,
    ) -> fewdoors::Result<Picture<'a>> {
        if let Some(values) = listing.column(column) {
            return Ok(picture.with_shading(column, &values));
        }
        let values = self.scope.measure(listing, column == "choice")?.column(column);
        Ok(picture.with_shading(&self.scope.title(column), &values.unwrap_or_default()))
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
