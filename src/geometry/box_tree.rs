//! An R-tree of axis-aligned boxes.

use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use super::Bounds;
use crate::base::parallel;

/// So many boxes are split into a western and an eastern half, whose trees are built side by side.
const MANY: usize = 20_000;

type Item = GeomWithData<Rectangle<[f64; 2]>, usize>;

#[derive(Debug)]
pub(crate) struct BoxTree {
    west: RTree<Item>,
    /// `None` unless there are [`MANY`] boxes.
    east: Option<RTree<Item>>,
}

fn envelope(Bounds { low, high }: Bounds) -> AABB<[f64; 2]> {
    AABB::from_corners([low.x, low.y], [high.x, high.y])
}

impl BoxTree {
    /// O(n log n). Boxes are numbered in order.
    pub(crate) fn new(boxes: impl Iterator<Item = Bounds>) -> Self {
        let item = |(index, bounds)| GeomWithData::new(envelope(bounds).into(), index);
        Self::of_items(boxes.enumerate().map(item).collect())
    }

    fn of_items(mut west: Vec<Item>) -> Self {
        if west.len() < MANY {
            return Self { west: RTree::bulk_load(west), east: None };
        }
        let half = west.len() / 2;
        west.select_nth_unstable_by(half, |a, b| {
            a.geom().lower()[0].total_cmp(&b.geom().lower()[0])
        });
        let east = west.split_off(half);
        let (west, east) =
            parallel::both(true, || RTree::bulk_load(west), || RTree::bulk_load(east));
        Self { west, east: Some(east) }
    }

    /// The indices of the boxes that meet `bounds`, one at a time and in no set order.
    pub(crate) fn search(&self, bounds: Bounds) -> impl Iterator<Item = usize> {
        let trees = std::iter::once(&self.west).chain(&self.east);
        let found =
            trees.flat_map(move |tree| tree.locate_in_envelope_intersecting(envelope(bounds)));
        found.map(|item| item.data)
    }

    /// The indices of the boxes that meet `bounds`, in ascending order.
    pub(crate) fn meeting(&self, bounds: Bounds) -> Vec<usize> {
        let mut found: Vec<_> = self.search(bounds).collect();
        found.sort_unstable();
        found
    }
}
