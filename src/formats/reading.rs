//! What a reader gives back.

use crate::plan::Plan;

/// The default gap of a tabletop map, in grid cells.
pub(super) const TABLETOP_GAP: f64 = 0.15;

pub(super) struct Reading {
    pub(super) plan: Plan,
    pub(super) notes: Vec<String>,
}

impl From<Plan> for Reading {
    fn from(plan: Plan) -> Self {
        Self { plan, notes: Vec::new() }
    }
}
