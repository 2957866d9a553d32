//! The findings of a drawing.

use serde_json::{Value, json};

use super::scale::Scale;
use super::spot::pair;
use crate::base::printable::printable;
use crate::check::{Finding, FindingKind};
use crate::draw::figure::Figure;
use crate::draw::panel::{Panel, clip_line};
use crate::geometry::{Bounds, Point, Vector, rounded};

/// How many widths of its leak an inset reaches to each side.
const INSET_REACH: f64 = 2.5;

pub(super) fn findings(figure: &Figure<'_>, scale: Scale) -> Value {
    let findings = figure.findings.iter().flatten().map(|(pin, finding)| {
        let panel = figure.panels[pin.panel].uncropped();
        json!({
            "number": finding.number,
            "severity": finding.severity.name(),
            "kind": finding.kind.name(),
            "message": printable(&finding.message),
            "place": printable(&figure.rooms.plan().spelled(finding.at, finding.floor)),
            "walls": finding.walls.iter().map(|wall| printable(wall)).collect::<Vec<_>>(),
            "floor": finding.floor.0,
            "at": scale.pair(pin.at),
            "mayBeMeant": finding.doubt.is_some(),
            "line": finding.evidence.line.map(|line| line.map(|end| scale.pair(panel.plan_to_panel(end)))),
            "closeUp": scale.sides(panel.view_of(finding)),
            "inset": inset(panel, finding),
        })
    });
    findings.collect()
}

/// A leak and its walls, measured from its middle in units of its own width. The drawing's own
/// coordinates are too coarse to show a hairline.
fn inset(panel: &Panel<'_>, finding: &Finding) -> Option<Value> {
    let line = finding.evidence.line.filter(|_| finding.kind == FindingKind::Leak)?;
    let [a, b] = line.map(|end| panel.plan_to_panel(end));
    let width = Some(a.distance(b)).filter(|&width| width > 0.0)?;
    let magnified = |point: Point| (panel.plan_to_panel(point) - (a + b) * 0.5) * width.recip();
    let brief = |line: [Point; 2]| line.map(|end| pair(end).map(|value| rounded(value, 0.005)));
    let view = Bounds::around([Point::default()]).grown(INSET_REACH);
    let segments = finding.evidence.segments.iter();
    let walls = segments.filter_map(|wall| clip_line(view, wall.ends.map(magnified)));
    let walls: Vec<_> = walls.map(brief).collect();
    Some(json!({"reach": INSET_REACH, "line": brief(line.map(magnified)), "walls": walls}))
}
