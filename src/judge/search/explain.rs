//! Runs every search on one case, and records what each did.

use super::{Board, CellSearch, Method, bfs, limited};
use crate::error::Result;
use crate::graph::Bfs;
use crate::grid::GridRooms;
use crate::judge::Case;
use crate::plan::{Cell, CellBox};
use crate::words::{counted, grouped};

/// A trace keeps this many visits.
const TRACE_LENGTH: usize = 100_000;

/// What one search did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trace {
    /// `bfs`, or the [name](Method::name) of a method.
    pub method: &'static str,
    /// Its answer. That of `bfs` may be wrong.
    pub doors: Option<u32>,
    /// How often it entered a cell, or for `rooms`, a room.
    pub visits: u64,
    /// How many of those visits were not the first to their cell.
    pub revisits: u64,
    /// The first visits, each as a cell or room and the label that it got.
    pub(crate) steps: Vec<[u32; 2]>,
}

impl Trace {
    fn new(method: &'static str) -> Self {
        Self { method, doors: None, visits: 0, revisits: 0, steps: Vec::new() }
    }

    fn record(&mut self, place: u32, doors: u32, is_revisit: bool) {
        self.visits += 1;
        self.revisits += u64::from(is_revisit);
        if self.steps.len() < TRACE_LENGTH {
            self.steps.push([place, doors]);
        }
    }
}

/// Five searches on one case: plain BFS, and then each [`Method`]. All start at the target.
///
/// ```
/// use fewdoors::judge::{Explanation, Reader};
///
/// let case = Reader::new(&b"2 1  1 1 0 1  1 1 1 1  1 1 0  1.5 1.5"[..]).next().unwrap()?;
/// let explanation = Explanation::new(&case)?;
/// let answers: Vec<_> = explanation.traces().iter().map(|trace| (trace.method, trace.doors)).collect();
/// assert_eq!(answers[..2], [("bfs", Some(1)), ("dfs", Some(0))]);
/// # Ok::<(), fewdoors::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Explanation {
    pub(crate) case: Case,
    pub(crate) bounds: CellBox,
    rooms: GridRooms,
    traces: Vec<Trace>,
}

impl Explanation {
    /// Runs the searches.
    ///
    /// # Errors
    /// [`Error::Limit`](crate::Error::Limit) if the case is too large for a cell search.
    pub fn new(case: &Case) -> Result<Self> {
        let board = Board::new(&case.plan, Case::START)?;
        let mut traces = vec![watch(&board, case, "bfs", None)?];
        for &method in Method::ALL.iter().filter(|&&method| method != Method::Rooms) {
            traces.push(watch(&board, case, method.name(), Some(method))?);
        }

        // The grid engine has a number for every room, which a picture of the search needs.
        let (mut rooms, mut bfs, mut trace) =
            (GridRooms::unlabelled(), Bfs::default(), Trace::new(Method::Rooms.name()));
        rooms.label_by_grid(&case.plan, board.bounds);
        trace.doors = rooms.search(case.target, Case::START, &mut bfs);
        for &room in &bfs.order {
            trace.record(room, bfs.depth[room as usize], false);
        }
        traces.push(trace);
        Ok(Self { case: case.clone(), bounds: board.bounds, rooms, traces })
    }

    /// The searches, in the order `bfs`, `dfs`, `queue`, `deque`, `rooms`.
    #[must_use]
    pub fn traces(&self) -> &[Trace] {
        &self.traces
    }

    /// The right answer.
    #[must_use]
    pub fn doors(&self) -> Option<u32> {
        self.traces.last().and_then(|rooms| rooms.doors)
    }

    /// Two sentences on what this case shows.
    #[must_use]
    pub fn lesson(&self) -> String {
        let [bfs, dfs, queue, deque, rooms] = [0, 1, 2, 3, 4].map(|index| &self.traces[index]);
        let first = match (bfs.doors, self.doors()) {
            (Some(found), Some(fewest)) if found != fewest => {
                format!("Plain BFS is wrong here: its way of fewest steps has {}, but {fewest} would do.", counted(found, "door"))
            }
            (_, Some(_)) => "Plain BFS is right here only because its way of fewest steps happens to have the fewest doors.".into(),
            (_, None) => "Walls cut the target off, which every search finds out, even plain BFS.".into(),
        };
        let corrections = match (dfs.revisits, queue.revisits) {
            (0, 0) => "No label needed correcting".to_owned(),
            _ => format!(
                "To correct their labels, dfs makes {} and queue {}",
                counted(dfs.revisits, "revisit"),
                grouped(queue.revisits)
            ),
        };
        let (cells, rooms) = (counted(deque.visits, "cell"), counted(rooms.visits, "room"));
        format!(
            "{first} {corrections}; deque settles {cells} once each, and rooms needs just {rooms}."
        )
    }

    /// The room of each cell, row by row.
    pub(crate) fn room_numbers(&self) -> Vec<Option<u32>> {
        let CellBox { corner, width, height } = self.bounds;
        let cells = (0..height as i64)
            .flat_map(|y| (0..width as i64).map(move |x| Cell::new(corner.x + x, corner.y + y)));
        cells.map(|cell| self.rooms.number_at(cell)).collect()
    }
}

/// Runs the cell search of a method, or else plain BFS.
fn watch(board: &Board, case: &Case, name: &'static str, method: Option<Method>) -> Result<Trace> {
    let (mut trace, mut seen) = (Trace::new(name), vec![false; board.cells()]);
    let visit = limited(|cell, doors| {
        trace.record(cell, doors, std::mem::replace(&mut seen[cell as usize], true));
    });
    let search: CellSearch<_> = method.and_then(Method::cell_search).unwrap_or(bfs::search);
    let doors = search(board, board.nearest(case.target), board.nearest(Case::START), visit)?;
    Ok(Trace { doors, ..trace })
}
