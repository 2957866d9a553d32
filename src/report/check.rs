//! The findings of a check, and its summary.

use std::io::{self, Write};

use serde::Serialize;

use super::Layout;
use super::json::{self, pair};
use crate::audit::{Finding, Report};
use crate::error::Result;
use crate::printable;
use crate::rooms::Rooms;
use crate::words::counted;

/// Writes what [`Rooms::check`] gave.
///
/// # Errors
/// [`Error::Io`](crate::Error::Io), or [`Error::Invalid`](crate::Error::Invalid) for a layout that it lacks.
pub fn check(output: &mut dyn Write, layout: Layout, rooms: &Rooms, report: &Report) -> Result<()> {
    let summary = Summary {
        rooms: rooms.iter().filter(|room| !room.is_bare()).count(),
        doors: rooms.doors().len(),
        solid_areas: report.solid_areas,
        harmless_gaps: report.harmless_gaps,
        one_way_walls: report.one_way_walls,
    };
    match layout {
        Layout::Json => {
            let findings =
                report.findings.iter().map(|finding| FindingJson::new(rooms, finding)).collect();
            json::write(output, &ReportJson { findings, summary: &summary })?;
        }
        Layout::Text => {
            findings(output, rooms, &report.findings)?;
            write_summary(output, report.findings.len(), &summary)?;
        }
        _ => return Err(layout.unsuited_to("a check")),
    }
    Ok(())
}

/// Writes just the numbered list of findings, as the key to a [picture](crate::Picture::with_findings).
///
/// # Errors
/// [`Error::Io`](crate::Error::Io).
pub fn findings(output: &mut dyn Write, rooms: &Rooms, findings: &[Finding]) -> Result<()> {
    for (number, finding) in (1..).zip(findings) {
        let (kind, at) = (finding.kind.name(), rooms.areas.plan.spelled(finding.at, finding.floor));
        writeln!(
            output,
            "{number}. {kind} at {}: {}",
            printable(&at),
            printable(&finding.message)
        )?;
    }
    Ok(())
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
    floor: Option<&'a str>,
}

impl<'a> FindingJson<'a> {
    fn new(rooms: &'a Rooms, finding: &'a Finding) -> Self {
        Self {
            kind: finding.kind.name(),
            at: pair(finding.at),
            message: &finding.message,
            rooms: finding.rooms.iter().map(|room| room.0).collect(),
            door: finding.door.map(|door| door.0),
            width: finding.width,
            closed: finding.closed,
            floor: rooms.floor_name(finding.floor),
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
