//! `fewdoors draw`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use fewdoors::internal::selects_all;
use fewdoors::report::Listing;
use fewdoors::{Drawn, Journey, Picture, PictureOptions, Project, View, report};
use terminal_size::{Height, Width};

use crate::analysis::{Scope, show_progress};
use crate::failure::Failure;
use crate::map::{MapOptions, view_of};
use crate::outcome::Outcome;
use crate::output;
use crate::save::OutputFile;
use crate::walking::WalkOptions;

/// Draw a map, with its rooms shaded by depth: in the terminal, or as SVG, PNG or a page to explore
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fewdoors draw examples/keep.json --to Treasury -o keep.html")]
#[allow(clippy::struct_excessive_bools, reason = "each is a flag")]
pub(crate) struct Options {
    /// Draw the route to here: X,Y, `outside`, room:ID or a name from the map, perhaps with @FLOOR
    /// [default: a judge case's target]
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    to: Option<String>,

    /// The map that --to is in, by its number or name. There is a panel for each floor on the way
    #[arg(long, value_name = "N|NAME", requires = "to", allow_hyphen_values = true, conflicts_with_all = ["floor", "findings", "finding", "shade"])]
    to_map: Option<String>,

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

    /// Shade the rooms by this column of `rooms`, in place of their depth. With `exit_distance`,
    /// draw the longest way out too
    #[arg(long, value_name = "COLUMN", value_parser = PossibleValuesParser::new(Listing::column_names()))]
    shade: Option<String>,

    #[command(flatten)]
    scope: Scope,

    #[command(flatten)]
    walk: WalkOptions,

    /// Draw the justified graph, with the start at the bottom, as SVG or PNG. With `--select all`,
    /// draw the maps and the links between them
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
        if self.scope.is_given() && self.shade.is_none() {
            return Err(Failure::bad_path(
                input,
                "--radius and --no-outside are for the measure that --shade names",
            ));
        }
        let ending = file.as_ref().map(|file| file.ending(self.endings())).transpose()?;

        let mut options = self.map.settings.options()?;
        options.art = self.art;
        let project = input.project(options)?;
        let file = file.zip(ending);
        if let Some((file, ending)) = file.as_ref().filter(|_| self.graph && selects_all(&project))
        {
            file.save(&self.graph_of_maps(&project, ending)?)?;
            return Ok(Outcome::of(true));
        }
        let view = view_of(input, project, &self.map.question(self.walk.walking()))?;
        if let (Some(map), Some(to)) = (&self.to_map, self.to.as_deref()) {
            let journey = input.noting(|notes| view.journey(map, &to.into(), notes))?;
            self.draw_journey(&view, &journey, file)?;
            return Ok(Outcome::of(journey.doors().is_some()));
        }
        let contents = self.picture_options(&view)?;
        let Drawn { picture, findings, no_route, .. } =
            input.noting(|notes| view.picture(&contents, &show_progress, notes))?;

        let mut text = String::new();
        match file {
            Some((file, ending)) => {
                file.save(&self.render(&picture, ending).map_err(|error| input.blame(error))?)?;
            }
            None => {
                text = for_terminal(&|columns, rows, colour| picture.text(columns, rows, colour));
            }
        }
        output::print(|output| {
            output.write_all(text.as_bytes())?;
            report::findings(output, view.rooms(), &findings)
        })?;
        Ok(Outcome::of(no_route.is_none()))
    }

    fn graph_of_maps(&self, project: &Project, ending: &str) -> Result<Vec<u8>, Failure> {
        let input = &self.map.input;
        if self.shade.is_some() {
            return Err(Failure::bad_path(input, "--shade is for the rooms of one map"));
        }
        input.noting(|notes| match ending {
            "png" => project.graph_png(notes),
            _ => project.graph_svg(notes).map(Vec::from),
        })
    }

    fn draw_journey(
        &self,
        view: &View,
        journey: &Journey,
        file: Option<(OutputFile, &str)>,
    ) -> Result<(), Failure> {
        let input = &self.map.input;
        let mut picture = input.noting(|notes| view.journey_picture(journey, notes))?;
        if self.ids {
            picture = picture.with_room_ids();
        }
        match file {
            Some((file, "png")) => file.save(&picture.png().map_err(|error| input.blame(error))?),
            Some((file, "svg")) => file.save(picture.svg().as_bytes()),
            Some((file, _)) => file.save(picture.html().as_bytes()),
            None => {
                let text =
                    for_terminal(&|columns, rows, colour| picture.text(columns, rows, colour));
                output::print(|output| Ok(output.write_all(text.as_bytes())?))
            }
        }
    }

    /// The kinds of file that can hold this picture.
    fn endings(&self) -> &'static [&'static str] {
        // A page finds the depths anew at each click, so it can be shaded by nothing else.
        let is_by_depth = self.shade.as_deref().is_none_or(|column| column == "depth");
        if is_by_depth && !self.graph { &["svg", "png", "html"] } else { &["svg", "png"] }
    }

    fn picture_options(&self, view: &View) -> Result<PictureOptions, Failure> {
        let mut options = PictureOptions::default();
        if !self.graph {
            options.to = self.map.destination(view, self.to.as_deref())?;
        }
        options.floor.clone_from(&self.floor);
        options.findings = self.findings;
        options.finding = self.finding;
        options.ids = self.ids;
        options.shade.clone_from(&self.shade);
        options.analysis = self.scope.analysis(false);
        Ok(options)
    }

    fn render(&self, picture: &Picture<'_>, ending: &str) -> fewdoors::Result<Vec<u8>> {
        match (ending, self.graph) {
            ("png", true) => picture.graph_png(),
            ("png", false) => picture.png(),
            ("svg", true) => Ok(picture.graph_svg()?.into()),
            ("svg", false) => Ok(picture.svg().into()),
            _ => Ok(picture.html().into()),
        }
    }
}

/// A picture that fits the window. Elsewhere it is 80 columns wide,
/// unless `COLUMNS` says otherwise.
fn for_terminal(draw: &dyn Fn(usize, usize, bool) -> String) -> String {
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
    draw(columns, rows, colour)
}
