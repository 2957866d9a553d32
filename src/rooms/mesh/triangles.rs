//! The constrained Delaunay triangulation of a network, in flat arrays.

use spade::Triangulation;

use super::delaunay::{Delaunay, triangulate};
use super::lattice::HORIZON;
use super::snap::Network;
use crate::error::{Error, Result};
use crate::graph::NONE;
use crate::plan::Point;

/// One side of a triangle, directed anticlockwise. Triangle `t` has the sides `3t..3t + 3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Side(pub(crate) u32);

impl Side {
    pub(crate) fn of(triangle: u32) -> [Self; 3] {
        [0, 1, 2].map(|turn| Self(3 * triangle + turn))
    }

    pub(crate) fn triangle(self) -> u32 {
        self.0 / 3
    }

    pub(crate) fn next(self) -> Self {
        Self(self.triangle() * 3 + (self.0 + 1) % 3)
    }
}

#[derive(Clone, Copy, Debug)]
struct Links {
    origin: u32,
    twin: u32,
    edge: u32,
}

/// Triangles that cover everything up to the horizon, and that no wall or door cuts through.
#[derive(Clone, Debug)]
pub(crate) struct Mesh {
    /// Its last four vertices are the corners of the horizon.
    pub(crate) network: Network,
    sides: Vec<Links>,
}

impl Mesh {
    pub(super) fn new(mut network: Network) -> Result<Self> {
        let corners =
            [[-HORIZON, -HORIZON], [HORIZON, HORIZON], [HORIZON, -HORIZON], [-HORIZON, HORIZON]];
        let Delaunay { cdt, vertex_of, constraints } =
            triangulate(&network, corners).ok_or_else(|| {
                Error::Invalid(
                    "the walls could not be triangulated; this is a bug in fewdoors".into(),
                )
            })?;
        network.vertices.extend(corners.map(Point::from));

        let mut number = vec![NONE; cdt.num_directed_edges()];
        let mut sides = Vec::with_capacity(3 * cdt.num_inner_faces());
        for side in cdt.inner_faces().flat_map(|face| face.adjacent_edges()) {
            number[side.index()] = sides.len() as u32;
            sides.push(Links {
                origin: vertex_of[side.from().index()],
                twin: side.rev().index() as u32,
                edge: NONE,
            });
        }
        for side in &mut sides {
            side.twin = number[side.twin as usize];
        }
        for (edge, side) in constraints {
            for side in [side, side.rev()] {
                sides[number[side.index()] as usize].edge = edge;
            }
        }
        Ok(Self { network, sides })
    }

    pub(crate) fn triangles(&self) -> u32 {
        self.sides.len() as u32 / 3
    }

    pub(crate) fn sides(&self) -> impl Iterator<Item = Side> + use<> {
        (0..self.sides.len() as u32).map(Side)
    }

    /// The vertex that a side starts at. To someone who leaves by that side, it is on the right.
    pub(crate) fn origin(&self, side: Side) -> u32 {
        self.sides[side.0 as usize].origin
    }

    pub(crate) fn corner(&self, side: Side) -> Point {
        self.network.vertices[self.origin(side) as usize]
    }

    pub(crate) fn corners(&self, triangle: u32) -> [Point; 3] {
        Side::of(triangle).map(|side| self.corner(side))
    }

    pub(crate) fn line(&self, side: Side) -> [Point; 2] {
        [self.corner(side), self.corner(side.next())]
    }

    pub(crate) fn middle(&self, side: Side) -> Point {
        let [from, to] = self.line(side);
        from.towards(to, 0.5)
    }

    /// Whether a point lies in a triangle, or on one of its sides.
    pub(super) fn holds(&self, triangle: u32, point: Point) -> bool {
        let lines = Side::of(triangle).map(|side| self.line(side));
        lines.into_iter().all(|[a, b]| point.side_of(a, b) >= 0.0)
    }

    /// The same side as the next triangle has it. `None` at the horizon.
    pub(crate) fn twin(&self, side: Side) -> Option<Side> {
        Some(Side(self.sides[side.0 as usize].twin)).filter(|twin| twin.0 != NONE)
    }

    /// The first edge of the network that lies on a side, if one does.
    pub(crate) fn edge(&self, side: Side) -> Option<usize> {
        Some(self.sides[side.0 as usize].edge)
            .filter(|&edge| edge != NONE)
            .map(|edge| edge as usize)
    }

    /// The triangle that holds a point within the horizon, found by walking from `triangle`.
    /// A point on a line belongs to the side of larger x, and then of larger y.
    pub(crate) fn locate(&self, point: Point, mut triangle: u32) -> u32 {
        let is_beyond = |side: &Side| {
            let [a, b] = self.line(*side);
            [point.side_of(a, b), a.y - b.y, b.x - a.x].into_iter().find(|&sign| sign != 0.0)
                < Some(0.0)
        };
        // A walk that always tried the sides in one order could go round in a circle.
        let mut dice = 1_u64;
        loop {
            dice = dice.wrapping_mul(0x5851_F42D_4C95_7F2D).wrapping_add(1);
            let mut sides = Side::of(triangle);
            sides.rotate_left((dice >> 33) as usize % 3);
            match sides.into_iter().find(is_beyond).and_then(|side| self.twin(side)) {
                Some(twin) => triangle = twin.triangle(),
                None => return triangle,
            }
        }
    }

    /// Walks a straight line that starts in `triangle`, and gives the triangle that it ends in.
    /// `None` if it meets a vertex, ends on an edge, or comes to an edge that `may_cross` refuses.
    pub(crate) fn walk(
        &self,
        mut triangle: u32,
        [from, to]: [Point; 2],
        mut may_cross: impl FnMut(Side) -> bool,
    ) -> Option<u32> {
        loop {
            if self.holds(triangle, to) {
                return (!self.touches_edge(triangle, to)).then_some(triangle);
            }
            let exit = Side::of(triangle).into_iter().find(|&side| {
                let [right, left] = self.line(side);
                to.side_of(right, left) < 0.0
                    && right.side_of(from, to) < 0.0
                    && left.side_of(from, to) > 0.0
            })?;
            if self.edge(exit).is_some() && !may_cross(exit) {
                return None;
            }
            triangle = self.twin(exit)?.triangle();
        }
    }

    /// Whether a point of a triangle lies on a wall or a door.
    pub(crate) fn touches_edge(&self, triangle: u32, point: Point) -> bool {
        Side::of(triangle).into_iter().any(|side| {
            let [a, b] = self.line(side);
            point == a || (self.edge(side).is_some() && point.side_of(a, b) == 0.0)
        })
    }
}
