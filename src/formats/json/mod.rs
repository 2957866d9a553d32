//! What the JSON formats share.

mod document;
mod head;
mod lenient;
mod signs;

pub(super) use document::{Document, documents, one_by_one};
pub(super) use lenient::{Code, List, Number, Text, Xy};
pub(super) use signs::{starts, starts_late};
