//! A tree of oriented bounding boxes (an OBB tree), which finds the segments that lie near each
//! other or near a point.
//!
//! Each box is oriented along its longest segment, or the longest of a sample. Axis-aligned boxes
//! around long slanted walls would all overlap, and a search among them would take quadratic time.

use std::cell::LazyCell;
use std::ops::Range;
use std::sync::OnceLock;

use super::lattice::{LatticePoint, NOISE};
use super::oriented_box::OrientedBox;
use crate::base::bits::ones;
use crate::base::error::Result;
use crate::base::limits::{Limit, NEAR_PAIRS, TOUCHING_PAIRS};
use crate::base::parallel;
use crate::geometry::{Bounds, Vector, median};

const LEAF_SIZE: usize = 16;

/// The two halves of a tree with more segments than this are built in parallel.
const LARGE_TREE: usize = 10_000;

/// A tree is crowded if, on average, more than this many segments touch an end of a segment. No
/// ordinary plan has so many.
const CROWD: usize = 16;
/// The test for crowding samples one segment in this many, and no more than [`MOST_SAMPLED`].
const SAMPLE_STEP: usize = 61;
const MOST_SAMPLED: usize = 1000;

/// A sample of about this many segments is enough to choose the axis along which a box is halved.
const SPREAD_SAMPLE: usize = 64;

/// For a box with more segments than this, the same sample gives its direction and its median.
/// Tests reach that code with small plans.
const LARGE_BOX: usize = if cfg!(test) { 24 } else { 512 };

/// Each half of a box has at least 3 in 8 of its segments, and there are under 2^32 of them.
const MOST_LEVELS: usize = 48;

/// After visiting this many pairs, a search stops to count them all. Only a very large plan gets so
/// far, or one with far more pairs than the limits allow.
const PAIRS_BEFORE_COUNTING: u64 = 10_000_000;

#[derive(Clone, Copy)]
struct Item {
    ends: [LatticePoint; 2],
    index: u32,
    /// While its box is being halved, how far along the box its midpoint is.
    place: f32,
}

impl Item {
    /// The segment's bounding box in the frame of `axis`.
    fn bounds(&self, axis: LatticePoint) -> Bounds<LatticePoint> {
        let end = |end| {
            let at = OrientedBox::in_frame(axis, end);
            Bounds { low: at, high: at }
        };
        end(self.ends[0]).with(end(self.ends[1]))
    }
}

struct Node {
    bounds: OrientedBox,
    items: Range<usize>,
    children: Option<[usize; 2]>,
}

pub(crate) struct ObbTree {
    items: Vec<Item>,
    nodes: Vec<Node>,
}

impl ObbTree {
    /// O(n log n). Segments are numbered in order.
    pub(crate) fn new(segments: impl Iterator<Item = [LatticePoint; 2]>) -> Self {
        let mut items: Vec<_> =
            segments.zip(0..).map(|(ends, index)| Item { ends, index, place: 0.0 }).collect();
        let mut nodes = vec![enclose(&items, 0)];
        if items.len() <= LARGE_TREE {
            grow(&mut nodes, &mut items, 0);
            return Self { items, nodes };
        }
        let middle = halve(&mut items, nodes[0].bounds);
        let (low, high) = items.split_at_mut(middle);
        let subtree = |items: &mut [Item], first: usize| {
            let mut nodes = vec![enclose(items, first)];
            grow(&mut nodes, items, first);
            nodes
        };
        let (low, high) = parallel::both(true, || subtree(low, 0), || subtree(high, middle));
        nodes[0].children = Some([1, 1 + low.len()]);
        nodes.reserve_exact(low.len() + high.len());
        for half in [low, high] {
            let offset = nodes.len();
            nodes.extend(half.into_iter().map(|node| Node {
                children: node.children.map(|pair| pair.map(|child| child + offset)),
                ..node
            }));
        }
        Self { items, nodes }
    }

