//! The search for the least [`Cost`] to each area, through one map or several.
//!
//! It is Dijkstra's algorithm over the areas of all the maps. A map's areas are not known until the
//! search comes to one of its arrivals, and only then is the map opened.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::cost::{Cost, areas_of};
use crate::base::sort::grouped_by_key;
use crate::graph::{AreaId, Direction, Step};
use crate::plan::Departure;
use crate::rooms::{Landing, Rooms, RouteBy};

/// The maps of an input, by their indices.
pub(crate) trait Maps {
    /// A map's links to the others. The map need not be opened for these.
    fn departures(&self, map: usize) -> &[Departure];

    /// A map's rooms, without what is avoided. `None` if the map is damaged.
    fn open(&mut self, map: usize) -> Option<Rooms>;

    /// Hears of a map that the search has reached, and has no need to open.
    fn pass_over(&mut self, map: usize);
}

/// An area of a map. The map is given by its position in [`Across::reached`].
pub(super) type Node = (usize, AreaId);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Visit {
    Area(Node),
    /// The far end of a departure from the map at this position.
    Arrival {
        position: usize,
        departure: usize,
    },
}

/// A map that the search has opened.
pub(super) struct Reached {
    /// Its index in the input.
    pub(super) index: usize,
    pub(super) rooms: Rooms,
    /// The least cost to each area that is settled.
    pub(super) costs: Vec<Option<Cost>>,
    /// The indices of the departures that are not avoided, by the area that they start in.
    departures: HashMap<AreaId, Vec<usize>>,
}

impl Reached {
    fn new(index: usize, rooms: Rooms) -> Self {
        let all = rooms.plan().links.departures.iter().zip(&rooms.gateways().departures);
        let usable = all.enumerate().filter(|(_, (link, _))| !rooms.avoids(link.kind));
        let by_area = grouped_by_key(usable.map(|(index, (_, end))| (end.area, index)).collect());
        let costs = vec![None; rooms.areas().count()];
        Self { index, rooms, costs, departures: by_area.into_iter().collect() }
    }
}

/// A link between two maps that the search has followed.
#[derive(Clone, Copy)]
pub(super) struct Followed {
    /// The index into the first map's departures.
    pub(super) departure: usize,
    /// Each end, with the position of its map.
    pub(super) ends: [(usize, Landing); 2],
}

/// O(n log n) in the areas and connections of the maps that it reaches.
pub(crate) struct Across<'a> {
    /// Without these, the search stays in its first map.
    others: Option<&'a mut dyn Maps>,
    pub(super) by: RouteBy,
    pub(super) direction: Direction,
    /// Where the search starts, in the first map. In a backward search, that is where routes end.
    pub(super) start: Landing,
    pub(super) reached: Vec<Reached>,
    /// The position in `reached` of each map that the search has come to, by its index. `None`
    /// stands for a map that is damaged, or that was passed over as a dead end.
    positions: HashMap<usize, Option<usize>>,
    pub(super) followed: Vec<Followed>,
    pending: BinaryHeap<Reverse<(Cost, Visit)>>,
}

impl<'a> Across<'a> {
    /// A search that starts in the first of the `wanted` maps. These are the maps whose areas may
    /// be asked about, each with its index.
    pub(crate) fn new(
        others: Option<&'a mut dyn Maps>,
        wanted: &[(usize, &Rooms)],
        start: Landing,
        by: RouteBy,
    ) -> Self {
        let first = |area| Reverse((Cost::default(), Visit::Area((0, area))));
        let mut search = Self {
            others,
            by,
            direction: Direction::Forward,
            start,
            reached: Vec::new(),
            positions: HashMap::new(),
            followed: Vec::new(),
            pending: areas_of(wanted[0].1, start).into_iter().map(first).collect(),
        };
        for &(index, rooms) in wanted {
            if !search.positions.contains_key(&index) {
                search.add(index, Some(rooms.clone()));
            }
        }
        search
    }

    /// A search within one map, for the least cost from each area to a `goal`.
    pub(super) fn backward(rooms: &Rooms, goal: Landing, by: RouteBy) -> Self {
        Self { direction: Direction::Backward, ..Self::new(None, &[(0, rooms)], goal, by) }
    }

    fn add(&mut self, index: usize, rooms: Option<Rooms>) {
        self.positions.insert(index, rooms.is_some().then_some(self.reached.len()));
        self.reached.extend(rooms.map(|rooms| Reached::new(index, rooms)));
    }

    /// The position in `reached` of the map of this index, if it is open.
    pub(super) fn position_of(&self, map: usize) -> Option<usize> {
        *self.positions.get(&map)?
    }

    pub(super) fn cost(&self, (position, area): Node) -> Option<Cost> {
        self.reached[position].costs[area]
    }

    /// Searches to the end, and gives the fewest doors to each area of a wanted map. The search
    /// must be by doors.
    pub(crate) fn depths(&mut self, map: usize) -> Vec<Option<u32>> {
        self.run(&[]);
        let costs = self.position_of(map).map_or(&[][..], |position| &self.reached[position].costs);
        costs.iter().map(|cost| Some(cost.as_ref()?.doors)).collect()
    }

