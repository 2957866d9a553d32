//! The rules for stairs and tall spaces.

use std::f64::consts::FRAC_PI_2;

use super::writer::{Block, PLAIN, Writer};
use super::{HIGH, LOW, block, flight, graph, graph_of, read, two_rooms};
use crate::{Place, Rooms};

/// West has a room over it, and East rises through both floors.
fn with_a_tall_space(depth: f64) -> Writer {
    let mut model = Writer::new(PLAIN);
    model.storey("Upper", 3.0);
    model.space(["3", "Loft"], &[block([0.0, 4.0], [0.0, 4.0], HIGH)]);
    model.storey("Ground", 0.0);
    model.space(["1", "West"], &[block([0.0, 4.0], [0.0, 4.0], LOW)]);
    model.space(["2", "East"], &[block([4.2, 8.2], [0.0, depth], [0.0, 5.8])]);
    model
}

#[test]
fn a_tall_space_joins_floors_only_if_it_has_doors_on_several() {
    let joined = |depth: f64, sills: &[f64]| {
        let mut model = with_a_tall_space(depth);
        for &z in sills {
            model.door(None, ([4.1, 2.0, z], FRAC_PI_2), 0.9);
        }
        graph_of(model).into_iter().filter(|edge| !edge.starts_with("door")).collect::<String>()
    };
    assert_eq!(joined(4.0, &[0.0, 3.0]), "lift East East");
    assert_eq!(joined(9.0, &[0.0, 3.0]), "stairs East East");
    for sills in [&[][..], &[0.0], &[3.0]] {
        assert_eq!(joined(4.0, sills), "");
    }
}

#[test]
fn stairs_in_a_tall_stairwell_are_its_one_link() {
    let mut model = with_a_tall_space(6.0);
    model.solid("IFCWALL", &[block([4.0, 4.2], [0.0, 6.0], [0.0, 5.8])]);
    model.solid(
        "IFCSTAIR",
        &flight([4.2, 0.6, 0.0], 12, 0.25)
            .iter()
            .map(|&[low, [x, y, z]]| [low, [x, y, z * 1.25]])
            .collect::<Vec<_>>(),
    );
    for z in [0.0, 3.0] {
        model.door(None, ([4.1, 3.5, z], FRAC_PI_2), 0.9);
    }
    let rooms = read(&model.finish()).unwrap().0;
    assert_eq!(graph(&rooms), ["door East Loft", "door East West", "stairs East East"]);
    assert!(rooms.links()[0].ends[1].y > 3.6);
}

#[test]
fn flights_that_meet_between_floors_are_one_stair_and_one_stair_may_serve_three_floors() {
    let flights = [
        ([0.5, 1.0, 0.0], 8, 0.25),
        ([1.6, 3.0, 1.6], 7, -0.25),
        ([0.5, 1.0, 3.0], 8, 0.25),
        ([1.6, 3.0, 4.6], 7, -0.25),
    ];
    let flights = flights.map(|(foot, steps, run)| flight(foot, steps, run));
    for are_apart in [true, false] {
        let mut model = Writer::new(PLAIN);
        for (name, z) in [("A", 0.0), ("B", 3.0), ("C", 6.0)] {
            model.storey(name, z);
            model.space(["", name], &[block([0.0, 4.0], [0.0, 4.0], [z, z + 2.8])]);
        }
        let parts = flights.each_ref().map(|flight| model.solid("IFCSTAIRFLIGHT", flight));
        if !are_apart {
            let stair = model.solid("IFCSTAIR", &[]);
            model.relate("AGGREGATES", &stair, &format!("({})", parts.join(",")));
        }
        assert_eq!(graph_of(model), ["stairs A B", "stairs B C"]);
    }
}

#[test]
fn stairs_out_of_doors_do_not_lead_through_the_wall() {
    let beside_the_house = |has_a_door: bool| {
        let mut model = with_a_tall_space(4.0);
        model.solid("IFCWALL", &[block([-0.2, 0.0], [0.0, 4.0], [0.0, 5.8])]);
        model.solid("IFCSTAIR", &flight([-1.2, -0.5, 0.0], 15, 0.25));
        if has_a_door {
            model.door(None, ([-0.1, 3.5, 3.0], FRAC_PI_2), 0.9);
        }
        read(&model.finish()).unwrap()
    };
    let (rooms, notes) = beside_the_house(false);
    assert!(graph(&rooms).is_empty() && notes.contains("1 stair joined nothing"), "{notes}");
    let (rooms, _) = beside_the_house(true);
    assert_eq!(rooms.fewest_doors(crate::Place::OUTSIDE, rooms.place("Loft").unwrap()), Some(1));
}

