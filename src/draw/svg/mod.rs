//! The figure as SVG, which the PNG and the pages are made from too.

mod document;
pub(super) mod key;
mod layers;
mod marks;
mod page;
mod room_labels;
mod sheet;
mod xy;

pub(super) use document::document;
pub(super) use key::symbol;
pub(super) use layers::DEFINITIONS;
pub(super) use page::Page;
pub(super) use sheet::Sheet;
