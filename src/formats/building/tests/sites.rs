//! The sites of a campus, against the distances between all pairs of its buildings.

use proptest::collection::vec;
use proptest::prelude::*;

use crate::formats::building::scale::Sizes;
use crate::formats::building::sites::Sites;
use crate::geometry::{Point, Vector, crossing};
use crate::testing::{Motion, seeded};

fn distance(first: [Point; 2], second: [Point; 2]) -> f64 {
    let ends = [first.map(|end| end.distance_to(second)), second.map(|end| end.distance_to(first))];
    let least = ends.as_flattened().iter().copied().fold(f64::INFINITY, f64::min);
    if crossing(first, second).is_some() { 0.0 } else { least }
}

fn sites(walls: &[[Point; 2]]) -> Sites {
    Sites::around(walls, Sizes::of(&[], true, None))
}

proptest! {
    #![proptest_config(seeded(200))]

    /// Two walls cannot enclose any ground, so only their distance counts.
    #[test]
    fn two_walls_share_a_site_if_they_are_within_ten_metres(ends in vec((-25.0..25.0, -25.0..25.0), 4)) {
        let walls = [0, 2].map(|at| [ends[at], ends[at + 1]].map(|(x, y)| Point::new(x, y)));
        let sites = sites(&walls);
        let apart = distance(walls[0], walls[1]);
        let are_together = sites.at(walls[0][0]) == sites.at(walls[1][1]);
        prop_assert!(if are_together { apart < 11.5 } else { apart > 9.0 }, "{apart}");
        for (fence, wall) in sites.all.iter().flat_map(|site| &site.fence).flat_map(|&fence| walls.map(|wall| (fence, wall))) {
            prop_assert!(distance(fence, wall) > 4.0);
        }
    }

    #[test]
    fn no_fence_stands_in_a_wide_hall(angle in 0.0..6.3) {
        let moved = |(x, y)| Motion { angle, shift: Point::default() }.apply(Point::new(x, y));
        let corners = [(0.0, 0.0), (60.0, 0.0), (60.0, 60.0), (0.0, 60.0), (0.0, 0.0)].map(moved);
        let mut walls: Vec<_> = corners.windows(2).map(|two| [two[0], two[1]]).collect();
        walls.push([(29.0, 30.0), (31.0, 30.0)].map(moved));
        let all = sites(&walls).all;
        prop_assert_eq!(all.len(), 1);
        prop_assert!(all[0].fence.iter().all(|line| line[0].distance(walls[4][0]) > 30.0));
    }
}
