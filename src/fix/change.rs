//! What was done about one finding, or why nothing was.

use std::fmt;

use serde::Serialize;

use crate::base::words::clipped;
use crate::check::{Doubt, Finding, FindingKind};
use crate::formats::{Edits, Move};
use crate::geometry::Point;
use crate::plan::{FloorId, Plan};

/// What was done about one finding. It displays as the line that `fewdoors fix` prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Fix {
    /// The finding's number.
    pub number: usize,
    /// The finding's kind.
    pub kind: FindingKind,
    /// Where the finding is.
    pub at: Point,
    /// The floor that the finding is on.
    pub floor: FloorId,
    /// What was changed in the file.
    pub edits: Vec<Edit>,
    /// Why nothing was changed, if the finding was left out.
    pub obstacle: Option<Obstacle>,
    /// The point and the floor, as a user would type them.
    #[serde(skip)]
    place: String,
}

/// One change to a map's walls. A wall is named as in [`Finding::walls`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Edit {
    /// A wall was split in two.
    #[non_exhaustive]
    Split {
        /// The wall.
        wall: String,
        /// Where its two parts meet.
        at: Point,
    },
    /// A stretch was taken out of a wall.
    #[non_exhaustive]
    Cut {
        /// The wall.
        wall: String,
        /// The ends of the stretch.
        ends: [Point; 2],
    },
    /// An end of a wall or a door was moved.
    #[non_exhaustive]
    Move {
        /// The wall or the door.
        wall: String,
        /// Where the end was.
        from: Point,
        /// Where it is now.
        to: Point,
    },
    /// A wall was added.
    #[non_exhaustive]
    Add {
        /// Its ends.
        ends: [Point; 2],
    },
}

/// Why a finding was left out of a repair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Obstacle {
    /// There is no fix for its kind.
    #[error("only leaks and blocked doors can be mended")]
    NoFixForKind,
    /// It lies on no wall that the file has.
    #[error("no wall of the file is there to be mended")]
    NoWall,
    /// The finding was still there after each fix that was tried.
    #[error("no mend that was tried got rid of it")]
    StillThere,
    /// Its fix would turn a warning into an error.
    #[error("its mend would make an error of a warning")]
    WorsensWarning,
    /// Its fix would cause a new finding.
    #[error("its mend would make a new fault elsewhere")]
    CausesFinding,
    /// Its fix would change the number of rooms or doors.
    #[error("its mend would change the rooms or the doors")]
    ChangesRooms,
    /// The leak is one of several like gaps. It is mended only if it is picked, as are the rest
    /// below.
    #[error("it may be an arrow slit or a window")]
    MayBeSlit,
    /// Closing the leak would cut rooms off.
    #[error("it is the only way to some rooms")]
    OnlyWayIn,
    /// The blocked door is more than 2 pixels from its wall, or is not all on it.
    #[error("the door does not lie on the wall for its whole length")]
    DoorOffItsWall,
    /// The blocked door has no room on one side, or the same room on both.
    #[error("the door does not lie between two rooms")]
    DoorLeadsNowhere,
    /// The blocked door touches one that works, and may be there only to keep light in.
    #[error("it may be only the tail of the door that it touches")]
    MayBeTail,
}

impl Obstacle {
    /// Whether the finding is left out only because its author may have meant it.
    pub(crate) fn yields_to_a_pick(self) -> bool {
        matches!(
            self,
            Self::MayBeSlit
                | Self::OnlyWayIn
                | Self::DoorOffItsWall
                | Self::DoorLeadsNowhere
                | Self::MayBeTail
        )
    }

    pub(super) fn of_doubt(doubt: Doubt) -> Self {
        match doubt {
            Doubt::Slit => Self::MayBeSlit,
            Doubt::OffItsWall => Self::DoorOffItsWall,
            Doubt::Tail => Self::MayBeTail,
            Doubt::LeadsNowhere => Self::DoorLeadsNowhere,
        }
    }
}

impl Fix {
    pub(super) fn made(plan: &Plan, finding: &Finding, edits: Vec<Edit>) -> Self {
        Self {
            number: finding.number,
            kind: finding.kind,
            at: finding.at,
            floor: finding.floor,
            edits,
            obstacle: None,
            place: plan.spelled(finding.at, finding.floor),
        }
    }

    pub(super) fn left_out(plan: &Plan, finding: &Finding, obstacle: Obstacle) -> Self {
        Self { obstacle: Some(obstacle), ..Self::made(plan, finding, Vec::new()) }
    }
}

impl Edit {
    /// The public description of the `Edits` that a format is asked to write.
    pub(super) fn all_of(plan: &Plan, edits: &Edits) -> Vec<Self> {
        let name = |wall| plan.source.records.name(wall).unwrap_or_default();
        let cuts = edits.cuts.iter().map(|cut| {
            let wall = name(cut.wall);
            match cut.ends {
                [from, to] if from == to => Self::Split { wall, at: from },
                ends => Self::Cut { wall, ends },
            }
        });
        let moves = edits.moves.iter().map(|&Move { wall, from, to }| Self::Move {
            wall: name(wall),
            from,
            to,
        });
        let additions = edits.additions.iter().map(|new| Self::Add { ends: new.ends });
        cuts.chain(moves).chain(additions).collect()
    }
}

impl fmt::Display for Fix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}. {} at {}: ", self.number, self.kind.name(), self.place)?;
        if let Some(obstacle) = self.obstacle {
            return obstacle.fmt(f);
        }
        let edits: Vec<_> = self.edits.iter().map(Edit::to_string).collect();
        f.write_str(&edits.join(", and "))
    }
}

impl fmt::Display for Edit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Split { wall, at } => write!(f, "split {} at {at}", clipped(wall, 40)),
            Self::Cut { wall, ends: [from, to] } => {
                write!(f, "cut {} from {from} to {to}", clipped(wall, 40))
            }
            Self::Move { wall, from, to } => {
                write!(f, "moved the end of {} from {from} to {to}", clipped(wall, 40))
            }
            Self::Add { ends: [from, to] } => write!(f, "added a wall from {from} to {to}"),
        }
    }
}
