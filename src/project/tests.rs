//! A project as a Rust program uses it. The command's tests cover the rest of this layer.

use std::sync::Mutex;

use serde_json::json;

use super::*;
use crate::internal::Snapshot;
use crate::internal::{OptionName, Spelling};
use crate::report::{self, Layout};
use crate::{Analysis, Avoid, DoorKind, Edit, FindingKind, Folder, LinkKind, Note, NoteKind};

const INN: &[u8] = include_bytes!("../../examples/leaky-inn.dd2vtt");
const CLINIC: &[u8] = include_bytes!("../../examples/clinic.geojson");

/// Two rooms with a door between them, and none to the outside.
const SEALED: &[u8] = b"########\n#A+..B.#\n########";

fn opened(bytes: &[u8], options: Options, notes: &mut Vec<Note>) -> OpenedMap {
    Project::new(Input::stream("map", bytes), options, notes).unwrap().into_selected(notes).unwrap()
}

fn kinds(notes: &[Note]) -> Vec<NoteKind> {
    notes.iter().map(|note| note.kind).collect()
}

/// A scene of one room, with a gap of 5 pixels in its corner.
fn leaky(name: &str) -> String {
    let walls = [[0, 0, 600, 0], [600, 0, 0, 600], [0, 600, 0, 5]].map(|ends| json!({"c": ends}));
    json!({"name": name, "walls": walls}).to_string()
}

fn folder(files: &[(&str, String)]) -> Input<'static> {
    let mut folder = Folder::new();
    for (path, text) in files {
        let bytes = std::io::Cursor::new(text.clone());
        folder.add(path, text.len() as u64, move || Ok(bytes.clone())).unwrap();
    }
    Input::folder("module", folder)
}

#[test]
fn a_view_leaves_its_map_and_other_views_as_they_were() {
    let notes = &mut Vec::new();
    let map = opened(SEALED, Options::default(), notes);
    let view = |avoid: &[Avoid]| {
        let question =
            Question { start: Some("A".into()), avoid: avoid.to_vec(), ..Question::default() };
        map.view(&question, &mut Vec::new()).unwrap()
    };
    let doors = [Avoid::Kind(DoorKind::Plain)];
    let views =
        [view(&[]), view(&doors), view(&[Avoid::Link(LinkKind::Lift)]), view(&doors), view(&[])];
    let to = map.rooms().place("B").unwrap();
    let counts = views.map(|view| view.rooms().fewest_doors(view.start(), to));
    assert_eq!(counts, [Some(1), None, Some(1), None, Some(1)]);
}

#[test]
fn a_note_has_a_kind_and_names_options_as_the_front_end_does() {
    let spelling = Spelling::new(|option, _| (option == OptionName::Start).then(|| "START".into()));
    let mut notes = Vec::new();
    let map = opened(SEALED, Options { art: true, spelling, ..Options::default() }, &mut notes);
    let view = map.view(&Question::default(), &mut notes).unwrap();
    view.picture(&PictureOptions::default(), &|_| (), &mut notes).unwrap();
    assert_eq!(kinds(&notes), [NoteKind::Start, NoteKind::NoArt]);
    assert!(notes[0].message.ends_with("; START picks another"), "{}", notes[0]);
    assert_eq!(json!(notes[1])["kind"], "no-art");
}

#[test]
fn options_are_deserialised_and_a_slip_is_named() {
    let options =
        json!({"gap": 0.5, "link": [["outside", "12,8"]], "severity": "error", "ignore": ["leak"]});
    let notes = &mut Vec::new();
    let map = opened(INN, serde_json::from_value(options).unwrap(), notes);
    assert_eq!((map.plan().gap(), map.rooms().links().len()), (0.5, 1));
    let findings = map.view(&Question::default(), notes).unwrap().check(notes).unwrap().findings;
    assert!(findings.iter().all(|finding| finding.kind != FindingKind::Leak));
    let slip = serde_json::from_value::<Options>(json!({"gaps": 1})).unwrap_err();
    assert!(slip.to_string().contains("unknown field `gaps`"));
}

