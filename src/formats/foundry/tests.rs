//! The rules for scenes and packs.

use serde_json::{Value, json};

use crate::formats::MapReader;
use crate::formats::tests::{kinds, plan};
use crate::plan::{DoorKind, FloorId};
use crate::rooms::Rooms;

#[test]
fn foundry_walls_have_their_kinds() {
    use DoorKind::{Locked, Plain, Secret, SeeThrough};
    let wall = |more: &str| format!(r#"{{"c": [0, 0, 9, 0], {more}}}"#);
    let walls = [
        r#""door": 1"#,
        r#""door": 2, "ds": 2, "sight": 30"#,
        r#""door": 1, "sense": 0, "move": 1"#,
        r#""door": 1, "move": 0"#,
        r#""dir": 2, "ds": 2"#,
    ];
    let plan = plan(format!(r#"{{"grid": 40, "walls": [{}]}}"#, walls.map(wall).join(",")));
    assert_eq!(kinds(&plan), [vec![Plain], vec![Secret, Locked, SeeThrough], vec![SeeThrough]]);
    assert_eq!((plan.segments().count(), plan.source.one_way_walls, plan.gap), (4, 1, 6.0));
}

#[test]
fn a_scenes_edge_is_padded_as_foundry_pads_it() {
    let corner = |more: &str| {
        let map = MapReader::new()
            .read(format!(r#"{{"walls": [], "width": 4200, "height": 300, {more}}}"#).as_bytes())
            .unwrap();
        (map.plan.ground.edge.map(|edge| [edge.high.x, edge.high.y]), map.notes.len())
    };
    // A quarter of 4200 is exactly 14 cells of 75, but Foundry's floating-point error makes it 15.
    assert_eq!(corner(r#""grid": 75"#), (Some([6450.0, 450.0]), 0));
    assert_eq!(
        corner(r#""grid": {"size": 75, "type": 3}, "padding": 0"#),
        (Some([4200.0, 300.0]), 0)
    );
    assert_eq!(corner(r#""grid": 75, "gridType": 3"#), (None, 1));
    // Rows of hexagons are 86.6 apart. One row of padding is an odd number, which adds a cell
    // across.
    let hex = |kind: u8| {
        corner(&format!(r#""grid": {{"size": 100, "type": {kind}}}"#)).0.unwrap().map(f64::round)
    };
    assert_eq!([hex(2), hex(4)], [[6500.0, 462.0], [6524.0, 600.0]]);
}

#[test]
fn wall_heights_make_floors() {
    let floors = |heights: &[&str], listed: &str| {
        let wall = |heights: &&str| {
            format!(r#"{{"c": [0, 0, 9, 0], "flags": {{"wall-height": {{{heights}}}}}}}"#)
        };
        let walls = heights.iter().map(wall).collect::<Vec<_>>().join(",");
        let plan = plan(format!(
            r#"{{"walls": [{walls}], "flags": {{"levels": {{"sceneLevels": [{listed}]}}}}}}"#
        ));
        let floor = |floor: FloorId| {
            format!(
                "{}:{}",
                plan.floor_name(floor).unwrap_or_default(),
                plan.geometry.floors[floor.index()].segments.len()
            )
        };
        (plan.floor_ids().map(floor).collect::<Vec<_>>().join(" "), plan.geometry.main.0)
    };
    let both = [r#""bottom": "10", "top": 20"#, r#""bottom": null, "top": "Infinity""#];
    assert_eq!(floors(&both, ""), ("0:1 10:2".into(), 0));
    assert_eq!(
        floors(&both, r#"[20, 29, "Roof"], [-10, 0], [10, 19, "roof"]"#),
        ("-10:1 roof:2 Roof (2):1".into(), 1)
    );
    assert_eq!(
        floors(&[r#""bottom": -20, "top": -10"#, r#""bottom": -10, "top": 0"#], ""),
        ("-20:1 -10:1".into(), 1)
    );
    assert_eq!(floors(&[r#""top": 9"#], "[0, 9], [10, 19]"), (":1".into(), 0));
}

#[test]
fn a_level_whose_bottom_is_null_is_the_lowest() {
    let level = |name: &str, elevation: Value| json!({"name": name, "elevation": elevation});
    let levels = [
        level("Yard", json!({})),
        level("Cellar", json!({"bottom": -10})),
        level("Abyss", json!({"bottom": null})),
    ];
    let plan = plan(json!({"walls": [], "levels": levels}).to_string());
    let names: Vec<_> = plan.floor_ids().filter_map(|floor| plan.floor_name(floor)).collect();
    assert_eq!(names, ["Abyss", "Cellar", "Yard"]);
}

#[test]
fn a_shape_stands_for_the_room_that_holds_most_of_it() {
    let is_right_of_the_wall = |shape: Value| {
        let to_itself = json!({"type": "teleportToken", "system": {"destinations": ["..a"]}});
        let region = json!({"_id": "a", "shapes": [shape], "behaviors": [to_itself]});
        let scene = json!({"width": 999, "height": 999, "padding": 0, "walls": [{"c": [500, 0, 500, 999]}], "regions": [region]});
        Rooms::new(&plan(scene.to_string())).unwrap().links()[0].ends[0].x > 500.0
    };
    let bar = json!({"type": "rectangle", "x": 490, "y": 500, "width": 200, "height": 10, "rotation": 180});
    let mut anchored = bar.clone();
    (anchored["anchorX"], anchored["anchorY"]) = (json!(0), json!(0));
    let shapes = [
        (bar, true),
        (anchored, false),
        (json!({"type": "circle", "x": 490, "y": 500, "radius": 90}), false),
        (
            json!({"type": "ellipse", "x": 510, "y": 500, "radiusX": 90, "radiusY": 9, "rotation": 30}),
            true,
        ),
        (json!({"type": "line", "x": 490, "y": 500, "length": 90, "width": 10}), true),
        (
            json!({"type": "line", "x": 510, "y": 500, "length": 90, "width": 10, "rotation": 180}),
            false,
        ),
        (json!({"type": "cone", "x": 450, "y": 500, "radius": 200, "angle": 60}), true),
        (
            json!({"type": "ring", "x": 490, "y": 500, "radius": 90, "innerWidth": 9, "outerWidth": 9}),
            false,
        ),
        (json!({"type": "token", "x": 450, "y": 500, "width": 2, "height": 1}), true),
        (
            json!({"type": "grid", "offsets": [{"i": 8, "j": 1}, {"i": 1, "j": 5}, {"i": 2, "j": 7}]}),
            true,
        ),
        (
            json!({"type": "emanation", "radius": 50, "base": {"type": "circle", "x": 510, "y": 500, "radius": 0}}),
            true,
        ),
        (json!({"type": "polygon", "points": [450, 400, 450, 600, 580, 500]}), false),
    ];
    for (shape, expected) in shapes {
        assert_eq!(is_right_of_the_wall(shape.clone()), expected, "{shape}");
    }
}

#[test]
fn a_pack_keeps_the_last_of_each_id() {
    let pack = r#"{"_id": "a", "name": "Old", "walls": []}
        {"_id": "b", "name": "Gone", "walls": []}
        {"_id": "c", "name": "Crypt", "walls": []}
        {"_id": "a", "name": "New", "walls": []}
        {"_id": "b", "$$deleted": true}"#;
    let title = |which| {
        MapReader::new()
            .select(which)
            .read(pack.as_bytes())
            .map(|map| (map.plan.source.title.unwrap(), map.count))
    };
    assert_eq!(title("1").unwrap(), ("New".to_owned(), 2));
    assert_eq!(title("crypt").unwrap(), ("Crypt".to_owned(), 2));
    assert!(title("Gone").unwrap_err().to_string().ends_with("1 `New`, 2 `Crypt`"));
}

#[test]
fn a_damaged_line_of_a_pack_hides_no_other() {
    let scene = |name: &str| format!(r#"{{"_id": "{name}", "name": "{name}", "walls": []}}"#);
    let open = |lines: [&str; 3]| MapReader::new().open(lines.join("\n").as_bytes()).unwrap();
    let a = scene("A");
    let b = scene("B");
    let broken = r#"{"_id": "x", "walls": [{"c": "1"#;
    for (lines, line) in [([broken, &a, &b], "line 1,"), ([&a, broken, &b], "line 2,")] {
        let atlas = open(lines);
        assert_eq!([atlas.name(0), atlas.name(1), atlas.name(2)], [Some("A"), Some("B"), None]);
        assert!(matches!(atlas.faults(), [fault] if fault.to_string().starts_with(line)));
    }
    let torn = open([&a, &b, broken]);
    assert!(torn.count() == 2 && torn.faults().is_empty() && torn.notes()[0].contains("line 3"));
}

#[test]
fn scenes_are_found_under_any_key_of_an_object() {
    let scene = json!({"name": "Inn", "walls": []});
    let other = json!({"name": "No", "walls": "Walls"});
    for key in ["scenes", "map"] {
        let holder = json!({"name": "Quest", "journal": [other, 1], key: [scene, scene]});
        let map = MapReader::new().read(holder.to_string().as_bytes()).unwrap();
        assert_eq!((map.plan.source.title.as_deref(), map.count), (Some("Inn"), 2));
    }
}
