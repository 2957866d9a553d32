//! Runs a search, and runs it again with fewer demands if it fails.
//!
//! Some plans have a quadratic number of beams that are all needed, as where thousands of thin
//! triangles fan out along one wall. An exact search gives up there. A *thinned* search then lets
//! only a few beams cross each half-edge, and makes up for the rest by turning freely at every
//! corner. It takes O(n log n) time, and finds a walk whenever there is one, but that walk may be a
//! little too long.

use super::pads::Pads;
use super::search::{Effort, Search};
use super::terrain::{EdgeLimit, Terminal, Terrain};

/// An exact search may pass each triangle so many times on average, and make a fixed number of
/// passes more. Real plans need under ten for each triangle.
const PASSES_PER_TRIANGLE: usize = 20;
const PASSES_FOR_A_WALK: usize = 3_000_000;
const PASSES_FOR_A_WHOLE_PLAN: usize = 30_000_000;

impl<'a> Terrain<'a, 'a> {
    /// The first search that runs to its end, and `has_succeeded`.
    pub(super) fn search(
        &'a self,
        pads: &'a Pads,
        ends @ (_, goal): (&Terminal, Option<&'a Terminal>),
        has_succeeded: impl Fn(&Search<'a>) -> bool,
    ) -> Option<Search<'a>> {
        let triangles: usize = self.layers.iter().map(|layer| layer.mesh().triangles().len()).sum();
        let fixed = if goal.is_some() { PASSES_FOR_A_WALK } else { PASSES_FOR_A_WHOLE_PLAN };
        let mut effort = Effort::Exact { passes_left: fixed + PASSES_PER_TRIANGLE * triangles };
        #[cfg(test)]
        if tests::IS_THINNED.get() {
            effort = Effort::Thinned;
        }
        let mut limits = &[EdgeLimit::GapInside, EdgeLimit::Inside, EdgeLimit::None][..];
        if self.layers.iter().all(|layer| layer.floor.map_edge.is_none()) {
            limits = &[EdgeLimit::None];
        }
        while let [limit, rest @ ..] = limits {
            let mut search = Search::new(self, pads, ends, *limit, effort);
            if !search.run() {
                effort = Effort::Thinned;
            } else if has_succeeded(&search) {
                return Some(search);
            } else {
                limits = rest;
            }
        }
        None
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use std::cell::Cell;

    thread_local! {
        /// Lets a test try the thinned search on a small plan.
        pub(crate) static IS_THINNED: Cell<bool> = const { Cell::new(false) };
    }
}
