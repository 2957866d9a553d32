//! The other maps of an input, as a question about one map meets them.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::{MutexGuard, PoisonError};

use super::context::Context;
use super::question::PlaceRef;
use crate::base::error::{Error, Result};
use crate::base::note::{Note, NoteKind};
use crate::base::parallel;
use crate::base::select::folded;
use crate::base::spelling::OptionName;
use crate::base::words::{clipped, counted, listed};
use crate::floor::TAUT;
use crate::formats::{Atlas, Format};
use crate::plan::{Departure, Place, Ruler};
use crate::rooms::{Avoid, Rooms, RouteBy, Walking};
use crate::route::{Across, Maps};

/// Opens each of the other maps when it is first needed.
pub(super) struct OtherMaps<'a> {
    context: &'a Context,
    /// The kinds of door and link to avoid. A door's id means nothing in another map.
    avoided: Vec<Avoid>,
    /// How the first map is walked, with its ruler.
    walking: (Walking, Ruler),
    /// The maps that could not be opened, each with the cause.
    damaged: BTreeMap<usize, Error>,
    /// The maps that the search has reached, and not opened.
    passed_over: Vec<usize>,
}

impl<'a> OtherMaps<'a> {
    /// The other maps avoid what the `first` does, and are walked as it is.
    pub(super) fn new(context: &'a Context, first: &Rooms) -> Self {
        let kinds = first.avoided().iter().filter(|avoid| !matches!(avoid, Avoid::Door(_)));
        Self {
            context,
            avoided: kinds.copied().collect(),
            walking: (first.walking(), first.plan().ruler()),
            damaged: BTreeMap::new(),
            passed_over: Vec::new(),
        }
    }

    /// As [`new`](Self::new), but keeps what is known of damaged maps.
    pub(super) fn follow(&mut self, first: &Rooms) {
        let Self { avoided, walking, .. } = Self::new(self.context, first);
        self.avoided = avoided;
        self.walking = walking;
    }

    fn atlas(&self) -> Result<&'a Atlas> {
        self.context.atlas.as_deref().ok_or(Error::Internal("the input has no other map"))
    }

    fn cache(&self) -> MutexGuard<'a, HashMap<usize, (Rooms, Vec<Note>)>> {
        self.context.other_maps.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A map's rooms, without what is avoided.
    pub(super) fn rooms(&self, map: usize) -> Result<Rooms> {
        let known = self.cache().get(&map).map(|(rooms, _)| rooms.clone());
        let rooms = if let Some(rooms) = known {
            rooms
        } else {
            let mut notes = Vec::new();
            let options = &self.context.options;
            let rooms = options.rooms_of(options.parse(self.atlas()?, map)?, &mut notes)?;
            self.cache().insert(map, (rooms.clone(), notes));
            rooms
        };
        let (walking, ruler) = &self.walking;
        rooms.with(&self.avoided, walking.converted(ruler, &rooms.plan().ruler()))
    }

    /// Says which map a note is on.
    pub(super) fn note_on(&self, map: usize, note: &Note) -> Note {
        note.kind.note(format!("in `{}`: {note}", clipped(&self.context.name_of(map), 60)))
    }

    /// The notes on these maps, and one on each damaged scene that the search has met.
    pub(super) fn notes(&mut self, maps: &[usize]) -> Vec<Note> {
        self.find_more_damage();
        let mut notes = Vec::new();
        for (&map, error) in &self.damaged {
            let name = clipped(&self.context.name_of(map), 60);
            notes.push(
                NoteKind::Damaged.note(format!("`{name}` is damaged, and is left out: {error}")),
            );
        }
        for &map in maps {
            let own = self.cache().get(&map).map(|(_, notes)| notes.clone()).unwrap_or_default();
            notes.extend(own.iter().map(|note| self.note_on(map, note)));
        }
        notes
    }

    /// Reads the scenes that were passed over, and those whose links could not be read. No link is
    /// known to lead to the latter, so the search cannot have come to them.
    fn find_more_damage(&mut self) {
        let Ok(atlas) = self.atlas() else { return };
        let mut suspects = std::mem::take(&mut self.passed_over);
        if atlas.departures(self.context.index).is_some() {
            let is_unlinked =
                |&map: &usize| is_scene(atlas, map) && atlas.departures(map).is_none();
            suspects.extend((0..atlas.count()).filter(is_unlinked));
        }
        let fault = |map: usize| Some((map, atlas.parse(map).err()?));
        self.damaged.extend(parallel::map(suspects, fault).into_iter().flatten());
    }
}

