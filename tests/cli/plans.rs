//! What mappers really draw, and what is said where a plan is unsure.

use serde_json::{Value, json};

use crate::buildings::{depths, plan, point, room, shape, two_rooms};
use crate::packs;
use crate::support::{json, run};

fn fixture(name: &str) -> String {
    format!("tests/fixtures/plans/{name}")
}

fn doors(map: &str, [from, to]: [&str; 2], flags: &[&str], input: &str) -> Option<u64> {
    let arguments = [&["route", map, "--from", from, "--to", to, "--json"], flags].concat();
    json(&arguments, input)["doors"].as_u64()
}

#[test]
fn each_fixture_has_its_known_answer() {
    let from_outside = |to| ["outside", to];
    let rows: [(_, _, &[&str], _); 22] = [
        ("door-without-level.osm", from_outside("Studio"), &[], Some(2)),
        ("steps-as-a-line.osm", from_outside("Studio"), &[], Some(2)),
        ("outline-round-a-porch.geojson", from_outside("Hall"), &[], Some(1)),
        ("stairs-open-to-the-hall.geojson", from_outside("Gallery"), &[], Some(1)),
        ("door-to-a-shallow-cupboard.geojson", from_outside("0.2,4"), &[], None),
        ("one-file-with-level-id.geojson", from_outside("Den"), &[], Some(2)),
        ("through-the-air.geojson", ["West loft", "East loft"], &[], Some(8)),
        ("osm-emergency-exit.osm", from_outside("Store"), &[], Some(2)),
        ("osm-emergency-exit.osm", ["Store", "outside"], &[], Some(1)),
        ("osm-access-no.osm", from_outside("Store"), &["--avoid", "locked"], None),
        ("osm-door-way.osm", from_outside("Store"), &[], Some(2)),
        ("crs-feet-thick.geojson", from_outside("B"), &[], Some(2)),
        ("imdf-door-open", from_outside("Shop"), &[], Some(1)),
        ("imdf-relationship", from_outside("Gate"), &[], Some(3)),
        ("imdf-relationship", ["Gate", "outside"], &[], None),
        ("double-swing.geojson", from_outside("Hall"), &[], Some(1)),
        ("double-faces.geojson", from_outside("Hall"), &[], Some(1)),
        ("swing-corridor.geojson", ["Corridor", "Office"], &[], Some(1)),
        ("closet.geojson", ["Hall", "outside"], &[], None),
        ("closet.geojson", ["Hall", "Closet"], &[], Some(1)),
        ("osm-corridors.geojson", ["A", "B"], &[], Some(0)),
        ("touching-overlap.geojson", ["A", "B"], &["--touching", "open"], Some(0)),
    ];
    for (name, ends, flags, expected) in rows {
        assert_eq!(doors(&fixture(name), ends, flags, ""), expected, "{name}, {ends:?}");
    }
    let rooms = |name| run(&["rooms", &fixture(name)], "");
    rooms("buildingpart.geojson").assert_refused("`indoor=room`");
    rooms("imdf-level-key").assert_refused("no `level_id`");
    assert!(rooms("imdf-glass").stdout.contains("3 rooms, 2 doors"));
    assert!(rooms("osm-comma.osm").stderr.contains("`0,5`"));
}

