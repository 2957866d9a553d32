//! Which room holds a point, and which two rooms a door joins.

mod bit_tree;
mod grid;
mod grid_rooms;
mod lines;
mod sweep;
mod union_find;

pub use grid_rooms::GridRooms;
use grid_rooms::Location;

/// Runs two jobs, side by side if they are `large` and a thread is to be had.
fn both<A: Send, B>(
    large: bool,
    first: impl Fn() -> A + Sync,
    second: impl FnOnce() -> B,
) -> (A, B) {
    if !large {
        return (first(), second());
    }
    std::thread::scope(|scope| {
        let helper = std::thread::Builder::new().spawn_scoped(scope, &first);
        let second = second();
        let first = helper.map_or_else(|_| Ok(first()), std::thread::ScopedJoinHandle::join);
        (first.unwrap_or_else(|panic| std::panic::resume_unwind(panic)), second)
    })
}
