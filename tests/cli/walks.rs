//! Distances, units, widths and exits.

use serde_json::{Value, json};

use crate::support::{json, run};

const LIBRARY: &str = "examples/library.geojson";
const HOUSE: &str = "examples/coach-house.json";

fn line(kind: &str, points: &[[f64; 2]]) -> Value {
    json!({"type": "Feature", "properties": {"kind": kind}, "geometry": {"type": "LineString", "coordinates": points}})
}

fn plan(features: &[Value]) -> String {
    json!({"type": "FeatureCollection", "features": features}).to_string()
}

/// A hall, 20 by 4, with a narrow door in the middle of its west end. A closet at the east end has
/// a door to the hall, and a double door to the outside.
fn hall() -> String {
    plan(&[
        line("wall", &[[0., 0.], [22., 0.], [22., 4.], [0., 4.], [0., 0.]]),
        line("wall", &[[20., 0.], [20., 4.]]),
        line("door", &[[0., 1.6], [0., 2.4]]),
        line("door", &[[20., 1.5], [20., 2.5]]),
        line("door", &[[22., 1.], [22., 2.]]),
        line("door", &[[22., 2.], [22., 3.]]),
    ])
}

fn route(input: &str, args: &[&str]) -> (Value, f64) {
    let route = json(&[&["route", "-", "--json"], args].concat(), input);
    (route["doors"].clone(), route["distance"].as_f64().unwrap_or(f64::NAN))
}

#[test]
fn a_walk_to_or_from_the_outside_ends_on_the_door() {
    for ends in [["--from", "18,2", "--to", "outside"], ["--from", "outside", "--to", "18,2"]] {
        assert_eq!(route(&hall(), &ends), (json!(1), 18.0));
        assert_eq!(route(&hall(), &[&ends[..], &["--by", "distance"]].concat()), (json!(2), 4.0));
    }
}

#[test]
fn narrow_doors_are_shut_and_a_double_door_is_as_wide_as_both_leaves() {
    let doors = json(&["doors", "-", "--format", "json"], hall());
    let widths: Vec<_> =
        doors["doors"].as_array().unwrap().iter().map(|door| door["width"].as_f64()).collect();
    assert_eq!(widths, [Some(0.8), Some(1.0), Some(2.0)]);
    let within = |width| ["--from", "2,2", "--to", "outside", "--min-width", width];
    assert_eq!(route(&hall(), &within("0.8")), (json!(1), 2.0));
    assert_eq!(route(&hall(), &within("0.81")), (json!(2), 20.0));
    let ran = run(&[&["route", "-"][..], &within("1.1")].concat(), hall());
    assert!(
        ran.status == 1 && ran.stdout.contains("too narrow") && ran.stderr.contains("corridors")
    );
    run(&[&["route", "-"][..], &within("-1")].concat(), hall()).assert_refused("least width");
}

#[test]
fn an_assumed_width_is_empty_and_shuts_nothing() {
    let ran = run(&["doors", LIBRARY, "--min-width", "1.7", "--format", "csv"], "");
    assert!(ran.stderr.contains("the map has 9 such doors"), "{}", ran.stderr);
    let rows: Vec<_> = ran.stdout.lines().collect();
    assert!(
        rows[0].ends_with(",source_id,width")
            && rows[1].ends_with(",D1,1.8")
            && rows[2].ends_with(",D4,")
    );
}

#[test]
fn the_farthest_point_may_be_where_two_ways_out_are_equally_long() {
    let listing = json(&["rooms", "-", "--exits", "--format", "json"], hall());
    let hall = &listing["rooms"][1];
    // At (x, 0), the walk west is hypot(x, 1.6), and the walk east is hypot(20 - x, 1.5) + 2.
    let x = hall["farthest"][0].as_f64().unwrap();
    assert!((x.hypot(1.6) - (20.0 - x).hypot(1.5) - 2.0).abs() < 0.03, "{x}");
    assert_eq!((&hall["exit_distance"], &hall["ways_out"]), (&json!(11.12), &json!(2)));
    assert_eq!(listing["summary"], json!({"worst_room": 1}));
    assert_eq!(listing["rooms"][0]["ways_out"], Value::Null);

    let table =
        run(&["rooms", "-", "--exits", "--avoid", "1", "--format", "csv"], self::hall()).stdout;
    let rows: Vec<_> = table.lines().collect();
    assert!(
        rows[0].ends_with(",floor,exit_distance,exit_door,ways_out")
            && rows[2].ends_with(",22.056,3,1"),
        "{table}"
    );
}

