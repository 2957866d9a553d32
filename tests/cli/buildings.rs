//! The rules for a building's rooms, doors and floors, shown on GeoJSON.

use serde_json::{Value, json};

use crate::packs;
use crate::support::{json, run};

const LIBRARY: &str = "examples/library.geojson";

pub(crate) fn shape(properties: Value, kind: &str, coordinates: Value) -> Value {
    let mut feature = json!({"type": "Feature", "geometry": {"type": kind}});
    (feature["properties"], feature["geometry"]["coordinates"]) = (properties, coordinates);
    feature
}

pub(crate) fn room(properties: Value, [x0, y0, x1, y1]: [f64; 4]) -> Value {
    shape(properties, "Polygon", json!([[[x0, y0], [x1, y0], [x1, y1], [x0, y1], [x0, y0]]]))
}

pub(crate) fn point(properties: Value, x: f64, y: f64) -> Value {
    shape(properties, "Point", json!([x, y]))
}

pub(crate) fn plan(features: &[Value]) -> String {
    json!({"type": "FeatureCollection", "features": features}).to_string()
}

/// The name and the depth of each room that has a name, as `A1 B-`.
pub(crate) fn depths(map: &str, flags: &[&str], input: &str) -> String {
    let listing = json(&[&["rooms", map, "--format", "json"], flags].concat(), input);
    let depth = |room: &Value| {
        let name = room["name"].as_str().filter(|&name| name != "outside")?;
        Some(format!("{name}{}", room["depth"].to_string().replace("null", "-")))
    };
    let mut all: Vec<_> = listing["rooms"].as_array().unwrap().iter().filter_map(depth).collect();
    all.sort();
    all.join(" ")
}

pub(crate) fn two_rooms(gap: f64) -> Vec<Value> {
    vec![
        room(json!({"name": "A"}), [0., 0., 4., 4.]),
        room(json!({"name": "B"}), [4. + gap, 0., 8., 4.]),
        point(json!({"kind": "door"}), 0., 2.),
    ]
}

#[test]
fn a_room_on_two_floors_is_one_room_and_joins_them() {
    let listing = json(&["rooms", LIBRARY, "--format", "json"], "");
    let rooms = listing["rooms"].as_array().unwrap();
    let stairs: Vec<_> = rooms.iter().filter(|room| room["source_id"] == "S1").collect();
    assert!(matches!(stairs[..], [only] if only["doors"] == 2 && only["depth"] == 3));
    let route = json(&["route", LIBRARY, "--to", "Rare books", "--json"], "");
    assert_eq!((&route["doors"], &route["links"][0]["kind"]), (&json!(6), &json!("stairs")));
    assert_eq!(run(&["route", LIBRARY, "--to", "Study", "--avoid", "stairs"], "").status, 1);
    assert_eq!(run(&["route", LIBRARY, "--to", "Cafe", "--avoid", "open"], "").status, 1);
    assert_eq!(run(&["check", LIBRARY], "").status, 0);
}

#[test]
fn floors_are_numbers_in_order_and_then_names() {
    let levels =
        [json!("Roof"), json!("-2--1"), json!(1.5), json!("0;3"), json!("roof"), Value::Null];
    let rooms: Vec<_> = (0..)
        .zip(levels)
        .map(|(x, level)| {
            room(
                json!({"name": "A", "Storey": level}),
                [f64::from(5 * x), 0., f64::from(5 * x + 4), 4.],
            )
        })
        .collect();
    run(&["route", "-", "--to", "1,1@9"], plan(&rooms))
        .assert_refused("the floors are `-2`, `-1`, `0`, `1.5`, `3`, `Roof`");
    run(&["rooms", "-"], plan(&[room(json!({"level": "0-99999"}), [0., 0., 4., 4.])]))
        .assert_refused("1,000 floors");
}

#[test]
fn a_range_that_ends_on_a_mezzanine_has_each_whole_floor_below_it() {
    let tower = room(json!({"name": "A", "level": "-1-0.5"}), [0., 0., 4., 4.]);
    run(&["route", "-", "--to", "1,1@9"], plan(&[tower]))
        .assert_refused("the floors are `-1`, `0`, `0.5`");
}

