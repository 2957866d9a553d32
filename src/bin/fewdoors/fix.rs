//! `fewdoors fix`.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use fewdoors::report;
use fewdoors::{Event, WriteMode};

use crate::failure::Failure;
use crate::input_path::InputPath;
use crate::interrupts::Hold;
use crate::map::Settings;
use crate::outcome::Outcome;
use crate::save::OutputFile;
use crate::{output, tell};

/// Mend the leaks and blocked doors of Foundry scenes and Universal VTT maps. Exits 1 if an error
/// is left
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  fewdoors fix examples/leaky-inn.dd2vtt -o mended.dd2vtt

Every map is mended unless --select picks one.")]
pub(crate) struct Options {
    /// A map, a pack, a module, a folder or a zip; `-` is standard input
    #[arg(value_name = "PATH")]
    input: InputPath,

    #[command(flatten)]
    target: Target,

    /// Mend just the findings that have these numbers in `check`, warnings too [default: the errors
    /// that no one would draw on purpose]
    #[arg(long, value_name = "N,...", value_delimiter = ',')]
    only: Vec<usize>,

    #[command(flatten)]
    settings: Settings,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
struct Target {
    /// Write a mended copy of the file; or of one scene, from a folder or a zip. `-` is standard
    /// output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Mend the files themselves
    #[arg(long)]
    in_place: bool,

    /// Only say what would change
    #[arg(long)]
    dry_run: bool,
}

impl Target {
    fn write_mode(&self) -> WriteMode {
        match self {
            Self { in_place: true, .. } => WriteMode::InPlace,
            Self { dry_run: true, .. } => WriteMode::DryRun,
            _ => WriteMode::Copy,
        }
    }
}

impl Options {
    pub(crate) fn run(self) -> Result<Outcome, Failure> {
        let Self { input, target, only, settings } = &self;
        let is_to_stdout = target.output.as_deref() == Some(Path::new("-"));
        let path = target.output.as_deref().filter(|_| !is_to_stdout);
        let file = path.map(|path| OutputFile::beside(path, input)).transpose()?;
        let mut options = settings.options()?;
        options.whole_files = true;
        let project = input.project(options)?;

        let hold = OnceLock::new();
        let listener = |event: Event<'_>| match event {
            Event::Writing { .. } => _ = hold.get_or_init(Hold::new),
            _ => tell::event("mending", event),
        };
        let fixed = project.fix(&settings.question(), only, target.write_mode(), &listener);
        drop(hold);
        let fixed = fixed.map_err(|error| input.blame(error))?;
        if fixed.maps.is_empty() {
            return Ok(Outcome::Incomplete);
        }

        let copy = fixed.copy.as_deref().unwrap_or_default();
        if is_to_stdout {
            output::print(|output| output.write_all(copy))?;
            report::fixes(&mut io::stderr(), &fixed)?;
        } else {
            if let Some(file) = file {
                file.save(copy)?;
            }
            output::print(|output| report::fixes(output, &fixed))?;
        }
        if !fixed.is_complete {
            return Ok(Outcome::Incomplete);
        }
        Ok(Outcome::of(fixed.errors_left() == 0))
    }
}
