//! Floors, links and the map's edge, in every command.

use std::fs;

use serde_json::{Value, json};

use crate::support::{json, run};

const HOUSE: &str = "examples/coach-house.json";

fn fixture(name: &str) -> String {
    format!("tests/fixtures/floors/{name}")
}

/// One of the eight ways to turn and mirror a square map onto itself.
#[derive(Clone, Copy)]
struct Symmetry {
    side: f64,
    turns: u8,
    mirrors: bool,
}

impl Symmetry {
    fn point(self, x: f64, y: f64) -> [f64; 2] {
        let mut point = [if self.mirrors { self.side - x } else { x }, y];
        for _ in 0..self.turns {
            point = [self.side - point[1], point[0]];
        }
        point
    }

    fn place(self, place: &str) -> String {
        let (point, floor) = place.split_at(place.find('@').unwrap_or(place.len()));
        let Some((x, y)) = point.split_once(',') else { return place.to_owned() };
        let [x, y] = self.point(x.parse().unwrap(), y.parse().unwrap());
        format!("{x},{y}{floor}")
    }

    fn apply(self, value: &mut Value) {
        let number = |value: &Value| value.as_f64().unwrap_or(0.0);
        if let Some(ends) = value["c"].as_array() {
            let [a, b] = [0, 2].map(|at| self.point(number(&ends[at]), number(&ends[at + 1])));
            // A mirror swaps left and right, and so does swapping the ends.
            value["c"] = json!(if self.mirrors { [b, a] } else { [a, b] }.as_flattened());
        } else if value["x"].is_number() {
            let (x, y) = (number(&value["x"]), number(&value["y"]));
            let sized = if value["shape"].is_object() { &mut value["shape"] } else { &mut *value };
            let [a, b] = [
                self.point(x, y),
                self.point(x + number(&sized["width"]), y + number(&sized["height"])),
            ];
            (sized["width"], sized["height"]) =
                (json!((a[0] - b[0]).abs()), json!((a[1] - b[1]).abs()));
            (value["x"], value["y"]) = (json!(a[0].min(b[0])), json!(a[1].min(b[1])));
        } else if let Some(items) = value.as_array_mut() {
            for item in items {
                self.apply(item);
            }
        } else if let Some(fields) = value.as_object_mut() {
            fields
                .iter_mut()
                .filter(|(key, _)| *key != "resolution")
                .for_each(|(_, field)| self.apply(field));
        }
    }
}

#[test]
fn the_fixtures_have_their_counts_however_they_are_turned_and_mirrored() {
    let table = fs::read_to_string(fixture("routes.tsv")).unwrap();
    for row in table.lines().skip(1) {
        let [name, from, to, doors, ref avoid @ ..] = row.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("{row}")
        };
        for way in 0..8 {
            let mut map: Value = serde_json::from_slice(&fs::read(fixture(name)).unwrap()).unwrap();
            let side =
                map["width"].as_f64().or(map["resolution"]["map_size"]["x"].as_f64()).unwrap();
            let symmetry = Symmetry { side, turns: way % 4, mirrors: way >= 4 };
            symmetry.apply(&mut map);
            let [from, to] = [from, to].map(|place| symmetry.place(place));
            let mut args = vec!["route", "-", "--json", "--from", &from, "--to", &to];
            args.extend(avoid.iter().flat_map(|kind| ["--avoid", kind]));
            assert_eq!(
                json(&args, map.to_string())["doors"],
                json!(doors.parse::<u32>().ok()),
                "{row}, way {way}"
            );
        }
    }
}

#[test]
fn a_path_stays_within_the_edge() {
    let map = fixture("edge-not-walked-round.json");
    let route = json(&["route", &map, "--from", "400,50", "--to", "600,50", "--json"], "");
    assert!((1500.0..1600.0).contains(&route["length"].as_f64().unwrap()), "{route}");
}

