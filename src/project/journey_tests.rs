//! A dungeon that is cut into scenes, against the same dungeon in one piece.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::testing::seeded;
use crate::{FindingKind, Input, MapReader, Options, Project, Question, Rooms, Severity};

/// A dungeon is a square of this many chambers to a side, each `CHAMBER` pixels wide.
const SIDE: usize = 3;
const CHAMBER: usize = 400;
const SCENES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Between {
    Wall,
    Door,
    Open,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Region,
    MonksPoint,
    MonksTile,
    MonksTag,
    Multilevel,
    Stairway,
}

/// A chamber's scene; and for its east and south sides, what is there, and the kind of link that
/// stands in for that once the dungeon is cut.
type Chamber = (usize, [(Between, Kind); 2]);

fn dungeons() -> impl Strategy<Value = Vec<Chamber>> {
    use Kind::{MonksPoint, MonksTag, MonksTile, Multilevel, Region, Stairway};
    let side = || {
        let kinds = vec![Region, MonksPoint, MonksTile, MonksTag, Multilevel, Stairway];
        let between = vec![Between::Wall, Between::Door, Between::Door, Between::Open];
        (prop::sample::select(between), prop::sample::select(kinds))
    };
    prop::collection::vec((0..SCENES, [side(), side()]), SIDE * SIDE)
}

/// A point of a chamber, by its offset from the chamber's corner.
fn at(chamber: usize, [x, y]: [usize; 2]) -> [usize; 2] {
    [(1 + chamber % SIDE) * CHAMBER + x, (1 + chamber / SIDE) * CHAMBER + y]
}

fn middle(chamber: usize) -> String {
    let [x, y] = at(chamber, [200, 200]);
    format!("{x},{y}")
}

/// The chamber to the east (side 0) or to the south (side 1).
fn neighbour(chamber: usize, side: usize) -> Option<usize> {
    let is_last = [chamber % SIDE, chamber / SIDE][side] == SIDE - 1;
    (!is_last).then_some(chamber + [1, SIDE][side])
}

fn scene(number: usize) -> Value {
    json!({
        "_id": format!("s{number}"), "name": format!("Scene {number}"), "grid": 100, "padding": 0,
        "width": 2000, "height": 2000, "walls": [], "regions": [], "tiles": [], "drawings": [],
        "flags": {"stairways": []},
    })
}

fn push(list: &mut Value, item: Value) {
    list.as_array_mut().unwrap().push(item);
}

/// Adds the east, south, west and north sides of a square.
fn add_square(scene: &mut Value, [x, y]: [usize; 2], size: usize, sides: [Between; 4]) {
    let (right, bottom) = (x + size, y + size);
    let lines = [
        [right, y, right, bottom],
        [x, bottom, right, bottom],
        [x, y, x, bottom],
        [x, y, right, y],
    ];
    for (line, side) in lines.into_iter().zip(sides).filter(|&(_, side)| side != Between::Open) {
        push(&mut scene["walls"], json!({"c": line, "door": u8::from(side == Between::Door)}));
    }
}

fn in_one_piece(chambers: &[Chamber]) -> Rooms {
    let mut whole = scene(0);
    for (chamber, (_, sides)) in chambers.iter().enumerate() {
        let far = |side: usize| neighbour(chamber, side).map_or(Between::Wall, |_| sides[side].0);
        let near = |steps: usize| if steps == 0 { Between::Wall } else { Between::Open };
        let sides = [far(0), far(1), near(chamber % SIDE), near(chamber / SIDE)];
        add_square(&mut whole, at(chamber, [0, 0]), CHAMBER, sides);
    }
    Rooms::new(&MapReader::new().read(whole.to_string().as_bytes()).unwrap().plan).unwrap()
}

/// A scene, and a point in it.
type End = (usize, [usize; 2]);

/// Adds one link, with its destination unless that `is_lost`. A stairway's destination is the
/// stairway that leads back.
fn add_link(scenes: &mut [Value], kind: Kind, [from, to]: [End; 2], id: &str, is_lost: bool) {
    let square = |[x, y]: [usize; 2], flags: Value| json!({"type": "rectangle", "x": x - 10, "y": y - 10, "width": 20, "height": 20, "flags": flags});
    let there = format!("s{}", to.0);
    let monks = |location: Value| {
        let actions = json!([{"action": "teleport", "data": {"location": location}}]);
        square(from.1, json!({"monks-active-tiles": {"active": true, "actions": actions}}))
    };
    let multilevel = |end: End, flag: &str| {
        square(end.1, json!({"multilevel-tokens": {flag: true, "teleportId": id}}))
    };
    let stairway = |own: End, other: End| json!({"name": id, "x": own.1[0], "y": own.1[1], "scene": format!("s{}", other.0)});
    let (list, start, end) = match kind {
        Kind::Region => {
            let system = json!({"destination": format!("Scene.{there}.Region.{id}")});
            let behaviors = json!([{"type": "teleportToken", "system": system}]);
            let start = json!({"shapes": [square(from.1, json!({}))], "behaviors": behaviors});
            ("/regions", start, json!({"_id": id, "shapes": [square(to.1, json!({}))]}))
        }
        Kind::MonksPoint => {
            let x = if is_lost { 99_999 } else { to.1[0] };
            ("/tiles", monks(json!({"x": x, "y": to.1[1], "sceneId": there})), json!({}))
        }
        Kind::MonksTile => {
            let mut end = square(to.1, json!({}));
            end["_id"] = json!(id);
            ("/tiles", monks(json!({"id": format!("Scene.{there}.Tile.{id}")})), end)
        }
        Kind::MonksTag => {
            let start = monks(json!({"id": format!("tagger:{id}"), "scene": "_all"}));
            ("/tiles", start, square(to.1, json!({"tagger": {"tags": [id]}})))
        }
        Kind::Multilevel => ("/drawings", multilevel(from, "in"), multilevel(to, "out")),
        Kind::Stairway => ("/flags/stairways", stairway(from, to), stairway(to, from)),
    };
    push(scenes[from.0].pointer_mut(list).unwrap(), start);
    if !is_lost {
        push(scenes[to.0].pointer_mut(list).unwrap(), end);
    }
}

