//! The library, as the app's worker calls it. `web/app/protocol.d.ts` describes each request and
//! its reply.
//!
//! The page holds all the state. Each request says all that its reply depends on, and what is kept
//! here only saves time. So a request that fails changes nothing, and a new worker can take over at
//! any moment.

mod cases;
mod file_names;
mod opened;
mod parts;
mod picked;
mod recent;
mod settings;
mod shown;
mod spelling;

use std::collections::BTreeMap;
use std::io;

use fewdoors::internal::{self, Change};
use fewdoors::{Note, Result, report};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use wasm_bindgen::prelude::wasm_bindgen;

use opened::Opened;
use parts::Source;
use recent::Recent;
use settings::{Mends, Settings};
use shown::{Question, Study};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Request {
    Contents(()),
    Summary(Settings),
    Graph(usize),
    Case(usize),
    Searches(Settings),
    Grid(String),
    Edit { text: String, change: Change },
    EditedFile { index: usize, texts: BTreeMap<usize, String> },
    Show(Settings),
    Place { map: Settings, text: String, is_start: bool },
    Answer { map: Settings, question: Question, shown: Option<usize> },
    Table { map: Settings, question: Question, study: Study },
    Rooms { map: Settings, question: Question, study: Study, format: String },
    Picture { map: Settings, question: Question, study: Study, findings: bool },
    Mend(Settings),
    MendedFiles(Mends),
    MendedFile { mends: Mends, position: usize },
}

/// The last inputs that were asked about.
#[wasm_bindgen]
#[derive(Default)]
pub struct Session {
    inputs: Recent<u32, Opened>,
}

#[wasm_bindgen]
impl Session {
    /// One that has read nothing.
    #[wasm_bindgen(constructor)]
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Answers a request in JSON, with JSON or with a file. It is about the input that the `source`
    /// describes, and the same `key` always comes with the same source.
    ///
    /// # Errors
    /// The message that the command would give.
    pub fn reply(&self, key: u32, source: &str, request: &str) -> Result<Vec<u8>, String> {
        let request = serde_json::from_str(request).map_err(|error| error.to_string())?;
        let input = self.inputs.get(&key, || {
            let source: Source = serde_json::from_str(source).map_err(|error| error.to_string())?;
            Opened::new(&source).map_err(|error| report::failure(Some(&source.name), &error))
        })?;
        let name = subject(&input, &request);
        carry_out(&input, request).map_err(|error| report::failure(name, &error))
    }
}

/// The name of the file that an error would be in. What was typed is in no file.
fn subject<'a>(input: &'a Opened, request: &Request) -> Option<&'a str> {
    match request {
        Request::Summary(map)
        | Request::Searches(map)
        | Request::Show(map)
        | Request::Mend(map)
            if map.text.is_none() =>
        {
            Some(&input.part_of(map.index).name)
        }
        _ => None,
    }
}

fn carry_out(input: &Opened, request: Request) -> Result<Vec<u8>> {
    let notes = &mut Vec::new();
    match request {
        Request::Contents(()) => written(&input.contents()),
        Request::Summary(map) => written(&input.summary(&map)?),
        Request::Graph(index) => written(&input.part_of(index).project.graph_svg(notes)?),
        Request::Case(index) => written(&cases::text(input.part_of(index), index)?),
        Request::Searches(map) => written(&cases::searches(input.part_of(map.index), &map)?),
        Request::Grid(text) => written(&internal::grid(&text)?),
        Request::Edit { text, change } => written(&internal::edit(&text, change)?),
        Request::EditedFile { index, texts } => cases::edited_file(input.part_of(index), &texts),
        Request::Show(map) => written(&input.shown(&map)?.description()?),
        Request::Place { map, text, is_start } => {
            written(&input.shown(&map)?.place(&text, is_start)?)
        }
        Request::Answer { map, question, shown } => {
            let answer = input.shown(&map)?.answer(&question, shown, notes)?;
            written(&Noted { reply: answer, notes })
        }
        Request::Table { map, question, study } => {
            let listing = input.shown(&map)?.rooms(&question, &study, "json", notes)?;
            let listing: &RawValue = serde_json::from_slice(&listing).map_err(io::Error::from)?;
            written(&Noted { reply: listing, notes })
        }
        Request::Rooms { map, question, study, format } => {
            input.shown(&map)?.rooms(&question, &study, &format, notes)
        }
        Request::Picture { map, question, study, findings } => {
            Ok(input.shown(&map)?.picture(&question, study, findings)?.into())
        }
        Request::Mend(map) => written(&input.last_fixes(&map)?),
        Request::MendedFiles(mends) => written(&input.describe_mended_files(&mends)?),
        Request::MendedFile { mends, position } => input.mended_file(&mends, position),
    }
}

#[derive(Serialize)]
struct Noted<'a, T> {
    reply: T,
    notes: &'a [Note],
}

fn written(reply: &impl Serialize) -> Result<Vec<u8>> {
    Ok(serde_json::to_vec(reply).map_err(io::Error::from)?)
}
