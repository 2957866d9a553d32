//! The small shapes that both the map and its legend use. Points are in pixels.

use super::xy::{Xy, path};
use crate::base::sort::CompactSort;
use crate::check::Severity;
use crate::draw::style::{self, ALARM, DoorStyle, EDGE, INK, LINK, PAPER, ROUTE};
use crate::geometry::{Point, Vector, significant};
use crate::plan::{DoorKind, LinkKind, Sight};

/// A door's lines, and at `at` the shape for its kind, of radius `size`. The shape of a plain door
/// is turned to the direction `along`.
pub(super) fn door(kind: DoorKind, lines: &str, at: Point, along: Point, size: f64) -> String {
    let DoorStyle { colour, shape, .. } = style::door(kind);
    let (fill, turn) = match kind {
        DoorKind::Plain => (PAPER, along.y.atan2(along.x).to_degrees()),
        DoorKind::Secret => (colour, 0.0),
        DoorKind::Locked => ("#ffc933", 0.0),
        DoorKind::SeeThrough => (PAPER, 0.0),
    };
    let at = Xy(at, size / 100.0);
    let size = significant(size, 3);
    format!(
        r#"<path d="{lines}" fill="none" stroke="{colour}" stroke-width="{}"/><path d="{shape}" transform="translate({at}) rotate({turn:.0}) scale({size})" fill="{fill}" stroke="{colour}" stroke-width=".28"/>"#,
        significant(size * 0.5, 2)
    )
}

/// The arrowhead beside a one-way door's mark, which has the radius `size`.
pub(in crate::draw) fn door_arrow(at: Point, heading: Point, size: f64) -> [Point; 3] {
    let base = at + heading * (0.8 * size);
    let aside = heading.left() * (0.9 * size);
    [base - aside, base + heading * (1.4 * size), base + aside]
}

pub(super) fn one_way_door(at: Point, heading: Point, size: f64) -> String {
    let corners = door_arrow(at, heading, size);
    let arrow = path([&corners[..]].into_iter(), "Z", |point| point, size / 100.0);
    format!("<path d=\"{arrow}\" fill=\"{LINK}\"/>")
}

fn translated(at: Point, body: &str) -> String {
    format!("<g transform=\"translate({})\">{body}</g>\n", Xy(at, 0.001))
}

/// A no-entry sign, for an avoided door.
pub(super) fn shut_door(at: Point, radius: f64) -> String {
    let size = significant(radius, 3);
    translated(
        at,
        &format!(
            r#"<g transform="scale({size})" stroke="{PAPER}"><circle r="1" fill="{ALARM}" stroke-width=".15"/><path d="M-.58 0H.58" stroke-width=".36"/></g>"#
        ),
    )
}

pub(super) const LINK_SIDE: f64 = 18.0;

/// The mark of a link, at this fraction of its usual size.
pub(super) fn small_link(kind: LinkKind, at: Point, scale: f64) -> String {
    translated(
        at,
        &format!("<g transform=\"scale({scale})\">{}</g>", link(kind, Point::default()).trim_end()),
    )
}

pub(super) fn link(kind: LinkKind, at: Point) -> String {
    let (strokes, _) = style::link(kind);
    let corner = -LINK_SIDE / 2.0;
    translated(
        at,
        &format!(
            r#"<rect x="{corner}" y="{corner}" width="{LINK_SIDE}" height="{LINK_SIDE}" rx="4" fill="{LINK}" stroke="{PAPER}"/><path d="{strokes}" fill="none" stroke="{PAPER}" stroke-width="1.7" stroke-linecap="round" stroke-linejoin="round"/>"#
        ),
    )
}

/// A quadratic Bézier curve between two points, which stops short of the marks at both.
fn curve([from, to]: [Point; 2], colour: &str, stroke: &str) -> String {
    let control = from.towards(to, 0.5) - (to - from).left() * 0.15;
    let [from, to] = [from, to].map(|end| {
        end + (control - end).unit() * (LINK_SIDE / 2.0 + 2.0).min(end.distance(control))
    });
    let [from, control, to] = [from, control, to].map(|point| Xy(point, 0.05));
    format!(
        "<path d=\"M{from}Q{control} {to}\" fill=\"none\" stroke=\"{colour}\" stroke-linecap=\"round\" {stroke}/>\n"
    )
}

