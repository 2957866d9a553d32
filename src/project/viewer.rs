//! The answers that the app's viewer shows.

use super::other_maps::OtherMaps;
use super::view::View;
use crate::base::error::Result;
use crate::base::note::Note;
use crate::draw::viewer_data::{Answer, Located};
use crate::plan::Place;
use crate::rooms::RouteBy;
use crate::route::Across;

/// The depths and any route, within the view's own map.
pub fn answer(view: &View, to: Option<Place>, notes: &mut Vec<Note>) -> Answer {
    let route = to.map(|to| (to, view.rooms.roomy_route(view.start, to)));
    match &route {
        Some((to, route)) => notes.extend(view.notes_on_outcome(*to, route)),
        None => notes.extend(view.note_on_other_maps(None)),
    }
    Answer::within(&view.rooms, view.start, route)
}

/// The depths in the `shown` map, and any route to a place in the map of some index. Both go
/// through any maps of the input.
///
/// # Errors
/// As [`View::journey`].
pub fn answer_across(
    view: &View,
    shown: usize,
    to: Option<(usize, Place)>,
    notes: &mut Vec<Note>,
) -> Result<Answer> {
    let own = view.context.index;
    let others = &mut OtherMaps::new(&view.context, &view.rooms);
    let rooms = if shown == own { view.rooms.clone() } else { others.rooms(shown)? };
    let depths = match view.rooms.landing(view.start) {
        Ok(start) => {
            let wanted = [(own, &view.rooms), (shown, &rooms)];
            Across::new(Some(others), &wanted, start, RouteBy::Doors).depths(shown)
        }
        Err(_) => vec![None; rooms.areas().count()],
    };
    let from = Located::new(&view.rooms, view.start, (own != shown).then_some(own));
    let answer = Answer::of_depths(&rooms, from, depths);
    let Some((map, to)) = to else { return Ok(answer) };
    let journey = view.journey(&(map + 1).to_string(), &to.into(), notes)?;
    Ok(answer.with_journey(&journey, shown))
}
