//! The sweep engine: O(n log n) in walls and doors, whatever the area and however walls cross.
//!
//! A line moves upward. The vertical walls that it meets cut it into *bays*, each named by the
//! slab at its left end. A bay gets a union-find node only when something touches it: a door, or
//! the end of a vertical wall. A horizontal wall takes the nodes away from the bays that it
//! closes, and pays nothing for those that had none. So the rooms of a weave, which nothing
//! touches, are never counted out.

use super::bit_tree::BitTree;
use super::lines::{Lines, Pair, Slabs, Span};
use crate::graph::Multigraph;
use crate::limits::GRID_COORDINATE;
use crate::parallel::both;
use crate::plan::{Axis, Cell, GridPlan};
use crate::union_find::UnionFind;

/// Plans with more walls and doors than this are sorted on two threads.
const LARGE_PLAN: usize = 20_000;

/// Where a cell is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Location {
    Room(u32),
    /// In a rectangle with no way out, which the sweep had no reason to number.
    Sealed {
        left: i32,
        ceiling: i32,
    },
}

/// The rows `from..until` in which a node stood for the bay that starts at `slab`.
#[derive(Clone, Copy, Debug)]
struct Tenure {
    slab: u32,
    from: i32,
    until: i32,
}

#[derive(Clone, Debug)]
pub(super) struct Sweep {
    horizontals: Vec<Span>,
    verticals: Vec<Span>,
    slabs: Slabs,
    /// One for each node, in order of `from`.
    tenures: Vec<Tenure>,
    nodes: UnionFind,
}

impl Sweep {
    /// Finds the rooms of `plan`, and writes their graph.
    pub(super) fn label(plan: &GridPlan, graph: &mut Multigraph) -> Self {
        let large = plan.walls.len() + plan.doors.len() > LARGE_PLAN;
        let (mut level, upright) =
            both(large, || Lines::new(plan, Axis::X), || Lines::new(plan, Axis::Y));
        let slabs = Slabs::new(&upright.spans);
        let event = |x: i32, y: i32| Pair::new(y, slabs.of(x) as i32);
        let ends_of = |end: fn(&Span) -> i32| {
            sorted(upright.spans.iter().map(|span| event(span.line, end(span))))
        };
        let covers = |span: &Span| {
            [slabs.of(span.start - 1) + 1, slabs.of(span.end)].map(|slab| slab as u32)
        };
        let ((starts, ends), (upright_doors, covered)) = both(
            large,
            || (ends_of(|span| span.start), ends_of(|span| span.end)),
            || {
                level.doors.iter_mut().for_each(|door| *door = event(door.minor(), door.major()));
                let doors =
                    sorted(upright.doors.iter().map(|door| event(door.major(), door.minor())));
                (
                    doors,
                    level.spans.iter().map(|span| (span.line, covers(span))).collect::<Vec<_>>(),
                )
            },
        );
        let mut front = Front::new(slabs.last());
        let links = front.sweep(Events {
            starts: &starts,
            ends: &ends,
            horizontals: &covered,
            level_doors: &level.doors,
            upright_doors: &upright_doors,
        });
        drop((starts, ends, covered, level.doors, upright_doors, upright.doors));

        let Front { tenures, mut nodes, .. } = front;
        nodes.settle();
        let rooms = nodes.settled();
        graph.rebuild(rooms.len(), links.iter().map(|link| link.map(|node| rooms[node as usize])));
        Self { horizontals: level.spans, verticals: upright.spans, slabs, tenures, nodes }
    }

    /// Finds the bay that holds the cell, and then the node that the bay had, or was about to
    /// get, in that row. O(n), like the search that follows it.
    pub(super) fn locate(&self, cell: Cell) -> Location {
        let clamp = |value: i64| value.clamp(-GRID_COORDINATE - 1, GRID_COORDINATE) as i32;
        let (x, y) = (clamp(cell.x), clamp(cell.y));
        let in_row = |span: &&Span| (span.start..span.end).contains(&y);
        let (left, right) =
            self.verticals.split_at(self.verticals.partition_point(|s| s.line <= x));
        let (Some(left), Some(right)) = (left.iter().rfind(in_row), right.iter().find(in_row))
        else {
            return Location::Room(OUTSIDE);
        };
        let above = &self.horizontals[self.horizontals.partition_point(|span| span.line <= y)..];
        let ceiling = above.iter().find(|span| span.start <= left.line && right.line <= span.end);
        let ceiling = ceiling.map_or(i32::MAX, |span| span.line);
        let slab = self.slabs.of(left.line) as u32;
        let mut earlier = self.tenures.iter().take_while(|tenure| tenure.from < ceiling);
        match earlier.position(|tenure| tenure.slab == slab && tenure.until > y) {
            Some(node) => Location::Room(self.nodes.settled()[node]),
            None => Location::Sealed { left: left.line, ceiling },
        }
    }
}

/// The node of the leftmost bay, which no wall can close.
const OUTSIDE: u32 = 0;

