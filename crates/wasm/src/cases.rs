//! The cases of judge input, as the file has them or as they were edited.

use std::collections::BTreeMap;
use std::fmt::Write;

use fewdoors::judge::{Case, Explanation, Reader};
use fewdoors::{Error, Result, internal};
use serde_json::Value;

use crate::parts::Part;
use crate::picked::Picked;
use crate::settings::Settings;
use crate::spelling::LABELS;

/// A text field grows slow with a case of more walls and doors than this.
const MOST_LINES: usize = 20_000;

fn file(part: &Part) -> Result<&Picked> {
    part.file.as_ref().ok_or(Error::Internal("a folder has no cases"))
}

fn original(part: &Part, index: usize) -> Result<Case> {
    let case = Reader::new(file(part)?.open()).nth(index - part.first);
    case.unwrap_or(Err(Error::Internal("a case has gone")))
}

/// One case as an input of its own, unless it is too long to show.
pub(crate) fn text(part: &Part, index: usize) -> Result<Option<String>> {
    let text = format!("{}-1 -1\n", original(part, index)?);
    Ok((text.lines().count() <= MOST_LINES).then_some(text))
}

/// The answer to each case in the file. Its notes are given when a case is shown.
pub(crate) fn answers(part: &Part) -> Result<Vec<Option<u32>>> {
    internal::answers(&mut file(part)?.open(), LABELS, &mut Vec::new())
}

/// The answer to the first case of a text.
pub(crate) fn answer(text: &str) -> Result<Option<u32>> {
    let answers = internal::answers(&mut text.as_bytes(), LABELS, &mut Vec::new())?;
    answers.first().copied().ok_or(Error::NoMap("it holds no case"))
}

pub(crate) fn searches(part: &Part, settings: &Settings) -> Result<Value> {
    let case = match &settings.text {
        Some(text) => Reader::new(text.as_bytes()).select(None)?.0,
        None => original(part, settings.index)?,
    };
    internal::searches(&Explanation::new(&case)?)
}

/// All the cases of a part, with the cases of a text in place of each that was edited.
pub(crate) fn edited_file(part: &Part, texts: &BTreeMap<usize, String>) -> Result<Vec<u8>> {
    let mut output = String::new();
    for (position, case) in Reader::new(file(part)?.open()).enumerate() {
        let cases = match texts.get(&(part.first + position)) {
            Some(text) => Reader::new(text.as_bytes()).collect::<Result<_>>().map_err(|error| {
                Error::Invalid(format!("the text of case {} has a fault: {error}", position + 1))
            })?,
            None => vec![case?],
        };
        for case in cases {
            _ = write!(output, "{case}");
        }
    }
    Ok((output + "-1 -1\n").into())
}