    /// Settles every area that costs no more than the cheapest of the `goals`, which must be
    /// sorted. Returns that cost, or `None` if no goal can be reached.
    pub(super) fn run(&mut self, goals: &[Node]) -> Option<Cost> {
        let mut least = None;
        while let Some(&Reverse((cost, visit))) = self.pending.peek()
            && least.is_none_or(|least| cost <= least)
        {
            self.pending.pop();
            match visit {
                Visit::Area(node) if self.cost(node).is_some() => {}
                Visit::Area(node) => {
                    self.settle(node, cost);
                    if goals.binary_search(&node).is_ok() {
                        least = Some(cost);
                    }
                }
                Visit::Arrival { position, departure } => {
                    self.arrive(position, departure, cost);
                }
            }
        }
        least
    }

    /// Takes every step and departure out of an area.
    fn settle(&mut self, (position, area): Node, cost: Cost) {
        let Reached { rooms, costs, departures, .. } = &mut self.reached[position];
        costs[area] = Some(cost);
        for step in rooms.graph().steps(area, self.direction) {
            let next = self.direction.far_end(step);
            if costs[next].is_none() {
                let visit = Visit::Area((position, next));
                self.pending.push(Reverse((cost.after_step(self.by, rooms, step), visit)));
            }
        }
        if self.others.is_some() {
            for &departure in departures.get(&area).into_iter().flatten() {
                let visit = Visit::Arrival { position, departure };
                self.pending.push(Reverse((cost.after_departure(self.by), visit)));
            }
        }
    }

    /// Follows a departure into its map. `None` if that is of no use.
    fn arrive(&mut self, from: usize, departure: usize, cost: Cost) -> Option<()> {
        let rooms = &self.reached[from].rooms;
        let start = rooms.gateways().departures[departure];
        let Departure { map, arrival, .. } = rooms.plan().links.departures[departure];
        if !self.positions.contains_key(&map) {
            let rooms = if self.is_dead_end(map) {
                self.others.as_mut()?.pass_over(map);
                None
            } else {
                self.others.as_mut()?.open(map)
            };
            self.add(map, rooms);
        }
        let to = self.position_of(map)?;
        let end = *self.reached[to].rooms.gateways().arrivals.get(arrival)?;
        self.followed.push(Followed { departure, ends: [(from, start), (to, end)] });
        self.pending.push(Reverse((cost, Visit::Area((to, end.area)))));
        Some(())
    }

    /// Whether every departure from a map leads back to an area that is settled, as the door of a
    /// shop leads back to its street. No route by doors passes through such a map. A route by
    /// distance may, since the shop might have a back door.
    fn is_dead_end(&self, map: usize) -> bool {
        let leads_back = |departure: &Departure| {
            self.position_of(departure.map).is_some_and(|position| {
                let arrival =
                    self.reached[position].rooms.gateways().arrivals.get(departure.arrival);
                arrival.is_none_or(|arrival| self.cost((position, arrival.area)).is_some())
            })
        };
        self.by == RouteBy::Doors
            && self
                .others
                .as_ref()
                .is_some_and(|others| others.departures(map).iter().all(leads_back))
    }

    /// Whether a step in the map at this position is [tight](super::cost).
    pub(super) fn is_tight(&self, position: usize, step: Step) -> bool {
        let Reached { rooms, costs, .. } = &self.reached[position];
        let [near, far] = if self.direction == Direction::Forward {
            [step.from, step.to]
        } else {
            [step.to, step.from]
        };
        costs[near].is_some_and(|cost| Some(cost.after_step(self.by, rooms, step)) == costs[far])
    }

    /// Forgets the areas and the followed links from which no tight steps lead to a goal that has
    /// the `least` cost. What remains is all that the cheapest routes pass through.
    pub(super) fn narrow_to(&mut self, goals: &[Node], least: Cost) {
        let node = |(position, end): (usize, Landing)| (position, end.area);
        let mut followed = std::mem::take(&mut self.followed);
        followed.retain(|link| {
            let [from, to] = link.ends.map(|end| self.cost(node(end)));
            from.map(|cost| cost.after_departure(self.by)) == to
        });
        let by_arrival = followed.iter().map(|link| (node(link.ends[1]), node(link.ends[0])));
        let leading_to: HashMap<_, _> = grouped_by_key(by_arrival.collect()).into_iter().collect();

        let mut kept: Vec<_> = self.reached.iter().map(|map| vec![None; map.costs.len()]).collect();
        let mut pending: Vec<_> =
            goals.iter().copied().filter(|&goal| self.cost(goal) == Some(least)).collect();
        while let Some(node @ (position, area)) = pending.pop() {
            if kept[position][area].is_none() {
                kept[position][area] = self.cost(node);
                let steps = self.reached[position].rooms.graph().steps(area, Direction::Backward);
                pending.extend(
                    steps
                        .filter(|&step| self.is_tight(position, step))
                        .map(|step| (position, step.from)),
                );
                pending.extend(leading_to.get(&node).into_iter().flatten());
            }
        }
        for (map, costs) in self.reached.iter_mut().zip(kept) {
            map.costs = costs;
        }
        followed.retain(|link| self.cost(node(link.ends[1])).is_some());
        self.followed = followed;
    }
}
