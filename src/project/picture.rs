//! The picture of a view.

use super::view::{View, numbered};
use super::walk_notes;
use crate::base::error::{Error, Result};
use crate::base::note::{Note, NoteKind};
use crate::base::words::clipped;
use crate::check::Finding;
use crate::draw::Picture;
use crate::plan::Place;
use crate::report::Listing;
use crate::rooms::{RouteBy, Walking};
use crate::route::{NoRoute, WayOut};
use crate::space_syntax::Analysis;

/// What a picture shows besides the rooms and their depths. These are the options of `draw`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PictureOptions {
    /// The route to this place is drawn.
    pub to: Option<Place>,
    /// Only the floor of this name is drawn.
    pub floor: Option<String>,
    /// Whether the findings of a check are ringed and numbered.
    pub findings: bool,
    /// The picture is a close-up of the finding that has this number.
    pub finding: Option<usize>,
    /// Whether each room is labelled with its id. Ids are always shown when findings are drawn.
    pub ids: bool,
    /// The rooms are shaded by this one of [`Listing::column_names`], in place of their depth. With
    /// `exit_distance` and no `to`, the longest way out is drawn.
    pub shade: Option<String>,
    /// The `radius` and `no_outside` of the measure that `shade` names. Its `choice` is ignored.
    pub analysis: Analysis,
}

/// A picture, and what was found while it was made.
#[non_exhaustive]
pub struct Drawn<'a> {
    /// The picture, ready for any medium.
    pub picture: Picture<'a>,
    /// The findings that it shows.
    pub findings: Vec<Finding>,
    /// Why it shows no route, if one was asked for.
    pub no_route: Option<NoRoute>,
}

impl View {
    /// Draws the map, over its art if [`Options::art`](crate::Options::art) is set.
    ///
    /// # Errors
    /// As [`Picture::new`], [`check`](Self::check) and [`listing`](Self::listing);
    /// [`Error::Invalid`] if there is no such floor, finding or column.
    pub fn picture(
        &self,
        options: &PictureOptions,
        progress: &(dyn Fn(f64) + Sync),
        notes: &mut Vec<Note>,
    ) -> Result<Drawn<'_>> {
        notes.extend(self.context.artwork.note());
        notes.extend(self.note_on_solid_start());
        let mut picture = Picture::new(&self.rooms, self.start)?;
        match options.shade.as_deref() {
            None | Some("depth") => {}
            Some(column) if Listing::is_of_exits(column) => {
                picture = self.shaded_by_exits(picture, column, notes)?;
            }
            Some(column) => {
                let (title, values) = self.shading(column, options.analysis, progress)?;
                picture = picture.with_shading(&title, &values);
            }
        }
        if let Some(name) = &options.floor {
            picture = picture.with_only_floor(self.rooms.floor(name)?);
        }
        let mut no_route = None;
        if let Some(to) = options.to {
            let route = self.rooms.route(self.start, to);
            notes.extend(route.iter().flat_map(|route| self.notes_on(route)));
            no_route = route.err();
            picture = picture.with_route_to(to);
        }
        match no_route {
            Some(NoRoute::Failed) => return Err(Error::Internal(NoRoute::FAILURE)),
            Some(cause) => notes.push(NoteKind::NoRoute.note(format!("no route: {cause}"))),
            None => {}
        }
        notes.extend(self.note_on_other_maps(options.to.filter(|_| no_route.is_some())));

        let mut findings = Vec::new();
        if options.findings || options.finding.is_some() {
            findings = self.check(notes)?.findings;
            picture = picture.with_findings(&findings);
        }
        if let Some(number) = options.finding {
            findings = vec![numbered(&findings, number)?.clone()];
            picture = picture.with_lone_close_up(&findings[0]);
        }
        if options.ids || !findings.is_empty() {
            picture = picture.with_room_ids();
        }
        if let Some(name) = &self.context.file_name {
            picture = picture.with_file_name(name);
        }
        if let Some(art) = self.context.artwork.loaded() {
            picture = picture.with_art(art);
        }
        Ok(Drawn { picture, findings, no_route })
    }

    /// A picture that is shaded by `exit_distance` also gets the longest way out.
    fn shaded_by_exits<'a>(
        &self,
        picture: Picture<'a>,
        column: &str,
        notes: &mut Vec<Note>,
    ) -> Result<Picture<'a>> {
        let listing = Listing::new(&self.rooms, self.start).with_exits()?;
        notes.extend(walk_notes::on_exits(&self.rooms, &listing, self.context.options.spelling));
        let values = listing.column(column).unwrap_or_default();
        let mut title = column.replace('_', " ");
        let worst = listing.worst_room().filter(|_| column == "exit_distance");
        let Some((_, WayOut { distance: Some(distance), farthest: Some((at, floor)), .. })) = worst
        else {
            return Ok(picture.with_shading_everywhere(&title, &values));
        };
        if let Some(unit) = self.rooms.unit() {
            put!(title, " in {unit}");
        }
        let by_distance = Walking { by: RouteBy::Distance, ..self.rooms.walking() };
        let rooms = self.rooms.with(self.rooms.avoided(), by_distance)?;
        let route = rooms.roomy_route(rooms.plan().place(Some(at), floor), Place::OUTSIDE);
        let route = route.map_err(|_| Error::Internal(NoRoute::FAILURE))?;
        Ok(picture.with_shading_everywhere(&title, &values).with_way_out(&route, distance))
    }

    /// What the key calls a column, and the column's value for each room.
    fn shading(
        &self,
        column: &str,
        analysis: Analysis,
        progress: &(dyn Fn(f64) + Sync),
    ) -> Result<(String, Vec<Option<f64>>)> {
        if Listing::column_names().all(|name| name != column) {
            return Err(Error::Invalid(format!(
                "there is no column `{}` to shade by; the columns are {}",
                clipped(column, 40),
                Listing::column_names().collect::<Vec<_>>().join(", ")
            )));
        }
        let listing = Listing::new(&self.rooms, self.start);
        if let Some(values) = listing.column(column) {
            return Ok((column.to_owned(), values));
        }
        let analysis = Analysis { choice: column == "choice", ..analysis };
        let values = listing.with_analysis(analysis, progress)?.column(column);
        Ok((title_of_measure(column, analysis), values.unwrap_or_default()))
    }
}

/// Such as `mean depth R3, without the outside`.
fn title_of_measure(column: &str, analysis: Analysis) -> String {
    let mut title = column.replace('_', " ");
    if let Some(radius) = analysis.radius {
        put!(title, " R{radius}");
    }
    if analysis.no_outside {
        title.push_str(", without the outside");
    }
    title
}
