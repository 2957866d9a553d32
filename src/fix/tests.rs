//! Faults planted in files, and fixed.

use proptest::prelude::*;
use proptest::sample::{Index, subsequence};
use serde_json::{Value, json};

use super::{Obstacle, Repair};
use crate::check::{Finding, FindingKind, Severity};
use crate::formats::MapReader;
use crate::geometry::{Point, Vector};
use crate::judge::Generator;
use crate::plan::{Place, Segment};
use crate::project::{Input, Options, Project, Question, WriteMode};
use crate::rooms::Rooms;
use crate::testing::{Motion, drawn, seeded};

fn checked(file: &[u8]) -> (Rooms, Vec<Finding>) {
    let rooms = Rooms::new(&MapReader::new().read(file).unwrap().plan).unwrap();
    let findings = rooms.check(Place::OUTSIDE).unwrap().findings;
    (rooms, findings)
}

/// The file with its errors fixed. Asserts that no error is left.
fn fixed(file: &[u8]) -> Vec<u8> {
    let (rooms, mut findings) = checked(file);
    findings.retain(|finding| finding.severity == Severity::Error);
    let repair = MapReader::new().whole_files().open(file).unwrap().mend(0, &rooms, &findings);
    let repair = repair.unwrap();
    assert_eq!((repair.errors_left, &repair.left_out[..]), (0, &[][..]));
    Repair::file(&[repair]).unwrap()
}

/// What the command does with `--only`, or unattended: the new file, and why findings were left
/// out.
fn run(file: &[u8], only: &[usize]) -> (Vec<u8>, Vec<Obstacle>) {
    let mut options = Options::default();
    options.whole_files = true;
    let project = Project::new(Input::stream("map", file), options, &mut Vec::new()).unwrap();
    let fixed = project.fix(&Question::default(), only, WriteMode::Copy, &|_| {}).unwrap();
    let obstacles = fixed.maps[0].repair.fixes.iter().filter_map(|fix| fix.obstacle).collect();
    (fixed.copy.unwrap(), obstacles)
}

/// A Foundry scene in whole pixels, 100 to a cell; or a Universal VTT map.
fn file(segments: &[Segment], is_scene: bool) -> Vec<u8> {
    let wall = |Segment { ends: [a, b], role }: &Segment| {
        let ends = [a.x, a.y, b.x, b.y].map(|value| (value * 100.0).round());
        json!({"c": ends, "door": u8::from(role.is_leaf())})
    };
    let line = |segment: &Segment| segment.ends.map(|end| json!({"x": end.x, "y": end.y}));
    let (doors, walls): (Vec<_>, Vec<_>) = segments.iter().partition(|one| one.role.is_leaf());
    let map = if is_scene {
        json!({"walls": segments.iter().map(wall).collect::<Vec<_>>()})
    } else {
        json!({
            "resolution": {"pixels_per_grid": 100},
            "line_of_sight": walls.into_iter().map(line).collect::<Vec<_>>(),
            "portals": doors.into_iter().map(|door| json!({"bounds": line(door)})).collect::<Vec<_>>(),
        })
    };
    map.to_string().into_bytes()
}

/// An office, with each wall in pieces of one cell and none under a door.
fn sound_office(seed: u64, angle: f64) -> Vec<Segment> {
    let office = Generator::Office.cases(seed, Some(16)).unwrap().next().unwrap();
    let whole = drawn(&office.plan, |end| end).sole_floor().clone();
    let mut pieces: Vec<Segment> = Vec::new();
    for Segment { ends: [a, b], role } in whole.into_iter().rev() {
        for step in 0..a.distance(b) as u32 {
            let ends = [step, step + 1].map(|step| a + (b - a).unit() * f64::from(step));
            if pieces.iter().all(|piece| piece.ends != ends) {
                pieces.push(Segment { ends, role });
            }
        }
    }
    let motion = Motion { angle, shift: Point::new(40.0, 40.0) };
    let turned =
        |piece: Segment| Segment { ends: piece.ends.map(|end| motion.apply(end)), ..piece };
    pieces.into_iter().map(turned).collect()
}

