//! What the property tests share.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::plan::Axis::{X, Y};
use crate::plan::{Cell, GridPlan};

/// The same cases on every run. `PROPTEST_CASES` asks for more of them.
pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    let cases =
        std::env::var("PROPTEST_CASES").ok().and_then(|count| count.parse().ok()).unwrap_or(cases);
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(2049),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Plans with overlaps, empty walls, stray doors and negative coordinates, and cells to ask about.
/// Some have a stretch put in, so that their walls lie around the 64th or 128th column or row.
pub(crate) fn grid_plans() -> impl Strategy<Value = (GridPlan, Vec<Cell>)> {
    let stretch = prop_oneof![4 => Just(0), 1 => 52..64_i64, 1 => 116..128_i64];
    (2..10_i64, -6..3_i64, stretch, any::<bool>()).prop_flat_map(|(size, low, stretch, tall)| {
        let line = move |along: bool| {
            (0..=size).prop_map(move |at| low + at + if at > 1 && along { stretch } else { 0 })
        };
        let point = move || (line(!tall), line(tall));
        let walls =
            vec((point(), point(), select(&[0b1111, 0b1111, 0b0111, 1, 2, 4, 8][..])), 0..14);
        let doors = vec((point(), select(&[X, Y][..])), 0..30);
        let cells = vec((point(), -1..1_i64, -1..1_i64), 10);
        (walls, doors, cells).prop_map(|(walls, doors, cells)| {
            let mut plan = GridPlan::new();
            for (a, b, sides) in walls {
                let (x, y) = (a.0.min(b.0), a.1.min(b.1));
                let (width, height) = (a.0.abs_diff(b.0) as u32, a.1.abs_diff(b.1) as u32);
                let all = [
                    (x, a.1, X, width),
                    (a.0, y, Y, height),
                    (x, b.1, X, width),
                    (b.0, y, Y, height),
                ];
                for (_, (x, y, axis, length)) in
                    (0..).zip(all).filter(|(side, _)| sides >> side & 1 == 1)
                {
                    plan.add_wall(x, y, axis, length).unwrap();
                }
            }
            for ((x, y), axis) in doors {
                plan.add_door(x, y, axis).unwrap();
            }
            (plan, cells.into_iter().map(|((x, y), dx, dy)| Cell::new(x + dx, y + dy)).collect())
        })
    })
}
