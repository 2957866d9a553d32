//! Opens the walls that doors are drawn a little off.
//!
//! The stretch of wall under the door is removed, and patches later tie the wall's loose ends to
//! the door:
//!
//! ```text
//!     ====              ====              ====
//! ------------  =>  ----    ----  =>  ---'    '---
//! ```
//!
//! A door that lies exactly on its wall needs none of this, since snapping makes one edge of the
//! two and the door's role wins.

use std::collections::HashMap;

use super::lattice::{LatticePoint, NOISE};
use super::narrow_doors::NarrowDoors;
use super::planar_graph::{Line, PlanarGraph};
use crate::base::error::Result;
use crate::base::limits::PIECES;
use crate::base::sort::CompactSort;
use crate::geometry::Vector;
use crate::plan::Role;

/// A wall runs along a door if its slope relative to the door is at most this, however short the
/// wall is. That lets a door open a curved wall, which is made of short pieces.
const GENTLE_SLOPE: f64 = 0.25;

/// Two doors that are more than this fraction of the gap apart may be two doors with a space
/// between them, and not one door drawn twice.
const FAR: f64 = 0.25;

/// All the lines of a graph, once its walls are opened.
pub(super) struct Opened {
    pub(super) lines: Vec<Line>,
    /// The places where a door was moved onto another door that is [`FAR`] from it.
    pub(super) merged_doors: Vec<LatticePoint>,
}

/// A door's edge, and an edge that it partly covers. Each is given by its role and its index.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Overlap {
    under: (Role, usize),
    door: (Role, usize),
}

/// The stretch of a segment that lies under a door.
pub(crate) struct Cover {
    door: [LatticePoint; 2],
    /// Where the stretch starts and ends, as fractions of the segment's length.
    pub(crate) shares: [f64; 2],
    /// The stretch's greatest distance from the door.
    offset: f64,
}

/// The doors that lie within the gap of a wall, or of an earlier door. They are found by
/// [visiting](Self::visit) each pair of edges that may be so near.
pub(super) struct OffsetDoors<'a> {
    gap: f64,
    narrow: &'a NarrowDoors,
    /// The role of each edge. Looking them up one by one would take most of the search's time.
    roles: &'a [Role],
    overlaps: Vec<Overlap>,
    merged_doors: Vec<LatticePoint>,
}

impl<'a> OffsetDoors<'a> {
    pub(super) fn new(gap: f64, narrow: &'a NarrowDoors, roles: &'a [Role]) -> Self {
        Self { gap, narrow, roles, overlaps: Vec::new(), merged_doors: Vec::new() }
    }

    /// A narrow door reaches only half its own width. A wall farther off than that is not the
    /// door's wall, but the next one.
    fn reach(&self, door: Role) -> f64 {
        self.narrow.width(door).map_or(self.gap, |width| width / 2.0)
    }

    pub(super) fn visit(&mut self, graph: &PlanarGraph, i: usize, j: usize) -> Result<()> {
        let line = |edge: usize| graph.line(graph.edges[edge]);
        let [i, j] = [i, j].map(|edge| (self.roles[edge], edge));
        let (door, under @ (role, _)) = (i.min(j), i.max(j));
        if !door.0.is_leaf() || door.0 == role {
            return Ok(());
        }
        let ends = line(under.1);
        if let Some(Cover { offset, shares: [from, to], .. }) =
            cover(ends, line(door.1), self.reach(door.0))
            && (role.is_leaf() || offset > NOISE / 4.0)
        {
            if role.is_leaf() && offset > FAR * self.gap && to - from > 0.5 {
                self.merged_doors.push(ends[0].towards(ends[1], 0.5));
            }
            self.overlaps.push(Overlap { under, door });
        }
        PIECES.check(self.overlaps.len())
    }
}

