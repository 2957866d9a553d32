//! Numbers and quotations for messages.

/// A number with commas between its thousands.
#[must_use]
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// `1 door`, or `2 doors`.
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    match count.try_into().unwrap_or(u64::MAX) {
        1 => format!("1 {noun}"),
        count => format!("{} {noun}s", grouped(count)),
    }
}

/// The start of a user's text, short enough to quote.
#[must_use]
pub fn clipped(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// The first two dozen of some items, and how many more there are.
pub(crate) fn listed(items: &[String], separator: &str) -> String {
    const MOST: usize = 24;
    let shown = items[..items.len().min(MOST)].join(separator);
    match items.len().saturating_sub(MOST) {
        0 => shown,
        more => format!("{shown}{separator}{} more", grouped(more as u64)),
    }
}

/// A number for a person: two decimals, or three significant digits if it is small.
pub(crate) fn short(value: f64) -> String {
    let decimals = (2.0 - value.abs().log10().floor()).clamp(2.0, 20.0) as usize;
    format!("{value:.decimals$}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// A [`short`] number with its unit, which is given in the plural: `1 metre` or `2.35 metres`.
pub(crate) fn with_unit(value: f64, unit: Option<&str>) -> String {
    let number = short(value);
    match unit {
        None => number,
        Some("feet") if number == "1" => "1 foot".to_owned(),
        Some(unit) if number == "1" => format!("1 {}", unit.strip_suffix('s').unwrap_or(unit)),
        Some(unit) => format!("{number} {unit}"),
    }
}
