//! What counts as one door.
//!
//! A *leaf* is a door as its file has it. Snapping cuts a leaf into pieces, and they need not all
//! join the same faces: the leaf may overshoot a wall, or a partition may end on it. So:
//!
//! 1. The pieces of one leaf that join the same two faces are a *stretch*.
//! 2. Only a leaf's most door-like stretches can be passed. The rest count as wall.
//! 3. Stretches that touch and join the same faces are one door, even if their leaves differ. That
//!    is how a double door counts once.

use std::sync::atomic::{AtomicUsize, Ordering};

use smallvec::SmallVec;

use super::mesh::{EdgeId, FaceId, HalfEdge, LatticePoint, NOISE, ObbTree, Subdivision};
use crate::base::error::Result;
use crate::base::limits::PIECES;
use crate::base::parallel;
use crate::base::sort::{CompactSort, grouped_by_key, sorted_by_count};
use crate::base::union_find::UnionFind;
use crate::geometry::Vector;
use crate::plan::{LeafId, Role, Segment};

/// The pieces on so many edges are found as one job.
const EDGES_AT_ONCE: usize = 1 << 15;

/// The stretches of so many leaves are found as one job.
const LEAVES_AT_ONCE: usize = 4096;

/// An edge of the mesh, as part of one leaf.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Piece {
    pub(crate) leaf: LeafId,
    /// The faces on its two sides, the lower number first.
    faces: [FaceId; 2],
    pub(crate) edge: EdgeId,
    pub(super) half_edge: HalfEdge,
    /// If the leaf is one-way, the index into `faces` of the side that it is passed from. Where the
    /// two faces are the same, 0 is the side of the half-edge's own triangle.
    pub(crate) passed_from: Option<u8>,
}

/// A door with all its leaves, whether or not they are avoided.
#[derive(Clone, Debug)]
pub(crate) struct Doorway {
    pub(crate) faces: [FaceId; 2],
    /// Never empty. The pieces of the leaf with the lowest id come first.
    pub(crate) pieces: SmallVec<[Piece; 1]>,
}

/// The doors, sorted by the lowest leaf of each. If one leaf makes several doors, the door with its
/// longest stretch comes first.
pub(super) fn find(plane: &Subdivision, one_way: &[Segment]) -> Result<Vec<Doorway>> {
    let mut pieces = pieces(plane)?;
    direct(plane, &mut pieces, one_way);
    let leaves: Vec<_> = pieces.chunk_by(|a, b| a.leaf == b.leaf).collect();
    // Leaves come in the order of the file, so to measure them one by one would jump about the
    // mesh.
    let graph = &plane.faces.mesh.graph;
    let lengths: Vec<_> =
        graph.edges.iter().map(|&edge| graph.line(edge)).map(|[a, b]| a.distance(b)).collect();
    let stretch = |pieces| Stretch::new(plane, pieces, &lengths);
    let mut stretches = Vec::with_capacity(leaves.len());
    let batches = parallel::map(leaves.chunks(LEAVES_AT_ONCE), |batch| {
        let mut found = Vec::with_capacity(batch.len());
        for leaf in batch {
            let all = leaf.chunk_by(|a, b| a.faces == b.faces).map(stretch);
            found.extend(passable(all.collect()));
        }
        found
    });
    stretches.extend(batches.into_iter().flatten());
    join_touching(plane, &stretches)
}

/// The pieces of all leaves, sorted by leaf and then by the faces that they join.
fn pieces(plane: &Subdivision) -> Result<Vec<Piece>> {
    let faces = &plane.faces;
    let count = AtomicUsize::new(0);
    let edges: Vec<_> = EdgeId::all(faces.mesh.graph.edges.len()).collect();
    let batches = parallel::map(edges.chunks(EDGES_AT_ONCE), |batch| {
        let mut pieces = Vec::new();
        let mut counted = 0;
        for &edge in batch {
            for role in faces.mesh.graph.sources(edge, Role::is_leaf) {
                if let Role::Leaf(leaf) = role {
                    let half_edge = faces.mesh.half_edge_on(edge);
                    let [a, b] = faces.beside(half_edge);
                    let faces = [a.min(b), a.max(b)];
                    pieces.push(Piece { leaf, faces, half_edge, edge, passed_from: None });
                }
            }
            // Many copies of a long leaf could otherwise fill the memory before they are counted.
            if pieces.len() - counted > EDGES_AT_ONCE || batch.last() == Some(&edge) {
                let new = pieces.len() - std::mem::replace(&mut counted, pieces.len());
                PIECES.check(count.fetch_add(new, Ordering::Relaxed) + new)?;
            }
        }
        Ok(pieces)
    });
    let mut pieces = batches.into_iter().collect::<Result<Vec<_>>>()?.concat();
    let leaves = pieces.iter().map(|piece| piece.leaf.0 as usize + 1).max().unwrap_or(0);
    pieces = sorted_by_count(&pieces, leaves, |piece| piece.leaf.0);
    for leaf in pieces.chunk_by_mut(|a, b| a.leaf == b.leaf).filter(|leaf| leaf.len() > 1) {
        leaf.compact_sort();
    }
    pieces.dedup();
    pieces.shrink_to_fit();
    Ok(pieces)
}