#[test]
fn a_route_has_a_leg_on_each_floor_and_its_links_among_its_doors() {
    let route = json(&["route", HOUSE, "--from", "Oak room", "--to", "Kitchen", "--json"], "");
    let legs = route["legs"].as_array().unwrap();
    assert_eq!(legs.iter().map(|leg| &leg["floor"]).collect::<Vec<_>>(), ["Upstairs", "Ground"]);
    let paths: Vec<_> = legs.iter().flat_map(|leg| leg["path"].as_array().unwrap()).collect();
    assert_eq!(route["path"], json!(paths));
    let link = &route["links"][0];
    assert_eq!(
        (&route["doors"], &link["kind"], &link["doors_before"]),
        (&json!(3), &json!("stairs"), &json!(1))
    );
    assert_eq!(
        (&link["floors"], &link["ends"]),
        (&json!(["Upstairs", "Ground"]), &json!([[950, 280], [950, 280]]))
    );
}

#[test]
fn no_route_names_what_is_in_the_way() {
    let known = [
        (&[HOUSE, "--to", "Office", "--avoid", "stairs"][..], "link that is avoided"),
        (&[HOUSE, "--to", "Hayloft", "--avoid", "secret"], "only avoided doors"),
        (&[&fixture("drop.json"), "--to", "300,300@Loft"], "one-way"),
        (&[&fixture("levels.json"), "--to", "500,300@Upper"], "no stairs"),
    ];
    for (args, words) in known {
        let ran = run(&[&["route"], args].concat(), "");
        assert!(ran.status == 1 && ran.stdout.contains(words), "{}", ran.stdout);
    }
}

#[test]
fn places_are_found_on_any_floor_or_refused_with_the_choices() {
    let doors =
        |to: &str, map: &str| json(&["route", "-", "--to", to, "--json"], map)["doors"].clone();
    let house = fs::read_to_string(HOUSE).unwrap();
    let rooms = json(&["rooms", HOUSE, "--format", "json"], "");
    for room in rooms["rooms"].as_array().unwrap() {
        assert_eq!(doors(&format!("room:{}", room["id"]), &house), room["depth"]);
    }
    assert_eq!(doors("office@UPSTAIRS", &house), 3);
    assert_eq!(doors("Inn@Ground", &house.replace("Office", "Inn@Ground")), 3);

    let twice = house.replace("Office", "Kitchen");
    assert_eq!([doors("Kitchen@Ground", &twice), doors("Kitchen@Upstairs", &twice)], [2, 3]);
    run(&["route", "-", "--to", "Kitchen"], &twice)
        .assert_refused("400,380@Ground or 650,380@Upstairs");
    run(&["route", HOUSE, "--to", "1,1@Attic"], "").assert_refused("`Ground`, `Upstairs`");
    run(&["route", HOUSE, "--to", "Office@Ground"], "").assert_refused("Office@Upstairs");
    run(&["route", HOUSE, "--to", "room:99"], "").assert_refused("no room 99");
    run(&["draw", HOUSE, "--floor", "Attic"], "").assert_refused("`Ground`, `Upstairs`");
}

#[test]
fn a_link_joins_two_places_and_changes_no_id() {
    let map = fixture("levels.json");
    let listing =
        |more: &[&str]| json(&[&["rooms", &map, "--all", "--format", "json"], more].concat(), "");
    let (before, after) = (
        listing(&[]),
        listing(&["--link", "800,400", "450,250@Upper", "--link", "-5,-5", "outside@Upper"]),
    );
    let column = |listing: &Value, key: &str| {
        json!(
            listing["rooms"].as_array().unwrap().iter().map(|room| &room[key]).collect::<Vec<_>>()
        )
    };
    assert_eq!(column(&before, "at"), column(&after, "at"));
    assert_eq!(column(&before, "depth"), json!([0, 1, null, null]));
    assert_eq!(column(&after, "depth"), json!([0, 1, 0, 1]));
    assert_eq!(after["links"][0]["rooms"], json!([1, 3]));
    run(&["rooms", "examples/cellar.txt", "--link", "A", "0.5,0.5"], "")
        .assert_refused("solid ground");
}

