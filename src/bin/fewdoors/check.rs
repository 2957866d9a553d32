//! `fewdoors check`.

use std::fs::File;
use std::path::{Path, PathBuf};

use fewdoors::internal::is_batch;
use fewdoors::report::{self, Checked};
use fewdoors::{Baseline, Event, FindingKind, Project, Severity, View};

use crate::arguments::one_of;
use crate::failure::Failure;
use crate::input_path::InputPath;
use crate::map::{Settings, view_of};
use crate::outcome::Outcome;
use crate::{output, tell};

/// Report the leaks, faulty doors, broken teleports and unreachable rooms of maps or whole modules.
/// Exits 1 if there are any
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  fewdoors check examples/leaky-inn.dd2vtt --severity error

Every map is checked if there are several paths, a folder or a zip, or with `--select all`.")]
pub(crate) struct Options {
    /// Maps, modules, folders or zips; `-` is standard input
    #[arg(value_name = "PATH", required = true)]
    inputs: Vec<InputPath>,

    /// Leave out the findings that are less sure than this
    #[arg(long, default_value = "warning", value_parser = one_of(Severity::ALL, Severity::name))]
    severity: Severity,

    /// Leave out these kinds of finding
    #[arg(long, value_name = "KIND,...", value_delimiter = ',', value_parser = one_of(FindingKind::ALL, FindingKind::name))]
    ignore: Vec<FindingKind>,

    /// Leave out the findings in this earlier output of `check --json`
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    settings: Settings,
}

impl Options {
    pub(crate) fn run(self) -> Result<Outcome, Failure> {
        let baseline = self.baseline.as_deref().map(read_baseline).transpose()?;
        let mut options = self.settings.options()?;
        options.baseline = baseline.unwrap_or_default();
        options.severity = Some(self.severity);
        options.ignore.clone_from(&self.ignore);
        let question = self.settings.question();
        let listener = |event: Event<'_>| tell::event("checking", event);

        let [input] = &self.inputs[..] else {
            let inputs = self.inputs.iter().map(InputPath::input).collect();
            return self.print_many(&Project::check_all(inputs, &options, &question, &listener));
        };
        let project = input.project(options)?;
        if is_batch(&project) {
            self.print_many(&project.check(&question, &listener))
        } else {
            self.check_one(input, &view_of(input, project, &question)?)
        }
    }

    fn check_one(&self, input: &InputPath, view: &View) -> Result<Outcome, Failure> {
        let report = input.noting(|notes| view.check(notes))?;
        output::print(|output| {
            report::check(output, output::layout(self.json), view.rooms(), &report)
        })?;
        Ok(Outcome::of(report.findings.is_empty()))
    }

    fn print_many(&self, maps: &[Checked]) -> Result<Outcome, Failure> {
        output::print(|output| report::checks(output, output::layout(self.json), maps))?;
        if maps.iter().any(|map| map.error().is_some()) {
            return Ok(Outcome::Incomplete);
        }
        Ok(Outcome::of(maps.iter().all(|map| map.findings().is_empty())))
    }
}

fn read_baseline(path: &Path) -> Result<Baseline, Failure> {
    let read = || Baseline::read(File::open(path)?);
    read().map_err(|error| Failure::in_file(path.display(), error))
}
