//! `fewdoors fix`.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use fewdoors::{Atlas, Error, Finding, Format, Repair, Severity, printable};

use crate::batch::{self, Member, selects_all};
use crate::failure::Failure;
use crate::input::Input;
use crate::map::{Opened, Settings};
use crate::outcome::Outcome;
use crate::output;
use crate::save::OutputFile;
use crate::words::counted;

/// Mend the leaks and blocked doors of Foundry scenes and Universal VTT maps. Exits 1 if an error is left
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  fewdoors fix examples/leaky-inn.dd2vtt -o mended.dd2vtt

Every map is mended unless --select picks one.")]
pub(crate) struct Options {
    /// A map, a pack, a module, a folder or a zip; `-` is standard input
    #[arg(value_name = "PATH")]
    input: Input,

    #[command(flatten)]
    target: Target,

    /// Mend just the findings that have these numbers in `check`, warnings too [default: the errors]
    #[arg(long, value_name = "N,...", value_delimiter = ',')]
    only: Vec<usize>,

    #[command(flatten)]
    settings: Settings,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
struct Target {
    /// Write a mended copy of the file; or of one scene, from a folder or a zip
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Mend the files themselves
    #[arg(long)]
    in_place: bool,

    /// Only say what would change
    #[arg(long)]
    dry_run: bool,
}

impl Options {
    pub(crate) fn run(self) -> Result<Outcome, Failure> {
        let input = &self.input;
        let copy = self
            .target
            .output
            .as_deref()
            .map(|path| OutputFile::beside(path, input))
            .transpose()?;
        let atlas = input
            .atlas(&self.settings.reading.reader()?.whole_files())
            .map_err(|error| input.blame(error))?;
        let is_of_many_files = input.has_many_files() || atlas.path(0).is_some();
        let members = self.members(&atlas)?;
        if members.len() > 1 && (!self.only.is_empty() || (copy.is_some() && is_of_many_files)) {
            let flag = if self.only.is_empty() {
                "-o writes one scene of a folder or a zip"
            } else {
                "--only is for one map"
            };
            return Err(Failure::bad_path(
                input,
                format!("{flag}; pick it with --select, from those that `fewdoors list` shows"),
            ));
        }
        if self.target.in_place && input.on_disk(atlas.path(0)).is_none() {
            return Err(Failure::bad_path(
                input,
                "a zip or a stream is never written; use -o, with --select for one scene of a zip",
            ));
        }

        let results =
            batch::each(&members, "mending", |number, notes| self.mend(&members[number], notes));
        let faults =
            if selects_all(self.settings.select.as_deref(), &atlas) { atlas.faults() } else { &[] };
        for fault in faults {
            input.complain(fault);
        }
        let is_complete = faults.is_empty() && results.iter().all(Result::is_ok);
        let (members, repairs): (Vec<_>, Vec<_>) = members
            .iter()
            .zip(results)
            .filter_map(|(member, repair)| Some((member, repair.ok()?)))
            .unzip();
        match (copy, &repairs[..]) {
            (_, []) => return Ok(Outcome::Incomplete),
            (Some(copy), [repair]) if is_of_many_files => {
                copy.save(format!("{}\n", repair.json()).as_bytes())?;
            }
            (Some(copy), _) => {
                copy.save(&Repair::file(&repairs).map_err(|error| input.blame(error))?)?;
            }
            (None, _) if self.target.in_place => self.write_back(&members, &repairs)?,
            (None, _) => {}
        }
        output::print(|output| self.tell(output, &members, &repairs))?;
        Ok(if is_complete {
            Outcome::of(repairs.iter().all(|repair| repair.errors_left == 0))
        } else {
            Outcome::Incomplete
        })
    }

    /// Of all the maps in a folder, those in other formats are passed over.
    fn members<'a>(&'a self, atlas: &'a Atlas) -> Result<Vec<Member<'a>>, Failure> {
        let mut indices: Vec<_> = if selects_all(self.settings.select.as_deref(), atlas) {
            (0..atlas.count()).collect()
        } else {
            vec![self.settings.pick(&self.input, atlas)?]
        };
        indices
            .retain(|&index| matches!(atlas.format(index), Some(Format::Foundry | Format::Uvtt)));
        if indices.is_empty() {
            return Err(Failure::bad_path(
                &self.input,
                "only Foundry scenes and Universal VTT maps can be mended",
            ));
        }
        Ok(indices.into_iter().map(|index| Member { input: &self.input, atlas, index }).collect())
    }

    fn mend(
        &self,
        &Member { atlas, index, .. }: &Member<'_>,
        notes: &mut Vec<String>,
    ) -> fewdoors::Result<Repair> {
        let Opened { rooms, from, .. } = self.settings.open(atlas, index, notes)?;
        let mut findings = rooms.check(from)?.findings;
        if let Some(number) = self.only.iter().find(|number| !(1..=findings.len()).contains(number))
        {
            return Err(Error::Invalid(format!(
                "there is no finding {number}; the map has {}",
                findings.len()
            )));
        }
        let is_wanted = |finding: &Finding| {
            if self.only.is_empty() {
                finding.severity == Severity::Error
            } else {
                self.only.contains(&finding.number)
            }
        };
        findings.retain(is_wanted);
        atlas.mend(index, &rooms, &findings)
    }

    /// Nothing is written until every file is known to be fit for it.
    fn write_back(&self, members: &[&Member<'_>], repairs: &[Repair]) -> Result<(), Failure> {
        let mut by_file = BTreeMap::<_, Vec<Repair>>::new();
        for (member, repair) in members.iter().zip(repairs) {
            by_file.entry(member.atlas.path(member.index)).or_default().push(repair.clone());
        }
        let mut changed = Vec::new();
        for (within, repairs) in by_file {
            let name = self.input.called(within);
            let bytes = Repair::file(&repairs).map_err(|error| Failure::in_file(&name, error))?;
            if repairs.iter().any(|repair| !repair.changes.is_empty()) {
                let is_writable = |path: &PathBuf| {
                    path.metadata()
                        .is_ok_and(|file| file.is_file() && !file.permissions().readonly())
                };
                let path = self.input.on_disk(within).filter(is_writable);
                changed.push((
                    path.ok_or_else(|| {
                        Failure::bad_path(name, "this file cannot be written; use -o")
                    })?,
                    bytes,
                ));
            }
        }
        changed.iter().try_for_each(|(path, bytes)| OutputFile::new(path)?.save(bytes))
    }

    fn tell(
        &self,
        output: &mut dyn Write,
        members: &[&Member<'_>],
        repairs: &[Repair],
    ) -> io::Result<()> {
        let indent = if members.len() > 1 { "  " } else { "" };
        for (member, Repair { changes, left_out, .. }) in members.iter().zip(repairs) {
            if changes.is_empty() && left_out.is_empty() {
                continue;
            }
            if members.len() > 1 {
                writeln!(output, "{}", printable(&member.heading()))?;
            }
            changes.iter().try_for_each(|line| writeln!(output, "{indent}{}", printable(line)))?;
            left_out
                .iter()
                .try_for_each(|line| writeln!(output, "{indent}left out: {}", printable(line)))?;
            writeln!(output)?;
        }
        let mends =
            counted(repairs.iter().map(|repair| repair.changes.len()).sum::<usize>(), "finding");
        let left = counted(repairs.iter().map(|repair| repair.errors_left).sum::<usize>(), "error");
        let verb = if self.target.dry_run { "Would mend" } else { "Mended" };
        writeln!(output, "{verb} {mends} in {}, with {left} left.", counted(repairs.len(), "map"))
    }
}
