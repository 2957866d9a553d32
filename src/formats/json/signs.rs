//! What tells JSON from other text.

/// Whether text opens as a JSON object or array does, and not as a title in brackets.
pub(crate) fn starts(text: &[u8]) -> bool {
    match text.trim_ascii_start() {
        [b'{', ..] => true,
        [b'[', rest @ ..] => {
            rest.trim_ascii_start().first().is_none_or(|next| b"[]{\"-0123456789".contains(next))
        }
        _ => false,
    }
}

/// Whether an object opens within the first lines, after a comment or a title. That is broken
/// JSON, which its lines of bare numbers must not pass off as judge input.
pub(crate) fn starts_late(text: &str) -> bool {
    let opens = |(end, _): (usize, &str)| {
        text[end..]
            .trim_start()
            .strip_prefix('{')
            .is_some_and(|rest| rest.trim_start().starts_with('"'))
    };
    text.match_indices(['\n', '\r']).take(10).any(opens)
}
