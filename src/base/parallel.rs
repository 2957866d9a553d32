//! Work on all cores, with rayon. Where there are no threads, as in a browser, it is done in turn.

use std::error::Error;
use std::sync::{LazyLock, Mutex, PoisonError};

use rayon::prelude::*;

/// To sort or to free more items than this is worth a second thread.
const MANY: usize = 20_000;

/// Runs two jobs, side by side if they are `large`.
pub(crate) fn both<A: Send, B: Send>(
    large: bool,
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    if large && has_threads() { rayon::join(first, second) } else { (first(), second()) }
}

/// Does a job for each item, and gives the results in the order of the items.
pub(crate) fn map<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    job: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    // Each slot holds an item, and then its result. Only one thread ever locks it.
    let slots: Vec<_> = items.into_iter().map(|item| Mutex::new((Some(item), None))).collect();
    for_each_index(slots.len(), &|index| {
        let (item, result) = &mut *slots[index].lock().unwrap_or_else(PoisonError::into_inner);
        *result = item.take().map(&job);
    });
    slots.into_iter().filter_map(|slot| slot.into_inner().ok()?.1).collect()
}

/// As [`map`], for many items that each take little work. They are handed out in batches of this
/// `size`.
pub(crate) fn map_in_batches<'a, T: Sync, R: Send>(
    items: &'a [T],
    size: usize,
    job: impl Fn(&'a T) -> R + Sync,
) -> impl Iterator<Item = R> {
    map(items.chunks(size), |batch| batch.iter().map(&job).collect::<Vec<_>>())
        .into_iter()
        .flatten()
}

/// An unstable sort. Many items are parted at their median, and the halves are sorted side by side.
pub(crate) fn sort_by_key<T: Send, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K + Copy + Sync) {
    if items.len() <= MANY {
        return items.sort_unstable_by_key(key);
    }
    let (low, _, high) = items.select_nth_unstable_by_key(items.len() / 2, key);
    both(true, || low.sort_unstable_by_key(key), || high.sort_unstable_by_key(key));
}

/// Frees some items. Many items are freed on another thread, while the caller goes on.
pub(crate) fn discard<T: Send + 'static>(items: Vec<T>) {
    if items.len() > MANY && has_threads() {
        rayon::spawn(move || drop(items));
    }
}

/// The job is not generic, so that rayon's machinery is compiled only once.
fn for_each_index(count: usize, job: &(dyn Fn(usize) + Sync)) {
    if count > 1 && has_threads() {
        // Jobs differ widely in size, so each is handed out by itself.
        (0..count).into_par_iter().with_max_len(1).for_each(job);
    } else {
        (0..count).for_each(job);
    }
}

/// Does a job on this thread, while so many other threads each run `help`. If no thread can be
/// started, the job is done without help.
///
/// The helpers have a pool of their own, so they may wait for input without holding up other work.
pub(crate) fn with_helpers(helpers: usize, help: &(dyn Fn() + Sync), job: impl FnOnce()) {
    if helpers > 0
        && let Ok(pool) = rayon::ThreadPoolBuilder::new().num_threads(helpers).build()
    {
        let leave_this_core = off_this_core();
        pool.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, _| {
                leave_this_core();
                help();
            });
            // A helper that is queued on this core must run before it can leave.
            std::thread::yield_now();
            job();
        });
    } else {
        job();
    }
}

/// Returns a function that moves the thread that calls it off the core that we are on now, and then
/// lets it run anywhere again.
///
/// Linux often queues a new thread behind its parent, and takes some 3 ms to move it to an idle
/// core. That is a quarter of a typical run of `solve`.
#[cfg(all(target_os = "linux", feature = "cli"))]
fn off_this_core() -> impl Fn() + Sync {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

    let this_core = sched_getcpu();
    move || {
        if this_core < CpuSet::MAX_CPU
            && let Ok(allowed) = sched_getaffinity(None)
        {
            let mut others = allowed;
            others.unset(this_core);
            // This fails where there is no other core, and then the thread stays.
            if sched_setaffinity(None, &others).is_ok() {
                let _ = sched_setaffinity(None, &allowed);
            }
        }
    }
}

#[cfg(not(all(target_os = "linux", feature = "cli")))]
fn off_this_core() -> impl Fn() + Sync {
    || ()
}

/// Whether rayon has a pool to run on. It would panic if it failed to start one by itself.
fn has_threads() -> bool {
    // Of rayon's errors, only the one for a pool that is already running has no source.
    static HAS_GLOBAL_POOL: LazyLock<bool> = LazyLock::new(|| {
        let started = rayon::ThreadPoolBuilder::new().build_global();
        started.err().is_none_or(|error| error.source().is_none())
    });
    rayon::current_thread_index().is_some() || *HAS_GLOBAL_POOL
}
