//! One quick pass over JSON, before it is parsed. It holds the text to the limits, and cuts a long
//! list of `features` into batches that can be parsed side by side.
//!
//! It looks only at brackets, commas and quotes, and does not tell whether the JSON is valid.

use std::ops::Range;

use serde::Deserialize;

use crate::base::bits::ones;
use crate::base::error::Result;
use crate::base::limits::{JSON_DEPTH, JSON_VALUES};

/// A batch ends at the first comma between two features once it has so many bytes.
const BATCH_BYTES: usize = if cfg!(fuzzing) { 200 } else { 1 << 18 };

/// Refuses JSON that is too deep or has too many values. Returns the batches of the first top-level
/// list of `features`, if there is one. Together with the commas between them, they fill the list.
pub(super) fn scan(text: &str) -> Result<Vec<Range<usize>>> {
    let mut scan = Scan { text, ..Scan::default() };
    let (blocks, rest) = text.as_bytes().as_chunks();
    let mut last = [0; 64];
    last[..rest.len()].copy_from_slice(rest);
    for (block, start) in blocks.iter().chain([&last]).zip((0..).step_by(64)) {
        for offset in ones(marks(block)).map(|offset| offset as usize) {
            scan.take(block[offset % 64], start + offset);
        }
    }
    JSON_DEPTH.check(scan.deepest)?;
    JSON_VALUES.check(scan.values)?;
    Ok(if scan.batch_start.is_some() { Vec::new() } else { scan.batches })
}

/// A bit for each byte that [`Scan::take`] must see.
fn marks(block: &[u8; 64]) -> u64 {
    let mut flags = [0; 64];
    for (flag, &byte) in flags.iter_mut().zip(block) {
        // `[`, `\` and `]` are neighbours, and differ in one bit from `{`, `|` and `}`.
        let is_bracket = (byte | 0x20).wrapping_sub(b'{') < 3;
        *flag = [is_bracket, byte == b'"', byte == b',', byte == b'\n'].map(u8::from).iter().sum();
    }
    // The product has the low bits of eight bytes in its top byte.
    let gathered =
        |eight: [u8; 8]| u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rev().fold(0, |marks, &eight| marks << 8 | gathered(eight))
}

#[derive(Default)]
struct Scan<'a> {
    text: &'a str,
    depth: i64,
    deepest: i64,
    values: u64,
    is_in_string: bool,
    /// Where the last string started.
    string_start: usize,
    /// Where the last byte is that a backslash escapes.
    escaped: usize,
    batches: Vec<Range<usize>>,
    /// Set while the list of features is open.
    batch_start: Option<usize>,
}

impl Scan<'_> {
    #[inline]
    fn take(&mut self, byte: u8, at: usize) {
        if self.is_in_string {
            match byte {
                _ if at == self.escaped => {}
                // No string runs over the end of a line, not even in a damaged pack.
                b'"' | b'\n' => self.is_in_string = false,
                b'\\' => self.escaped = at + 1,
                _ => {}
            }
            return;
        }
        match byte {
            b'"' => {
                self.is_in_string = true;
                self.string_start = at;
            }
            b'[' | b'{' => {
                self.depth += 1;
                self.deepest = self.deepest.max(self.depth);
                self.values += 1;
                if self.depth == 2 && byte == b'[' && self.opens_features(at) {
                    self.batch_start = Some(at + 1);
                }
            }
            b']' | b'}' => {
                self.depth -= 1;
                if self.depth == 1 {
                    self.batches.extend(self.batch_start.take().map(|start| start..at));
                }
            }
            b',' => {
                self.values += 1;
                if self.depth == 2
                    && let Some(start) = self.batch_start.filter(|start| at - start >= BATCH_BYTES)
                {
                    self.batches.push(start..at);
                    self.batch_start = Some(at + 1);
                }
            }
            _ => {}
        }
    }

    fn opens_features(&mut self, bracket: usize) -> bool {
        // Moving the start keeps the text after one key from being trimmed again for each list.
        let before = &self.text[std::mem::replace(&mut self.string_start, bracket)..bracket];
        self.batches.is_empty()
            && before.strip_prefix("\"features\"").map(str::trim_ascii) == Some(":")
    }
}

/// The items of a batch. `None` stands for one that is no `T`, or for any other fault. Its place is
/// found by parsing the whole document.
pub(crate) fn items<'a, T: Deserialize<'a>>(batch: &'a str) -> impl Iterator<Item = Option<T>> {
    let mut rest = Some(batch);
    std::iter::from_fn(move || {
        let text = rest.take()?;
        let mut values = serde_json::Deserializer::from_str(text).into_iter();
        let item = values.next().and_then(Result::ok);
        let after = text[values.byte_offset()..].trim_start_matches([' ', '\t', '\n', '\r']);
        rest = after.strip_prefix(',');
        Some(item.filter(|_| after.is_empty() || rest.is_some()))
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::{Value, json};

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(40))]
        #[test]
        fn the_batches_hold_the_features_and_nothing_else(
            names in prop::collection::vec(r#"([\[\]{},:|"\\\né ]|"features":\[){0,30}"#, 1..9),
            is_pretty: bool,
        ) {
            let filler = "x".repeat(BATCH_BYTES / 3);
            let features: Vec<_> =
                names.iter().map(|name| json!({name: [name, filler], "features": [1, 2]})).collect();
            let whole = json!({"a\"features": [3], "b": {"features": [4]}, "features": features, "z": names});
            let text = if is_pretty { format!("{whole:#}") } else { whole.to_string() };
            let batches = scan(&text).unwrap();
            prop_assert_eq!(batches.len(), features.len().div_ceil(3));
            let found: Option<Vec<Value>> = batches.into_iter().flat_map(|batch| items(&text[batch])).collect();
            prop_assert_eq!(found, Some(features));
        }
    }

    #[test]
    fn a_batch_with_a_stray_or_a_missing_comma_has_a_fault() {
        let parsed = |batch| items::<Value>(batch).collect::<Option<Vec<_>>>();
        assert_eq!(parsed(" {} ,\n{} "), Some(vec![json!({}); 2]));
        for batch in ["{} {}", "{},", ",{}", "{},,{}", "", "{}]", "{}\u{c},{}"] {
            assert_eq!(parsed(batch), None, "{batch}");
        }
    }
}
