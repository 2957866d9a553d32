//! Finds dominators, by the simple form of Lengauer and Tarjan's method.
//!
//! A node *dominates* another if every path from the root to that other passes through it.

use super::NONE;

/// Each node that can be reached from the root, with its nearest dominator. A node comes after all
/// its dominators, and the root is left out. `arcs` are pairs `[from, to]`. O(arcs × log nodes).
pub(crate) fn dominators(nodes: usize, arcs: &[[u32; 2]], root: u32) -> Vec<[u32; 2]> {
    let Tree { order, numbers, parents } = Tree::new(&Lists::new(nodes, arcs, 0), root);
    let predecessors = Lists::new(nodes, arcs, 1);

    // From here on, a node is known by its number.
    let mut semidominators: Vec<_> = (0..order.len()).collect();
    let mut forest =
        Forest { ancestors: parents.clone(), least: semidominators.clone(), path: Vec::new() };
    for node in (1..order.len()).rev() {
        for from in predecessors.of(order[node]).map(|from| numbers[from as usize]) {
            if from != NONE {
                semidominators[node] = semidominators[node].min(forest.least(from as usize, node));
            }
        }
        forest.least[node] = semidominators[node];
    }

    // The nearest dominator is the last common dominator of the parent and the semidominator.
    let mut nearest = parents;
    for node in 1..order.len() {
        while nearest[node] > semidominators[node] {
            nearest[node] = nearest[nearest[node]];
        }
    }
    (1..order.len()).map(|node| [order[node], order[nearest[node]]]).collect()
}

/// For each node, the other ends of its arcs, as linked lists.
struct Lists<'a> {
    arcs: &'a [[u32; 2]],
    /// Which end of an arc is the node's own.
    own: usize,
    first: Vec<u32>,
    next: Vec<u32>,
}

impl<'a> Lists<'a> {
    fn new(nodes: usize, arcs: &'a [[u32; 2]], own: usize) -> Self {
        let mut first = vec![NONE; nodes];
        let link = |(index, arc): (u32, &[u32; 2])| {
            std::mem::replace(&mut first[arc[own] as usize], index)
        };
        let next = (0..).zip(arcs).map(link).collect();
        Self { arcs, own, first, next }
    }

    fn of(&self, node: u32) -> impl Iterator<Item = u32> {
        let mut arc = self.first[node as usize] as usize;
        std::iter::from_fn(move || {
            let other = self.arcs.get(arc)?[1 - self.own];
            arc = self.next[arc] as usize;
            Some(other)
        })
    }
}

/// A depth-first tree. Its nodes are numbered in the order in which they are entered.
struct Tree {
    /// The node of each number.
    order: Vec<u32>,
    /// The number of each node, or [`NONE`].
    numbers: Vec<u32>,
    /// For each number, the number of its parent.
    parents: Vec<usize>,
}

impl Tree {
    fn new(successors: &Lists<'_>, root: u32) -> Self {
        let numbers = vec![NONE; successors.first.len()];
        let mut tree = Self { order: Vec::new(), numbers, parents: Vec::new() };
        let mut pending = vec![(root, 0)];
        while let Some((node, parent)) = pending.pop() {
            if tree.numbers[node as usize] == NONE {
                let number = tree.order.len();
                tree.numbers[node as usize] = number as u32;
                tree.order.push(node);
                tree.parents.push(parent);
                pending.extend(successors.of(node).map(|next| (next, number)));
            }
        }
        tree
    }
}

/// The depth-first tree, with its paths compressed as they are searched.
struct Forest {
    ancestors: Vec<usize>,
    /// The least semidominator from each node up to, but not including, its entry in `ancestors`.
    least: Vec<usize>,
    path: Vec<usize>,
}

impl Forest {
    /// The least semidominator on the way up from a node, while the numbers are above `limit`. A
    /// node that is not above the limit gives its own number.
    fn least(&mut self, node: usize, limit: usize) -> usize {
        let mut top = node;
        while self.ancestors[top] > limit {
            self.path.push(top);
            top = self.ancestors[top];
        }
        while let Some(below) = self.path.pop() {
            self.least[below] = self.least[below].min(self.least[top]);
            self.ancestors[below] = self.ancestors[top];
            top = below;
        }
        self.least[node]
    }
}