/// A hall with a room over it.
fn two_floors() -> Writer {
    let mut model = Writer::new(PLAIN);
    for (name, z) in [("Hall", LOW), ("Loft", HIGH)] {
        model.storey(name, z[0]);
        model.space(["", name], &[block([-4.0, 4.0], [0.0, 8.0], z)]);
    }
    model
}

fn with_stair(mut model: Writer, blocks: &[Block]) -> Rooms {
    model.solid("IFCSTAIR", blocks);
    read(&model.finish()).unwrap().0
}

fn length(rooms: &Rooms) -> f64 {
    let link = &rooms.links()[0];
    let [foot, top] = [0, 1].map(|end| Place::at(link.ends[end]).unwrap().on(link.floors[end]));
    rooms.route(foot, top).unwrap().distance
}

#[test]
fn parapets_and_posts_are_no_treads() {
    let mut blocks = flight([0.0, 1.0, 0.0], 15, 0.25);
    let plain = length(&with_stair(two_floors(), &blocks));
    for [[_, near, _], [_, far, z]] in blocks.clone() {
        blocks.push(block([1.0, 1.15], [near, far], [0.0, z + 0.9]));
    }
    blocks.push(block([-0.2, 0.0], [0.8, 1.0], [0.0, 4.0]));
    assert!((length(&with_stair(two_floors(), &blocks)) - plain).abs() < 1e-6);
}

#[test]
fn each_branch_of_a_fork_is_followed() {
    let mut blocks = flight([-0.5, 2.0, 0.0], 8, 0.25);
    blocks.extend([-2.0, 1.0].into_iter().flat_map(|x| flight([x, 4.0, 1.6], 7, -0.25)));
    let rooms = with_stair(two_floors(), &blocks);
    let tops: Vec<_> = rooms.links().iter().map(|link| link.ends[1].x.to_string()).collect();
    assert_eq!(tops, ["-1.5", "1.5"]);
}

#[test]
fn a_flight_that_stops_short_joins_nothing() {
    assert!(with_stair(two_floors(), &flight([0.0, 1.0, 0.0], 10, 0.25)).links().is_empty());
}

#[test]
fn a_stage_is_reached_only_by_its_steps() {
    let mut model = two_rooms();
    model.space(["3", "Stage"], &[block([0.0, 4.0], [4.0, 7.0], [1.2, 4.0])]);
    assert_eq!(graph(&with_stair(model, &flight([1.0, 2.5, 0.0], 6, 0.25))), ["stairs Stage West"]);
}

#[test]
fn a_split_level_has_its_own_entrance_and_a_note_on_its_steps() {
    let mut model = two_rooms();
    model.space(["3", "Den"], &[block([0.0, 4.0], [4.2, 7.0], [1.2, 4.0])]);
    for y in [4.1, 7.1] {
        model.door(None, ([2.0, y, 1.2], 0.0), 0.9);
    }
    let (rooms, notes) = read(&model.finish()).unwrap();
    assert_eq!(graph(&rooms), ["door Den West", "door Den outside", "stairs West West"]);
    assert!(notes.contains("are taken to have stairs; the model has 1"), "{notes}");
}

#[test]
fn steps_up_from_a_sunken_yard_lead_outside_and_not_through_the_wall() {
    let mut model = two_rooms();
    model.solid("IFCWALL", &[block([-0.2, 0.0], [0.0, 4.0], LOW)]);
    model.storey("Cellar", -3.0);
    model.space(["3", "Yard"], &[block([-1.2, -0.2], [-1.5, 4.0], [-3.0, -0.2])]);
    let rooms = with_stair(model, &flight([-1.2, -0.5, -3.0], 15, 0.25));
    assert_eq!(graph(&rooms), ["stairs Yard outside"]);
}
