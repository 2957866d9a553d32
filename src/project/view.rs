//! A map as one question sees it, and the answers to that question.

use std::io::Write;
use std::sync::Arc;

use super::baseline::Comparison;
use super::context::Context;
use super::other_maps;
use super::question::PlaceRef;
use super::walk_notes;
use crate::base::error::{Error, Result};
use crate::base::note::{self, Note, NoteKind};
use crate::base::spelling::OptionName;
use crate::base::words::clipped;
use crate::check::{Finding, Report};
use crate::plan::Place;
use crate::report::{self, Layout, Listing};
use crate::rooms::Rooms;
use crate::route::{NoRoute, Route};
use crate::space_syntax::Analysis;

/// A map from one start, with some doors and links avoided: what
/// [`OpenedMap::view`](crate::OpenedMap::view) gives. It shares the map's rooms, so it is cheap.
#[derive(Clone, Debug)]
pub struct View {
    pub(super) rooms: Rooms,
    pub(super) start: Place,
    pub(super) context: Arc<Context>,
}

impl View {
    /// The rooms, without the doors and links that are avoided.
    #[must_use]
    pub fn rooms(&self) -> &Rooms {
        &self.rooms
    }

    /// The place that routes start from, and that depths are counted from.
    #[must_use]
    pub fn start(&self) -> Place {
        self.start
    }

    /// The place `to`, or else the target of a judge case.
    ///
    /// # Errors
    /// As [`Rooms::place`], or [`Error::Invalid`] for a name that only other scenes have.
    pub fn destination(&self, to: Option<&PlaceRef>) -> Result<Option<Place>> {
        match to {
            Some(to) => {
                let place = to.on(&self.rooms);
                place.map(Some).map_err(|error| {
                    other_maps::advised(error, to, self.context.index, &self.context)
                })
            }
            None => Ok(self.rooms.target()),
        }
    }

    /// The fewest doors from the start to a place, as [`Rooms::fewest_doors`] counts them.
    pub fn fewest_doors(&self, to: Place, notes: &mut Vec<Note>) -> Option<u32> {
        let doors = self.rooms.fewest_doors(self.start, to);
        notes.extend(self.note_on_other_maps(doors.is_none().then_some(to)));
        doors
    }

    /// The route from the start to a place, as [`Rooms::route`] finds it.
    ///
    /// # Errors
    /// The reason why there is none.
    pub fn route(&self, to: Place, notes: &mut Vec<Note>) -> Result<Route, NoRoute> {
        let route = self.rooms.route(self.start, to);
        notes.extend(self.notes_on_outcome(to, &route));
        route
    }

    pub(super) fn notes_on_outcome(&self, to: Place, route: &Result<Route, NoRoute>) -> Vec<Note> {
        let mut notes = Vec::from_iter(self.note_on_other_maps(route.is_err().then_some(to)));
        notes.extend(route.iter().flat_map(|route| self.notes_on(route)));
        if *route == Err(NoRoute::Floors) {
            notes.push(NoteKind::NoRoute.note(format!(
                "where the map does not mark its stairs, {} joins two places",
                self.context.options.spelling.of(OptionName::Link)
            )));
        }
        notes
    }

    pub(super) fn notes_on(&self, route: &Route) -> Vec<Note> {
        let on_walking =
            walk_notes::on_routes(&self.rooms, &[route], &[], self.context.options.spelling);
        self.note_on_undrawn_ground(route).into_iter().chain(on_walking).collect()
    }

    fn note_on_undrawn_ground(&self, route: &Route) -> Option<Note> {
        let links = route.links.iter().map(|taken| taken.link.rooms);
        let passed = route.via.iter().map(|door| door.rooms).chain(links).flatten();
        let ground = passed.filter_map(|id| self.rooms.room(id)).find(|room| room.is_undrawn())?;
        Some(NoteKind::Assumed.note(format!(
            "the route crosses ground that is not drawn, on the floor `{}`; it is taken for a corridor that the plan leaves out",
            clipped(self.rooms.floor_name(ground.floor())?, 40)
        )))
    }

