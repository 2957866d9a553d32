//! Buildings: GeoJSON, OpenStreetMap and IMDF.

use std::fmt::Write;
use std::fs;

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

/// Corridors `A`, `B` and `C` in a row, and a room `D`. Only `B` and `C` have a door between them.
fn osm_elements() -> Vec<Value> {
    let node = |id: u32, x: u32, y: u32, tags| json!({"type": "node", "id": id, "lon": 10.0 + f64::from(x) / 55_800.0, "lat": 60.0 + f64::from(y) / 111_412.0, "tags": tags});
    let way = |id: u32, nodes: &[u32], tags| json!({"type": "way", "id": id, "nodes": nodes, "tags": tags});
    let mut elements: Vec<_> =
        (0..10).map(|id| node(id, id / 2 * 4, id % 2 * 4, json!({}))).collect();
    let member = |id: u32| json!({"type": "way", "ref": id, "role": "outer"});
    elements.extend([
        node(20, 0, 2, json!({"entrance": "main"})),
        node(21, 8, 2, json!({"door": "hinged"})),
        node(22, 12, 2, json!({"door": "no"})),
        way(1, &[0, 2, 3, 1, 0], json!({"indoor": "corridor", "ref": "A"})),
        way(2, &[2, 4, 5, 3, 2], json!({"indoor": "area", "name": "B"})),
        way(3, &[4, 6, 7, 5, 4], json!({"indoor": "corridor", "name": "C", "repeat_on": "1"})),
        way(4, &[6, 8, 9], json!({})),
        way(5, &[6, 7, 9], json!({})),
        way(6, &[0, 9], json!({"highway": "footway"})),
        json!({"type": "relation", "id": 1, "members": [member(4), member(5)], "tags": {"type": "multipolygon", "indoor": "room", "name": "D", "level": "0"}}),
    ]);
    elements
}

fn osm_xml() -> String {
    let mut xml = String::from("<?xml version='1.0' encoding='UTF-8'?>\n<osm version='0.6'>\n");
    for element in osm_elements() {
        let kind = element["type"].as_str().unwrap();
        let place = if kind == "node" {
            format!(" lat='{}' lon='{}'", element["lat"], element["lon"])
        } else {
            String::new()
        };
        writeln!(xml, "<{kind} id='{}'{place}>", element["id"]).unwrap();
        let list = |key: &str| element[key].as_array().cloned().unwrap_or_default();
        xml.extend(list("nodes").iter().map(|node| format!("<nd ref='{node}'/>")));
        xml.extend(
            list("members")
                .iter()
                .map(|way| format!("<member type='way' ref='{}' role='outer'/>", way["ref"])),
        );
        xml.extend(
            element["tags"]
                .as_object()
                .unwrap()
                .iter()
                .map(|(key, value)| format!("<tag k='{key}' v={value}/>")),
        );
        writeln!(xml, "</{kind}>").unwrap();
    }
    xml + "<way id='7' action='delete'><nd ref='2'/><nd ref='3'/><tag k='indoor' v='wall'/></way>\n</osm>\n"
}

#[test]
fn openstreetmap_reads_the_same_as_xml_and_as_overpass_json() {
    for map in [osm_xml(), json!({"elements": osm_elements()}).to_string()] {
        assert_eq!(depths("-", &[], &map), "A1 B1 C- C2 D2");
        assert!(run(&["rooms", "-", "--format", "csv"], &map).stdout.contains(",relation/1\n"));
    }
    assert_eq!(depths("-", &[], &osm_xml().replace(" action='delete'", "")), "A1 B- C- C- D-");
}

#[test]
fn bad_xml_is_refused_with_its_place_and_no_entity_is_expanded() {
    let refused = |xml: &str, words| run(&["rooms", "-"], xml).assert_refused(words);
    refused(&osm_xml().replace("</osm>", ""), "cut short");
    refused(&osm_xml().replacen("lat='60", "lat='x60", 1), "3:1: expected a number as `lat`");
    let entity = "<!DOCTYPE osm [<!ENTITY e SYSTEM 'examples/cellar.txt'>]>\n<osm ";
    refused(&osm_xml().replace("<osm ", entity).replace("\"B\"", "'&e;'"), "entity");
    refused("<?xml version='1.0'?><svg/>", "no other XML");
    refused("<osm><node id='1' lat='1' lon='1'/></osm>", "no indoor plan");
}

