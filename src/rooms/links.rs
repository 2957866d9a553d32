//! Which areas each link joins.

use std::collections::HashMap;

use serde::Serialize;

use super::area::{Ground, RoomId};
use super::areas::Areas;
use super::avoid::Avoid;
use crate::base::error::{Error, Result};
use crate::base::limits::SHAPES;
use crate::base::sort::CompactSort;
use crate::floor::EdgeId;
use crate::geometry::Point;
use crate::graph::{AreaId, Connection};
use crate::plan::{Anchor, FloorId, FootprintId, LinkKind, Place, SameRoom};

/// A connection between two rooms that costs no door. Each pair of values is `[from, to]`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Link {
    /// What it is.
    pub kind: LinkKind,
    /// Its name in the map, if it has one.
    pub name: Option<String>,
    /// The rooms that it joins. All the one-way walls from one room into another are one link. The
    /// two ids are equal for the stairs within a room that is on several floors.
    pub rooms: [RoomId; 2],
    /// The floors of its two ends.
    pub floors: [FloorId; 2],
    /// Where it starts and ends. For a one-way wall or an open boundary, both are the same point on
    /// that wall or boundary.
    pub ends: [Point; 2],
    /// Whether it can only be taken from its first room to its second.
    pub one_way: bool,
}

/// One end of a link.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Landing {
    pub(crate) area: AreaId,
    /// `None` stands for anywhere on the open ground.
    pub(crate) point: Option<Point>,
}

/// A link whose ends have been looked up in the areas, whether or not it is avoided.
#[derive(Clone, Debug)]
pub(crate) struct ResolvedLink {
    /// `None` for a link that routes do not mention: one that only joins two areas of one room, or
    /// that leads out of a text grid's door cell.
    pub(crate) kind: Option<LinkKind>,
    name: Option<String>,
    pub(crate) ends: [Landing; 2],
    pub(crate) is_one_way: bool,
    /// The real length of stairs, if the file gives that.
    pub(crate) length: Option<f64>,
    /// The mesh edges that one walks across to take the link; both ends are then on one floor.
    /// Empty for a *jump*, such as stairs or a teleport.
    pub(crate) edges: Vec<EdgeId>,
}

impl ResolvedLink {
    /// A jump that can be taken both ways.
    pub(super) fn between(kind: Option<LinkKind>, ends: [Landing; 2]) -> Self {
        Self { kind, name: None, ends, is_one_way: false, length: None, edges: Vec::new() }
    }

    /// The kind that lists of links show. The way out of a door cell is listed as open, since it
    /// leads to another room. A link that only joins two areas of one room is not listed.
    pub(super) fn listed_kind(&self, areas: &Areas) -> Option<LinkKind> {
        let [from, to] = self.ends.map(|end| areas[end.area].id);
        self.kind.or((from != to).then_some(LinkKind::Open))
    }

    /// Whether it is a one-way wall or an open boundary that stands free in one area. Routes cross
    /// it, but it joins no two rooms, and so no list has it.
    pub(crate) fn stands_free(&self) -> bool {
        !self.edges.is_empty() && self.ends[0].area == self.ends[1].area
    }

    pub(super) fn is_among(&self, avoided: &[Avoid], areas: &Areas) -> bool {
        self.listed_kind(areas).is_some_and(|kind| avoided.contains(&Avoid::Link(kind)))
    }

    pub(super) fn connection(&self) -> Connection {
        Connection {
            ends: self.ends.map(|end| end.area),
            is_door: false,
            is_directed: self.is_one_way,
        }
    }

    pub(crate) fn describe(&self, areas: &Areas) -> Option<Link> {
        let [from, to] = self.ends.map(|end| areas.all[end.area]);
        let point = |end: Landing| {
            let area = areas.all[end.area];
            end.point.unwrap_or_else(|| areas.floor(area.floor).point_in(area.face))
        };
        Some(Link {
            kind: self.listed_kind(areas)?,
            name: self.name.clone(),
            rooms: [from.id?, to.id?],
            floors: [from.floor, to.floor],
            ends: self.ends.map(point),
            one_way: self.is_one_way,
        })
    }
}

