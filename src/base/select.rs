//! Picks one of several maps, and compares names as people type them.

use std::collections::HashSet;

use unicode_normalization::UnicodeNormalization;

use crate::base::error::{Error, Result};
use crate::base::note::{Note, NoteKind};
use crate::base::spelling::{OptionName, Spelling};
use crate::base::words::clipped;

/// How many names an error lists.
const NAMES_SHOWN: usize = 12;

/// Normalises a name for comparison: Unicode NFC, lower case, single spaces and straight quotes.
pub(crate) fn folded(name: &str) -> String {
    let straight = |character| match character {
        '‘' | '’' | '‚' | '‛' => '\'',
        '“' | '”' | '„' | '‟' => '"',
        _ => character,
    };
    let spaced = name.split_whitespace().collect::<Vec<_>>().join(" ");
    spaced.to_lowercase().nfc().map(straight).collect()
}

/// The same names, but one that is already taken gets a number: `Roof (2)`.
pub(crate) fn distinct(names: impl Iterator<Item = String>) -> Vec<String> {
    let mut taken = HashSet::new();
    let numbered = |plain: String| {
        let mut name = plain.clone();
        let mut count = 1;
        while !taken.insert(folded(&name)) {
            count += 1;
            name = format!("{plain} ({count})");
        }
        name
    };
    names.map(numbered).collect()
}

/// Parses a selection as a number from 1, and gives its index from 0. With no selection, the index
/// is 0. `None` if the selection is not such a number.
pub(crate) fn index(which: Option<&str>) -> Option<usize> {
    which.map_or(Some(0), |which| which.trim().parse::<usize>().ok()?.checked_sub(1))
}

/// The index of the map that `which` selects among `count` maps: by its number, else by its exact
/// name, else by its [`folded`] name. `names` may be shorter than `count`.
pub(crate) fn pick(which: Option<&str>, count: usize, names: &[Option<&str>]) -> Result<usize> {
    if count == 0 {
        return Err(Error::NoMap("it holds no case or scene"));
    }
    if let Some(index) = index(which).filter(|&index| index < count) {
        return Ok(index);
    }
    let which = which.unwrap_or_default().trim();
    let listed = || names.iter().enumerate().filter_map(|(index, name)| Some((index, (*name)?)));
    let mut matches: Vec<_> = listed().filter(|&(_, name)| name == which).collect();
    if matches.is_empty() {
        let wanted = folded(which);
        matches.extend(listed().filter(|(_, name)| folded(name) == wanted));
    }
    let which = clipped(which, 60);
    let (mut message, choices) = match matches[..] {
        [(index, _)] => return Ok(index),
        [] => (
            format!(
                "there is no map `{which}` to select; the input holds {count}, numbered from 1"
            ),
            listed().collect(),
        ),
        _ => (format!("more than one map is named `{which}`; select one by its number"), matches),
    };
    for (shown, &(index, name)) in choices.iter().enumerate().take(NAMES_SHOWN) {
        put!(
            message,
            "{} {} `{}`",
            if shown == 0 { ":" } else { "," },
            index + 1,
            clipped(name, 60)
        );
    }
    if choices.len() > NAMES_SHOWN {
        message.push_str(", …");
    }
    Err(Error::Invalid(message))
}

/// The note for an input of `count` maps or cases, when none of them is selected.
#[must_use]
pub fn note_on_first(count: usize, things: &str, spelling: Spelling) -> Option<Note> {
    if count < 2 {
        return None;
    }
    let mut message = format!("taking the first of {count} {things}; ");
    if let Some(list) = spelling.offered(OptionName::List, &[]) {
        put!(message, "{list} shows them, and ");
    }
    put!(message, "{} picks another", spelling.of(OptionName::Select));
    Some(NoteKind::FirstMap.note(message))
}
