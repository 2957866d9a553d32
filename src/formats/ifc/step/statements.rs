//! Finds the statements of a file, without looking into their attributes.

use std::fmt;

use memchr::{memchr, memchr3};

use super::fault::{Decoded, Fault};
use super::lists::{past_blanks, past_comment, past_string};
use crate::base::words::clipped;

const FIRST_KEYWORD: &str = "ISO-10303-21";
const LAST_KEYWORD: &str = "END-ISO-10303-21";

/// The number of an entity: 7 for `#7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct EntityId(pub(super) u32);

impl fmt::Display for EntityId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

pub(crate) fn starts_as_step(text: &[u8]) -> bool {
    text[past_blanks(text, 0)..].starts_with(FIRST_KEYWORD.as_bytes())
}

/// The start of a statement: `#7=IFCWALL`, or a keyword such as `FILE_SCHEMA` or `DATA`.
#[derive(Clone, Copy)]
pub(super) struct Head<'a> {
    pub(super) start: usize,
    pub(super) id: Option<EntityId>,
    /// Empty for an entity of several kinds at once, which IFC does not have.
    pub(super) keyword: &'a str,
    /// The offset of what follows the keyword.
    pub(super) rest: usize,
}

impl<'a> Head<'a> {
    pub(super) fn at(text: &'a str, start: usize) -> Decoded<Self> {
        let bytes = text.as_bytes();
        let past = |from: usize, is_part: fn(&u8) -> bool| {
            from + bytes[from..].iter().take_while(|byte| is_part(byte)).count()
        };
        let mut at = start;
        let mut id = None;
        if bytes.get(at) == Some(&b'#') {
            let end = past(at + 1, u8::is_ascii_digit);
            let number = text[at + 1..end].parse();
            let wanted = "the number of an entity, up to 4,294,967,295";
            id = Some(EntityId(number.map_err(|_| unexpected(text, start, wanted))?));
            at = past_blanks(bytes, end);
            if bytes.get(at) != Some(&b'=') {
                return Err(unexpected(text, at, "`=` after the number of an entity"));
            }
            at = past_blanks(bytes, at + 1);
        }
        let end = past(at, |byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-'));
        Ok(Self { start, id, keyword: &text[at..end], rest: past_blanks(bytes, end) })
    }

    /// A fault in this statement.
    pub(super) fn fault(self, offset: usize, cause: impl fmt::Display) -> Fault {
        let id = self.id.map(|id| format!("{id} ")).unwrap_or_default();
        Fault::new(offset, format!("{id}{}: {cause}", clipped(self.keyword, 60)))
    }

    /// The offset just past the statement's `;`.
    fn end(self, text: &[u8]) -> Decoded<usize> {
        let cut_short = |what: &str| {
            self.fault(self.start, format!("the file ends inside {what}; it may be cut short, or an apostrophe may be missing"))
        };
        let mut at = self.rest;
        loop {
            let length = memchr3(b';', b'\'', b'/', &text[at..]);
            let length = length.ok_or_else(|| cut_short("this statement"))?;
            if memchr(b'=', &text[at..at + length]).is_some() {
                let cause = "it runs on into another entity; a `;` or an apostrophe may be missing";
                return Err(self.fault(self.start, cause));
            }
            at += length;
            at = match text[at..] {
                [b';', ..] => return Ok(at + 1),
                [b'\'', ..] => past_string(text, at).ok_or_else(|| cut_short("a string"))?,
                [b'/', b'*', ..] => past_comment(text, at).ok_or_else(|| cut_short("a comment"))?,
                _ => at + 1,
            };
        }
    }
}

fn unexpected(text: &str, offset: usize, wanted: &str) -> Fault {
    let message = match text[offset..].split_whitespace().next() {
        Some(found) => format!("expected {wanted}, found `{}`", clipped(found, 24)),
        None => format!("expected {wanted}, found the end of the file; it may be cut short"),
    };
    Fault::new(offset, message)
}

/// Gives `take` the head of each entity, and of each statement of the header.
pub(super) fn for_each<'a>(
    text: &'a str,
    mut take: impl FnMut(Head<'a>) -> Decoded<()>,
) -> Decoded<()> {
    let bytes = text.as_bytes();
    if !starts_as_step(bytes) {
        let wanted = format!("`{FIRST_KEYWORD}`, with which an IFC model starts");
        return Err(unexpected(text, past_blanks(bytes, 0), &wanted));
    }
    let mut is_in_data = false;
    let mut at = 0;
    loop {
        let head = Head::at(text, past_blanks(bytes, at))?;
        match head.keyword {
            _ if head.id.is_some() => take(head)?,
            // A `;` too many.
            "" if bytes.get(head.start) == Some(&b';') => {}
            "DATA" => is_in_data = true,
            "ENDSEC" if is_in_data && past_blanks(bytes, head.end(bytes)?) == bytes.len() => {
                return Ok(());
            }
            "ENDSEC" => is_in_data = false,
            LAST_KEYWORD => return Ok(()),
            _ if is_in_data => return Err(unexpected(text, head.start, "an entity or `ENDSEC`")),
            "" => return Err(unexpected(text, head.start, "a keyword, such as `DATA`")),
            _ => take(head)?,
        }
        at = head.end(bytes)?;
    }
}
