//! The tests that show a beam to be needless, because every walk in it can be bettered.
//!
//! Without them, every source would light all that it sees, and a hall of columns would take
//! quadratic time. Both tests compare the beam with the best walks to the two ends of its
//! half-edge.

use super::beam::{Beam, Source};
use super::labels::{Labels, is_shorter};
use crate::floor::mesh::{LatticePoint, Mesh};
use crate::geometry::Vector;

/// The most that rounding moves an end of a window, in steps.
const WINDOW_ERROR: f64 = 1.0;

/// Two walks count as coming from different directions if one is longer by this fraction at a point
/// of the other.
const APART: f64 = 1e-10;

/// Whether a beam has crossed the best walk to one end of its half-edge (Chen and Han, 1990). That
/// walk is shorter at each point where they cross, since it is no longer at its end.
///
/// ```text
///   the end o------------o  the half-edge
///            '-.  |   /
///               '-|. /      the beam crosses the line from the rival
///                 | /'-.
///          source o     o rival
/// ```
#[inline]
pub(super) fn crosses_a_better_walk(
    sources: &[Source],
    mesh: &Mesh,
    labels: &Labels,
    beam: &Beam,
) -> bool {
    let source = &sources[beam.source];
    let ends @ [right, left] = mesh.line(beam.half_edge);
    let is_crossed = |side: usize| {
        let corner = if side == 0 { beam.half_edge } else { beam.half_edge.next() };
        let rival = &sources[labels.source(corner).filter(|&rival| rival != beam.source)?];
        let from = rival.foot_of(ends[side]);
        let [behind, through] = source.line(mesh, beam.rays[1 - side]);
        let sign = if side == 0 { 1.0 } else { -1.0 };
        Some(
            sign * from.side_of(behind, through) >= 0.0
                && from.side_of(right, left) >= 0.0
                && sign * source.at.side_of(from, ends[side]) < 0.0
                && !is_shorter(source.distance_to(ends[side]), labels.get(corner))
                && rival.distance < source.distance_to(from) * (1.0 - APART),
        )
    };
    !source.is_door && (is_crossed(0) == Some(true) || is_crossed(1) == Some(true))
}

/// Whether every point of a window has a shorter walk by way of one end of its half-edge (Xin and
/// Wang, 2009). It is enough to compare at the point that is farthest from that end.
#[inline]
pub(super) fn is_beaten_along_the_edge(
    source: &Source,
    mesh: &Mesh,
    labels: &Labels,
    beam: &Beam,
    [right, left]: [LatticePoint; 2],
) -> bool {
    [(beam.half_edge, left), (beam.half_edge.next(), right)].into_iter().any(|(corner, far)| {
        let along = mesh.corner(corner).distance(far) + WINDOW_ERROR;
        is_shorter(labels.get(corner) + along * source.step, source.distance_to(far))
    })
}
