//! Merges overlapping collinear edges.
//!
//! Snapping would merge them too, but it visits every pair that touches, which takes quadratic time
//! where many edges overlap along one line.

use super::lattice::{LatticePoint, NOISE};
use super::obb_tree::ObbTree;
use super::planar_graph::{Edge, PlanarGraph, VertexId};
use super::sources::{SourceForest, Sources};
use crate::base::limits::TOUCHING_PAIRS;
use crate::base::sort::CompactSort;
use crate::geometry::Vector;

impl PlanarGraph {
    /// Replaces each group of overlapping collinear edges by the pieces between their ends. Each
    /// edge in turn, the longest first, leads a group of the remaining edges that overlap it.
    ///
    /// `tree` must index this graph's edges. Returns whether any edges were merged.
    pub(super) fn merge_collinear(&mut self, tree: &ObbTree) -> bool {
        let length =
            |edge: usize| self.line(self.edges[edge])[0].distance(self.line(self.edges[edge])[1]);
        let mut order: Vec<_> = (0..self.edges.len()).collect();
        order.compact_sort_by(|&a, &b| length(b).total_cmp(&length(a)));
        let mut is_taken = vec![false; self.edges.len()];
        let mut merged = Vec::new();
        let mut work = 0_usize;
        let mut has_merged = false;
        for leader in order {
            if std::mem::replace(&mut is_taken[leader], true) {
                continue;
            }
            let line @ [from, to] = self.line(self.edges[leader]);
            let axis = (to - from).unit();
            let mut group = vec![self.edges[leader]];
            for other in tree.tested_along(line, NOISE / 2.0).inspect(|_| work += 1).flatten() {
                let [a, b] = self.line(self.edges[other]).map(|end| end - from);
                if axis.cross(a).abs().max(axis.cross(b).abs()) <= NOISE / 2.0
                    && axis.dot(a).max(axis.dot(b)) > NOISE
                    && axis.dot(a).min(axis.dot(b)) < axis.dot(to - from) - NOISE
                    && !std::mem::replace(&mut is_taken[other], true)
                {
                    group.push(self.edges[other]);
                }
            }
            // Merging only saves time for snapping. So once it has itself cost too much, stop and
            // keep the remaining edges as they are.
            if work > TOUCHING_PAIRS.most as usize / 4 {
                merged.extend(group);
                merged.extend(
                    self.edges
                        .iter()
                        .zip(&is_taken)
                        .filter(|(_, is_taken)| !**is_taken)
                        .map(|(edge, _)| edge),
                );
                break;
            }
            has_merged |= group.len() > 1;
            merged.extend(self.pieces(&group, axis));
        }
        if has_merged {
            self.set_edges(merged);
        }
        has_merged
    }

    /// Cuts a group of edges along `axis` at all their ends, and returns one edge for each piece:
    ///
    /// ```text
    /// group:   a-----------a
    ///                b-----------b
    /// pieces:  |--a--|-a,b-|--b--|
    /// ```
    fn pieces(&mut self, group: &[Edge], axis: LatticePoint) -> impl Iterator<Item = Edge> + use<> {
        let along = |vertex: &VertexId| axis.dot(self.vertices[*vertex]) + 0.0;
        let order = |a: &VertexId, b: &VertexId| along(a).total_cmp(&along(b)).then(a.cmp(b));
        let mut stops: Vec<_> = group.iter().flat_map(|edge| edge.ends).collect();
        stops.sort_unstable_by(order);
        stops.dedup();
        let run = |edge: &Edge| {
            let [a, b] =
                edge.ends.map(|end| stops.partition_point(|stop| order(stop, &end).is_lt()));
            Run { first: a.min(b), last: a.max(b) - 1, sources: edge.sources.reversed_if(a > b) }
        };
        let runs = group.iter().map(run).collect();
        let covers = covers(runs, stops.len() - 1, &mut self.forest);
        let piece = move |(index, sources): (usize, Option<_>)| {
            Some(Edge { ends: [stops[index], stops[index + 1]], sources: sources? })
        };
        covers.into_iter().enumerate().filter_map(piece)
    }
}

/// The pieces `first..=last`, which one edge covers.
struct Run {
    first: usize,
    last: usize,
    sources: Sources,
}

/// For each piece, the merged sources of all the runs that cover it. It takes O(n log n) merges.
///
/// This is divide and conquer, as in a disjoint sparse table. The row of pieces is halved again and
/// again, and each run belongs to the first cut that splits it. All the runs of one cut reach that
/// cut. So a sweep towards the cut, from either side, only ever gains runs, and one running merge
/// serves every piece on that side.
fn covers(mut runs: Vec<Run>, pieces: usize, forest: &mut SourceForest) -> Vec<Option<Sources>> {
    let mut join = |into: &mut Option<Sources>, sources: Sources| {
        *into = Some(into.map_or(sources, |known| forest.merge(known, sources)));
    };
    // A cut is named by the piece after it: the number in `first + 1..=last` with the most trailing
    // zero bits. A run of one piece has its cut just after that piece.
    let cut = |run: &Run| {
        (run.first ^ run.last)
            .checked_ilog2()
            .map_or(run.last + 1, |level| run.last >> level << level)
    };
    let mut covers = vec![None; pieces];
    runs.sort_unstable_by_key(|run| (cut(run), run.first, run.last));
    for runs in runs.chunk_by_mut(|a, b| cut(a) == cut(b)) {
        let cut = cut(&runs[0]);
        let mut so_far = None;
        let mut ahead = runs.iter().peekable();
        for (piece, cover) in (runs[0].first..).zip(&mut covers[runs[0].first..cut]) {
            while let Some(run) = ahead.next_if(|run| run.first == piece) {
                join(&mut so_far, run.sources);
            }
            if let Some(sources) = so_far {
                join(cover, sources);
            }
        }
        runs.sort_unstable_by_key(|run| std::cmp::Reverse(run.last));
        let mut so_far = None;
        let mut ahead = runs.iter().peekable();
        for piece in (cut..=runs[0].last).rev() {
            while let Some(run) = ahead.next_if(|run| run.last == piece) {
                join(&mut so_far, run.sources);
            }
            if let Some(sources) = so_far {
                join(&mut covers[piece], sources);
            }
        }
    }
    covers
}
