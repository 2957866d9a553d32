//! The *readings* of a door's shape: the places where the shut door might stand.
//!
//! | Shape | Readings |
//! |---|---|
//! | A line | Itself |
//! | A rectangle | Each of its two axes |
//! | A swing | Each of its long, straight sides |
//! | A point | Each direction of the walls around it |
//!
//! A reading that runs on into a reading of another shape is also read as one wide door with it.

use super::door_box::{DoorBox, Form};
use super::model::Shape;
use super::storey::Storey;
use crate::base::error::Result;
use crate::geometry::{Bounds, BoxTree, Point, Polygon, Vector};

/// An outline is a rectangle if it fills this fraction of its oriented box. A swing, which is a
/// quarter circle, fills only 79%.
const RECTANGULAR: f64 = 0.87;

/// A side of an outline may be the shut door if it is this fraction of the outline's size.
const LONG: f64 = 0.45;

/// Two walls have one direction if the sine of the angle between them is below this (about 14°).
const PARALLEL: f64 = 0.25;

/// Two leaves are in line if the sine of the angle between them is below this (about 5°).
const IN_LINE: f64 = 0.09;

/// How many further leaves are looked for at each end of a leaf.
const MOST_LEAVES: usize = 8;

/// The readings of one leaf.
pub(super) type Readings = Vec<DoorBox>;

impl Storey {
    /// The leaves of a shape. There is one, except that a bent polyline has one for each chord.
    /// `width` is used only for a point.
    pub(super) fn leaves(&self, shape: &Shape, width: f64) -> Result<Vec<Readings>> {
        if let Some(outline) = shape.rings().and_then(|rings| Polygon::new(rings[..1].to_vec())) {
            return Ok(vec![self.readings_of_outline(&outline)?]);
        }
        let points = shape.lines().next().unwrap_or_default();
        let lines = chords(points, self.sizes.touch()).into_iter();
        let leaves: Vec<_> = lines.map(|line| vec![DoorBox::of_line(line, Form::Line)]).collect();
        match points.first() {
            Some(&point) if leaves.is_empty() => Ok(vec![self.readings_of_point(point, width)?]),
            _ => Ok(leaves),
        }
    }

    fn readings_of_outline(&self, outline: &Polygon) -> Result<Readings> {
        let sides = straight_sides(outline).map(|side| DoorBox::of_line(side, Form::Outline));
        let sides: Vec<_> = sides.collect();
        let Some(&axes) = sides.iter().max_by(|a, b| a.width.total_cmp(&b.width)) else {
            return Ok(Vec::new());
        };
        let bounds = Bounds::around(outline.rings[0].iter().map(|&corner| axes.local(corner)));
        let Point { x: width, y: depth } = bounds.size();
        let centre = axes.world(bounds.centre().x, bounds.centre().y);
        if outline.area >= RECTANGULAR * width * depth || sides.len() == 4 {
            let mut readings = vec![DoorBox { centre, width, depth, ..axes }];
            if depth > LONG * width {
                let along = axes.along.left();
                readings.push(DoorBox { centre, along, width: depth, depth: width, ..axes });
            }
            return Ok(readings);
        }
        let is_long = |side: &DoorBox| side.width > LONG * width.max(depth);
        let long: Vec<_> = sides.into_iter().filter(is_long).collect();
        // An outline with no long side is a mere symbol, such as a circle.
        if long.is_empty() { self.readings_of_point(centre, width) } else { Ok(long) }
    }

    fn readings_of_point(&self, centre: Point, width: f64) -> Result<Readings> {
        let mut near = self.nearest_walls(centre, self.sizes.thickest_wall(width))?;
        // Only a drawn opening can fit much farther off than the nearest wall.
        if let Some(&(nearest, _)) = near.first().filter(|_| !self.has_drawn_walls) {
            near.retain(|&(distance, _)| distance <= nearest + self.sizes.reach());
        }
        let steps = near.iter().map(|(_, wall)| wall.ends[1] - wall.ends[0]);
        // Rounding turns a short wall the most, so the long ones are asked first.
        let (long, short): (Vec<_>, Vec<_>) =
            steps.clone().partition(|step| step.length() > width / 3.0);
        // In a drawn opening, the nearest wall may be a jamb, which runs across the door.
        let across = steps.take(1).filter(|_| self.has_drawn_walls).map(Vector::left);
        let mut readings = Readings::new();
        for along in long.into_iter().chain(short).chain(across).map(Vector::unit) {
            if readings.iter().all(|other| other.along.cross(along).abs() > PARALLEL) {
                readings.push(DoorBox {
                    centre,
                    along,
                    width,
                    depth: 0.0,
                    form: Form::Point,
                    thickness: None,
                });
            }
        }
        Ok(readings)
    }
}

