//! The rule that places a door: **of all its readings, the one that best fits a wall**.
//!
//! A [reading](super::readings) *fits* where it lies in or beside a wall, which is then cut, or
//! where it fills a [drawn opening](super::drawn_opening). A fit scores 1 if at least half of the
//! door is in the wall, and loses 1 for each 0.2 m that the door is off the wall. The constants
//! below add the rest. A fit that scores nearly as well as the best is a *rival*.

use super::door_box::{DoorBox, Form};
use super::drawn_opening::DrawnOpening;
use super::readings::{Neighbours, Readings, WideDoor};
use super::storey::Storey;
use super::surroundings::Surroundings;
use super::wall_opening::WallOpening;
use crate::base::error::Result;
use crate::base::sort::CompactSort;
use crate::geometry::{Point, Vector};

/// What a drawn opening adds, by how many jambs it has. A break in a wall is there for a door, but
/// any corridor has a wall on each side.
const FOR_JAMBS: [f64; 3] = [-0.25, 0.3, 0.4];

/// What is added if the whole door is in the wall.
const FOR_ALL_OF_IT: f64 = 0.1;

/// What is added if the wall has a room's outline on both faces.
const FOR_TWO_ROOMS: f64 = 0.06;

/// What is added if the leaf is read as part of a wider door.
const FOR_NEIGHBOURS: f64 = 0.15;

/// A rival scores at most this much less than the best fit.
const NEARLY: f64 = 0.1;

/// A door that spans a partition opens the wall on both sides of it, if each opening is wider than
/// this fraction of the median door.
const WIDE: f64 = 0.6;

struct Fit {
    openings: Vec<WallOpening>,
    score: f64,
}

/// Where a leaf stands. With no opening, it joins nothing.
#[derive(Default)]
pub(super) struct Placement {
    pub(super) openings: Vec<WallOpening>,
    /// The widest opening of each rival.
    pub(super) rivals: Vec<WallOpening>,
}

impl Storey {
    pub(super) fn place(&self, leaf: &Readings, neighbours: &Neighbours) -> Result<Placement> {
        let mut fits = Vec::new();
        for &reading in leaf {
            fits.extend(self.fits(reading)?);
            if let Some(wide) = neighbours.wide_door(self, reading)? {
                let wide_fits = self.fits(wide.door_box)?.into_iter();
                fits.extend(wide_fits.filter_map(|fit| self.own_part(fit, &wide)));
            }
        }
        fits.compact_sort_by(|a, b| b.score.total_cmp(&a.score));
        let mut fits = fits.into_iter();
        let Some(best) = fits.next() else { return self.as_drawn(leaf) };
        let rivals = fits.take_while(|fit| fit.score >= best.score - NEARLY);
        let rivals = rivals.filter_map(|fit| fit.openings.into_iter().next()).collect();
        Ok(Placement { openings: best.openings, rivals })
    }

    fn fits(&self, door_box: DoorBox) -> Result<Vec<Fit>> {
        let reach = self.sizes.reach();
        let is_point = door_box.form == Form::Point;
        // A point does not show how wide its door is, nor which leaf of a double door it marks.
        let beyond = match (is_point, self.has_drawn_walls) {
            (true, true) => 1.5 * door_box.width,
            (true, false) => 0.0,
            (false, _) => reach,
        };
        let fit = |openings: Vec<WallOpening>, offset: f64, extra: f64| {
            let share = openings.iter().map(WallOpening::width).sum::<f64>() / door_box.width;
            let held = (2.0 * share).min(1.0) + FOR_ALL_OF_IT * share.min(1.0);
            let rooms = if openings[0].outlines > 1 { FOR_TWO_ROOMS } else { 0.0 };
            Fit { score: held + rooms + extra - offset / reach, openings }
        };
        let around = Surroundings::new(self, door_box, beyond)?;
        let mut fits = Vec::new();
        let mut openings = around.openings()?;
        openings.compact_sort_by(|a, b| b.width().total_cmp(&a.width()));
        if is_point {
            for opening in openings {
                let aside = opening.threshold.map(|end| door_box.local(end).x);
                let offset = opening.offset.hypot(aside[0].max(-aside[1]).max(0.0));
                fits.push(fit(vec![opening], offset, 0.0));
            }
        } else if let Some(offset) = openings.first().map(|widest| widest.offset) {
            let is_wide = |opening: &WallOpening| opening.width() > WIDE * self.sizes.door;
            openings.truncate(openings.partition_point(is_wide).max(1));
            fits.push(fit(openings, offset, 0.0));
        }
        let drawn = if beyond > 0.0 { around.drawn_openings(beyond)? } else { Vec::new() };
        for DrawnOpening { openings, jambs, offset, slack } in drawn {
            let slack = if is_point && jambs > 0 { 0.0 } else { slack };
            if slack <= 2.0 * reach {
                fits.push(fit(openings, offset + slack, FOR_JAMBS[jambs]));
            }
        }
        Ok(fits)
    }

