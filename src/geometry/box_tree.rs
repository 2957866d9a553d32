//! An R-tree of axis-aligned boxes.

use std::ops::ControlFlow;

use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use super::Bounds;

type Item = GeomWithData<Rectangle<[f64; 2]>, usize>;

#[derive(Debug)]
pub(crate) struct BoxTree(RTree<Item>);

fn envelope(Bounds { low, high }: Bounds) -> AABB<[f64; 2]> {
    AABB::from_corners([low.x, low.y], [high.x, high.y])
}

impl BoxTree {
    /// O(n log n). Boxes are numbered in order.
    pub(crate) fn new(boxes: impl Iterator<Item = Bounds>) -> Self {
        let item = |(index, bounds)| GeomWithData::new(envelope(bounds).into(), index);
        Self(RTree::bulk_load(boxes.enumerate().map(item).collect()))
    }

    /// The indices of the boxes that meet `bounds`, one at a time and in no set order.
    pub(crate) fn search(&self, bounds: Bounds) -> impl Iterator<Item = usize> {
        self.0.locate_in_envelope_intersecting(envelope(bounds)).map(|item| item.data)
    }

    /// Whether a test holds for any box that meets `bounds`. This is quicker than a
    /// [`search`](Self::search).
    pub(crate) fn any(&self, bounds: Bounds, mut holds: impl FnMut(usize) -> bool) -> bool {
        let visit = |item: &Item| {
            if holds(item.data) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        self.0.locate_in_envelope_intersecting_int(envelope(bounds), visit).is_break()
    }

    /// The indices of the boxes that meet `bounds`, in ascending order.
    pub(crate) fn meeting(&self, bounds: Bounds) -> Vec<usize> {
        let mut found: Vec<_> = self.search(bounds).collect();
        found.sort_unstable();
        found
    }
}