#[test]
fn a_scene_is_measured_in_its_own_unit() {
    let measured = |grid: Value, old: Value| {
        let mut scene = old;
        scene["grid"] = grid;
        scene["walls"] = json!([{"c": [0, 500, 200, 500], "door": 1}]);
        let route =
            json(&["route", "-", "--from", "0,0", "--to", "300,400", "--json"], scene.to_string());
        let doors = json(&["doors", "-", "--format", "json"], scene.to_string());
        assert_eq!((&route["length"], &route["unit"]), (&json!(500), &doors["unit"]));
        json!([route["distance"], route["unit"], doors["doors"][0]["width"]])
    };
    let new = |distance: Value, units: &str| {
        measured(json!({"size": 100, "distance": distance, "units": units}), json!({}))
    };
    assert_eq!(new(json!(5), "ft."), json!([25, "feet", 10]));
    assert_eq!(new(json!("1.5"), "Mètres"), json!([7.5, "metres", 3]));
    assert_eq!(new(json!(1), "hexes"), json!([5, "hexes", 2]));
    assert_eq!(
        measured(json!(50), json!({"gridDistance": 5, "gridUnits": "ft"})),
        json!([50, "feet", 20])
    );
    let with_no_size = measured(json!({"distance": 5, "units": "ft"}), json!({}));
    for unknown in [new(json!(5), ""), new(json!(0), "ft"), new(json!(null), "ft"), with_no_size] {
        assert_eq!(unknown, json!([500, "pixels", 200]));
    }
}

#[test]
fn a_plan_has_the_unit_of_its_coordinate_system() {
    for (code, unit) in [("32633", json!("metres")), ("2263", json!("feet")), ("3857", Value::Null)]
    {
        let mut plan: Value = serde_json::from_str(&hall()).unwrap();
        plan["crs"] = json!({"type": "name", "properties": {"name": format!("EPSG:{code}")}});
        assert_eq!(json(&["rooms", "-", "--format", "json"], plan.to_string())["unit"], unit);
    }
}

#[test]
fn stairs_add_seven_metres_only_on_a_map_with_a_real_unit() {
    let added = |map: &str, to: &str, given: &[&str]| {
        let distance = |more: &[&str]| {
            json(&[&["route", map, "--to", to, "--json"], more].concat(), "")["distance"].as_f64()
        };
        ((distance(given).unwrap() - distance(&["--stair-length", "0"]).unwrap()) * 100.0).round()
            as i32
    };
    assert_eq!(added(HOUSE, "Strongroom", &[]), 2297);
    assert_eq!(added(HOUSE, "Strongroom", &["--stair-length", "10"]), 1000);
    assert_eq!(added(LIBRARY, "Study", &[]), 0);
    assert!(run(&["rooms", LIBRARY, "--exits"], "").stderr.contains("--stair-length"));
}

/// A long wall parts a street. A shop has a door on each side of it.
#[test]
fn a_walk_by_distance_may_cut_through_another_scene() {
    let stairway =
        |name: &str, x: u32, scene: &str| json!({"name": name, "x": x, "y": 0, "scene": scene});
    let scenes = |shop_units: &str| {
        let street = json!({"_id": "a", "name": "Street", "grid": {"size": 100, "distance": 5, "units": "ft"},
            "walls": [{"c": [500, -4000, 500, 4000]}],
            "flags": {"stairways": [stairway("west", 100, "b"), stairway("east", 900, "b")]}});
        let shop = json!({"_id": "b", "name": "Shop", "grid": {"size": 100, "distance": 3.048, "units": shop_units},
            "walls": [], "flags": {"stairways": [stairway("west", 0, "a"), stairway("east", 200, "a")]}});
        json!([street, shop]).to_string()
    };
    let walk = |shop_units: &str, by: &str| {
        let ends = ["--select", "Street", "--from", "0,0", "--to", "1000,0", "--to-map", "Street"];
        let route = json(
            &[&["route", "-", "--json", "--stair-length", "1", "--by", by], &ends[..]].concat(),
            scenes(shop_units),
        );
        json!([
            route["legs"].as_array().unwrap().len(),
            route["distance"].as_f64().unwrap().round(),
            route["unit"]
        ])
    };
    assert_eq!(walk("m", "doors"), json!([1, 403.0, "feet"]));
    assert_eq!(walk("m", "distance"), json!([3, 32.0, "feet"]));
    assert_eq!(walk("", "distance"), json!([3, 440.0, "pixels"]));
}

#[test]
fn the_picture_of_exit_distances_has_the_longest_way_out() {
    let drawn = run(&["draw", "-", "--shade", "exit_distance"], hall()).stdout;
    assert!(
        drawn.contains("longest way out, 11.12") && drawn.contains("farthest point"),
        "{drawn}"
    );
    let drawn =
        run(&["draw", "-", "--from", "18,2", "--to", "outside", "--by", "distance"], hall()).stdout;
    assert!(drawn.contains("route, 2 doors, 4"), "{drawn}");
}

/// Each gap in the long wall sends a beam across each of thousands of thin triangles.
#[test]
fn a_plan_that_is_too_hard_for_an_exact_search_gets_a_close_answer_and_a_note() {
    let mut walls = vec![line("wall", &[[0., 3.], [24_000., 3.]])];
    for x in (0..8000).map(|pillar| f64::from(3 * pillar + 1)) {
        walls.push(line("wall", &[[x, 0.], [x + 1., 0.], [x + 1., 1.], [x, 1.], [x, 0.]]));
    }
    let ran = run(&["route", "-", "--from", "-9,-12", "--to", "24000,4"], plan(&walls));
    assert!(
        ran.stdout.contains("length 24010.") && ran.stderr.contains("a little too long"),
        "{}{}",
        ran.stdout,
        ran.stderr
    );
}
