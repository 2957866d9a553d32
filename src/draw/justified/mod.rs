//! The justified graph: each room in a row by its steps from the start, which is at the bottom.

mod order;
mod places;
mod svg;
#[cfg(test)]
mod tests;

pub(super) use svg::document;
