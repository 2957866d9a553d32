use serde_json::{Value, json};

use crate::support::run;

fn geojson(lines: impl Iterator<Item = [f64; 4]>) -> String {
    let lines: Vec<_> = lines.map(|[x0, y0, x1, y1]| [[x0, y0], [x1, y1]]).collect();
    json!({"type": "MultiLineString", "coordinates": lines}).to_string()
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

/// Room for the walls that the count promises would be 320 MB.
#[test]
#[cfg(target_os = "linux")]
fn a_count_needs_no_memory() {
    let script = "ulimit -v 200000 && echo 20000000 20000000 | \"$0\"";
    let ran = std::process::Command::new("sh")
        .args(["-c", script, env!("CARGO_BIN_EXE_fewdoors")])
        .output()
        .unwrap();
    let stderr = String::from_utf8_lossy(&ran.stderr);
    assert!(ran.status.code() == Some(2) && stderr.contains("wall 1 of 20000000"), "{stderr}");
}

#[test]
fn a_size_has_its_range() {
    run(&["gen", "maze", "--size", "4000000000"], "").assert_refused("from 2 to 3,000");
}

#[test]
fn floors_links_and_shapes_have_their_limits() {
    let refuses =
        |scene: Value, words| run(&["rooms", "-"], scene.to_string()).assert_refused(words);
    let wall = |bottom| json!({"c": [0, 0, 9, 0], "flags": {"wall-height": {"bottom": bottom}}});
    refuses(json!({"walls": (0..1001).map(wall).collect::<Vec<_>>()}), "limit of 1,000 floors");
    let teleport = |shapes: Vec<Value>| {
        let behavior = json!({"type": "teleportToken", "system": {"destination": "..a"}});
        json!({"walls": [], "regions": [{"_id": "a", "shapes": shapes, "behaviors": [behavior]}]})
    };
    let square =
        |hole| json!({"type": "rectangle", "x": 0, "y": 0, "width": 1, "height": 1, "hole": hole});
    refuses(teleport(vec![square(false); 317]), "limit of 100,000 links");
    refuses(teleport(vec![square(false); 20_001]), "limit of 20,000 shapes");
    refuses(
        teleport([vec![square(false); 800], vec![square(true); 800]].concat()),
        "limit of 2,000,000 corners",
    );
}

#[test]
fn a_huge_case_is_solved_between_small_ones() {
    let sample = "4 1  1 1 0 1  1 2 0 1  1 1 1 1  2 1 1 1  1 1 0  1.5 1.5\n";
    let huge = format!("1 4000000\n5 5 0 999999\n{}5.5 5.5\n", "5 5 0\n".repeat(4_000_000));
    assert_eq!(run(&[], [sample, &huge, sample].concat()).stdout, "1\n0\n1\n");
}

#[test]
fn walls_that_all_touch_are_refused_without_blaming_the_gap() {
    let spokes: Vec<_> = (0..21_000).map(|y| json!({"c": [0, 0, 30_000, y]})).collect();
    let ran = run(&["rooms", "-"], json!({"walls": spokes}).to_string());
    ran.assert_refused("all meet in one place");
    assert!(!ran.stderr.contains("gap"));
}

#[test]
fn a_stack_of_rooms_is_refused_with_its_cause() {
    let square =
        json!({"type": "Polygon", "coordinates": [[[0, 0], [6, 0], [6, 6], [0, 6], [0, 0]]]});
    for kind in ["room", "stairs"] {
        let room = json!({"type": "Feature", "properties": {"kind": kind}, "geometry": square});
        let plan = json!({"type": "FeatureCollection", "features": vec![room; 3000]});
        run(&["rooms", "-"], plan.to_string()).assert_refused("lie on top of each other");
    }
}
