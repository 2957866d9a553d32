//! The ways that a search has taken, as a tree, and the legs of one of them.

use super::terrain::Jump;
use crate::base::index::index_type;
use crate::floor::mesh::HalfEdge;

index_type! {
    /// The last move of a way.
    pub(super) TrailId
}

/// A way with no move yet.
pub(super) const NO_TRAIL: TrailId = TrailId(u32::MAX);

/// Where a walk leaves the open ground that it starts on, or enters the one that it ends on.
#[derive(Clone, Copy)]
pub(super) struct Threshold {
    pub(super) layer: u32,
    /// It is crossed in the direction of the walk.
    pub(super) half_edge: HalfEdge,
    /// How far along the half-edge the walk crosses it, from 0 to 1.
    pub(super) share: f32,
}

#[derive(Clone, Copy)]
pub(super) enum Move {
    Cross(HalfEdge),
    /// The index of one of the terrain's jumps.
    Jump(u32),
}

/// The part of a way that lies between two jumps.
pub(super) struct Stretch {
    pub(super) layer: usize,
    /// The half-edges that it crosses, in order.
    pub(super) corridor: Vec<HalfEdge>,
    /// The index of the jump that follows. The last stretch has none.
    pub(super) jump: Option<usize>,
}

pub(super) struct Trails {
    /// Each move, with the move before it.
    moves: Vec<(TrailId, Move)>,
    are_kept: bool,
}

impl Trails {
    /// A search that gives only distances need not keep its ways.
    pub(super) fn new(are_kept: bool) -> Self {
        Self { moves: Vec::new(), are_kept }
    }

    #[inline]
    pub(super) fn extend(&mut self, trail: TrailId, by: Move) -> TrailId {
        if !self.are_kept {
            return NO_TRAIL;
        }
        self.moves.push((trail, by));
        TrailId(self.moves.len() as u32 - 1)
    }

    /// The half-edge that a way has just crossed, if that was its last move.
    pub(super) fn last_crossed(&self, trail: TrailId) -> Option<HalfEdge> {
        match self.moves.get(trail.0 as usize)? {
            &(_, Move::Cross(half_edge)) => Some(half_edge),
            (_, Move::Jump(_)) => None,
        }
    }

    /// The stretches of a way that ends on this `layer`, in order.
    pub(super) fn stretches(
        &self,
        mut trail: TrailId,
        layer: usize,
        jumps: &[Jump],
    ) -> Vec<Stretch> {
        let mut stretches = Vec::new();
        let mut stretch = Stretch { layer, corridor: Vec::new(), jump: None };
        while let Some(&(before, last)) = self.moves.get(trail.0 as usize) {
            match last {
                Move::Cross(half_edge) => stretch.corridor.push(half_edge),
                Move::Jump(jump) => {
                    let jump = jump as usize;
                    stretches.push(stretch);
                    let layer = jumps[jump].ends[0].layer;
                    stretch = Stretch { layer, corridor: Vec::new(), jump: Some(jump) };
                }
            }
            trail = before;
        }
        stretches.push(stretch);
        stretches.reverse();
        for stretch in &mut stretches {
            stretch.corridor.reverse();
        }
        stretches
    }
}