fn sorted(events: impl Iterator<Item = Pair>) -> Vec<Pair> {
    let mut events: Vec<_> = events.collect();
    events.sort_unstable();
    events
}

/// What the line has yet to meet, each as a row and the slab to the right of its start.
struct Events<'a> {
    starts: &'a [Pair],
    ends: &'a [Pair],
    /// A row, the first slab wholly on the span, and the slab after its end.
    horizontals: &'a [(i32, [u32; 2])],
    level_doors: &'a [Pair],
    upright_doors: &'a [Pair],
}

impl Events<'_> {
    fn next_row(&self) -> Option<i32> {
        let row = |events: &[Pair]| events.first().map_or(i32::MAX, |event| event.major());
        let wall = self.horizontals.first().map_or(i32::MAX, |&(row, _)| row);
        let y = wall.min(row(self.starts)).min(row(self.ends)).min(row(self.upright_doors));
        (y < i32::MAX).then_some(y)
    }
}

/// Takes the leading items that pass `test` off a slice.
fn take_while<'a, T>(items: &mut &'a [T], test: impl Fn(&T) -> bool) -> &'a [T] {
    let taken;
    (taken, *items) = items.split_at(items.iter().take_while(|item| test(item)).count());
    taken
}

/// The state of the moving line.
struct Front {
    /// The slabs that start a bay.
    bays: BitTree,
    /// The bays that have a node.
    touched: BitTree,
    node_of: Vec<u32>,
    tenures: Vec<Tenure>,
    nodes: UnionFind,
}

impl Front {
    fn new(last_slab: usize) -> Self {
        let mut front = Self {
            bays: BitTree::new(last_slab),
            touched: BitTree::new(last_slab),
            node_of: vec![OUTSIDE; last_slab + 1],
            tenures: Vec::new(),
            nodes: UnionFind::default(),
        };
        front.bays.insert(0);
        front.touch(0, i32::MIN);
        front
    }

    /// Runs through all events, and gives the nodes on the two sides of each door.
    fn sweep(&mut self, mut events: Events<'_>) -> Vec<[u32; 2]> {
        let mut links = Vec::with_capacity(events.level_doors.len() + events.upright_doors.len());
        while let Some(y) = events.next_row() {
            let here = |event: &Pair| event.major() == y;
            // A level door's slab waits in its link until the room above is known.
            let first_of_row = links.len();
            for door in take_while(&mut events.level_doors, here) {
                let slab = door.minor() as usize;
                links.push([self.touch(slab, y - 1), slab as u32]);
            }
            // Walls start before others end, so each bay in between is open from top to bottom
            // unless one horizontal span covers it.
            for start in take_while(&mut events.starts, here) {
                self.split(start.minor() as usize, y - 1);
            }
            for &(_, [first, beyond]) in take_while(&mut events.horizontals, |&(row, _)| row == y) {
                self.close(first as usize, beyond as usize, y);
            }
            for end in take_while(&mut events.ends, here) {
                self.merge(end.minor() as usize, y);
            }
            for link in &mut links[first_of_row..] {
                link[1] = self.touch(link[1] as usize, y);
            }
            for door in take_while(&mut events.upright_doors, here) {
                let slab = door.minor() as usize;
                links.push([self.touch(slab - 1, y), self.touch(slab, y)]);
            }
        }
        links
    }

    fn bay_of(&self, slab: usize) -> usize {
        self.bays.at_or_before(slab).unwrap_or(0)
    }

    /// The node of the bay that holds `slab`, made now if the bay has none.
    fn touch(&mut self, slab: usize, row: i32) -> u32 {
        let bay = self.bay_of(slab);
        if !self.touched.contains(bay) {
            self.touched.insert(bay);
            self.node_of[bay] = self.nodes.add();
            self.tenures.push(Tenure { slab: bay as u32, from: row, until: i32::MAX });
        }
        self.node_of[bay]
    }

    fn release(&mut self, bay: usize, row: i32) {
        self.touched.remove(bay);
        self.tenures[self.node_of[bay] as usize].until = row;
    }

    /// Joins the bays on the two sides of the wall at the left of `slab`.
    fn join_across(&mut self, slab: usize, row: i32) {
        let (left, right) = (self.touch(slab - 1, row), self.touch(slab, row));
        self.nodes.join(left, right);
    }

    fn split(&mut self, slab: usize, row: i32) {
        self.bays.insert(slab);
        self.join_across(slab, row);
    }

    fn merge(&mut self, slab: usize, row: i32) {
        self.join_across(slab, row);
        self.release(slab, row);
        self.bays.remove(slab);
    }

    /// Closes the bays that start at slab `first` or later and end before the bay of `beyond`.
    fn close(&mut self, first: usize, beyond: usize, row: i32) {
        let mut end = self.bay_of(beyond);
        while end > first
            && let Some(bay) = self.touched.at_or_before(end - 1).filter(|&bay| bay >= first)
        {
            self.release(bay, row);
            end = bay;
        }
    }
}