    /// Whether the segments each touch many others, judging by a sample.
    pub(crate) fn is_crowded(&self) -> bool {
        let sample = || self.items.iter().step_by(SAMPLE_STEP.max(self.items.len() / MOST_SAMPLED));
        let mut near = sample().flat_map(|item| self.near(item.ends[0], NOISE));
        near.nth(CROWD * sample().len()).is_some()
    }

    fn has_more_pairs(&self, reach: f64, most: u64) -> bool {
        let mut left = most;
        let mut count = |_, _| left.checked_sub(1).map(|fewer| left = fewer).ok_or(());
        self.each_pair((0, 0), reach, &mut count).is_err()
    }

    /// The limit that the pairs within `reach` are past, if any.
    fn excess(&self, reach: f64) -> Option<Limit> {
        self.has_more_pairs(reach, NEAR_PAIRS.most).then(|| {
            let is_for_the_gap = reach > NOISE && !self.has_more_pairs(NOISE, TOUCHING_PAIRS.most);
            if is_for_the_gap { NEAR_PAIRS } else { TOUCHING_PAIRS }
        })
    }

    /// Visits each pair within `reach` of each other once, and some that are a little farther.
    pub(crate) fn pairs(
        &self,
        reach: f64,
        mut visit: impl FnMut(usize, usize) -> Result<()>,
    ) -> Result<()> {
        self.counted_pairs((0, 0), reach, &OnceLock::new(), &mut visit)
    }

    /// As [`pairs`](Self::pairs). The pairs of a large tree are visited in three parts, side by
    /// side: those within each half of the tree, and those between the halves. Each part gets a
    /// state of its own from `start`.
    pub(super) fn pairs_in_parts<State: Send>(
        &self,
        reach: f64,
        start: impl Fn() -> State + Sync,
        visit: impl Fn(&mut State, usize, usize) -> Result<()> + Sync,
    ) -> Result<Vec<State>> {
        let parts = match self.nodes[0].children {
            Some([low, high]) if self.items.len() > LARGE_TREE => {
                vec![(high, high), (low, high), (low, low)]
            }
            _ => vec![(0, 0)],
        };
        let excess = OnceLock::new();
        let states = parallel::map(parts, |nodes| {
            let mut state = start();
            self.counted_pairs(nodes, reach, &excess, &mut |i, j| visit(&mut state, i, j))
                .map(|()| state)
        });
        states.into_iter().collect()
    }

    /// Counting pairs is far quicker than visiting them. So a long search stops to count, and a
    /// plan with too many is refused early.
    fn counted_pairs(
        &self,
        nodes: (usize, usize),
        reach: f64,
        excess: &OnceLock<Option<Limit>>,
        visit: &mut dyn FnMut(usize, usize) -> Result<()>,
    ) -> Result<()> {
        let mut count = 0;
        self.each_pair(nodes, reach, &mut |first, second| {
            count += 1;
            if count == PAIRS_BEFORE_COUNTING
                && let Some(limit) = excess.get_or_init(|| self.excess(reach))
            {
                return Err(limit.exceeded());
            }
            visit(first, second)
        })
    }

    /// The pairs that have a segment in each of two `nodes`.
    fn each_pair<E>(
        &self,
        nodes: (usize, usize),
        reach: f64,
        visit: &mut impl FnMut(usize, usize) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut pending = vec![nodes];
        while let Some((i, j)) = pending.pop() {
            let (a, b) = (&self.nodes[i], &self.nodes[j]);
            if a.bounds.is_apart(b.bounds, reach) {
                continue;
            }
            let size = |node: &Node| node.bounds.half.x + node.bounds.half.y;
            match (a.children, b.children) {
                (Some([low, high]), _) if i == j => {
                    pending.extend([(low, low), (low, high), (high, high)]);
                }
                (Some(halves), other) if other.is_none() || size(a) > size(b) => {
                    pending.extend(halves.map(|half| (half, j)));
                }
                (_, Some(halves)) => pending.extend(halves.map(|half| (i, half))),
                _ => self.pairs_of_leaves([a, b], reach, visit)?,
            }
        }
        Ok(())
    }

