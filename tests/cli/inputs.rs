//! What is said of a building's file that is not UTF-8, or is in a format that is not read.

use std::fs;

use serde_json::json;

use crate::buildings::{plan, point};
use crate::packs;
use crate::support::run;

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
