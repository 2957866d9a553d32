//! Finds the segments that lie near each other, or near a point.
//!
//! Each box of this tree is turned to lie along its longest segment. Upright boxes around long
//! slanted walls would all overlap, and a search among them would take quadratic time.

use std::ops::Range;

use super::lattice::LatticePoint;
use crate::error::Result;
use crate::geometry::{Bounds, Vector};
use crate::limits::NEAR_PAIRS;
use crate::parallel::both;

const LEAF_SIZE: usize = 16;

/// The two halves of a tree with more segments than this are built side by side.
const LARGE_TREE: usize = 10_000;

#[derive(Clone, Copy)]
struct Item {
    ends: [LatticePoint; 2],
    index: u32,
}

impl Item {
    /// Its box in terms of along and across an axis.
    fn bounds(&self, axis: LatticePoint) -> Bounds<LatticePoint> {
        Bounds::around([
            OrientedBox::turned(axis, self.ends[0]),
            OrientedBox::turned(axis, self.ends[1]),
        ])
    }
}

/// A rectangle at any angle.
#[derive(Clone, Copy)]
struct OrientedBox {
    centre: LatticePoint,
    axis: LatticePoint,
    /// Half its size along the axis, and across it.
    half: LatticePoint,
}

impl OrientedBox {
    /// A vector in terms of along and across.
    fn turned(axis: LatticePoint, vector: LatticePoint) -> LatticePoint {
        LatticePoint::of(axis.dot(vector), axis.cross(vector))
    }

    fn is_apart(self, other: Self, reach: f64) -> bool {
        self.shuts_out(other, reach) || other.shuts_out(self, reach)
    }

    /// Whether one of our two axes shows the other to be more than `reach` away.
    fn shuts_out(self, other: Self, reach: f64) -> bool {
        let (offset, slant) = (
            Self::turned(self.axis, other.centre - self.centre),
            Self::turned(self.axis, other.axis),
        );
        let (cos, sin) = (slant.x.abs(), slant.y.abs());
        offset.x.abs() > reach + self.half.x + cos * other.half.x + sin * other.half.y
            || offset.y.abs() > reach + self.half.y + sin * other.half.x + cos * other.half.y
    }
}

struct Node {
    bounds: OrientedBox,
    items: Range<usize>,
    children: Option<[usize; 2]>,
}

pub(crate) struct SegmentTree {
    items: Vec<Item>,
    nodes: Vec<Node>,
}

impl SegmentTree {
    /// O(n log n). Segments are numbered in order.
    pub(crate) fn new(segments: impl Iterator<Item = [LatticePoint; 2]>) -> Self {
        let mut items: Vec<_> =
            segments.zip(0..).map(|(ends, index)| Item { ends, index }).collect();
        let mut nodes = vec![enclose(&items, 0)];
        if items.len() <= LARGE_TREE {
            grow(&mut nodes, &mut items, 0);
            return Self { items, nodes };
        }
        halve(&mut items, nodes[0].bounds);
        let middle = items.len() / 2;
        let (low, high) = items.split_at_mut(middle);
        let subtree = |items: &mut [Item], first: usize| {
            let mut nodes = vec![enclose(items, first)];
            grow(&mut nodes, items, first);
            nodes
        };
        let (low, high) = both(true, || subtree(low, 0), || subtree(high, middle));
        nodes[0].children = Some([1, 1 + low.len()]);
        for half in [low, high] {
            let offset = nodes.len();
            nodes.extend(half.into_iter().map(|node| Node {
                children: node.children.map(|pair| pair.map(|child| child + offset)),
                ..node
            }));
        }
        Self { items, nodes }
    }