    /// The rooms with their depths, and with the measures of an `analysis` if one is given.
    ///
    /// # Errors
    /// As [`Rooms::analyse`], which explains `progress`.
    pub fn listing(
        &self,
        analysis: Option<Analysis>,
        progress: &(dyn Fn(f64) + Sync),
        notes: &mut Vec<Note>,
    ) -> Result<Listing<'_>> {
        notes.extend(self.note_on_solid_start());
        notes.extend(self.note_on_other_maps(None));
        let listing = Listing::new(&self.rooms, self.start);
        match analysis {
            Some(analysis) => listing.with_analysis(analysis, progress),
            None => Ok(listing),
        }
    }

    /// As [`listing`](Self::listing), with each room's [way out](Rooms::ways_out) too, in the
    /// columns `exit_distance`, `exit_door` and `ways_out`.
    ///
    /// # Errors
    /// As [`listing`](Self::listing) and [`Rooms::ways_out`].
    pub fn listing_with_exits(
        &self,
        analysis: Option<Analysis>,
        progress: &(dyn Fn(f64) + Sync),
        notes: &mut Vec<Note>,
    ) -> Result<Listing<'_>> {
        let listing = self.listing(analysis, progress, notes)?.with_exits()?;
        notes.extend(walk_notes::on_exits(&self.rooms, &listing, self.context.options.spelling));
        Ok(listing)
    }

    /// Writes the doors and links, and how many rooms each chokepoint cuts off from the start.
    ///
    /// # Errors
    /// As [`report::doors`](crate::report::doors()).
    pub fn write_doors(
        &self,
        output: &mut dyn Write,
        layout: Layout,
        notes: &mut Vec<Note>,
    ) -> Result<()> {
        notes.extend(self.note_on_solid_start());
        notes.extend(self.note_on_other_maps(None));
        report::doors(output, layout, &self.rooms, self.start)
    }

    /// What [`Rooms::check`] finds, except the findings that the [`Options`](crate::Options) leave
    /// out.
    ///
    /// # Errors
    /// As [`Rooms::check`].
    pub fn check(&self, notes: &mut Vec<Note>) -> Result<Report> {
        let Context { title, atlas, options, .. } = &*self.context;
        let known_map = options.baseline.pair(std::slice::from_ref(title))[0];
        let (report, comparison) = self.check_against(known_map, notes)?;
        let baseline = options.baseline.tally(&[comparison], false);
        let one_of = atlas.as_ref().map(|atlas| (title.clone(), atlas.count()));
        Ok(Report { one_of, baseline, ..report })
    }

    /// `known_map` is the index of this map in the baseline.
    pub(super) fn check_against(
        &self,
        known_map: Option<usize>,
        notes: &mut Vec<Note>,
    ) -> Result<(Report, Comparison)> {
        let options = &self.context.options;
        let first_note = notes.len();
        let mut report = self.rooms.check_noting(self.start, options.spelling, notes)?;
        report.notes = note::messages(notes[first_note..].to_vec());
        let is_wanted = |finding: &Finding| {
            options.severity.is_none_or(|least_sure| finding.severity <= least_sure)
                && !options.ignore.contains(&finding.kind)
        };
        let comparison =
            options.baseline.remove_known(known_map, &mut report.findings, &self.rooms, &is_wanted);
        Ok((report, comparison))
    }

    /// Says that links to other maps are not followed, or that they lead to a place that is
    /// otherwise `cut_off`.
    pub(super) fn note_on_other_maps(&self, cut_off: Option<Place>) -> Option<Note> {
        other_maps::note(&self.context, &self.rooms, self.start, cut_off)
    }

    pub(super) fn note_on_solid_start(&self) -> Option<Note> {
        let has_no_depths = self.rooms.depths(self.start).iter().all(Option::is_none);
        has_no_depths
            .then(|| NoteKind::Start.note("the start is in solid ground, so no room has a depth"))
    }
}

/// The finding that has this number in the report.
pub(super) fn numbered(findings: &[Finding], number: usize) -> Result<&Finding> {
    findings.iter().find(|finding| finding.number == number).ok_or_else(|| {
        Error::Invalid(format!("there is no finding {number}; the map has {}", findings.len()))
    })
}
