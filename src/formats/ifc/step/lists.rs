//! Splits lists, and passes over the strings and comments in them.

use memchr::{memchr_iter, memmem};

/// The offset just past the string that opens at `start`. A doubled apostrophe reads as the end of
/// one string and the start of another, which comes to the same.
pub(super) fn past_string(text: &[u8], start: usize) -> Option<usize> {
    let body = &text[start + 1..];
    // The escape `\S\` may be followed by an apostrophe.
    let end = memchr_iter(b'\'', body).find(|&at| !body[..at].ends_with(br"\S\"))?;
    Some(start + end + 2)
}

/// The offset just past the comment that opens at `start`.
pub(super) fn past_comment(text: &[u8], start: usize) -> Option<usize> {
    Some(start + memmem::find(&text[start + 2..], b"*/")? + 4)
}

/// The first offset from `at` on that is neither white space nor in a whole comment.
pub(super) fn past_blanks(text: &[u8], mut at: usize) -> usize {
    loop {
        match text[at..] {
            [byte, ..] if byte.is_ascii_whitespace() => at += 1,
            [b'/', b'*', ..] => match past_comment(text, at) {
                Some(end) => at = end,
                None => return at,
            },
            _ => return at,
        }
    }
}

/// Gives `take` each item of the list that `text` starts with, without the blanks around it.
/// Returns the length of the list, or `None` if its statement ends before the list does.
pub(super) fn split<'a>(text: &'a str, mut take: impl FnMut(&'a str)) -> Option<usize> {
    let bytes = text.as_bytes();
    let mut start = past_blanks(bytes, 1);
    let mut end = start;
    let mut at = start;
    if bytes.get(at) == Some(&b')') {
        return Some(at + 1);
    }
    let mut depth = 0_usize;
    loop {
        match *bytes.get(at)? {
            b';' => return None,
            b')' if depth == 0 => {
                take(&text[start..end]);
                return Some(at + 1);
            }
            b',' if depth == 0 => {
                take(&text[start..end]);
                start = past_blanks(bytes, at + 1);
                at = start;
            }
            b'/' if bytes.get(at + 1) == Some(&b'*') => {
                at = past_comment(bytes, at)?;
                continue;
            }
            byte if byte.is_ascii_whitespace() => {
                at += 1;
                continue;
            }
            b'\'' => at = past_string(bytes, at)?,
            byte => {
                depth = depth + usize::from(byte == b'(') - usize::from(byte == b')');
                at += 1;
            }
        }
        end = at;
    }
}
