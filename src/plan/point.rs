//! Points of the plane, which also serve as vectors.

use std::fmt;
use std::ops::{Add, Mul, Sub};

use crate::error::{Error, Result};
use crate::limits::COORDINATE;

/// A point in a map's own coordinates. It displays as `X,Y`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// To the right.
    pub x: f64,
    /// Up or down, as the map's format has it.
    pub y: f64,
}

impl Point {
    /// The point (`x`, `y`).
    #[must_use]
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub(crate) fn checked(self) -> Result<Self> {
        Ok(Self::new(checked_coordinate(self.x)?, checked_coordinate(self.y)?))
    }

    pub(crate) fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub(crate) fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    pub(crate) fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub(crate) fn distance(self, other: Self) -> f64 {
        (self - other).length()
    }

    /// The vector of length 1 in this direction, or along x if there is none.
    pub(crate) fn unit(self) -> Self {
        let length = self.length();
        if length > 0.0 { self * length.recip() } else { Self::new(1.0, 0.0) }
    }

    /// This vector, a quarter turn from x towards y.
    pub(crate) fn left(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// Each coordinate times the other's.
    pub(crate) fn scaled(self, by: Self) -> Self {
        Self::new(self.x * by.x, self.y * by.y)
    }

    pub(crate) fn towards(self, other: Self, share: f64) -> Self {
        self + (other - self) * share
    }

    /// The nearest point of the segment between `ends`.
    pub(crate) fn nearest_on(self, ends: [Self; 2]) -> Self {
        let [a, b] = ends;
        match ((self - a).dot(b - a), (b - a).dot(b - a)) {
            (along, _) if along <= 0.0 => a,
            (along, whole) if along >= whole => b,
            (along, whole) => a.towards(b, along / whole),
        }
    }

    pub(crate) fn distance_to(self, ends: [Self; 2]) -> f64 {
        self.distance(self.nearest_on(ends))
    }

    /// Positive if this point is left of the line from `a` to `b`, and zero if on it. Exact.
    pub(crate) fn side_of(self, a: Self, b: Self) -> f64 {
        let coord = |Self { x, y }| robust::Coord { x, y };
        robust::orient2d(coord(a), coord(b), coord(self))
    }
}

pub(crate) fn checked_coordinate(value: f64) -> Result<f64> {
    if value.abs() <= COORDINATE as f64 {
        Ok(value)
    } else {
        Err(Error::OutOfRange { value, limit: COORDINATE })
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl From<[f64; 2]> for Point {
    fn from([x, y]: [f64; 2]) -> Self {
        Self::new(x, y)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

/// An upright rectangle.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bounds {
    pub(crate) low: Point,
    pub(crate) high: Point,
}

impl Bounds {
    /// The smallest that holds the points; just the origin if there are none.
    pub(crate) fn around(points: impl IntoIterator<Item = Point>) -> Self {
        let alone = points.into_iter().map(|point| Self { low: point, high: point });
        alone.reduce(Self::with).unwrap_or_default()
    }

    /// The smallest that holds both.
    pub(crate) fn with(self, other: Self) -> Self {
        // A plain comparison is one instruction, which `f64::min` is not.
        let (min, max) =
            (|a: f64, b| if a < b { a } else { b }, |a: f64, b| if a > b { a } else { b });
        Self {
            low: Point::new(min(self.low.x, other.low.x), min(self.low.y, other.low.y)),
            high: Point::new(max(self.high.x, other.high.x), max(self.high.y, other.high.y)),
        }
    }

    pub(crate) fn size(self) -> Point {
        self.high - self.low
    }

    pub(crate) fn longer_side(self) -> f64 {
        self.size().x.max(self.size().y)
    }

    pub(crate) fn centre(self) -> Point {
        self.low.towards(self.high, 0.5)
    }

    pub(crate) fn grown(self, margin: f64) -> Self {
        let margin = Point::new(margin, margin);
        Self { low: self.low - margin, high: self.high + margin }
    }

    pub(crate) fn meets(self, other: Self) -> bool {
        self.low.x <= other.high.x
            && other.low.x <= self.high.x
            && self.low.y <= other.high.y
            && other.low.y <= self.high.y
    }
}

/// The shortest decimal within `tolerance` of `value`, give or take a digit.
pub(crate) fn rounded(value: f64, tolerance: f64) -> f64 {
    let decimals = -(2.0 * tolerance).log10().floor();
    // Powers of ten are exact up to 10^22. Adding zero turns -0 into 0.
    let power = 10_f64.powi(decimals.clamp(0.0, 22.0) as i32);
    if decimals > 22.0 || (value * power).abs() > 1e15 {
        value
    } else {
        (value * power).round() / power + 0.0
    }
}

/// `value` to about so many significant digits. Whole numbers keep all theirs.
pub(crate) fn significant(value: f64, digits: i32) -> f64 {
    rounded(value, value.abs() * 0.5 * 10_f64.powi(1 - digits))
}

/// The middle of some numbers, or halfway between the middle two.
pub(crate) fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<f64> = values.collect();
    let last = values.len().checked_sub(1)?;
    let [low, high] =
        [last / 2, last.div_ceil(2)].map(|at| *values.select_nth_unstable_by(at, f64::total_cmp).1);
    Some(f64::midpoint(low, high))
}
