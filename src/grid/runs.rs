//! The grid engine: one bit per edge, for plans that are dense in their box.
//!
//! A row of cells splits into runs at its vertical walls, so a run's number is a count of bits.
//! Runs of neighbouring rows are joined once per passage. Doors count as walls here.
//! The cost is O(area / 64 + walls + doors + runs).
//!
//! Each step is built twice, and the build that suits the processor is picked at run time.

use multiversion::multiversion;

use crate::bits::ones;
use crate::graph::Multigraph;
use crate::plan::{Axis, Cell, CellBox, GridPlan, Stroke};
use crate::union_find::UnionFind;

/// The most words in a plane, so that every edge has a 32-bit number.
pub(super) const MOST_WORDS: u64 = 1 << 24;

/// Vertical walls longer than this are drawn sideways, a word at a time, and turned afterwards.
const SHORT_WALL: usize = 8;

/// Cells are numbered row by row, and each row starts a word.
#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    bounds: CellBox,
    /// Words in a row.
    stride: usize,
    /// A bit per edge, in two planes: each cell's lower side, then each cell's left side.
    closed: Vec<u64>,
    /// The number of the first edge of each door, and then of each wall.
    edges: Vec<u32>,
    /// The long vertical walls, in columns of words.
    sideways: Vec<u64>,
    words: Vec<Word>,
    runs: UnionFind,
}

/// The runs of 64 cells.
#[derive(Clone, Copy, Debug, Default)]
struct Word {
    /// A bit for each cell that starts a run.
    starts: u64,
    /// The run that is under way before the first of those cells.
    run_before: u32,
}

impl Word {
    fn run(self, cell: u32) -> u32 {
        self.run_before.wrapping_add((self.starts << (63 - cell % 64)).count_ones())
    }
}

impl Grid {
    /// Finds the rooms of `plan`, and writes their graph.
    pub(super) fn label(&mut self, plan: &GridPlan, bounds: CellBox, graph: &mut Multigraph) {
        self.bounds = bounds;
        self.stride = bounds.width.div_ceil(64);
        self.closed.clear();
        self.closed.resize(2 * self.stride * bounds.height, 0);
        number_edges(self, plan);
        draw(self, plan);
        join_runs(self);
        link_doors(self, plan.doors.len(), graph);
    }

    pub(super) fn room_at(&self, cell: Cell) -> u32 {
        let (column, row) = self.bounds.nearest(cell);
        self.runs.settled()[self.words[row * self.stride + column / 64].run(column as u32) as usize]
    }