#[test]
fn for_the_measures_a_link_is_one_step_both_ways() {
    let ran = run(&["rooms", &fixture("drop.json"), "--measures", "--format", "csv"], "");
    let rows: Vec<Vec<_>> = ran.stdout.lines().map(|line| line.split(',').collect()).collect();
    let columns: Vec<_> = rows.iter().map(|row| [row[6], row[7], row[14]]).collect();
    assert_eq!(
        columns,
        [
            ["depth", "total_depth", "floor"],
            ["0", "3", "Barn"],
            ["1", "2", "Barn"],
            ["", "3", "Loft"]
        ]
    );
    let dot = run(&["rooms", &fixture("drop.json"), "--format", "dot"], "").stdout;
    assert!(dot.contains("3 -- 1 [tooltip=\"stairs\"") && dot.contains("dir=forward"), "{dot}");
}

#[test]
fn a_door_on_several_floors_has_its_own_id_on_the_first() {
    let map = fs::read_to_string(fixture("drop.json"))
        .unwrap()
        .replace(r#""levels": ["down"]"#, r#""levels": []"#);
    let doors = json(&["rooms", "-", "--format", "json"], map)["doors"].clone();
    assert_eq!(
        [0, 1].map(|door| json!([doors[door]["id"], doors[door]["floor"]])),
        [json!([1, "Barn"]), json!([2, "Loft"])]
    );
}

#[test]
fn check_follows_links_and_ways_in() {
    assert_eq!(run(&["check", HOUSE], "").status, 0);
    let findings = json(&["check", HOUSE, "--avoid", "stairs", "--json"], "")["findings"].clone();
    assert_eq!(
        (&findings[0]["kind"], &findings[0]["floor"]),
        (&json!("unreachable"), &json!("Upstairs"))
    );

    let map = fs::read_to_string(fixture("teleport-from-elsewhere.json")).unwrap();
    let check = ["check", "-", "--ignore", "blocked-door"];
    let ran = run(&check, &map);
    assert!(
        ran.status == 0
            && ran.stderr.contains("teleports to other scenes are not followed; the map has 1")
    );
    assert_eq!(run(&check, map.replace("teleportToken", "pauseGame")).status, 1);
}

#[test]
fn a_start_in_solid_ground_is_blamed_and_not_the_map() {
    run(&["check", "examples/cellar.txt", "--from", "0.5,0.5"], "")
        .assert_refused("the start, 0.5,0.5, is in solid ground");
    assert!(
        run(&["rooms", "examples/cellar.txt", "--from", "0.5,0.5"], "")
            .stderr
            .contains("solid ground")
    );
}

#[test]
fn a_wall_blocks_a_door_though_a_window_lies_on_both() {
    let room = [
        [0, 0, 500, 0],
        [500, 0, 500, 500],
        [500, 500, 300, 500],
        [200, 500, 0, 500],
        [0, 500, 0, 0],
    ];
    let opening = [200, 500, 300, 500];
    // A pile of copies makes the reader drop all copies first.
    for copies in [0, 2000] {
        let mut walls = room.map(|ends| json!({"c": ends})).to_vec();
        walls.extend([
            json!({"c": opening, "sight": 0}),
            json!({"c": opening}),
            json!({"c": opening, "door": 1}),
        ]);
        walls.extend(vec![json!({"c": [900, 0, 900, 500]}); copies]);
        let scene = json!({"grid": 100, "walls": walls}).to_string();
        assert!(run(&["check", "-"], scene).stdout.contains("blocked-door"), "{copies}");
    }
}

#[test]
fn a_door_is_never_a_one_way_wall() {
    let count =
        |name| json(&["check", &fixture(name), "--json"], "")["summary"]["one_way_walls"].clone();
    assert_eq!([count("one-way-door.json"), count("one-way.json")], [0, 1]);
}

#[test]
fn each_floor_is_drawn_unless_one_is_asked_for() {
    let drawn =
        |more: &[&str]| run(&[&["draw", HOUSE, "--to", "Office"], more].concat(), "").stdout;
    let (all, one) = (drawn(&[]), drawn(&["--floor", "upstairs"]));
    assert!(
        all.starts_with("Ground\n")
            && all.contains("\nUpstairs\n")
            && all.matches("[a]").count() == 3,
        "{all}"
    );
    assert!(
        one.starts_with("Upstairs\n") && one.contains("Hayloft") && !one.contains("Taproom"),
        "{one}"
    );
}
