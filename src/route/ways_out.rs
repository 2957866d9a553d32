//! Counts the ways out of each area, up to two.
//!
//! Two ways are separate if they share no *narrow* connection: a door, stairs, a lift, a teleport,
//! or an opening to the outside. An open boundary between two rooms may be shared. By Menger's
//! theorem, an area lacks a second way just if some narrow connection lies on all its ways. So each
//! narrow connection becomes a node, and an area has one way if such a node dominates it.

use std::collections::HashSet;

use super::cost::{areas_of, landings};
use crate::geometry::Vector;
use crate::graph::{AreaId, ConnectionId, Step, dominators};
use crate::rooms::{Landing, Rooms};

/// 0, 1 or 2 for each area. O(n log n) in the areas and connections.
pub(super) fn ways_out(rooms: &Rooms, outside: Option<Landing>) -> Vec<u32> {
    let areas = rooms.areas().count();
    let Some(outside) = outside else { return vec![0; areas] };
    let outdoors = areas_of(rooms, outside);
    let connections = rooms.graph().connections();
    // The nodes are the areas, the connections and the root. The arcs run against the way out.
    let root = (areas + connections.len()) as u32;
    let mut arcs: Vec<_> = outdoors.iter().map(|area| [root, area.0]).collect();
    let mut jumps = HashSet::new();
    for (id, connection) in ConnectionId::all(connections.len()).zip(connections) {
        let mut is_narrow = true;
        if let Some(link) = rooms.link_of(id) {
            let is_jump = link.edges.is_empty();
            let leads_out = connection.ends.iter().any(|end| outdoors.binary_search(end).is_ok());
            is_narrow = if is_jump { link.kind.is_some() } else { leads_out };
        }
        let node = areas as u32 + id.0;
        let [a, b] = connection.ends.map(|end| end.0);
        for [from, to] in
            [[a, b], [b, a]].into_iter().take(if connection.is_directed { 1 } else { 2 })
        {
            // Stairs that a map has twice over are still one way.
            if let Some(ends) = landings(
                rooms,
                Step { connection: id, from: AreaId(from), to: AreaId(to), doors: 0 },
            ) && !jumps.insert(ends.map(|end| (end.area, end.point.map(Vector::bits))))
            {
                continue;
            }
            if is_narrow {
                arcs.extend([[to, node], [node, from]]);
            } else {
                arcs.push([to, from]);
            }
        }
    }

    let mut counts = vec![0; root as usize + 1];
    counts[root as usize] = 2;
    for [node, dominator] in dominators(counts.len(), &arcs, root) {
        let is_connection = node as usize >= areas;
        counts[node as usize] = if is_connection { 1 } else { counts[dominator as usize] };
    }
    counts.truncate(areas);
    counts
}
