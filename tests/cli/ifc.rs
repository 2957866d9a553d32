//! IFC models, as files, zips and parts of a folder.

use std::fs;

use serde_json::json;

use crate::packs::zip;
use crate::support::{json, run};

const MODEL: &str = "examples/arts-centre.ifc";

fn zipped(text: &str) -> Vec<u8> {
    zip([("Model.IFC".into(), text.into())])
}

#[test]
fn a_model_is_the_same_however_it_is_saved() {
    let text = fs::read_to_string(MODEL).unwrap();
    let utf16 = format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let forms = [
        zipped(&text),
        utf16,
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "").into(),
        format!("\n/* Exported */\n{}\0\0", text.replace("=IFC", " = Ifc")).into(),
        text.replace(r"\X2\00E9\X0\", "é").into(),
    ];
    for args in [&["rooms", "-", "--exits"][..], &["doors", "-"], &["check", "-", "--json"]] {
        let plain = run(args, &text).stdout;
        assert!(plain.contains("Café") || args[0] == "check", "{plain}");
        for form in &forms {
            assert_eq!(run(args, form).stdout, plain);
        }
    }
}

#[test]
fn rooms_and_doors_have_their_global_ids_and_their_storeys() {
    let text = fs::read_to_string(MODEL).unwrap();
    let route = json(&["route", MODEL, "--to", "1.3", "--json"], "");
    assert_eq!((&route["doors"], &route["unit"]), (&json!(3), &json!("metres")));
    let door = &route["via"][1];
    assert_eq!((&door["floor"], &door["width"]), (&json!("First floor"), &json!(1.2)));
    assert!(text.contains(&format!("IFCDOOR('{}'", door["source_id"].as_str().unwrap())));
    let by_lift = json(&["route", MODEL, "--to", "Darkroom", "--avoid", "stairs", "--json"], "");
    assert_eq!((&by_lift["doors"], &by_lift["links"][0]["kind"]), (&json!(5), &json!("lift")));
    let rooms = json(&["rooms", MODEL, "--format", "geojson"], "");
    let lift = &rooms["features"]
        .as_array()
        .unwrap()
        .iter()
        .find(|room| room["properties"]["name"] == "Lift");
    let id = lift.unwrap()["properties"]["source_id"].as_str().unwrap();
    assert!(text.contains(&format!("IFCSPACE('{id}',$,'0.5'")));
}

#[test]
fn the_models_of_a_folder_come_after_its_other_maps() {
    let folder = tempfile::tempdir().unwrap();
    let text = fs::read_to_string(MODEL).unwrap();
    fs::write(folder.path().join("a.ifc"), &text).unwrap();
    fs::write(folder.path().join("b.ifczip"), zipped(&text)).unwrap();
    fs::copy("examples/clinic.geojson", folder.path().join("c.geojson")).unwrap();
    let list = json(&["list", folder.path().to_str().unwrap(), "--json"], "");
    let maps = list["maps"].as_array().unwrap().iter();
    let maps: Vec<_> = maps.map(|map| json!([map["name"], map["format"], map["doors"]])).collect();
    assert_eq!(json!(maps), json!([["Clinic", "geojson", 15], ["a", "ifc", 7], ["b", "ifc", 7]]));
}

#[test]
fn ifc_xml_in_a_folder_is_refused_only_if_no_map_lies_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().to_str().unwrap();
    fs::write(folder.path().join("a.ifcxml"), "<ifcXML/>").unwrap();
    run(&["list", path], "").assert_refused("export the model as `.ifc`");
    fs::copy(MODEL, folder.path().join("a.ifc")).unwrap();
    assert_eq!(json(&["list", path, "--json"], "")["maps"][0]["doors"], 7);
}

#[test]
fn a_layer_may_add_a_door_on_a_storey() {
    let folder = tempfile::tempdir().unwrap();
    let layer = folder.path().join("doors.geojson");
    let door = json!({"type": "Feature", "properties": {"kind": "door", "level": "first floor"},
        "geometry": {"type": "Point", "coordinates": [7.6, 5.9]}});
    fs::write(&layer, door.to_string()).unwrap();
    let args = ["route", MODEL, "--from", "Studio", "--to", "7.6,7@First floor", "--json", "--add"];
    assert_eq!(json(&[&args[..], &[layer.to_str().unwrap()]].concat(), "")["doors"], 1);
}

#[test]
fn what_cannot_be_done_with_a_model_is_refused() {
    run(&["fix", MODEL, "--dry-run"], "").assert_refused("Foundry");
    run(&["rooms", "examples/keep.json", "--input-format", "ifc"], "")
        .assert_refused("ISO-10303-21");
    let cut = &fs::read_to_string(MODEL).unwrap()[..5000];
    run(&["rooms", "-"], zipped(cut)).assert_refused(":115:1: #108 IFCSPACE: ");
}