/// Fewer and longer lines that stay within about `tolerance` of a polyline.
fn chords(points: &[Point], tolerance: f64) -> Vec<[Point; 2]> {
    let mut chords = Vec::new();
    let mut start = 0;
    for end in 1..points.len() {
        let fits_to = |next: &Point| {
            let skipped = [points[usize::midpoint(start, end + 1)], points[end]];
            skipped.iter().all(|point| point.distance_to([points[start], *next]) <= tolerance)
        };
        if !points.get(end + 1).is_some_and(fits_to) {
            chords.push([points[start], points[end]]);
            start = end;
        }
    }
    chords.retain(|[from, to]| from != to);
    chords
}

/// The sides of an outline. Edges that run straight on are merged into one side.
fn straight_sides(outline: &Polygon) -> impl Iterator<Item = [Point; 2]> {
    let turns = |[before, at, after]: &[Point; 3]| {
        (*at - *before).unit().cross((*after - *at).unit()).abs() > 1e-3
    };
    let corners: Vec<_> = outline.corners().filter(turns).map(|[_, corner, _]| corner).collect();
    (0..corners.len()).map(move |at| [corners[at], corners[(at + 1) % corners.len()]])
}

/// A door of several leaves in a row.
pub(super) struct WideDoor {
    pub(super) door_box: DoorBox,
    /// The range of local x that belongs to the leaf that was asked about. It is unbounded at the
    /// ends of the row.
    pub(super) own: [f64; 2],
}

/// Finds the leaves that stand side by side.
pub(super) struct Neighbours {
    /// The ends of each reading that is no point, once from each end.
    lines: Vec<[Point; 2]>,
    /// The first point of each of `lines`.
    tree: BoxTree,
}

impl Neighbours {
    pub(super) fn new<'a>(readings: impl Iterator<Item = &'a DoorBox>) -> Self {
        let lines = readings.filter(|reading| reading.form != Form::Point).map(DoorBox::ends);
        let lines: Vec<_> = lines.flat_map(|[from, to]| [[from, to], [to, from]]).collect();
        Self { tree: BoxTree::new(lines.iter().map(|line| Bounds::around([line[0]]))), lines }
    }

    /// The reading that starts nearest to `end` and runs on in this direction, if any does.
    fn next(&self, storey: &Storey, end: Point, onward: Point) -> Result<Option<[Point; 2]>> {
        let near = self.tree.meeting(Bounds::around([end]).grown(storey.sizes.gap()));
        storey.work.spend(10 * near.len())?;
        let runs_on = |[from, to]: &[Point; 2]| {
            let along = (*to - *from).unit();
            along.dot(onward) > 0.0
                && along.cross(onward).abs() < IN_LINE
                && (*to - end).dot(onward) > from.distance(*to) / 2.0
        };
        let lines = near.into_iter().map(|line| self.lines[line]).filter(runs_on);
        Ok(lines.min_by(|a, b| a[0].distance(end).total_cmp(&b[0].distance(end))))
    }

    /// The wide door that a reading is part of, if it has neighbours. All its leaves get the very
    /// same box, so that they come to lie on one line.
    pub(super) fn wide_door(&self, storey: &Storey, leaf: DoorBox) -> Result<Option<WideDoor>> {
        if leaf.form == Form::Point {
            return Ok(None);
        }
        let mut ends = leaf.ends();
        let mut seams = [None; 2];
        for ((end, seam), sign) in ends.iter_mut().zip(&mut seams).zip([-1.0, 1.0]) {
            for _ in 0..MOST_LEAVES {
                let Some([start, far]) = self.next(storey, *end, leaf.along * sign)? else { break };
                seam.get_or_insert((*end + start) * 0.5);
                *end = far;
            }
        }
        if (ends[0].x, ends[0].y) > (ends[1].x, ends[1].y) {
            ends.reverse();
            seams.reverse();
        }
        let door_box = DoorBox {
            depth: leaf.depth,
            thickness: leaf.thickness,
            ..DoorBox::of_line(ends, leaf.form)
        };
        let [low, high] = seams.map(|seam| seam.map(|seam| door_box.local(seam).x));
        let own = [low.unwrap_or(f64::NEG_INFINITY), high.unwrap_or(f64::INFINITY)];
        Ok(low.or(high).map(|_| WideDoor { door_box, own }))
    }
}
