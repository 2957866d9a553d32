//! A map with its rooms found, from which each question gets its view.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::context::Context;
use super::question::Question;
use super::view::View;
use super::walk_notes;
use crate::base::error::Result;
use crate::base::note::{Note, NoteKind};
use crate::base::spelling::OptionName;
use crate::formats::ParsedPlan;
use crate::plan::{Place, Plan};
use crate::rooms::{Room, Rooms};

/// One map of a [`Project`](crate::Project), with its rooms found. No question changes it, so many
/// threads can ask at once.
#[derive(Debug)]
pub struct OpenedMap {
    rooms: Rooms,
    context: Arc<Context>,
    /// Finding the map's own start takes a search, so that is done once, when it is first needed.
    own_start: OnceLock<(Place, Option<Note>)>,
    /// The rooms of the last view that avoided something. The next view often avoids the same.
    last_avoiding: Mutex<Option<Rooms>>,
}

impl OpenedMap {
    pub(super) fn new(parsed: ParsedPlan, context: Context, notes: &mut Vec<Note>) -> Result<Self> {
        let options = &context.options;
        let mut rooms = options.rooms_of(parsed, notes)?;
        for [a, b] in &options.link {
            rooms.link(a.on(&rooms)?, b.on(&rooms)?)?;
        }
        Ok(Self {
            rooms,
            context: context.into(),
            own_start: OnceLock::new(),
            last_avoiding: Mutex::new(None),
        })
    }

    /// Its rooms, with every door open.
    #[must_use]
    pub fn rooms(&self) -> &Rooms {
        &self.rooms
    }

    /// Its name, if it has one.
    #[must_use]
    pub fn name(&self) -> Option<&str> {
        self.context.title.name.as_deref()
    }

    /// The plan that the rooms were found in.
    #[must_use]
    pub fn plan(&self) -> &Plan {
        self.rooms.plan()
    }

    /// The map as one question sees it. O(rooms + doors + links) at most.
    ///
    /// # Errors
    /// As [`Rooms::avoid`], [`Rooms::set_walking`] and [`Rooms::place`].
    pub fn view(&self, question: &Question, notes: &mut Vec<Note>) -> Result<View> {
        let rooms = self.rooms_for(question)?;
        notes.extend(walk_notes::on_widths(&rooms));
        let start = match &question.start {
            Some(start) => start.on(&rooms)?,
            None => self.own_start(notes),
        };
        Ok(View { rooms, start, context: Arc::clone(&self.context) })
    }

    fn rooms_for(&self, Question { avoid, walking, .. }: &Question) -> Result<Rooms> {
        if self.rooms.shuts(avoid, *walking) {
            return self.rooms.with(avoid, *walking);
        }
        let last = || self.last_avoiding.lock().unwrap_or_else(PoisonError::into_inner);
        let known = last().clone();
        let rooms = known.as_ref().unwrap_or(&self.rooms).with(avoid, *walking)?;
        *last() = Some(rooms.clone());
        Ok(rooms)
    }

    fn own_start(&self, notes: &mut Vec<Note>) -> Place {
        let (start, note) = self.own_start.get_or_init(|| match self.rooms.fallback_start() {
            Some(room) => (room.place(), Some(self.note_on_start(room))),
            None => (self.rooms.start(), None),
        });
        notes.extend(note.clone());
        *start
    }

    fn note_on_start(&self, room: Room<'_>) -> Note {
        let mut place = format!("room {}", room.id());
        if let Some(name) = room.name() {
            put!(place, " ({name})");
        }
        put!(place, " at {}", room.at());
        if let Some(floor) = self.rooms.floor_name(room.floor())
            && self.rooms.floors().len() > 1
        {
            put!(place, "@{floor}");
        }
        let has_exits = self.rooms.doors().iter().any(|door| door.one_way);
        NoteKind::Start.note(format!(
            "no door leads {}, so the start is the largest room with a door, {place}; {} picks another",
            if has_exits { "in from outside" } else { "outside" },
            self.context.options.spelling.of(OptionName::Start)
        ))
    }
}
