//! The rules for each kind of link, and for finding its other end.

use std::io::Cursor;

use serde_json::{Value, json};

use crate::formats::{Atlas, Folder, MapReader};
use crate::plan::{Anchor, LinkFault, Plan};
use crate::rooms::Rooms;

fn scene(id: &str, more: Value) -> Value {
    let mut scene = json!({"_id": id, "name": id, "walls": [], "grid": 100, "width": 2000, "height": 2000, "padding": 0});
    scene
        .as_object_mut()
        .unwrap()
        .extend(serde_json::from_value::<serde_json::Map<_, _>>(more).unwrap());
    scene
}

fn open(input: &Value) -> Atlas {
    MapReader::new().open(input.to_string().as_bytes()).unwrap()
}

fn open_folder(files: &[(&str, String)]) -> Atlas {
    let mut folder = Folder::new();
    for (path, text) in files.iter().cloned() {
        folder.add(path, 0, move || Ok(Cursor::new(text.clone()))).unwrap();
    }
    MapReader::new().open_folder(folder).unwrap()
}

fn first_plan(input: &Value) -> Plan {
    open(input).read(0).unwrap().plan
}

fn faults(input: &Value) -> Vec<LinkFault> {
    first_plan(input).links.broken.into_iter().map(|link| link.fault).collect()
}

/// A square of 100 pixels, as a tile, a drawing or a shape.
fn square(x: u32, flags: Value) -> Value {
    let mut square = json!({"_id": format!("at{x}"), "type": "rectangle", "x": x, "y": 0, "width": 100, "height": 100});
    square["flags"] = flags;
    square
}

fn monks(location: Value) -> Value {
    let mut action = json!({"action": "teleport", "data": {}});
    action["data"]["location"] = location;
    square(0, json!({"monks-active-tiles": {"active": true, "actions": [action]}}))
}

fn region(id: &str, kind: &str, system: Value) -> Value {
    let mut region =
        json!({"_id": id, "shapes": [square(0, json!({}))], "behaviors": [{"type": kind}]});
    region["behaviors"][0]["system"] = system;
    region
}

fn teleport(id: &str, destination: &str) -> Value {
    region(id, "teleportToken", json!({"destination": destination}))
}

/// The x at which each link within the first scene arrives.
fn arrivals(input: &Value) -> Vec<i64> {
    let rooms = Rooms::new(&first_plan(input)).unwrap();
    rooms.links().iter().map(|link| link.ends[1].x.round() as i64).collect()
}

/// A scene with a floor at each of these heights.
fn tower(id: &str, heights: &[i32], more: Value) -> Value {
    let wall = |z: &i32| json!({"c": [900, 900, 990, 900], "flags": {"wall-height": {"bottom": z, "top": z + 10}}});
    let mut tower = scene(id, more);
    tower["walls"] = heights.iter().map(wall).collect();
    tower
}

#[test]
fn tags_match_any_all_or_exactly() {
    let tagged = |x: u32, tags: Value| square(x, json!({"tagger": {"tags": tags}}));
    let matched = |matching: &str| {
        let start = monks(json!({"id": "tagger:a, b", "match": matching}));
        let tiles = [
            start,
            tagged(200, json!([" a"])),
            tagged(400, json!("b,a")),
            tagged(600, json!(["a", "b", "c"])),
        ];
        arrivals(&scene("A", json!({"tiles": tiles})))
    };
    assert_eq!(
        ["any", "all", "exact"].map(matched),
        [vec![250, 450, 650], vec![450, 650], vec![450]]
    );
    let token =
        json!({"x": 800, "y": 0, "width": 2, "height": 2, "flags": {"tagger": {"tags": ["a"]}}});
    assert_eq!(
        arrivals(&scene(
            "A",
            json!({"tiles": [monks(json!({"id": "tagger:a"}))], "tokens": [token]})
        )),
        [900]
    );
}

#[test]
fn a_token_of_version_13_is_found_by_its_tag() {
    let mut token = json!({"x": 800, "y": 0, "width": 2, "height": 2, "shape": 4});
    token["flags"] = json!({"tagger": {"tags": ["a"]}});
    let tile = monks(json!({"id": "tagger:a"}));
    assert_eq!(arrivals(&scene("A", json!({"tiles": [tile], "tokens": [token]}))), [900]);
}

#[test]
fn a_tile_is_anchored_only_since_version_14() {
    for (version, x) in [("13.350", 550), ("14.359", 500)] {
        let mut end = square(500, json!({}));
        end["texture"] = json!({"anchorX": 0.5, "anchorY": 0.5});
        let tiles = [monks(json!({"id": "Tile.at500"})), end];
        assert_eq!(
            arrivals(&scene("A", json!({"tiles": tiles, "_stats": {"coreVersion": version}}))),
            [x]
        );
    }
}