/// Cuts the walls under the doors that the `parts` of a search have found. A door that lies so near
/// an earlier door is moved exactly onto it, so that the two count as one door and not as two in a
/// row.
///
/// `None` if there is nothing to change.
pub(super) fn open(graph: &PlanarGraph, mut parts: Vec<OffsetDoors<'_>>) -> Result<Option<Opened>> {
    let mut overlaps = Vec::new();
    let mut merged_doors = Vec::new();
    for part in &mut parts {
        overlaps.append(&mut part.overlaps);
        merged_doors.append(&mut part.merged_doors);
    }
    PIECES.check(overlaps.len())?;
    if overlaps.is_empty() {
        return Ok(None);
    }
    let reach = |door: Role| parts[0].reach(door);
    let line = |edge: usize| graph.line(graph.edges[edge]);
    // Sorting puts covered doors before covered walls, and earlier doors before later ones. So each
    // door is cut before it covers anything, and covers only with the parts of it that stay in
    // place.
    overlaps.compact_sort();

    let mut lines = Vec::new();
    let mut remains = HashMap::<usize, Vec<[LatticePoint; 2]>>::new();
    for overlaps in overlaps.chunk_by(|a, b| a.under == b.under) {
        let (role, under) = overlaps[0].under;
        let covers = overlaps.iter().flat_map(|&Overlap { door: (leaf, door), .. }| {
            let parts = remains.get(&door).cloned().unwrap_or_else(|| vec![line(door)]);
            parts.into_iter().filter_map(move |part| cover(line(under), part, reach(leaf)))
        });
        let (kept, laid) = cut(line(under), covers.collect());
        if role.is_leaf() {
            lines.extend(laid.into_iter().map(|ends| (ends, graph.edges[under].sources)));
        }
        remains.insert(under, kept);
    }
    for (index, edge) in graph.edges.iter().enumerate() {
        let whole = [line(index)];
        let parts = remains.get(&index).map_or(&whole[..], Vec::as_slice);
        lines.extend(parts.iter().map(|&ends| (ends, edge.sources)));
    }
    Ok(Some(Opened { lines, merged_doors }))
}

/// Splits a segment into the parts that no door covers, and the covered parts, each projected onto
/// its door.
fn cut(
    [a, b]: [LatticePoint; 2],
    mut covers: Vec<Cover>,
) -> (Vec<[LatticePoint; 2]>, Vec<[LatticePoint; 2]>) {
    covers.compact_sort_by(|a, b| a.shares[0].total_cmp(&b.shares[0]));
    let between = |from: f64, to: f64| [a.towards(b, from), a.towards(b, to)];
    let mut kept = Vec::new();
    let mut laid = Vec::new();
    let mut done = 0.0;
    for Cover { door, shares: [from, to], .. } in covers {
        if done < from {
            kept.push(between(done, from));
        }
        let start = from.max(done);
        if start < to {
            laid.push(between(start, to).map(|end| project(end, door)));
        }
        done = to.max(done);
    }
    if done < 1.0 {
        kept.push(between(done, 1.0));
    }
    (kept, laid)
}

/// The point of a door nearest to `point`, or the door's end if that is close. A door that is drawn
/// twice then gets the very same line twice, and rounding cannot separate the two.
fn project(point: LatticePoint, door: [LatticePoint; 2]) -> LatticePoint {
    let foot = point.nearest_on(door);
    door.into_iter()
        .find(|end| end.distance(foot) < door[0].distance(door[1]) / 100.0)
        .unwrap_or(foot)
}

/// The stretch of `wall` that runs beside `door`, if it is within `gap`.
pub(crate) fn cover(wall: [LatticePoint; 2], door: [LatticePoint; 2], gap: f64) -> Option<Cover> {
    let length = door[0].distance(door[1]);
    let axis = (door[1] - door[0]).unit();
    // From here on, x is along the door and y is across it.
    let [a, b] =
        wall.map(|end| LatticePoint::of(axis.dot(end - door[0]), axis.cross(end - door[0])));
    let (from, to) = (a.x.min(b.x).max(0.0), a.x.max(b.x).min(length));
    if to - from <= NOISE {
        return None;
    }
    let slope = (b.y - a.y) / (b.x - a.x);
    let offset_at = |x: f64| (a.y + (x - a.x) * slope).abs();
    let offset = offset_at(from).max(offset_at(to));
    let runs_along = slope.abs() <= GENTLE_SLOPE
        || (slope.abs() < 1.0 && offset_at(0.0).max(offset_at(length)) <= gap);
    let [from, to] = [from, to].map(|x| (x - a.x) / (b.x - a.x));
    (runs_along && offset <= gap).then_some(Cover {
        door,
        shares: [from.min(to), from.max(to)],
        offset,
    })
}
