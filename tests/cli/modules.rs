//! Whole modules: every form of one, and the ways in which they are damaged.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::packs::{self, files, manifest, write};
use crate::support::{Ran, json, run};

const EXAMPLES: [&str; 2] = ["examples/coach-house.json", "examples/keep.json"];

fn scenes() -> Vec<Value> {
    packs::scenes(&EXAMPLES)
}

fn list(path: &Path) -> Ran {
    run(&["list", path.to_str().unwrap()], "")
}

fn names(path: &Path) -> Vec<Value> {
    let listed = json(&["list", "--json", path.to_str().unwrap()], "");
    listed["maps"].as_array().unwrap().iter().map(|map| map["name"].clone()).collect()
}

fn all_names() -> Vec<Value> {
    scenes().iter().map(|scene| scene["name"].clone()).collect()
}

fn file_ending_in(folder: &Path, ending: &str) -> PathBuf {
    let found = files(folder).into_iter().find(|(path, _)| path.to_str().unwrap().contains(ending));
    folder.join(found.unwrap().0)
}

#[test]
fn every_form_of_a_module_has_the_same_scenes_and_is_left_as_it_was() {
    let (top, scenes) = (tempfile::tempdir().unwrap(), scenes());
    let at = |path: &str| top.path().join(path);
    packs::source_folder(&at("source"), &scenes);
    packs::leveldb(&at("built/ours/packs/maps"), &scenes);
    write(
        &at("built/ours/packs/maps.db"),
        packs::lines(&[json!({"_id": "old", "name": "Old", "walls": []})]),
    );
    manifest(&at("built/ours"), &["/packs/maps.db", "packs/absent"]);
    packs::leveldb_of_adventure(&at("quest"), &scenes);
    write(&at("quest.json"), packs::adventure(&scenes).to_string());
    write(&at("old/packs/quest.db"), packs::lines(&[packs::adventure(&scenes)]));
    manifest(&at("old"), &["./packs\\quest"]);
    packs::source_folder(&at("unbuilt/src"), &scenes);
    manifest(&at("unbuilt"), &["packs/maps"]);
    write(&at("ours.zip"), packs::zip(files(&at("built"))));

    let before = files(top.path());
    let forms = [
        "source",
        "built",
        "built/ours/module.json",
        "built/ours/packs/maps",
        "quest",
        "quest.json",
        "old",
        "unbuilt",
        "ours.zip",
    ];
    for (example, name) in EXAMPLES.into_iter().zip(all_names()) {
        let rooms = |path: &str, input: &[u8]| {
            json(&["rooms", path, "--format", "json", "--select", name.as_str().unwrap()], input)
        };
        let expected = rooms(example, b"");
        for form in forms {
            assert_eq!(names(&at(form)), all_names(), "{form}");
            assert_eq!(rooms(at(form).to_str().unwrap(), b""), expected, "{form}");
        }
        assert_eq!(rooms("-", &before[Path::new("ours.zip")]), expected);
    }
    assert!(files(top.path()) == before);
    assert!(run(&["rooms", at("source").to_str().unwrap()], "").stderr.contains("`fewdoors list`"));
    for form in ["source", "ours.zip"] {
        run(&["solve", at(form).to_str().unwrap()], "").assert_refused("route");
    }
}

#[test]
fn a_list_counts_floors_walls_and_doors() {
    let wall =
        |door: u8, levels: &[&str]| json!({"c": [0, 0, 9, 0], "door": door, "levels": levels});
    let scene = json!({"name": "Inn", "levels": [{"_id": "a"}, {"_id": "b"}], "walls": [wall(0, &[]), wall(0, &["b"]), wall(1, &[])]});
    let row = json!({"number": 1, "name": "Inn", "format": "foundry", "floors": 2, "walls": 2, "doors": 1, "file": null});
    assert_eq!(json(&["list", "-", "--json"], scene.to_string()), json!({"maps": [row]}));
    assert_eq!(names(Path::new("examples/finding-nemo.in")), [Value::Null, Value::Null]);
}

