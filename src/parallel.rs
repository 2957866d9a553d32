//! The second core.

use std::sync::Mutex;
use std::thread;

/// Runs two jobs, side by side if they are `large` and a thread is to be had.
pub(crate) fn both<A: Send, B>(
    large: bool,
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B,
) -> (A, B) {
    if !large {
        return (first(), second());
    }
    // Whichever thread gets to the first job does it.
    let job = Mutex::new(Some(first));
    let attempt = || job.lock().ok().and_then(|mut job| job.take()).map(|job| job());
    thread::scope(|scope| {
        let helper = thread::Builder::new().spawn_scoped(scope, attempt);
        let second = second();
        let first = attempt().or_else(|| helper.ok()?.join().ok()?);
        (first.expect("the first job panicked"), second)
    })
}
