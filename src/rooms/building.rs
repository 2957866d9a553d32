//! What there is to say of a building once its rooms are known.

use std::collections::HashSet;

use super::area::Ground;
use super::plan_rooms::Rooms;
use super::room::Room;
use crate::base::note::{Note, NoteKind};
use crate::base::sort::grouped_by_key;
use crate::base::spelling::{OptionName, Spelling};
use crate::base::words::{counted, listed};
use crate::geometry::BoxTree;
use crate::graph::AreaId;
use crate::plan::{BuildingFacts, Rival, Space, Subject, Survey};

/// The search for rooms that touch gives up after comparing this many pairs of edges.
const MOST_PAIRS: usize = 20_000_000;

/// A door that could nearly as well be read as joining other rooms.
pub(crate) struct DoubtfulDoor<'a> {
    pub(crate) rival: &'a Rival,
    /// The rooms that it joins, and those that its rival would, by their representative areas.
    pub(crate) sides: [[AreaId; 2]; 2],
}

impl Rooms {
    /// One for each pair of rooms that such doors join, so that a double door counts once.
    pub(crate) fn doubtful_doors(&self) -> Vec<DoubtfulDoor<'_>> {
        let areas = self.areas();
        let rivals = &self.plan().building.rivals;
        let places = rivals.iter().flat_map(|rival| {
            rival
                .sides
                .as_flattened()
                .iter()
                .map(|&side| self.plan().place(Some(side), rival.floor))
        });
        let found = areas.at_places(&places.collect::<Vec<_>>());
        let mut doubtful = Vec::new();
        for (rival, &sides) in rivals.iter().zip(found.as_chunks().0) {
            let [a, b, c, d] = sides.map(|side| areas.representative(side));
            let are_rooms = [c, d].iter().all(|&side| areas[side].id.is_some());
            if are_rooms && c != d && [[a, b], [b, a]].iter().all(|taken| *taken != [c, d]) {
                doubtful.push(DoubtfulDoor { rival, sides: [[a, b], [c, d]] });
            }
        }
        let mut seen = HashSet::new();
        doubtful
            .retain(|&DoubtfulDoor { sides: [[a, b], _], .. }| seen.insert([a.min(b), a.max(b)]));
        doubtful
    }

    pub(super) fn notes_on_building(&self, spelling: Spelling) -> Vec<Note> {
        let Some(survey) = self.plan().building.survey else { return Vec::new() };
        let touching = self.cuts_off_a_touching_room(survey).then(|| {
            NoteKind::Assumed.note(format!(
                "some rooms that are cut off touch rooms that are not; if no wall is between outlines that touch, give {}",
                spelling.with_values(OptionName::Touching, &["open"])
            ))
        });
        self.summary(survey).into_iter().chain(touching).collect()
    }

    /// A note that counts what was read. There is none for a plan of plain lines on one floor.
    fn summary(&self, survey: Survey) -> Option<Note> {
        let building = &self.plan().building;
        let doubtful = self.doubtful_doors().len();
        let floors = self.floors().len();
        if building.spaces.is_empty() && building.strays.is_empty() && doubtful == 0 && floors == 1
        {
            return None;
        }
        let mut note = format!(
            "read {}, {} and {}",
            counted(self.iter().filter(|room| !room.is_bare()).count(), "room"),
            counted(self.door_count(), "door"),
            counted(floors, "floor")
        );
        if survey.inferred_links > 0 {
            let links = counted(survey.inferred_links, "link");
            put!(note, "; inferred {links} where stairs or lifts overlap");
        }
        let is_undrawn = |&room: &_| self.room(room).is_some_and(Room::is_undrawn);
        let undrawn = self.doors().iter().filter(|door| door.rooms.iter().any(is_undrawn)).count();
        if undrawn > 0 {
            put!(
                note,
                "; ground that is not drawn is behind {} off the main floor",
                counted(undrawn, "door")
            );
        }
        if let Some(left_out) = left_out(building) {
            put!(note, "; {left_out}, which `check` lists");
        }
        if doubtful > 0 {
            let doors = counted(doubtful, "doubtful door");
            put!(note, "; {doors} might join other rooms, which `check` lists");
        }
        Some(NoteKind::Summary.note(note))
    }

    /// Whether some room that has no way from the start shares half a door's width of its outline
    /// with a room that has one.
    fn cuts_off_a_touching_room(&self, Survey { touch, door, .. }: Survey) -> bool {
        let spaces = &self.plan().building.spaces;
        if spaces.is_empty() {
            return false;
        }
        let depths = self.area_depths(self.start());
        let mut areas = self.areas.iter().zip(&depths);
        if areas.all(|(area, depth)| area.space.is_none() || depth.is_some()) {
            return false;
        }
        let is_cut_off = |&(_, area): &(&Space, AreaId)| depths[area].is_none();
        let mut pairs = 0_usize;
        for floor in spaces.chunk_by(|a, b| a.floor == b.floor) {
            let places = floor.iter().map(|space| self.plan().place(Some(space.at), space.floor));
            let areas = self.areas.at_places(&places.collect::<Vec<_>>());
            let rooms = floor
                .iter()
                .zip(areas)
                .filter(|&(_, area)| self.areas[area].ground == Ground::Room);
            let (cut_off, reached): (Vec<_>, Vec<_>) = rooms.partition(is_cut_off);
            if cut_off.is_empty() {
                continue;
            }
            let tree = BoxTree::new(reached.iter().map(|(space, _)| space.outline.bounds));
            for (Space { outline, .. }, _) in cut_off {
                for other in tree.meeting(outline.bounds.grown(touch)) {
                    let other = &reached[other].0.outline;
                    pairs = pairs.saturating_add(outline.pairs_of_edges(other));
                    if pairs > MOST_PAIRS {
                        return false;
                    } else if outline.shared_length(other, touch) >= door / 2.0 {
                        return true;
                    }
                }
            }
        }
        false
    }
}

/// Counts the spaces that are left out, by their cause, and the doors and stairs that joined
/// nothing.
fn left_out(BuildingFacts { strays, omissions, .. }: &BuildingFacts) -> Option<String> {
    let mut spaces = Vec::new();
    let mut doors = strays.len();
    let mut stairs = 0;
    for omission in omissions {
        match &omission.subject {
            Subject::Space(cause) => spaces.push((cause, ())),
            Subject::Door => doors += 1,
            Subject::Stair => stairs += 1,
        }
    }
    let spaces = grouped_by_key(spaces).into_iter();
    let spaces: Vec<_> =
        spaces.map(|(cause, all)| format!("{} {cause}", counted(all.len(), "space"))).collect();
    let idle = [(doors, "door"), (stairs, "stair")].into_iter().filter(|&(count, _)| count > 0);
    let idle: Vec<_> = idle.map(|(count, noun)| counted(count, noun)).collect();
    let mut clauses = Vec::new();
    if !spaces.is_empty() {
        clauses.push(format!("left out {}", listed(&spaces, ", ")));
    }
    if !idle.is_empty() {
        clauses.push(format!("{} joined nothing", idle.join(" and ")));
    }
    (!clauses.is_empty()).then(|| clauses.join(", and "))
}
