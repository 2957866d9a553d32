//! The integer lattice that the mesh is built on.
//!
//! Its step is a power of two, so plans with whole coordinates stay exact, and it is centred on
//! the plan, so survey coordinates lose nothing. Points of the lattice are held as `f64`.

use crate::error::Result;
use crate::limits::DETAIL;
use crate::plan::{Plan, Point, rounded};

/// The plan is at most 2^40 steps wide.
const BITS: i32 = 40;

/// Points at most this many steps apart differ only by rounding.
pub(crate) const NOISE: f64 = 8.0;

/// Half the side of the square that is triangulated: a million times the plan.
pub(super) const HORIZON: f64 = (1_u64 << 60) as f64;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Lattice {
    centre: Point,
    /// Steps per unit of x and of y.
    density: Point,
    /// The length of a step.
    pub(crate) step: f64,
}

impl Lattice {
    pub(crate) fn new(plan: &Plan, detail: f64) -> Result<Self> {
        let bounds = plan.bounds();
        let size = bounds.size().scaled(plan.scale);
        let width = size.x.max(size.y).max(detail);
        DETAIL.check((width / detail.max(1e-60)) as u64)?;
        // A step is never finer than the rounding error in the plan's own numbers.
        let corners = [bounds.low, bounds.high].map(|corner| corner.scaled(plan.scale));
        let farthest = corners
            .iter()
            .fold(0.0, |far: f64, corner| far.max(corner.x.abs()).max(corner.y.abs()));
        let finest = (width / 2_f64.powi(BITS)).max(farthest * f64::EPSILON).max(1e-80);
        let step = 2_f64.powi(finest.log2().ceil() as i32);
        if detail < 4.0 * NOISE * step {
            return Err(crate::Error::Invalid(format!(
                "past the limit of precision: details of size {detail:?} are lost in coordinates of size {farthest:?}"
            )));
        }
        let centre = round(bounds.centre() * step.recip()) * step;
        Ok(Self { centre, density: plan.scale * step.recip(), step })
    }

    /// A point of the plan, in steps from the centre. Not rounded.
    pub(crate) fn steps(self, point: Point) -> Point {
        (point - self.centre).scaled(self.density)
    }

    /// The nearest point of the lattice, drawn in to the horizon if it lies beyond.
    pub(crate) fn snap(self, point: Point) -> Point {
        let steps = self.steps(point);
        round(steps * (HORIZON / 2.0 / steps.x.abs().max(steps.y.abs())).min(1.0))
    }

    /// A point of the plan with few decimals, within `tolerance` steps of the given one.
    pub(crate) fn point(self, steps: Point, tolerance: f64) -> Point {
        let axis = |steps: f64, density: f64, centre: f64| {
            rounded(centre + steps / density, tolerance / density)
        };
        Point::new(
            axis(steps.x, self.density.x, self.centre.x),
            axis(steps.y, self.density.y, self.centre.y),
        )
    }
}

/// Adding zero turns -0 into 0, so that equal points have equal bits.
pub(super) fn round(point: Point) -> Point {
    Point::new(point.x.round() + 0.0, point.y.round() + 0.0)
}