    /// The number of cells in a row, and in a plane.
    fn sizes(&self) -> (u32, u32) {
        (64 * self.stride as u32, 32 * self.closed.len() as u32)
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn number_edges(grid: &mut Grid, plan: &GridPlan) {
    let (row, plane) = grid.sizes();
    let (left, low) = (grid.bounds.corner.x as i32, grid.bounds.corner.y as i32);
    grid.edges.resize(plan.doors.len() + plan.walls.len(), 0);
    let (doors, walls) = grid.edges.split_at_mut(plan.doors.len());
    for (edges, strokes) in [(doors, &plan.doors), (walls, &plan.walls)] {
        for (edge, &Stroke { x, y, axis, .. }) in edges.iter_mut().zip(strokes) {
            *edge = axis as u32 * plane + (y - low) as u32 * row + (x - left) as u32;
        }
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn draw(grid: &mut Grid, plan: &GridPlan) {
    let (stride, column_words) = (grid.stride, grid.bounds.height.div_ceil(64));
    let (closed, sideways) = (&mut grid.closed[..], &mut grid.sideways);
    let (doors, walls) = grid.edges.split_at(plan.doors.len());
    sideways.clear();
    for &edge in doors {
        closed[edge as usize / 64] |= 1 << (edge % 64);
    }
    for (&edge, wall) in walls.iter().zip(&plan.walls) {
        let (edge, length) = (edge as usize, wall.length as usize);
        if length == 1 {
            closed[edge / 64] |= 1 << (edge % 64);
        } else if wall.axis == Axis::X {
            fill(closed, edge, length);
        } else if length <= SHORT_WALL {
            (0..length).for_each(|step| closed[edge / 64 + step * stride] |= 1 << (edge % 64));
        } else {
            let (column, row) = grid.bounds.place(*wall);
            sideways.resize(64 * stride * column_words, 0);
            fill(sideways, 64 * column * column_words + row, length);
        }
    }
    let lefts = &mut closed[stride * grid.bounds.height..];
    for (across, columns) in sideways.chunks(64 * column_words).enumerate() {
        for (up, rows) in lefts.chunks_mut(64 * stride).enumerate() {
            let mut block = [0; 64];
            block
                .iter_mut()
                .zip(columns.chunks(column_words))
                .for_each(|(bits, column)| *bits = column[up]);
            transpose(&mut block);
            rows.chunks_mut(stride).zip(&block).for_each(|(row, bits)| row[across] |= bits);
        }
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn join_runs(grid: &mut Grid) {
    let (floors, lefts) = grid.closed.split_at_mut(grid.stride * grid.bounds.height);
    lefts.iter_mut().step_by(grid.stride).for_each(|first_of_row| *first_of_row |= 1);
    grid.words.resize(lefts.len(), Word::default());
    let mut runs = 0_u32;
    for (word, &starts) in grid.words.iter_mut().zip(&*lefts) {
        *word = Word { starts, run_before: runs.wrapping_sub(1) };
        runs += starts.count_ones();
    }
    grid.runs.reset(runs as usize);

    let mut carry = 0;
    for (below, (above, floor)) in
        grid.words.iter().zip(grid.words.iter().zip(&*floors).skip(grid.stride))
    {
        let open = !floor;
        // A passage starts after a closed floor, and wherever either row starts a run.
        let passages = open & (!(open << 1 | carry) | below.starts | above.starts);
        carry = open >> 63;
        // Most are at the start of the run above, which nothing can have been joined to yet.
        for cell in ones(passages & above.starts) {
            grid.runs.adopt(below.run(cell), above.run(cell));
        }
        for cell in ones(passages & !above.starts) {
            grid.runs.join(below.run(cell), above.run(cell));
        }
    }
    grid.runs.settle();
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn link_doors(grid: &Grid, doors: usize, graph: &mut Multigraph) {
    let ((row, plane), words, rooms) = (grid.sizes(), &grid.words[..], grid.runs.settled());
    let run = move |cell: u32| words[cell as usize / 64].run(cell) as usize;
    let links = grid.edges[..doors].iter().map(move |&edge| {
        let (cell, back) = if edge < plane { (edge, row) } else { (edge - plane, 1) };
        [rooms[run(cell)], rooms[run(cell - back)]]
    });
    graph.rebuild(rooms.len(), links);
}

/// Sets `length` bits from bit `start` on. The word of the bit after them must exist.
#[inline]
fn fill(words: &mut [u64], start: usize, length: usize) {
    let end = start + length;
    let mut mask = u64::MAX << (start % 64);
    for word in &mut words[start / 64..end / 64] {
        *word |= std::mem::replace(&mut mask, u64::MAX);
    }
    words[end / 64] |= mask & !(u64::MAX << (end % 64));
}

/// Mirrors a square of bits in its diagonal, by swapping ever smaller quarters.
#[inline]
fn transpose(block: &mut [u64; 64]) {
    for size in [32, 16, 8, 4, 2, 1] {
        let mask = u64::MAX / ((1 << size) + 1);
        for pair in block.chunks_exact_mut(2 * size) {
            let (first, second) = pair.split_at_mut(size);
            for (a, b) in first.iter_mut().zip(second) {
                let difference = (*a >> size ^ *b) & mask;
                *a ^= difference << size;
                *b ^= difference;
            }
        }
    }
}
