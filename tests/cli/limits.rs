use crate::support::run;

fn geojson(lines: impl Iterator<Item = [f64; 4]>) -> String {
    let lines: Vec<_> = lines.map(|[x0, y0, x1, y1]| [[x0, y0], [x1, y1]]).collect();
    serde_json::json!({"type": "MultiLineString", "coordinates": lines}).to_string()
}

#[test]
fn a_weave_is_solved_but_too_crossed_to_list() {
    let weave = run(&["gen", "weave", "--size", "20000"], "").stdout;
    assert_eq!(run(&[], &weave).stdout, "39997\n");
    run(&["rooms", "-"], &weave).assert_refused("limit of 2,000,000 crossings");
    run(&["explain", "-"], &weave).assert_refused("limit of 4,000,000 cells");
}

#[test]
fn details_that_would_be_lost_are_refused() {
    let unit = |x: f64| [x, 0.0, x, 1.0];
    run(&["rooms", "-"], geojson([0.0, 1.0, 1e14].into_iter().map(unit)))
        .assert_refused("stray point");
    run(&["rooms", "-"], geojson([9e14, 9e14 + 1.0].into_iter().map(unit)))
        .assert_refused("limit of precision");
}

#[test]
fn an_error_in_a_long_line_shows_a_short_excerpt() {
    for text in [
        format!(r#"{{"walls": "{}"}}"#, "x".repeat(2_000_000)),
        format!("0 0 1 {}", "9".repeat(2_000_000)),
    ] {
        let ran = run(&["rooms", "-"], text);
        ran.assert_refused("<stdin>:1:");
        assert!(ran.stderr.contains("expected") && ran.stderr.len() < 500, "{}", ran.stderr);
    }
}

#[test]
fn a_count_reserves_no_memory_and_a_size_has_its_range() {
    run(&[], "20000000 20000000\n").assert_refused("wall 1 of 20000000");
    run(&["gen", "maze", "--size", "4000000000"], "").assert_refused("from 2 to 3,000");
}
