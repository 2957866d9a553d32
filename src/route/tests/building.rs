//! Random floors of walls and doors on a grid, with links between them, and a search over their
//! cells.

use std::collections::{BTreeMap, BTreeSet};

use pathfinding::prelude::{bfs_reach, dijkstra};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::geometry::{Bounds, Point, Vector};
use crate::plan::{DoorKind, FloorId, LinkKind, Place, Plan};
use crate::rooms::Avoid;
use crate::route::Route;
use crate::testing::Motion;

/// Lines are drawn around the cells `0..SIZE` in x and y. One more ring of cells surrounds those.
pub(super) const SIZE: i32 = 6;
pub(super) const FAR: Cell = [-1, -1];

/// The lowest and highest coordinate of the map's edge, if there is one. The outermost of the drawn
/// cells lie beyond it.
const EDGE: [f64; 2] = [1.0, SIZE as f64 - 1.0];

pub(super) type Cell = [i32; 2];
pub(super) type Spot = (u32, Cell);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Line {
    Wall,
    OneWayDoor(bool),
    Door(DoorKind),
    /// True if the wall is crossed towards the larger coordinate.
    OneWay(bool),
}

#[derive(Clone, Debug)]
pub(super) struct Building {
    /// For each floor, its lines by cell and axis. A line lies on the cell's side towards the
    /// smaller x (axis 0) or the smaller y (axis 1).
    pub(super) floors: Vec<BTreeMap<(Cell, usize), Line>>,
    /// Each link's kind, its two ends, and whether it is one-way.
    pub(super) links: Vec<(LinkKind, Spot, Spot, bool)>,
    pub(super) has_edge: bool,
    pub(super) avoided: Vec<Avoid>,
    /// How far each corner of the cells is moved, row by row. It is empty if none is moved.
    shifts: Vec<[f64; 2]>,
    /// Where in a cell its point is.
    within_cell: [f64; 2],
}

pub(super) fn buildings() -> impl Strategy<Value = (Building, Vec<Spot>)> {
    (1..4_u32, 5..90_usize).prop_flat_map(|(count, lines)| {
        let spot = move || (0..count, [0..SIZE, 0..SIZE]);
        let line = prop_oneof![
            6 => Just(Line::Wall),
            2 => select(&[DoorKind::Plain, DoorKind::Locked][..]).prop_map(Line::Door),
            2 => any::<bool>().prop_map(Line::OneWay),
            1 => any::<bool>().prop_map(Line::OneWayDoor),
        ];
        let floors = vec(
            vec((([0..=SIZE, 0..=SIZE], 0..2_usize), line), lines).prop_map(BTreeMap::from_iter),
            count as usize,
        );
        let links = vec(
            (select(&[LinkKind::Stairs, LinkKind::Teleport][..]), spot(), spot(), any::<bool>()),
            0..6,
        );
        let kinds = vec![
            Avoid::Kind(DoorKind::Locked),
            Avoid::Link(LinkKind::Stairs),
            Avoid::Link(LinkKind::OneWay),
        ];
        (floors, links, any::<bool>(), subsequence(kinds, 0..2), vec(spot(), 5)).prop_map(
            |(mut floors, links, has_edge, avoided, spots)| {
                for floor in &mut floors {
                    floor.retain(|&(cell, axis), _| cell[1 - axis] < SIZE);
                }
                // The point is off the middle, so that a straight path is unlikely to meet a
                // corner.
                let within_cell = [0.43, 0.58];
                (
                    Building { floors, links, has_edge, avoided, shifts: Vec::new(), within_cell },
                    spots,
                )
            },
        )
    })
}

/// Buildings with no edge. Half have their corners moved at random. The others have their points in
/// the very middle of the cells, so that many walks are equally long and run straight through
/// corners.
pub(super) fn open_buildings() -> impl Strategy<Value = (Building, Vec<Spot>)> {
    let shifts = prop_oneof![
        Just(Vec::new()),
        vec([-0.2..0.2, -0.2..0.2], ((SIZE + 1) * (SIZE + 1)) as usize)
    ];
    (buildings(), shifts).prop_map(|((building, spots), shifts)| {
        (Building { has_edge: false, shifts, within_cell: [0.5, 0.5], ..building }, spots)
    })
}

pub(super) fn edge() -> Bounds {
    Bounds::around(EDGE.map(|at| Point::new(at, at)))
}

pub(super) fn is_within(cell: Cell) -> bool {
    edge().depth_of(Point::from(cell.map(|at| f64::from(at) + 0.5))) > 0.0
}