/// Each chamber is walled in, and every way out of it becomes a link. A door moves to a closet,
/// which the link starts in. The link of the number `lost` has no destination. Also gives the kinds
/// of all the links.
fn cut_into_scenes(chambers: &[Chamber], lost: Option<usize>) -> (Project, Vec<Kind>) {
    use Between::{Door, Wall};
    let mut scenes: Vec<_> = (0..SCENES).map(scene).collect();
    let mut kinds = Vec::new();
    for (chamber, &(own, sides)) in chambers.iter().enumerate() {
        add_square(&mut scenes[own], at(chamber, [0, 0]), CHAMBER, [Wall; 4]);
        for (side, (between, kind)) in sides.into_iter().enumerate() {
            let Some(next) = neighbour(chamber, side).filter(|_| between != Wall) else { continue };
            let [x, y] = at(chamber, [[260, 60], [60, 260]][side]);
            if between == Door {
                add_square(&mut scenes[own], [x, y], 80, [Door, Wall, Wall, Wall]);
            }
            let ends = [(own, [x + 40, y + 40]), (chambers[next].0, at(next, [100, 100]))];
            let back = (kind != Kind::Stairway).then_some([ends[1], ends[0]]);
            for ends in [ends].into_iter().chain(back) {
                let id = format!("link{}", kinds.len());
                add_link(&mut scenes, kind, ends, &id, lost == Some(kinds.len()));
                kinds.push(kind);
            }
        }
    }
    let text = Value::from(scenes).to_string();
    let input = Input::stream("dungeon", text.as_bytes());
    (Project::new(input, Options::default(), &mut Vec::new()).unwrap(), kinds)
}

fn broken_teleports(project: &Project) -> Vec<Severity> {
    let maps = project.check(&Question::default(), &|_| {});
    let findings = maps.iter().flat_map(crate::report::Checked::findings);
    findings.filter(|one| one.kind == FindingKind::BrokenTeleport).map(|one| one.severity).collect()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_dungeon_in_scenes_has_the_counts_of_the_whole(chambers in dungeons(), from in 0..SIDE * SIDE) {
        let whole = in_one_piece(&chambers);
        let (project, _) = cut_into_scenes(&chambers, None);
        let notes = &mut Vec::new();
        let question = Question { start: Some(middle(from).into()), ..Question::default() };
        let view = project.open(chambers[from].0, notes)?.view(&question, notes)?;
        for (to, (scene, _)) in chambers.iter().enumerate() {
            let expected = whole.fewest_doors(whole.place(&middle(from))?, whole.place(&middle(to))?);
            let journey = view.journey(&format!("Scene {scene}"), &middle(to).into(), notes)?;
            prop_assert_eq!(journey.doors(), expected.map(|doors| doors as usize));
            for pair in journey.stages().unwrap_or_default().windows(2) {
                let ends = [pair[0].route.path.last(), pair[1].route.path.first()];
                prop_assert_eq!(pair[0].onward.as_ref().unwrap().ends, ends.map(|end| *end.unwrap()));
            }
        }
        prop_assert_eq!(&notes[..], []);
        prop_assert_eq!(broken_teleports(&project), []);
    }

    #[test]
    fn a_lost_destination_is_one_broken_teleport(chambers in dungeons(), lost: prop::sample::Index) {
        let (_, kinds) = cut_into_scenes(&chambers, None);
        prop_assume!(!kinds.is_empty());
        let lost = lost.index(kinds.len());
        let severity = if kinds[lost] == Kind::Stairway { Severity::Warning } else { Severity::Error };
        prop_assert_eq!(broken_teleports(&cut_into_scenes(&chambers, Some(lost)).0), [severity]);
    }
}

/// The street leads to two shops, each of which leads back, and to a cellar. The cellar leads down
/// to a vault, and through a door to a crypt.
#[test]
fn only_the_scenes_on_the_way_are_opened() {
    let mut scenes: Vec<_> = (0..6).map(scene).collect();
    add_square(
        &mut scenes[3],
        [400, 400],
        400,
        [Between::Door, Between::Wall, Between::Wall, Between::Wall],
    );
    for (from, x, to) in [(0, 100, 1), (0, 100, 2), (0, 100, 3), (3, 100, 4), (3, 600, 5)] {
        add_link(
            &mut scenes,
            Kind::Stairway,
            [(from, [x, x]), (to, [100, 100])],
            &to.to_string(),
            false,
        );
    }
    let text = Value::from(scenes).to_string();
    let notes = &mut Vec::new();
    let project =
        Project::new(Input::stream("town", text.as_bytes()), Options::default(), notes).unwrap();
    let view = project.open(0, notes).unwrap().view(&Question::default(), notes).unwrap();
    assert_eq!(view.journey("Scene 4", &"50,50".into(), notes).unwrap().doors(), Some(0));
    let mut opened: Vec<_> = view.context.other_maps.lock().unwrap().keys().copied().collect();
    opened.sort_unstable();
    assert_eq!(opened, [3, 4]);
}
