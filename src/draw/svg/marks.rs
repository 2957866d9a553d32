//! The small shapes that both the map and its legend use. Points are in pixels.

use super::Xy;
use crate::draw::style::{self, ALARM, PAPER, ROUTE};
use crate::plan::{DoorKind, Point, significant};

/// A door's own lines, and a shape for its kind, of radius `size`, turned to lie `along` them.
pub(super) fn door(kind: DoorKind, lines: &str, at: Point, along: Point, size: f64) -> String {
    let colour = style::door(kind).colour;
    let (shape, fill, turn) = match kind {
        DoorKind::Plain => ("M-1-.55H1V.55H-1Z", PAPER, along.y.atan2(along.x).to_degrees()),
        DoorKind::Secret => ("M-1.1 0L0-1.1 1.1 0 0 1.1Z", colour, 0.0),
        DoorKind::Locked => ("M0-1.15L1.1 .8H-1.1Z", "#ffc933", 0.0),
        DoorKind::SeeThrough => ("M-.85 0a.85 .85 0 1 0 1.7 0a.85 .85 0 1 0-1.7 0Z", PAPER, 0.0),
    };
    let (at, size) = (Xy(at, size / 100.0), significant(size, 3));
    format!(
        r#"<path d="{lines}" fill="none" stroke="{colour}" stroke-width="{}"/><path class="mark" d="{shape}" transform="translate({at}) rotate({turn:.0}) scale({size})" fill="{fill}" stroke="{colour}" stroke-width=".28"/>"#,
        significant(size * 0.5, 2)
    )
}

/// A group of fixed size at a point. A page keeps it that size as the map is zoomed.
fn pinned(at: Point, body: &str) -> String {
    format!("<g transform=\"translate({})\"><g class=\"pin\">{body}</g></g>\n", Xy(at, 0.001))
}

pub(super) fn start(at: Point) -> String {
    pinned(at, &format!(r#"<circle r="5.5" fill="{PAPER}" stroke="{ROUTE}" stroke-width="3"/>"#))
}

pub(super) fn arrowhead(at: Point, heading: Point) -> String {
    let turn = heading.y.atan2(heading.x).to_degrees();
    pinned(
        at,
        &format!(
            r#"<path d="M4 0L-10-7-7 0-10 7Z" transform="rotate({turn:.0})" fill="{ROUTE}" stroke="{PAPER}"/>"#
        ),
    )
}

pub(super) fn cross(at: Point) -> String {
    pinned(
        at,
        &format!(
            r#"<path d="M-6-6L6 6M6-6L-6 6" stroke="{ROUTE}" stroke-width="3.5" stroke-linecap="round"/>"#
        ),
    )
}

pub(super) const RING_RADIUS: f64 = 12.0;

pub(super) fn ring(at: Point) -> String {
    let circle = |colour: &str, width: f64| {
        format!(
            r#"<circle r="{RING_RADIUS}" fill="none" stroke="{colour}" stroke-width="{width}"/>"#
        )
    };
    pinned(at, &(circle(PAPER, 4.5) + &circle(ALARM, 2.5)))
}

pub(super) fn badge_size(number: usize) -> Point {
    Point::new(9.0 + 7.0 * number.to_string().len() as f64, 16.0)
}

/// A number for the point `at`, shown `offset` away from it.
pub(super) fn badge(number: usize, at: Point, offset: Point, colour: &str) -> String {
    let Point { x: wide, y: high } = badge_size(number);
    let (left, top, radius) = (-wide / 2.0, -high / 2.0, if colour == ROUTE { 8 } else { 2 });
    let body = format!(
        r#"<g transform="translate({})"><rect x="{left}" y="{top}" width="{wide}" height="{high}" rx="{radius}" fill="{colour}" stroke="{PAPER}"/><text y="3.8" font-size="10.5" font-weight="bold" text-anchor="middle" fill="{PAPER}">{number}</text></g>"#,
        Xy(offset, 0.05)
    );
    pinned(at, &body)
}
