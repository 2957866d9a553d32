//! Each format's rules, and files as people save them.

use serde_json::{Value, json};

use super::{Format, MapReader};
use crate::plan::{DoorKind, Place, Plan};
use crate::rooms::{Room, Rooms};

pub(super) fn plan(text: impl AsRef<[u8]>) -> Plan {
    MapReader::new().read(text.as_ref()).unwrap().plan
}

pub(super) fn doors(text: &str, from: &str, to: &str) -> Option<u32> {
    let rooms = Rooms::new(&plan(text)).unwrap();
    let [from, to] = [from, to].map(|place| rooms.place(place).unwrap());
    let doors = rooms.fewest_doors(from, to);
    assert_eq!(rooms.route(from, to).ok().map(|route| route.via.len() as u32), doors);
    doors
}

pub(super) fn kinds(plan: &Plan) -> Vec<Vec<DoorKind>> {
    plan.geometry.leaves.iter().map(|leaf| leaf.kinds.all().collect()).collect()
}

#[track_caller]
pub(super) fn assert_refused(text: impl AsRef<[u8]>, words: &str) {
    let message = MapReader::new().read(text.as_ref()).unwrap_err().to_string();
    assert!(message.contains(words) && message.len() < 400, "{message}");
}

#[test]
fn what_could_mislead_gets_a_note() {
    let samples: [(&[u8], &str); 3] = [
        (
            b"{\"walls\": [],\n\"name\": \"Caf\xC3\xA9 \xA0\", \"grid\": 50}",
            "0xA0 at line 2, column 15",
        ),
        (br#"{"portals": [], "objects_line_of_sight": [[]]}"#, "`objects_line_of_sight`"),
        (b"4\n0 0\n1 1\n", "counts 4 cases, but the input ends after 1"),
    ];
    for (text, words) in samples {
        let notes = MapReader::new().read(text).unwrap().notes;
        assert!(matches!(&notes[..], [note] if note.contains(words)), "{notes:?}");
    }
}

#[test]
fn places_are_found_as_they_are_typed() {
    let mut plan = plan("#########\n#A+@+.+.#\n#########");
    plan.add_name("Cook’s\u{A0} Cafe\u{301}", [5.5, 1.5])
        .unwrap()
        .add_name("1 1", [7.5, 1.5])
        .unwrap();
    let rooms = Rooms::new(&plan).unwrap();
    let typed = [("@", 1), ("cook's CAFÉ", 2), ("3.5 1.5", 1), ("(5.5, 1.5)", 2), ("1 1", 3)];
    for (text, doors) in typed {
        assert_eq!(
            rooms.fewest_doors(rooms.place("A").unwrap(), rooms.place(text).unwrap()),
            Some(doors),
            "{text}"
        );
    }
    assert!(rooms.place(".").is_err() && rooms.iter().all(|room| room.name() != Some("@")));
}

const DUNGEON: &str = r#"{"rects": [{"x": 0, "y": 0, "w": 1, "h": 6}],
    "doors": [{"x": 0, "y": 0, "dir": {"x": 0, "y": 1}, "type": 3}, {"x": 0, "y": 2, "dir": {"x": 0, "y": 1}, "type": 6},
        {"x": 0, "y": 3, "dir": null, "type": 4}, {"x": 0, "y": 4, "dir": {"x": 0, "y": 1}, "type": 2}],
    "notes": [{"ref": "7", "text": "A well.", "pos": {"x": 0.5, "y": 5.5}}]}"#;

#[test]
fn a_dungeon_is_entered_at_the_origin_and_has_no_outside() {
    assert_eq!(kinds(&plan(DUNGEON)), [[DoorKind::Secret], [DoorKind::SeeThrough]]);
    assert_eq!(doors(DUNGEON, "outside", "7"), Some(2));
    assert_eq!(doors(DUNGEON, "5,5", "6,6"), None);
    let rooms = Rooms::new(&plan(DUNGEON)).unwrap();
    assert_eq!(rooms.iter().map(Room::area).collect::<Vec<_>>(), [Some(2.5), Some(1.0), Some(2.5)]);
}

