//! The ways out of rooms, against a dense sample and a maximum flow.

use std::collections::{BTreeMap, HashSet};

use pathfinding::prelude::edmonds_karp_sparse;
use proptest::prelude::*;

use super::building::{SIZE, open_buildings};
use super::visibility::Visibility;
use crate::geometry::{Point, Vector, significant};
use crate::plan::{DoorKind, FloorId, LinkKind, Place, Plan};
use crate::rooms::{RoomId, Rooms, RouteBy, Walking};
use crate::testing::{Motion, seeded};

const STILL: Motion = Motion { angle: 0.0, shift: Point::new(0.0, 0.0) };

/// The most ways from a room to the outside that share no door and no jump.
fn maximum_flow(rooms: &Rooms, room: RoomId) -> i32 {
    let mut capacities = BTreeMap::new();
    let mut add = |[a, b]: [RoomId; 2], is_one_way: bool, capacity: i32| {
        for pair in
            [(a, b), (b, a)].into_iter().take(if is_one_way { 1 } else { 2 }).filter(|_| a != b)
        {
            *capacities.entry(pair).or_insert(0) += capacity;
        }
    };
    rooms.doors().iter().for_each(|door| add(door.rooms, door.one_way, 1));
    let mut seen = HashSet::new();
    for link in rooms.links() {
        let [a, b] = [0, 1].map(|end| (link.floors[end], link.ends[end].bits()));
        for (ends, rooms) in [([a, b], link.rooms), ([b, a], [link.rooms[1], link.rooms[0]])] {
            if seen.insert(ends) {
                add(
                    rooms,
                    true,
                    if link.kind.is_walked() && rooms[1] != RoomId(0) { 100 } else { 1 },
                );
            }
            if link.one_way {
                break;
            }
        }
    }
    let ids: Vec<_> = rooms.iter().map(crate::rooms::Room::id).collect();
    edmonds_karp_sparse(&ids, &room, &RoomId(0), capacities).1
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_farthest_point_is_as_far_as_a_dense_sample((building, _) in open_buildings()) {
        let mut rooms = Rooms::new(&building.plan(STILL))?;
        rooms.avoid(&building.avoided)?;
        rooms.set_walking(Walking { by: RouteBy::Distance, stair_length: Some(2.5), min_width: None })?;
        let twin = Visibility::new(&building, &[], RouteBy::Distance, 2.5);
        let costs = twin.costs(None, true);
        let ways_out = rooms.ways_out()?;

        // Each cell has 13 by 13 samples, the outermost all but on its sides.
        let share = |step: i32| (f64::from(step) / 12.0).clamp(1e-6, 1.0 - 1e-6);
        let mut sampled = vec![None; ways_out.len()];
        for floor in 0..building.floors.len() as u32 {
            for cell @ [x, y] in (0..SIZE * SIZE).map(|cell| [cell % SIZE, cell / SIZE]) {
                let room = rooms.room_at(building.place((floor, cell), STILL)).unwrap();
                let [a, b, c, d] = [[x, y], [x + 1, y], [x, y + 1], [x + 1, y + 1]].map(|corner| building.corner(corner));
                for [across, up] in (0..169).filter(|_| room.area().is_some()).map(|at| [at % 13, at / 13].map(share)) {
                    let at = a.towards(b, across).towards(c.towards(d, across), up);
                    let distance = twin.way_out(&costs, (floor, cell), at);
                    let farthest = &mut sampled[room.id().0 as usize];
                    *farthest = if distance > *farthest { distance } else { *farthest };
                }
            }
        }
        for (way_out, sampled) in ways_out.iter().zip(sampled) {
            prop_assert_eq!(way_out.distance.is_some(), sampled.is_some());
            let (Some(distance), Some(sampled), Some((at, floor))) = (way_out.distance, sampled, way_out.farthest) else { continue };
            // No sample is farther, and the point that is given is as far as is said.
            prop_assert!(sampled <= distance * 1.0001 && distance <= sampled + 0.08, "{distance} is not {sampled}");
            let route = rooms.route(Place::at(at)?.on(floor), Place::OUTSIDE).unwrap();
            prop_assert!((route.distance - distance).abs() < 0.02, "{distance} is not {}", route.distance);
            if let Some(door) = way_out.door {
                let door = rooms.doors().iter().find(|own| own.id == door).unwrap();
                prop_assert!(door.rooms.contains(&RoomId(0)) && door.floor == FloorId(0));
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_count_of_ways_out_is_a_maximum_flow((building, _) in open_buildings()) {
        let mut rooms = Rooms::new(&building.plan(STILL))?;
        rooms.avoid(&building.avoided)?;
        let ways_out = rooms.ways_out()?;
        prop_assert_eq!(ways_out[0].count, None);
        for room in rooms.iter().skip(1) {
            let count = ways_out[room.id().0 as usize].count;
            prop_assert_eq!(count, Some(maximum_flow(&rooms, room.id()).min(2) as u32), "{:?}", room);
        }
    }
}

#[test]
fn a_room_is_measured_whole_though_its_door_ends_on_the_maps_edge() -> crate::Result<()> {
    let mut plan = Plan::with_floors(&["cellar", "ground"], FloorId(1))?;
    plan.on_floor(FloorId(0))?.set_gap(0.15)?.set_edge([0., 0.], [7., 1.])?;
    plan.add_door([1., 0.], [1., 1.], DoorKind::Plain)?;
    let [cellar, ground] = [Place::at([6., 2.])?.on(FloorId(0)), Place::at([6., 0.5])?];
    plan.add_one_way_link(LinkKind::Teleport, cellar, ground)?;
    let distances: Vec<_> =
        Rooms::new(&plan)?.ways_out()?.iter().filter_map(|own| own.distance).collect();
    assert_eq!(distances, [significant(6_f64.hypot(2.0), 5)]);
    Ok(())
}
