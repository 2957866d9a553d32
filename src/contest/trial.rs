//! Inputs to try on someone's solution.

use std::fmt;

use super::generate::JUDGE_SIZE;
use super::random::Random;
use super::{Generator, traps};
use crate::plan::{Case, Cell};
use crate::rooms::GridRooms;

const SMALL_TRIALS: usize = 50;
const CASES_PER_TRIAL: usize = 100;

/// No target lies beyond this.
const FARTHEST_TARGET: i32 = 9999;

/// A case, with the digits after the point in its target's x and y. Those are never all zeros.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) case: Case,
    pub(super) fractions: [&'static str; 2],
}

impl From<Case> for Entry {
    fn from(case: Case) -> Self {
        Self { case, fractions: ["5"; 2] }
    }
}

/// One input for a solution: some cases that keep the judge's promises. Walls lie within 1..=199,
/// doors lie on walls, and targets are plain decimals between 0 and 10,000 that lie on no wall.
///
/// It displays as judge input.
///
/// ```
/// use fewdoors::judge::Trial;
///
/// // A "solution" that always answers 0.
/// let fails = |trial: &Trial| trial.answers().iter().any(|&doors| doors != Some(0));
/// let failing = Trial::small(1).find(fails).unwrap();
/// let smallest = failing.shrink(|trial| Some(fails(trial)));
/// assert_eq!(smallest.cases().count(), 1);
/// assert!(smallest.to_string().lines().count() <= 8);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trial {
    pub(super) entries: Vec<Entry>,
    pub(super) trap: Option<&'static str>,
}

impl Trial {
    pub(super) fn new(entries: impl IntoIterator<Item = impl Into<Entry>>) -> Self {
        Self { entries: entries.into_iter().map(Into::into).collect(), trap: None }
    }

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

    /// Its cases, in order.
    pub fn cases(&self) -> impl Iterator<Item = &Case> {
        self.entries.iter().map(|entry| &entry.case)
    }

    /// The right answer to each case.
    #[must_use]
    pub fn answers(&self) -> Vec<Option<u32>> {
        self.cases()
            .map(|case| GridRooms::new(&case.plan).fewest_doors(case.target, Case::START))
            .collect()
    }

    /// If it is, or was shrunk from, a known trap: what that trap catches.
    #[must_use]
    pub fn trap(&self) -> Option<&'static str> {
        self.trap
    }

    /// Two shorter inputs that share their middle case, so that every two neighbours stay
    /// together in one. `None` if there are fewer than three cases.
    #[must_use]
    pub fn halves(&self) -> Option<[Self; 2]> {
        let middle = self.entries.len() / 2;
        let part = |entries: &[Entry]| Self { entries: entries.to_vec(), trap: self.trap };
        (self.entries.len() > 2)
            .then(|| [part(&self.entries[..=middle]), part(&self.entries[middle..])])
    }
}

impl fmt::Display for Trial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.entries.iter().try_for_each(|entry| entry.case.write(f, entry.fractions))?;
        writeln!(f, "-1 -1")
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