    /// The part of a wide door's fit that belongs to one leaf. Each leaf cuts the whole opening,
    /// and has its own stretch of the threshold.
    fn own_part(&self, Fit { mut openings, score }: Fit, wide: &WideDoor) -> Option<Fit> {
        openings.retain_mut(|opening| {
            let ends @ [from, to] = opening.threshold;
            let [start, end] = ends.map(|end| wide.door_box.local(end).x);
            let at = |x: f64| from.towards(to, (x - start) / (end - start));
            let [low, high] = wide.own;
            opening.threshold =
                [if low > start { at(low) } else { from }, if high < end { at(high) } else { to }];
            high.min(end) - low.max(start) > self.sizes.gap().min((high - low) / 2.0)
        });
        (!openings.is_empty()).then_some(Fit { openings, score: score + FOR_NEIGHBOURS })
    }

    /// A line or a rectangle that fits no wall stays where it is drawn. But among rooms that are
    /// outlines, it bounds nothing unless it meets a wall.
    fn as_drawn(&self, leaf: &Readings) -> Result<Placement> {
        let is_plain = |reading: &&DoorBox| reading.form == Form::Line || reading.depth > 0.0;
        let Some(ends) = leaf.first().filter(is_plain).map(DoorBox::ends) else {
            return Ok(Placement::default());
        };
        let bounds_something = self.rooms.is_empty() || self.meets_a_wall(ends)?;
        let openings = Vec::from_iter(bounds_something.then(|| WallOpening::of_line(ends)));
        Ok(Placement { openings, rivals: Vec::new() })
    }

    /// Places one segment of an open boundary, which may be long. Every wall along it is cut. Where
    /// no wall runs along it, it stays as a line, which divides the room that it is in.
    pub(super) fn place_boundary(&self, line: DoorBox) -> Result<Vec<WallOpening>> {
        let least = WIDE * self.sizes.door;
        let mut openings = Surroundings::new(self, line, 0.0)?.openings()?;
        // A boundary that is drawn a little too long must not open the wall that its tip lies on.
        openings.retain(|opening| opening.width() > least.min(line.width / 2.0));
        if openings.is_empty() {
            let drawn = Surroundings::new(self, line, self.sizes.reach())?;
            let drawn =
                drawn.drawn_openings(self.sizes.reach())?.into_iter().find(|drawn| drawn.jambs > 0);
            return Ok(drawn
                .map_or_else(|| vec![WallOpening::of_line(line.ends())], |drawn| drawn.openings));
        }
        let start = |opening: &WallOpening| line.local(opening.threshold[0]).x;
        openings.compact_sort_by(|a, b| start(a).total_cmp(&start(b)));
        let [from, to] = line.ends();
        let mut stops: Vec<Point> = vec![from];
        stops.extend(openings.iter().flat_map(|opening| opening.threshold).chain([to]));
        let rests = stops.as_chunks().0.iter().filter(|[a, b]| a.distance(*b) > least);
        openings.extend(rests.copied().map(WallOpening::of_line));
        Ok(openings)
    }
}
