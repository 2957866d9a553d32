//! Answers a stream of cases.
//!
//! Threads take turns to lock the reader and take a batch of cases from it, in one of two ways:
//!
//! - From a file with no comments or odd characters, a thread only splits off a *chunk*: the text
//!   of some whole cases. It parses the chunk after unlocking, in parallel with the other threads.
//! - From any other input, a thread parses its batch while it holds the lock. The batch ends where
//!   the input received so far ends, so no answer is held back by a wait for more input.

use std::collections::BTreeMap;
use std::io::{self, Read, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::{Method, Solver};
use crate::base::error::{Error, Result};
use crate::base::parallel;
use crate::judge::{Case, Reader};

/// A fifth or so of the work is serial, so more threads than this would only queue for it.
const MOST_THREADS: usize = 4;

/// How many walls, doors and cases are read before more threads are started, unless the input
/// starts as a long file. For less input than this, starting a thread takes longer than it saves.
const WORTH_A_THREAD: usize = 2000;

/// A case with more walls and doors than this is huge: it takes over a hundred megabytes.
const HUGE: usize = 4_000_000;

/// How long a thread spins on the reader's lock before it sleeps.
const SPIN_TIME: Duration = Duration::from_millis(1);

/// Solves every case, and writes the answers as a judge expects them.
///
/// Answers come in order, and each is flushed without waiting for further input.
///
/// # Errors
/// The first fault in reading, solving or writing. The answers before it are still written.
///
/// ```
/// use fewdoors::judge::{self, Method, Reader};
///
/// let mut answers = Vec::new();
/// judge::solve(&mut Reader::new(&b"0 0  1.5 1.5  -1 -1"[..]), Method::Rooms, &mut answers)?;
/// assert_eq!(answers, b"0\n");
/// # Ok::<(), fewdoors::Error>(())
/// ```
pub fn solve<R: Read + Send>(
    reader: &mut Reader<R>,
    method: Method,
    output: impl Write + Send,
) -> Result<()> {
    let size_before_threads = match method {
        Method::Rooms if reader.starts_as_long_file()? => 0,
        Method::Rooms => WORTH_A_THREAD,
        // Cell searches stay on one thread. They may refuse a case, and that error could not be
        // returned while another thread was blocked on input.
        _ => usize::MAX,
    };
    let shared = Shared {
        answers: Mutex::new(Answers {
            output,
            next_case: reader.cases_read() + 1,
            pending: BTreeMap::new(),
            failure: None,
        }),
        reader: Mutex::new(reader),
    };
    solve_all(&shared, method, size_before_threads);
    lock(&shared.answers).failure.take().map_or(Ok(()), Err)
}

fn solve_all(
    shared: &Shared<'_, impl Read + Send, impl Write + Send>,
    method: Method,
    mut size_before_threads: usize,
) {
    let mut worker = Worker::new(method);
    while size_before_threads > 0 {
        let Some(size) = worker.batch(shared) else { return };
        size_before_threads = size_before_threads.saturating_sub(size);
    }
    let threads = thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS);
    let help = || Worker::new(method).finish(shared);
    parallel::with_helpers(threads - 1, &help, || worker.finish(shared));
}

struct Shared<'a, R, W> {
    reader: Mutex<&'a mut Reader<R>>,
    answers: Mutex<Answers<W>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Spins for a short time before it blocks, because the reader is often held for less time than a
/// sleeping thread takes to wake.
fn spin_then_lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    // A lone thread never reads the clock, which WebAssembly lacks.
    let mut start = None;
    loop {
        if let Ok(guard) = mutex.try_lock() {
            return guard;
        }
        if start.get_or_insert_with(Instant::now).elapsed() >= SPIN_TIME {
            return lock(mutex);
        }
        thread::yield_now();
    }
}

/// The answers to some consecutive cases, and the fault that came after them, if any.
struct Batch {
    cases: u64,
    text: String,
    failure: Option<Error>,
}

/// Writes batches in the order of their cases, whatever order they are solved in.
struct Answers<W> {
    output: W,
    next_case: u64,
    /// Solved batches that wait for earlier ones to be written, by the number of their first case.
    pending: BTreeMap<u64, Batch>,
    failure: Option<Error>,
}

impl<W: Write> Answers<W> {
    /// Stores a batch, and writes every batch whose turn has come. Returns `false` after a failure.
    fn accept(&mut self, first_case: u64, batch: Batch) -> bool {
        self.pending.insert(first_case, batch);
        while self.failure.is_none()
            && let Some(batch) = self.pending.remove(&self.next_case)
        {
            let written =
                self.output.write_all(batch.text.as_bytes()).and_then(|()| self.output.flush());
            self.failure = written.err().map(Error::from).or(batch.failure);
            self.next_case += batch.cases;
        }
        self.failure.is_none()
    }
}

fn size_of_case(case: &Case) -> usize {
    1 + case.plan.walls.len() + case.plan.doors.len()
}

struct Worker {
    solver: Solver,
    /// The batch is either text in `chunk`, or parsed cases in `cases`.
    chunk: Reader<io::Empty>,
    cases: Vec<Case>,
}

impl Worker {
    fn new(method: Method) -> Self {
        Self { solver: Solver::new(method), chunk: Reader::new(io::empty()), cases: Vec::new() }
    }

    fn finish(mut self, shared: &Shared<'_, impl Read, impl Write>) {
        while self.batch(shared).is_some() {}
    }

    /// Reads, solves and hands in one batch. Gives its size, or `None` when it is time to stop.
    fn batch(&mut self, shared: &Shared<'_, impl Read, impl Write>) -> Option<usize> {
        let Self { solver, chunk, cases: parsed } = self;
        let mut reader = spin_then_lock(&shared.reader);
        let first_case = reader.cases_read() + 1;
        let is_split = reader.split_off(chunk).and_then(|is_split| {
            if is_split { Ok(true) } else { reader.read_batch(parsed).map(|()| false) }
        });
        let cases = reader.cases_read() + 1 - first_case;
        let dialect = reader.dialect();
        let ended = reader.has_ended();
        // While a huge case is in memory the reader stays locked, so that no other thread reads a
        // second one.
        let held_reader = parsed.iter().any(|case| size_of_case(case) > HUGE).then_some(reader);
        if cases == 0 && is_split.is_ok() {
            return None;
        }

        let mut text = String::new();
        let mut size = 0;
        let mut write = |number: u64, doors: Result<Option<u32>>| -> Result<()> {
            let doors =
                doors.map_err(|cause| Error::Case { case: number, cause: Box::new(cause) })?;
            dialect.write_answer(&mut text, number, doors);
            Ok(())
        };
        let mut numbers = first_case..first_case + cases;
        let solved = if matches!(is_split, Ok(true)) {
            numbers.try_for_each(|number| {
                let case = chunk.next_case()?.ok_or(Error::Internal("a case was cut short"))?;
                size += size_of_case(case);
                write(number, solver.solve(case))
            })
        } else {
            numbers.zip(parsed).try_for_each(|(number, case)| {
                size += size_of_case(case);
                let is_huge = size_of_case(case) > HUGE;
                let doors = if is_huge {
                    solver.solve_once(std::mem::take(case))
                } else {
                    solver.solve(case)
                };
                write(number, doors)
            })
        };
        drop(held_reader);
        let failure = solved.and(is_split).err();
        let goes_on = lock(&shared.answers).accept(first_case, Batch { cases, text, failure });
        (goes_on && !ended).then_some(size)
    }
}
