//! Routes and ways out, against slow searches on random plans.

mod building;
mod exits;
mod floors;
mod grids;
mod visibility;
mod walks;