#[test]
fn a_one_way_door_has_its_direction_in_every_listing_and_picture() {
    let map = fixture("osm-emergency-exit.osm");
    let output =
        |arguments: &[&str]| run(&[&[arguments[0], &map], &arguments[1..]].concat(), "").stdout;
    for command in ["doors", "rooms"] {
        let listing = json(&[command, &map, "--format", "json"], "");
        let ways: Vec<_> = listing["doors"]
            .as_array()
            .unwrap()
            .iter()
            .map(|door| json!([door["one_way"], door["rooms"][1] == 0, door["source_id"]]))
            .collect();
        assert_eq!(
            json!(ways),
            json!([[false, false, "node/7"], [false, false, "node/8"], [true, true, "node/9"]])
        );
    }
    assert!(output(&["doors"]).contains("one-way plain"));
    assert!(output(&["doors", "--format", "csv"]).ends_with(",true,false,,node/9,\n"));
    assert!(output(&["rooms", "--format", "dot"]).contains("dir="));
    assert!(output(&["rooms", "--format", "graphml"]).contains(r#"one_way">true"#));
    assert!(
        output(&["route", "--from", "Store", "--to", "outside"]).contains("one-way plain door 3")
    );
    assert!(output(&["draw"]).contains("one-way door"));
}

#[test]
fn a_doors_properties_come_back_and_replace_no_field() {
    let mut features = two_rooms(0.);
    features[2]["properties"] = json!({"kind": "door", "fid": 7, "fire": "T30", "From": 1990});
    let listing = json(&["doors", "-", "--format", "geojson"], plan(&features));
    let back = &listing["features"][0]["properties"];
    let keys = ["source_id", "kind", "source_kind", "fire", "from", "source_From"];
    assert_eq!(json!(keys.map(|key| &back[key])), json!([7, "plain", "door", "T30", 0, 1990]));
}

/// Two upper rooms, each with a door to ground that is not drawn.
fn lofts(apart: f64) -> String {
    plan(&[
        room(json!({"name": "Hall", "level": 0}), [0., 0., 4., 4.]),
        room(json!({"name": "A", "level": 1}), [0., 0., 4., 4.]),
        room(json!({"name": "B", "level": 1}), [4. + apart, 0., 8. + apart, 4.]),
        point(json!({"kind": "door", "level": 1}), 4., 2.),
        point(json!({"kind": "door", "level": 1}), 4. + apart, 2.),
    ])
}

#[test]
fn ground_that_is_not_drawn_is_walked_within_one_building_and_with_a_note() {
    assert_eq!([9., 12.].map(|apart| doors("-", ["A", "B"], &[], &lofts(apart))), [Some(2), None]);
    let notes = run(&["route", "-", "--from", "A", "--to", "B"], lofts(9.)).stderr;
    assert!(
        notes.contains("the route crosses ground that is not drawn, on the floor `1`"),
        "{notes}"
    );
    let listing = json(&["rooms", "-", "--format", "json"], lofts(12.));
    let unnamed = listing["rooms"].as_array().unwrap().iter().filter(|room| room["name"].is_null());
    assert_eq!(unnamed.map(|room| room["area"].clone()).collect::<Value>(), json!([null, null]));
}

/// A hall below, and two rooms above, with this flight.
fn station(tags: Value, kind: &str, coordinates: Value) -> String {
    let area =
        |name, level, box_| room(json!({"indoor": "room", "name": name, "level": level}), box_);
    plan(&[
        area("Hall", "-1", [0., 0., 20., 4.]),
        area("West", "-2", [0., 0., 10., 4.]),
        area("East", "-2", [10., 0., 20., 4.]),
        area("Kiosk", "0", [30., 0., 34., 4.]),
        shape(tags, kind, coordinates),
    ])
}

#[test]
fn steps_and_lifts_join_the_rooms_that_they_end_in() {
    let joined = |map: &str| {
        [["Hall", "West"], ["Hall", "East"], ["East", "Hall"], ["outside", "Hall"]]
            .map(|ends| doors("-", ends, &[], map).is_some())
    };
    let steps = |more: Value| {
        let mut tags = json!({"highway": "steps", "level": "-2;-1"});
        tags.as_object_mut()
            .unwrap()
            .extend(serde_json::from_value::<serde_json::Map<_, _>>(more).unwrap());
        joined(&station(tags, "LineString", json!([[8, 2], [12, 2]])))
    };
    assert_eq!(steps(json!({})), [true, true, true, false]);
    assert_eq!(steps(json!({"incline": "up"})), [true, false, false, false]);
    assert_eq!(steps(json!({"incline": "-30%"})), [false, true, true, false]);
    assert_eq!(
        steps(json!({"incline": "down", "conveying": "forward"})),
        [false, true, false, false]
    );
    assert_eq!(
        steps(json!({"incline": "down", "conveying": "backward"})),
        [false, false, true, false]
    );
    let lift = |at| station(json!({"highway": "elevator", "level": "-2-0"}), "Point", at);
    assert_eq!(joined(&lift(json!([15, 4]))), [false, true, true, true]);
    assert!(run(&["rooms", "-"], lift(json!([50, 50]))).stderr.contains("join nothing"));
}

#[test]
fn a_door_on_a_corner_is_doubtful_and_one_beside_it_is_not() {
    let with_door = |y: f64| {
        let mut features = two_rooms(0.);
        features.extend([
            room(json!({"name": "C"}), [0., 4., 8., 8.]),
            point(json!({"kind": "door", "id": "d"}), 4., y),
        ]);
        run(&["check", "-", "--ignore", "unreachable"], plan(&features))
    };
    let ran = with_door(4.);
    assert!(
        ran.stdout.contains("doubtful-door") && ran.stdout.contains("but might join"),
        "{}",
        ran.stdout
    );
    assert!(ran.stdout.contains("warning") && ran.stderr.contains("1 doubtful door"));
    assert!(!with_door(3.7).stdout.contains("doubtful"));
}

#[test]
fn notes_name_what_would_help_and_count_as_the_listings_do() {
    let notes = |features: &[Value]| run(&["rooms", "-"], plan(features)).stderr;
    assert!(notes(&two_rooms(0.)).contains("--touching open"));
    assert!(!notes(&two_rooms(0.2)).contains("--touching"));
    let shop = |x: f64| room(json!({"indoor": "yes", "room": "shop"}), [x, 0., x + 4., 4.]);
    let hall = room(json!({"indoor": "room"}), [-4., 0., 0., 4.]);
    assert!(notes(&[hall, shop(0.), shop(4.)]).contains("only 1 of 3 polygons"));
    assert!(notes(&[shop(0.), shop(4.)]).contains("`room=shop` (2)"));

    let mut features = two_rooms(0.);
    features.push(point(json!({"kind": "door"}), 0., 2.9));
    let ran = run(&["rooms", "-"], plan(&features));
    assert!(ran.stdout.contains("3 rooms, 1 door") && ran.stderr.contains("3 rooms, 1 door"));
}

#[test]
fn one_polygon_may_hold_all_the_walls() {
    let square = |low: f64, high: f64, [x, y]: [f64; 2]| {
        json!([[x + low, y + low], [x + high, y + low], [x + high, y + high], [x + low, y + high]])
    };
    let corners = (0..100).map(|room| [f64::from(room / 10 * 4), f64::from(room % 10 * 4)]);
    let holes = corners.clone().map(|corner| square(0., 3.8, corner));
    let rings: Value = [square(-0.2, 40., [0., 0.])].into_iter().chain(holes).collect();
    let mut features = vec![shape(json!({"kind": "wall"}), "Polygon", rings)];
    features.extend(corners.map(|[x, y]| point(json!({"kind": "door"}), x - 0.1, y + 2.)));
    assert!(run(&["rooms", "-"], plan(&features)).stdout.contains("101 rooms, 100 doors"));
}

#[test]
fn a_curved_door_of_many_short_lines_is_one_door() {
    let arc = |steps: std::ops::RangeInclusive<i32>, radius: f64| -> Vec<_> {
        let angles = steps.map(|step| f64::from(step) / 1000.0 * std::f64::consts::TAU);
        angles
            .map(|angle| {
                [angle.cos(), angle.sin()].map(|value| (value * radius * 100.).round() / 100.)
            })
            .collect()
    };
    let map = plan(&[
        shape(json!({"name": "Rotunda"}), "Polygon", json!([arc(0..=999, 5.)])),
        shape(json!({"kind": "door"}), "LineString", json!(arc(0..=60, 5.))),
    ]);
    assert!(run(&["rooms", "-"], map).stdout.contains("2 rooms, 1 door"));
}

#[test]
fn a_layer_with_no_name_is_known_by_its_file_and_a_large_hall_by_its_crs() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("doors.geojson");
    packs::write(&path, plan(&[point(json!({}), 10.000_001, 50.001)]));
    let map = json!({
        "type": "FeatureCollection",
        "crs": {"type": "name", "properties": {"name": "urn:ogc:def:crs:OGC:1.3:CRS84"}},
        "features": [room(json!({"name": "Hall"}), [10., 50., 10.003, 50.002])],
    });
    assert_eq!(depths("-", &["--add", path.to_str().unwrap()], &map.to_string()), "Hall1");
}

fn svg(features: &[Value], flags: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("plan.svg");
    run(&[&["draw", "-", "-o", path.to_str().unwrap()], flags].concat(), plan(features));
    std::fs::read_to_string(path).unwrap()
}

#[test]
fn the_mark_of_stairs_gives_way_to_a_number() {
    let picture = |side: f64| {
        let stairs = room(json!({"kind": "stairs", "level": "0;1"}), [-side, 0., 0., side]);
        let hall = room(json!({"kind": "room"}), [0., 0., 60., 40.]);
        svg(&[stairs, hall, point(json!({"kind": "door"}), -side, side / 2.)], &[])
    };
    let is_moved = |side| picture(side).contains("<g transform=\"scale(0.65)\">");
    assert_eq!([1.5, 12.].map(is_moved), [true, false]);
}

#[test]
fn a_room_that_is_cut_off_does_not_stretch_the_scale() {
    let mut features = two_rooms(0.);
    features.extend([
        point(json!({"kind": "door"}), 4., 2.),
        room(json!({"name": "Barn"}), [20., 0., 40., 15.]),
    ]);
    let picture = svg(&features, &["--shade", "area"]);
    assert_eq!(picture.matches(">300<").count(), 1, "in its room, and not in the key");
    assert!(picture.contains("unreachable, or no value"));
}

#[test]
fn a_lifts_node_on_a_lifts_outline_is_its_door() {
    let area = |tags: Value, x: f64| room(tags, [x, 0., x + 4., 4.]);
    let map = plan(&[
        area(json!({"indoor": "room", "name": "A", "level": "0"}), 0.),
        area(json!({"indoor": "room", "name": "B", "level": "1"}), 0.),
        area(json!({"indoor": "room", "room": "elevator", "level": "0;1"}), 4.),
        point(json!({"highway": "elevator", "door": "sliding", "level": "0;1"}), 4., 2.),
    ]);
    assert_eq!(doors("-", ["A", "B"], &[], &map), Some(2));
}

#[test]
fn a_column_neither_removes_an_outline_nor_opens_stairs_to_the_street() {
    let column = room(json!({"kind": "wall"}), [1., 1., 1.4, 1.4]);
    let outlined = plan(&[
        room(json!({"type": "outline"}), [0., 0., 8., 4.]),
        point(json!({"name": "Hall"}), 6., 2.),
        point(json!({"kind": "door"}), 0., 3.),
        column.clone(),
    ]);
    assert_eq!(depths("-", &[], &outlined), "Hall1");
    let mut features = two_rooms(0.);
    features.extend([column, room(json!({"kind": "stairs", "name": "S"}), [8., 0., 10., 4.])]);
    assert_eq!(depths("-", &[], &plan(&features)), "A1 B- S-");
}

#[test]
fn a_path_on_the_ground_does_not_make_one_building_of_two() {
    let mut map: Value = serde_json::from_str(&lofts(40.)).unwrap();
    let path = shape(json!({"level": 0}), "LineString", json!([[0, -2], [50, -2]]));
    map["features"].as_array_mut().unwrap().push(path);
    assert_eq!(doors("-", ["A", "B"], &[], &map.to_string()), None);
}

#[test]
fn steps_end_in_the_room_around_their_stairwell_and_each_copy_rises_one_floor() {
    let rings = json!([[[0, 0], [12, 0], [12, 12], [0, 12]], [[4, 4], [8, 4], [8, 8], [4, 8]]]);
    let hall = |level: u32| {
        shape(
            json!({"indoor": "area", "name": format!("F{level}"), "level": level}),
            "Polygon",
            rings.clone(),
        )
    };
    let mut features: Vec<_> = (0..5).map(hall).collect();
    let tags = json!({"highway": "steps", "level": "0;1", "repeat_on": "3"});
    features.push(shape(tags, "LineString", json!([[5, 6], [7, 6]])));
    let reaches = |ends| doors("-", ends, &[], &plan(&features)).is_some();
    assert_eq!([["F0", "F1"], ["F1", "F3"], ["F3", "F4"]].map(reaches), [true, false, true]);
}

#[test]
fn a_door_beside_a_thin_wall_opens_that_wall_and_no_other() {
    let line = |kind: &str, points: Value| shape(json!({"kind": kind}), "LineString", points);
    let with_door = |door: Value| {
        plan(&[
            line("wall", json!([[0, 0], [6, 0], [6, 8], [0, 8], [0, 0]])),
            line("wall", json!([[0, 4], [6, 4]])),
            line("wall", json!([[0, 5], [6, 5]])),
            door,
        ])
    };
    for door in
        [line("door", json!([[2, 4.15], [3, 4.15]])), point(json!({"kind": "door"}), 3., 4.15)]
    {
        let map = with_door(door);
        assert_eq!(["1,4.5", "1,7"].map(|to| doors("-", ["1,1", to], &[], &map)), [Some(1), None]);
    }
}

#[test]
fn steps_that_end_at_a_door_do_not_pass_it() {
    let map = plan(&[
        room(json!({"indoor": "room", "level": "0"}), [0., 0., 4., 4.]),
        room(json!({"indoor": "room", "name": "Loft", "level": "1"}), [0., 0., 4., 4.]),
        point(json!({"door": "hinged", "level": "1"}), 4., 2.),
        shape(
            json!({"highway": "steps", "level": "0;1", "incline": "up"}),
            "LineString",
            json!([[9, 2], [4, 2]]),
        ),
    ]);
    assert_eq!(doors("-", ["outside", "Loft"], &[], &map), Some(1));
}