/// The depth and the area, in cells, of every room, with no opening taken as closed.
fn exact_rooms(file: &[u8], cell: f64) -> Vec<(Option<u32>, i64)> {
    let mut plan = MapReader::new().read(file).unwrap().plan;
    let rooms = Rooms::new(plan.set_gap(0.0).unwrap()).unwrap();
    let mut all: Vec<_> = rooms
        .iter()
        .filter_map(|room| {
            let cells = (room.area()? / cell / cell).round() as i64;
            Some((rooms.fewest_doors(Place::OUTSIDE, room.place()), cells))
        })
        .collect();
    all.sort_unstable();
    all
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn each_small_gap_is_found_and_closed(
        seed in any::<u64>(),
        angle in prop_oneof![Just(0.0), 0.0..6.3],
        // No two of the wider gaps are alike, or they might be slits.
        widths in subsequence(vec![0.03, 0.04, 0.04, 0.1, 0.3], 1..5),
        walls in any::<[Index; 4]>(),
        is_scene in any::<bool>(),
    ) {
        let mut segments = sound_office(seed, angle);
        let sound = file(&segments, is_scene);
        prop_assert_eq!(checked(&sound).1, []);
        prop_assert_eq!(&fixed(&sound), &sound);

        let mut places: Vec<Point> = Vec::new();
        for (wall, width) in walls.into_iter().zip(widths) {
            let Segment { ends: [a, b], role } = wall.get_mut(&mut segments);
            let at = b.towards(*a, width / 2.0);
            if !role.is_leaf() && places.iter().all(|other| other.distance(at) > 2.0) {
                *b = b.towards(*a, width);
                places.push(at);
            }
        }
        let leaky = file(&segments, is_scene);
        let cell = if is_scene { 100.0 } else { 1.0 };
        let errors = checked(&leaky).1.into_iter().filter(|finding| finding.kind == FindingKind::Leak && finding.severity == Severity::Error);
        let found: Vec<_> = errors.map(|leak| leak.at * (1.0 / cell)).collect();
        prop_assert_eq!(found.len(), places.len());
        prop_assert!(places.iter().all(|place| found.iter().any(|at| at.distance(*place) < 0.02)));

        let whole = fixed(&leaky);
        prop_assert_eq!(checked(&whole).1, []);
        prop_assert_eq!(exact_rooms(&whole, cell), exact_rooms(&sound, cell));
        prop_assert_eq!(&fixed(&whole), &whole);
    }

    #[test]
    fn a_sound_plan_with_slits_tails_and_overlapping_ends_is_not_changed(
        seed in any::<u64>(),
        angle in prop_oneof![Just(0.0), 0.0..6.3],
        slits in prop::collection::vec(any::<Index>(), 1..4),
        slit_width in 0.09..0.25,
        overlap in 0.3..0.9,
    ) {
        let clean = sound_office(seed, angle);
        let mut segments = clean.clone();
        let wall_after = |[a, b]: [Point; 2]| {
            let next = [b, b + (b - a)];
            let is_next = |wall: &&Segment| next.iter().all(|end| end.distance_to(wall.ends) < 1e-6);
            clean.iter().find(is_next).is_some_and(|wall| !wall.role.is_leaf())
        };
        for (index, door) in clean.iter().enumerate().filter(|(_, one)| one.role.is_leaf()) {
            let [a, b] = door.ends;
            let on = (b - a) * overlap;
            if index % 2 == 0 && wall_after([a, b]) {
                segments.push(Segment { ends: [b, b + on], ..*door });
            } else if wall_after([a, b]) && wall_after([b, a]) {
                let aside = (b - a).left() * 0.03;
                segments[index].ends = [a - on + aside, b + on + aside];
            }
        }
        let depths = |segments: &[Segment]| {
            let (rooms, _) = checked(&file(segments, true));
            let sides = clean.iter().flat_map(|Segment { ends: [a, b], .. }| {
                [0.3, -0.3].map(|aside| (a.towards(*b, 0.5) + (*b - *a).left() * aside) * 100.0)
            });
            sides.map(|at| rooms.fewest_doors(Place::OUTSIDE, Place::at(at).unwrap())).collect::<Vec<_>>()
        };
        prop_assert_eq!(depths(&segments), depths(&clean));

        for slit in slits {
            let wall @ Segment { ends: [a, b], role } = *slit.get(&clean);
            let is_by_a_door = |one: &Segment| one.role.is_leaf() && a.towards(b, 0.5).distance_to(one.ends) < 0.6;
            if let Some(index) = segments.iter().position(|one| *one == wall)
                && !segments.iter().any(is_by_a_door)
            {
                let at = |share| a.towards(b, share);
                segments[index].ends = [a, at(0.4 - slit_width)];
                segments.extend([[at(0.4), at(0.6)], [at(0.6 + slit_width), b]].map(|ends| Segment { ends, role }));
            }
        }
        let scene = file(&segments, true);
        let (_, findings) = checked(&scene);
        prop_assert!(findings.iter().all(|one| one.severity == Severity::Warning), "{findings:?}");
        prop_assert_eq!(&run(&scene, &[]).0, &scene);
    }
}