/// Marks the side that each piece of a one-way leaf is passed from. A leaf of several segments has
/// each piece directed by the nearest.
fn direct(plane: &Subdivision, pieces: &mut [Piece], one_way: &[Segment]) {
    let lines =
        one_way.iter().map(|leaf| (leaf.role, leaf.ends.map(|end| plane.lattice.snap(end))));
    for (role, lines) in grouped_by_key(lines.collect()) {
        let first = pieces.partition_point(|piece| Role::Leaf(piece.leaf) < role);
        for piece in pieces[first..].iter_mut().take_while(|piece| Role::Leaf(piece.leaf) == role) {
            let [from, to] = plane.faces.mesh.line(piece.half_edge);
            let distance = |line: &&[LatticePoint; 2]| from.towards(to, 0.5).distance_to(**line);
            let nearest = lines.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
            let is_forward =
                nearest.is_some_and(|&[start, end]| (end - start).dot(to - from) > 0.0);
            // A half-edge has its own face on its left.
            let is_first_on_the_left = plane.faces.beside(piece.half_edge)[0] == piece.faces[0];
            piece.passed_from = Some(u8::from(is_forward != is_first_on_the_left));
        }
    }
}

/// The pieces of one leaf that join the same two faces.
struct Stretch<'a> {
    pieces: &'a [Piece],
    length: f64,
    likeness: Likeness,
}

/// How much a stretch is like a door. The fields are compared in order, so the width counts for
/// more than where the stretch leads.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Likeness {
    is_wider_than_the_gap: bool,
    leads: Leads,
}

/// Where a stretch leads, from the least door-like to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Leads {
    IntoSliver,
    /// The stretch has the same face on both sides.
    Nowhere,
    BetweenRooms,
}

impl<'a> Stretch<'a> {
    /// `lengths` has the length of each edge.
    fn new(plane: &Subdivision, pieces: &'a [Piece], lengths: &[f64]) -> Self {
        let length = pieces.iter().map(|piece| lengths[piece.edge]).sum();
        let leads = match pieces[0].faces {
            [a, b] if plane.is_sliver(a) || plane.is_sliver(b) => Leads::IntoSliver,
            [a, b] if a == b => Leads::Nowhere,
            _ => Leads::BetweenRooms,
        };
        Self {
            pieces,
            length,
            likeness: Likeness { is_wider_than_the_gap: plane.is_wide(length), leads },
        }
    }
}

/// Keeps those stretches of one leaf that can be passed, the longest first. At least one is kept.
fn passable(mut stretches: SmallVec<[Stretch<'_>; 1]>) -> SmallVec<[Stretch<'_>; 1]> {
    if stretches.len() == 1 {
        return stretches;
    }
    stretches
        .compact_sort_by(|a, b| b.likeness.cmp(&a.likeness).then(b.length.total_cmp(&a.length)));
    let best = stretches[0].likeness;
    if best.is_wider_than_the_gap && best.leads != Leads::Nowhere {
        // The leaf may open onto several rooms, so keep all of the best stretches. The others are
        // where the leaf overshoots a wall or overhangs its opening.
        stretches.retain(|stretch| stretch.likeness == best);
    } else {
        // The leaf is narrower than the gap, or stands free in a room. It was still drawn as a
        // door, so its best stretch counts as one.
        stretches.truncate(1);
    }
    stretches
}

/// Makes one door of each group of stretches that join the same two faces in the same direction,
/// and lie within the gap of each other.
fn join_touching(plane: &Subdivision, stretches: &[Stretch<'_>]) -> Result<Vec<Doorway>> {
    let mut groups = UnionFind::new(stretches.len());
    let (owners, pieces) = join_candidates(stretches, plane.faces.all.len(), &mut groups);
    let line = |index: usize| plane.faces.mesh.line(pieces[index].half_edge);
    let reach = plane.lattice.gap.max(NOISE);
    let reaches = |from: [LatticePoint; 2], to| from.iter().any(|end| end.distance_to(to) <= reach);
    ObbTree::new((0..pieces.len()).map(line)).pairs(reach, |i, j| {
        if (pieces[i].faces, pieces[i].passed_from) == (pieces[j].faces, pieces[j].passed_from)
            && (reaches(line(i), line(j)) || reaches(line(j), line(i)))
        {
            groups.join(owners[i], owners[j]);
        }
        Ok(())
    })?;

    drop((owners, pieces));

    let mut doors = Vec::with_capacity(stretches.len());
    let mut door_of = vec![0; stretches.len()];
    for (index, stretch) in stretches.iter().enumerate() {
        let first = groups.find(index as u32) as usize;
        if first == index {
            door_of[index] = doors.len();
            doors.push(Doorway { faces: stretch.pieces[0].faces, pieces: SmallVec::new() });
        }
        doors[door_of[first]].pieces.extend_from_slice(stretch.pieces);
    }
    Ok(doors)
}

/// The pieces that may touch another stretch of the same door, as two parallel lists: the index of
/// each piece's stretch, and the piece.
///
/// A stretch is a candidate only if another stretch joins the same two faces. Where several pieces
/// lie on one edge, their stretches are joined in `groups` here, and only one piece is returned.
fn join_candidates(
    stretches: &[Stretch<'_>],
    face_count: usize,
    groups: &mut UnionFind,
) -> (Vec<u32>, Vec<Piece>) {
    let mut order: Vec<_> =
        stretches.iter().map(|stretch| stretch.pieces[0].faces).zip(0_u32..).collect();
    for side in [1, 0] {
        order = sorted_by_count(&order, face_count, |(faces, _)| faces[side].0);
    }
    let join_candidates = order.chunk_by(|a, b| a.0 == b.0).filter(|same| same.len() > 1).flatten();
    let mut pieces: Vec<_> = join_candidates
        .flat_map(|&(_, owner)| {
            stretches[owner as usize].pieces.iter().map(move |&piece| (owner, piece))
        })
        .collect();
    pieces.sort_unstable_by_key(|(_, piece)| piece.edge);
    pieces.dedup_by(|later, first| {
        let coincide = later.1.edge == first.1.edge;
        if coincide {
            groups.join(later.0, first.0);
        }
        coincide
    });
    pieces.into_iter().unzip()
}
