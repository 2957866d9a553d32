//! The picture of a journey: one figure, with panels from the figures of several maps.

use super::figure::{Figure, RoutePart};
use super::names::label;
use super::{html, svg, terminal};
use crate::base::error::{Error, Result};
use crate::base::limits::FLOORS;
use crate::plan::{FloorId, Place};
use crate::route::{Journey, NoRoute, Route, Visited};

/// A picture of a [`Journey`], with a panel for each floor on the way. Rooms are shaded by the
/// fewest doors from the start, through any of the maps.
#[must_use]
pub struct JourneyPicture<'a>(Figure<'a>);

/// A floor of one of the journey's maps, which is given by its position in `Journey::maps`.
type MapFloor = (usize, FloorId);

impl<'a> JourneyPicture<'a> {
    /// `depths` has the depth of each area, for each of the journey's maps.
    pub(crate) fn new(journey: &'a Journey, depths: &[Vec<Option<u32>>]) -> Result<Self> {
        let routes = journey.roomy_routes().map_err(|_| Error::Internal(NoRoute::FAILURE))?;
        let floors = floors_on_the_way(journey, &routes);
        FLOORS.check(floors.len())?;
        let mut figures = Vec::new();
        for (position, depths) in depths.iter().enumerate() {
            figures.push(figure_of_map(journey, position, depths, &routes)?);
        }

        let mut spare: Vec<Vec<_>> = Vec::new();
        for figure in &mut figures {
            spare.push(figure.panels.drain(..).map(Some).collect());
        }
        let deepest = figures.iter().map(|figure| figure.deepest).max().unwrap_or(0);
        let mut figure = figures.swap_remove(0);
        figure.deepest = deepest;
        for &(position, floor) in &floors {
            let Some(mut panel) = spare[position][floor.index()].take() else { continue };
            let map = label(&journey.maps[position].name);
            panel.heading =
                Some(panel.heading.map_or(map.clone(), |floor| format!("{map}: {floor}")));
            panel.deepest = deepest;
            figure.panels.push(panel);
        }

        let panel_of = |position: usize| {
            let floors = &floors;
            move |floor| floors.iter().position(|&own| own == (position, floor)).unwrap_or(0)
        };
        let lookups: Vec<_> = routes.iter().map(|&(position, _)| panel_of(position)).collect();
        let parts = routes.iter().zip(&lookups);
        figure.add_route(
            &parts.map(|((_, route), lookup)| (route, lookup as _)).collect::<Vec<RoutePart<'_>>>(),
        );
        let goal = &journey.maps[journey.position_of(journey.to.0)];
        if goal.index != journey.maps[0].index {
            figure.title = Some(format!("{} to {}", journey.maps[0].name, goal.name));
        }
        Ok(Self(figure))
    }

    /// Labels each room with its id too.
    pub fn with_room_ids(mut self) -> Self {
        self.0.panels.iter_mut().for_each(|panel| panel.shows_ids = true);
        self
    }

    /// As [`Picture::svg`](crate::Picture::svg).
    #[must_use]
    pub fn svg(&self) -> String {
        svg::document(&self.0)
    }

    /// The [`svg`](Self::svg) as a PNG file. It needs the feature `png`.
    ///
    /// # Errors
    /// [`Error::Io`] if the picture cannot be rendered.
    #[cfg(feature = "png")]
    pub fn png(&self) -> Result<Vec<u8>> {
        Ok(super::png::render(&self.svg())?)
    }

    /// A page that shows the [`svg`](Self::svg). Unlike the page of one map, it answers no clicks.
    #[must_use]
    pub fn html(&self) -> String {
        html::still_page(self.0.title.as_deref().unwrap_or("Route"), &self.svg())
    }

    /// As [`Picture::text`](crate::Picture::text).
    #[must_use]
    pub fn text(&self, columns: usize, rows: usize, colour: bool) -> String {
        terminal::text(&self.0, columns, rows, colour)
    }
}

/// The floors that the route is on, in order. With no route, those of the start and the
/// destination.
fn floors_on_the_way(journey: &Journey, routes: &[(usize, Route)]) -> Vec<MapFloor> {
    let mut visits = Vec::new();
    for (position, route) in routes {
        visits.extend(route.legs.iter().map(|leg| (*position, leg.floor)));
    }
    if routes.is_empty() {
        for (position, place) in
            [(0, journey.from), (journey.position_of(journey.to.0), journey.to.1)]
        {
            let plan = journey.maps[position].rooms.plan();
            visits.push((
                position,
                plan.checked_floor(plan.floor_of(place)).unwrap_or(plan.geometry.main),
            ));
        }
    }
    let mut floors = Vec::new();
    for floor in visits {
        if !floors.contains(&floor) {
            floors.push(floor);
        }
    }
    floors
}

/// The figure of one of the journey's maps, in a view that holds the route.
fn figure_of_map<'a>(
    journey: &'a Journey,
    position: usize,
    depths: &[Option<u32>],
    routes: &[(usize, Route)],
) -> Result<Figure<'a>> {
    let Visited { index, rooms, art, .. } = &journey.maps[position];
    let from = if position == 0 { journey.from } else { Place::OUTSIDE };
    let mut figure = Figure::with_depths(rooms, from, depths)?;
    if let Some(art) = art {
        figure.set_art(art);
    }
    let mut points = Vec::new();
    for leg in routes.iter().filter(|(own, _)| *own == position).flat_map(|(_, route)| &route.legs)
    {
        let panel = &figure.panels[leg.floor.index()];
        points.extend(leg.path.iter().map(|&point| panel.plan_to_panel(point)));
    }
    figure.look_at(points);
    let (goal, to) = journey.to;
    if let Some(end) = figure.pin_of(to).filter(|_| routes.is_empty() && goal == *index) {
        figure.mark_cut_off(end);
    }
    Ok(figure)
}
