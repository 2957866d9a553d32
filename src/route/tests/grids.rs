//! The paths that are printed for routes on grid plans: clear of the walls, and hardly longer than
//! taut.

use std::cell::RefCell;
use std::collections::HashMap;

use proptest::test_runner::TestRunner;

use crate::geometry::{Point, Vector};
use crate::judge::Generator;
use crate::plan::{Cell, GridPlan, Place, Stroke};
use crate::rooms::Rooms;
use crate::testing::{Motion, centre, drawn, grid_plans, seeded};

/// Every unit of wall or door, and whether it is a door.
fn units(plan: &GridPlan) -> Vec<([Point; 2], bool)> {
    let mut units = HashMap::new();
    for (strokes, is_door) in [(&plan.walls, false), (&plan.doors, true)] {
        units.extend(
            strokes
                .iter()
                .copied()
                .flat_map(Stroke::units)
                .map(|unit| ([(unit.x, unit.y), unit.end()], is_door)),
        );
    }
    units
        .into_iter()
        .map(|(ends, is_door)| (ends.map(|(x, y)| Point::new(x.into(), y.into())), is_door))
        .collect()
}

/// The doors that a line crosses, or `None` if it crosses a wall.
fn crossed(units: &[([Point; 2], bool)], from: Point, to: Point) -> Option<Vec<[Point; 2]>> {
    let parts =
        |a: Point, b: Point, [c, d]: [Point; 2]| (c.side_of(a, b) < 0.0) != (d.side_of(a, b) < 0.0);
    let met =
        units.iter().filter(|&&([a, b], _)| parts(a, b, [from, to]) && parts(from, to, [a, b]));
    met.map(|&(ends, is_door)| is_door.then_some(ends)).collect()
}

/// The fewest doors, and then the shortest length, by way of points just off each corner.
fn shortest(plan: &GridPlan, from: Point, to: Point) -> Option<(usize, f64)> {
    const DOOR: u64 = 1 << 40;
    let units = units(plan);
    let mut corners: Vec<_> =
        plan.walls.iter().chain(&plan.doors).flat_map(|s| [(s.x, s.y), s.end()]).collect();
    corners.sort_unstable();
    corners.dedup();
    let mut points = vec![from, to];
    for (x, y) in corners {
        let offsets = [(1e-5, 1.3e-5), (-1.1e-5, 1e-5), (1e-5, -1.2e-5), (-1.4e-5, -1e-5)];
        points.extend(offsets.map(|(dx, dy)| Point::new(f64::from(x) + dx, f64::from(y) + dy)));
    }
    let sights = |&here: &usize| {
        let cost = |there: Point| {
            Some(
                crossed(&units, points[here], there)?.len() as u64 * DOOR
                    + (points[here].distance(there) * 1e6) as u64,
            )
        };
        points
            .iter()
            .enumerate()
            .filter_map(|(index, &there)| Some((index, cost(there)?)))
            .collect::<Vec<_>>()
    };
    let (_, cost) = pathfinding::prelude::dijkstra(&0, sights, |&index| index == 1)?;
    Some(((cost / DOOR) as usize, (cost % DOOR) as f64 / 1e6))
}

/// Checks the route on a plan that `motion` has moved. Returns the ratio of the route's length to
/// the shortest possible.
fn checked_detour(plan: &GridPlan, from: Cell, to: Cell, motion: Motion) -> Option<f64> {
    let rooms = Rooms::new(&drawn(plan, |end| motion.apply(end))).unwrap();
    let ends = [from, to].map(|cell| motion.apply(centre(cell)));
    let route = rooms.route(Place::at(ends[0]).unwrap(), Place::at(ends[1]).unwrap()).ok();
    let best = shortest(plan, centre(from), centre(to));
    assert_eq!(route.as_ref().map(|route| route.via.len()), best.map(|best| best.0));
    let route = route?;
    let (_, length) = best?;
    assert_eq!([route.path[0], route.path[route.path.len() - 1]], ends);

    let units = units(plan);
    let mut doors = 0;
    for leg in route.path.windows(2) {
        let [a, b] = [leg[0], leg[1]].map(|point| motion.undo(point));
        doors += crossed(&units, a, b).expect("the path crosses a wall").len();
        for &(wall, _) in units.iter().filter(|(_, is_door)| !is_door) {
            let nearest = [
                a.distance_to(wall),
                b.distance_to(wall),
                wall[0].distance_to([a, b]),
                wall[1].distance_to([a, b]),
            ];
            assert!(nearest.iter().all(|&distance| distance > 1e-3), "the path grazes {wall:?}");
        }
    }
    assert_eq!(doors, route.via.len());
    assert!((route.distance - length).abs() < 1e-3, "{} is not {length}", route.distance);
    (from != to).then(|| route.length / length)
}

#[track_caller]
fn assert_taut(detours: &[f64]) {
    let mean = detours.iter().sum::<f64>() / detours.len() as f64;
    let worst = detours.iter().copied().fold(0.0, f64::max);
    println!("{} routes: mean {mean:.4}, worst {worst:.4}", detours.len());
    assert!(detours.len() > 30 && (0.999..1.02).contains(&mean) && worst < 1.04);
}

#[test]
fn routes_on_degenerate_plans_are_walkable_and_taut() {
    let detours = RefCell::new(Vec::new());
    let outcome = TestRunner::new(seeded(200)).run(
        &(grid_plans(), Motion::any()),
        |((plan, cells), motion)| {
            detours.borrow_mut().extend(checked_detour(&plan, cells[0], cells[1], motion));
            Ok(())
        },
    );
    outcome.unwrap();
    assert_taut(&detours.borrow());
}

#[test]
fn routes_through_mazes_and_offices_are_walkable_and_taut() {
    let families = [
        (Generator::Maze, 8),
        (Generator::Office, 24),
        (Generator::Lattice, 7),
        (Generator::Rings, 10),
    ];
    let cases = families
        .into_iter()
        .flat_map(|(family, size)| family.cases(1, Some(size)).unwrap().take(12));
    let motion = |index: u8| Motion { angle: f64::from(index % 3), shift: Point::default() };
    let detours: Vec<_> = cases
        .zip(0..)
        .filter_map(|(case, index)| {
            checked_detour(&case.plan, Cell::new(0, 0), case.target, motion(index))
        })
        .collect();
    assert_taut(&detours);
}
