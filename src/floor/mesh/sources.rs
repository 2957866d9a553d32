//! Records which segments of the plan lie on an edge: its *sources*.
//!
//! Edges are split and merged many times over, and copying lists of segments would be slow. So an
//! edge holds only a handle to a binary tree whose leaves are its segments. A split copies the
//! handle, and a merge adds one node.

use crate::plan::Role;

/// A handle to a node of the [`SourceForest`]. The lowest bit is set if the edge runs in the
/// opposite direction to the node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Sources(u32);

impl Sources {
    fn node(self) -> usize {
        (self.0 / 2) as usize
    }

    pub(super) fn is_reversed(self) -> bool {
        self.0 % 2 == 1
    }

    pub(super) fn reversed_if(self, reverse: bool) -> Self {
        Self(self.0 ^ u32::from(reverse))
    }
}

#[derive(Clone, Copy, Debug)]
struct Node {
    /// The role that wins among the segments below this node. The node has the direction of the
    /// winning segment.
    role: Role,
    /// The index of the node's two children in `merges`, or `None` for a single segment.
    merge: Option<u32>,
}

/// The trees of all the edges of a graph. Trees may share nodes.
#[derive(Clone, Debug, Default)]
pub(super) struct SourceForest {
    nodes: Vec<Node>,
    merges: Vec<[Sources; 2]>,
}

impl SourceForest {
    pub(super) fn with_capacity(segments: usize) -> Self {
        Self { nodes: Vec::with_capacity(segments), merges: Vec::new() }
    }

    pub(super) fn add(&mut self, role: Role) -> Sources {
        self.push(Node { role, merge: None })
    }

    fn push(&mut self, node: Node) -> Sources {
        self.nodes.push(node);
        Sources(2 * (self.nodes.len() as u32 - 1))
    }

    /// What an edge with these sources counts as.
    pub(super) fn role(&self, sources: Sources) -> Role {
        self.nodes[sources.node()].role
    }

    /// Merges the sources of two edges that coincide and have the same direction. O(1).
    pub(super) fn merge(&mut self, a: Sources, b: Sources) -> Sources {
        if a == b {
            return a;
        }
        let parts @ [winner, other] = if self.role(a) <= self.role(b) { [a, b] } else { [b, a] };
        let role = match parts.map(|part| self.role(part)) {
            // Two opposed one-way walls block both directions, so together they are a wall.
            [Role::OneWay(record), Role::OneWay(_)]
                if winner.is_reversed() != other.is_reversed() =>
            {
                Role::Wall(record)
            }
            [role, _] => role,
        };
        self.merges.push(parts);
        let merge = Some(self.merges.len() as u32 - 1);
        self.push(Node { role, merge }).reversed_if(winner.is_reversed())
    }

    /// The roles of the segments that are `wanted`. A subtree is skipped if its winning role is not
    /// wanted, so `wanted` must accept a prefix of the order of [`Role`], as [`Role::is_leaf`]
    /// does.
    pub(super) fn roles(
        &self,
        sources: Sources,
        wanted: impl Fn(Role) -> bool,
    ) -> impl Iterator<Item = Role> {
        let mut next = Some(sources);
        let mut pending = Vec::new();
        std::iter::from_fn(move || {
            loop {
                let Node { role, merge } =
                    self.nodes[next.take().or_else(|| pending.pop())?.node()];
                match merge.map(|merge| self.merges[merge as usize]) {
                    _ if !wanted(role) => {}
                    None => return Some(role),
                    Some([winner, other]) => {
                        next = Some(winner);
                        pending.push(other);
                    }
                }
            }
        })
    }
}
