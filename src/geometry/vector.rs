//! The arithmetic that every kind of point shares.

use std::ops::{Add, Mul, Sub};

/// A point of some plane, which also serves as a vector.
pub(crate) trait Vector:
    Copy + Default + Add<Output = Self> + Sub<Output = Self> + Mul<f64, Output = Self>
{
    fn of(x: f64, y: f64) -> Self;
    fn x(self) -> f64;
    fn y(self) -> f64;

    /// The bits of the coordinates, which can be a key where floats cannot.
    fn bits(self) -> [u64; 2] {
        [self.x().to_bits(), self.y().to_bits()]
    }

    fn dot(self, other: Self) -> f64 {
        self.x() * other.x() + self.y() * other.y()
    }

    fn cross(self, other: Self) -> f64 {
        self.x() * other.y() - self.y() * other.x()
    }

    fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    fn distance(self, other: Self) -> f64 {
        (self - other).length()
    }

    /// The vector of length 1 in this direction, or along x if there is none.
    fn unit(self) -> Self {
        let length = self.length();
        if length > 0.0 { self * length.recip() } else { Self::of(1.0, 0.0) }
    }

    /// This vector, a quarter turn from x towards y.
    fn left(self) -> Self {
        Self::of(-self.y(), self.x())
    }

    /// The component-wise product.
    fn scaled(self, by: Self) -> Self {
        Self::of(self.x() * by.x(), self.y() * by.y())
    }

    /// Linear interpolation: this point if `share` is 0, and `other` if it is 1.
    fn towards(self, other: Self, share: f64) -> Self {
        self + (other - self) * share
    }

    /// The nearest point of the segment between `ends`.
    fn nearest_on(self, ends: [Self; 2]) -> Self {
        let [a, b] = ends;
        match ((self - a).dot(b - a), (b - a).dot(b - a)) {
            (along, _) if along <= 0.0 => a,
            (along, whole) if along >= whole => b,
            (along, whole) => a.towards(b, along / whole),
        }
    }

    fn distance_to(self, ends: [Self; 2]) -> f64 {
        self.distance(self.nearest_on(ends))
    }

    /// Positive if this point is left of the line from `a` to `b`, and zero if on it. Exact.
    fn side_of(self, a: Self, b: Self) -> f64 {
        let coord = |point: Self| robust::Coord { x: point.x(), y: point.y() };
        robust::orient2d(coord(a), coord(b), coord(self))
    }
}

/// Makes a [`Vector`] of a struct with the fields `x` and `y`.
macro_rules! vector_type {
    ($name:ident) => {
        impl $crate::geometry::Vector for $name {
            fn of(x: f64, y: f64) -> Self {
                Self { x, y }
            }

            fn x(self) -> f64 {
                self.x
            }

            fn y(self) -> f64 {
                self.y
            }
        }

        impl std::ops::Add for $name {
            type Output = Self;

            fn add(self, other: Self) -> Self {
                Self { x: self.x + other.x, y: self.y + other.y }
            }
        }

        impl std::ops::Sub for $name {
            type Output = Self;

            fn sub(self, other: Self) -> Self {
                Self { x: self.x - other.x, y: self.y - other.y }
            }
        }

        impl std::ops::Mul<f64> for $name {
            type Output = Self;

            fn mul(self, factor: f64) -> Self {
                Self { x: self.x * factor, y: self.y * factor }
            }
        }
    };
}

pub(crate) use vector_type;

/// Where two segments cross, as a fraction of the first one's length.
pub(crate) fn crossing<V: Vector>([a, b]: [V; 2], [c, d]: [V; 2]) -> Option<f64> {
    let turn = (b - a).cross(d - c);
    let shares = [(c - a).cross(d - c) / turn, (c - a).cross(b - a) / turn];
    shares.iter().all(|share| (0.0..=1.0).contains(share)).then_some(shares[0])
}

/// Narrows a `stretch` of a segment to where one coordinate, which goes from `from` to `to`, is
/// between `low` and `high`. A stretch is its two ends, as fractions of the segment's length.
pub(crate) fn narrowed(
    stretch: [f64; 2],
    [from, to]: [f64; 2],
    [low, high]: [f64; 2],
) -> Option<[f64; 2]> {
    if from.max(to) < low || from.min(to) > high {
        return None;
    }
    let [a, b] = [low, high].map(|bound| (bound - from) / (to - from));
    let is_level = (to - from).abs() <= 0.0;
    let shares =
        if is_level { stretch } else { [a.min(b).max(stretch[0]), a.max(b).min(stretch[1])] };
    (shares[0] <= shares[1]).then_some(shares)
}

/// The edges of a ring that does not repeat its first corner at its end.
pub(crate) fn ring_edges<T: Copy>(ring: &[T]) -> impl Iterator<Item = [T; 2]> {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

/// The x of each point where the horizontal line at `y` crosses an edge of a ring.
pub(crate) fn crossings<V: Vector>(ring: &[V], y: f64) -> impl Iterator<Item = f64> {
    ring_edges(ring)
        .filter(move |[a, b]| (a.y() <= y) != (b.y() <= y))
        .map(move |[a, b]| a.x() + (b.x() - a.x()) * (y - a.y()) / (b.y() - a.y()))
}
