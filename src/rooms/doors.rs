//! Which regions each door joins.
//!
//! Snapping cuts a leaf into pieces, and they need not all join the same regions: a tip may poke
//! through a wall, or a partition may end on the door. The pieces of one leaf that join the same
//! two regions are a *stretch*. Stretches that touch and join the same regions are one door.

use super::mesh::{NOISE, Regions, SegmentTree, Side};
use crate::error::Result;
use crate::plan::{DoorId, Point, Role};
use crate::union_find::UnionFind;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Piece {
    pub(crate) leaf: u32,
    /// The lower number first.
    regions: [u32; 2],
    pub(crate) side: Side,
}

/// A door with all its leaves, whether or not they are avoided.
#[derive(Clone, Debug)]
pub(crate) struct Doorway {
    pub(crate) id: DoorId,
    pub(crate) regions: [u32; 2],
    pub(crate) pieces: Vec<Piece>,
}

/// The doors of a plan with so many leaves, in order of id.
pub(super) fn find(regions: &Regions, leaves: usize, gap: f64) -> Result<Vec<Doorway>> {
    let mut pieces: Vec<Piece> = regions
        .edge_sides()
        .filter_map(|(edge, side)| {
            let Role::Leaf(leaf) = regions.mesh.network.edges[edge].role else { return None };
            let [a, b] = regions.beside(side);
            Some(Piece { leaf, regions: [a.min(b), a.max(b)], side })
        })
        .collect();
    pieces.sort_unstable();
    let mut stretches = Vec::new();
    for leaf in pieces.chunk_by(|a, b| a.leaf == b.leaf) {
        stretches.extend(real_stretches(regions, leaf, gap));
    }

    let mut sets = join_touching(regions, &stretches, gap)?;
    let (mut doors, mut door_of) = (Vec::<Doorway>::new(), vec![0; stretches.len()]);
    let (mut last_leaf, mut spare_id) = (None, leaves as u32);
    for (index, stretch) in stretches.iter().enumerate() {
        let first = sets.find(index as u32) as usize;
        if first == index {
            // A leaf that leads to several rooms is several doors. The longest keeps its id.
            let Piece { leaf, regions, .. } = stretch[0];
            let is_extra = last_leaf.replace(leaf) == Some(leaf);
            spare_id += u32::from(is_extra);
            door_of[index] = doors.len();
            doors.push(Doorway {
                id: DoorId(if is_extra { spare_id } else { leaf + 1 }),
                regions,
                pieces: Vec::new(),
            });
        }
        doors[door_of[first]].pieces.extend(*stretch);
    }
    doors.sort_by_key(|door| door.id);
    Ok(doors)
}

/// What a stretch leads to, from the least to the most like a door.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Leads {
    IntoSliver,
    Nowhere,
    BetweenRooms,
}

/// The stretches of one leaf that are ways through, longest first. There is always one.
/// The rest are narrower than the gap, or are mere overhangs of a better one.
fn real_stretches<'a>(
    regions: &Regions,
    leaf: &'a [Piece],
    gap: f64,
) -> impl Iterator<Item = &'a [Piece]> {
    let rate = |stretch: &'a [Piece]| {
        let length: f64 = stretch
            .iter()
            .map(|piece| regions.mesh.line(piece.side))
            .map(|[a, b]| a.distance(b))
            .sum();
        let leads = match stretch[0].regions {
            sides if sides.iter().any(|&side| regions.all[side as usize].is_thin(gap)) => {
                Leads::IntoSliver
            }
            [a, b] if a == b => Leads::Nowhere,
            _ => Leads::BetweenRooms,
        };
        ((length > (gap - NOISE).max(2.0 * NOISE), leads), length, stretch)
    };
    let mut rated: Vec<_> = leaf.chunk_by(|a, b| a.regions == b.regions).map(rate).collect();
    rated.sort_by(|a, b| b.0.cmp(&a.0).then(b.1.total_cmp(&a.1)));
    let best @ (is_wide, leads) = rated[0].0;
    let most = if is_wide && leads != Leads::Nowhere { rated.len() } else { 1 };
    rated.into_iter().take(most).take_while(move |rated| rated.0 == best).map(|rated| rated.2)
}

fn join_touching(regions: &Regions, stretches: &[&[Piece]], gap: f64) -> Result<UnionFind> {
    let owners = (0..)
        .zip(stretches)
        .flat_map(|(owner, stretch)| stretch.iter().map(move |&piece| (owner, piece)));
    let pieces: Vec<(u32, Piece)> = owners.collect();
    let line = |index: usize| regions.mesh.line(pieces[index].1.side);
    let reach = gap.max(NOISE);
    let reaches = |from: [Point; 2], to| from.iter().any(|end| end.distance_to(to) <= reach);
    let mut sets = UnionFind::new(stretches.len());
    SegmentTree::new((0..pieces.len()).map(line)).pairs(reach, |i, j| {
        if pieces[i].1.regions == pieces[j].1.regions
            && (reaches(line(i), line(j)) || reaches(line(j), line(i)))
        {
            sets.join(pieces[i].0, pieces[j].0);
        }
        Ok(())
    })?;
    Ok(sets)
}
