//! One map with its rooms found, and what is asked of it.

use std::collections::BTreeSet;

use fewdoors::internal::{self, Answer, Drawing, Spot};
use fewdoors::report::{self, Layout};
use fewdoors::{
    Analysis, Avoid, DoorId, LinkKind, Note, NoteKind, OpenedMap, PictureOptions, Place, Project,
    Result, RouteBy, View,
};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    /// Tells the page what share of a long job is done.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(done: f64);
}

/// The two places that are picked, what is shut, and how to walk. Maps are known by their indices
/// in their project.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Question {
    /// With none, it is the map's own start.
    from: Option<Spot>,
    to: Option<Spot>,
    /// The map that `to` is in. With none, the route stays in this map.
    to_map: Option<usize>,
    shut: Vec<u32>,
    kinds: Vec<String>,
    by: RouteBy,
    min_width: Option<f64>,
    stair_length: Option<f64>,
}

/// What is measured, and the column that the map is shaded by.
#[derive(Deserialize)]
pub(crate) struct Study {
    analysis: Analysis,
    exits: bool,
    shade: Option<String>,
}

impl Question {
    fn to(&self) -> Result<Option<Place>> {
        self.to.map(Spot::place).transpose()
    }
}

/// All that the page needs to draw a map.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Description {
    drawing: Drawing,
    target: Option<Spot>,
    gap: f64,
    unit: Option<String>,
    kinds: BTreeSet<&'static str>,
    notes: Vec<Note>,
    notes_on_check: Vec<Note>,
    unchecked: Option<String>,
    has_walls: bool,
    can_fix: bool,
}

pub(crate) struct Shown {
    map: OpenedMap,
    /// The map's index in its project.
    index: usize,
    can_fix: bool,
    /// The notes from reading it.
    notes: Vec<Note>,
}

impl Shown {
    pub(crate) fn new(project: &Project, index: usize) -> Result<Self> {
        let mut notes = Vec::new();
        let map = internal::with_options(project, |options| options.art = true)
            .open(index, &mut notes)?;
        Ok(Self { map, index, can_fix: internal::is_fixable(project, index), notes })
    }

    /// Findings are for the map's own start, with every door open.
    fn own_view(&self, notes: &mut Vec<Note>) -> Result<View> {
        self.map.view(&fewdoors::Question::default(), notes)
    }

    pub(crate) fn description(&self) -> Result<Description> {
        let mut notes = self.notes.clone();
        // A note on the start comes with each answer that is from there.
        let view = self.own_view(&mut Vec::new())?;
        let mut notes_on_picture = Vec::new();
        let drawn =
            view.picture(&PictureOptions::default(), &report_progress, &mut notes_on_picture)?;
        // The others are on a question, or say that there is no art, which no one asked for.
        notes.extend(notes_on_picture.into_iter().filter(|note| note.kind == NoteKind::Damaged));

        let mut notes_on_check = Vec::new();
        let check = view.check(&mut notes_on_check);
        let findings = check.as_ref().map_or(&[][..], |report| &report.findings);
        let rooms = view.rooms();
        let doors = rooms.doors().iter().map(|door| door.kind.name());
        let kinds: BTreeSet<_> =
            doors.chain(internal::link_kinds(rooms).map(LinkKind::name)).collect();
        Ok(Description {
            drawing: internal::drawing(&drawn.picture.with_findings(findings)),
            target: rooms.target().map(|target| Spot::of(rooms, target)),
            gap: self.map.plan().gap(),
            unit: rooms.unit(),
            kinds,
            notes,
            notes_on_check,
            unchecked: check.err().map(|error| error.to_string()),
            has_walls: internal::has_walls(self.map.plan()),
            can_fix: self.can_fix,
        })
    }

    fn view(&self, asked: &Question, notes: &mut Vec<Note>) -> Result<View> {
        let mut question = fewdoors::Question::default();
        question.start = asked.from.map(Spot::place).transpose()?.map(Into::into);
        question.avoid = asked.kinds.iter().map(|kind| kind.parse()).collect::<Result<_>>()?;
        // A new gap or a mend may have taken away a door that was shut.
        let doors = self.map.rooms().doors().iter().map(|door| door.id);
        question.avoid.extend(doors.filter(|DoorId(id)| asked.shut.contains(id)).map(Avoid::Door));
        question.walking.by = asked.by;
        question.walking.min_width = asked.min_width;
        question.walking.stair_length = asked.stair_length;
        self.map.view(&question, notes)
    }

    /// For a destination that another scene has, the error says how to go there.
    pub(crate) fn place(&self, text: &str, is_start: bool) -> Result<Option<Spot>> {
        let place = if is_start {
            Some(self.map.rooms().place(text)?)
        } else {
            self.own_view(&mut Vec::new())?.destination(Some(&text.into()))?
        };
        Ok(place.map(|place| Spot::of(self.map.rooms(), place)))
    }

    /// The answer as it is seen in another map that is `shown`, or else in this one.
    pub(crate) fn answer(
        &self,
        question: &Question,
        shown: Option<usize>,
        notes: &mut Vec<Note>,
    ) -> Result<Answer> {
        let view = self.view(question, notes)?;
        let to = question.to()?;
        if question.to_map.is_none() && shown.is_none() {
            return Ok(internal::answer(&view, to, notes));
        }
        let goal = question.to_map.unwrap_or(self.index);
        let answer = internal::answer_across(
            &view,
            shown.unwrap_or(self.index),
            to.map(|to| (goal, to)),
            notes,
        );
        notes.retain(|note| note.kind != NoteKind::NoArt);
        answer
    }

    /// The output of `rooms --measures`.
    pub(crate) fn rooms(
        &self,
        question: &Question,
        study: &Study,
        format: &str,
        notes: &mut Vec<Note>,
    ) -> Result<Vec<u8>> {
        let layout = match format {
            "csv" => Layout::Csv,
            "geojson" => Layout::GeoJson,
            _ => Layout::Json,
        };
        let view = self.view(question, notes)?;
        let list = if study.exits { View::listing_with_exits } else { View::listing };
        let listing = list(&view, Some(study.analysis), &report_progress, notes)?;
        let mut file = Vec::new();
        report::rooms(&mut file, layout, &listing)?;
        Ok(file)
    }

    /// The SVG of `draw`.
    pub(crate) fn picture(
        &self,
        question: &Question,
        study: Study,
        has_findings: bool,
    ) -> Result<String> {
        let notes = &mut Vec::new();
        let view = self.view(question, notes)?;
        if let (Some(map), Some(to)) = (question.to_map, question.to()?) {
            let journey = view.journey(&(map + 1).to_string(), &to.into(), notes)?;
            return Ok(view.journey_picture(&journey, notes)?.svg());
        }
        let findings =
            if has_findings { self.own_view(notes)?.check(notes)?.findings } else { Vec::new() };
        let mut options = PictureOptions::default();
        options.to = question.to()?;
        options.shade = study.shade;
        options.analysis = study.analysis;
        options.ids = !findings.is_empty();
        Ok(view.picture(&options, &report_progress, notes)?.picture.with_findings(&findings).svg())
    }
}
