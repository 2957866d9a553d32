//! The integer lattice that the mesh is built on.
//!
//! Its step is a power of two, so plans with whole coordinates stay exact. It is centred on the
//! plan, so a plan far from the origin, as on a national grid, loses no precision.

use crate::base::error::{Error, Result};
use crate::base::limits::DETAIL;
use crate::geometry::{Bounds, Point, Vector, rounded, vector_type};
use crate::plan::Plan;

/// The plan is at most 2^40 steps wide.
const BITS: i32 = 40;

/// Points at most this many steps apart differ only by rounding.
pub(crate) const NOISE: f64 = 8.0;

/// Half the side of the square that is triangulated: a million times the plan.
pub(super) const HORIZON: f64 = (1_u64 << 60) as f64;

/// A point or a vector in steps from the lattice's centre. A vertex of the mesh has whole
/// coordinates, which an `f64` holds exactly; other points may lie between.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct LatticePoint {
    pub(crate) x: f64,
    pub(crate) y: f64,
}

vector_type!(LatticePoint);

impl LatticePoint {
    /// As `f64::round`, which on x86-64 is a slow call. It never gives -0, so equal points have
    /// equal bits.
    pub(crate) fn round(self) -> Self {
        let round = |value: f64| (value + 0.5_f64.next_down().copysign(value)) as i64 as f64;
        Self { x: round(self.x), y: round(self.y) }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Lattice {
    centre: Point,
    /// Steps per unit of x and of y.
    density: Point,
    /// The length of a step.
    pub(crate) step: f64,
    /// The plan's detail and its gap, in steps.
    pub(crate) detail: f64,
    pub(crate) gap: f64,
}

impl Lattice {
    /// The finest lattice that covers `bounds`, for a plan with this [detail](Plan::detail).
    pub(crate) fn new(plan: &Plan, bounds: Bounds, detail: f64) -> Result<Self> {
        let size = bounds.size().scaled(plan.units.scale);
        let width = size.x.max(size.y).max(detail);
        DETAIL.check((width / detail.max(1e-60)) as u64)?;
        // A step is never finer than the rounding error in the plan's own numbers.
        let [low, high] = [bounds.low, bounds.high].map(|corner| corner.scaled(plan.units.scale));
        let farthest = [low.x, low.y, high.x, high.y].map(f64::abs).into_iter().fold(0.0, f64::max);
        let finest = (width / 2_f64.powi(BITS)).max(farthest * f64::EPSILON).max(1e-80);
        let step = 2_f64.powi(finest.log2().ceil() as i32);
        if detail < 4.0 * NOISE * step {
            return Err(Error::Precision { detail, coordinate: farthest });
        }
        let middle = bounds.centre() * step.recip();
        Ok(Self {
            centre: Point::new(middle.x.round(), middle.y.round()) * step,
            density: plan.units.scale * step.recip(),
            step,
            detail: detail / step,
            gap: plan.gap / step,
        })
    }

    /// Converts a point of the plan to steps, without rounding.
    pub(crate) fn steps(self, point: Point) -> LatticePoint {
        let Point { x, y } = (point - self.centre).scaled(self.density);
        LatticePoint { x, y }
    }

    /// The lattice point nearest to a point of the plan. A very distant point is first pulled
    /// towards the centre, so that it lies well within the [`HORIZON`].
    pub(crate) fn snap(self, point: Point) -> LatticePoint {
        let steps = self.steps(point);
        (steps * (HORIZON / 2.0 / steps.x.abs().max(steps.y.abs())).min(1.0)).round()
    }

    /// Converts steps back to a point of the plan. The point has as few decimals as it can while
    /// staying within `tolerance` steps.
    pub(crate) fn point(self, steps: LatticePoint, tolerance: f64) -> Point {
        let axis = |steps: f64, density: f64, centre: f64| {
            rounded(centre + steps / density, tolerance / density)
        };
        Point::new(
            axis(steps.x, self.density.x, self.centre.x),
            axis(steps.y, self.density.y, self.centre.y),
        )
    }
}
