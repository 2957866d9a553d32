//! The rules for spaces, storeys, doors and openings.

use std::f64::consts::FRAC_PI_2;

use super::writer::{PLAIN, Writer};
use super::{LOW, block, graph, graph_of, read, two_rooms};
use crate::MapReader;

const BETWEEN_THE_ROOMS: ([f64; 3], f64) = ([4.1, 2.0, 0.0], FRAC_PI_2);

fn floors(model: Writer) -> (Vec<String>, String) {
    let (rooms, notes) = read(&model.finish()).unwrap();
    (rooms.floors().map(|floor| rooms.floor_name(floor).unwrap().to_owned()).collect(), notes)
}

#[test]
fn spaces_that_touch_are_open_except_through_a_wall_or_by_a_door() {
    let touching = |kind: &str, y: [f64; 2]| {
        let mut model = two_rooms();
        model.space(["3", "Yard"], &[block([-4.0, 0.0], [0.0, 4.0], LOW)]);
        match kind {
            "IFCDOOR" => model.door(None, ([0.0, 2.0, 0.0], FRAC_PI_2), 0.9),
            "IFCRAILING" => model.solid(kind, &[block([-0.05, 0.05], y, [0.95, 1.0])]),
            _ => model.solid(kind, &[block([-0.05, 0.05], y, LOW)]),
        };
        model
    };
    assert_eq!(graph_of(touching("IFCFURNITURE", [0.0, 4.0])), ["open West Yard"]);
    assert_eq!(graph_of(touching("IFCWALL", [0.0, 3.0])), ["open West Yard"]);
    let mut with_both = touching("IFCWALL", [1.0, 2.8]);
    with_both.door(None, ([0.0, 2.0, 0.0], FRAC_PI_2), 0.9);
    assert_eq!(graph_of(with_both), ["door West Yard", "open West Yard"]);
    assert_eq!(graph_of(touching("IFCDOOR", [0.0; 2])), ["door West Yard"]);
    for kind in ["IFCWALL", "IFCCURTAINWALL", "IFCWINDOW", "IFCRAILING"] {
        assert!(graph_of(touching(kind, [0.0, 3.8])).is_empty(), "{kind}");
    }
    let text = touching("IFCWALL", [0.0, 4.0]).finish();
    let plan = MapReader::new().open_where_touching().read(text.as_bytes()).unwrap().plan;
    assert_eq!(graph(&crate::Rooms::new(&plan).unwrap()), ["open West Yard"]);
}

#[test]
fn an_opening_is_a_way_only_if_one_can_walk_through_it() {
    let with = |sill: f64, size: [f64; 2], filling: &str| {
        let mut model = two_rooms();
        let wall = model.solid("IFCWALL", &[block([4.0, 4.2], [0.0, 4.0], LOW)]);
        model.opening(&wall, ([4.1, 2.0, sill], FRAC_PI_2), size);
        match filling {
            "IFCDOOR" => model.door(None, BETWEEN_THE_ROOMS, 0.9),
            _ => model.solid(filling, &[block([4.09, 4.11], [1.0, 3.0], LOW)]),
        };
        graph_of(model).join(", ")
    };
    assert_eq!(with(0.0, [2.0, 2.1], "IFCFURNITURE"), "open East West");
    assert_eq!(with(0.0, [2.0, 2.1], "IFCDOOR"), "door East West");
    assert_eq!(with(0.0, [2.0, 2.1], "IFCCURTAINWALL"), "");
    for (sill, size) in [(0.8, [2.0, 1.9]), (0.0, [2.0, 1.2]), (-1.0, [2.0, 2.1])] {
        assert_eq!(with(sill, size, "IFCFURNITURE"), "", "{sill} {size:?}");
    }
}

