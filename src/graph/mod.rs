//! The room graph: rooms are its nodes, and doors are its links.

mod chokepoints;
mod measures;
#[cfg(test)]
mod tests;

pub(crate) use chokepoints::chokepoints;
pub use measures::Measures;
pub(crate) use measures::measures;

/// No room, no link, or no depth.
pub(crate) const NONE: u32 = u32::MAX;

/// One direction of a link. Link `i` has the arcs `2i` and `2i + 1`.
#[derive(Clone, Copy, Debug)]
struct Arc {
    to: u32,
    next: u32,
}

/// An undirected multigraph on dense ids, with each room's arcs in a linked list.
#[derive(Clone, Debug, Default)]
pub(crate) struct RoomGraph {
    first: Vec<u32>,
    arcs: Vec<Arc>,
}

impl RoomGraph {
    /// Starts again with the given links, keeping the buffers. Links are numbered in order.
    #[inline]
    pub(crate) fn rebuild(&mut self, rooms: usize, links: impl ExactSizeIterator<Item = [u32; 2]>) {
        self.first.clear();
        self.first.resize(rooms, NONE);
        self.arcs.resize(2 * links.len(), Arc { to: NONE, next: NONE });
        for (arcs, [a, b]) in self.arcs.as_chunks_mut().0.iter_mut().zip(links) {
            *arcs = [Arc { to: b, next: a }, Arc { to: a, next: b }];
        }
        // Until now, `next` has held the room that the arc leaves.
        let first = &mut self.first[..];
        for (id, arc) in (0..).zip(&mut self.arcs) {
            arc.next = std::mem::replace(&mut first[arc.next as usize], id);
        }
    }

    pub(crate) fn rooms(&self) -> usize {
        self.first.len()
    }

    /// The links of a room, each with the room that it leads to.
    pub(crate) fn links(&self, room: u32) -> impl Iterator<Item = (u32, u32)> {
        let mut arc = self.first[room as usize];
        std::iter::from_fn(move || {
            let Arc { to, next } = *self.arcs.get(arc as usize)?;
            Some((std::mem::replace(&mut arc, next) / 2, to))
        })
    }
}

/// Breadth-first search over rooms, with buffers that can be used again.
#[derive(Clone, Debug, Default)]
pub(crate) struct Bfs {
    /// Doors from the source to each room, or [`NONE`] where the search did not get to.
    pub(crate) depth: Vec<u32>,
    /// The rooms reached, nearest first.
    pub(crate) order: Vec<u32>,
}

impl Bfs {
    /// Searches from `source` until `goal` is reached, and gives its depth. O(rooms + links).
    pub(crate) fn run(&mut self, graph: &RoomGraph, source: u32, goal: Option<u32>) -> Option<u32> {
        let Self { depth, order } = self;
        depth.clear();
        depth.resize(graph.rooms(), NONE);
        depth[source as usize] = 0;
        // One spare slot lets the loop store each room before it knows whether the room is new.
        order.resize(graph.rooms() + 1, 0);
        order[0] = source;
        let (mut done, mut reached) = (0, 1);
        let depth_of_goal =
            |depth: &[u32]| goal.map(|room| depth[room as usize]).filter(|&d| d != NONE);
        while done < reached && depth_of_goal(depth).is_none() {
            let room = order[done];
            let further = depth[room as usize] + 1;
            for (_, next) in graph.links(room) {
                let known = depth[next as usize];
                depth[next as usize] = known.min(further);
                order[reached] = next;
                reached += usize::from(known == NONE);
            }
            done += 1;
        }
        order.truncate(reached);
        depth_of_goal(depth)
    }
}
