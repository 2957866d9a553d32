//! The map's edge, which divides the open ground and nothing else.
//!
//! Drawn as four walls, it would also cut the rooms that straddle it, and part the outside from
//! what lies beyond. So it is drawn like that only on trial, to see the pieces of open ground. One
//! of those is the outside, and the stretches of edge around the others are kept, as *fences*.

use super::doors;
use super::mesh::{Lattice, RegionId, Subdivision, UNBOUNDED};
use crate::error::Result;
use crate::geometry::{Bounds, Vector};
use crate::plan::{Role, Segment};

/// What a region of the trial is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Enclosed,
    /// Open ground within the edge.
    Piece,
    /// Open ground beyond it, or a sliver along it.
    Beyond,
}

/// Whether any segment comes within the gap of the edge, give or take rounding.
pub(super) fn is_reached(edge: Bounds, segments: &[Segment], gap: f64) -> bool {
    let reach = gap + edge.longer_side() * 1e-9;
    segments.iter().flat_map(|segment| segment.ends).any(|end| edge.depth_of(end) <= reach)
}

/// The fences for some segments, which without an edge make `plain`. The lattice covers the edge.
pub(super) fn fences(
    edge: Bounds,
    segments: &[Segment],
    plain: &Subdivision,
    lattice: Lattice,
) -> Result<Vec<Segment>> {
    let corners = edge.corners();
    let all_round = [0, 1, 2, 3]
        .map(|side| Segment { ends: [corners[side], corners[(side + 1) % 4]], role: Role::Fence });
    let trial = Subdivision::new(segments.iter().chain(&all_round), lattice)?;
    let parts = parts(edge, plain, &trial);
    let outside = outside(&trial, &parts)?;

    let (regions, mesh) = (&trial.regions, &trial.regions.mesh);
    let is_fenced = |region: RegionId| parts[region] == Part::Piece && Some(region) != outside;
    let kept = regions.edge_sides().filter(|&(edge, side)| {
        mesh.network.role(edge) == Role::Fence && regions.beside(side).into_iter().any(is_fenced)
    });
    let fence = |(_, side)| Segment {
        ends: mesh.line(side).map(|end| lattice.point(end, 0.0)),
        role: Role::Fence,
    };
    Ok(kept.map(fence).collect())
}

fn parts(edge: Bounds, plain: &Subdivision, trial: &Subdivision) -> Vec<Part> {
    let regions = || RegionId::all(trial.regions.all.len());
    let inside: Vec<_> = regions()
        .map(|region| trial.lattice.point(trial.regions.inner_point(region), 0.0))
        .collect();
    let without_edge = plain.regions_at(inside.iter().copied());
    let part = |region: RegionId| {
        if without_edge[region] != UNBOUNDED {
            Part::Enclosed
        } else if edge.depth_of(inside[region]) > 0.0
            && region != UNBOUNDED
            && !trial.is_sliver(region)
        {
            Part::Piece
        } else {
            Part::Beyond
        }
    };
    regions().map(part).collect()
}

/// The largest piece with a door to another piece or to an enclosed room, or else the largest.
/// The very largest is often solid rock, which has no door.
fn outside(trial: &Subdivision, parts: &[Part]) -> Result<Option<RegionId>> {
    let mut has_door = vec![false; parts.len()];
    for [a, b] in doors::find(trial)?.into_iter().map(|door| door.regions) {
        if a != b && parts[a] != Part::Beyond && parts[b] != Part::Beyond {
            (has_door[a], has_door[b]) = (true, true);
        }
    }
    let area = |region: RegionId| trial.regions.all[region].area;
    let pieces = RegionId::all(parts.len()).filter(|&region| parts[region] == Part::Piece);
    Ok(pieces.max_by(|&a, &b| {
        has_door[a].cmp(&has_door[b]).then(area(a).total_cmp(&area(b))).then(b.cmp(&a))
    }))
}

/// The regions that fences have shut off beyond the edge, as where a wall goes out and comes back.
/// They are open ground all the same.
pub(super) fn pockets(edge: Bounds, plane: &Subdivision) -> Vec<RegionId> {
    let (regions, mesh) = (&plane.regions, &plane.regions.mesh);
    let centre = plane.lattice.steps(edge.centre());
    let faces_out = |&side: &_| {
        let [a, b] = mesh.line(side);
        mesh.edge(side).is_some_and(|edge| mesh.network.role(edge) == Role::Fence)
            && centre.side_of(a, b) < 0.0
    };
    let mut pockets: Vec<_> =
        mesh.sides().filter(faces_out).map(|side| regions.of(side.triangle())).collect();
    pockets.retain(|&region| region != UNBOUNDED && !plane.is_sliver(region));
    pockets.sort_unstable();
    pockets.dedup();
    pockets
}
