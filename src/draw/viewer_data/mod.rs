//! A map as data for the viewer in `web/viewer`, whose `types.d.ts` describes it.

mod answer;
mod drawing;
mod findings;
mod graph;
mod jumps;
mod scale;
mod spot;
mod words;

pub use answer::Answer;
pub(crate) use answer::Located;
pub use drawing::Drawing;
pub(super) use graph::graph;
pub use spot::Spot;
