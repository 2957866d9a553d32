//! Union-find: disjoint sets of dense ids.

use super::sort::grouped_by_key;

/// The root of each set is its lowest member, so a parent's id is never above its child's.
/// Path splitting keeps each operation at O(log n), amortised.
#[derive(Clone, Debug, Default)]
pub(crate) struct UnionFind {
    parent: Vec<u32>,
}

impl UnionFind {
    pub(crate) fn new(count: usize) -> Self {
        Self { parent: (0..count as u32).collect() }
    }

    pub(crate) fn find(&mut self, id: u32) -> u32 {
        find(&mut self.parent, id)
    }

    /// The items of each set, where an item's id is its position. The sets are in the order of
    /// their first items.
    pub(crate) fn grouped<T>(mut self, items: impl IntoIterator<Item = T>) -> Vec<Vec<T>> {
        let by_root = (0..).zip(items).map(|(id, item)| (self.find(id), item));
        grouped_by_key(by_root.collect()).into_iter().map(|(_, set)| set).collect()
    }

    /// Starts again with `count` singleton sets, keeping the buffer.
    pub(crate) fn reset(&mut self, count: usize) {
        self.parent.clear();
        self.parent.extend(0..count as u32);
    }

    /// Adds a singleton set, and gives its id.
    pub(crate) fn add(&mut self) -> u32 {
        let id = self.parent.len() as u32;
        self.parent.push(id);
        id
    }

    #[inline(always)]
    pub(crate) fn join(&mut self, a: u32, b: u32) {
        let parent = &mut self.parent[..];
        let (a, b) = (find(parent, a), find(parent, b));
        parent[a.max(b) as usize] = a.min(b);
    }

    /// A [`join`](Self::join) in O(1). `newcomer` must be a singleton, with an id above `member`.
    #[inline]
    pub(crate) fn adopt(&mut self, member: u32, newcomer: u32) {
        self.parent[newcomer as usize] = self.parent[member as usize];
    }

    /// Points every id straight at its root (full path compression), for
    /// [`roots`](Self::roots). One pass is enough, since a parent comes before its children.
    pub(crate) fn flatten(&mut self) {
        let parent = &mut self.parent[..];
        for id in 0..parent.len() {
            parent[id] = parent[parent[id] as usize];
        }
    }

    /// The root of each id, provided that nothing was joined since [`flatten`](Self::flatten).
    pub(crate) fn roots(&self) -> &[u32] {
        &self.parent
    }
}

#[inline]
fn find(parents: &mut [u32], mut id: u32) -> u32 {
    let mut parent = parents[id as usize];
    loop {
        let grandparent = parents[parent as usize];
        if grandparent == parent {
            return parent;
        }
        parents[id as usize] = grandparent;
        (id, parent) = (parent, grandparent);
    }
}
