//! What can go wrong, and where.

use std::{fmt, io};

use crate::base::words::grouped;

/// A result whose error is this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a plan could not be read, built or searched.
///
/// Messages may quote the input, control characters included.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] io::Error),

    /// The input breaks the rules of its format.
    #[error(transparent)]
    Malformed(Box<Malformed>),

    /// A coordinate is too large, or is not a number.
    #[error("the coordinate {value:?} is outside the limit of ±{}", grouped(*limit))]
    #[non_exhaustive]
    OutOfRange {
        /// The coordinate.
        value: f64,
        /// The largest size allowed.
        limit: u64,
    },

    /// The work is larger than a stated limit.
    #[error("past the limit of {} {what}{}{advice}", grouped(*limit), if advice.is_empty() { "" } else { "; " })]
    #[non_exhaustive]
    Limit {
        /// What there is too much of.
        what: &'static str,
        /// The most that is allowed.
        limit: u64,
        /// What to try instead. May be empty.
        advice: &'static str,
    },

    /// A map lies so far from the origin that its numbers cannot hold its details.
    #[error(
        "past the limit of precision: details of size {detail:?} are lost in coordinates of size {coordinate:?}"
    )]
    #[non_exhaustive]
    Precision {
        /// The length of its median door, or else of its median wall.
        detail: f64,
        /// Its largest coordinate.
        coordinate: f64,
    },

    /// Something failed that never should. The input is not at fault.
    #[error("{0}; this is a bug in fewdoors")]
    Internal(&'static str),

    /// The input is in none of the formats that we read.
    #[error("{}", no_map(.0))]
    NoMap(&'static str),

    /// The map has no place of this name.
    #[error("no place is named `{name}`; give X,Y or a name, of which the nearest are: {}", nearest.join(", "))]
    #[non_exhaustive]
    UnknownName {
        /// The name asked for.
        name: String,
        /// The names most like it, the best first.
        nearest: Vec<String>,
    },

    /// A value that the caller gave cannot be used. The message says why.
    #[error("{0}")]
    Invalid(String),

    /// One case of a judge file was read, but could not be solved.
    #[error("case {case}: {cause}")]
    #[non_exhaustive]
    Case {
        /// The case's number, from 1.
        case: u64,
        /// What went wrong with it.
        cause: Box<Error>,
    },

    /// One file of a folder or a zip could not be read.
    #[error("{path}: {cause}")]
    #[non_exhaustive]
    File {
        /// Its path from the top of the folder.
        path: String,
        /// What went wrong with it.
        cause: Box<Error>,
    },
}

/// The message of [`Error::NoMap`].
pub(crate) fn no_map(cause: &str) -> String {
    format!(
        "this is no map: {cause}. The formats read are Foundry VTT scenes and modules, Universal \
         VTT, Watabou dungeons, GeoJSON, OpenStreetMap, IMDF, IFC, text grids and judge input"
    )
}

impl Error {
    /// A fault that has no one place in a text.
    pub(crate) fn malformed(message: impl Into<String>) -> Self {
        Malformed { message: message.into(), ..Malformed::default() }.into()
    }

    /// The empty path is the input itself, which the caller names.
    pub(crate) fn in_file(self, path: &str) -> Self {
        if path.is_empty() {
            self
        } else {
            Self::File { path: path.to_owned(), cause: self.into() }
        }
    }
}

/// The place and the cause of a fault in the input.
#[derive(Clone, Debug, Default, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct Malformed {
    /// What was expected, and what was found.
    pub message: String,
    /// The likely cause, where it can be guessed.
    pub hint: Option<String>,
    /// Where the fault is, if it has one place in the text.
    pub position: Option<Position>,
    /// In JSON, the way to the value at fault, such as `walls[3].c`.
    pub path: Option<String>,
}

/// A place in a text, with a short piece of its line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Position {
    /// The line, from 1.
    pub line: u64,
    /// The column, in characters from 1.
    pub column: u64,
    /// The line up to this place. A long one is cut, and starts with `…`.
    pub before: String,
    /// The line from this place on. A long one is cut, and ends with `…`.
    pub after: String,
}

impl fmt::Display for Malformed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Position { line, column, .. }) = self.position {
            write!(f, "line {line}, column {column}: ")?;
        }
        self.path.iter().try_for_each(|path| write!(f, "{path}: "))?;
        f.write_str(&self.message)?;
        self.hint.iter().try_for_each(|hint| write!(f, " ({hint})"))
    }
}

impl From<Malformed> for Error {
    fn from(fault: Malformed) -> Self {
        Self::Malformed(Box::new(fault))
    }
}