/// The ends of the links that have only one end in this map. Each list is in the order of the
/// plan's list of the same name.
#[derive(Debug)]
pub(crate) struct Gateways {
    pub(crate) departures: Vec<Landing>,
    pub(crate) arrivals: Vec<Landing>,
    pub(super) loose_ends: Vec<Landing>,
}

/// Resolves every link of a plan to areas.
pub(super) fn find(areas: &Areas) -> Result<(Vec<ResolvedLink>, Gateways)> {
    let plan = &areas.plan;
    let shapes = shape_landings(areas)?;
    let land = |anchor: Anchor| match anchor {
        Anchor::Place(place) => landing(areas, place),
        Anchor::Shape(floor, shape) => Ok(shapes[&(floor, shape)]),
    };
    let mut links = Vec::new();
    for link in &plan.links.all {
        let jump =
            ResolvedLink::between(Some(link.kind), [land(link.ends[0])?, land(link.ends[1])?]);
        links.push(ResolvedLink {
            name: link.name.clone(),
            is_one_way: link.is_one_way,
            length: link.length,
            ..jump
        });
    }
    for floor in plan.floor_ids() {
        links.extend(
            areas.floor(floor).boundary_links.iter().map(|link| ResolvedLink {
                kind: link.kind,
                name: None,
                ends: link
                    .faces
                    .map(|face| Landing { area: areas.of(floor, face), point: Some(link.at) }),
                is_one_way: link.kind != Some(LinkKind::Open),
                length: None,
                edges: link.edges.clone(),
            }),
        );
    }
    for pocket in areas.pockets() {
        let ends = [pocket, areas.representative(pocket)]
            .map(|area| Landing { area, point: areas.place_in(area).point });
        links.push(ResolvedLink::between(None, ends));
    }
    for &(index, ends) in &areas.same_rooms {
        let SameRoom { ends: places, kind, length, .. } = plan.building.same_rooms[index];
        let ends = [0, 1].map(|end| Landing { area: ends[end], point: places[end].point });
        links.push(ResolvedLink { length, ..ResolvedLink::between(kind, ends) });
    }
    let land_all = |anchors: &[Anchor]| anchors.iter().copied().map(land).collect::<Result<_>>();
    let departures: Vec<_> = plan.links.departures.iter().map(|link| link.from).collect();
    let gateways = Gateways {
        departures: land_all(&departures)?,
        arrivals: land_all(&plan.links.arrivals)?,
        loose_ends: land_all(&plan.links.loose_ends)?,
    };
    Ok((links, gateways))
}

pub(super) fn landing(areas: &Areas, place: Place) -> Result<Landing> {
    let floor = areas.plan.checked_floor(areas.plan.floor_of(place))?;
    let point = areas.point_of(place);
    match areas.at(place).filter(|&area| areas.all[area].ground != Ground::Rock) {
        Some(area) => Ok(Landing { area, point }),
        None => Err(Error::Invalid(format!(
            "a link cannot end at {}, which is in solid ground",
            areas.plan.spelled(point.unwrap_or_default(), floor)
        ))),
    }
}

/// The landing of each footprint (the shape of some stairs or a teleport) on each floor where it is
/// used. Many links may share a footprint, so each is looked up only once.
fn shape_landings(areas: &Areas) -> Result<HashMap<(FloorId, FootprintId), Landing>> {
    let plan = &areas.plan;
    let mut shapes = Vec::new();
    for anchor in plan.links.anchors() {
        if let Anchor::Shape(floor, shape) = anchor {
            shapes.push((floor, shape));
        }
    }
    shapes.compact_sort();
    shapes.dedup();
    SHAPES.check(shapes.len())?;
    let land = |(floor, shape): (FloorId, FootprintId)| {
        let (face, point) = areas.floor(floor).face_under(&plan.links.footprints[shape]);
        ((floor, shape), Landing { area: areas.of(floor, face), point: Some(point) })
    };
    Ok(shapes.into_iter().map(land).collect())
}
