//! Crops a panel to the surroundings of one finding.

use std::collections::BTreeMap;

use super::panel::{Panel, WallEnd, clip_line};
use crate::check::Finding;
use crate::geometry::{Bounds, Point, Vector};
use crate::plan::Role;

/// A close-up of a leak extends `GAPS_AROUND` times the leak's width to each side, clamped to
/// between `LEAST_DOORS_AROUND` and `MOST_DOORS_AROUND` door widths. A leak of two pixels is then
/// plain to see, and so is where it is.
const GAPS_AROUND: f64 = 10.0;
const LEAST_DOORS_AROUND: f64 = 0.1;
const MOST_DOORS_AROUND: f64 = 1.5;

impl Panel<'_> {
    pub(super) fn uncropped(&self) -> &Self {
        self.before_cropping.as_deref().unwrap_or(self)
    }

    pub(super) fn close_in_on(&mut self, finding: &Finding) {
        self.before_cropping = Some(Box::new(self.uncropped().clone()));
        let view = self.view_of(finding);
        let is_in_view = |point: Point| view.depth_of(point) >= 0.0;
        let plan = self.rooms.plan();
        let mut ends = BTreeMap::new();
        // The walls are taken from the plan, since the mesh has lost those that lie under doors.
        self.walls.clear();
        for segment in &plan.geometry.floors[self.floor.index()].segments {
            let line = segment.ends.map(|end| self.plan_to_panel(end));
            if let Role::Wall(_) = segment.role
                && let Some(visible) = clip_line(view, line)
            {
                self.walls.push((plan.sight(segment.role), visible));
            }
            for at in line.into_iter().filter(|&end| is_in_view(end)) {
                let end = ends.entry(at.bits());
                end.and_modify(|end: &mut WallEnd| end.is_loose = false)
                    .or_insert(WallEnd { at, is_loose: true });
            }
        }
        let doors = self.doors.iter_mut().map(|door| &mut door.lines);
        let others = [
            &mut self.patches,
            &mut self.fences,
            &mut self.one_way_walls,
            &mut self.open_boundaries,
        ];
        for lines in others.into_iter().chain(doors) {
            *lines = lines.iter().filter_map(|&line| clip_line(view, line)).collect();
        }
        self.doors.retain(|door| !door.lines.is_empty());
        self.areas.retain(|area| view.meets(Bounds::around(area.rings.iter().flatten().copied())));
        self.shut_doors.retain(|door| is_in_view(door.at));
        self.links.retain(|link| is_in_view(link.at));
        self.findings.retain(|finding| is_in_view(finding.at));
        self.route_marks.start = self.route_marks.start.filter(|&start| is_in_view(start));
        self.bounds = view;
        self.wall_ends = Some(ends.into_values().collect());
    }

    /// The box that a close-up of this finding shows.
    pub(super) fn view_of(&self, finding: &Finding) -> Bounds {
        let spot = Bounds::around([self.plan_to_panel(finding.at)]);
        let width = finding
            .evidence
            .line
            .map(|[a, b]| self.plan_to_panel(a).distance(self.plan_to_panel(b)));
        match (width, finding.door) {
            // A leak.
            (Some(width), None) => {
                let doors = (GAPS_AROUND * width / self.detail)
                    .clamp(LEAST_DOORS_AROUND, MOST_DOORS_AROUND);
                spot.grown((doors * self.detail).max(width))
            }
            // A blocked door.
            (Some(width), Some(_)) => spot.grown(width.max(MOST_DOORS_AROUND * self.detail)),
            // A bypassed door.
            (None, Some(_)) => spot.grown(3.0 * MOST_DOORS_AROUND * self.detail),
            // Unreachable rooms, or a stray door: all the rooms concerned.
            (None, None) => {
                let areas = self.areas.iter().filter(|area| {
                    area.room.is_some_and(|room| finding.rooms.contains(&room.id()))
                });
                let corners = areas.flat_map(|area| area.rings.iter().flatten().copied());
                Bounds::around(corners.chain([spot.low])).grown(MOST_DOORS_AROUND * self.detail)
            }
        }
    }
}
