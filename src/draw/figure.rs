//! What a picture shows: a panel for each floor, and the route and findings across the panels.

use std::collections::HashSet;

use super::panel::{FindingMark, LinkMark, Panel, RouteMarks, Shade};
use super::shading::Shading;
use crate::base::error::Result;
use crate::base::limits::PICTURE_PARTS;
use crate::base::words::{counted, with_unit};
use crate::check::Finding;
use crate::geometry::{Bounds, Point, Vector};
use crate::plan::{Art, FloorId, Place};
use crate::rooms::{Rooms, RouteBy};
use crate::route::{NoRoute, Route};

/// The view grows to take in a point beyond the map only if the point is within this many door
/// widths of the map, or within the map's longer side if that is more.
const DOORS_AROUND: f64 = 10.0;

/// A point on one panel, in that panel's coordinates.
#[derive(Clone, Copy)]
pub(super) struct Pin {
    /// The index into the figure's `panels`.
    pub(super) panel: usize,
    pub(super) at: Point,
}

/// A route through one map, and what gives the index of the panel for each of that map's floors.
pub(super) type RoutePart<'a> = (&'a Route, &'a dyn Fn(FloorId) -> usize);

pub(super) struct Figure<'a> {
    pub(super) rooms: &'a Rooms,
    pub(super) from: Place,
    pub(super) to: Option<Place>,
    pub(super) file_name: Option<String>,
    pub(super) title: Option<String>,
    /// One for each floor of the map, or for each floor on the way of a journey.
    pub(super) panels: Vec<Panel<'a>>,
    /// The one floor to draw, if not all are drawn.
    pub(super) only: Option<usize>,
    /// The view before any route widened it.
    home: Bounds,
    /// The greatest depth of any area, which is the top of the colour scale.
    pub(super) deepest: u32,
    pub(super) shading: Option<Shading>,
    /// What the legend calls the route, if there is one.
    pub(super) route_caption: Option<String>,
    /// What the legend calls the route's first point.
    pub(super) start_caption: &'static str,
    /// The route's jumps: each from the end of one leg to the start of the next.
    pub(super) hops: Vec<[Pin; 2]>,
    /// `None` unless the map was checked.
    pub(super) findings: Option<Vec<(Pin, Finding)>>,
    /// The number of the finding that is shown from close by.
    pub(super) close_up: Option<usize>,
}

impl<'a> Figure<'a> {
    pub(super) fn new(rooms: &'a Rooms, from: Place) -> Result<Self> {
        Self::with_depths(rooms, from, &rooms.area_depths(from))
    }

    /// `depths` are indexed by area.
    pub(super) fn with_depths(
        rooms: &'a Rooms,
        from: Place,
        depths: &[Option<u32>],
    ) -> Result<Self> {
        PICTURE_PARTS.check(rooms.areas().count() + rooms.door_count())?;
        let mut doors = vec![Vec::new(); rooms.floors().len()];
        for door in rooms.doors() {
            doors[door.floor.index()].push(door);
        }
        let deepest = depths.iter().flatten().copied().max().unwrap_or(0);
        let panel = |(floor, doors): (_, &Vec<_>)| Panel {
            deepest,
            digits: deepest.to_string().len(),
            ..Panel::new(rooms, floor, doors, depths)
        };
        let panels: Vec<_> = rooms.floors().zip(&doors).map(panel).collect();
        let home = Bounds::around(panels.iter().flat_map(Panel::lines).flatten());
        let mut figure = Self {
            rooms,
            from,
            to: None,
            file_name: None,
            title: rooms.plan().source.title.clone(),
            panels,
            only: None,
            home,
            deepest,
            shading: None,
            route_caption: None,
            start_caption: "start",
            hops: Vec::new(),
            findings: None,
            close_up: None,
        };
        figure.mark_links();
        let marks = figure.panels.iter().flat_map(|panel| &panel.links).map(|mark| mark.at);
        figure.home = figure.widened(home, marks.chain(figure.pin_of(from).map(|start| start.at)));
        figure.clear_route();
        Ok(figure)
    }

