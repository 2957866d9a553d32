//! Finds the best walk, and puts its legs, doors and links together as a route in each map.

use super::across::{Across, Followed};
use super::cost::areas_of;
use super::found::{Leg, NoRoute, Route, RouteLink, Stage};
use super::network::{JumpLink, Network, Scales};
use crate::floor::{Clearance, Walk};
use crate::geometry::{Point, significant};
use crate::graph::ConnectionId;
use crate::plan::Departure;
use crate::rooms::{Landing, Link, Rooms};

impl Across<'_> {
    /// The stages of a best route to a `goal` in a wanted map.
    ///
    /// # Errors
    /// [`NoRoute::Maps`] if there is no way, whatever the cause; or [`NoRoute::Failed`].
    pub(crate) fn stages_to(
        mut self,
        map: usize,
        goal: Landing,
        clearance: Clearance,
    ) -> Result<Vec<Stage>, NoRoute> {
        let position = self.position_of(map).ok_or(NoRoute::Failed)?;
        let areas = areas_of(&self.reached[position].rooms, goal);
        let goals: Vec<_> = areas.into_iter().map(|area| (position, area)).collect();
        let least = self.run(&goals).ok_or(NoRoute::Maps)?;
        self.narrow_to(&goals, least);
        if self.start.point.is_none()
            && goal.point.is_none()
            && goals.contains(&(0, self.start.area))
        {
            let areas = self.reached[0].rooms.areas();
            let area = areas[self.start.area];
            self.start.point = Some(areas.floor(area.floor).point_in(area.face));
        }

        let stages =
            |scales: Scales| self.walk(&scales, (position, goal), clearance).ok_or(NoRoute::Failed);
        let found = stages(Scales::of_first_map(&self))?;
        let ruler = |map: usize| Some(self.reached[self.position_of(map)?].rooms.plan().ruler());
        let has_the_unit = |stage: &Stage| ruler(stage.map)?.in_units_of(&ruler(found[0].map)?);
        if found.iter().all(|stage| has_the_unit(stage).is_some()) {
            Ok(found)
        } else {
            stages(Scales::of_coordinates(&self))
        }
    }

    fn walk(
        &self,
        scales: &Scales,
        (position, goal): (usize, Landing),
        clearance: Clearance,
    ) -> Option<Vec<Stage>> {
        let network = Network::new(self, scales);
        let [start, goal] = [network.terminal(0, self.start)?, network.terminal(position, goal)?];
        let (walks, jumps) = network.with_terrain(|terrain| {
            let jumps: Vec<_> = terrain.jumps.iter().map(|jump| jump.distance).collect();
            Some((terrain.walk(&start, &goal, clearance)?, jumps))
        })?;

        let mut stages = Vec::new();
        let mut route = Route::empty(scales.unit.clone());
        for (index, walk) in walks.iter().enumerate() {
            let (position, _) = network.floors[walk.layer];
            let rooms = network.rooms(position);
            route.add_leg(&network, walk)?;
            let mut onward = None;
            if let Some(jump) = walk.jump {
                let ends = [*walk.path.last()?, *walks.get(index + 1)?.path.first()?];
                route.distance += jumps[jump];
                match network.links[jump] {
                    JumpLink::Within { connection, is_reversed } => {
                        route.add_link(rooms, connection, is_reversed, ends);
                        continue;
                    }
                    JumpLink::Between(link) => onward = Some(between_maps(&network, link, ends)?),
                }
            }
            let route =
                std::mem::replace(&mut route, Route::empty(scales.unit.clone())).finished(rooms);
            stages.push(Stage { map: self.reached[position].index, route, onward });
        }
        Some(stages)
    }
}

fn between_maps(network: &Network<'_, '_>, link: Followed, ends: [Point; 2]) -> Option<Link> {
    let [here, there] = link.ends.map(|(position, end)| network.rooms(position).areas()[end.area]);
    let Departure { kind, name, is_one_way, .. } =
        &network.rooms(link.ends[0].0).plan().links.departures[link.departure];
    Some(Link {
        kind: *kind,
        name: name.clone(),
        rooms: [here.id?, there.id?],
        floors: [here.floor, there.floor],
        ends,
        one_way: *is_one_way,
    })
}

impl Route {
    fn empty(unit: Option<String>) -> Self {
        Self {
            via: Vec::new(),
            links: Vec::new(),
            legs: Vec::new(),
            path: Vec::new(),
            length: 0.0,
            distance: 0.0,
            unit,
            is_approximate: false,
        }
    }

    /// Adds a leg, with the doors and links that it passes.
    fn add_leg(&mut self, network: &Network<'_, '_>, walk: &Walk) -> Option<()> {
        let (position, floor) = network.floors[walk.layer];
        let rooms = network.rooms(position);
        for &(crossing, at) in &walk.passed {
            let step = network.step(crossing)?;
            match rooms.link_of(step.connection) {
                Some(link) => {
                    self.add_link(rooms, step.connection, link.ends[0].area != step.from, [at; 2]);
                }
                None => self.via.push(rooms.describe_door(step.connection)?),
            }
        }
        self.distance += walk.distance;
        self.is_approximate |= !walk.is_exact;
        self.legs.push(Leg { floor, path: walk.path.clone() });
        Some(())
    }

    /// Adds a link that the path meets at `ends`, unless it is one that routes do not mention.
    fn add_link(
        &mut self,
        rooms: &Rooms,
        connection: ConnectionId,
        is_reversed: bool,
        ends: [Point; 2],
    ) {
        let shown = rooms.link_of(connection).filter(|link| link.kind.is_some());
        if let Some(mut link) = shown.and_then(|link| link.describe(rooms.areas())) {
            if is_reversed {
                link.rooms.reverse();
                link.floors.reverse();
            }
            link.ends = ends;
            self.links.push(RouteLink { link, doors_before: self.via.len() });
        }
    }

    fn finished(mut self, rooms: &Rooms) -> Self {
        self.path = self.legs.iter().flat_map(|leg| leg.path.iter().copied()).collect();
        let strides = self.legs.iter().flat_map(|leg| leg.path.windows(2));
        self.length =
            significant(strides.map(|stride| rooms.plan().distance(stride[0], stride[1])).sum(), 9);
        self.distance = significant(self.distance, 9);
        self
    }
}
