//! Shapes that the authors of tabletop maps draw on purpose, and that leave a narrow opening.

use crate::floor::{Finder, Leak};
use crate::geometry::{Point, Vector};
use crate::plan::{Plan, Segment};

/// Two segments make a baffle if they run side by side for this many times the leak's width.
const BAFFLE_LENGTH: f64 = 4.0;

/// The cosine of the greatest angle between the two sides of a baffle: 15 degrees.
const BAFFLE_ANGLE: f64 = 0.966;

/// The strokes of a cross are at most this many cells long.
const LONGEST_STROKE: f64 = 3.0;

/// A tip that comes nearer to a wall than this many cells was meant to meet it.
const NEAREST_TIP: f64 = 1.0 / 16.0;

/// Whether a leak of a tabletop map is the mouth of a long slot, through which hardly a ray gets.
/// Authors make these on purpose, when they run a door on past the end of its wall:
///
/// ```text
///       ===============
/// -------------
/// ```
pub(super) fn is_baffle(plan: &Plan, finder: &Finder<'_>, leak: &Leak<'_>) -> bool {
    if !plan.units.is_tabletop() {
        return false;
    }
    let [ones, others] = leak.ends.map(|end| finder.near([end; 2], leak.width / 3.0));
    // Where the two sides part further than this, they make a wedge and not a slot.
    let widest = 2.0 * plan.gap.max(leak.width);
    let run_side_by_side = |one: &Segment, other: &Segment| {
        let directions = [one, other].map(|Segment { ends: [a, b], .. }| (*b - *a).unit());
        let [from, to] = other.ends.map(|end| end.nearest_on(one.ends));
        directions[0].dot(directions[1]).abs() >= BAFFLE_ANGLE
            && from.distance(to) >= BAFFLE_LENGTH * leak.width
            && [from, to].iter().all(|end| end.distance_to(other.ends) <= widest)
    };
    ones.iter().any(|one| others.iter().any(|other| run_side_by_side(one, other)))
}

/// Whether a leak is at the tip of a cross. Authors mark a pillar or a tree with an X of two short
/// walls, which hides what is behind it but not the thing itself. It was never meant to meet a
/// wall.
pub(super) fn is_at_a_cross(
    plan: &Plan,
    finder: &Finder<'_>,
    leak: &Leak<'_>,
    touching: &[Segment],
) -> bool {
    let Some(gauge) = plan.units.gauge else { return false };
    let is_stroke = |&Segment { ends: [a, b], role }: &Segment| {
        !role.is_leaf() && a.distance(b) <= LONGEST_STROKE * gauge.cell
    };
    let middle_half =
        |&Segment { ends: [a, b], .. }: &Segment| [0.25, 0.75].map(|share| a.towards(b, share));
    let is_loose = |&end: &Point| finder.near([end; 2], gauge.pixel).len() == 1;
    let is_crossed = |stroke: &Segment| {
        let [a, b] = middle_half(stroke);
        finder.near([a, b], 0.0).into_iter().filter(is_stroke).any(|other| {
            let [c, d] = middle_half(&other);
            a.side_of(c, d) * b.side_of(c, d) < 0.0
                && c.side_of(a, b) * d.side_of(a, b) < 0.0
                && other.ends.iter().any(is_loose)
        })
    };
    let ends_at_the_leak =
        |stroke: &Segment| stroke.ends.iter().any(|end| end.distance(leak.at) < leak.width);
    leak.width >= NEAREST_TIP * gauge.cell
        && touching.iter().any(|one| is_stroke(one) && ends_at_the_leak(one) && is_crossed(one))
}
