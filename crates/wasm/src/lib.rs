//! The library, as the app's worker calls it. `web/protocol.d.ts` describes each request and its reply.

mod input;
mod picked;
mod shown;

use fewdoors::judge::Explanation;
use fewdoors::web::{self, Change, Spot};
use fewdoors::{Error, Result, report};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use input::{Input, Source};
use shown::{Question, Settings, Shown, Study};

#[wasm_bindgen]
extern "C" {
    /// Tells the page what share of a long job is done.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(done: f64);
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    Open(Source),
    Tally(usize),
    Solve(()),
    Case(usize),
    Searches(usize),
    Edit { text: String, change: Option<Change> },
    Show(Settings),
    Place(String),
    Answer(Question),
    Rooms { question: Question, study: Study, format: String },
    Picture { question: Question, study: Study, shade: Option<String>, findings: bool },
    Mended(()),
}

/// The input that is open, and the map of it that is shown. A request that fails changes neither.
#[wasm_bindgen]
#[derive(Default)]
pub struct Session {
    input: Option<Input>,
    shown: Option<Shown>,
}

#[wasm_bindgen]
impl Session {
    /// One with nothing open.
    #[wasm_bindgen(constructor)]
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Answers a request in JSON, with JSON or with a file.
    ///
    /// # Errors
    /// The message that the command would give.
    pub fn reply(&mut self, request: &str) -> Result<Vec<u8>, String> {
        let request = serde_json::from_str(request).map_err(|error| error.to_string())?;
        let name = match &request {
            Request::Open(source) => Some(source.name.clone()),
            Request::Edit { .. } | Request::Place(_) => None,
            _ => self.input.as_ref().map(|input| input.source.name.clone()),
        };
        self.carry_out(request).map_err(|error| report::failure(name.as_deref(), &error))
    }
}

impl Session {
    fn input(&self) -> Result<&Input> {
        self.input.as_ref().ok_or(Error::Internal("no input is open"))
    }

    fn shown(&mut self) -> Result<&mut Shown> {
        self.shown.as_mut().ok_or(Error::Internal("no map is shown"))
    }

    fn carry_out(&mut self, request: Request) -> Result<Vec<u8>> {
        let reply: Value = match request {
            Request::Open(source) => {
                let input = Input::open(source)?;
                self.shown = None;
                self.input.insert(input).contents()
            }
            Request::Tally(index) => self.input()?.tally(index)?,
            Request::Solve(()) => self.input()?.answers()?,
            Request::Case(index) => web::edit(&self.input()?.case(index)?.to_string(), None)?,
            Request::Searches(index) => {
                web::searches(&Explanation::new(&self.input()?.case(index)?)?)?
            }
            Request::Edit { text, change } => web::edit(&text, change)?,
            Request::Show(settings) => {
                let (shown, reply) = Shown::new(self.input()?, &settings)?;
                self.shown = Some(shown);
                reply
            }
            Request::Place(text) => {
                let rooms = &self.shown()?.rooms;
                json!(Spot::of(rooms, rooms.place(&text)?))
            }
            Request::Answer(question) => {
                let shown = self.shown()?;
                let (from, to) = shown.pose(&question)?;
                web::answer(&shown.rooms, from, to)
            }
            Request::Rooms { question, study, format } => {
                return self.shown()?.list(&question, study, &format);
            }
            Request::Picture { question, study, shade, findings } => {
                return self
                    .shown()?
                    .picture(&question, study, shade.as_deref(), findings)
                    .map(String::into_bytes);
            }
            Request::Mended(()) => return self.shown()?.mended_file(),
        };
        Ok(reply.to_string().into_bytes())
    }
}
