use std::fs;

use serde_json::json;

use crate::support::{command, run};

const KEEP: &str = "examples/keep.json";
const INN: &str = "examples/leaky-inn.dd2vtt";

/// The page or the SVG that `draw` makes of a map on standard input.
fn drawn(map: &str, name: &str, flags: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    let ran = run(&[&["draw", "-", "-o", path.to_str().unwrap()], flags].concat(), map);
    assert_eq!(ran.status, 0, "{}", ran.stderr);
    fs::read_to_string(path).unwrap()
}

#[test]
fn a_close_up_is_of_one_finding() {
    let ran = run(&["draw", INN, "--finding", "2"], "");
    assert!(ran.stdout.contains("2. warning: leak") && !ran.stdout.contains("1. error"));
    run(&["draw", INN, "--finding", "5"], "").assert_refused("no finding 5");
}

#[test]
fn a_close_up_has_its_number_beside_the_leak() {
    // This leak runs down the picture, from a loose end to a wall.
    let svg = drawn(&fs::read_to_string(INN).unwrap(), "a.svg", &["--finding", "1"]);
    assert!(svg.contains(r#"<g transform="translate(23.4 0)"><rect"#), "{svg}");
}

#[test]
fn the_legend_has_a_ring_only_if_the_picture_has_one() {
    let rings = |flags: &[&str]| {
        let svg = drawn(&fs::read_to_string(INN).unwrap(), "a.svg", flags);
        svg.matches(r#"stroke-width="5"/><circle"#).count()
    };
    // Four findings, and in the legend one ring for errors and one for warnings.
    assert_eq!(rings(&["--findings"]), 6);
    assert_eq!(rings(&["--finding", "1"]), 0);
}

#[test]
fn a_close_up_has_only_the_open_boundaries_in_view() {
    let model = fs::read_to_string("examples/arts-centre.ifc").unwrap();
    let svg = drawn(&model, "a.svg", &["--finding", "1"]);
    // This floor has two, which lie to the left and to the right of the picture.
    assert!(!svg.contains("open boundary"), "{svg}");
    assert!(drawn(&model, "a.svg", &[]).contains("open boundary"));
}

#[test]
fn the_maps_own_picture_is_drawn_only_when_asked_for() {
    let dot = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==";
    let mut map: serde_json::Value = serde_json::from_slice(&fs::read(INN).unwrap()).unwrap();
    map["image"] = json!(dot);
    map["resolution"] = json!({"map_size": {"x": 20, "y": 12}});
    for name in ["a.svg", "a.html"] {
        assert!(drawn(&map.to_string(), name, &["--art"]).contains(dot));
        assert!(!drawn(&map.to_string(), name, &[]).contains(dot));
    }
}

#[test]
fn each_scene_of_a_journey_is_clipped_to_its_own_frame() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let module = fs::read("examples/smugglers.json").unwrap();
    let mut module: serde_json::Value = serde_json::from_slice(&module).unwrap();
    for scene in module["scenes"].as_array_mut().unwrap() {
        scene["background"] = json!({"src": "modules/m/art.png"});
    }
    fs::write(path("scenes.json"), module.to_string()).unwrap();
    fs::copy("docs/images/searches.png", path("art.png")).unwrap();
    let (input, output) = (path(""), path("a.svg"));
    let route = ["--select", "Inn", "--to", "Hoard", "--to-map", "Cove"];
    let draw = ["draw", input.as_str(), "--art", "-o", output.as_str()];
    let ran = run(&[&draw[..], &route[..]].concat(), "");
    assert_eq!(ran.status, 0, "{}", ran.stderr);
    let svg = fs::read_to_string(output).unwrap();
    for id in 0..3 {
        assert_eq!(svg.matches(&format!(r#"<clipPath id="frame{id}">"#)).count(), 1);
    }
}

#[test]
fn a_grid_plan_is_drawn_crisply_and_with_y_upward() {
    let ran = run(
        &["draw", "-", "--from", "outside", "--to", "outside"],
        "5 2  0 0 0 1  0 2 0 1  0 0 1 2  1 0 1 2  0 1 0 1  0 0 1  0 1 0  0 0",
    );
    let drawn: Vec<_> =
        ran.stdout.lines().filter(|line| line.contains(['│', '─'])).map(str::trim).collect();
    let picture = [
        "┌───────┐",
        "│       │",
        "│   2   │",
        "│       │",
        "├───□───┤",
        "│       │",
        "□   1   │",
        "│       │",
        "└───────┘",
    ];
    assert_eq!(drawn, picture);
}

#[test]
fn the_terminal_picture_fits_the_window_and_has_no_colour_in_a_pipe() {
    for map in [KEEP, "examples/cellar.txt", "tests/fixtures/cases/billion-wide-room.in"] {
        for (columns, rows) in [(40, 15), (80, 24), (200, 60)] {
            let output = command(&["draw", map])
                .env("COLUMNS", columns.to_string())
                .env("LINES", rows.to_string())
                .output()
                .unwrap();
            let text = String::from_utf8(output.stdout).unwrap();
            assert!((5..rows).contains(&text.lines().count()) && !text.contains('\x1b'), "{text}");
            assert!(text.lines().all(|line| line.chars().count() <= columns), "{text}");
        }
    }
}

#[test]
fn files_are_chosen_by_their_ending_and_keep_names_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let map = fs::read_to_string(KEEP)
        .unwrap()
        .replace("Chapel", r#"</script><b x=\"&\u0001"#)
        .replace("Thornwall", "</title><b>");
    for (name, start) in
        [("a.svg", &b"<svg"[..]), ("a.PNG", b"\x89PNG"), ("a.html", b"<!doctype html>")]
    {
        let path = folder.path().join(name);
        assert_eq!(
            run(&["draw", "-", "--to", "Treasury", "-o", path.to_str().unwrap()], &map).status,
            0
        );
        let bytes = fs::read(path).unwrap();
        assert!(bytes.starts_with(start));
        if let Ok(text) = String::from_utf8(bytes) {
            let (in_markup, in_data) = (
                r"&lt;/script&gt;&lt;b x=&quot;&amp;\u{1}",
                r#"\u003c/script>\u003cb x=\"&\\u{1}"#,
            );
            assert!(text.contains(if name == "a.svg" { in_markup } else { in_data }));
            assert!(!text.contains("<b x") && !text.contains("</title><b>"));
        }
    }
    run(&["draw", KEEP, "-o", "a.gif"], "").assert_refused(".svg or .png or .html");
}

#[test]
fn a_failure_leaves_files_as_they_were() {
    let folder = tempfile::tempdir().unwrap();
    let [map, link] =
        ["map.svg", "link.svg"].map(|name| folder.path().join(name).display().to_string());
    fs::copy(KEEP, &map).unwrap();
    fs::hard_link(&map, &link).unwrap();
    run(&["draw", &map, "-o", &link], "").assert_refused("never written over");
    run(&["draw", KEEP, "--to", "Nowhere", "-o", &map], "").assert_refused("Nowhere");
    assert_eq!(fs::read(&map).unwrap(), fs::read(KEEP).unwrap());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn avoided_doors_look_shut_and_a_place_with_no_route_is_marked() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("keep.svg");
    let ran = run(
        &["draw", KEEP, "--to", "Treasury", "--avoid", "locked", "-o", path.to_str().unwrap()],
        "",
    );
    let svg = fs::read_to_string(path).unwrap();
    // Each mark is in the legend too.
    let marks = ["M-.58 0H.58", "M-6-6L6 6M6-6L-6 6"].map(|mark| svg.matches(mark).count() - 1);
    assert_eq!((ran.status, marks), (1, [2, 1]));
}
