//! The map that is shown, and what is asked of it.

use fewdoors::report::{self, Layout, Listing};
use fewdoors::web::{self, Spot};
use fewdoors::{
    Analysis, Art, Avoid, DoorId, Error, Finding, Format, Map, MapReader, Picture, Place, Repair,
    Result, Rooms,
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::input::Input;
use crate::report_progress;

/// Which map, and what is changed in it.
#[derive(Deserialize)]
pub(crate) struct Settings {
    index: usize,
    gap: Option<f64>,
    stairs: Vec<[Spot; 2]>,
    /// The numbers of the findings to mend.
    mend: Vec<usize>,
}

#[derive(Deserialize)]
pub(crate) struct Question {
    from: Spot,
    to: Option<Spot>,
    shut: Vec<u32>,
    kinds: Vec<String>,
}

/// Which measures are taken.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Study {
    choice: bool,
    radius: Option<u32>,
    no_outside: bool,
}

pub(crate) struct Shown {
    pub(crate) rooms: Rooms,
    findings: Vec<Finding>,
    art: Option<Art>,
    repair: Option<Repair>,
    /// Whether it is one of the files of a folder or a zip.
    is_within: bool,
}

impl Settings {
    /// Also gives its findings. A map that is too dense to check can still be shown.
    fn survey(&self, map: &mut Map) -> Result<(Rooms, Vec<Finding>)> {
        if let Some(gap) = self.gap {
            map.plan.set_gap(gap)?;
        }
        let mut rooms = Rooms::new(&map.plan)?;
        map.notes.extend(rooms.notes());
        for [a, b] in &self.stairs {
            rooms.link(a.place()?, b.place()?)?;
        }
        let (findings, notes) = match rooms.check(rooms.start()) {
            Ok(report) => (report.findings, report.notes),
            Err(error) => (Vec::new(), vec![format!("it was not checked: {error}")]),
        };
        map.notes.extend(notes);
        Ok((rooms, findings))
    }
}

impl Shown {
    /// Also gives all that the page needs to show it.
    pub(crate) fn new(Input { atlas, .. }: &Input, settings: &Settings) -> Result<(Self, Value)> {
        let (index, mut map) = (settings.index, atlas.read(settings.index)?);
        let (mut rooms, mut findings) = settings.survey(&mut map)?;
        let mut repair = None;
        if !settings.mend.is_empty() {
            findings.retain(|finding| settings.mend.contains(&finding.number));
            let mended = repair.insert(atlas.mend(index, &rooms, &findings)?);
            map = MapReader::new().format(map.format).read(mended.json().as_bytes())?;
            (rooms, findings) = settings.survey(&mut map)?;
        }
        let shown = Self {
            rooms,
            findings,
            art: atlas.art(index).ok(),
            repair,
            is_within: atlas.path(index).is_some(),
        };
        let rooms = &shown.rooms;
        let mut kinds: Vec<_> = rooms
            .doors()
            .iter()
            .map(|door| door.kind.name())
            .chain(rooms.links().iter().map(|link| link.kind.name()))
            .collect();
        kinds.sort_unstable();
        kinds.dedup();
        let reply = json!({
            "drawing": web::drawing(&shown.draw(rooms.start())?.with_findings(&shown.findings)),
            "start": Spot::of(rooms, rooms.start()),
            "target": rooms.target().map(|target| Spot::of(rooms, target)),
            "gap": map.plan.gap(),
            "kinds": kinds,
            "notes": map.notes,
            "canMend": matches!(map.format, Format::Foundry | Format::Uvtt),
            "repair": shown.repair.as_ref().map(|repair| json!({"changes": repair.changes, "leftOut": repair.left_out, "errorsLeft": repair.errors_left})),
        });
        Ok((shown, reply))
    }

    fn draw(&self, from: Place) -> Result<Picture<'_>> {
        Ok(self.art.iter().fold(Picture::new(&self.rooms, from)?, Picture::with_art))
    }

    /// Shuts what a question shuts, and gives its two places.
    pub(crate) fn pose(
        &mut self,
        Question { from, to, shut, kinds }: &Question,
    ) -> Result<(Place, Option<Place>)> {
        let doors = shut.iter().map(|&id| Ok(Avoid::Door(DoorId(id))));
        self.rooms.avoid(
            &kinds.iter().map(|kind| kind.parse()).chain(doors).collect::<Result<Vec<_>>>()?,
        )?;
        Ok((from.place()?, to.map(Spot::place).transpose()?))
    }

    fn listing(&self, from: Place, study: Study) -> Result<Listing<'_>> {
        let mut analysis = Analysis::default();
        (analysis.choice, analysis.radius, analysis.no_outside) =
            (study.choice, study.radius, study.no_outside);
        Listing::new(&self.rooms, from).with_analysis(analysis, report_progress)
    }

    /// The output of `rooms --measures`.
    pub(crate) fn list(
        &mut self,
        question: &Question,
        study: Study,
        format: &str,
    ) -> Result<Vec<u8>> {
        let layout = match format {
            "csv" => Layout::Csv,
            "geojson" => Layout::GeoJson,
            _ => Layout::Json,
        };
        let ((from, _), mut file) = (self.pose(question)?, Vec::new());
        report::rooms(&mut file, layout, &self.listing(from, study)?).map(|()| file)
    }

    pub(crate) fn picture(
        &mut self,
        question: &Question,
        study: Study,
        shade: Option<&str>,
        has_findings: bool,
    ) -> Result<String> {
        let (from, to) = self.pose(question)?;
        let mut picture = to.into_iter().fold(self.draw(from)?, Picture::with_route_to);
        if let Some(column) = shade {
            picture = picture.with_shading(
                &column.replace('_', " "),
                &self.listing(from, study)?.column(column).unwrap_or_default(),
            );
        }
        if has_findings && !self.findings.is_empty() {
            picture = picture.with_findings(&self.findings).with_room_ids();
        }
        Ok(picture.svg())
    }

    /// What `fix -o` writes.
    pub(crate) fn mended_file(&self) -> Result<Vec<u8>> {
        let repair = self.repair.as_ref().ok_or(Error::Internal("nothing was mended"))?;
        if self.is_within {
            Ok(format!("{}\n", repair.json()).into_bytes())
        } else {
            Repair::file(std::slice::from_ref(repair))
        }
    }
}
