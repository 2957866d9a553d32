//! Arrow slits and windows that are drawn as mere gaps.
//!
//! One gap in a straight wall is most often a slip. Several of about one width, in one wall or
//! round one room, are most often meant:
//!
//! ```text
//! +------  ------  ------+
//! |                      |
//! ```
//!
//! An author who draws slits like these draws others too, alone or less neatly. So near them, any
//! gap of that width in a roughly straight wall is taken for a slit.

use crate::base::sort::{CompactSort, grouped_by_key};
use crate::floor::{Floor, Leak};
use crate::geometry::{Bounds, BoxTree, Point, Vector};
use crate::plan::{Gauge, Plan, RecordId, Role, Segment};

/// A gap is too narrow to look through if it is under this many cells wide, or under this many
/// pixels.
const NARROWEST: Gauge = Gauge { cell: 1.0 / 16.0, pixel: 5.5 };

/// A gap is near a slit if it is within this many cells of it, along each axis.
const NEAR: f64 = 20.0;

/// Two gaps are alike if the wider is at most this many times as wide as the other.
const LIKE_WIDTHS: f64 = 2.0;

/// The sine of the greatest bend in a straight wall: 8 degrees.
const STRAIGHT: f64 = 0.14;

/// The same for a wall that is roughly straight: 30 degrees.
const ROUGHLY_STRAIGHT: f64 = 0.5;

/// The ends of a gap in a straight wall may be this many pixels to the side of each other.
const SIDEWAYS: f64 = 2.0;

/// Gaps on one line are in the same wall if they are at most this many cells apart.
const SAME_WALL: f64 = 10.0;

/// For each leak of a floor, whether it looks like a slit. Each leak comes with the segments that
/// touch it. Only tabletop maps have slits.
pub(super) fn find(leaks: &[(Leak<'_>, Vec<Segment>)], floor: &Floor, plan: &Plan) -> Vec<bool> {
    let Some(gauge) = plan.units.gauge else { return vec![false; leaks.len()] };
    let mut neat = Vec::new();
    for (leak, touching) in leaks.iter().filter(|(_, touching)| touching.len() == 2) {
        neat.extend(direction_of_wall(leak, touching, gauge, STRAIGHT).map(|along| (leak, along)));
    }
    let sure = with_fellows(&neat, floor, gauge);
    let tree = BoxTree::new(sure.iter().map(|slit| Bounds::around([slit.at])));
    let is_slit = |(leak, touching): &(Leak<'_>, Vec<Segment>)| {
        let around = || tree.meeting(Bounds::around([leak.at]).grown(NEAR * gauge.cell));
        direction_of_wall(leak, touching, gauge, ROUGHLY_STRAIGHT).is_some()
            && around().into_iter().any(|slit| are_alike(sure[slit].width, leak.width))
    };
    leaks.iter().map(is_slit).collect()
}

fn are_alike(one: f64, other: f64) -> bool {
    one.max(other) <= LIKE_WIDTHS * one.min(other)
}

/// Those gaps that have a like one in the same room or the same wall. Each gap comes
/// with the direction of its wall.
fn with_fellows<'a>(
    gaps: &[(&'a Leak<'a>, Point)],
    floor: &Floor,
    gauge: Gauge,
) -> Vec<&'a Leak<'a>> {
    let mut found = Vec::new();
    let mut by_room = Vec::new();
    for &(gap, _) in gaps {
        let rooms = gap.spaces.iter().filter(|space| !space.is_unbounded);
        by_room.extend(rooms.map(|room| (room.face, gap)));
    }
    for (_, mut in_room) in grouped_by_key(by_room) {
        in_room.compact_sort_by(|a, b| a.width.total_cmp(&b.width));
        found.extend(
            in_room.windows(2).filter(|pair| are_alike(pair[0].width, pair[1].width)).flatten(),
        );
    }

    // A finder takes segments, so each gap poses as the wall whose record is the gap's index.
    let as_wall = |(index, (gap, _)): (u32, &(&Leak<'_>, Point))| Segment {
        ends: gap.ends,
        role: Role::Wall(RecordId(index)),
    };
    let lines: Vec<_> = (0..).zip(gaps).map(as_wall).collect();
    let finder = floor.finder(&lines);
    for (&(gap, along), line) in gaps.iter().zip(&lines) {
        let wall = [-SAME_WALL, SAME_WALL].map(|cells| gap.at + along * (cells * gauge.cell));
        let is_fellow = |other: Segment| {
            other.role != line.role && are_alike(other.ends[0].distance(other.ends[1]), gap.width)
        };
        if finder.near(wall, SIDEWAYS * gauge.pixel).into_iter().any(is_fellow) {
            found.push(gap);
        }
    }
    found
}

/// The direction of the wall that a leak is a gap in. `None` unless the leak is wide enough for a
/// slit, and two walls lead away from it in line. `bend` is the sine of how far they may stray.
fn direction_of_wall(
    leak: &Leak<'_>,
    touching: &[Segment],
    gauge: Gauge,
    bend: f64,
) -> Option<Point> {
    if leak.width < (NARROWEST.cell * gauge.cell).max(NARROWEST.pixel * gauge.pixel)
        || touching.iter().any(|one| one.role.is_leaf())
    {
        return None;
    }
    let sideways = (SIDEWAYS * gauge.pixel).max(bend * leak.width);
    // Each wall, from its end at the leak to its far end.
    let outward = |&Segment { ends: [from, to], .. }: &Segment| {
        if from.distance(leak.at) < to.distance(leak.at) { [from, to] } else { [to, from] }
    };
    let in_line = |[a, far_a]: [Point; 2], [b, far_b]: [Point; 2]| {
        let [before, after] = [(a - far_a).unit(), (far_b - b).unit()];
        let along = (far_b - far_a).unit();
        let is_in_line = before.dot(after) > 0.0
            && before.cross(after).abs() <= bend
            && along.dot(b - a) > leak.width / 2.0
            && along.cross(b - a).abs() <= sideways
            && a.distance(b) <= LIKE_WIDTHS * leak.width;
        is_in_line.then_some(along)
    };
    // No slit has more than a corner on either side.
    let walls = || touching.iter().take(4).map(outward);
    walls().find_map(|one| walls().find_map(|other| in_line(one, other)))
}
