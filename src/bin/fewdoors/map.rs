//! The options that every command on a map shares.

use fewdoors::{Avoid, Options, Place, PlaceRef, Project, Question, View, Walking};

use crate::failure::Failure;
use crate::input_path::InputPath;
use crate::reading::ReadOptions;

#[derive(clap::Args)]
pub(crate) struct MapOptions {
    /// A map in any format that fewdoors reads, or a module, a folder or a zip; `-` is standard
    /// input
    #[arg(value_name = "MAP")]
    pub(crate) input: InputPath,

    #[command(flatten)]
    pub(crate) settings: Settings,

    /// Treat doors that are narrower than this as walls, in the map's unit. Corridors are not
    /// measured
    #[arg(long, value_name = "WIDTH", allow_negative_numbers = true, help_heading = "Map options")]
    min_width: Option<f64>,
}

/// How to read a map, and what to make of it.
#[derive(clap::Args)]
pub(crate) struct Settings {
    /// Where to start: X,Y, `outside`, room:ID or a name from the map, perhaps with @FLOOR
    /// [default: the map's own start, or the outside]
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    from: Option<String>,

    /// Treat doors or links as walls: door ids, or the kinds plain, secret, locked, see-through,
    /// stairs, lift, teleport, one-way and open
    #[arg(long, value_name = "KIND|ID,...", value_delimiter = ',', help_heading = "Map options")]
    avoid: Vec<Avoid>,

    /// Join two places both ways, as stairs that the map does not mark. May be repeated
    #[arg(long, value_names = ["PLACE", "PLACE"], num_args = 2, allow_hyphen_values = true, help_heading = "Map options")]
    link: Vec<String>,

    /// Close openings narrower than this, in the file's coordinates [default: depends on the
    /// format]
    #[arg(long, value_name = "WIDTH", allow_negative_numbers = true, help_heading = "Map options")]
    gap: Option<f64>,

    /// Pick one of several maps or cases, by its number from 1 or by its name
    #[arg(long, value_name = "N|NAME", help_heading = "Map options")]
    select: Option<String>,

    #[command(flatten)]
    reading: ReadOptions,
}

impl Settings {
    pub(crate) fn options(&self) -> Result<Options, Failure> {
        let mut options = self.reading.options()?;
        options.select.clone_from(&self.select);
        options.gap = self.gap;
        for pair in self.link.as_chunks().0 {
            options.link.push(pair.clone().map(PlaceRef::from));
        }
        Ok(options)
    }

    pub(crate) fn question(&self) -> Question {
        let mut question = Question::default();
        question.start = self.from.as_deref().map(PlaceRef::from);
        question.avoid.clone_from(&self.avoid);
        question
    }
}

/// Opens the map that is selected, and gives the view of it that is asked for.
pub(crate) fn view_of(
    input: &InputPath,
    project: Project,
    question: &Question,
) -> Result<View, Failure> {
    input.noting(|notes| project.into_selected(notes)?.view(question, notes))
}

impl MapOptions {
    pub(crate) fn question(&self, walking: Walking) -> Question {
        let mut question = self.settings.question();
        question.walking = walking;
        question.walking.min_width = self.min_width;
        question
    }

    pub(crate) fn view(&self, walking: Walking) -> Result<View, Failure> {
        view_of(&self.input, self.input.project(self.settings.options()?)?, &self.question(walking))
    }

    /// The place that `--to` gives, or else a judge case's target.
    pub(crate) fn destination(
        &self,
        view: &View,
        to: Option<&str>,
    ) -> Result<Option<Place>, Failure> {
        view.destination(to.map(PlaceRef::from).as_ref()).map_err(|error| self.input.blame(error))
    }
}
