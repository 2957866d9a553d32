//! The escapes in a string.

use encoding_rs::{Encoding, WINDOWS_1252};

/// The text that stands between a string's apostrophes, with its escapes undone. A backslash that
/// starts no escape stays as it is, since many programs do not double theirs.
pub(super) fn decoded(body: &str) -> String {
    // A long string may be wrapped anywhere.
    let body = body.replace(['\r', '\n'], "").replace("''", "'");
    let mut text = String::new();
    let mut page = WINDOWS_1252;
    let mut rest = body.as_str();
    while let Some(start) = rest.find('\\') {
        text.push_str(&rest[..start]);
        rest = &rest[start..];
        rest = unescape(rest, &mut page, &mut text).unwrap_or_else(|| {
            text.push('\\');
            &rest[1..]
        });
    }
    text + rest
}

/// Adds what the escape at the start of `rest` stands for to `text`, and returns what follows it.
/// `page` is the part of ISO 8859 that `\S\` takes its characters from.
fn unescape<'a>(rest: &'a str, page: &mut &'static Encoding, text: &mut String) -> Option<&'a str> {
    let length = match *rest.as_bytes() {
        [_, b'\\', ..] => {
            text.push('\\');
            2
        }
        [_, b'S', b'\\', low @ b' '..=b'~', ..] => {
            text.push_str(&page.decode_without_bom_handling(&[low + 128]).0);
            4
        }
        [_, b'P', part @ b'A'..=b'I', b'\\', ..] => {
            *page = Encoding::for_label(format!("iso-8859-{}", part - b'A' + 1).as_bytes())?;
            4
        }
        [_, b'X', b'\\', ..] => {
            text.push(u8::from_str_radix(rest.get(3..5)?, 16).ok()?.into());
            5
        }
        [_, b'X', size @ (b'2' | b'4'), b'\\', ..] => {
            let count = rest[4..].bytes().take_while(u8::is_ascii_hexdigit).count();
            let after = rest[4 + count..].strip_prefix(r"\X0\")?;
            let width = if size == b'2' { 4 } else { 8 };
            let code = |at| u32::from_str_radix(rest.get(at..at + width)?, 16).ok();
            let codes: Vec<_> = (4..4 + count).step_by(width).map(code).collect::<Option<_>>()?;
            let codes = codes.into_iter();
            let chars: Vec<_> = if size == b'2' {
                char::decode_utf16(codes.map(|code| code as u16)).map(Result::ok).collect()
            } else {
                codes.map(char::from_u32).collect()
            };
            text.extend(chars.into_iter().map(|char| char.unwrap_or(char::REPLACEMENT_CHARACTER)));
            return Some(after);
        }
        _ => return None,
    };
    Some(&rest[length..])
}
