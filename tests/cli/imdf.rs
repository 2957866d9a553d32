//! IMDF venues.

use serde_json::{Value, json};

use crate::buildings::{depths, plan, room, shape};
use crate::packs;
use crate::support::{json, run};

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