    /// Visits, once each, all pairs within `reach` of each other, and some that are a little farther.
    pub(crate) fn pairs(
        &self,
        reach: f64,
        mut visit: impl FnMut(usize, usize) -> Result<()>,
    ) -> Result<()> {
        let mut count = 0_usize;
        let mut pending = vec![(0, 0)];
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
                _ => {
                    let seconds = &self.items[b.items.clone()];
                    let mut boxes = [Bounds::default(); LEAF_SIZE];
                    boxes
                        .iter_mut()
                        .zip(seconds)
                        .for_each(|(slot, item)| *slot = item.bounds(b.bounds.axis));
                    for (at, first) in self.items[a.items.clone()].iter().enumerate() {
                        let near = first.bounds(b.bounds.axis).grown(reach + 1.0);
                        let later =
                            seconds.iter().zip(&boxes).skip(if i == j { at + 1 } else { 0 });
                        for (second, _) in later.filter(|(_, other)| near.meets(**other)) {
                            count += 1;
                            visit(first.index as usize, second.index as usize)?;
                        }
                    }
                    NEAR_PAIRS.check(count)?;
                }
            }
        }
        Ok(())
    }

    /// The segments within `reach` of a point.
    pub(crate) fn near(&self, point: LatticePoint, reach: f64) -> impl Iterator<Item = usize> {
        let is_near = move |item: &&Item| point.distance_to(item.ends) <= reach;
        self.leaves_near([point; 2], reach).filter(is_near).map(|item| item.index as usize)
    }

    /// The segments within `reach` of a line, and some that are a little farther.
    pub(crate) fn along(&self, line: [LatticePoint; 2], reach: f64) -> impl Iterator<Item = usize> {
        self.leaves_near(line, reach).map(|item| item.index as usize)
    }

    fn leaves_near(&self, ends: [LatticePoint; 2], reach: f64) -> impl Iterator<Item = &Item> {
        let sought = enclose(&[Item { ends, index: 0 }], 0).bounds;
        let mut pending = vec![0];
        let leaves = std::iter::from_fn(move || {
            loop {
                let node = &self.nodes[pending.pop()?];
                match node.children {
                    _ if node.bounds.is_apart(sought, reach) => {}
                    None => return Some(&self.items[node.items.clone()]),
                    Some(halves) => pending.extend(halves),
                }
            }
        });
        leaves.flatten()
    }
}

/// Splits the one node in `nodes` down to leaves. Its `items` start at `first` in the whole tree.
fn grow(nodes: &mut Vec<Node>, items: &mut [Item], first: usize) {
    let mut pending = vec![0];
    while let Some(parent) = pending.pop() {
        let Range { start, end } = nodes[parent].items;
        let items = &mut items[start - first..end - first];
        if items.len() > LEAF_SIZE {
            halve(items, nodes[parent].bounds);
            let (low, high) = items.split_at(items.len() / 2);
            let children = [nodes.len(), nodes.len() + 1];
            nodes[parent].children = Some(children);
            pending.extend(children);
            nodes.extend([enclose(low, start), enclose(high, start + low.len())]);
        }
    }
}

/// A leaf around items that start at `first` in the whole tree.
fn enclose(items: &[Item], first: usize) -> Node {
    let mut longest = LatticePoint::default();
    for vector in items.iter().map(|item| item.ends[1] - item.ends[0]) {
        if vector.dot(vector) > longest.dot(longest) {
            longest = vector;
        }
    }
    let axis = longest.unit();
    let turned =
        items.iter().map(|item| item.bounds(axis)).reduce(Bounds::with).unwrap_or_default();
    let centre = axis * turned.centre().x + axis.left() * turned.centre().y;
    // One step to spare covers the rounding in all of this.
    Node {
        bounds: OrientedBox { centre, axis, half: turned.grown(1.0).size() * 0.5 },
        items: first..first + items.len(),
        children: None,
    }
}

/// Splits the items at their median, along the side of their box that this shortens the most.
fn halve(items: &mut [Item], bounds: OrientedBox) {
    let middle = |item: &Item| item.ends[0] + item.ends[1];
    let spread =
        Bounds::around(items.iter().map(|item| OrientedBox::turned(bounds.axis, middle(item))))
            .size();
    let along = spread.x.powi(2) / bounds.half.x > spread.y.powi(2) / bounds.half.y;
    let axis = if along { bounds.axis } else { bounds.axis.left() };
    items.select_nth_unstable_by(items.len() / 2, |a, b| {
        axis.dot(middle(a)).total_cmp(&axis.dot(middle(b)))
    });
}
