//! What routes, checks and pictures may ask of the rooms, beyond the public methods.

use super::areas::Areas;
use super::avoid::Avoid;
use super::door::Door;
use super::links::{Gateways, ResolvedLink};
use super::plan_rooms::Rooms;
use super::walking::Walking;
use crate::floor::EdgeId;
use crate::graph::{AreaId, ConnectionId, Digraph};
use crate::plan::{DoorId, FloorId, LinkKind, Plan};

impl Rooms {
    pub(crate) fn plan(&self) -> &Plan {
        &self.areas.plan
    }

    pub(crate) fn areas(&self) -> &Areas {
        &self.areas
    }

    pub(crate) fn gateways(&self) -> &Gateways {
        &self.gateways
    }

    /// The areas that can be entered from beyond this map, as by a teleport from another map. A
    /// check counts them as reachable.
    pub(crate) fn ways_in(&self) -> impl Iterator<Item = AreaId> {
        self.gateways.arrivals.iter().chain(&self.gateways.loose_ends).map(|end| end.area)
    }

    /// The graph whose nodes are the areas, and whose connections are the doors and links that are
    /// not avoided.
    pub(crate) fn graph(&self) -> &Digraph {
        &self.graph.digraph
    }

    /// The connection of the [graph](Self::graph) that crosses an edge of a floor's mesh.
    pub(crate) fn connection_at(&self, floor: FloorId, edge: EdgeId) -> Option<ConnectionId> {
        self.graph.connections_by_edge[floor.index()][edge]
    }

    /// [`connection_at`](Self::connection_at) for every edge.
    pub(crate) fn connections_by_edge(&self, floor: FloorId) -> &[Option<ConnectionId>] {
        &self.graph.connections_by_edge[floor.index()]
    }

    /// The door that a connection stands for, unless it is a link.
    pub(crate) fn door_of(&self, connection: ConnectionId) -> Option<&Door> {
        self.doors().get(connection.0 as usize)
    }

    /// A copy of [`door_of`](Self::door_of), which does not make the list of all doors.
    pub(crate) fn describe_door(&self, connection: ConnectionId) -> Option<Door> {
        self.graph.describe(&self.areas, *self.graph.open_doors.get(connection.0 as usize)?)
    }

    /// The length of [`doors`](Self::doors), which does not make that list.
    pub(crate) fn door_count(&self) -> usize {
        self.graph.open_doors.len()
    }

    /// The link that a connection stands for, unless it is a door.
    pub(crate) fn link_of(&self, connection: ConnectionId) -> Option<&ResolvedLink> {
        let index = (connection.0 as usize).checked_sub(self.door_count())?;
        Some(&self.links[self.graph.usable_links[index]])
    }

    /// The links that are not avoided, even those that no list shows.
    pub(crate) fn usable_links(&self) -> impl Iterator<Item = &ResolvedLink> {
        self.graph.usable_links.iter().map(|&index| &self.links[index])
    }

    pub(crate) fn avoided(&self) -> &[Avoid] {
        &self.graph.avoided
    }

    pub(crate) fn walking(&self) -> Walking {
        self.walking
    }

    pub(crate) fn avoids(&self, kind: LinkKind) -> bool {
        self.avoided().contains(&Avoid::Link(kind))
    }

    /// The doors that are too narrow, or whose leaves are all avoided, in order of id.
    pub(crate) fn avoided_doors(&self) -> &[Door] {
        &self.graph.avoided_doors
    }

    /// The avoided door that lies on an edge of a floor's mesh.
    pub(crate) fn avoided_door_at(&self, floor: FloorId, edge: EdgeId) -> Option<DoorId> {
        self.graph.avoided_doors_by_edge.get(&(floor, edge)).copied()
    }
}
