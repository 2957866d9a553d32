//! Exact predicates on the lattice. Differences are at most 2^41, so a product of two is below 2^83
//! and a product of three below 2^125: all fit an `i128`.

use super::lattice::LatticePoint;
use crate::geometry::Vector;

pub(super) type IntPoint = [i64; 2];

pub(super) fn to_int(point: LatticePoint) -> IntPoint {
    [point.x as i64, point.y as i64]
}

pub(super) fn from_int([x, y]: IntPoint) -> LatticePoint {
    LatticePoint::of(x as f64, y as f64)
}

pub(super) fn difference(to: LatticePoint, from: LatticePoint) -> [i128; 2] {
    to_int(to - from).map(i128::from)
}

pub(super) fn dot(a: [i128; 2], b: [i128; 2]) -> i128 {
    a[0] * b[0] + a[1] * b[1]
}

pub(super) fn cross(a: [i128; 2], b: [i128; 2]) -> i128 {
    a[0] * b[1] - a[1] * b[0]
}

/// Whether a segment passes through the unit square around `centre`: a pixel of snap rounding. The
/// square is half-open, so that the squares tile the plane. It includes its left and lower sides,
/// and of its corners only the lower left.
pub(super) fn passes_square([from, to]: [LatticePoint; 2], centre: LatticePoint) -> bool {
    let between = |value: f64, a: f64, b: f64| a.min(b) <= value && value <= a.max(b);
    if !between(centre.x, from.x, to.x) || !between(centre.y, from.y, to.y) {
        return false;
    }
    let along = difference(to, from);
    let offset = 2 * cross(along, difference(centre, from));
    offset.abs() < along[0].abs() + along[1].abs() || offset == cross(along, [1, 1])
}

/// Where two segments cross, rounded to the lattice. `None` unless each segment has the other's
/// ends strictly on opposite sides.
pub(super) fn crossing([a, b]: [LatticePoint; 2], [c, d]: [LatticePoint; 2]) -> Option<IntPoint> {
    let straddle = |from: LatticePoint, to: LatticePoint, ends: [LatticePoint; 2]| {
        let [first, second] = ends.map(|end| cross(difference(to, from), difference(end, from)));
        (first.signum() * second.signum() < 0).then_some((first.abs(), (first - second).abs()))
    };
    straddle(a, b, [c, d])?;
    let (part, total) = straddle(c, d, [a, b])?;
    let along = difference(b, a);
    Some([0, 1].map(|axis| {
        to_int(a)[axis] + (2 * along[axis] * part + total).div_euclid(2 * total) as i64
    }))
}