/// A dotted curve that shows which two marks are the ends of one link.
pub(super) fn link_curve(mut ends: [Point; 2]) -> String {
    // Sorted, so that a link and its reverse bend to the same side and share one curve.
    ends.compact_sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    curve(ends, LINK, r#"stroke-width="1.2" stroke-dasharray="1 5" opacity=".6""#)
}

/// A dashed curve from the end of one leg of the route to the start of the next.
pub(super) fn hop(ends: [Point; 2]) -> String {
    curve(ends, ROUTE, r#"stroke-width="2.2" stroke-dasharray="3 7""#)
}

pub(super) fn fence(lines: &str) -> String {
    format!(
        "<path d=\"{lines}\" fill=\"none\" stroke=\"{EDGE}\" stroke-width=\"1.2\" stroke-dasharray=\"7 4\"/>\n"
    )
}

pub(super) fn open_boundary(lines: &str) -> String {
    format!(
        "<path d=\"{lines}\" fill=\"none\" stroke=\"{LINK}\" stroke-width=\"1.2\" stroke-dasharray=\"3 3\"/>\n"
    )
}

/// Triangles of about this size along one-way walls. Each points from its wall's left to its right,
/// which is the direction in which the wall can be crossed.
pub(in crate::draw) fn teeth(lines: &[[Point; 2]], size: f64) -> Vec<[Point; 3]> {
    let mut teeth = Vec::new();
    let spacing = 3.0 * size;
    // The length of wall since the last tooth. It carries over from line to line, so that a curve
    // made of short lines gets teeth too.
    let mut since_tooth = spacing;
    for &[from, to] in lines {
        since_tooth += from.distance(to);
        let count = (since_tooth / spacing).floor().min((from.distance(to) / spacing).ceil());
        since_tooth %= spacing;
        let along = (to - from).unit() * (0.55 * size);
        for tooth in 0..count as u32 {
            let at = from.towards(to, (f64::from(tooth) + 0.5) / count);
            teeth.push([at - along, at - along.left() * 1.6, at + along]);
        }
    }
    teeth
}

pub(super) fn one_way_walls(lines: &[[Point; 2]], size: f64) -> String {
    let walls = path(lines.iter().map(|line| &line[..]), "", |point| point, size / 100.0);
    let teeth =
        path(teeth(lines, size).iter().map(|tooth| &tooth[..]), "Z", |point| point, size / 100.0);
    let thickness = significant((0.3 * size).max(0.35), 2);
    format!(
        "<path d=\"{walls}\" fill=\"none\" stroke=\"{LINK}\" stroke-width=\"{thickness}\" stroke-linecap=\"round\"/><path d=\"{teeth}\" fill=\"{LINK}\"/>\n"
    )
}

pub(super) fn start(at: Point) -> String {
    translated(
        at,
        &format!(r#"<circle r="5.5" fill="{PAPER}" stroke="{ROUTE}" stroke-width="3"/>"#),
    )
}

pub(super) fn arrowhead(at: Point, heading: Point) -> String {
    let turn = heading.y.atan2(heading.x).to_degrees();
    translated(
        at,
        &format!(
            r#"<path d="M4 0L-10-7-7 0-10 7Z" transform="rotate({turn:.0})" fill="{ROUTE}" stroke="{PAPER}"/>"#
        ),
    )
}

pub(super) fn cross(at: Point) -> String {
    translated(
        at,
        &format!(
            r#"<path d="M-6-6L6 6M6-6L-6 6" stroke="{ROUTE}" stroke-width="3.5" stroke-linecap="round"/>"#
        ),
    )
}

pub(super) const RING_RADIUS: f64 = 12.0;

/// The ring around a finding: solid for an error, and dashed for a warning.
pub(super) fn ring(at: Point, severity: Severity) -> String {
    let circle = |colour: &str, stroke: &str| {
        format!(r#"<circle r="{RING_RADIUS}" fill="none" stroke="{colour}" {stroke}/>"#)
    };
    let stroke = if severity == Severity::Error {
        r#"stroke-width="3""#
    } else {
        r#"stroke-width="2.2" stroke-dasharray="5 3.4""#
    };
    translated(
        at,
        &(circle(PAPER, r#"stroke-width="5""#) + &circle(style::severity(severity), stroke)),
    )
}

pub(super) fn walls(sight: Sight, lines: &str, thickness: f64) -> String {
    let (colour, dashes) = style::wall(sight);
    let dashes = dashes.map_or_else(String::new, |lengths| {
        let [dash, space] = lengths.map(|length| significant(length * thickness, 2));
        format!(" stroke-dasharray=\"{dash} {space}\"")
    });
    format!(
        "<path d=\"{lines}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"{thickness}\"{dashes} stroke-linecap=\"round\" stroke-linejoin=\"round\"/>\n"
    )
}

pub(super) fn patches(lines: &str) -> String {
    format!("<path d=\"{lines}\" fill=\"none\" stroke=\"{EDGE}\" stroke-dasharray=\"2 2\"/>\n")
}

/// A translucent band along a leak or a blocked door.
pub(super) fn highlight(line: &str, severity: Severity) -> String {
    let colour = style::severity(severity);
    format!("<path d=\"{line}\" stroke=\"{colour}\" stroke-width=\"14\" opacity=\".4\"/>\n")
}

pub(super) const END_RADIUS: f64 = 4.5;

pub(super) fn wall_end(at: Point, is_loose: bool) -> String {
    let (fill, stroke) = if is_loose { (PAPER, INK) } else { (INK, PAPER) };
    translated(
        at,
        &format!(
            r#"<circle r="{END_RADIUS}" fill="{fill}" stroke="{stroke}" stroke-width="1.5"/>"#
        ),
    )
}

pub(super) fn badge_size(text: &str) -> Point {
    Point::new(9.0 + 7.0 * text.len() as f64, 16.0)
}

/// A number or a letter for the point `at`, shown `offset` away from it.
pub(super) fn badge(text: &str, at: Point, offset: Point, colour: &str) -> String {
    let Point { x: wide, y: high } = badge_size(text);
    let (left, top) = (-wide / 2.0, -high / 2.0);
    let radius = if colour == ROUTE { 8 } else { 2 };
    let body = format!(
        r#"<g transform="translate({})"><rect x="{left}" y="{top}" width="{wide}" height="{high}" rx="{radius}" fill="{colour}" stroke="{PAPER}"/><text y="3.8" font-size="10.5" font-weight="bold" text-anchor="middle" fill="{PAPER}">{text}</text></g>"#,
        Xy(offset, 0.05)
    );
    translated(at, &body)
}
