//! Runs the library without the interpreter's lock, and turns its failures into exceptions.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{mem, process};

use fewdoors::{Error, Note, Result, report};
use pyo3::exceptions::{PyOSError, PyRuntimeError};
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

#[cfg(not(panic = "unwind"))]
compile_error!("a panic would end the interpreter; build with the profile `wheel`");

mod exceptions {
    pyo3::import_exception!(fewdoors, Error);
}

/// How often a caller that waits for a job looks for Ctrl-C.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// A result, and the notes that came with it.
pub(crate) type Noted<T> = (T, Vec<String>);

pub(crate) fn messages(notes: Vec<Note>) -> Vec<String> {
    notes.into_iter().map(|note| note.message).collect()
}

/// Runs a short job on this thread. The job must not use rayon, whose global pool hangs in a
/// forked process. A failure is blamed on the input of this `name`.
pub(crate) fn brief<T: Send>(
    py: Python<'_>,
    name: &str,
    job: impl FnOnce() -> Result<T> + Send,
) -> PyResult<T> {
    py.detach(|| without_panic(job)).map_err(|error| exception(name, &error))
}

/// Runs a job on other threads, while this one waits for it or for Ctrl-C. The job is given the
/// function to report its progress to, and a list for its notes.
///
/// After Ctrl-C, the call returns at once. The job ends at its next report of progress, or else
/// runs to its end unheeded.
pub(crate) fn interruptible<T: Send + 'static>(
    py: Python<'_>,
    name: &str,
    job: impl FnOnce(&(dyn Fn(f64) + Sync), &mut Vec<Note>) -> Result<T> + Send + 'static,
) -> PyResult<Noted<T>> {
    let is_cancelled = Arc::new(AtomicBool::new(false));
    let progress = {
        let is_cancelled = Arc::clone(&is_cancelled);
        move |_| {
            if is_cancelled.load(Ordering::Relaxed) {
                // Unlike `panic!`, this prints nothing.
                resume_unwind(Box::new("cancelled"));
            }
        }
    };
    let (sender, mut receiver) = mpsc::channel();
    let pool = take_pool(py)?;
    pool.spawn(move || {
        let mut notes = Vec::new();
        let result = without_panic(|| job(&progress, &mut notes));
        // After Ctrl-C, no one is listening.
        let _ = sender.send((result, notes));
    });
    let (result, notes) = loop {
        let receiver = &mut receiver;
        match py.detach(move || receiver.recv_timeout(SIGNAL_INTERVAL)) {
            Ok(outcome) => break outcome,
            Err(RecvTimeoutError::Timeout) => {
                py.check_signals().inspect_err(|_| is_cancelled.store(true, Ordering::Relaxed))?;
            }
            Err(RecvTimeoutError::Disconnected) => break (Err(PANIC), Vec::new()),
        }
    };
    idle_pools(py).push((process::id(), pool));
    Ok((result.map_err(|error| exception(name, &error))?, messages(notes)))
}

/// Each job has a pool to itself, so that it never waits behind another thread's job, or behind one
/// that was interrupted.
fn take_pool(py: Python<'_>) -> PyResult<ThreadPool> {
    while let Some((owner, pool)) = idle_pools(py).pop() {
        if owner == process::id() {
            return Ok(pool);
        }
        // A forked process has none of the threads of its parent's pool, and cannot stop them.
        mem::forget(pool);
    }
    ThreadPoolBuilder::new().build().map_err(|error| PyRuntimeError::new_err(error.to_string()))
}

/// The pools that no job is using, each with the id of the process that started it. It is locked
/// only under the interpreter's lock, so no fork can catch it locked.
fn idle_pools(_: Python<'_>) -> MutexGuard<'static, Vec<(u32, ThreadPool)>> {
    static POOLS: Mutex<Vec<(u32, ThreadPool)>> = Mutex::new(Vec::new());
    POOLS.lock().unwrap_or_else(PoisonError::into_inner)
}

const PANIC: Error = Error::Internal("the library panicked");

fn without_panic<T>(job: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(job)).unwrap_or(Err(PANIC))
}

fn exception(name: &str, error: &Error) -> PyErr {
    match error {
        // From its number, Python picks the subclass, such as `FileNotFoundError`.
        Error::Io(cause) if cause.raw_os_error().is_some() => {
            PyOSError::new_err((cause.raw_os_error(), cause.kind().to_string(), name.to_owned()))
        }
        Error::Internal(_) => PyRuntimeError::new_err(error.to_string()),
        _ => exceptions::Error::new_err(report::failure(Some(name), error)),
    }
}