#[test]
fn what_only_play_decides_is_noted_once_and_is_not_broken() {
    let locations = [
        json!({"id": "previous"}),
        json!({"id": "tagger:{{name}}"}),
        json!({"id": "Scene.A.Token.hero"}),
        json!({"x": "+100", "y": "0"}),
        json!({"x": "100-200", "y": 5}),
    ];
    let regions = ["executeMacro", "executeScript", "other.portal", "pauseGame"]
        .map(|kind| region(kind, kind, json!({})));
    let map = open(&scene("A", json!({"tiles": locations.map(monks), "regions": regions})))
        .read(0)
        .unwrap();
    assert!(
        matches!(&map.notes[..], [note] if note.contains("might move a token") && note.ends_with("has 8"))
    );
    assert_eq!((map.plan.links.all.len(), map.plan.links.broken.len()), (0, 0));
}

#[test]
fn only_a_whole_module_can_lack_a_scene_a_tag_or_an_out() {
    let hatch = square(200, json!({"multilevel-tokens": {"in": true, "teleportId": "hatch"}}));
    let tiles = [monks(json!({"id": "tagger:far", "scene": "_all"}))];
    let first = scene(
        "A",
        json!({"regions": [teleport("r", "Scene.Z.Region.r")], "drawings": [hatch], "tiles": tiles}),
    );
    assert_eq!(faults(&first), []);
    assert_eq!(first_plan(&first).links.loose_ends.len(), 3);
    assert!(matches!(
        faults(&json!([first, scene("B", json!({}))]))[..],
        [LinkFault::NoScene(_), LinkFault::GoneFromAll(_), LinkFault::GoneFromAll(_)]
    ));
    assert_eq!(faults(&json!([first, scene("Z", json!({"regions": 7}))])), []);
}

#[test]
fn a_destination_needs_ground_on_the_map() {
    let fault = |shapes: Value| {
        faults(&scene(
            "A",
            json!({"regions": [teleport("r", "..end"), {"_id": "end", "shapes": shapes}]}),
        ))
    };
    assert!(matches!(fault(json!([]))[..], [LinkFault::Shapeless(_)]));
    assert!(matches!(fault(json!([square(5000, json!({}))]))[..], [LinkFault::OffTheMap(_)]));
    assert_eq!(fault(json!([{"type": "blob"}])), []);
}

#[test]
fn a_pair_of_stairways_is_one_link_and_three_are_broken() {
    let stairways = |entries: &[(u32, bool)]| {
        let entry = |&(x, disabled): &(u32, bool)| json!({"name": "up", "x": x, "y": 0, "disabled": disabled});
        scene(
            "A",
            json!({"flags": {"stairways": {"data": entries.iter().map(entry).collect::<Value>()}}}),
        )
    };
    let one_ways =
        |input| first_plan(&input).links.all.iter().map(|link| link.is_one_way).collect::<Vec<_>>();
    assert_eq!(one_ways(stairways(&[(1, false), (2, false)])), [false]);
    assert_eq!(one_ways(stairways(&[(1, true), (2, false)])), [true]);
    assert_eq!(faults(&stairways(&[(1, false), (2, true), (3, true)])), [LinkFault::Partners(2)]);
}

#[test]
fn a_teleport_stays_in_its_own_pack_and_finds_exported_scenes() {
    let start = scene("A", json!({"regions": [teleport("r", "Scene.B.Region.end")]}));
    let end = scene("B", json!({"regions": [region("end", "pauseGame", json!({}))]}));
    let files =
        [("a.json", json!([end, scene("C", json!({})), start])), ("b.json", json!([end, start]))];
    let atlas = open_folder(&files.map(|(path, scenes)| (path, scenes.to_string())));
    assert_eq!([2, 4].map(|map| atlas.departures(map).unwrap()[0].map), [0, 3]);

    let mut exported = json!([start, end]);
    exported[1]["_id"].take();
    assert_eq!(first_plan(&exported).links.departures[0].map, 1);
}

#[test]
fn an_add_on_keeps_the_tokens_height() {
    let start = tower(
        "A",
        &[0, 10, 20],
        json!({"tiles": [monks(json!({"x": 5, "y": 5, "sceneId": "B"}))]}),
    );
    let plan = open(&json!([start, tower("B", &[-10, 0, 20], json!({}))])).read(1).unwrap().plan;
    let floor = |arrival: &Anchor| match arrival {
        Anchor::Place(place) => plan.floor_name(plan.floor_of(*place)).unwrap(),
        Anchor::Shape(..) => unreachable!(),
    };
    assert_eq!(plan.links.arrivals.iter().map(floor).collect::<Vec<_>>(), ["0", "0", "20"]);
}

