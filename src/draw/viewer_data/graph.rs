//! The graph for a stand-alone HTML page, which cannot call this library.
//!
//! Such a page searches the graph by itself. To draw a route that goes round the walls, it needs
//! the path between each two *ports* of an area, so those paths are computed here. The ports of an
//! area are its middle, and the points in front of its doors and links.

use serde_json::{Map, Value, json};

use super::spot::Spot;
use super::words::link_words;
use crate::base::sort::{CompactSort, grouped_by_key};
use crate::floor::{EdgeId, ROOMY, UNBOUNDED};
use crate::geometry::Point;
use crate::graph::AreaId;
use crate::plan::Place;
use crate::rooms::{Ground, Landing, Rooms};

/// The budget for computing paths: about a second. One path is charged the number of corners of its
/// area, plus the two amounts below.
const MOST_WORK: usize = 2_000_000;
/// The fixed charge for each path.
const WORK_OF_A_WALK: usize = 50;
/// A path must first locate its ends in the mesh, which is charged 1 for this many of its edges.
const EDGES_TO_A_STEP: usize = 50;

struct Ports<'a> {
    rooms: &'a Rooms,
    all: Vec<Landing>,
}

impl Ports<'_> {
    fn add(&mut self, landing: Landing) -> usize {
        self.all.push(landing);
        self.all.len() - 1
    }

    fn add_beside(&mut self, edge: EdgeId, area: AreaId) -> usize {
        let facts = self.rooms.areas()[area];
        self.add(Landing {
            area,
            point: self.rooms.areas().floor(facts.floor).in_front_of(edge, facts.face),
        })
    }

    /// Adds the two ports of every door, and of every link that is not avoided. Gives those
    /// connections as the viewer's `Way`s.
    fn add_connections(&mut self) -> Vec<Value> {
        let rooms = self.rooms;
        let mut connections = Vec::new();
        for door in rooms.doors().iter().chain(rooms.avoided_doors()) {
            let Some((edge, connection)) = rooms.areas().middle_edge(door.id) else { continue };
            let ports = connection.ends.map(|area| self.add_beside(edge, area));
            connections.push(json!({"ports": ports, "door": door.id.0, "link": null, "isOneWay": connection.is_directed, "isJump": false}));
        }
        for resolved in rooms.usable_links().filter(|link| !link.stands_free()) {
            let edge = resolved.edges.get(resolved.edges.len() / 2);
            let ports = resolved.ends.map(|end| match edge {
                Some(&edge) => self.add_beside(edge, end.area),
                None => self.add(end),
            });
            // The link may be taken in either direction, so its words name no floor to go to.
            let link = resolved
                .kind
                .and(resolved.describe(rooms.areas()))
                .map(|link| link_words(link.kind, link.name.as_deref(), None));
            connections.push(json!({"ports": ports, "door": null, "link": link, "isOneWay": resolved.is_one_way, "isJump": edge.is_none()}));
        }
        connections
    }

    /// The corners of the path between each two ports of an area, under the key `"low,high"` of
    /// their indices. A straight path has no entry. The cheapest areas are done first.
    ///
    /// Also gives the *rough* areas, in which the budget ran out or a path was not found.
    fn bends(&self) -> (Map<String, Value>, Vec<u32>) {
        let areas = self.rooms.areas();
        let ports = self
            .all
            .iter()
            .enumerate()
            .map(|(port, landing)| (landing.area, landing.point.map(|point| (port, point))));
        let by_area = grouped_by_key(ports.collect());
        let job = |(area, ports): (AreaId, Vec<Option<(usize, Point)>>)| {
            let ports: Vec<_> = ports.into_iter().flatten().collect();
            let floor = areas.floor(areas[area].floor);
            let face = areas[area].face;
            let corners = if face == UNBOUNDED {
                floor.edges()
            } else {
                floor.drawn_outline(face).concat().len()
            };
            let pairs = ports.len().saturating_pow(2) / 2;
            let work_per_pair = corners + WORK_OF_A_WALK + floor.edges() / EDGES_TO_A_STEP;
            (pairs.saturating_mul(work_per_pair), area, ports)
        };
        let mut jobs: Vec<_> = by_area.into_iter().map(job).collect();
        jobs.compact_sort_by_key(|job| job.0);

        let mut bends = Map::new();
        let mut rough = Vec::new();
        let mut spent = 0_usize;
        for (work, area, ports) in jobs {
            spent = spent.saturating_add(work);
            if spent > MOST_WORK {
                rough.push(area.0);
                continue;
            }
            let floor = areas.floor(areas[area].floor);
            for (index, &(low, from)) in ports.iter().enumerate() {
                for &(high, to) in &ports[index + 1..] {
                    match floor.path_within([from, to], ROOMY).as_deref() {
                        Some([_, corners @ .., _]) if !corners.is_empty() => {
                            bends.insert(format!("{low},{high}"), json!(corners));
                        }
                        Some(_) => {}
                        None => rough.push(area.0),
                    }
                }
            }
        }
        rough.dedup();
        (bends, rough)
    }
}

/// The `Graph` of `web/viewer/types.d.ts`. The given `places` become ports too.
pub(in crate::draw) fn graph(rooms: &Rooms, places: impl Iterator<Item = Place>) -> Value {
    let areas = rooms.areas();
    let middles = AreaId::all(areas.count()).filter(|&area| areas[area].ground == Ground::Room);
    let middles = middles.map(|area| Landing { area, point: areas.place_in(area).point });
    let given = places
        .filter_map(|place| Some(Landing { area: areas.at(place)?, point: areas.point_of(place) }));
    let mut ports = Ports { rooms, all: middles.chain(given).collect() };
    let connections = ports.add_connections();
    let (bends, rough) = ports.bends();
    let spots: Vec<_> =
        ports.all.iter().map(|port| Spot::within(rooms, port.area, port.point)).collect();
    json!({"ports": spots, "ways": connections, "bends": bends, "rough": rough})
}
