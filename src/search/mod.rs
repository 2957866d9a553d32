//! The ways to solve a judge case: cell by cell, as the original post does, or by rooms.

mod bfs;
mod board;
mod deque;
mod dfs;
mod explain;
mod labels;
mod pocket;
mod queue;
mod solve;
#[cfg(test)]
mod tests;

use board::Board;
pub use explain::{Explanation, Trace};
use labels::Labels;
pub use solve::solve;

use crate::error::Result;
use crate::graph::Flood;
use crate::limits::SEARCH_VISITS;
use crate::plan::Case;
use crate::rooms::GridRooms;

/// Told each cell that a search enters, and its label. An error stops the search.
trait Visit: FnMut(u32, u32) -> Result<()> {}

impl<F: FnMut(u32, u32) -> Result<()>> Visit for F {}

/// A way to solve a case. All give the same answers.
///
/// The cell searches start at the target. They refuse a case of more than 4,000,000 cells, and
/// give up after 1,000,000,000 visits.
///
/// ```
/// use fewdoors::judge::{Method, Reader};
///
/// let text = "4 1  1 1 0 1  1 2 0 1  1 1 1 1  2 1 1 1  1 1 0  1.5 1.5";
/// let case = Reader::new(text.as_bytes()).next().unwrap()?;
/// assert_eq!(Method::Dfs.solve(&case)?, Some(1));
/// # Ok::<(), fewdoors::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Depth first, entering a cell again whenever it is reached with fewer doors.
    Dfs,
    /// The same rule with a first-in, first-out queue.
    Queue,
    /// 0-1 breadth-first search.
    Deque,
    /// Find the rooms, then search over rooms.
    #[default]
    Rooms,
}

impl Method {
    /// Every method, from the slowest to the fastest.
    pub const ALL: &[Self] = &[Self::Dfs, Self::Queue, Self::Deque, Self::Rooms];

    /// Its name on the command line.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Dfs => "dfs",
            Self::Queue => "queue",
            Self::Deque => "deque",
            Self::Rooms => "rooms",
        }
    }

    /// The fewest doors between the case's start and its target, or `None` if walls part them.
    ///
    /// # Errors
    /// [`Error::Limit`](crate::Error::Limit) if the case is too large for a cell search.
    pub fn solve(self, case: &Case) -> Result<Option<u32>> {
        Solver::new(self).solve(case)
    }

    /// The cell search of this name, if it is one.
    fn cell_search<V: Visit>(self) -> Option<CellSearch<V>> {
        match self {
            Self::Dfs => Some(dfs::search),
            Self::Queue => Some(queue::search),
            Self::Deque => Some(deque::search),
            Self::Rooms => None,
        }
    }
}

/// Finds the fewest doors on a board from a source cell to a goal cell.
type CellSearch<V> = fn(&Board, u32, u32, V) -> Result<Option<u32>>;

/// Wraps a visitor so that it stops the search at the limit on visits.
fn limited(mut visit: impl FnMut(u32, u32)) -> impl Visit {
    let mut visits = 0_u64;
    move |cell, doors| {
        visits += 1;
        visit(cell, doors);
        SEARCH_VISITS.check(visits)
    }
}

/// Solves one case after another, in the same buffers.
struct Solver {
    method: Method,
    rooms: GridRooms,
    flood: Flood,
}

impl Solver {
    fn new(method: Method) -> Self {
        Self { method, rooms: GridRooms::unlabelled(), flood: Flood::default() }
    }

    fn solve(&mut self, case: &Case) -> Result<Option<u32>> {
        let Some(search) = self.method.cell_search() else {
            let bounds = case.plan.surroundings(None);
            if pocket::holds(bounds) {
                return Ok(pocket::search(&case.plan, bounds, case.target, Case::START));
            }
            self.rooms.relabel(&case.plan, bounds);
            return Ok(self.rooms.search(case.target, Case::START, &mut self.flood));
        };
        let board = Board::new(&case.plan, Case::START)?;
        search(&board, board.nearest(case.target), board.nearest(Case::START), limited(|_, _| ()))
    }
}
