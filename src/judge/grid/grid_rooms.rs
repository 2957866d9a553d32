//! The rooms of a grid plan, by whichever engine suits it.

use super::choice::{Engine, suitable_engines};
use super::runs::Runs;
use super::sweep::{Location, Sweep};
use crate::graph::{Bfs, Multigraph};
use crate::plan::{Cell, CellBox, GridPlan};

/// The rooms of a [`GridPlan`], found once and then asked many times.
///
/// ```
/// use fewdoors::{Axis::{X, Y}, Cell, GridPlan, GridRooms};
///
/// let mut plan = GridPlan::new();
/// plan.add_wall(1, 1, X, 3)?.add_wall(1, 4, X, 3)?.add_wall(1, 1, Y, 3)?.add_wall(4, 1, Y, 3)?;
/// plan.add_door(2, 1, X)?;
/// let rooms = GridRooms::new(&plan);
/// assert_eq!(rooms.fewest_doors(Cell::new(0, 0), Cell::new(3, 3)), Some(1));
/// # Ok::<(), fewdoors::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct GridRooms {
    /// The rooms, unless `sweep` is `Some`. Even then this is kept, so that its buffers are reused.
    runs: Runs,
    sweep: Option<Sweep>,
    graph: Multigraph,
}

impl GridRooms {
    /// Finds the rooms, in O(n log n) time for n walls and doors, whatever the plan's area.
    #[must_use]
    pub fn new(plan: &GridPlan) -> Self {
        let mut rooms = Self::unlabelled();
        let bounds = plan.surroundings(None);
        if suitable_engines(plan, bounds).any(|engine| engine == Engine::Runs) {
            rooms.label_by_runs(plan, bounds);
        } else {
            rooms.label_by_sweep(plan);
        }
        rooms
    }

    /// The fewest doors between two cells, or `None` if walls part them. O(n).
    #[must_use]
    pub fn fewest_doors(&self, from: Cell, to: Cell) -> Option<u32> {
        self.search(from, to, &mut Bfs::default())
    }

    /// Empty buffers. Call `label_by_runs` or `label_by_sweep` before any search.
    pub(crate) fn unlabelled() -> Self {
        Self { runs: Runs::default(), sweep: None, graph: Multigraph::default() }
    }

    pub(crate) fn label_by_runs(&mut self, plan: &GridPlan, bounds: CellBox) {
        self.sweep = None;
        self.runs.label(plan, bounds, &mut self.graph);
    }

    pub(super) fn label_by_sweep(&mut self, plan: &GridPlan) {
        self.sweep = Some(Sweep::label(plan, &mut self.graph));
    }

    pub(crate) fn search(&self, from: Cell, to: Cell, bfs: &mut Bfs) -> Option<u32> {
        match (self.locate(from), self.locate(to)) {
            (Location::Room(from), Location::Room(to)) => bfs.run(&self.graph, from, Some(to)),
            (from, to) => (from == to).then_some(0),
        }
    }

    pub(crate) fn graph(&self) -> &Multigraph {
        &self.graph
    }

    /// The node of the room graph that holds a cell, if its room has one.
    pub(crate) fn number_at(&self, cell: Cell) -> Option<u32> {
        match self.locate(cell) {
            Location::Room(room) => Some(room),
            Location::Sealed { .. } => None,
        }
    }

    fn locate(&self, cell: Cell) -> Location {
        match &self.sweep {
            Some(sweep) => sweep.locate(cell),
            None => Location::Room(self.runs.room_at(cell)),
        }
    }
}
