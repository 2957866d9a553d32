//! Every limit on input, in one place. `docs/limits.md` gives the reasons.

use crate::error::{Error, Result};

/// The most of something that we accept.
#[derive(Clone, Copy)]
pub(crate) struct Limit {
    what: &'static str,
    pub(crate) most: u64,
    advice: &'static str,
}

impl Limit {
    const fn new(most: u64, what: &'static str, advice: &'static str) -> Self {
        Self { what, most, advice }
    }

    pub(crate) fn check(self, count: impl TryInto<u64>) -> Result<()> {
        match count.try_into() {
            Ok(count) if count <= self.most => Ok(()),
            _ => Err(self.exceeded()),
        }
    }

    #[cold]
    pub(crate) fn exceeded(self) -> Error {
        Error::Limit { what: self.what, limit: self.most, advice: self.advice }
    }
}

const USE_ROOMS: &str = "the `rooms` method has no such limit";

pub(crate) const GRID_COORDINATE: i64 = 1_000_000_000;
pub(crate) const GRID_WALLS: Limit = Limit::new(20_000_000, "walls in a case", "");
pub(crate) const GRID_DOORS: Limit = Limit::new(20_000_000, "doors in a case", "");
pub(crate) const WORD_BYTES: usize = 10_000;
pub(crate) const SEARCH_CELLS: Limit =
    Limit::new(4_000_000, "cells for a cell-by-cell search", USE_ROOMS);
pub(crate) const SEARCH_VISITS: Limit =
    Limit::new(1_000_000_000, "visits in a cell-by-cell search", USE_ROOMS);
