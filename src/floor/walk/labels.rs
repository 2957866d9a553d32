//! The shortest distance that is known to each corner of each triangle.
//!
//! A vertex has a label in each of its triangles, because a wall may run between them.

use super::beam::SourceId;
use crate::floor::mesh::HalfEdge;

/// A distance must be less than a label by this fraction to count as shorter. Plans on a grid have
/// many walks of the same length, and rounding must not make the search follow each of them.
const TIE: f64 = 1e-12;

/// A corner is given as the half-edge that starts at it.
///
/// Both lists are stored so that 0 means no label. The system then need not touch the memory for
/// the parts of a large plan that a search never comes to.
pub(super) struct Labels {
    distances: Vec<u64>,
    sources: Vec<u32>,
}

impl Labels {
    pub(super) fn new(corners: usize) -> Self {
        Self { distances: vec![0; corners], sources: vec![0; corners] }
    }

    /// Infinite if no walk is known.
    #[inline]
    pub(super) fn get(&self, corner: HalfEdge) -> f64 {
        f64::from_bits(self.distances[corner] ^ f64::INFINITY.to_bits())
    }

    /// The source from which the best walk comes straight to the corner's vertex.
    #[inline]
    pub(super) fn source(&self, corner: HalfEdge) -> Option<SourceId> {
        self.sources[corner].checked_sub(1).map(SourceId)
    }

    /// Sets a label, if the distance is shorter than the label was. Returns whether it did.
    #[inline]
    pub(super) fn lower(&mut self, corner: HalfEdge, distance: f64, source: SourceId) -> bool {
        let is_shorter = is_shorter(distance, self.get(corner));
        if is_shorter {
            self.distances[corner] = distance.to_bits() ^ f64::INFINITY.to_bits();
            self.sources[corner] = source.0 + 1;
        }
        is_shorter
    }
}

/// Whether a distance is less than another by more than rounding explains.
#[inline]
pub(super) fn is_shorter(distance: f64, other: f64) -> bool {
    distance < other * (1.0 - TIE)
}
