//! The figure as SVG, which the PNG and the pages are made from too.

mod document;
mod key;
mod layers;
mod marks;
mod room_labels;
mod sheet;
mod xy;

pub(super) use document::document;
pub(super) use key::symbol;
pub(super) use layers::DEFINITIONS;
pub(super) use sheet::Sheet;
