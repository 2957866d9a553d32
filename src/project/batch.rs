//! Work on many maps at once, and what its caller hears of it.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::maps::Project;
use crate::base::error::{Error, Result};
use crate::base::note::Note;
use crate::base::parallel;
use crate::base::title::Title;

/// What happens while many maps are checked or fixed. A fault in one map does not stop the work on
/// the others, so it comes as an event. Notes and errors come in the order of the maps.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// An input is about to be read.
    #[non_exhaustive]
    Reading {
        /// Its name.
        input: &'a str,
    },
    /// Work on a map has begun. This event may come from any thread.
    #[non_exhaustive]
    Started {
        /// How many maps have been begun, with this one.
        number: usize,
        /// How many maps there are.
        count: usize,
        /// The map's name.
        name: Option<&'a str>,
    },
    /// A file is about to be written. A program that ends before the next event, or before the call
    /// returns, may leave a temporary file beside it.
    #[non_exhaustive]
    Writing,
    /// There is a note on an input or a map.
    #[non_exhaustive]
    Note {
        /// What to call that input or map.
        subject: &'a str,
        /// The note.
        note: &'a Note,
    },
    /// An input, a part of one, or a map is left out.
    #[non_exhaustive]
    Error {
        /// The name to give [`report::failure`](crate::report::failure()).
        subject: &'a str,
        /// The cause.
        error: &'a Error,
    },
}

pub(super) type Listener<'a> = &'a (dyn Fn(Event<'_>) + Sync);

/// One map of a batch.
pub(super) struct Member<'a> {
    pub(super) project: &'a Project,
    pub(super) index: usize,
    pub(super) title: Title,
}

impl<'a> Member<'a> {
    pub(super) fn new(project: &'a Project, index: usize) -> Self {
        Self { project, index, title: project.title(index) }
    }
}

pub(super) fn tell_notes(listener: Listener<'_>, subject: &str, notes: &[Note]) {
    for note in notes {
        listener(Event::Note { subject, note });
    }
}

/// Does a job for each map, on all cores. The job is also given the map's position in `members`.
/// Then it tells of their notes and errors, in order.
pub(super) fn run<T: Send>(
    members: &[Member<'_>],
    listener: Listener<'_>,
    job: impl Fn(usize, &Member<'_>, &mut Vec<Note>) -> Result<T> + Sync,
) -> Vec<Result<T>> {
    let started = AtomicUsize::new(0);
    let done = parallel::map(members.iter().enumerate(), |(position, member)| {
        let number = started.fetch_add(1, Ordering::Relaxed) + 1;
        let name = member.title.name.as_deref();
        listener(Event::Started { number, count: members.len(), name });
        let mut notes = Vec::new();
        (job(position, member, &mut notes), notes)
    });
    let mut results = Vec::new();
    for (member, (result, notes)) in members.iter().zip(done) {
        let title = member.title.to_string();
        tell_notes(listener, &title, &notes);
        if let Err(error) = &result {
            // These errors print as `file:line`, so they follow the input's path, not a title.
            let has_place = matches!(error, Error::File { .. } | Error::Malformed(_));
            let subject = if has_place { &member.project.name } else { &title };
            listener(Event::Error { subject, error });
        }
        results.push(result);
    }
    results
}