#[test]
fn the_stairs_and_lifts_of_levels_join_their_floors() {
    let joined = |more: Value| {
        let rooms = Rooms::new(&first_plan(&tower("A", &[0, 10, 20], more))).unwrap();
        let links = rooms.links().iter().map(|link| {
            let [from, to] = link.floors.map(|floor| floor.0);
            format!("{from}{}{to}", if link.one_way { ">" } else { "=" })
        });
        links.collect::<Vec<_>>().join(" ")
    };
    let of_region = |call: &str| {
        let source = format!(
            "// RegionHandler.stairUp(region, event)\n/* RegionHandler.stair(\n) */ CONFIG.Levels.handlers.RegionHandler.{call};"
        );
        let mut region = region("r", "executeScript", json!({"source": source}));
        region["elevation"] = json!({"bottom": 0, "top": 20});
        joined(json!({"regions": [region]}))
    };
    let of_drawing = |mode: u32| {
        let flags = json!({"drawingMode": mode, "rangeBottom": 0, "rangeTop": 19, "elevatorFloors": "0,Hall|10,Loft"});
        joined(json!({"drawings": [square(0, json!({"levels": flags}))]}))
    };
    let calls = [
        "stair(region,event)",
        "stairDown(region,event)",
        "stairUp(region,event)",
        "elevator(region, event, '0,Hall|10,Loft')",
    ];
    assert_eq!(calls.map(of_region), ["0=2", "1>0 2>0", "0>2 1>2", "0=1 2>0 2>1"]);
    assert_eq!(
        of_region("elevator(\n region,\n event,\n '0,King\\'s hall|10,Loft'\n)"),
        "0=1 2>0 2>1"
    );
    assert_eq!([2, 21, 22, 3].map(of_drawing), ["0=2", "2>0", "0>2", "0=1 2>0 2>1"]);
}

#[test]
fn a_teleports_label_names_no_room() {
    let mut hatch = square(0, json!({"multilevel-tokens": {"out": true, "teleportId": "hatch"}}));
    hatch["text"] = json!("hatch");
    assert_eq!(first_plan(&scene("A", json!({"drawings": [hatch]}))).places.labels, []);
}

#[test]
fn no_tag_is_missing_from_a_module_whose_pack_is_absent_or_cut_short() {
    let start = scene("A", json!({"tiles": [monks(json!({"id": "tagger:far", "scene": "_all"}))]}));
    let broken = |packs: &[&str], tail: &str| {
        let packs: Value =
            packs.iter().map(|path| json!({"path": path, "type": "Scene"})).collect();
        let manifest = json!({"packs": packs}).to_string();
        let atlas = open_folder(&[("module.json", manifest), ("a.db", format!("{start}\n{tail}"))]);
        atlas.read(0).unwrap().plan.links.broken.len()
    };
    assert_eq!(broken(&["a.db"], ""), 1);
    assert_eq!(broken(&["a.db", "b.db"], ""), 0);
    assert_eq!(broken(&["a.db"], r#"{"_id":"B","walls":["#), 0);
}

#[test]
fn a_tag_is_found_on_a_template_and_beside_a_damaged_light() {
    let tagged = |x: Value| json!({"x": x, "y": 0, "flags": {"tagger": {"tags": ["a"]}}});
    let more = json!({
        "tiles": [monks(json!({"id": "tagger:a"}))],
        "lights": [tagged(json!("left")), tagged(json!(300))],
        "templates": [tagged(json!(500))],
    });
    assert_eq!(arrivals(&scene("A", more)), [300, 500]);
}

#[test]
fn a_tag_is_sought_in_its_own_scene_only_if_the_scene_that_it_names_cannot_be_another() {
    let tagged = square(200, json!({"tagger": {"tags": ["a"]}}));
    let mut start =
        scene("A", json!({"tiles": [monks(json!({"id": "tagger:a", "scene": "Z"})), tagged]}));
    assert_eq!(arrivals(&json!([start, scene("B", json!({}))])), [250]);
    assert!(arrivals(&start).is_empty());
    start["_id"].take();
    assert_eq!(arrivals(&start), [250]);
}

#[test]
fn a_teleport_stays_in_its_own_adventure() {
    let start = scene("A", json!({"regions": [teleport("r", "Scene.B.Region.end")]}));
    let end = scene("B", json!({"regions": [region("end", "pauseGame", json!({}))]}));
    let scenes = json!([end, scene("C", json!({})), start]);
    let atlas = open(&json!(["one", "two"].map(|id| json!({"_id": id, "scenes": scenes}))));
    assert_eq!([2, 5].map(|map| atlas.departures(map).unwrap()[0].map), [0, 3]);
}

#[test]
fn an_exported_scene_is_not_taken_for_one_that_it_cannot_be() {
    let exported = |regions: Value| scene("A", json!({"_id": null, "regions": regions}));
    let end = region("end", "pauseGame", json!({}));
    let start = teleport("r", "Scene.B.Region.end");
    let duplicates = json!([exported(json!([start, end])), exported(json!([end]))]);
    assert_eq!(first_plan(&duplicates).links.departures[0].map, 1);

    let mut other = exported(json!([end]));
    other["_stats"] = json!({"exportSource": {"uuid": "Scene.C"}});
    assert!(matches!(
        faults(&json!([exported(json!([start])), other]))[..],
        [LinkFault::NoScene(_)]
    ));
}

#[test]
fn a_location_that_was_cleared_is_no_destination() {
    for location in [json!(null), json!([]), json!(""), json!({"id": "", "x": "", "y": ""})] {
        assert_eq!(
            faults(&scene("A", json!({"tiles": [monks(location)]}))),
            [LinkFault::NoDestination]
        );
    }
}