#[test]
fn the_key_of_a_picture_says_how_its_measure_was_taken() {
    let notes = &mut Vec::new();
    let view = opened(CLINIC, Options::default(), notes).view(&Question::default(), notes).unwrap();
    let mut options = PictureOptions {
        shade: Some("mean_depth".into()),
        analysis: Analysis { radius: Some(3), no_outside: true, choice: false },
        ..PictureOptions::default()
    };
    let svg = view.picture(&options, &|_| (), notes).unwrap().picture.svg();
    assert!(svg.contains("mean depth R3, without the outside"));
    options.shade = Some("beauty".into());
    let refusal = view.picture(&options, &|_| (), notes).err().unwrap();
    assert!(refusal.to_string().contains("no column `beauty`"));
}

#[test]
fn a_check_goes_on_past_a_damaged_map_and_serves_as_a_baseline() {
    let files =
        [("a.json", leaky("Hut")), ("b.json", r#"{"name": "Bad", "walls": [{"c": [0]}]}"#.into())];
    let failures = Mutex::new(Vec::new());
    let listener = |event: Event<'_>| {
        if let Event::Error { subject, error } = event {
            failures.lock().unwrap().push(report::failure(Some(subject), error));
        }
    };
    let check = |baseline| {
        let options = Options { baseline, ..Options::default() };
        Project::check_all(vec![folder(&files)], &options, &Question::default(), &listener)
    };
    let verdicts = |maps: &[report::Checked]| {
        maps.iter().map(|map| (map.findings().len(), map.error().is_some())).collect::<Vec<_>>()
    };

    let first = check(Baseline::default());
    assert_eq!(verdicts(&first), [(1, false), (0, true)]);
    assert!(failures.lock().unwrap()[0].starts_with("module/b.json:1:"));
    assert_eq!((first[0].file(), first[0].name()), ("module/a.json", Some("Hut")));
    let mut saved = Vec::new();
    report::checks(&mut saved, Layout::Json, &first).unwrap();
    assert_eq!(verdicts(&check(Baseline::read(&saved[..]).unwrap())), [(0, false), (0, true)]);
}

#[cfg(feature = "fs")]
#[test]
fn a_file_is_fixed_from_its_path_and_the_changes_are_data() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("hut.json");
    std::fs::write(&path, leaky("Hut")).unwrap();
    let fix = |only: &[usize], mode| {
        let options = Options { whole_files: true, ..Options::default() };
        let project = Project::new(Input::path(&path), options, &mut Vec::new()).unwrap();
        project.fix(&Question::default(), only, mode, &|_| ()).unwrap()
    };

    let partly_read =
        Project::new(Input::path(&path), Options::default(), &mut Vec::new()).unwrap();
    let refusal = partly_read.fix(&Question::default(), &[], WriteMode::Copy, &|_| ()).unwrap_err();
    assert!(refusal.to_string().contains("Options::whole_files"));

    let copied = fix(&[1], WriteMode::Copy);
    assert_eq!(std::fs::read_to_string(&path).unwrap(), leaky("Hut"));
    assert!(matches!(copied.maps[0].repair.fixes[0].edits[..], [Edit::Move { .. }]));
    let map = &json!(copied)["maps"][0];
    assert_eq!([&map["name"], &map["fixes"][0]["number"]], [&json!("Hut"), &json!(1)]);

    fix(&[1], WriteMode::InPlace);
    assert_eq!(std::fs::read(&path).ok(), copied.copy);
}

#[test]
fn a_snapshot_of_a_scene_holds_its_module_and_keeps_the_names_of_files() {
    let nameless = leaky("").replace(r#""name":"","#, "");
    let input = folder(&[("a.json", leaky("Hut")), ("shed.json", nameless)]);
    let project = Project::new(input, Options::default(), &mut Vec::new()).unwrap();
    let text = serde_json::to_string(&Snapshot::new(&project, 1).unwrap()).unwrap();
    let (project, index, map) =
        serde_json::from_str::<Snapshot>(&text).unwrap().open(Options::default()).unwrap();
    assert_eq!((project.atlas().name(0), index, map.name()), (Some("Hut"), 1, Some("shed")));
}
