//! What is wrong with an entity, and where.

use std::cell::OnceCell;

use crate::base::error::{Error, Malformed};
use crate::base::text::LineCounter;

/// The lines are counted once, and the count is kept at every so many bytes.
const BLOCK: usize = 4096;

pub(crate) type Decoded<T> = Result<T, Fault>;

#[derive(Clone, Debug)]
pub(crate) struct Fault {
    /// Where it is in the text, in bytes.
    pub(super) offset: usize,
    /// It starts with the entity, as in `#8 IFCPOLYLINE: `.
    pub(super) message: String,
    /// If the entity is sound, and only of a kind that is not read, that kind.
    pub(crate) unread_kind: Option<String>,
}

impl Fault {
    pub(super) fn new(offset: usize, message: String) -> Self {
        Self { offset, message, unread_kind: None }
    }
}

/// Gives the faults of a text their lines. A model may have a fault in each of its doors.
pub(crate) struct Faults<'a> {
    text: &'a [u8],
    before_each_block: OnceCell<Vec<LineCounter>>,
}

impl<'a> Faults<'a> {
    pub(crate) fn of(text: &'a str) -> Self {
        Self { text: text.as_bytes(), before_each_block: OnceCell::new() }
    }

    pub(crate) fn error(&self, Fault { offset, message, .. }: Fault) -> Error {
        let counters = self.before_each_block.get_or_init(|| {
            let mut counters = vec![LineCounter::default()];
            let mut counter = LineCounter::default();
            for block in self.text.chunks(BLOCK) {
                counter.advance(block);
                counters.push(counter);
            }
            counters
        });
        // One block early, so that the excerpt of the line is whole.
        let block = (offset / BLOCK).saturating_sub(1);
        let start = block * BLOCK;
        let position = counters[block].position(&self.text[start..], offset - start);
        Malformed { message, position: Some(position), ..Malformed::default() }.into()
    }
}