impl Building {
    /// The two corners of a line, ordered so that the smaller coordinate is on the line's left.
    pub(super) fn corners((corner @ [x, y], axis): (Cell, usize)) -> [Cell; 2] {
        if axis == 0 { [corner, [x, y + 1]] } else { [[x + 1, y], corner] }
    }

    pub(super) fn corner(&self, [x, y]: Cell) -> Point {
        let shift = self.shifts.get((y * (SIZE + 1) + x) as usize).copied().unwrap_or_default();
        Point::new(x.into(), y.into()) + shift.into()
    }

    pub(super) fn ends(&self, side: (Cell, usize)) -> [Point; 2] {
        Self::corners(side).map(|corner| self.corner(corner))
    }

    pub(super) fn point(&self, cell: Cell) -> Point {
        Point::from(cell.map(f64::from)) + self.within_cell.into()
    }

    pub(super) fn place(&self, (floor, cell): Spot, motion: Motion) -> Place {
        Place::at(motion.apply(self.point(cell))).unwrap().on(FloorId(floor))
    }

    pub(super) fn plan(&self, motion: Motion) -> Plan {
        let names: Vec<_> = (0..self.floors.len()).map(|floor| floor.to_string()).collect();
        let mut plan = Plan::with_floors(&names, FloorId(0)).unwrap();
        for (floor, lines) in (0..).zip(&self.floors) {
            plan.on_floor(FloorId(floor)).unwrap();
            for (&side, &line) in lines {
                let [a, b] = self.ends(side).map(|end| motion.apply(end));
                match line {
                    Line::Wall => plan.add_wall(a, b).map(drop),
                    Line::Door(kind) => plan.add_door(a, b, kind).map(drop),
                    Line::OneWayDoor(true) => {
                        plan.add_one_way_door(a, b, DoorKind::Secret).map(drop)
                    }
                    Line::OneWayDoor(false) => {
                        plan.add_one_way_door(b, a, DoorKind::Secret).map(drop)
                    }
                    Line::OneWay(true) => plan.add_one_way_wall(a, b).map(drop),
                    Line::OneWay(false) => plan.add_one_way_wall(b, a).map(drop),
                }
                .unwrap();
            }
        }
        for &(kind, from, to, is_one_way) in &self.links {
            let add = if is_one_way { Plan::add_one_way_link } else { Plan::add_link };
            add(&mut plan, kind, self.place(from, motion), self.place(to, motion)).unwrap();
        }
        if self.has_edge {
            plan.set_edge(edge().low, edge().high).unwrap();
        }
        plan.set_gap(0.15).unwrap();
        plan
    }

    /// Each neighbour of a cell, the line between the two, and whether the step is towards the
    /// larger coordinate.
    fn neighbours(&self, (floor, cell): Spot) -> impl Iterator<Item = (Cell, Option<Line>, bool)> {
        let steps = [(0, -1), (0, 1), (1, -1), (1, 1)].into_iter().map(move |(axis, by)| {
            let mut next = cell;
            next[axis] += by;
            (next, self.floors[floor as usize].get(&(cell.max(next), axis)).copied(), by > 0)
        });
        steps.filter(|(next, ..)| next.iter().all(|at| (-1..=SIZE).contains(at)))
    }

    pub(super) fn flood(
        &self,
        floor: u32,
        from: Cell,
        is_allowed: impl Fn(Cell) -> bool,
    ) -> BTreeSet<Cell> {
        let next = |&cell: &Cell| {
            let open = self
                .neighbours((floor, cell))
                .filter(|&(next, line, _)| line.is_none() && is_allowed(next));
            open.map(|(next, ..)| next).collect::<Vec<_>>()
        };
        bfs_reach(from, next).collect()
    }

    /// The cells of a floor that count as one with the open ground beyond the map's edge. `None` if
    /// two pieces of open ground have an equal claim to be the outside.
    pub(super) fn outdoors(&self, floor: u32) -> Option<BTreeSet<Cell>> {
        let open = self.flood(floor, FAR, |_| true);
        if !self.has_edge {
            return Some(open);
        }
        let beyond: BTreeSet<_> = open.iter().copied().filter(|&cell| !is_within(cell)).collect();
        let pieces: BTreeSet<_> =
            open.difference(&beyond).map(|&cell| self.flood(floor, cell, is_within)).collect();
        let claim = |piece: &BTreeSet<Cell>| {
            let mut sides = piece.iter().flat_map(|&cell| self.neighbours((floor, cell)));
            let has_door = sides.any(|(next, line, _)| {
                matches!(line, Some(Line::Door(_) | Line::OneWayDoor(_)))
                    && !piece.contains(&next)
                    && !beyond.contains(&next)
            });
            (has_door, piece.len())
        };
        let best = pieces.iter().map(claim).max();
        let mut outside = pieces.iter().filter(|piece| Some(claim(piece)) == best);
        let outdoors = beyond.iter().chain(outside.next().into_iter().flatten()).copied().collect();
        outside.next().is_none().then_some(outdoors)
    }

