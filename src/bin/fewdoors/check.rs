//! `fewdoors check`.

use std::path::PathBuf;

use fewdoors::report::{self, Checked};
use fewdoors::{Atlas, Error, FindingKind, Place, Report, Rooms, Severity};

use crate::arguments::one_of;
use crate::baseline::{Baseline, Title};
use crate::batch::{self, Member, selects_all};
use crate::failure::Failure;
use crate::input::Input;
use crate::map::{Opened, Settings};
use crate::outcome::Outcome;
use crate::output;

/// Report the leaks, faulty doors and unreachable rooms of maps or whole modules. Exits 1 if there are any
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  fewdoors check examples/leaky-inn.dd2vtt --severity error

Every map is checked if there are several paths, a folder or a zip, or with `--select all`.")]
pub(crate) struct Options {
    /// Maps, modules, folders or zips; `-` is standard input
    #[arg(value_name = "PATH", required = true)]
    inputs: Vec<Input>,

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
        let baseline =
            self.baseline.as_deref().map(Baseline::read).transpose()?.unwrap_or_default();
        let (reader, select) = (self.settings.reading.reader()?, self.settings.select.as_deref());
        let mut atlases: Vec<_> = self.inputs.iter().map(|input| input.atlas(&reader)).collect();
        if let [input] = &self.inputs[..] {
            // A zip that comes through a pipe shows only in the paths of its maps.
            let is_whole = |atlas: &Atlas| {
                selects_all(select, atlas)
                    && (select.is_some() || input.has_many_files() || atlas.path(0).is_some())
            };
            if !atlases[0].as_ref().is_ok_and(is_whole) {
                let atlas = atlases.remove(0).map_err(|error| input.blame(error))?;
                return self.check_one(input, atlas, &baseline);
            }
        }
        self.check_many(&atlases, &baseline)
    }

    fn report(&self, rooms: &Rooms, from: Place) -> fewdoors::Result<Report> {
        let mut report = rooms.check(from)?;
        report.findings.retain(|finding| {
            finding.severity <= self.severity && !self.ignore.contains(&finding.kind)
        });
        Ok(report)
    }

    fn check_one(
        &self,
        input: &Input,
        atlas: Atlas,
        baseline: &Baseline,
    ) -> Result<Outcome, Failure> {
        let index = self.settings.pick(input, &atlas)?;
        let (title, map) = (title(&Member { input, atlas: &atlas, index }), atlas.read(index));
        drop(atlas);
        let (rooms, from) = self.settings.open_alone(input, map)?;
        let mut report = self.report(&rooms, from).map_err(|error| input.blame(error))?;
        baseline.excuse(&mut report.findings, &rooms, &title, &[]);
        input.note_all(&report.notes);
        output::print(|output| report::check(output, output::layout(self.json), &rooms, &report))?;
        Ok(Outcome::of(report.findings.is_empty()))
    }

    fn check_many(
        &self,
        atlases: &[fewdoors::Result<Atlas>],
        baseline: &Baseline,
    ) -> Result<Outcome, Failure> {
        let (members, unread) = self.members(atlases);
        let titles: Vec<_> = members.iter().map(title).collect();
        let results = batch::each(&members, "checking", |number, notes| {
            let (Member { atlas, index, .. }, title) = (&members[number], &titles[number]);
            let Opened { rooms, from, start_note } = self.settings.open(atlas, *index, notes)?;
            let mut report = self.report(&rooms, from)?;
            baseline.excuse(&mut report.findings, &rooms, title, &titles);
            notes.append(&mut report.notes);
            let start_matters =
                report.findings.iter().any(|finding| finding.kind == FindingKind::Unreachable);
            notes.extend(start_note.filter(|_| start_matters));
            Ok((
                Checked::new(&title.file, title.name.as_deref(), &rooms, &report),
                report.findings.is_empty(),
            ))
        });
        let outcome = if !unread.is_empty() || results.iter().any(Result::is_err) {
            Outcome::Incomplete
        } else {
            Outcome::of(results.iter().flatten().all(|&(_, is_clean)| is_clean))
        };
        let checked = results.into_iter().zip(&titles).map(|(result, Title { file, name })| {
            result.map_or_else(
                |error| Checked::failed(file, name.as_deref(), &error),
                |(checked, _)| checked,
            )
        });
        let checked: Vec<_> = checked.chain(unread).collect();
        output::print(|output| report::checks(output, output::layout(self.json), &checked))?;
        Ok(outcome)
    }

    /// The maps to check, and what could not be read far enough to tell its maps.
    fn members<'a>(
        &'a self,
        atlases: &'a [fewdoors::Result<Atlas>],
    ) -> (Vec<Member<'a>>, Vec<Checked>) {
        let (select, mut members, mut unread) =
            (self.settings.select.as_deref(), Vec::new(), Vec::new());
        for (input, atlas) in self.inputs.iter().zip(atlases) {
            let mut fail = |error: &Error| {
                let within =
                    if let Error::File { path, .. } = error { Some(path.as_str()) } else { None };
                input.complain(error);
                unread.push(Checked::failed(&input.called(within), None, error));
            };
            match atlas {
                Ok(atlas) if selects_all(select, atlas) => {
                    members.extend((0..atlas.count()).map(|index| Member { input, atlas, index }));
                    atlas.faults().iter().for_each(fail);
                }
                Ok(atlas) => match atlas.find(select.unwrap_or_default()) {
                    Ok(index) => members.push(Member { input, atlas, index }),
                    Err(error) => fail(&error),
                },
                Err(error) => fail(error),
            }
        }
        (members, unread)
    }
}

fn title(member: &Member<'_>) -> Title {
    Title { file: member.file(), name: member.name().map(str::to_owned) }
}
