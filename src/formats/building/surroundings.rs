//! The walls around a door, in the door's local coordinates, and cross-sections of them.
//!
//! A ray is cast across the door, and *hits* the lines that draw the walls: one for a thin wall,
//! and two or more for a thick one. Hits with only wall between them are one *section*.

use super::door_box::{DoorBox, Form};
use super::storey::{Backing, Storey};
use crate::base::error::{Error, Result};
use crate::base::sort::CompactSort;
use crate::geometry::{Point, Vector, narrowed};

/// A wall in a door's local coordinates.
pub(super) struct LocalWall {
    pub(super) index: usize,
    ends: [Point; 2],
    pub(super) backing: Backing,
}

impl LocalWall {
    /// Whether the wall runs more along the door than across it.
    pub(super) fn runs_along(&self) -> bool {
        let step = self.ends[1] - self.ends[0];
        step.x.abs() > step.y.abs()
    }

    /// The part of the wall whose y is in `band`, as fractions of the wall's length.
    pub(super) fn within(&self, band: [f64; 2]) -> Option<[f64; 2]> {
        narrowed([0.0, 1.0], self.ends.map(|end| end.y), band)
    }

    /// The same, of the part whose x is also in `range`.
    pub(super) fn within_box(&self, range: [f64; 2], band: [f64; 2]) -> Option<[f64; 2]> {
        narrowed(self.within(band)?, self.ends.map(|end| end.x), range)
    }

    pub(super) fn at(&self, share: f64) -> Point {
        self.ends[0].towards(self.ends[1], share)
    }
}

/// Where a ray, which runs towards larger y, crosses a wall.
#[derive(Clone, Copy)]
struct Hit {
    y: f64,
    backing: Backing,
    /// Whether the ray enters the wall's polygon here.
    enters: bool,
    runs_along: bool,
    /// Whether the ray is inside a thick wall just before the hit, and just after it.
    in_solid: [bool; 2],
}

/// The cross-section of one wall, along a ray.
#[derive(Clone, Copy)]
pub(super) struct Section {
    /// The y of the wall's two faces.
    pub(super) faces: [f64; 2],
    /// The range of y within which the wall's lines may bend. It stops short of the next wall.
    pub(super) band: [f64; 2],
    /// How far the door's middle line is from the wall, or 0 if it is inside the wall.
    pub(super) offset: f64,
    /// How many of the wall's lines are outlines of rooms.
    pub(super) outlines: usize,
    /// Whether any of its lines is drawn as a wall.
    pub(super) is_drawn: bool,
}

pub(super) struct Surroundings<'a> {
    pub(super) storey: &'a Storey,
    pub(super) door_box: DoorBox,
    pub(super) walls: Vec<LocalWall>,
    thickest: f64,
    /// How far from the door a ray goes.
    sight: f64,
}

