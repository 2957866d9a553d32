//! What the JSON formats share.

mod document;
mod head;
mod lenient;
mod outline;
mod path;
pub(super) mod splice;
mod split;

pub(super) use document::Document;
pub(super) use lenient::{Code, List, Number, Text, Xy, one_or_many};
pub(super) use outline::items;
pub(super) use split::{Documents, one_by_one};