#[test]
fn a_door_is_placed_by_its_body_whatever_its_axes() {
    let mut model = two_rooms();
    model.solid("IFCDOORSTANDARDCASE", &[block([4.08, 4.12], [1.0, 1.9], [0.0, 2.1])]);
    let rooms = read(&model.finish()).unwrap().0;
    assert_eq!(graph(&rooms), ["door East West"]);
    assert_eq!(rooms.doors()[0].width, Some(0.9));

    let mut model = two_rooms();
    model.element(("IFCDOOR", ""), Some(BETWEEN_THE_ROOMS), &[], "$,2.1,0.9");
    assert_eq!(graph_of(model), ["door East West"]);
}

#[test]
fn a_deep_opening_does_not_reach_across_ground_that_is_not_drawn() {
    let mut model = two_rooms();
    model.space(["3", "Shed"], &[block([0.0, 4.0], [5.4, 8.0], LOW)]);
    let wall = model.solid("IFCWALL", &[block([0.0, 4.0], [4.0, 4.2], LOW)]);
    let opening = model.solid("IFCOPENINGELEMENT", &[block([1.0, 3.9], [3.7, 5.9], [0.0, 2.1])]);
    let door = model.solid("IFCDOOR", &[]);
    model.relate("VOIDSELEMENT", &wall, &opening);
    model.relate("FILLSELEMENT", &opening, &door);
    assert_eq!(graph_of(model), ["door West outside"]);
}

#[test]
fn a_space_that_only_groups_others_or_copies_one_is_left_out() {
    let mut model = two_rooms();
    model.space(["3", "Flat"], &[block([-0.2, 8.4], [-0.2, 4.2], LOW)]);
    model.space(["4", "Copy"], &[block([0.0, 4.0], [0.0, 4.0], LOW)]);
    model.door(None, ([2.0, -0.1, 0.0], 0.0), 0.9);
    let (rooms, notes) = read(&model.finish()).unwrap();
    assert_eq!(graph(&rooms), ["door West outside"]);
    assert!(notes.contains("left out 2 spaces that other spaces cover"), "{notes}");
}

#[test]
fn a_terrace_is_open_to_the_outside() {
    let with = |type_of_space: &str| {
        let mut model = two_rooms();
        let wall = model.solid("IFCWALL", &[block([0.0, 4.0], [-0.2, 0.0], LOW)]);
        model.door(Some(&wall), ([2.0, -0.1, 0.0], 0.0), 0.9);
        let items = model.items(&[block([0.0, 4.0], [-3.0, -0.2], LOW)]);
        model.element(("IFCSPACE", "Terrace"), None, &items, &format!("$,$,{type_of_space},$"));
        graph_of(model)
    };
    assert_eq!(with(".EXTERNAL."), ["door Terrace West", "open Terrace outside"]);
    assert_eq!(with(".INTERNAL."), ["door Terrace West"]);
}

#[test]
fn storeys_are_floors_by_the_heights_of_their_spaces() {
    let mut model = Writer::new(PLAIN);
    for (name, z) in [("1-2; top", 6.0), ("Roof", 9.0), ("01", -3.0), ("01", 0.0), ("Garage", -0.2)]
    {
        model.storey(name, z);
        if name == "01" {
            model.space(["", "Closet"], &[block([5.0, 6.0], [0.0, 4.0], [z, z + 2.8])]);
        }
        if name == "Roof" {
            continue;
        }
        if z > 0.0 {
            model.space(["", "Loft"], &[block([0.0, 4.0], [0.0, 4.0], [9.5, 12.0])]);
        }
        model.space(["", name], &[block([30.0 * z, 30.0 * z + 4.0], [0.0, 4.0], [z, z + 2.8])]);
    }
    let (names, notes) = floors(model);
    assert_eq!(names, ["01", "01 (2)", "1-2, top", "9.5 m"]);
    assert!(notes.contains("no stairs or lift joins the model's 4 floors; --link"), "{notes}");
}