impl<'a> Surroundings<'a> {
    /// Gathers the walls beside a door, and to `beyond` its ends.
    pub(super) fn new(storey: &'a Storey, door_box: DoorBox, beyond: f64) -> Result<Self> {
        let known = door_box.thickness.map(|thickness| thickness + storey.sizes.reach());
        let thickest = known.unwrap_or_else(|| storey.sizes.thickest_wall(door_box.width));
        let sight = door_box.depth / 2.0 + 2.0 * storey.sizes.reach() + thickest;
        let half = door_box.width / 2.0 + beyond;
        let corners = [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]];
        let corners = corners.map(|[x, y]| door_box.world(x * half, y * sight));
        let walls = storey.walls_near(&corners, storey.sizes.gap())?.into_iter().map(|index| {
            let found = &storey.walls[index];
            let ends = found.ends.map(|end| door_box.local(end));
            LocalWall { index, ends, backing: found.backing }
        });
        Ok(Self { storey, door_box, walls: walls.collect(), thickest, sight })
    }

    /// The hits of the ray at `x`, in order.
    fn hits(&self, x: f64) -> Result<Vec<Hit>> {
        self.storey.work.spend(10 * (1 + self.walls.len()))?;
        let crossed =
            self.walls.iter().filter(|wall| (wall.ends[0].x <= x) != (wall.ends[1].x <= x));
        let hits = crossed.map(|wall @ &LocalWall { ends: [a, b], backing, .. }| Hit {
            y: wall.at((x - a.x) / (b.x - a.x)).y,
            backing,
            enters: a.x < b.x,
            runs_along: wall.runs_along(),
            in_solid: [false; 2],
        });
        let mut hits: Vec<_> = hits.filter(|hit| hit.y.abs() <= self.sight).collect();
        hits.compact_sort_by(|a, b| a.y.total_cmp(&b.y));
        self.storey.work.spend(hits.len() * hits.len())?;
        mark_solids(&mut hits);
        Ok(hits)
    }

    /// Whether the door's middle is inside a thick wall.
    pub(super) fn is_in_a_solid(&self) -> Result<bool> {
        Ok(self.hits(0.0)?.iter().find(|hit| hit.y > 0.0).is_some_and(|hit| hit.in_solid[0]))
    }

    /// The wall that the door is in at `x`, or else the nearest within reach. `None` if there is no
    /// such wall, or it is too thick.
    pub(super) fn section(&self, x: f64) -> Result<Option<Section>> {
        let mut hits = self.hits(x)?;
        hits.retain(|hit| hit.runs_along);
        let hits = &hits;
        let reach = self.storey.sizes.reach();
        let joins = |first: usize, last: usize, strip: usize| {
            Ok::<_, Error>(
                hits[last].y - hits[first].y <= self.thickest && self.is_wall(hits, strip, x)?,
            )
        };
        let above = hits.partition_point(|hit| hit.y < 0.0);
        let is_inside = (1..hits.len()).contains(&above) && joins(above - 1, above, above - 1)?;
        let nearest = (0..hits.len()).min_by(|&a, &b| hits[a].y.abs().total_cmp(&hits[b].y.abs()));
        let Some(nearest) = nearest else { return Ok(None) };
        let [mut first, mut last] = if is_inside { [above - 1, above] } else { [nearest; 2] };
        while first > 0 && joins(first - 1, last, first - 1)? {
            first -= 1;
        }
        while last + 1 < hits.len() && joins(first, last + 1, last)? {
            last += 1;
        }
        let wall = &hits[first..=last];
        let [low, high] = [hits[first].y, hits[last].y];
        let mut offset = low.max(-high).max(0.0);
        if self.is_in_outer_wall(wall, x, offset)? {
            offset *= reach / self.thickest;
        }
        let is_too_thick = hits[first].in_solid[0] || hits[last].in_solid[1];
        if is_too_thick || offset > self.door_box.depth / 2.0 + reach + self.storey.sizes.noise() {
            return Ok(None);
        }
        let margin = |next: Option<&Hit>, y: f64| {
            next.map_or(reach, |next| reach.min((next.y - y).abs() / 2.0))
        };
        let outlines = wall.iter().filter(|hit| hit.backing.room().is_some()).count();
        Ok(Some(Section {
            faces: [low, high],
            band: [
                low - margin(hits[..first].last(), low),
                high + margin(hits.get(last + 1), high),
            ],
            offset,
            outlines,
            is_drawn: outlines < wall.len(),
        }))
    }

    /// Whether the door may stand in an outer wall of which only the inner face is drawn: it is
    /// just outside the outline of a room. It may then lie as far off as a wall is thick, or, if it
    /// is a point, as far as the middle of that wall.
    fn is_in_outer_wall(&self, wall: &[Hit], x: f64, offset: f64) -> Result<bool> {
        let is_outline = matches!(wall, [only] if only.backing.room().is_some());
        let middle = self.thickest / 2.0 + self.storey.sizes.reach();
        let is_too_far = self.door_box.form == Form::Point && offset > middle;
        Ok(is_outline
            && !is_too_far
            && offset > 0.0
            && !self.storey.outlines_every_room
            && self.storey.room_at(self.door_box.world(x, 0.0))?.is_none())
    }

    /// Whether the ground between one hit and the next is wall, and not a room or open ground.
    fn is_wall(&self, hits: &[Hit], strip: usize, x: f64) -> Result<bool> {
        let sizes = self.storey.sizes;
        let gap = sizes.gap();
        let [low, high] = [hits[strip].y, hits[strip + 1].y];
        if high - low < gap || hits[strip].in_solid[1] {
            return Ok(true);
        }
        let beside = |y: f64| {
            hits.iter().filter(move |hit| (hit.y - y).abs() < gap / 2.0).map(|hit| hit.backing)
        };
        let borders = || beside(low).chain(beside(high));
        let has_outline = |y: f64| beside(y).any(|backing| backing.room().is_some());
        let outlines = [low, high].into_iter().filter(|&y| has_outline(y)).count();
        let is_narrow = high - low < sizes.slit();
        let middle = self.door_box.world(x, f64::midpoint(low, high));
        if let Some(room) = self.storey.room_at(middle)? {
            // Rooms within a room have walls between them too.
            return Ok(is_narrow
                && outlines == 2
                && borders().all(|side| side.room() != Some(room)));
        }
        let half_depth = self.door_box.depth / 2.0 + gap;
        let is_in_the_middle = (low + high).abs() < (high - low) / 4.0;
        let holds_the_door = is_in_the_middle || (low > -half_depth && high < half_depth);
        let looks_like_wall = if borders().any(|side| matches!(side, Backing::Solid(_))) {
            // Where walls are solids, other ground is at most a cavity in one.
            high - low < sizes.reach()
        } else if outlines == 0 && self.door_box.form == Form::Line {
            false
        } else {
            outlines == 2 || is_narrow || holds_the_door
        };
        let is_on_the_strip = |at: Point| (low..high).contains(&self.door_box.local(at).y);
        Ok(looks_like_wall && !self.storey.sees_a_name(middle, is_on_the_strip)?)
    }
}

/// Fills in where a ray is inside a thick wall. It starts inside those that it first leaves.
fn mark_solids(hits: &mut [Hit]) {
    let is_solid = |hit: &Hit| matches!(hit.backing, Backing::Solid(_));
    let mut entered = Vec::new();
    for hit in hits.iter().rev().filter(|hit| is_solid(hit)) {
        entered.retain(|&solid| solid != hit.backing);
        entered.extend((!hit.enters).then_some(hit.backing));
    }
    for hit in hits {
        let before = !entered.is_empty();
        if is_solid(hit) {
            entered.retain(|&solid| solid != hit.backing);
            entered.extend(hit.enters.then_some(hit.backing));
        }
        hit.in_solid = [before, !entered.is_empty()];
    }
}