    /// What it costs to cross a line, if that is allowed.
    pub(super) fn price(&self, line: Line, upward: bool) -> Option<u32> {
        match line {
            Line::Door(kind) if !self.avoided.contains(&Avoid::Kind(kind)) => Some(1),
            Line::OneWayDoor(direction) if direction == upward => Some(1),
            Line::OneWay(direction)
                if direction == upward
                    && !self.avoided.contains(&Avoid::Link(LinkKind::OneWay)) =>
            {
                Some(0)
            }
            _ => None,
        }
    }

    pub(super) fn jumps(&self) -> impl Iterator<Item = (Spot, Spot, LinkKind)> {
        let open = self.links.iter().filter(|link| !self.avoided.contains(&Avoid::Link(link.0)));
        open.flat_map(|&(kind, from, to, is_one_way)| {
            [(from, to, kind), (to, from, kind)].into_iter().take(if is_one_way { 1 } else { 2 })
        })
    }

    pub(super) fn fewest_doors(
        &self,
        outdoors: &[BTreeSet<Cell>],
        from: Spot,
        to: Spot,
    ) -> Option<u32> {
        let open: Vec<_> =
            (0..self.floors.len() as u32).map(|floor| self.flood(floor, FAR, |_| true)).collect();
        let steps = |&spot @ (floor, cell): &Spot| {
            let open = &open[floor as usize];
            let outdoors = &outdoors[floor as usize];
            let walks = self.neighbours(spot).filter_map(|(next, line, upward)| {
                let is_stopped =
                    self.has_edge && open.contains(&cell) && is_within(cell) != is_within(next);
                Some((
                    (floor, next),
                    line.map_or((!is_stopped).then_some(0), |line| self.price(line, upward))?,
                ))
            });
            let anywhere =
                outdoors.iter().filter(|_| outdoors.contains(&cell)).map(|&other| (floor, other));
            let free =
                self.jumps().filter(|jump| jump.0 == spot).map(|jump| jump.1).chain(anywhere);
            walks.chain(free.map(|next| (next, 0))).collect::<Vec<_>>()
        };
        dijkstra(&from, steps, |&spot| spot == to).map(|(_, doors)| doors)
    }

    /// Each leg crosses only what may be crossed, and each break between legs is a link.
    pub(super) fn assert_walkable(
        &self,
        route: &Route,
        outdoors: &[BTreeSet<Cell>],
        motion: Motion,
    ) {
        let mut doors = 0;
        let mut one_way_walls = 0;
        for leg in &route.legs {
            for stride in leg.path.windows(2) {
                let [from, to] = [stride[0], stride[1]].map(|point| motion.undo(point));
                for (&side, &line) in &self.floors[leg.floor.index()] {
                    let [a, b] = self.ends(side);
                    let is_from_the_left = from.side_of(a, b) > 0.0;
                    if is_from_the_left != (to.side_of(a, b) > 0.0)
                        && (a.side_of(from, to) > 0.0) != (b.side_of(from, to) > 0.0)
                    {
                        let price = self
                            .price(line, is_from_the_left)
                            .unwrap_or_else(|| panic!("{line:?} at {side:?} is crossed"));
                        doors += price as usize;
                        one_way_walls += usize::from(price == 0);
                    }
                }
            }
        }
        let walked = route.links.iter().filter(|taken| taken.link.kind.is_walked()).count();
        assert_eq!((doors, one_way_walls), (route.via.len(), walked));

        let spot = |floor: FloorId, point: Point| {
            let point = motion.undo(point);
            (floor.0, [point.x, point.y].map(|at| (at.floor() as i32).clamp(-1, SIZE)))
        };
        let mut jumps = route
            .links
            .iter()
            .map(|taken| &taken.link)
            .filter(|link| !link.kind.is_walked())
            .peekable();
        for pair in route.legs.windows(2) {
            let ends = [pair[0].path[pair[0].path.len() - 1], pair[1].path[0]];
            let (from, to) = (spot(pair[0].floor, ends[0]), spot(pair[1].floor, ends[1]));
            match jumps
                .next_if(|link| link.ends == ends && link.floors == [pair[0].floor, pair[1].floor])
            {
                Some(_) => assert!(self.jumps().any(|jump| (jump.0, jump.1) == (from, to))),
                None => assert!(
                    from.0 == to.0
                        && [from.1, to.1]
                            .iter()
                            .all(|cell| outdoors[from.0 as usize].contains(cell))
                ),
            }
        }
        assert!(jumps.next().is_none());
    }
}
