//! Finds the segments of a floor as they were drawn, before any was cut or snapped.

use super::mesh::{Lattice, LatticePoint, NOISE, ObbTree, cover};
use crate::geometry::{Point, Vector};
use crate::plan::Segment;

/// A spatial index of a floor's segments.
pub(crate) struct Finder<'a> {
    lattice: Lattice,
    segments: &'a [Segment],
    tree: ObbTree,
}

/// The stretch of a wall that lies under a door.
pub(crate) struct Underlay {
    pub(crate) wall: Segment,
    /// Where the stretch starts and ends, as fractions of the wall's length.
    pub(crate) shares: [f64; 2],
}

impl Underlay {
    pub(crate) fn ends(&self) -> [Point; 2] {
        self.shares.map(|share| self.wall.ends[0].towards(self.wall.ends[1], share))
    }
}

impl<'a> Finder<'a> {
    pub(super) fn new(lattice: Lattice, segments: &'a [Segment]) -> Self {
        let lines = segments.iter().map(|segment| segment.ends.map(|end| lattice.snap(end)));
        Self { lattice, segments, tree: ObbTree::new(lines) }
    }

    /// Whether the segments each touch many others, as piles of copies do.
    pub(super) fn is_crowded(&self) -> bool {
        self.tree.is_crowded()
    }

    fn snapped(&self, line: [Point; 2]) -> [LatticePoint; 2] {
        line.map(|end| self.lattice.snap(end))
    }

    /// The segments within `reach` of a line, in the order in which they were drawn.
    pub(crate) fn near(&self, line: [Point; 2], reach: f64) -> Vec<Segment> {
        let line = self.snapped(line);
        let reach = reach / self.lattice.step + NOISE;
        let mut found: Vec<_> = self.tree.along(line, reach).collect();
        found.sort_unstable();
        let segments = found.into_iter().map(|index| self.segments[index]);
        segments.filter(|segment| distance(self.snapped(segment.ends), line) <= reach).collect()
    }

    /// The stretches of wall that a door opens, because the door lies on them or a little off them.
    /// They come in no set order.
    pub(crate) fn under(&self, door: [Point; 2]) -> impl Iterator<Item = Underlay> {
        let door = self.snapped(door);
        let width = door[0].distance(door[1]);
        let gap = self.lattice.gap;
        let reach = if width < gap { width / 2.0 } else { gap }.max(NOISE);
        let near = self.tree.along(door, reach).map(|index| self.segments[index]);
        let walls = near.filter(|segment| !segment.role.is_leaf());
        walls.filter_map(move |wall| {
            Some(Underlay { wall, shares: cover(self.snapped(wall.ends), door, reach)?.shares })
        })
    }
}

/// The distance between two segments, which is 0 if they cross.
fn distance(first @ [a, b]: [LatticePoint; 2], second @ [c, d]: [LatticePoint; 2]) -> f64 {
    if a.side_of(c, d) * b.side_of(c, d) < 0.0 && c.side_of(a, b) * d.side_of(a, b) < 0.0 {
        return 0.0;
    }
    [a.distance_to(second), b.distance_to(second), c.distance_to(first), d.distance_to(first)]
        .into_iter()
        .fold(f64::INFINITY, f64::min)
}
