//! The slow twin of the search for walks: Dijkstra's algorithm on a visibility graph.

use std::collections::{BTreeSet, HashMap};

use pathfinding::prelude::dijkstra_all;

use super::building::{Building, Cell, FAR, Line, Spot};
use crate::geometry::{Point, Vector};
use crate::plan::LinkKind;
use crate::rooms::RouteBy;

/// How far a node is from its corner. No two are alike, so that no line between nodes meets a
/// corner.
const OFFSETS: [(Cell, [f64; 2]); 4] = [
    ([0, 0], [1e-9, 1.1e-9]),
    ([-1, 0], [-1.05e-9, 1e-9]),
    ([0, -1], [1e-9, -1.07e-9]),
    ([-1, -1], [-1.13e-9, -1e-9]),
];

/// A cost is one number, with the doors in its highest part and the distance in its lowest.
const DOOR: u128 = 1 << 96;
const JUMP: u128 = 1 << 64;
const UNIT: f64 = 1e12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Best {
    pub(super) doors: usize,
    pub(super) jumps: usize,
    pub(super) distance: f64,
}

pub(super) struct Visibility<'a> {
    building: &'a Building,
    by: RouteBy,
    stair_length: f64,
    /// For each floor, each line with its ends.
    lines: Vec<Vec<([Point; 2], Line)>>,
    outdoors: BTreeSet<Cell>,
    nodes: Vec<(Spot, Point)>,
    /// The cost from each node to each other that one step reaches.
    steps: HashMap<[usize; 2], u128>,
}

impl<'a> Visibility<'a> {
    /// The first nodes are the `spots`.
    pub(super) fn new(
        building: &'a Building,
        spots: &[Spot],
        by: RouteBy,
        stair_length: f64,
    ) -> Self {
        let landings = building.links.iter().flat_map(|link| [link.1, link.2]);
        let mut nodes: Vec<_> = spots
            .iter()
            .copied()
            .chain(landings)
            .map(|spot| (spot, building.point(spot.1)))
            .collect();
        let mut lines = Vec::new();
        for (floor, own) in (0..).zip(&building.floors) {
            lines.push(own.iter().map(|(&side, &line)| (building.ends(side), line)).collect());
            let corners: BTreeSet<_> =
                own.keys().flat_map(|&side| Building::corners(side)).collect();
            for corner @ [x, y] in corners {
                for ([dx, dy], offset) in OFFSETS {
                    nodes
                        .push(((floor, [x + dx, y + dy]), building.corner(corner) + offset.into()));
                }
            }
        }
        let outdoors = building.flood(0, FAR, |_| true);
        let mut graph =
            Self { building, by, stair_length, lines, outdoors, nodes, steps: HashMap::new() };
        for (from, to) in (0..graph.nodes.len())
            .flat_map(|from| (0..graph.nodes.len()).map(move |to| (from, to)))
            .collect::<Vec<_>>()
        {
            let (here, there) = (graph.nodes[from], graph.nodes[to]);
            let on_foot =
                (here.0.0 == there.0.0).then(|| graph.line(here.0.0, here.1, there.1)).flatten();
            let is_a_spot = from.max(to) < spots.len() + 2 * building.links.len();
            let jump = graph.jump(here.0, there.0).filter(|_| is_a_spot);
            if let Some(cost) = on_foot.into_iter().chain(jump).min() {
                graph.steps.insert([from, to], cost);
            }
        }
        graph
    }

    /// The cost of a straight line, unless it crosses what it may not.
    fn line(&self, floor: u32, from: Point, to: Point) -> Option<u128> {
        let mut cost = (from.distance(to) * UNIT) as u128;
        for &([a, b], line) in &self.lines[floor as usize] {
            let is_from_the_left = from.side_of(a, b) > 0.0;
            if is_from_the_left != (to.side_of(a, b) > 0.0)
                && (a.side_of(from, to) > 0.0) != (b.side_of(from, to) > 0.0)
            {
                cost += u128::from(self.building.price(line, is_from_the_left)?)
                    * DOOR
                    * u128::from(self.by == RouteBy::Doors);
            }
        }
        Some(cost)
    }