    fn mark_links(&mut self) {
        let rooms = self.rooms;
        let mut ends = Vec::new();
        for link in rooms.links().iter().filter(|link| !link.kind.is_walked()) {
            ends.extend([0, 1].map(|end| (link.kind, link.floors[end], link.ends[end])));
        }
        for (link, end) in rooms.plan().links.departures.iter().zip(&rooms.gateways().departures) {
            let at = end.point.filter(|_| !rooms.avoids(link.kind));
            ends.extend(at.map(|at| (link.kind, rooms.areas()[end.area].floor, at)));
        }
        let mut marked = HashSet::new();
        for (kind, floor, at) in ends {
            if marked.insert((kind, floor, at.bits())) {
                let panel = &mut self.panels[floor.index()];
                panel.links.push(LinkMark { kind, at: panel.plan_to_panel(at) });
            }
        }
    }

    /// The panels that are drawn.
    pub(super) fn shown(&self) -> &[Panel<'a>] {
        self.only.map_or(&self.panels, |panel| std::slice::from_ref(&self.panels[panel]))
    }

    /// The position of a panel among those that are [shown](Self::shown).
    pub(super) fn position_of(&self, panel: usize) -> Option<usize> {
        self.only.map_or(Some(panel), |only| (only == panel).then_some(0))
    }

    pub(super) fn show_only(&mut self, floor: FloorId) {
        self.only = self.rooms.plan().checked_floor(floor).ok().map(FloorId::index).or(self.only);
    }

    fn pin(&self, point: Point, floor: FloorId) -> Option<Pin> {
        Some(Pin { panel: floor.index(), at: self.panels.get(floor.index())?.plan_to_panel(point) })
    }

    pub(super) fn pin_of(&self, place: Place) -> Option<Pin> {
        self.pin(self.rooms.areas().point_of(place)?, self.rooms.plan().floor_of(place))
    }

    /// Grows `view` to hold these points, except those so far away that the map would shrink to a
    /// speck.
    fn widened(&self, view: Bounds, points: impl IntoIterator<Item = Point>) -> Bounds {
        let is_empty = self.panels.iter().all(|panel| panel.lines().next().is_none());
        let reach = view.longer_side().max(DOORS_AROUND * self.rooms.areas().detail());
        let nearby = view.grown(if is_empty { f64::INFINITY } else { reach });
        let spots = points.into_iter().map(|point| Bounds::around([point]));
        spots.filter(|&spot| nearby.meets(spot)).fold(view, Bounds::with)
    }

    /// Sets every panel but a close-up to the home view, widened to hold these points.
    pub(super) fn look_at(&mut self, points: impl IntoIterator<Item = Point>) {
        let view = self.widened(self.home, points);
        for panel in self.panels.iter_mut().filter(|panel| !panel.is_close_up()) {
            panel.bounds = view;
        }
    }

    fn route_marks(&mut self, pin: Pin) -> &mut RouteMarks {
        &mut self.panels[pin.panel].route_marks
    }

    fn clear_route(&mut self) {
        self.route_caption = None;
        self.start_caption = "start";
        self.hops = Vec::new();
        self.panels.iter_mut().for_each(|panel| panel.route_marks = RouteMarks::default());
        if let Some(start) = self.pin_of(self.from) {
            self.route_marks(start).start = Some(start.at);
        }
        self.look_at([]);
    }

    pub(super) fn set_route(&mut self, to: Place) {
        self.clear_route();
        self.to = Some(to);
        match (self.rooms.roomy_route(self.from, to), self.pin_of(to)) {
            (Ok(route), _) => self.show_route(&route),
            // A search that failed does not show that the destination is unreachable, so the
            // destination is not marked as cut off.
            (Err(NoRoute::Failed), _) | (Err(_), None) => {}
            (Err(_), Some(end)) => self.mark_cut_off(end),
        }
    }

    fn show_route(&mut self, route: &Route) {
        self.add_route(&[(route, &FloorId::index)]);
        let paths = self.panels.iter().map(|panel| panel.route_marks.paths.concat());
        self.look_at(paths.flatten().collect::<Vec<_>>());
    }

    /// Shows the walk from a room's farthest point to the outside, in place of the start.
    pub(super) fn set_way_out(&mut self, route: &Route, distance: f64) {
        self.clear_route();
        self.panels.iter_mut().for_each(|panel| panel.route_marks.start = None);
        self.show_route(route);
        self.route_caption =
            Some(format!("longest way out, {}", with_unit(distance, route.unit.as_deref())));
        self.start_caption = "farthest point";
    }