/// A square room whose top wall has these fields, and a door on that wall.
fn blocked(scene: &str, wall: &str, door: &str) -> Vec<u8> {
    let rest = r#"{"c": [600, 0, 600, 600]}, {"c": [600, 600, 0, 600]}, {"c": [0, 600, 0, 0]}"#;
    let top = format!(r#"{{"_id": "top", "c": [0, 0, 600, 0]{wall}}}"#);
    let door = format!(r#"{{"c": [200, 0, 300, 0], "door": 1{door}}}"#);
    format!(r#"{{{scene}"walls": [{top}, {rest}, {door}]}}"#).into_bytes()
}

/// One field of each wall that lies along the top, with its ends.
fn top_walls(file: &[u8], field: &str) -> Vec<Value> {
    let scene: Value = serde_json::from_slice(file).unwrap();
    let walls = scene["walls"].as_array().unwrap().iter();
    let top = walls.filter(|wall| wall["c"][1] == 0 && wall["c"][3] == 0 && wall["door"] != 1);
    top.map(|wall| json!([wall["c"][0], wall["c"][2], wall.pointer(field)])).collect()
}

#[test]
fn the_wall_is_cut_from_under_a_door_and_keeps_its_fields() {
    let file = blocked("", r#", "sound": 10"#, "");
    assert_eq!(checked(&file).1[0].kind, FindingKind::BlockedDoor);
    let whole = fixed(&file);
    assert_eq!(top_walls(&whole, "/sound"), [json!([0, 200, 10]), json!([300, 600, 10])]);
    let ids = top_walls(&whole, "/_id");
    assert!(ids[0][2] == "top" && ids[1][2].as_str().unwrap().len() == 16);
}

#[test]
fn a_wall_stays_on_the_floors_that_the_door_is_not_on() {
    let levels = r#""levels": [{"_id": "a", "elevation": {"bottom": 0}}, {"_id": "b", "elevation": {"bottom": 9}}], "#;
    let whole = fixed(&blocked(levels, r#", "levels": []"#, r#", "levels": ["a"]"#));
    assert!(top_walls(&whole, "/levels").contains(&json!([200, 300, ["b"]])));

    let floors = r#""flags": {"levels": {"sceneLevels": [[0, 9, "Hall"], [10, 19, "Loft"]]}}, "#;
    let height = |top| format!(r#", "flags": {{"wall-height": {{"bottom": 0, "top": {top}}}}}"#);
    let whole = fixed(&blocked(floors, &height(20), &height(8)));
    assert!(top_walls(&whole, "/flags/wall-height/bottom").contains(&json!([200, 300, 10.0])));
}

/// A square room with an entrance, and these walls too.
fn room_with(walls: &str) -> Vec<u8> {
    let shell = r#"{"c": [0, 0, 100, 0]}, {"c": [100, 0, 200, 0], "door": 1}, {"c": [200, 0, 800, 0]},
        {"c": [800, 0, 800, 600]}, {"c": [800, 600, 0, 600]}, {"c": [0, 600, 0, 0]}"#;
    format!(r#"{{"walls": [{shell}, {walls}]}}"#).into_bytes()
}

#[test]
fn an_end_that_is_a_few_pixels_short_is_moved_and_no_wall_is_added() {
    let cases = [
        // Straight on to the side of a wall, and across a slanted one.
        (r#"{"c": [400, 0, 400, 596]}"#, r#"{"c": [400, 0, 400, 600]}"#),
        (
            r#"{"c": [0, 300, 800, 403]}, {"c": [400, 0, 400, 349]}"#,
            r#"{"c": [0, 300, 800, 403]}, {"c": [400, 0, 400, 352]}"#,
        ),
        // Over a diagonal of one pixel. The wall gives way, and not the door.
        (
            r#"{"c": [400, 0, 400, 500]}, {"c": [401, 501, 401, 600], "door": 1}"#,
            r#"{"c": [400, 0, 401, 501]}, {"c": [401, 501, 401, 600], "door": 1}"#,
        ),
        // A wall that was drawn twice.
        (
            r#"{"c": [400, 0, 400, 597]}, {"c": [400, 597, 400, 0]}"#,
            r#"{"c": [400, 0, 400, 600]}, {"c": [400, 600, 400, 0]}"#,
        ),
    ];
    for (before, after) in cases {
        assert_eq!(run(&room_with(before), &[]), (room_with(after), Vec::new()), "{before}");
    }
}

#[test]
fn a_moved_portal_keeps_its_position_and_rotation_true() {
    let map = |x: f64, y: f64, position: Value, rotation: f64| {
        let corners = [[4, 3], [4, 0], [0, 0], [0, 4], [8, 4], [8, 0], [4, 0]];
        let wall = corners.map(|[x, y]| json!({"x": x, "y": y}));
        let bounds = json!([{"x": 4, "y": 3}, {"x": x, "y": y}]);
        json!({
            "line_of_sight": [wall, [{"x": 4.02, "y": 4}, {"x": 4.02, "y": 4.5}]],
            "portals": [{"position": position, "bounds": bounds, "rotation": rotation}],
        })
    };
    let quarter_turn = std::f64::consts::FRAC_PI_2;
    let leaky = map(4.0, 3.97, json!({"x": 4, "y": 3.485}), quarter_turn);
    let whole: Value = serde_json::from_slice(&fixed(leaky.to_string().as_bytes())).unwrap();
    let portal = &whole["portals"][0];
    let [end, middle] = [&portal["bounds"][1], &portal["position"]]
        .map(|point| Point::new(point["x"].as_f64().unwrap(), point["y"].as_f64().unwrap()));
    assert!(
        (end.y - 4.0).abs() < 1e-9
            && middle.distance(end.towards(Point::new(4.0, 3.0), 0.5)) < 1e-6
    );
    assert!((portal["rotation"].as_f64().unwrap() - (end.y - 3.0).atan2(end.x - 4.0)).abs() < 1e-6);
}

#[test]
fn a_wall_that_is_added_beside_a_door_is_no_door_in_any_way() {
    let door = |ends: [u32; 4]| {
        format!(
            r#"{{"doorSound": "woodCreaky", "c": {ends:?}, "door": 1, "animation": {{"type": "swing"}},
            "flags": {{"ambientdoors": {{"open": "creak.ogg"}}, "wall-height": {{"top": 9}}}}}}"#
        )
    };
    let leaky = room_with(&format!("{}, {}", door([400, 0, 400, 300]), door([400, 320, 400, 600])));
    let mut scene: Value = serde_json::from_slice(&fixed(&leaky)).unwrap();
    let added = scene["walls"][8].as_object_mut().unwrap();
    added.retain(|key, _| key != "_id" && key != "c");
    assert_eq!(json!(added), json!({"door": 0, "flags": {"wall-height": {"top": 9}}}));
}

#[test]
fn what_may_be_meant_is_left_out_with_the_cause_unless_it_is_picked() {
    let partition = r#"{"c": [400, 0, 400, 600]}"#;
    let cases = [
        (format!(r#"{partition}, {{"c": [408, 200, 408, 300], "door": 1}}"#), Obstacle::DoorOffItsWall),
        (
            r#"{"c": [400, 0, 400, 280]}, {"c": [400, 200, 400, 300], "door": 1}, {"c": [400, 300, 400, 600]}"#.into(),
            Obstacle::DoorOffItsWall,
        ),
        (
            format!(r#"{partition}, {{"c": [450, 0, 450, 600]}}, {{"c": [400, 200, 400, 300], "door": 1}}"#),
            Obstacle::DoorLeadsNowhere,
        ),
        (
            r#"{"c": [400, 0, 400, 200]}, {"c": [400, 220, 400, 400]}, {"c": [400, 420, 400, 600]}"#.into(),
            Obstacle::MayBeSlit,
        ),
        (
            r#"{"c": [400, 0, 400, 575]}, {"c": [600, 0, 600, 500]}, {"c": [600, 500, 600, 600], "door": 1}"#.into(),
            Obstacle::OnlyWayIn,
        ),
        (
            r#"{"c": [400, 0, 400, 200]}, {"c": [400, 200, 400, 300], "door": 1}, {"c": [400, 300, 400, 600]},
            {"c": [400, 300, 800, 300]}, {"c": [400, 300, 500, 300], "door": 1}"#.into(),
            Obstacle::MayBeTail,
        ),
    ];
    for (walls, cause) in cases {
        let scene = room_with(&walls);
        let (unattended, obstacles) = run(&scene, &[]);
        assert!(unattended == scene && obstacles[0] == cause, "{walls}: {obstacles:?}");
        let (picked, obstacles) = run(&scene, &[1]);
        assert!(picked != scene && obstacles.is_empty(), "{walls}: {obstacles:?}");
    }
    let on_its_wall =
        room_with(&format!(r#"{partition}, {{"c": [402, 200, 401, 300], "door": 1}}"#));
    let (whole, obstacles) = run(&on_its_wall, &[]);
    assert_eq!((checked(&whole).1, obstacles), (Vec::new(), Vec::new()));
}

#[test]
fn a_door_is_cleared_in_the_same_run_that_puts_it_between_two_rooms() {
    let scene = room_with(r#"{"c": [400, 0, 400, 580]}, {"c": [400, 200, 400, 300], "door": 1}"#);
    let (whole, obstacles) = run(&scene, &[]);
    assert_eq!((checked(&whole).1, obstacles), (Vec::new(), Vec::new()));
}

#[test]
fn a_new_wall_is_not_put_on_a_floor_that_has_a_window_in_the_gap() {
    let added = |floors: &str, upstairs: &str| {
        let window = format!(r#"{{"c": [400, 200, 400, 230], "sight": 0, {upstairs}}}"#);
        let walls =
            format!(r#"{{"c": [400, 0, 400, 200]}}, {{"c": [400, 230, 400, 600]}}, {window}"#);
        let scene = [format!("{{{floors}, ").as_bytes(), &room_with(&walls)[1..]].concat();
        let scene: Value = serde_json::from_slice(&fixed(&scene)).unwrap();
        assert_eq!(scene["walls"].as_array().unwrap().len(), 10);
        scene["walls"][9].clone()
    };
    let levels = r#""levels": [{"_id": "a"}, {"_id": "b", "elevation": {"bottom": 9}}]"#;
    assert_eq!(added(levels, r#""levels": ["b"]"#)["levels"], json!(["a"]));
    let heights = r#""flags": {"levels": {"sceneLevels": [[0, 9, "Hall"], [10, 19, "Loft"]]}}"#;
    let wall = added(heights, r#""flags": {"wall-height": {"bottom": 10, "top": 19}}"#);
    assert_eq!(wall["flags"]["wall-height"], json!({"bottom": 0.0, "top": 10.0}));
}

#[test]
fn every_other_byte_stays_in_any_encoding() {
    let scene = |more: &str| {
        let walls = "\t\t{\"c\": [0, 0, 6e2, 0.0]},\r\n\t\t{\"c\": [600, 0, 0, 600]},\r\n\t\t{\"c\": [0, 600, 0, 9]}";
        format!(
            "{{\r\n\t\"name\": \"Café \\u00e9\",\r\n\t\"walls\": [\r\n{walls}{more}\r\n\t]\r\n}}\r\n"
        )
    };
    let encodings: [fn(String) -> Vec<u8>; 5] = [
        String::into_bytes,
        |text| format!("\u{feff}{text}").into_bytes(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        |text| text.chars().map(|letter| letter as u8).collect(),
    ];
    let plain = String::from_utf8(fixed(scene("").as_bytes())).unwrap();
    let id = &serde_json::from_str::<Value>(&plain).unwrap()["walls"][3]["_id"];
    let wall = format!(",\r\n\t\t{{\"c\": [0, 0, 0, 9], \"_id\": {id}}}");
    for encode in encodings {
        assert_eq!(fixed(&encode(scene(""))), encode(scene(&wall)));
    }
}
