//! The shapes that the benchmark times have the right answers, however they are turned.

#[path = "../../benches/compare/shapes.rs"]
mod drawn;

use drawn::{Drawing, SHAPES, row_of_doors};
use serde_json::json;

use crate::support::{json, run};

const ROUTE: [&str; 7] = ["route", "-", "--from", "A", "--to", "B", "--json"];

#[test]
fn every_hard_shape_has_its_count() {
    for (shape, angle) in SHAPES.into_iter().flat_map(|shape| [(shape, 0.0), (shape, 0.4)]) {
        let (plan, doors) = Drawing::of(shape, 1000, angle);
        assert_eq!(json(&ROUTE, plan)["doors"], doors, "{} at {angle}", shape.0);
    }
    assert_eq!(json(&ROUTE, row_of_doors(1000))["doors"], 1);
}

/// Each was once past the limit on pairs or on pieces.
#[test]
fn copies_and_overlaps_are_merged_before_they_are_paired() {
    for shape in
        SHAPES.into_iter().filter(|shape| shape.0.contains("copies") || shape.0 == "overlaps")
    {
        let (plan, doors) = Drawing::of(shape, 30_000, 0.4);
        assert_eq!(json(&ROUTE, plan)["doors"], doors, "{}", shape.0);
    }
}

#[test]
fn walls_that_all_touch_are_refused_without_blaming_the_gap() {
    let spokes: Vec<_> = (0..21_000).map(|y| json!({"c": [0, 0, 30_000, y]})).collect();
    let ran = run(&["rooms", "-"], json!({"walls": spokes}).to_string());
    ran.assert_refused("all meet in one place");
    assert!(!ran.stderr.contains("gap"));
}
