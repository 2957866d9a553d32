//! An input that has been read, and its maps as the user has changed them.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::OnceLock;

use fewdoors::internal::{self, FixedFile};
use fewdoors::{
    Error, Event, Fix, FixedMap, Format, Input, Options, Project, Question, Report, Result,
    Severity, WriteMode,
};
use serde_json::{Value, json};

use crate::cases;
use crate::file_names::{name_of_edited, name_of_mended, stem};
use crate::parts::{Part, Source};
use crate::recent::Recent;
use crate::settings::{Mend, Mends, Settings};
use crate::shown::Shown;
use crate::spelling::LABELS;

pub(crate) struct Opened {
    parts: Vec<Part>,
    /// Why some of several files gave no map.
    failures: Vec<String>,
    shown: Recent<Settings, Shown>,
    /// The answers to the cases of a part, by its first index.
    answers: Recent<usize, Vec<Option<u32>>>,
    /// The mends that each map was last asked for with, and what came of them.
    mended: RefCell<HashMap<usize, (Vec<Mend>, FixedMap)>>,
}

impl Opened {
    pub(crate) fn new(source: &Source) -> Result<Self> {
        let (parts, failures) = source.parts()?;
        Ok(Self {
            parts,
            failures,
            shown: Recent::default(),
            answers: Recent::default(),
            mended: RefCell::default(),
        })
    }

    pub(crate) fn part_of(&self, index: usize) -> &Part {
        &self.parts[self.parts.partition_point(|part| part.first <= index) - 1]
    }

    fn maps(&self) -> impl Iterator<Item = (&Part, usize)> {
        self.parts.iter().flat_map(|part| (0..part.count()).map(move |own| (part, own)))
    }

    pub(crate) fn contents(&self) -> Value {
        let map = |(part, own): (&Part, usize)| {
            let atlas = part.project.atlas();
            json!({
                "title": self.title(part, own),
                "stem": stem(part, own),
                "editedName": name_of_edited(part),
                "format": atlas.format(own),
                "path": atlas.path(own),
                "first": part.first,
            })
        };
        let has_walls = |&(part, own): &(&Part, usize)| {
            let atlas = part.project.atlas();
            atlas.format(own) == Some(Format::Judge)
                || atlas.read(own).is_ok_and(|map| internal::has_walls(&map.plan))
        };
        let is_one_map = self.maps().nth(1).is_none();
        let start = self.maps().find(|map| is_one_map || has_walls(map));
        json!({
            "maps": self.maps().map(map).collect::<Value>(),
            "start": start.map_or(0, |(part, own)| part.first + own),
            "notes": self.parts.iter().flat_map(|part| &part.notes).collect::<Vec<_>>(),
            "failures": self.failures,
        })
    }

    fn title(&self, part: &Part, own: usize) -> String {
        let atlas = part.project.atlas();
        let noun = if atlas.format(own) == Some(Format::Judge) { "Case" } else { "Map" };
        match atlas.name(own) {
            Some(name) => name.to_owned(),
            None if part.count() == 1 => part.name.clone(),
            None if self.parts.len() == 1 => format!("{noun} {}", own + 1),
            None => format!("{}: {noun} {}", part.name, own + 1),
        }
    }

    /// What the list of maps says of one. Its notes are given when it is shown.
    pub(crate) fn summary(&self, settings: &Settings) -> Result<Value> {
        let part = self.part_of(settings.index);
        if let Some(text) = &settings.text {
            return Ok(json!({"doors": cases::answer(text)?}));
        }
        if part.project.atlas().format(0) == Some(Format::Judge) {
            let answers = self.answers.get(&part.first, || cases::answers(part))?;
            return Ok(json!({"doors": answers[settings.index - part.first]}));
        }
        let (project, own) = self.project(settings)?;
        let notes = &mut Vec::new();
        let map = project.open(own, notes)?;
        let Report { findings, notes, .. } = map.view(&Question::default(), notes)?.check(notes)?;
        let errors = findings.iter().filter(|finding| finding.severity == Severity::Error).count();
        let has_walls = internal::has_walls(map.plan());
        Ok(
            json!({"errors": errors, "warnings": findings.len() - errors, "hasWalls": has_walls, "isPartial": !notes.is_empty()}),
        )
    }