#[test]
fn a_layer_a_venue_and_a_packed_model_say_that_they_are_read_as_windows_1252() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let in_1252 = |text: &str| encoding_rs::WINDOWS_1252.encode(text).0.into_owned();
    let assert_noted = |args: &[&str], file: &str| {
        let notes = run(args, "").stderr;
        let lines: Vec<_> = notes.lines().filter(|note| note.contains("Windows-1252")).collect();
        assert!(
            lines.len() == 1 && lines[0].contains(&format!("{file}: the byte 0xE9")),
            "{notes}"
        );
    };

    packs::write(
        path("layer.json").as_ref(),
        in_1252(&plan(&[point(json!({"name": "é"}), 1., 1.)])),
    );
    assert_noted(&["rooms", "examples/clinic.geojson", "--add", &path("layer.json")], "layer.json");

    for name in ["level", "unit", "opening"].map(|kind| format!("{kind}.geojson")) {
        let text =
            fs::read_to_string(format!("tests/fixtures/plans/imdf-door-open/{name}")).unwrap();
        packs::write(
            path(&format!("venue/{name}")).as_ref(),
            in_1252(&text.replace("Shop", "Café")),
        );
    }
    assert_noted(&["rooms", &path("venue")], "unit.geojson");

    let model = fs::read_to_string("examples/arts-centre.ifc").unwrap();
    let packed = packs::zip([("a.ifc".into(), in_1252(&model.replace(r"\X2\00E9\X0\", "é")))]);
    packs::write(path("models/a.ifczip").as_ref(), packed);
    assert_noted(&["rooms", &path("models")], "");
}

#[test]
fn an_imdf_venue_is_read_from_a_folder_or_a_zip() {
    let with_id = |id: &str, mut feature: Value| {
        (feature["id"], feature["feature_type"]) = (json!(id), json!("any"));
        feature
    };
    let bare =
        |id, properties: Value| with_id(id, json!({"geometry": null, "properties": properties}));
    let unit = |id, level: &str, category: &str, name: Value, x: f64| {
        with_id(
            id,
            room(
                json!({"level_id": level, "category": category, "name": name}),
                [x, 0., x + 4., 4.],
            ),
        )
    };
    let opening = |level: &str, x: f64| {
        shape(json!({"level_id": level}), "LineString", json!([[x, 1], [x, 2]]))
    };
    let files = [
        ("level", vec![bare("g", json!({"ordinal": 0})), bare("u", json!({"ordinal": 1}))]),
        (
            "unit",
            vec![
                unit("a", "g", "stairs", json!({"de": "Treppe", "en": "A"}), 0.),
                unit("b", "u", "stairs", Value::Null, 0.),
                unit("c", "u", "room", Value::Null, 4.),
                unit("d", "u", "nonpublic", json!({"en": "D"}), 8.),
            ],
        ),
        ("opening", vec![opening("g", 0.), opening("u", 4.)]),
        ("anchor", vec![bare("k", json!({"unit_id": "c"}))]),
        ("occupant", vec![bare("o", json!({"anchor_id": "k", "name": {"en": "C"}}))]),
    ];
    let folder = tempfile::tempdir().unwrap();
    let [venue, zip] = ["venue", "venue.zip"].map(|name| folder.path().join(name));
    for (kind, features) in files {
        packs::write(&venue.join(format!("{kind}.geojson")), plan(&features));
    }
    packs::write(&zip, packs::zip(packs::files(folder.path())));
    for path in [&venue, &zip].map(|path| path.to_str().unwrap()) {
        assert_eq!(depths(path, &[], ""), "A1 C2");
        assert_eq!(json(&["route", path, "--to", "Treppe", "--json"], "")["doors"], 1);
    }
    run(&["rooms", venue.join("unit.geojson").to_str().unwrap()], "")
        .assert_refused("give its folder");
}

#[test]
fn formats_that_are_not_read_say_how_to_convert_them() {
    let files: [(&[u8], &str); 5] = [
        (b"999\r\nA comment\r\n  0\r\nSECTION\r\n  2\r\n", "ogr2ogr plan.geojson FILE.dxf"),
        (b"SQLite format 3\0\x10\0", "FILE.gpkg"),
        (b"\0\0\x27\x0a\0\0", "FILE.shp"),
        (b"\0\0\0\x0d\x0a\x09OSMHeader\x18", "osmium cat"),
        (b"<?xml version=\"1.0\"?>\n<ifcXML>", "export the model as `.ifc`"),
    ];
    for (bytes, advice) in files {
        run(&["rooms", "-"], bytes).assert_refused(advice);
    }
}
