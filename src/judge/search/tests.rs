//! Every engine and method, against an independent Dijkstra on degenerate plans.

use std::collections::HashMap;

use proptest::prelude::*;

use super::{Method, bitboard};
use crate::graph::Bfs;
use crate::grid::GridRooms;
use crate::judge::Case;
use crate::plan::{Axis, Cell, GridPlan, Stroke};
use crate::testing::{grid_plans, seeded};

/// The fewest doors from `from` to every cell that can be reached, within two cells of the plan.
fn dijkstra(plan: &GridPlan, from: Cell) -> impl Fn(Cell) -> Option<u32> + use<> {
    let mut prices = HashMap::new();
    for (strokes, price) in [(&plan.walls, None), (&plan.doors, Some(1))] {
        for stroke in strokes {
            let (dx, dy) = if stroke.axis == Axis::X { (1, 0) } else { (0, 1) };
            for step in 0..stroke.length {
                let edge =
                    (i64::from(stroke.x + dx * step), i64::from(stroke.y + dy * step), stroke.axis);
                prices.insert(edge, price);
            }
        }
    }
    let span = |of: fn(&(i64, i64, Axis)) -> i64| {
        (prices.keys().map(of).min().unwrap_or(0) - 2, prices.keys().map(of).max().unwrap_or(0) + 2)
    };
    let (xs, ys) = (span(|edge| edge.0), span(|edge| edge.1));
    let clamp = move |x: i64, y: i64| (x.clamp(xs.0, xs.1), y.clamp(ys.0, ys.1));
    let source = clamp(from.x, from.y);
    let reached = pathfinding::prelude::dijkstra_all(&source, |&(x, y)| {
        let steps = [
            (clamp(x - 1, y), (x, y, Axis::Y)),
            (clamp(x + 1, y), (x + 1, y, Axis::Y)),
            (clamp(x, y - 1), (x, y, Axis::X)),
            (clamp(x, y + 1), (x, y + 1, Axis::X)),
        ];
        steps
            .into_iter()
            .filter_map(|(to, edge)| Some((to, *prices.get(&edge).unwrap_or(&Some(0)).as_ref()?)))
            .collect::<Vec<_>>()
    });
    move |to| match clamp(to.x, to.y) {
        cell if cell == source => Some(0),
        cell => reached.get(&cell).map(|&(_, doors)| doors),
    }
}

fn transformed(plan: &GridPlan, change: impl Fn(Stroke) -> Stroke) -> GridPlan {
    let all = |strokes: &[Stroke]| strokes.iter().rev().copied().map(&change).collect();
    GridPlan { walls: all(&plan.walls), doors: all(&plan.doors) }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn engines_agree_with_dijkstra((plan, cells) in grid_plans()) {
        let bounds = plan.surroundings(None);
        let (mut grid, mut sweep) = (GridRooms::unlabelled(), GridRooms::unlabelled());
        grid.label_by_grid(&plan, bounds);
        sweep.label_by_sweep(&plan);
        for &from in &cells[..2] {
            let truth = dijkstra(&plan, from);
            for &to in &cells {
                prop_assert_eq!(grid.search(from, to, &mut Bfs::default()), truth(to), "grid");
                prop_assert_eq!(sweep.search(from, to, &mut Bfs::default()), truth(to), "sweep");
                if bitboard::holds(bounds) {
                    prop_assert_eq!(bitboard::search(&plan, bounds, from, to), truth(to), "bitboard");
                }
            }
        }
    }

    #[test]
    fn methods_agree_with_dijkstra((plan, cells) in grid_plans()) {
        let truth = dijkstra(&plan, Case::START)(cells[0]);
        let case = Case::new(plan, cells[0]);
        for method in Method::ALL {
            prop_assert_eq!(method.solve(&case).unwrap(), truth, "{:?}", method);
        }
    }

    #[test]
    fn answers_survive_stretching_mirroring_and_reordering((plan, cells) in grid_plans(), scale in 2..3_000_000) {
        let answer = |plan: &GridPlan, moved: &dyn Fn(Cell) -> Cell| {
            GridRooms::new(plan).fewest_doors(moved(cells[0]), moved(cells[1]))
        };
        let truth = answer(&plan, &|cell| cell);

        let swap = |s: Stroke| Stroke { x: s.y, y: s.x, axis: [Axis::Y, Axis::X][s.axis as usize], ..s };
        prop_assert_eq!(answer(&transformed(&plan, swap), &|c| Cell::new(c.y, c.x)), truth);
        let mirror = |s: Stroke| Stroke { x: -s.end().0, ..s };
        prop_assert_eq!(answer(&transformed(&plan, mirror), &|c| Cell::new(-1 - c.x, c.y)), truth);

        // A stretched door becomes a wall with a door in it.
        let mut wide = transformed(&plan, |s| Stroke { x: s.x * scale, y: s.y * scale, length: s.length * scale, ..s });
        wide.walls.extend(&wide.doors);
        wide.doors.iter_mut().for_each(|door| *door = door.unit(scale / 2));
        let scale = i64::from(scale);
        prop_assert_eq!(answer(&wide, &|c| Cell::new(c.x * scale + 1, c.y * scale)), truth);
    }
}

#[test]
fn a_solver_carries_nothing_from_case_to_case() {
    use crate::judge::Generator;
    let mut solver = super::Solver::new(Method::Rooms);
    for (seed, size) in (0..).zip([199, 5, 64, 12, 130, 63, 2, 127, 30]) {
        for generator in Generator::ALL {
            let case = generator.cases(seed, Some(size)).unwrap().next().unwrap();
            let truth = match generator {
                Generator::Weave => Some(2 * size - 3),
                Generator::Campus => {
                    GridRooms::new(&case.plan).fewest_doors(Case::START, case.target)
                }
                _ => Method::Deque.solve(&case).unwrap(),
            };
            assert_eq!(solver.solve(&case).unwrap(), truth, "{generator:?} {size}");
        }
    }
}