    fn pairs_of_leaves<E>(
        &self,
        [a, b]: [&Node; 2],
        reach: f64,
        visit: &mut impl FnMut(usize, usize) -> Result<(), E>,
    ) -> Result<(), E> {
        // Most segments of `b` are nowhere near `a`. So each is tested against the box of `a`
        // first, and the boxes of the segments of `a` are worked out only if one passes.
        let axis = a.bounds.axis;
        let is_same = a.items == b.items;
        let around = a.bounds.local_bounds().grown(reach + 1.0);
        let boxes = LazyCell::new(|| {
            let mut boxes = [Bounds::default(); LEAF_SIZE];
            boxes
                .iter_mut()
                .zip(&self.items[a.items.clone()])
                .for_each(|(slot, item)| *slot = item.bounds(axis));
            boxes
        });
        for (at, second) in self.items[b.items.clone()].iter().enumerate() {
            let own = second.bounds(axis);
            if own.meets(around) {
                let near = own.grown(reach + 1.0);
                let firsts = if is_same { at } else { a.items.len() };
                let hits = boxes[..firsts]
                    .iter()
                    .enumerate()
                    .fold(0_u64, |hits, (at, other)| hits | u64::from(near.meets(*other)) << at);
                ones(hits).try_for_each(|at| {
                    visit(
                        self.items[a.items.start + at as usize].index as usize,
                        second.index as usize,
                    )
                })?;
            }
        }
        Ok(())
    }

    /// The segments within `reach` of a point.
    pub(crate) fn near(&self, point: LatticePoint, reach: f64) -> impl Iterator<Item = usize> {
        let is_near = move |item: &&Item| point.distance_to(item.ends) <= reach;
        self.leaves(move |bounds| bounds.is_near(point, reach))
            .filter(is_near)
            .map(|item| item.index as usize)
    }

    /// The segment that is nearest to a point.
    pub(crate) fn nearest(&self, point: LatticePoint) -> Option<usize> {
        let mut best = None;
        let mut least = f64::INFINITY;
        let mut pending = vec![(0.0, 0)];
        while let Some((distance, node)) = pending.pop() {
            match self.nodes[node].children {
                _ if distance >= least => {}
                Some(halves) => {
                    let [a, b] =
                        halves.map(|half| (self.nodes[half].bounds.distance_to(point), half));
                    pending.extend(if a.0 < b.0 { [b, a] } else { [a, b] });
                }
                None => {
                    for item in &self.items[self.nodes[node].items.clone()] {
                        if point.distance_to(item.ends) < least {
                            best = Some(item.index as usize);
                            least = point.distance_to(item.ends);
                        }
                    }
                }
            }
        }
        best
    }

    /// The segments within `reach` of a line, and some that are a little farther.
    pub(crate) fn along(&self, line: [LatticePoint; 2], reach: f64) -> impl Iterator<Item = usize> {
        self.tested_along(line, reach).flatten()
    }

    /// As [`along`](Self::along), with a `None` for each other segment that was looked at.
    pub(super) fn tested_along(
        &self,
        line: [LatticePoint; 2],
        reach: f64,
    ) -> impl Iterator<Item = Option<usize>> {
        let sought = enclose(&[Item { ends: line, index: 0, place: 0.0 }], 0).bounds;
        let around = sought.local_bounds().grown(reach + 1.0);
        self.leaves(move |bounds| !bounds.is_apart(sought, reach))
            .map(move |item| item.bounds(sought.axis).meets(around).then_some(item.index as usize))
    }

