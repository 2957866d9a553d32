use serde_json::{Value, json};

use crate::support::{json, run};

const KEEP: &str = "examples/keep.json";

#[test]
fn a_route_lists_its_doors_as_rooms_does() {
    let route = json(
        &[
            "route",
            KEEP,
            "--to",
            "treasury",
            "--avoid",
            "locked,1",
            "--from",
            "Gatehouse",
            "--json",
        ],
        "",
    );
    assert_eq!(
        route,
        json!({"doors": null, "via": [], "path": [], "length": null, "legs": [], "links": [], "distance": null, "unit": null})
    );

    let (route, rooms) = (
        json(&["route", KEEP, "--to", "Treasury", "--json"], ""),
        json(&["rooms", KEEP, "--format", "json"], ""),
    );
    assert_eq!((&route["doors"], &rooms["start"]), (&json!(5), &json!(0)));
    let find = |list: &str, key: &str, value: &Value| {
        rooms[list].as_array().unwrap().iter().find(|item| item[key] == *value).unwrap()
    };
    let mut room = json!(0);
    for door in route["via"].as_array().unwrap() {
        let listed = find("doors", "id", &door["id"]);
        assert_eq!((&listed["at"], &listed["kind"]), (&door["at"], &door["kind"]));
        let sides = listed["rooms"].as_array().unwrap();
        room = sides[1 - sides.iter().position(|side| *side == room).unwrap()].clone();
    }
    assert_eq!(
        (&find("rooms", "id", &room)["name"], &find("rooms", "id", &room)["depth"]),
        (&json!("Treasury"), &json!(5))
    );
}

#[test]
fn no_route_says_why() {
    let known = [
        (&[KEEP, "--to", "Treasury", "--avoid", "locked"][..], "only avoided doors"),
        (&[KEEP, "--to", "1200,1300"], "solid ground"),
        (&["examples/cellar.txt", "--to", "0.5,0.5"], "is in solid ground"),
    ];
    for (args, words) in known {
        let ran = run(&[&["route"], args].concat(), "");
        assert!(ran.status == 1 && ran.stdout.contains(words), "{}", ran.stdout);
    }
}

#[test]
fn a_judge_file_supplies_both_ends() {
    let ran = run(&["route", "examples/finding-nemo.in"], "");
    assert!(ran.stdout.starts_with("5 doors") && ran.stderr.contains("first of 2"));
    let ran = run(&["route", "examples/finding-nemo.in", "--select", "2"], "");
    assert_eq!((ran.status, &*ran.stderr), (1, ""));
    assert_eq!(
        json(&["route", "examples/finding-nemo.in", "--to", "-3,-4.5", "--json"], "")["path"][1],
        json!([-3, -4.5])
    );
}

#[test]
fn bad_options_are_refused() {
    run(&["route", KEEP, "--to", "Tresury"], "").assert_refused("nearest are: Treasury");
    run(&["route", KEEP], "").assert_refused("--to");
    run(&["rooms", KEEP, "--avoid", "99"], "").assert_refused("no door 99");
    run(&["rooms", KEEP, "--avoid", "red"], "").assert_refused("see-through");
    run(&["rooms", KEEP, "--gap", "-1"], "").assert_refused("gap");
    run(&["rooms", KEEP, "--from", "nan,1"], "").assert_refused("limit");
    run(&["rooms", KEEP, "--input-format", "watabou"], "").assert_refused("keys");
    run(&["rooms", "no-such-file"], "").assert_refused("no-such-file");
}

#[test]
fn with_no_way_out_the_largest_room_is_the_start() {
    let map = "########\n#A+..B.#\n########\n#.######\n########";
    let ran = run(&["rooms", "-", "--format", "csv"], map);
    assert!(ran.stderr.contains("no door leads outside"));
    assert_eq!(
        ran.stdout,
        "id,name,x,y,area,doors,depth,floor\n0,outside,-1,-1,,0,,\n1,A,1.75,1.5,1.5,1,1,\n2,B,4.75,1.5,4.5,1,0,\n"
    );
    assert_eq!(json(&["rooms", "-", "--all", "--format", "json"], map)["rooms"][3]["area"], 1);
}

#[test]
fn outlines_have_their_holes() {
    let rooms = json(&["rooms", KEEP, "--format", "geojson", "--measures"], "");
    let hall = rooms["features"]
        .as_array()
        .unwrap()
        .iter()
        .find(|room| room["properties"]["name"] == "Great hall")
        .unwrap();
    let rings = hall["geometry"]["coordinates"].as_array().unwrap();
    assert_eq!(rings.iter().map(|ring| ring.as_array().unwrap().len()).collect::<Vec<_>>(), [5; 5]);
    assert_eq!(hall["properties"]["area"], 1000 * 600 - 4 * 60 * 60);
    assert!(hall["properties"]["integration"].as_f64().unwrap() > 1.0);
}

#[test]
fn a_map_with_nothing_in_it_is_all_outside() {
    let route = json(&["route", "-", "--from", "0,0", "--to", "3,4", "--json"], r#"{"walls": []}"#);
    assert_eq!((&route["doors"], &route["length"]), (&json!(0), &json!(5)));
}

#[test]
fn names_stay_text() {
    let map = std::fs::read_to_string(KEEP).unwrap().replace("Chapel", r#"=1+\"\u001b[2J\u009b\\"#);
    for (format, shown) in [
        ("table", r#"=1+"\u{1b}[2J\u{9b}\ "#),
        ("csv", r#","'=1+""\u{1b}[2J\u{9b}\","#),
        ("dot", r#"label="=1+\"\\u{1b}[2J\\u{9b}\\","#),
        ("json", r#""=1+\"\u001b[2J\u009b\\""#),
    ] {
        let ran = run(&["rooms", "-", "--format", format], &map);
        assert!(ran.stdout.contains(shown), "{}", ran.stdout);
    }
}
