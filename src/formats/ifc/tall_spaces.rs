//! What a space is that something leads into on several floors.

use super::spaces::Space;
use super::storeys::Storeys;
use crate::base::note::{Note, NoteKind};

/// Floors that are less than this apart are a split level, and no lift runs between them. In
/// metres.
const SPLIT_LEVEL: f64 = 2.0;
/// A tall space that is larger than this is no lift. In square metres.
const LARGEST_LIFT: f64 = 25.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rise {
    /// The space is on one floor.
    None,
    /// It is one room, since stairs end in it on each of its floors.
    Stairs,
    /// It is taken for one room, with a lift or with stairs that the model lacks.
    GuessedLift,
    GuessedStairs,
    /// It is a separate room on each floor. It has doors on one floor at most, and no stairs
    /// between two.
    Void,
}

impl Rise {
    pub(super) fn of(space: &Space<'_>, storeys: &Storeys) -> Self {
        let heights: Vec<_> = space.floors().into_iter().map(|own| storeys.height(own)).collect();
        let [lowest, .., highest] = heights[..] else { return Self::None };
        if space.stair_floors.len() == heights.len() {
            Self::Stairs
        } else if highest - lowest < SPLIT_LEVEL || space.stair_floors.len() > 1 {
            Self::GuessedStairs
        } else if space.door_floors.len() < 2 {
            Self::Void
        } else if space.area <= LARGEST_LIFT && space.stair_floors.is_empty() {
            Self::GuessedLift
        } else {
            Self::GuessedStairs
        }
    }

    pub(super) fn joins_floors(self) -> bool {
        !matches!(self, Self::None | Self::Void)
    }
}

pub(super) fn notes_on_guesses(rises: &[Rise]) -> Vec<Note> {
    let guesses = [
        (Rise::GuessedLift, "small spaces with doors on several floors are taken for lifts"),
        (
            Rise::GuessedStairs,
            "spaces with doors at heights that no stair joins are taken to have stairs",
        ),
    ];
    let note = |(guess, sentence)| {
        let count = rises.iter().filter(|&&rise| rise == guess).count();
        (count > 0).then(|| NoteKind::Assumed.note(format!("{sentence}; the model has {count}")))
    };
    guesses.into_iter().filter_map(note).collect()
}
