//! The inputs that a solution is tried on.

use super::generate::JUDGE_SIZE;
use super::random::Random;
use super::trial::{Entry, Trial};
use super::{Generator, traps};
use crate::plan::Cell;

const SMALL_TRIALS: usize = 50;
const CASES_PER_TRIAL: usize = 100;

/// No target lies beyond this.
const FARTHEST_TARGET: i32 = 9999;

impl Trial {
    /// One plain case, and then small inputs that each aim at one known fault.
    pub fn traps() -> impl Iterator<Item = Self> {
        traps::small().into_iter()
    }

    /// 5,000 small cases of all densities, 100 to an input.
    pub fn small(seed: u64) -> impl Iterator<Item = Self> {
        let mut random = Random::new(seed);
        (0..SMALL_TRIALS).map(move |round| {
            let largest = 4 + round as i32 / 3;
            Self::new((0..CASES_PER_TRIAL).map(|_| small_entry(&mut random, largest)))
        })
    }

    /// Cases of the judge's full size, starting with the trap of the most doors.
    pub fn large(seed: u64) -> impl Iterator<Item = Self> {
        use Generator::{Lattice, Maze, Office, Random as Jumble, Rings, Sparse};
        let mut random = Random::new(seed);
        let families = [Rings, Sparse, Office, Jumble, Maze, Lattice].repeat(2);
        std::iter::once(traps::every_door()).chain(families.into_iter().map(move |family| {
            Self::new([family.case(&mut random, JUDGE_SIZE).into(), small_entry(&mut random, 12)])
        }))
    }
}

fn small_entry(random: &mut Random, largest: i32) -> Entry {
    use Generator::{Lattice, Maze, Office, Random as Jumble, Rings};
    let size = random.between(2, largest);
    let mut case = random
        .pick(&[Jumble, Jumble, Jumble, Jumble, Lattice, Maze, Maze, Office, Rings])
        .case(random, size);
    if random.percent(40) {
        // Walls with holes in them, so that walking round competes with the doors.
        let share = random.between(60, 95);
        case.plan.walls = case
            .plan
            .walls
            .iter()
            .flat_map(|wall| wall.units())
            .filter(|_| random.percent(share))
            .collect();
        case.plan.drop_stray_doors();
    }
    if random.percent(50) {
        random.shuffle(&mut case.plan.walls);
    }
    let mut offset = || match random.between(1, 20) {
        1 => JUDGE_SIZE - size,
        2 => random.between(0, JUDGE_SIZE - size),
        3..=6 => random.between(1, 3),
        _ => 0,
    };
    let (right, up) = (offset(), offset());
    for stroke in case.plan.walls.iter_mut().chain(&mut case.plan.doors) {
        (stroke.x, stroke.y) = (stroke.x + right, stroke.y + up);
    }
    let mut coordinate = |inside: i64| match random.between(1, 40) {
        1 => 0,
        2 => inside + i64::from(size),
        3 => random.between(JUDGE_SIZE, FARTHEST_TARGET).into(),
        _ => inside,
    };
    case.target = Cell::new(
        coordinate(case.target.x + i64::from(right)),
        coordinate(case.target.y + i64::from(up)),
    );
    Entry {
        case,
        fractions: [(); 2].map(|()| random.pick(&["5", "5", "1", "9", "25", "75", "001", "999"])),
    }
}
