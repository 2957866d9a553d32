//! A grid plan as one bit per edge.
//!
//! The hot functions are compiled with and without AVX2, and the version that suits the processor
//! is picked at run time.

use multiversion::multiversion;

use crate::base::bits::transpose;
use crate::plan::{Axis, CellBox, GridPlan, Stroke};

/// The most words in one bit plane of `Edges::closed`, so that every edge has a 32-bit number.
pub(super) const MOST_WORDS: u64 = 1 << 24;

/// A vertical wall longer than this is drawn into a transposed bitmap, where one write sets 64 of
/// its edges. That bitmap is transposed back afterwards.
const SHORT_WALL: usize = 8;

/// The closed edges of a plan. Cells are numbered row by row, and each row starts a new word.
#[derive(Clone, Debug, Default)]
pub(super) struct Edges {
    pub(super) bounds: CellBox,
    /// Words in a row.
    pub(super) stride: usize,
    /// Two bit planes: first each cell's lower side, then each cell's left side. An edge's number
    /// is the index of its bit here.
    pub(super) closed: Vec<u64>,
    /// The number of each door's edge.
    pub(super) doors: Vec<u32>,
    /// The number of each wall's first edge.
    walls: Vec<u32>,
    /// The long vertical walls, column by column.
    transposed: Vec<u64>,
}

impl Edges {
    /// Sets the bits of the walls. The doors are only numbered, for the caller to [`mark`].
    pub(super) fn draw(&mut self, plan: &GridPlan, bounds: CellBox) {
        self.bounds = bounds;
        self.stride = bounds.width.div_ceil(64);
        self.closed.clear();
        self.closed.resize(2 * self.stride * bounds.height, 0);
        number_edges(self, plan);
        draw_walls(self, &plan.walls);
    }

    /// The number of bits in a row, and in a plane.
    pub(super) fn sizes(&self) -> (u32, u32) {
        (64 * self.stride as u32, 32 * self.closed.len() as u32)
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn number_edges(edges: &mut Edges, plan: &GridPlan) {
    let (row, plane) = edges.sizes();
    let (left, low) = (edges.bounds.corner.x as i32, edges.bounds.corner.y as i32);
    for (numbers, strokes) in [(&mut edges.doors, &plan.doors), (&mut edges.walls, &plan.walls)] {
        numbers.resize(strokes.len(), 0);
        for (number, &Stroke { x, y, axis, .. }) in numbers.iter_mut().zip(strokes) {
            *number = axis as u32 * plane + (y - low) as u32 * row + (x - left) as u32;
        }
    }
}

/// Sets the bits of some edges.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub(super) fn mark(planes: &mut [u64], edges: &[u32]) {
    // Edges that are neighbours in the list often share a word, and each write would then wait for
    // the one before. So the four quarters of the list are interleaved.
    let quarter = edges.len() / 4;
    let mut set = |edge: u32| planes[edge as usize / 64] |= 1 << (edge % 64);
    let [a, b, c, d] = [0, 1, 2, 3].map(|part| &edges[part * quarter..][..quarter]);
    for at in 0..quarter {
        [a[at], b[at], c[at], d[at]].into_iter().for_each(&mut set);
    }
    edges[4 * quarter..].iter().copied().for_each(set);
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn draw_walls(edges: &mut Edges, walls: &[Stroke]) {
    // A maze is often given edge by edge, and is then marked in one quick pass.
    if walls.iter().fold(0, |others, wall| others | (wall.length ^ 1)) == 0 {
        return mark(&mut edges.closed, &edges.walls);
    }
    let stride = edges.stride;
    let column_words = edges.bounds.height.div_ceil(64);
    let closed = &mut edges.closed[..];
    let transposed = &mut edges.transposed;
    transposed.clear();
    for (&edge, wall) in edges.walls.iter().zip(walls) {
        let edge = edge as usize;
        let length = wall.length as usize;
        if length == 1 {
            closed[edge / 64] |= 1 << (edge % 64);
        } else if wall.axis == Axis::X {
            fill(closed, edge, length);
        } else if length <= SHORT_WALL {
            (0..length).for_each(|step| closed[edge / 64 + step * stride] |= 1 << (edge % 64));
        } else {
            let (column, row) = edges.bounds.place(*wall);
            transposed.resize(64 * stride * column_words, 0);
            fill(transposed, 64 * column * column_words + row, length);
        }
    }
    let lefts = &mut closed[stride * edges.bounds.height..];
    for (across, columns) in transposed.chunks(64 * column_words).enumerate() {
        for (up, rows) in lefts.chunks_mut(64 * stride).enumerate() {
            let mut block = [[0]; 64];
            block
                .iter_mut()
                .zip(columns.chunks(column_words))
                .for_each(|(bits, column)| *bits = [column[up]]);
            transpose(&mut block);
            rows.chunks_mut(stride).zip(&block).for_each(|(row, [bits])| row[across] |= bits);
        }
    }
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
