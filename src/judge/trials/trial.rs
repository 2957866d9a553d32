//! One input to try on someone's solution.

use std::fmt;

use crate::grid::GridRooms;
use crate::judge::Case;

/// A case, with the digits after the point in its target's x and y. Those are never all zeros.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) case: Case,
    pub(super) fractions: [&'static str; 2],
}

impl From<Case> for Entry {
    fn from(case: Case) -> Self {
        Self { case, fractions: ["5"; 2] }
    }
}

/// One input for a solution: some cases that keep the judge's promises. Walls lie within 1..=199,
/// doors lie on walls, and targets are plain decimals between 0 and 10,000 that lie on no wall.
///
/// It displays as judge input.
///
/// ```
/// use fewdoors::judge::Trial;
///
/// // A "solution" that always answers 0.
/// let fails = |trial: &Trial| trial.answers().iter().any(|&doors| doors != Some(0));
/// let failing = Trial::small(1).find(fails).unwrap();
/// let smallest = failing.shrink(|trial| Some(fails(trial)));
/// assert_eq!(smallest.cases().count(), 1);
/// assert!(smallest.to_string().lines().count() <= 8);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trial {
    pub(super) entries: Vec<Entry>,
    pub(super) trap: Option<&'static str>,
}

impl Trial {
    pub(super) fn new(entries: impl IntoIterator<Item = impl Into<Entry>>) -> Self {
        Self { entries: entries.into_iter().map(Into::into).collect(), trap: None }
    }

    /// Its cases, in order.
    pub fn cases(&self) -> impl Iterator<Item = &Case> {
        self.entries.iter().map(|entry| &entry.case)
    }

    /// The right answer to each case.
    #[must_use]
    pub fn answers(&self) -> Vec<Option<u32>> {
        self.cases()
            .map(|case| GridRooms::new(&case.plan).fewest_doors(case.target, Case::START))
            .collect()
    }

    /// If it is, or was shrunk from, a known trap: what that trap catches.
    #[must_use]
    pub fn trap(&self) -> Option<&'static str> {
        self.trap
    }

    /// Two shorter inputs that share their middle case, so that every two neighbours stay
    /// together in one. `None` if there are fewer than three cases.
    #[must_use]
    pub fn halves(&self) -> Option<[Self; 2]> {
        let middle = self.entries.len() / 2;
        let part = |entries: &[Entry]| Self { entries: entries.to_vec(), trap: self.trap };
        (self.entries.len() > 2)
            .then(|| [part(&self.entries[..=middle]), part(&self.entries[middle..])])
    }
}

impl fmt::Display for Trial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.entries.iter().try_for_each(|entry| entry.case.write(f, entry.fractions))?;
        writeln!(f, "-1 -1")
    }
}
