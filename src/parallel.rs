//! The other cores. The command compiles this file too.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::{self, Scope, ScopedJoinHandle};

/// Starts a job on another core, if a thread is to be had.
pub(crate) fn spawn<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    job: impl FnOnce() -> T + Send + 'scope,
) -> Option<ScopedJoinHandle<'scope, T>> {
    let move_aside = off_this_core();
    let helper = thread::Builder::new().spawn_scoped(scope, move || {
        move_aside();
        job()
    });
    thread::yield_now();
    helper.ok()
}

/// Linux often queues a new thread behind its parent, and takes milliseconds to move it to an idle
/// core. That is much of a short run. A thread that calls the result moves at once, and is then
/// free to run anywhere again.
#[cfg(target_os = "linux")]
fn off_this_core() -> impl FnOnce() + Send {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

    let busy = sched_getcpu();
    move || {
        let Some(allowed) = sched_getaffinity(None).ok().filter(|_| busy < CpuSet::MAX_CPU) else {
            return;
        };
        let mut others = allowed;
        others.unset(busy);
        // With only one core the first call fails, and nothing is lost.
        let _ = sched_setaffinity(None, &others).and_then(|()| sched_setaffinity(None, &allowed));
    }
}

#[cfg(not(target_os = "linux"))]
fn off_this_core() -> impl FnOnce() + Send {
    || ()
}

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
        let helper = spawn(scope, attempt);
        let second = second();
        let first = attempt().or_else(|| helper?.join().ok()?);
        (first.expect("the first job panicked"), second)
    })
}

/// Does a job for each number below `count`, on all cores, and gives the results in order.
pub(crate) fn each<T: Send>(count: usize, job: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let work = || {
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        numbers.take_while(|&number| number < count).map(|number| (number, job(number))).collect()
    };
    let threads = if count < 2 {
        1
    } else {
        thread::available_parallelism().map_or(1, usize::from).min(count)
    };
    let mut results = thread::scope(|scope| {
        let helpers: Vec<_> = (1..threads).filter_map(|_| spawn(scope, work)).collect();
        let mut results: Vec<_> = work();
        for helper in helpers {
            results.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    });
    results.sort_by_key(|&(number, _)| number);
    results.into_iter().map(|(_, result)| result).collect()
}