    pub(super) fn mark_cut_off(&mut self, end: Pin) {
        self.route_marks(end).cut_off = Some(end.at);
        self.look_at([end.at]);
    }

    /// Adds each leg and door of a route to the panel of its floor.
    pub(super) fn add_route(&mut self, parts: &[RoutePart<'_>]) {
        let mut ends = Vec::new();
        let mut doors = 0;
        for (route, panel_of) in parts {
            for leg in &route.legs {
                let index = panel_of(leg.floor);
                let panel = &mut self.panels[index];
                let path: Vec<_> =
                    leg.path.iter().map(|&point| panel.plan_to_panel(point)).collect();
                ends.extend([path[0], path[path.len() - 1]].map(|at| Pin { panel: index, at }));
                panel.route_marks.paths.push(path);
            }
            for door in &route.via {
                doors += 1;
                let panel = &mut self.panels[panel_of(door.floor)];
                panel.route_marks.stops.push((doors, panel.plan_to_panel(door.at)));
            }
        }
        let [start, ref between @ .., end] = ends[..] else { return };
        self.route_marks(start).start = Some(start.at);
        self.route_marks(end).end = Some(end.at);
        self.hops = between.as_chunks().0.to_vec();
        for (hop, letter) in between.chunks(2).zip(('a'..='z').cycle()) {
            for &pin in hop {
                self.route_marks(pin).hops.push((letter, pin.at));
            }
        }
        let mut caption = format!("route, {}", counted(doors, "door"));
        if self.rooms.walking().by == RouteBy::Distance {
            let distance = parts.iter().map(|(route, _)| route.distance).sum();
            put!(caption, ", {}", with_unit(distance, parts[0].0.unit.as_deref()));
        }
        self.route_caption = Some(caption);
    }

    pub(super) fn set_art(&mut self, art: &'a Art) {
        for panel in &mut self.panels {
            panel.backdrop = art.0.iter().find(|backdrop| backdrop.floor == panel.floor);
        }
    }

    /// Unless the values `count_everywhere`, the scale leaves out the rooms that are cut off from
    /// the start.
    pub(super) fn shade_by(&mut self, title: &str, values: &[Option<f64>], count_everywhere: bool) {
        let depths = self.rooms.area_depths(self.from);
        let rooms = self.panels.iter().flat_map(|panel| &panel.areas);
        let rooms = rooms
            .filter_map(|area| Some((area.room?, count_everywhere || depths[area.id].is_some())));
        let shading = Shading::new(title, values, rooms);
        let mut digits = 1;
        for area in self.panels.iter_mut().flat_map(|panel| &mut panel.areas) {
            let Some(value) = area.room.map(|room| shading.value(room)) else { continue };
            area.shade = value
                .filter(|&value| shading.is_on_the_scale(value))
                .map_or(Shade::Unreachable, |value| Shade::of_share(shading.share(value)));
            area.number = value.map(|value| shading.text(value));
            digits = area.number.as_ref().map_or(0, String::len).max(digits);
        }
        self.panels.iter_mut().for_each(|panel| panel.digits = digits);
        self.shading = Some(shading);
    }

    pub(super) fn set_findings(&mut self, findings: &[Finding]) {
        let pinned = findings
            .iter()
            .filter_map(|finding| Some((self.pin(finding.at, finding.floor)?, finding.clone())));
        self.findings = Some(pinned.collect());
        self.panels.iter_mut().for_each(|panel| panel.findings.clear());
        for (pin, finding) in self.findings.iter().flatten() {
            let panel = &mut self.panels[pin.panel];
            let line = finding.evidence.line.map(|line| line.map(|end| panel.plan_to_panel(end)));
            panel.findings.push(FindingMark {
                number: finding.number,
                severity: finding.severity,
                at: pin.at,
                line,
            });
        }
    }

    pub(super) fn close_in_on(&mut self, finding: &Finding) {
        self.show_only(finding.floor);
        self.close_up = Some(finding.number);
        if let Some(panel) = self.panels.get_mut(finding.floor.index()) {
            panel.close_in_on(finding);
        }
    }
}