#[test]
fn a_door_with_no_geometry_and_a_room_with_no_area_get_a_note() {
    let hall = room(json!({"name": "Hall"}), [0., 0., 4., 4.]);
    let flat = room(json!({"name": "Flat", "kind": "room"}), [5., 0., 9., 0.]);
    let door = json!({"type": "Feature", "properties": {"kind": "door"}, "geometry": null});
    let notes = run(&["rooms", "-"], plan(&[hall, flat, door])).stderr;
    assert!(notes.contains("rooms with no area are only walls; the map has 2"), "{notes}");
}

#[test]
fn stairs_are_joined_if_they_overlap_by_a_quarter() {
    let with_shift = |x: f64| {
        plan(&[
            room(json!({"type": "Stairs", "name": "A", "level": 0}), [0., 0., 4., 4.]),
            room(json!({"type": "Stairs", "name": "B", "level": 1}), [x, 0., x + 4., 4.]),
            point(json!({"type": "Doors"}), 0., 2.),
        ])
    };
    assert_eq!([2.9, 3.1].map(|x| depths("-", &[], &with_shift(x))), ["A1 B1", "A1 B-"]);
    assert!(
        run(&["rooms", "-"], with_shift(0.))
            .stderr
            .contains("3 rooms, 1 door and 2 floors; inferred 1 link")
    );
}

#[test]
fn only_an_entrance_leads_outside_from_another_floor() {
    let features = [
        room(json!({"name": "A", "level": 0}), [0., 0., 4., 4.]),
        room(json!({"name": "B", "level": -1}), [0., 0., 4., 4.]),
        room(json!({"name": "C", "level": -1}), [4., 0., 8., 4.]),
        point(json!({"kind": "entrance", "level": -1}), 0., 2.),
        point(json!({"kind": "door", "level": -1}), 8., 2.),
    ];
    assert_eq!(depths("-", &[], &plan(&features)), "A- B1 C-");
    let route = json(&["route", "-", "--to", "B", "--json"], plan(&features));
    assert!(matches!(&route["legs"].as_array().unwrap()[..], [leg] if leg["floor"] == "-1"));
}

#[test]
fn outlines_that_touch_are_open_only_when_that_is_asked_for() {
    let open = ["--touching", "open"];
    assert_eq!(depths("-", &[], &plan(&two_rooms(0.01))), "A1 B-");
    assert_eq!(
        [0.01, 0.1, -0.05].map(|gap| depths("-", &open, &plan(&two_rooms(gap)))),
        ["A1 B1", "A1 B-", "A1 B-"]
    );
    run(&["rooms", "examples/keep.json", "--touching", "open"], "").assert_refused("for buildings");
}

#[test]
fn a_width_in_other_units_is_not_used() {
    for width in [900.0, 90.0, 0.0009] {
        let mut features = two_rooms(0.2);
        features[2]["properties"]["width"] = json!(width);
        features.push(point(json!({"kind": "door", "width": width}), 4.1, 2.));
        assert_eq!(depths("-", &[], &plan(&features)), "A1 B2");
        assert!(run(&["rooms", "-"], plan(&features)).stderr.contains("`width` of 2 doors"));
    }
}

#[test]
fn one_wide_door_does_not_set_the_scale() {
    let mut features = two_rooms(1.5);
    features.extend([
        point(json!({"kind": "door", "width": 3.5}), 2., 0.),
        point(json!({"kind": "door"}), 4., 2.),
    ]);
    assert_eq!(depths("-", &[], &plan(&features)), "A1 B-");
}

