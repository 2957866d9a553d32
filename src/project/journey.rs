//! Routes from one map of an input to another.

use super::context::Artwork;
use super::other_maps::{OtherMaps, advised};
use super::question::PlaceRef;
use super::view::View;
use super::walk_notes;
use crate::base::error::{Error, Result};
use crate::base::note::{Note, NoteKind};
use crate::base::select;
use crate::draw::JourneyPicture;
use crate::floor::TAUT;
use crate::plan::Place;
use crate::rooms::{Avoid, Rooms, RouteBy, Walking};
use crate::route::{Across, Journey, Maps, NoRoute, Stage, Visited};

impl View {
    /// The route from the start to a place in a `map` of the same input, through any of its scenes.
    /// The map is given as [`Options::select`](crate::Options::select) is, and may be this one.
    ///
    /// A scene's rooms are found only when the search reaches it. Kinds of door and link are
    /// avoided in every scene, but door ids and [`Options::link`](crate::Options::link) are for
    /// this one.
    ///
    /// # Errors
    /// As [`Atlas::find`](crate::Atlas::find), [`Project::open`](crate::Project::open) and
    /// [`Rooms::place`], for the destination. A damaged scene on the way only gets a note.
    pub fn journey(&self, map: &str, to: &PlaceRef, notes: &mut Vec<Note>) -> Result<Journey> {
        let context = &*self.context;
        let goal = match &context.atlas {
            Some(atlas) => atlas.find(map)?,
            None => select::pick(Some(map), 1, &[context.title.name.as_deref()])?,
        };
        let mut others = OtherMaps::new(context, &self.rooms);
        let goal_rooms =
            if goal == context.index { self.rooms.clone() } else { others.rooms(goal)? };
        let to = (goal, to.on(&goal_rooms).map_err(|error| advised(error, to, goal, context))?);

        let stages = match self.stages(&self.rooms, &mut others, to) {
            Err(NoRoute::Maps) => Err(self.obstacle(&mut others, to)?),
            stages => stages,
        };
        let mut indices = vec![context.index];
        for map in stages.iter().flatten().map(|stage| stage.map).chain([goal]) {
            if !indices.contains(&map) {
                indices.push(map);
            }
        }
        notes.extend(others.notes(&indices));
        let routes: Vec<_> = stages.iter().flatten().map(|stage| &stage.route).collect();
        let between: Vec<_> =
            stages.iter().flatten().filter_map(|stage| Some(stage.onward.as_ref()?.kind)).collect();
        notes.extend(walk_notes::on_routes(
            &self.rooms,
            &routes,
            &between,
            context.options.spelling,
        ));
        others.follow(&self.rooms);
        let maps = indices.into_iter().filter_map(|map| self.visited(map, &mut others, notes));
        Ok(Journey { stages, maps: maps.collect(), from: self.start, to })
    }

    /// `rooms` are this map's, and avoid what the `others` do.
    fn stages(
        &self,
        rooms: &Rooms,
        others: &mut OtherMaps<'_>,
        (goal, to): (usize, Place),
    ) -> Result<Vec<Stage>, NoRoute> {
        let own = self.context.index;
        let goal_rooms = if goal == own { Some(rooms.clone()) } else { others.open(goal) };
        let goal_rooms = goal_rooms.ok_or(NoRoute::Failed)?;
        let wanted = [(own, rooms), (goal, &goal_rooms)];
        let search =
            Across::new(Some(others), &wanted, rooms.landing(self.start)?, rooms.walking().by);
        search.stages_to(goal, goal_rooms.landing(to)?, TAUT)
    }

    /// Why no way leads to a place. It allows narrow doors, then avoided doors, and then avoided
    /// links too, and blames the first that opens a way.
    fn obstacle(&self, others: &mut OtherMaps<'_>, to: (usize, Place)) -> Result<NoRoute> {
        let mut links = self.rooms.avoided().to_vec();
        links.retain(|avoid| matches!(avoid, Avoid::Link(_)));
        for (kept, cause) in [
            (self.rooms.avoided(), NoRoute::NarrowDoors),
            (&links[..], NoRoute::AvoidedDoors),
            (&[], NoRoute::AvoidedLinks),
        ] {
            if self.rooms.shuts(kept, Walking::default()) {
                continue;
            }
            let rooms = self.rooms.with(kept, Walking::default())?;
            others.follow(&rooms);
            if self.stages(&rooms, others, to).is_ok() {
                return Ok(cause);
            }
        }
        let within = self.rooms.route(self.start, to.1).err();
        Ok(within.filter(|_| to.0 == self.context.index).unwrap_or(NoRoute::Maps))
    }

    fn visited(
        &self,
        index: usize,
        others: &mut OtherMaps<'_>,
        notes: &mut Vec<Note>,
    ) -> Option<Visited> {
        let context = &*self.context;
        let (rooms, artwork) = match &context.atlas {
            Some(atlas) if index != context.index => {
                (others.open(index)?, Artwork::of(atlas, index, &context.options))
            }
            _ => (self.rooms.clone(), context.artwork.clone()),
        };
        notes.extend(artwork.note().map(|note| others.note_on(index, &note)));
        Some(Visited { index, name: context.name_of(index), rooms, art: artwork.loaded().cloned() })
    }

    /// Draws a journey that this view gave, over the art of its maps if
    /// [`Options::art`](crate::Options::art) is set.
    ///
    /// # Errors
    /// As [`Picture::new`](crate::Picture::new).
    pub fn journey_picture<'a>(
        &self,
        journey: &'a Journey,
        notes: &mut Vec<Note>,
    ) -> Result<JourneyPicture<'a>> {
        match journey.stages() {
            Err(NoRoute::Failed) => return Err(Error::Internal(NoRoute::FAILURE)),
            Err(cause) => notes.push(NoteKind::NoRoute.note(format!("no route: {cause}"))),
            Ok(_) => {}
        }
        let others = &mut OtherMaps::new(&self.context, &self.rooms);
        let wanted: Vec<_> = journey.maps.iter().map(|map| (map.index, &map.rooms)).collect();
        let start = self.rooms.landing(journey.from);
        let mut search =
            start.map(|start| Across::new(Some(others), &wanted, start, RouteBy::Doors));
        let depths = |map: &Visited| match &mut search {
            Ok(search) => search.depths(map.index),
            Err(_) => vec![None; map.rooms.areas().count()],
        };
        JourneyPicture::new(journey, &journey.maps.iter().map(depths).collect::<Vec<_>>())
    }
}
