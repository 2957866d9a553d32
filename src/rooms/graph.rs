//! The graph of the doors and links that are not avoided.

use std::collections::HashMap;

use smallvec::SmallVec;

use super::areas::{Areas, NumberedDoor};
use super::avoid::Avoid;
use super::door::{self, Door};
use super::links::{Link, ResolvedLink};
use crate::base::error::{Error, Result};
use crate::base::parallel;
use crate::floor::{EdgeId, Piece};
use crate::graph::{Connection, ConnectionId, Digraph, bridges};
use crate::plan::{DoorId, FloorId};

/// So many doors are described as one job.
const DOORS_AT_ONCE: usize = 2048;

/// The nodes of `digraph` are the areas. Its connections are numbered in the order of `doors`, and
/// then of `usable_links`.
#[derive(Debug, Default)]
pub(super) struct RoomGraph {
    pub(super) digraph: Digraph,
    pub(super) avoided: Vec<Avoid>,
    min_width: Option<f64>,
    pub(super) doors: Vec<Door>,
    /// The links that are not avoided, as indices into all the links of the map.
    pub(super) usable_links: Vec<usize>,
    /// The usable links that users see, which leaves out those that only hold one room together.
    pub(super) listed_links: Vec<Link>,
    /// For each floor and each edge of its mesh, the connection that crosses that edge.
    pub(super) connections_by_edge: Vec<Vec<Option<ConnectionId>>>,
    /// How many doors each room has, by room id.
    pub(super) door_counts: Vec<u32>,
    /// The doors that are too narrow, or whose leaves are all avoided, in order of id.
    pub(super) avoided_doors: Vec<Door>,
    pub(super) avoided_doors_by_edge: HashMap<(FloorId, EdgeId), DoorId>,
}

impl RoomGraph {
    /// O(areas + doors + links).
    pub(super) fn new(
        areas: &Areas,
        links: &[ResolvedLink],
        avoided: &[Avoid],
        min_width: Option<f64>,
    ) -> Result<Self> {
        let no_connections = |floor| vec![None; areas.floor(floor).edges()];
        let mut graph = Self {
            avoided: avoided.to_vec(),
            min_width,
            connections_by_edge: areas.plan.floor_ids().map(no_connections).collect(),
            doors: Vec::with_capacity(areas.doors.len()),
            door_counts: vec![0; areas.by_id.len()],
            ..Self::default()
        };
        let mut connections = Vec::with_capacity(areas.doors.len() + links.len());
        graph.add_doors(areas, &mut connections)?;
        for (index, link) in links.iter().enumerate() {
            if !link.is_among(avoided, areas) {
                let floor = areas[link.ends[0].area].floor;
                graph.mark_edges(connections.len(), floor, link.edges.iter().copied());
                graph.usable_links.push(index);
                graph.listed_links.extend(link.describe(areas).filter(|_| !link.stands_free()));
                connections.push(link.connection());
            }
        }
        graph.digraph = Digraph::new(areas.count(), connections);
        for bridge in bridges(&graph.digraph.undirected, 0, |_| false) {
            if let Some(door) = graph.doors.get_mut(bridge.edge as usize) {
                door.chokepoint = true;
            }
        }
        Ok(graph)
    }

    /// Records that the connection with this index crosses these edges of a floor's mesh.
    fn mark_edges(&mut self, index: usize, floor: FloorId, edges: impl Iterator<Item = EdgeId>) {
        for edge in edges {
            self.connections_by_edge[floor.index()][edge] = Some(ConnectionId(index as u32));
        }
    }

    fn add_doors(&mut self, areas: &Areas, connections: &mut Vec<Connection>) -> Result<()> {
        let mut avoided_kinds = Vec::new();
        let mut is_avoided = vec![false; areas.doors.len()];
        for avoid in &self.avoided {
            match *avoid {
                Avoid::Kind(kind) => avoided_kinds.push(kind),
                Avoid::Door(id) => {
                    for door in doors_with_id(areas, id)? {
                        is_avoided[door] = true;
                    }
                }
                Avoid::Link(_) => {}
            }
        }
        let is_usable = |piece: &Piece| {
            let kinds = areas.plan.geometry.leaves[piece.leaf].kinds;
            !avoided_kinds.iter().any(|&kind| kinds.has(kind))
        };

        let min_width = self.min_width;
        let open_part = |&(numbered, is_avoided): &(NumberedDoor, bool)| {
            let pieces = areas.doorway(numbered).pieces.iter().copied();
            let usable: SmallVec<[_; 1]> =
                pieces.filter(|piece| !is_avoided && is_usable(piece)).collect();
            let is_wide_enough = |door: &Door| door.width.is_none() || door.width >= min_width;
            let door = door::describe(areas, numbered, &usable).filter(is_wide_enough)?;
            Some((door, areas.connection(numbered, &usable), usable))
        };
        let doors: Vec<_> = areas.doors.iter().copied().zip(is_avoided).collect();
        let open_parts = parallel::map_in_batches(&doors, DOORS_AT_ONCE, open_part);
        for (&numbered, open_part) in areas.doors.iter().zip(open_parts) {
            let pieces = &areas.doorway(numbered).pieces;
            if let Some((door, connection, usable)) = open_part {
                let edges = usable.iter().map(|piece| piece.edge);
                self.mark_edges(connections.len(), door.floor, edges);
                connections.push(connection);
                let [a, b] = door.rooms;
                self.door_counts[a.0 as usize] += 1;
                self.door_counts[b.0 as usize] += u32::from(a != b);
                self.doors.push(door);
            } else if let Some(door) = door::describe(areas, numbered, pieces) {
                for piece in pieces {
                    self.avoided_doors_by_edge.insert((door.floor, piece.edge), door.id);
                }
                self.avoided_doors.push(door);
            }
        }
        Ok(())
    }
}

/// The indices into `areas.doors` that an id stands for: the door with that id, or else every door
/// that has a leaf with that id.
fn doors_with_id(areas: &Areas, id: DoorId) -> Result<Vec<usize>> {
    if let Ok(index) = areas.doors.binary_search_by_key(&id, |door| door.id) {
        return Ok(vec![index]);
    }
    if !(1..=areas.plan.geometry.leaves.len()).contains(&(id.0 as usize)) {
        return Err(Error::Invalid(format!("the map has no door {id}")));
    }
    let has_leaf = |&door: &usize| {
        areas.doorway(areas.doors[door]).pieces.iter().any(|piece| piece.leaf.door() == id)
    };
    Ok((0..areas.doors.len()).filter(has_leaf).collect())
}
