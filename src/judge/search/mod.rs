//! The ways to solve a judge case: cell by cell, as the original post does, or by rooms.

mod bfs;
mod bitboard;
mod board;
mod deque;
mod dfs;
mod explain;
mod labels;
mod method;
mod queue;
mod solve;
#[cfg(test)]
mod tests;
mod visit;

use board::Board;
pub use explain::{Explanation, Trace};
use labels::Labels;
pub use method::Method;
use method::Solver;
pub use solve::solve;
use visit::{CellSearch, Visit, limited};
