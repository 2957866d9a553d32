//! The hole in a wall that a door or an opening makes.

use glam::{DAffine3, DVec3};

use super::model::Model;
use super::shape::{Body, Face, flat};
use super::step::EntityId;
use crate::geometry::{Bounds, Point, Vector, narrowed};

/// No door is narrower than this, in metres. So a box that is has been taken the wrong way round.
pub(super) const NARROWEST: f64 = 0.45;

/// A wall whose box is deeper than this is curved or bent. In metres.
const THICKEST_STRAIGHT_WALL: f64 = 1.5;

/// A box whose sides are upright.
#[derive(Clone, Copy)]
pub(super) struct Aperture {
    pub(super) centre: Point,
    /// The unit vector along the wall.
    pub(super) along: Point,
    pub(super) width: f64,
    pub(super) depth: f64,
    pub(super) sill: f64,
    pub(super) height: f64,
}

impl Aperture {
    /// The box of a body, in the axes of a `placement` whose x should run along the wall. Some
    /// programs put every element at the origin, and turn its body; the body's own sides then give
    /// the axes.
    pub(super) fn of(body: &Body, placement: DAffine3, stated_width: Option<f64>) -> Self {
        let is_level = |axis: &DVec3| flat(*axis).length() > axis.z.abs();
        let axis = [placement.x_axis, placement.y_axis].into_iter().find(is_level);
        let placed = Self::around(body, flat(axis.unwrap_or(DVec3::X)).unit());
        let edges = body.faces().flat_map(Face::edges).map(|[from, to]| flat(to - from));
        let longest = edges.max_by(|a, b| a.dot(*a).total_cmp(&b.dot(*b)));
        let own = Self::around(body, longest.unwrap_or_default().unit());
        let has_own_axes = own.width * own.depth < 0.8 * placed.width * placed.depth;
        let best = if has_own_axes { own } else { placed };
        let is_across = best.width < NARROWEST.min(best.depth)
            || (is_stated(best.depth, stated_width) && !is_stated(best.width, stated_width));
        if is_across { best.turned() } else { best }
    }

    fn around(body: &Body, along: Point) -> Self {
        let local =
            |&corner: &DVec3| Point::new(along.dot(flat(corner)), along.cross(flat(corner)));
        let bounds = Bounds::around(body.corners().iter().map(local));
        let [sill, top] = body.heights();
        Self {
            centre: along * bounds.centre().x + along.left() * bounds.centre().y,
            along,
            width: bounds.size().x,
            depth: bounds.size().y,
            sill,
            height: top - sill,
        }
    }

    /// The box of an opening's body. An opening may be as deep as it is wide, and far deeper than
    /// its wall. A straight wall then shows which way it runs, and which part of it is the hole.
    pub(super) fn of_opening(
        model: &Model<'_>,
        (opening, body): (EntityId, &Body),
        placement: DAffine3,
        stated_width: Option<f64>,
    ) -> Self {
        let own = Self::of(body, placement, stated_width);
        let host = model.relations.hosts.get(&opening).filter(|_| own.depth >= NARROWEST);
        let host = host.and_then(|&host| model.bodies.body(&model.entity(host)?).ok());
        let Some(host) = host.filter(|host| !host.corners().is_empty()) else { return own };
        let across = Self::around(&host, own.along.left());
        let is_across = across.depth <= THICKEST_STRAIGHT_WALL.min(across.width / 2.0)
            && !is_stated(own.width, stated_width);
        let (own, wall) =
            if is_across { (own.turned(), across) } else { (own, Self::around(&host, own.along)) };
        let offset = own.along.cross(wall.centre - own.centre);
        let low = (offset - wall.depth / 2.0).max(-own.depth / 2.0);
        let high = (offset + wall.depth / 2.0).min(own.depth / 2.0);
        let centre = own.centre + own.along.left() * f64::midpoint(low, high);
        if low < high { Self { centre, depth: high - low, ..own } } else { own }
    }

    /// The same box, for a wall that runs the other way.
    pub(super) fn turned(self) -> Self {
        Self { along: self.along.left(), width: self.depth, depth: self.width, ..self }
    }

    pub(super) fn middle_of_sill(self) -> DVec3 {
        DVec3::new(self.centre.x, self.centre.y, self.sill)
    }

    /// The parts of a line that are farther than `margin` outside the box, as seen from above.
    pub(super) fn cut_from(self, line @ [from, to]: [Point; 2], margin: f64) -> Vec<[Point; 2]> {
        let within = |stretch: [f64; 2], axis: Point, size: f64| {
            let half = size / 2.0 + margin;
            narrowed(stretch, line.map(|end| axis.dot(end - self.centre)), [-half, half])
        };
        let inside = within([0.0, 1.0], self.along, self.width)
            .and_then(|stretch| within(stretch, self.along.left(), self.depth));
        let Some([enter, leave]) = inside.filter(|[a, b]| a < b) else { return vec![line] };
        let parts = [[0.0, enter], [leave, 1.0]].into_iter().filter(|[a, b]| a < b);
        parts.map(|shares| shares.map(|share| from.towards(to, share))).collect()
    }
}

fn is_stated(size: f64, stated_width: Option<f64>) -> bool {
    stated_width.is_some_and(|width| (width - size).abs() < 0.02)
}
