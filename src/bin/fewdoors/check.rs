//! `fewdoors check`.

use std::io::{self, Write};

use fewdoors::{Finding, FindingKind, printable};
use serde::Serialize;

use crate::failure::Failure;
use crate::map::MapOptions;
use crate::output::{self, pair};
use crate::words::counted;
use crate::{Outcome, one_of};

/// Report the leaks, bypassed doors and unreachable rooms of a map. Exits 1 if there are any
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fewdoors check examples/leaky-inn.dd2vtt --ignore unreachable")]
pub(crate) struct Options {
    /// Leave out these kinds of finding
    #[arg(long, value_name = "KIND,...", value_delimiter = ',', value_parser = one_of(FindingKind::ALL, FindingKind::name))]
    ignore: Vec<FindingKind>,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    map: MapOptions,
}

#[derive(Serialize)]
struct ReportJson<'a> {
    findings: Vec<FindingJson<'a>>,
    summary: &'a Summary,
}

#[derive(Serialize)]
struct FindingJson<'a> {
    kind: &'static str,
    at: [f64; 2],
    message: &'a str,
    rooms: Vec<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    door: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    width: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    closed: Option<bool>,
}

impl<'a> From<&'a Finding> for FindingJson<'a> {
    fn from(finding: &'a Finding) -> Self {
        Self {
            kind: finding.kind.name(),
            at: pair(finding.at),
            message: &finding.message,
            rooms: finding.rooms.iter().map(|room| room.0).collect(),
            door: finding.door.map(|door| door.0),
            width: finding.width,
            closed: finding.closed,
        }
    }
}

#[derive(Serialize)]
struct Summary {
    rooms: usize,
    doors: usize,
    solid_areas: usize,
    harmless_gaps: usize,
    one_way_walls: usize,
}

impl Options {
    pub(crate) fn run(self) -> Result<Outcome, Failure> {
        let (rooms, from) = self.map.open()?;
        let mut report = rooms.check(from).map_err(|error| self.map.input.blame(error))?;
        report.findings.retain(|finding| !self.ignore.contains(&finding.kind));
        let summary = Summary {
            rooms: rooms.iter().filter(|room| !room.is_bare()).count(),
            doors: rooms.doors().len(),
            solid_areas: report.solid_areas,
            harmless_gaps: report.harmless_gaps,
            one_way_walls: report.one_way_walls,
        };
        output::print(|output| {
            if self.json {
                let findings = report.findings.iter().map(FindingJson::from).collect();
                return output::json(output, &ReportJson { findings, summary: &summary });
            }
            write_findings(output, &report.findings)?;
            write_summary(output, report.findings.len(), &summary)
        })?;
        Ok(Outcome::of(report.findings.is_empty()))
    }
}

pub(crate) fn write_findings(output: &mut dyn Write, findings: &[Finding]) -> io::Result<()> {
    (1..).zip(findings).try_for_each(|(number, finding)| {
        writeln!(
            output,
            "{number}. {} at {}: {}",
            finding.kind.name(),
            finding.at,
            printable(&finding.message)
        )
    })
}

fn write_summary(output: &mut dyn Write, findings: usize, summary: &Summary) -> io::Result<()> {
    let counts = [
        (summary.rooms, "room"),
        (summary.doors, "door"),
        (summary.solid_areas, "solid area"),
        (summary.harmless_gaps, "harmless gap"),
        (summary.one_way_walls, "one-way wall"),
    ];
    let verdict = if findings == 0 {
        "No findings".to_owned()
    } else {
        format!("\n{}", counted(findings, "finding"))
    };
    writeln!(
        output,
        "{verdict}. The map has {}.",
        counts.map(|(count, noun)| counted(count, noun)).join(", ")
    )
}
