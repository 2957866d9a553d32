//! Polygons, against samples of their points.

use proptest::collection::vec;
use proptest::prelude::*;

use super::{Point, Polygon};
use crate::testing::{Motion, seeded};

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_overlap_of_two_polygons_is_what_samples_show(radii in vec(0.5..3.0, 16), shift in (-3.0..3.0, -3.0..3.0)) {
        let star = |radii: &[f64], centre: Point| {
            let corner = |(step, &radius): (u32, &f64)| Motion { angle: f64::from(step) * std::f64::consts::FRAC_PI_4, shift: centre }.apply(Point::new(radius, 0.0));
            Polygon::new(vec![(0..).zip(radii).map(corner).collect()]).unwrap()
        };
        let (first, second) = (star(&radii[..8], Point::default()), star(&radii[8..], Point::new(shift.0, shift.1)));
        let samples = (0..300 * 300).map(|index| Point::new(f64::from(index % 300), f64::from(index / 300)) * 0.02 - Point::new(2.993, 2.989));
        let shared = samples.filter(|&point| first.holds(point) && second.holds(point)).count();
        prop_assert!((first.overlap(&second) - shared as f64 * 0.0004).abs() < 0.05);
    }
}