    fn jump(&self, from: Spot, to: Spot) -> Option<u128> {
        let distance = |kind| {
            let floors = if kind == LinkKind::Stairs { from.0.abs_diff(to.0).max(1) } else { 0 };
            (f64::from(floors) * self.stair_length * UNIT) as u128
        };
        let own = self.building.jumps().filter(|jump| (jump.0, jump.1) == (from, to));
        Some(own.map(|jump| distance(jump.2)).min()? + JUMP * u128::from(self.by == RouteBy::Doors))
    }

    /// The cost of the best straight line from a point to the outside, or else from the outside to
    /// it.
    fn to_the_door(&self, (floor, cell): Spot, at: Point, is_outward: bool) -> Option<u128> {
        if floor > 0 || self.outdoors.contains(&cell) {
            return (floor == 0).then_some(0);
        }
        let mut costs = Vec::new();
        for &side @ (upper, axis) in self.building.floors[0].keys() {
            let [a, b] = self.building.ends(side);
            let mut lower = upper;
            lower[axis] -= 1;
            for (_, sign) in [(lower, 1.0), (upper, -1.0)]
                .into_iter()
                .filter(|(cell, _)| self.outdoors.contains(cell))
            {
                let beyond = at.nearest_on([a.towards(b, 1e-8), b.towards(a, 1e-8)])
                    + (b - a).left() * (sign * 1e-12);
                costs.extend(if is_outward {
                    self.line(0, at, beyond)
                } else {
                    self.line(0, beyond, at)
                });
            }
        }
        costs.into_iter().min()
    }

    /// The cost of each node that can be reached from a node, or from the outside if that is
    /// `None`. If the search `is_backward`, it is the cost from each node to there.
    pub(super) fn costs(&self, start: Option<usize>, is_backward: bool) -> HashMap<usize, u128> {
        let next = |&node: &Option<usize>| -> Vec<_> {
            let cost = |other: usize| match (node, start) {
                (Some(node), _) => self
                    .steps
                    .get(&if is_backward { [other, node] } else { [node, other] })
                    .copied(),
                (None, Some(start)) => (other == start).then_some(0),
                (None, None) => {
                    self.to_the_door(self.nodes[other].0, self.nodes[other].1, is_backward)
                }
            };
            (0..self.nodes.len()).filter_map(|other| Some((Some(other), cost(other)?))).collect()
        };
        dijkstra_all(&None, next)
            .into_iter()
            .filter_map(|(node, (_, cost))| Some((node?, cost)))
            .collect()
    }

    /// The best walk between two nodes, either of which may be the outside.
    pub(super) fn best(&self, from: Option<usize>, to: Option<usize>) -> Option<Best> {
        let cost = match (from, to) {
            (_, Some(to)) => *self.costs(from, false).get(&to)?,
            (Some(from), None) => *self.costs(None, true).get(&from)?,
            (None, None) => 0,
        };
        Some(Best {
            doors: (cost / DOOR) as usize,
            jumps: (cost % DOOR / JUMP) as usize,
            distance: (cost % JUMP) as f64 / UNIT,
        })
    }

    /// The distance from any point to the outside, given the `costs` of a backward search by
    /// distance.
    pub(super) fn way_out(
        &self,
        costs: &HashMap<usize, u128>,
        spot: Spot,
        at: Point,
    ) -> Option<f64> {
        let mut best = self.to_the_door(spot, at, true);
        for (&node, &cost) in costs {
            let (there, point) = self.nodes[node];
            if there.0 == spot.0
                && best.is_none_or(|best| cost + ((at.distance(point) * UNIT) as u128) < best)
            {
                best = self.line(spot.0, at, point).map(|line| line + cost).or(best);
            }
        }
        Some(best? as f64 / UNIT)
    }
}
