//! The findings of a check, and its summary.

use std::io::{self, Write};

use serde::Serialize;

use super::{Layout, json};
use crate::base::error::Result;
use crate::base::printable::printable;
use crate::base::title::Title;
use crate::base::words::{clipped, counted, grouped, listed};
use crate::check::{BaselineTally, Finding, Report, Severity};
use crate::geometry::Point;
use crate::rooms::Rooms;

/// Writes what [`Rooms::check`] gave.
///
/// # Errors
/// [`Error::Io`](crate::Error::Io), or [`Error::Invalid`](crate::Error::Invalid) for a layout other
/// than text or JSON.
pub fn check(output: &mut dyn Write, layout: Layout, rooms: &Rooms, report: &Report) -> Result<()> {
    let summary = Summary::new(rooms, report);
    match layout {
        Layout::Json => {
            let title = report.one_of.as_ref().map(|(title, _)| title);
            json::write(
                output,
                &ReportJson { findings: rows(rooms, &report.findings), summary, title },
            )?;
        }
        Layout::Text => {
            write_rows(output, "", &rows(rooms, &report.findings))?;
            write_summary(output, report, &summary)?;
        }
        _ => return Err(layout.unsuited_to("a check")),
    }
    Ok(())
}

/// Writes just the numbered list of findings, as the key to a
/// [picture](crate::Picture::with_findings).
///
/// # Errors
/// [`Error::Io`](crate::Error::Io).
pub fn findings(output: &mut dyn Write, rooms: &Rooms, findings: &[Finding]) -> Result<()> {
    Ok(findings.iter().try_for_each(|finding| Row::new(rooms, finding).write(output))?)
}

pub(super) fn rows(rooms: &Rooms, findings: &[Finding]) -> Vec<Row> {
    findings.iter().map(|finding| Row::new(rooms, finding)).collect()
}

/// Writes a line for each finding. Leaks of a pixel or less are many and hardly matter, so two or
/// more of them share the last line.
pub(super) fn write_rows(output: &mut dyn Write, indent: &str, rows: &[Row]) -> io::Result<()> {
    let hairlines: Vec<_> = rows.iter().filter(|row| row.is_hairline).collect();
    let folds = hairlines.len() > 1;
    for row in rows.iter().filter(|row| !(folds && row.is_hairline)) {
        write!(output, "{indent}")?;
        row.write(output)?;
    }
    if let [first, .., last] = hairlines[..] {
        writeln!(
            output,
            "{indent}{}-{}. warning: {} of a pixel or less, which hardly anyone will notice; --json lists them.",
            first.number,
            last.number,
            counted(hairlines.len(), "leak")
        )?;
    }
    Ok(())
}

/// A sentence on what a baseline did, with a space before it; or nothing, if there was no baseline.
pub(super) fn on_baseline(tally: Option<BaselineTally>) -> String {
    let Some(BaselineTally { hidden, gone }) = tally else { return String::new() };
    let verb = if gone == 1 { "is" } else { "are" };
    let [hidden, gone] = [counted(hidden, "finding"), grouped(gone as u64)];
    format!(" The baseline hid {hidden}, and {gone} of its own {verb} gone.")
}

#[derive(Serialize)]
struct ReportJson<'a> {
    findings: Vec<Row>,
    summary: Summary,
    /// As a baseline, the check of one map among several must hide nothing in the others.
    #[serde(flatten)]
    title: Option<&'a Title>,
}

/// A finding, ready to be written. It owns its text, so it can outlive the [`Rooms`].
#[derive(Debug, Serialize)]
pub(super) struct Row {
    kind: &'static str,
    at: Point,
    message: String,
    rooms: Vec<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    door: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    width: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    closed: Option<bool>,
    floor: Option<String>,
    number: usize,
    severity: Severity,
    walls: Vec<String>,
    #[serde(skip)]
    place: String,
    #[serde(skip)]
    is_hairline: bool,
}

impl Row {
    fn new(rooms: &Rooms, finding: &Finding) -> Self {
        let gauge = rooms.plan().units.gauge;
        Self {
            kind: finding.kind.name(),
            at: finding.at,
            message: finding.message.clone(),
            rooms: finding.rooms.iter().map(|room| room.0).collect(),
            door: finding.door.map(|door| door.0),
            width: finding.width,
            closed: finding.closed,
            floor: rooms.floor_name(finding.floor).map(str::to_owned),
            number: finding.number,
            severity: finding.severity,
            walls: finding.walls.clone(),
            place: rooms.plan().spelled(finding.at, finding.floor),
            is_hairline: finding.closed == Some(true)
                && gauge.zip(finding.width).is_some_and(|(gauge, width)| gauge.is_hairline(width)),
        }
    }

    fn write(&self, output: &mut dyn Write) -> io::Result<()> {
        let Self { number, severity, kind, place, message, .. } = self;
        let mut line = format!("{number}. {}: {kind} at {place}: {message}", severity.name());
        if !self.walls.is_empty() {
            let walls: Vec<_> = self.walls.iter().map(|wall| clipped(wall, 40)).collect();
            put!(line, " ({})", listed(&walls, ", "));
        }
        writeln!(output, "{}", printable(&line))
    }
}

#[derive(Debug, Serialize)]
pub(super) struct Summary {
    rooms: usize,
    doors: usize,
    solid_areas: usize,
    harmless_gaps: usize,
    one_way_walls: usize,
}

impl Summary {
    pub(super) fn new(rooms: &Rooms, report: &Report) -> Self {
        Self {
            rooms: rooms.iter().filter(|room| !room.is_bare()).count(),
            doors: rooms.door_count(),
            solid_areas: report.solid_areas,
            harmless_gaps: report.harmless_gaps,
            one_way_walls: report.one_way_walls,
        }
    }
}

/// `2 errors and 1 warning`.
pub(super) fn tally(severities: impl Iterator<Item = Severity>) -> String {
    let (errors, warnings): (Vec<_>, Vec<_>) = severities.partition(|&own| own == Severity::Error);
    format!("{} and {}", counted(errors.len(), "error"), counted(warnings.len(), "warning"))
}

fn write_summary(output: &mut dyn Write, report: &Report, summary: &Summary) -> io::Result<()> {
    let Report { findings, one_of, baseline, .. } = report;
    let counts = [
        (summary.rooms, "room"),
        (summary.doors, "door"),
        (summary.solid_areas, "solid area"),
        (summary.harmless_gaps, "harmless gap"),
        (summary.one_way_walls, "one-way wall"),
    ];
    let verdict = if findings.is_empty() {
        "No findings".to_owned()
    } else {
        format!("\n{}", tally(findings.iter().map(|finding| finding.severity)))
    };
    let counts = counts.map(|(count, noun)| counted(count, noun)).join(", ");
    write!(output, "{verdict}. The map has {counts}.{}", on_baseline(*baseline))?;
    if let Some((_, count)) = one_of {
        let maps = counted(*count, "map");
        write!(output, " Only 1 of {maps} was checked; --select all checks them all.")?;
    }
    writeln!(output)
}