impl Maps for OtherMaps<'_> {
    fn departures(&self, map: usize) -> &[Departure] {
        self.atlas().ok().and_then(|atlas| atlas.departures(map)).unwrap_or_default()
    }

    fn open(&mut self, map: usize) -> Option<Rooms> {
        if self.damaged.contains_key(&map) {
            return None;
        }
        self.rooms(map).map_err(|error| self.damaged.insert(map, error)).ok()
    }

    fn pass_over(&mut self, map: usize) {
        self.passed_over.push(map);
    }
}

fn is_scene(atlas: &Atlas, map: usize) -> bool {
    atlas.format(map) == Some(Format::Foundry)
}

/// The note for an answer that stays in one map, if that map has links to others. If they lead to a
/// place that is otherwise `cut_off` from the start, the note says so.
pub(super) fn note(
    context: &Context,
    rooms: &Rooms,
    start: Place,
    cut_off: Option<Place>,
) -> Option<Note> {
    let departures = rooms.plan().links.departures.iter();
    let others: HashSet<_> =
        departures.filter(|link| !rooms.avoids(link.kind)).map(|link| link.map).collect();
    if others.is_empty() {
        return None;
    }
    let mut message = format!(
        "stairs and teleports to {} are not followed",
        counted(others.len(), "other scene")
    );
    if let Some(option) = context.options.spelling.offered(OptionName::ToMap, &[]) {
        let maps = &mut OtherMaps::new(context, rooms);
        let wanted = [(context.index, rooms)];
        let search = Across::new(Some(maps), &wanted, rooms.landing(start).ok()?, RouteBy::Doors);
        let goal = cut_off.and_then(|to| rooms.landing(to).ok());
        if goal.is_some_and(|goal| search.stages_to(context.index, goal, TAUT).is_ok()) {
            return Some(NoteKind::NoRoute.note(format!(
                "there is a way through other scenes; to find it, name this scene with {option}"
            )));
        }
        put!(message, ", except by a route with {option}");
    }
    Some(NoteKind::Unused.note(message))
}

/// Turns the error for a name that the `searched` map lacks into advice, if other scenes have it.
pub(super) fn advised(error: Error, place: &PlaceRef, searched: usize, context: &Context) -> Error {
    let (Error::UnknownName { name, .. }, Some(text), Some(atlas), Some(option)) = (
        &error,
        place.text(),
        &context.atlas,
        context.options.spelling.offered(OptionName::ToMap, &[]),
    ) else {
        return error;
    };
    let wanted = [text, text.rsplit_once('@').map_or(text, |(name, _)| name)].map(folded);
    let title = |map: usize| format!("`{}`", clipped(&context.name_of(map), 60));
    let has_the_name = |map: usize| {
        let plan = atlas.parse(map).ok()?.plan;
        let is_there = plan.places.labels.iter().any(|label| wanted.contains(&folded(&label.name)));
        is_there.then(|| title(map))
    };
    let scenes = (0..atlas.count()).filter(|&map| map != searched && is_scene(atlas, map));
    let found: Vec<_> = parallel::map(scenes, has_the_name).into_iter().flatten().collect();
    if found.is_empty() {
        return error;
    }
    Error::Invalid(format!(
        "no place is named `{name}` in {}, but there is one in {}; {option} picks the map to go to",
        title(searched),
        listed(&found, ", and in ")
    ))
}
