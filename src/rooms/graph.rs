//! The graph of the doors and links that are not avoided.

use std::collections::HashMap;
use std::sync::OnceLock;

use smallvec::SmallVec;

use super::areas::{Areas, NumberedDoor};
use super::avoid::Avoid;
use super::door::{self, Door};
use super::links::{Link, ResolvedLink};
use crate::base::error::{Error, Result};
use crate::floor::{EdgeId, Piece};
use crate::graph::{Connection, ConnectionId, Digraph, bridges};
use crate::plan::{DoorId, DoorKind, FloorId};

/// The nodes of `digraph` are the areas. Its connections are numbered in the order of `open_doors`,
/// and then of `usable_links`.
#[derive(Debug, Default)]
pub(super) struct RoomGraph {
    pub(super) digraph: Digraph,
    pub(super) avoided: Vec<Avoid>,
    avoided_kinds: Vec<DoorKind>,
    /// The doors that can be passed, in order of id.
    pub(super) open_doors: Vec<OpenDoor>,
    /// The same as users see them. A route needs only a few, so the list is made when first asked
    /// for.
    described_doors: OnceLock<Vec<Door>>,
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

#[derive(Clone, Copy, Debug)]
pub(super) struct OpenDoor {
    door: NumberedDoor,
    is_chokepoint: bool,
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
            connections_by_edge: areas.plan.floor_ids().map(no_connections).collect(),
            open_doors: Vec::with_capacity(areas.doors.len()),
            door_counts: vec![0; areas.by_id.len()],
            ..Self::default()
        };
        let mut connections = Vec::with_capacity(areas.doors.len() + links.len());
        graph.add_doors(areas, min_width, &mut connections)?;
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
            if let Some(door) = graph.open_doors.get_mut(bridge.edge as usize) {
                door.is_chokepoint = true;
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

    /// One of the open doors, as users see it.
    pub(super) fn describe(&self, areas: &Areas, open: OpenDoor) -> Option<Door> {
        let door = door::describe(areas, open.door, &self.usable_pieces(areas, open.door))?;
        Some(Door { chokepoint: open.is_chokepoint, ..door })
    }

    /// All the open doors, as users see them.
    pub(super) fn doors(&self, areas: &Areas) -> &[Door] {
        self.described_doors.get_or_init(|| {
            let mut doors = Vec::with_capacity(self.open_doors.len());
            doors.extend(self.open_doors.iter().filter_map(|&open| self.describe(areas, open)));
            doors
        })
    }

    /// The pieces of a door whose leaves are of no avoided kind.
    fn usable_pieces(&self, areas: &Areas, door: NumberedDoor) -> SmallVec<[Piece; 1]> {
        let is_usable = |piece: &Piece| {
            let kinds = areas.plan.geometry.leaves[piece.leaf].kinds;
            !self.avoided_kinds.iter().any(|&kind| kinds.has(kind))
        };
        areas.doorway(door).pieces.iter().copied().filter(is_usable).collect()
    }

    fn add_doors(
        &mut self,
        areas: &Areas,
        min_width: Option<f64>,
        connections: &mut Vec<Connection>,
    ) -> Result<()> {
        let mut is_avoided = vec![false; areas.doors.len()];
        for avoid in &self.avoided {
            match *avoid {
                Avoid::Kind(kind) => self.avoided_kinds.push(kind),
                Avoid::Door(id) => {
                    for door in doors_with_id(areas, id)? {
                        is_avoided[door] = true;
                    }
                }
                Avoid::Link(_) => {}
            }
        }
        for (&door, is_avoided) in areas.doors.iter().zip(is_avoided) {
            let [Some(a), Some(b)] = areas.beside(door).map(|area| areas[area].id) else {
                continue;
            };
            let usable = self.usable_pieces(areas, door);
            let is_narrow =
                |least| door::width(areas, door, &usable).is_some_and(|own| own < least);
            if is_avoided || usable.is_empty() || min_width.is_some_and(is_narrow) {
                let pieces = &areas.doorway(door).pieces;
                for piece in pieces {
                    self.avoided_doors_by_edge.insert((door.floor, piece.edge), door.id);
                }
                self.avoided_doors.extend(door::describe(areas, door, pieces));
            } else {
                self.mark_edges(
                    connections.len(),
                    door.floor,
                    usable.iter().map(|piece| piece.edge),
                );
                connections.push(areas.connection(door, &usable));
                self.door_counts[a.0 as usize] += 1;
                self.door_counts[b.0 as usize] += u32::from(a != b);
                self.open_doors.push(OpenDoor { door, is_chokepoint: false });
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
