//! The links that one-way walls and open boundaries make between the faces of a floor.

use std::collections::HashSet;

use super::doors::Doorway;
use super::mesh::{EdgeId, FaceId, HalfEdge, Subdivision};
use crate::base::sort::{CompactSort, grouped_by_key};
use crate::geometry::Point;
use crate::plan::{LinkKind, RecordId, Role};

/// All the one-way walls that lead from one face into another, or all the open boundaries
/// between the two. The two faces are the same where one can walk round the walls or boundaries.
#[derive(Clone, Debug)]
pub(crate) struct BoundaryLink {
    /// The face that the link leaves, and the face that it enters. An open boundary has no
    /// direction, and has the lower number first.
    pub(crate) faces: [FaceId; 2],
    pub(crate) at: Point,
    pub(crate) edges: Vec<EdgeId>,
    /// `None` for the [exit](RecordId::DOOR_CELL_EXIT) of a text grid's door cell, which is part of
    /// that door and is not shown as a link.
    pub(crate) kind: Option<LinkKind>,
}

/// Finds the links. A one-way wall or an open boundary makes no link, and so acts as a wall, if:
///
/// - it is too short to pass through, like the end of a line that overshoots a wall; or
/// - it borders a sliver that links do not both enter and leave, as when it is drawn against a
///   wall.
pub(super) fn find(plane: &Subdivision) -> Vec<BoundaryLink> {
    let faces = &plane.faces;
    let mesh = &plane.faces.mesh;
    let mut between = Vec::new();
    for (edge, half_edge) in faces.directed_edges() {
        // A one-way wall is crossed from its left, and that is where the half-edge has its own
        // face. So `beside` gives the faces in the order of travel.
        let is_open = match mesh.graph.role(edge) {
            Role::OneWay(_) => false,
            Role::Open(_) => true,
            _ => continue,
        };
        let [a, b] = faces.beside(half_edge);
        let pair = if is_open { [a.min(b), a.max(b)] } else { [a, b] };
        between.push(((is_open, pair), half_edge));
    }
    let mut between = grouped_by_key(between);
    between.retain(|((_, [from, to]), half_edges)| {
        (from != to || !plane.is_sliver(*from))
            && plane.is_wide(half_edges.iter().map(|&half_edge| mesh.length(half_edge)).sum())
    });

    let [left, entered] =
        [0, 1].map(|end| between.iter().map(|((_, pair), _)| pair[end]).collect::<HashSet<_>>());
    let leads_on =
        |face: &FaceId| !plane.is_sliver(*face) || (left.contains(face) && entered.contains(face));
    between.retain(|((_, pair), _)| pair.iter().all(leads_on));
    let boundary_link = |((_, faces), half_edges): (_, Vec<HalfEdge>)| BoundaryLink {
        faces,
        at: plane.middle(half_edges.iter().copied()),
        kind: match mesh.edge(half_edges[0]).map(|edge| mesh.graph.role(edge)) {
            Some(Role::OneWay(RecordId::DOOR_CELL_EXIT)) => None,
            Some(Role::Open(_)) => Some(LinkKind::Open),
            _ => Some(LinkKind::OneWay),
        },
        edges: half_edges.into_iter().filter_map(|half_edge| mesh.edge(half_edge)).collect(),
    };
    between.into_iter().map(boundary_link).collect()
}

/// The half-edges that lead the wrong way through a one-way wall or door that has the same face on
/// both sides, sorted. Where the faces differ, they tell the direction.
pub(super) fn wrong_ways(
    plane: &Subdivision,
    links: &[BoundaryLink],
    doorways: &[Doorway],
) -> Vec<HalfEdge> {
    let mesh = &plane.faces.mesh;
    let mut wrong_ways = Vec::new();
    for link in links
        .iter()
        .filter(|link| link.faces[0] == link.faces[1] && link.kind != Some(LinkKind::Open))
    {
        wrong_ways.extend(link.edges.iter().filter_map(|&edge| mesh.twin(mesh.half_edge_on(edge))));
    }
    for piece in
        doorways.iter().filter(|door| door.faces[0] == door.faces[1]).flat_map(|door| &door.pieces)
    {
        match piece.passed_from {
            Some(0) => wrong_ways.extend(mesh.twin(piece.half_edge)),
            Some(_) => wrong_ways.push(piece.half_edge),
            None => {}
        }
    }
    wrong_ways.compact_sort();
    wrong_ways
}
