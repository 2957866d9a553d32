//! What a reader gives back.

use crate::plan::Plan;
use crate::words::grouped;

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

/// Counts the things in a file that could change an answer and are not used, so that each kind
/// is said once.
#[derive(Default)]
pub(super) struct Unused(Vec<(&'static str, u64)>);

impl Unused {
    /// Counts one more of the things that a sentence is about.
    pub(super) fn count(&mut self, sentence: &'static str) {
        match self.0.iter_mut().find(|(known, _)| *known == sentence) {
            Some((_, count)) => *count += 1,
            None => self.0.push((sentence, 1)),
        }
    }

    pub(super) fn notes(&self) -> Vec<String> {
        self.0
            .iter()
            .map(|&(sentence, count)| format!("{sentence}; the map has {}", grouped(count)))
            .collect()
    }
}
