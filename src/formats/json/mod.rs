//! What the JSON formats share.

mod batches;
mod document;
mod head;
mod lenient;
mod path;
pub(super) mod splice;
mod split;

pub(super) use document::Document;
pub(super) use lenient::{Code, List, Number, Text, Xy, one_or_many};
pub(super) use split::{Documents, one_by_one};
