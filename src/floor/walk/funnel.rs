//! Pulls a path taut within a row of triangles, by the funnel algorithm (Lee and Preparata).
//!
//! The shortest paths to the two ends of a half-edge share their start, as far as the *apex*. From
//! there they are two chains that curve apart. Each further half-edge has one new end, which is
//! added to its chain.
//!
//! ```text
//!                    o-----o left
//!                   /      |
//! start ---o--- apex       | the half-edge
//!                   \      |
//!                    o-----o right
//! ```

use std::collections::VecDeque;

use crate::floor::mesh::{HalfEdge, LatticePoint, Mesh, TriangleId};
use crate::geometry::Vector;

/// A row of triangles, and the taut path through it.
pub(super) struct Corridor {
    pub(super) first: TriangleId,
    /// The half-edges that the path crosses, in order.
    pub(super) half_edges: Vec<HalfEdge>,
    pub(super) bends: Vec<Bend>,
}

/// A corner that a path turns around, or one of its ends.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bend {
    pub(super) at: LatticePoint,
    /// 1 if the corner is on the walker's left, -1 if on the right, and 0 at an end.
    pub(super) hand: f64,
    /// The index in [`Corridor::half_edges`] of the first half-edge that has this corner as an end.
    pub(super) first_crossed: usize,
}

/// The bends of the shortest path that crosses these half-edges. O(their number).
pub(super) fn taut(
    mesh: &Mesh,
    [start, end]: [LatticePoint; 2],
    crossed: &[HalfEdge],
) -> Vec<Bend> {
    let mut funnel = Funnel {
        settled: vec![Bend { at: start, hand: 0.0, first_crossed: 0 }],
        chains: [VecDeque::new(), VecDeque::new()],
    };
    let mut tips = [None; 2];
    for (first_crossed, &half_edge) in crossed.iter().enumerate() {
        for (side, at) in mesh.line(half_edge).into_iter().enumerate() {
            if tips[side].replace(at) != Some(at) {
                funnel.add(side, Bend { at, hand: HANDS[side], first_crossed });
            }
        }
    }
    funnel.add(0, Bend { at: end, hand: 0.0, first_crossed: crossed.len() });
    let Funnel { mut settled, chains: [right, _] } = funnel;
    settled.extend(right);
    settled
}

/// The [`Bend::hand`] of the right chain and of the left.
const HANDS: [f64; 2] = [-1.0, 1.0];

struct Funnel {
    /// The path as far as the apex, which is its last bend.
    settled: Vec<Bend>,
    /// The right chain and the left, each from just after the apex.
    chains: [VecDeque<Bend>; 2],
}

impl Funnel {
    fn apex(&self) -> LatticePoint {
        self.settled[self.settled.len() - 1].at
    }

    fn add(&mut self, side: usize, bend: Bend) {
        let turns_round =
            |corner: Bend, before| corner.hand * bend.at.side_of(before, corner.at) > 0.0;
        while let Some(last) = self.chains[side].pop_back() {
            let before = self.chains[side].back().map_or(self.apex(), |before| before.at);
            if turns_round(last, before) {
                self.chains[side].extend([last, bend]);
                return;
            }
        }
        while let Some(&next) = self.chains[1 - side].front()
            && turns_round(next, self.apex())
        {
            self.chains[1 - side].pop_front();
            self.settled.push(next);
        }
        self.chains[side].push_back(bend);
    }
}
