//! Text decoding, and a reader for each format.

pub(crate) mod judge;
mod text;