#[test]
fn the_door_with_keyholes_is_locked() {
    assert_eq!(
        kinds(&plan(DUNGEON.replace(r#""type": 6"#, r#""type": 5"#)))[0],
        [DoorKind::Locked]
    );
}

fn feature(kind: &str, geometry: &str, coordinates: Value) -> Value {
    let mut feature =
        json!({"type": "Feature", "properties": {"KIND": kind}, "geometry": {"type": geometry}});
    feature["geometry"]["coordinates"] = coordinates;
    feature
}

#[test]
fn a_geographic_plan_is_measured_in_metres() {
    // At 60 degrees north, a degree is 55,800 m east and 111,412 m north.
    let at = |x: f64, y: f64| [10.0 + x / 55_800.0, 60.0 + y / 111_412.0, 3.0];
    let walls =
        feature("wall", "Polygon", json!([[at(0., 0.), at(10., 0.), at(10., 5.), at(0., 5.)]]));
    let door = feature("Door", "LineString", json!([at(4., 0.05), at(5., 0.05)]));
    let plan = plan(format!("{walls}\n{door}"));
    let rooms = Rooms::new(&plan).unwrap();
    let route =
        rooms.route(Place::OUTSIDE, Place::at([at(4.5, 3.)[0], at(4.5, 3.)[1]]).unwrap()).unwrap();
    assert_eq!(route.via.len(), 1);
    assert!((plan.gap - 0.1).abs() < 1e-4 && (route.length - 3.95).abs() < 0.02);
    assert!((rooms.iter().nth(1).unwrap().area().unwrap() - 49.95).abs() < 0.01);
}

#[test]
fn a_door_drawn_as_a_rectangle_costs_one() {
    let walls = feature("", "MultiPolygon", json!([[[[0, 0], [9, 0], [9, 9], [0, 9], [0, 0]]]]));
    let door = feature(
        "secret",
        "Polygon",
        json!([[[4, -0.2], [5, -0.2], [5, 0.2], [4, 0.2], [4, -0.2]]]),
    );
    assert_eq!(
        doors(
            &json!({"type": "FeatureCollection", "features": [walls, door]}).to_string(),
            "outside",
            "5,5"
        ),
        Some(1)
    );
}

#[test]
fn geojson_is_read_as_other_programs_write_it() {
    let mut walls = feature("", "Polygon", json!([[[0, 0], [8, 0], [8, 4], [0, 4]], []]));
    walls["properties"] = json!([]);
    let parts = json!([[[1, 0], [2, 0]], [[6, 4], [7, 4]], [[2, 0], [3, 0]]]);
    let [twice, once] = [
        feature("door", "MultiLineString", parts),
        feature("door", "LineString", json!([[0, 1], [0, 2]])),
    ];
    let rooms = Rooms::new(&plan(format!("\x1E{walls}\n\x1E{twice}\n\x1E{once}\n"))).unwrap();
    let doors: Vec<_> =
        rooms.doors().iter().map(|door| (door.id.0, door.at.x, door.at.y)).collect();
    assert_eq!(doors, [(1, 2.0, 0.0), (2, 0.0, 1.5), (3, 6.5, 4.0)]);
}

#[test]
fn the_gap_shuts_no_door_for_being_narrow() {
    let line = |kind: &str, points: Value| feature(kind, "LineString", points);
    let hall = |more: Vec<Value>| {
        let mut features = vec![line("", json!([[0, 0], [60, 0], [60, 30], [0, 30], [0, 0]]))];
        // These doors are 10 wide, which makes the default gap 1.
        features.extend([10, 25, 40].map(|x| line("door", json!([[x, 0], [x + 10, 0]]))));
        features.extend(more);
        json!({"type": "FeatureCollection", "features": features}).to_string()
    };
    let wall = |x: f64| line("", json!([[x, 0], [x, 30]]));
    let door = |x: f64, y: f64| line("door", json!([[x, y], [x, y + 0.8]]));
    let corridor = [json!([[5, 0], [5, 2], [7, 2]]), json!([[5, 30], [5, 2.8], [7, 2.8]])];
    let plans = [
        (vec![wall(5.0), door(5.02, 2.0)], 1),
        (vec![wall(5.0), door(4.7, 2.0)], 1),
        (vec![wall(5.0), wall(5.7), door(5.0, 2.0), door(5.7, 2.0)], 2),
        (vec![wall(5.0), wall(5.9), door(5.0, 2.0), door(5.9, 9.0)], 2),
        (corridor.map(|points| line("", points)).into_iter().chain([door(6.0, 2.0)]).collect(), 1),
    ];
    for (more, expected) in plans {
        let text = hall(more);
        assert_eq!(doors(&text, "2,1", "8,1"), Some(expected), "{text}");
    }
    let twins = hall([5.0, 5.6].map(|x| line("door", json!([[x, 0], [x, 30]]))).into());
    assert!(Rooms::new(&plan(twins)).unwrap().notes()[0].contains("--gap"));
}

#[test]
fn a_picture_is_skipped_and_columns_still_count_it() {
    let text = |picture: &str, x: &str| {
        format!(
            r#"{{"image": "{picture}", "line_of_sight": [[{{"x": 0, "y": 0}}, {{"x": {x}, "y": 1}}]]}}"#
        )
    };
    for picture in ["QUJD".repeat(100_000), r#"a\/\"\\"#.repeat(140_000)] {
        assert_eq!(plan(text(&picture, "1")), plan(text("", "1")));
        let bad = text(&picture, "?");
        assert_refused(&bad, &format!("column {}:", bad.find('?').unwrap() + 1));
    }
}

#[test]
fn a_large_collection_is_read_as_a_small_one_is() {
    let wall = |x: u32| feature("wall", "LineString", json!([[x, 0], [x, 1]])).to_string();
    let walls: Vec<_> = (0..9000).map(wall).collect();
    let collection =
        |features: String| format!(r#"{{"features": [{features}], "type": "FeatureCollection"}}"#);
    let text = collection(walls.join(",\n"));
    assert_eq!(plan(&text), plan(walls.join("\n")));

    let lacks_comma = collection([walls[..7000].join(",\n"), walls[7000..].join(",\n")].join("\n"));
    let stray_comma = collection(walls.join(",\n") + ",");
    for (text, line) in [(lacks_comma, 7001), (stray_comma, 9000)] {
        let Err(crate::Error::Malformed(fault)) = MapReader::new().read(text.as_bytes()) else {
            panic!("the fault in line {line} was not found");
        };
        assert_eq!(fault.position.map(|at| at.line), Some(line));
    }
}

#[test]
fn the_note_on_properties_has_the_values_of_every_batch() {
    let line = json!([[0, 0], [1, 0]]);
    let mut features = vec![feature("wall", "LineString", line); 9000];
    for (index, feature) in features.iter_mut().enumerate().skip(1) {
        feature["properties"] = json!({format!("a{}", index % 20): 1});
    }
    features[8999]["properties"] = json!({"kind": "xyz"});
    features[0]["properties"] = json!({"kind": "wall"});
    let text = json!({"type": "FeatureCollection", "features": features}).to_string();
    let notes = MapReader::new().read(text.as_bytes()).unwrap().notes.concat();
    assert!(notes.contains("`kind` (wall, xyz)"), "{notes}");
}

#[test]
fn a_link_to_an_image_is_kept_where_a_chunk_ends_in_it() {
    let mut room = feature("room", "Polygon", json!([[[0, 0], [4, 0], [4, 4], [0, 4]]]));
    room["properties"]["image"] = json!("hall.jpg");
    let text = room.to_string();
    let padding = " ".repeat((1 << 17) - text.find(".jpg").unwrap());
    assert_eq!(plan(format!("{padding}{text}")), plan(&text));
}

fn with_numbers_as_strings(value: &mut Value) {
    match value {
        Value::Number(number) => *value = number.to_string().into(),
        Value::Array(items) => items.iter_mut().for_each(with_numbers_as_strings),
        Value::Object(fields) => fields.values_mut().for_each(with_numbers_as_strings),
        _ => {}
    }
}

#[test]
fn every_format_reads_the_same_however_it_is_saved() {
    let samples = [
        (include_str!("../../examples/keep.json"), Format::Foundry),
        (include_str!("../../examples/coach-house.json"), Format::Foundry),
        (include_str!("../../examples/leaky-inn.dd2vtt"), Format::Uvtt),
        (include_str!("../../examples/clinic.geojson"), Format::GeoJson),
        (include_str!("../../examples/cellar.txt"), Format::Text),
        (include_str!("../../examples/finding-nemo.in"), Format::Judge),
        (DUNGEON, Format::Watabou),
    ];
    for (sample, format) in samples {
        let text = sample.replace("Chapel", "礼拝堂").replace("Store", "مخزن").replace('B', "Ж");
        let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| {
            text.encode_utf16().flat_map(order).collect::<Vec<_>>()
        };
        let marked = format!("\u{FEFF}{text}");
        let mut forms = vec![
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(&text, u16::to_le_bytes),
        ];
        forms.extend(
            [
                marked,
                text.replace('\n', "\r\n"),
                text.replace('\n', "\r"),
                text.trim_end().to_owned(),
            ]
            .map(String::into_bytes),
        );
        if let Ok(mut value) = serde_json::from_str::<Value>(&text) {
            forms.extend(
                [format!("{value}"), format!("{value:#}"), format!("[{value}]")]
                    .map(String::into_bytes),
            );
            with_numbers_as_strings(&mut value);
            forms.push(value.to_string().into_bytes());
        }
        for form in forms {
            let map = MapReader::new().read(&form[..]).unwrap();
            assert_eq!((map.format, map.plan), (format, plan(&text)));
        }
    }
    assert_eq!(
        plan(b"{\"walls\": [], \"notes\": [{\"x\": 1, \"y\": 1, \"text\": \"Caf\xE9\"}]}")
            .places
            .labels[0]
            .name,
        "Café"
    );
}

#[test]
fn optional_fields_may_be_null_or_missing() {
    let maps = [
        r#"{"walls": [{"c": [0, 0, 1, 1], "move": null, "door": null, "ds": null}], "grid": null, "notes": null, "name": null}"#,
        r#"{"walls": [{"c": [0, 0, 1, 1]}], "grid": {}, "notes": [{"x": 1, "y": 1, "text": null}, {}]}"#,
        r#"{"line_of_sight": null, "portals": [{"bounds": [{"x": 0, "y": 0}, {"x": 1, "y": 1}], "closed": null}]}"#,
        r#"{"type": "FeatureCollection", "features": [{"geometry": null}, {"properties": null, "geometry": {"coordinates": [[0, 0], [1, 1]], "type": "LineString"}}]}"#,
    ];
    for map in maps {
        assert_eq!(plan(map).segments().count(), 1, "{map}");
    }
}

#[test]
fn faults_are_named_with_their_place() {
    assert_refused(r#"{"walls": [{"c": [0, 0, 1]}]}"#, "walls[0].c: expected the 4 numbers");
    assert_refused(r#"{"walls": [{"c": [0, 0, "1,5", 1]}]}"#, "decimal point");
    assert_refused(
        r#"{"walls": [{"c": [0, 0, 1e308, 1]}]}"#,
        "walls[0].c[2]: the coordinate 1e308 is outside the limit",
    );
    assert_refused("{\"portals\":\n[{}]}", "line 2, column 3: portals[0]: missing field `bounds`");
    assert_refused(r#"{"rects": [{"x": 0, "y": 0, "w": 1e18, "h": 1}]}"#, "limit");
    assert_refused(
        r#"{"rects": [{"x": 0, "y": 0, "w": 1e7, "h": 1e7}]}"#,
        "limit of 100,000,000 cells",
    );
    assert_refused(
        r#"{"rects": [{"x": 0.5, "y": 0, "w": 1, "h": 1}]}"#,
        "rects[0].x: expected a whole number",
    );
    assert_refused(r#"{"type": "Polygon", "coordinates": [[0, 0], [1, 1]]}"#, "not nested");
    assert_refused(r#"{"walls": [{"c": "#, "cut short");
    assert_refused(
        "// Exported\n{\n\"walls\": [{\"c\": [\n1\n]}]}",
        "line 1, column 1: expected value (this is not valid JSON)",
    );
    assert_refused("1 0 1 1 0 x", "column 11: case 1");
    assert_refused("[".repeat(1_000_000), "limit of 100 levels");
    for text in [
        &b""[..],
        b" \n",
        b"\x89PNG\r\n\x1a\n\0\0",
        b"{\"a\": 1}",
        b"[1, 2]",
        b"# Notes\nSome words.\n# More\nAnd more.",
    ] {
        assert_refused(text, "The formats read are");
    }
}