#[test]
fn far_above_the_sea_the_main_floor_is_the_lowest_with_an_outer_door() {
    let mut model = Writer::new(PLAIN);
    for (name, z) in [("Cellar", 347.0), ("Ground", 350.0), ("Top", 353.0)] {
        model.storey(name, z);
        model.space(["", name], &[block([0.0, 4.0], [0.0, 4.0], [z, z + 2.8])]);
        if name != "Cellar" {
            model.door(None, ([2.0, -0.1, z], 0.0), 0.9);
        }
    }
    assert!(floors(model).1.contains("`Ground` is taken for the main floor"));
}

#[test]
fn a_narrow_door_passes_a_very_thick_wall() {
    let mut model = two_rooms();
    model.space(["3", "Cell"], &[block([0.0, 4.0], [6.4, 9.0], LOW)]);
    let wall = model.solid("IFCWALL", &[block([-3.0, 9.0], [4.0, 6.4], LOW)]);
    let opening = model.solid("IFCOPENINGELEMENT", &[block([1.0, 1.7], [4.0, 6.4], [0.0, 2.1])]);
    let door = model.solid("IFCDOOR", &[]);
    model.relate("VOIDSELEMENT", &wall, &opening);
    model.relate("FILLSELEMENT", &opening, &door);
    assert_eq!(graph_of(model), ["door Cell West"]);
}

#[test]
fn a_niche_is_no_way_through_and_nor_is_a_hole_in_one_leaf_of_a_wall() {
    for leaves in [&[[4.0, 4.2]][..], &[[4.0, 4.08], [4.12, 4.2]]] {
        let mut model = two_rooms();
        let walls: Vec<_> =
            leaves.iter().map(|&x| model.solid("IFCWALL", &[block(x, [0.0, 4.0], LOW)])).collect();
        let opening =
            model.solid("IFCOPENINGELEMENT", &[block([3.9, 4.1], [1.0, 3.0], [0.0, 2.1])]);
        model.relate("VOIDSELEMENT", &walls[0], &opening);
        assert!(graph_of(model).is_empty());
    }
}

#[test]
fn a_cupboard_does_not_lead_into_the_room_behind_it() {
    let mut model = two_rooms();
    model.space(["3", "Vault"], &[block([0.0, 4.0], [4.7, 8.0], LOW)]);
    model.solid("IFCWALL", &[block([0.0, 4.0], [4.5, 4.7], LOW)]);
    model.door(None, ([2.0, 4.05, 0.0], 0.0), 0.9);
    assert_eq!(graph_of(model), ["door West outside"]);
}

#[test]
fn a_door_is_not_as_wide_as_an_opening_that_it_shares() {
    let mut model = two_rooms();
    let wall = model.solid("IFCWALL", &[block([4.0, 4.2], [0.0, 4.0], LOW)]);
    let opening = model.opening(&wall, BETWEEN_THE_ROOMS, [3.0, 2.1]);
    let door = model.door(None, ([4.1, 1.0, 0.0], FRAC_PI_2), 0.7);
    model.relate("FILLSELEMENT", &opening, &door);
    let rooms = read(&model.finish()).unwrap().0;
    assert_eq!((rooms.doors()[0].width, rooms.doors()[0].at.y), (Some(0.7), 1.0));
}

#[test]
fn plenums_gross_areas_and_copies_take_no_room_away() {
    let mut model = two_rooms();
    model.space(["3", "Crawl space"], &[block([0.1, 3.9], [0.1, 3.9], [-0.7, -0.1])]);
    for _ in 0..2 {
        model.space(["4", "Bar"], &[block([4.2, 5.8], [0.0, 4.0], LOW)]);
    }
    let items = model.items(&[block([-9.0, 9.0], [-9.0, 9.0], LOW)]);
    model.element(("IFCSPACE", "Gross"), None, &items, "$,$,.GFA.,$");
    let (rooms, notes) = read(&model.finish()).unwrap();
    let counts =
        "1 space of gross floor area, 1 space that other spaces cover, 1 space too low to enter";
    assert!(notes.contains(counts), "{notes}");
    assert!(["West", "East", "Bar"].iter().all(|name| rooms.place(name).is_ok()));
}
