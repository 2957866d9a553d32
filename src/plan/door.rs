//! Doors as they are drawn.

use std::fmt;

use serde::Serialize;

use crate::base::index::index_type;

/// The kind of a door. Every kind costs 1.
///
/// A door may be of several kinds. It is then shown as the first that applies of secret, locked and
/// see-through.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum DoorKind {
    /// None of the others.
    Plain,
    /// Hidden.
    Secret,
    /// Locked.
    Locked,
    /// A gate, a portcullis or a window that opens.
    SeeThrough,
}

impl DoorKind {
    /// Every kind.
    pub const ALL: &[Self] = &[Self::Plain, Self::Secret, Self::Locked, Self::SeeThrough];

    /// The kind's name in files and on the command line.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Secret => "secret",
            Self::Locked => "locked",
            Self::SeeThrough => "see-through",
        }
    }
}

/// A door's number. Doors count from 1, in the order in which they were drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct DoorId(pub u32);

impl fmt::Display for DoorId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A bit set of door kinds. The empty set means a plain door.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Kinds(u8);

impl Kinds {
    pub(crate) fn has(self, kind: DoorKind) -> bool {
        if kind == DoorKind::Plain { self.0 == 0 } else { self.0 >> kind as u8 & 1 == 1 }
    }

    pub(crate) fn all(self) -> impl Iterator<Item = DoorKind> {
        DoorKind::ALL.iter().copied().filter(move |&kind| self.has(kind))
    }

    /// The one kind that a door with these kinds is shown as.
    pub(crate) fn shown(self) -> DoorKind {
        self.all().next().unwrap_or(DoorKind::Plain)
    }
}

impl FromIterator<DoorKind> for Kinds {
    fn from_iter<I: IntoIterator<Item = DoorKind>>(kinds: I) -> Self {
        let bits = kinds.into_iter().fold(0, |set, kind| set | 1 << kind as u8);
        Self(bits & !(1 << DoorKind::Plain as u8))
    }
}

/// One door as its file has it. A double door is two leaves.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Leaf {
    pub(crate) kinds: Kinds,
    pub(crate) name: Option<Box<str>>,
    pub(crate) width: LeafWidth,
}

/// What is known of the width of a leaf.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum LeafWidth {
    /// The leaf is as wide as its segments.
    Drawn,
    /// The file gives this width, in units of length.
    Stated(f32),
    /// The file has only a point, so the size of the segments is our guess.
    Assumed,
}

index_type! {
    /// An index into the plan's leaves.
    pub(crate) LeafId
}

impl LeafId {
    pub(crate) fn door(self) -> DoorId {
        DoorId(self.0 + 1)
    }
}