#[test]
fn a_damaged_scene_hides_no_other() {
    let (top, mut scenes) = (tempfile::tempdir().unwrap(), scenes());
    scenes[0]["walls"][0]["c"] = json!([1, 2]);
    packs::source_folder(&top.path().join("source"), &scenes);
    write(&top.path().join("source/cut.json"), r#"{"name": "Cut", "grid": {"#);
    packs::leveldb(&top.path().join("pack"), &scenes);
    for (form, places) in [
        ("source", ["source/cut.json:1:", "source/scenes/0.json:"]),
        ("pack", ["!scenes!", "walls[0].c"]),
    ] {
        let path = top.path().join(form);
        for place in places {
            list(&path).assert_refused(place);
        }
        assert_eq!(names(&path), all_names());
        assert_eq!(run(&["rooms", path.to_str().unwrap(), "--select", "2"], "").status, 0);
    }
}

#[test]
fn a_damaged_pack_or_zip_is_refused() {
    let cut: fn(&mut Vec<u8>) = |bytes| bytes.truncate(bytes.len() - 9);
    let flip: fn(&mut Vec<u8>) = |bytes| bytes[20] ^= 1;
    for (ending, damage) in [".ldb", ".log", "MANIFEST", "CURRENT"]
        .into_iter()
        .flat_map(|ending| [(ending, cut), (ending, flip)])
        .take(7)
    {
        let top = tempfile::tempdir().unwrap();
        packs::leveldb(top.path(), &scenes());
        let file = file_ending_in(top.path(), ending);
        let mut bytes = fs::read(&file).unwrap();
        damage(&mut bytes);
        write(&file, bytes);
        list(top.path()).assert_refused(&format!(
            "{}: the pack is damaged",
            file.file_name().unwrap().display()
        ));
    }
    let top = tempfile::tempdir().unwrap();
    packs::leveldb(top.path(), &scenes());
    let zip = packs::zip(files(top.path()));
    run(&["list", "-"], &zip[..zip.len() / 2]).assert_refused("cut short");
    fs::remove_file(file_ending_in(top.path(), ".ldb")).unwrap();
    list(top.path()).assert_refused(".ldb: the file is missing");
}

#[test]
fn a_table_that_is_left_over_is_not_read() {
    let (top, other) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    packs::leveldb(top.path(), &scenes());
    packs::leveldb(other.path(), &[json!({"_id": "old", "name": "Old", "walls": []})]);
    fs::copy(file_ending_in(other.path(), ".ldb"), top.path().join("000999.ldb")).unwrap();
    assert_eq!(names(top.path()), all_names());
}

#[test]
fn nothing_outside_a_module_is_read() {
    let (top, scenes) = (tempfile::tempdir().unwrap(), scenes());
    let (module, outside) = (top.path().join("ours"), top.path().join("outside.db"));
    write(&outside, packs::lines(&scenes[..1]));
    write(&module.join("packs/maps.db"), packs::lines(&scenes[1..]));
    manifest(
        &module,
        &["packs/maps.db", "packs/../../outside.db", outside.to_str().unwrap(), "link.db"],
    );
    #[cfg(unix)]
    std::os::unix::fs::symlink(&outside, module.join("link.db")).unwrap();
    assert_eq!(names(&module), all_names()[1..]);
    assert!(list(&module).stderr.contains("leads out of the module"));
}

#[test]
fn a_folder_or_a_zip_past_a_limit_is_refused() {
    let many = (0..=100_000).map(|number| (number.to_string().into(), Vec::new()));
    run(&["list", "-"], packs::zip(many)).assert_refused("100,000 entries");
    let deep = PathBuf::from("a/".repeat(32) + "scene.json");
    run(&["list", "-"], packs::zip([(deep.clone(), Vec::new())])).assert_refused("32 levels");

    let mut zip = packs::zip([("scene.json".into(), packs::lines(&scenes()).into_bytes())]);
    let declared = zip.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap() + 24;
    for (size, words) in [(2_000_000_000_u32, "1,000,000,000 bytes"), (9, "the zip is damaged")] {
        zip[declared..declared + 4].copy_from_slice(&size.to_le_bytes());
        run(&["list", "-"], &zip).assert_refused(words);
    }

    let top = tempfile::tempdir().unwrap();
    fs::File::create(top.path().join("huge.db")).unwrap().set_len(1_000_000_001).unwrap();
    list(top.path()).assert_refused("1,000,000,000 bytes");
    write(&top.path().join(deep), "");
    list(top.path()).assert_refused("32 levels");
}