    /// The items of each leaf whose box passes a test, and whose ancestors' boxes all pass it too.
    fn leaves(&self, passes: impl Fn(OrientedBox) -> bool) -> impl Iterator<Item = &Item> {
        let mut pending = [0_u32; MOST_LEVELS + 1];
        let mut count = 1_usize;
        let leaves = std::iter::from_fn(move || {
            loop {
                count = count.checked_sub(1)?;
                let node = &self.nodes[pending[count] as usize];
                match node.children {
                    _ if !passes(node.bounds) => {}
                    None => return Some(&self.items[node.items.clone()]),
                    Some(halves) => {
                        pending[count..count + 2].copy_from_slice(&halves.map(|half| half as u32));
                        count += 2;
                    }
                }
            }
        });
        leaves.flatten()
    }
}

/// Splits the root, which is the only node in `nodes`, down to leaves. `items` are the root's
/// items, and start at index `first` among those of the whole tree.
fn grow(nodes: &mut Vec<Node>, items: &mut [Item], first: usize) {
    let mut pending = vec![0];
    while let Some(parent) = pending.pop() {
        let Range { start, end } = nodes[parent].items;
        let items = &mut items[start - first..end - first];
        if items.len() > LEAF_SIZE {
            let middle = halve(items, nodes[parent].bounds);
            let (low, high) = items.split_at(middle);
            let children = [nodes.len(), nodes.len() + 1];
            nodes[parent].children = Some(children);
            pending.extend(children);
            nodes.extend([enclose(low, start), enclose(high, start + low.len())]);
        }
    }
}

/// A leaf node around `items`, which start at index `first` among those of the whole tree.
fn enclose(items: &[Item], first: usize) -> Node {
    let mut longest = LatticePoint::default();
    let mut most = 0.0;
    let step = if items.len() > LARGE_BOX { 1 + items.len() / SPREAD_SAMPLE } else { 1 };
    for vector in items.iter().step_by(step).map(|item| item.ends[1] - item.ends[0]) {
        if vector.dot(vector) > most {
            longest = vector;
            most = vector.dot(vector);
        }
    }
    let axis = longest.unit();
    let first_box = items.first().map(|item| item.bounds(axis)).unwrap_or_default();
    let local = items.iter().fold(first_box, |local, item| local.with(item.bounds(axis)));
    let centre = axis * local.centre().x + axis.left() * local.centre().y;
    // A margin of one step covers the rounding errors above.
    Node {
        bounds: OrientedBox { centre, axis, half: local.grown(1.0).size() * 0.5 },
        items: first..first + items.len(),
        children: None,
    }
}

/// Partitions the items at about the median of their midpoints, along whichever axis of `bounds`
/// the split shortens the most. Returns the size of the first half.
fn halve(items: &mut [Item], bounds: OrientedBox) -> usize {
    let middle = |item: &Item| item.ends[0] + item.ends[1];
    let sample = items.iter().step_by(1 + items.len() / SPREAD_SAMPLE);
    let in_frame = |item: &Item| OrientedBox::in_frame(bounds.axis, middle(item));
    let spread = Bounds::around(sample.clone().map(in_frame)).size();
    let along = spread.x.powi(2) / bounds.half.x > spread.y.powi(2) / bounds.half.y;
    let axis = if along { bounds.axis } else { bounds.axis.left() };
    let place = |item: &Item| axis.dot(middle(item) - bounds.centre * 2.0);
    if items.len() > LARGE_BOX {
        let pivot = median(sample.map(place)).unwrap_or_default();
        let mut low = 0;
        for at in 0..items.len() {
            let is_low = place(&items[at]) < pivot;
            items.swap(at, low);
            low += usize::from(is_low);
        }
        if low.min(items.len() - low) >= items.len() / 8 * 3 {
            return low;
        }
    }
    for item in items.iter_mut() {
        item.place = place(item) as f32;
    }
    items.select_nth_unstable_by(items.len() / 2, |a, b| a.place.total_cmp(&b.place));
    items.len() / 2
}