#[test]
fn an_open_line_parts_a_room_and_its_tips_open_nothing() {
    let mut features = two_rooms(0.);
    features.extend([
        room(json!({"name": "Hall", "id": "h"}), [0., 4., 8., 6.]),
        point(json!({"kind": "door"}), 0., 5.),
        shape(json!({"kind": "open"}), "LineString", json!([[4, 3.6], [4, 6.4]])),
    ]);
    assert_eq!(depths("-", &[], &plan(&features)), "A1 B- Hall1");
    let listing = json(&["rooms", "-", "--format", "json"], plan(&features));
    let parts = listing["rooms"].as_array().unwrap().iter().filter(|room| room["source_id"] == "h");
    assert_eq!(parts.map(|part| part["area"].clone()).collect::<Vec<_>>(), [8, 8]);
}

#[test]
fn narrow_ground_between_rooms_is_no_way() {
    let through = |gap| {
        run(&["route", "-", "--from", "4.1,-1", "--to", "4.1,5", "--json"], plan(&two_rooms(gap)))
    };
    let length = |gap| {
        serde_json::from_str::<Value>(&through(gap).stdout).unwrap()["length"].as_f64().unwrap()
    };
    assert!(length(0.7) < 6.1 && length(0.5) > 10.0);
}

#[test]
fn overlaps_belong_to_the_smaller_room_and_a_wing_is_none() {
    let mut features = two_rooms(0.);
    features.extend([
        room(json!({"name": "Wing"}), [0., 0., 8., 4.]),
        room(json!({"name": "C", "kind": "room"}), [3., 1., 5., 3.]),
        point(json!({"kind": "door"}), 3., 2.),
        point(json!({"kind": "door"}), 5., 2.),
    ]);
    assert_eq!(depths("-", &[], &plan(&features)), "A1 B3 C2");
}

#[test]
fn a_door_into_a_courtyard_leads_to_open_ground_with_a_note() {
    let ring = json!([[[0, 0], [12, 0], [12, 12], [0, 12]], [[4, 4], [8, 4], [8, 8], [4, 8]]]);
    let map = plan(&[
        shape(json!({"name": "A"}), "Polygon", ring),
        point(json!({"kind": "door"}), 4., 6.),
    ]);
    assert_eq!(depths("-", &[], &map), "A1");
    assert!(run(&["rooms", "-"], &map).stderr.contains("enclosed but is no room"));
}

#[test]
fn doors_can_be_named_and_added_and_a_stray_one_is_a_finding() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("more.geojson");
    let (layer, rooms) = (path.to_str().unwrap(), plan(&two_rooms(0.3)[..2]));
    let door = |x: f64, id: u32| point(json!({"Layer": "A-DOOR", "fid": id}), x, 2.);
    packs::write(&path, plan(&[door(0., 1), door(4.15, 2), door(6., 77)]));
    let note = run(&["rooms", "-", "--add", layer], &rooms).stderr;
    assert!(note.contains("`Layer` (A-DOOR)") && note.contains("--doors"), "{note}");
    let flags = ["--add", layer, "--doors", "layer=a-door"];
    assert_eq!(depths("-", &flags, &rooms), "A1 B2");
    let finding = &json(&[&["check", "-", "--json"][..], &flags].concat(), &rooms)["findings"][0];
    assert_eq!((&finding["kind"], &finding["walls"]), (&json!("stray-door"), &json!(["77"])));
    run(&["rooms", "-", "--add", "examples/keep.json"], &rooms)
        .assert_refused("keep.json: a layer must be in GeoJSON");
}

#[test]
fn properties_come_back_and_replace_no_field() {
    let properties = json!({"fid": 7, "name": "A", "Depth": "3 m", "area": 1, "source_area": 2, "use": "office"});
    let listing =
        json(&["rooms", "-", "--format", "geojson"], plan(&[room(properties, [0., 0., 4., 4.])]));
    let back = &listing["features"][1]["properties"];
    let keys = [
        "source_id",
        "area",
        "source_area",
        "source_source_area",
        "source_Depth",
        "source_name",
        "use",
    ];
    assert_eq!(json!(keys.map(|key| &back[key])), json!([7, 16, 2, 1, "3 m", "A", "office"]));
    assert!(
        run(&["rooms", LIBRARY, "--format", "csv"], "")
            .stdout
            .lines()
            .next()
            .unwrap()
            .ends_with("floor,source_id")
    );
}