    pub(crate) fn shown(&self, settings: &Settings) -> Result<Rc<Shown>> {
        self.shown.get(settings, || {
            let (project, own) = self.project(settings)?;
            Shown::new(&project, own)
        })
    }

    /// The project that has a map as the user has changed it, and the map's index in that.
    fn project(&self, settings: &Settings) -> Result<(Project, usize)> {
        let part = self.part_of(settings.index);
        let (project, own) = match &settings.text {
            Some(text) => {
                let mut options = Options::default();
                options.input_format = Some(Format::Judge);
                options.spelling = LABELS;
                (Project::new(Input::stream("", text.as_bytes()), options, &mut Vec::new())?, 0)
            }
            None => (self.with_mends(part, &settings.mends)?, settings.index - part.first),
        };
        Ok((settings.trial.apply_to(&project, own)?, own))
    }

    fn with_mends(&self, part: &Part, mends: &Mends) -> Result<Project> {
        let mut fixed = Vec::new();
        for (&index, own_mends) in mends.range(part.first..part.first + part.count()) {
            fixed.extend(self.mend(index, own_mends)?);
        }
        Ok(internal::with_fixes(&part.project, fixed))
    }

    /// A map after these mends, if there are any. Those that it has had already are not made again.
    fn mend(&self, index: usize, mends: &[Mend]) -> Result<Option<FixedMap>> {
        let part = self.part_of(index);
        let known =
            self.mended.borrow().get(&index).filter(|(made, _)| mends.starts_with(made)).cloned();
        let (made, mut fixed) = known.map_or((0, None), |(made, fixed)| (made.len(), Some(fixed)));
        for Mend { trial, numbers } in &mends[made..] {
            let project = internal::with_fixes(&part.project, fixed);
            fixed = Some(fix(&trial.apply_to(&project, index - part.first)?, numbers)?);
        }
        if let Some(fixed) = &fixed {
            self.mended.borrow_mut().insert(index, (mends.to_vec(), fixed.clone()));
        }
        Ok(fixed)
    }

    /// What the last of a map's mends did about each of its findings.
    pub(crate) fn last_fixes(&self, Settings { index, mends, .. }: &Settings) -> Result<Value> {
        let fixed = self.mend(*index, mends.get(index).map_or(&[], Vec::as_slice))?;
        let fix = |fix: &Fix| json!({"number": fix.number, "isMade": fix.obstacle.is_none(), "text": fix.to_string()});
        Ok(fixed.iter().flat_map(|fixed| &fixed.repair.fixes).map(fix).collect())
    }

    /// Each file that holds some of the mends, with the part that it is of and that part's mended
    /// project.
    fn mended_files(&self, mends: &Mends) -> Result<Vec<(&Part, Project, FixedFile)>> {
        let mut files = Vec::new();
        for part in &self.parts {
            let project = self.with_mends(part, mends)?;
            files.extend(
                FixedFile::all_of(&project).into_iter().map(|file| (part, project.clone(), file)),
            );
        }
        Ok(files)
    }

    pub(crate) fn describe_mended_files(&self, mends: &Mends) -> Result<Value> {
        let describe = |(part, _, file): (&Part, Project, FixedFile)| {
            let maps: Vec<_> = file.maps().iter().map(|own| part.first + own).collect();
            json!({"name": name_of_mended(part, &file), "maps": maps, "isWhole": matches!(file, FixedFile::Whole(_))})
        };
        Ok(self.mended_files(mends)?.into_iter().map(describe).collect())
    }

    /// The file at this position among those that are [described](Self::describe_mended_files).
    pub(crate) fn mended_file(&self, mends: &Mends, position: usize) -> Result<Vec<u8>> {
        let files = self.mended_files(mends)?;
        let (_, project, file) =
            files.get(position).ok_or(Error::Internal("a mended file has gone"))?;
        file.bytes(project)
    }
}

/// Fixes the findings of these numbers in the map that is selected.
fn fix(project: &Project, numbers: &[usize]) -> Result<FixedMap> {
    let failure = OnceLock::new();
    let listener = |event: Event<'_>| {
        if let Event::Error { error, .. } = event {
            failure.get_or_init(|| error.to_string());
        }
    };
    let fixed =
        project.fix(&Question::default(), numbers, WriteMode::DryRun, &listener)?.maps.pop();
    fixed.ok_or_else(|| Error::Invalid(failure.into_inner().unwrap_or_default()))
}
