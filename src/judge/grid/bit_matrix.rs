//! A matrix of 256 by 256 bits. Each of its *lines* stands for a row or a column of the grid.

use std::array::from_fn;

use crate::base::bits::transpose;
use crate::plan::{CellBox, Stroke};

pub(super) const SIDE: usize = 256;

/// The words in a line.
pub(super) const WORDS: usize = SIDE / 64;

pub(super) type Line = [u64; WORDS];

/// `BEFORE[n]` has the first n bits of a line set. A range of bits is the XOR of two entries.
static BEFORE: [Line; SIDE] = {
    let mut before = [[0; WORDS]; SIDE];
    let mut bit = 1;
    while bit < SIDE {
        before[bit] = before[bit - 1];
        before[bit][(bit - 1) / 64] |= 1 << ((bit - 1) % 64);
        bit += 1;
    }
    before
};

#[derive(Clone)]
#[repr(align(32))]
pub(super) struct BitMatrix(pub(super) [Line; SIDE]);

impl BitMatrix {
    pub(super) const EMPTY: Self = Self([[0; WORDS]; SIDE]);

    #[inline(always)]
    pub(super) fn has(&self, line: u8, bit: u8) -> bool {
        self.0[usize::from(line)][usize::from(bit / 64)] >> (bit % 64) & 1 == 1
    }

    #[inline(always)]
    pub(super) fn set(&mut self, line: u8, bit: u8) {
        self.0[usize::from(line)][usize::from(bit / 64)] |= 1 << (bit % 64);
    }

    /// Sets the bits `from..to` of a line.
    #[inline(always)]
    pub(super) fn fill(&mut self, line: u8, from: u8, to: u8) {
        let line = &mut self.0[usize::from(line)];
        let from = &BEFORE[usize::from(from)];
        let to = &BEFORE[usize::from(to)];
        *line = from_fn(|word| line[word] | (from[word] ^ to[word]));
    }

    /// The first set bit of a line after `bit`. The line must have one.
    #[inline(always)]
    pub(super) fn next_set(&self, line: usize, bit: usize) -> usize {
        let line = &self.0[line % SIDE];
        let mut from = bit + 1;
        loop {
            match line[from / 64 % WORDS] >> (from % 64) {
                0 => from = (from | 63) + 1,
                bits => return from + bits.trailing_zeros() as usize,
            }
        }
    }

    /// `count` words, from the start of the second line on.
    #[inline(always)]
    pub(super) fn words_mut(&mut self, count: usize) -> &mut [u64] {
        &mut self.0.as_flattened_mut()[WORDS..][..count]
    }

    /// The range of [`words_mut`](Self::words_mut), moved back by `words`, which is at most
    /// `WORDS`. Moving back by 1 gives each word's predecessor, and by `WORDS` the word in the line
    /// below.
    #[inline(always)]
    pub(super) fn words_before(&self, words: usize, count: usize) -> &[u64] {
        &self.0.as_flattened()[WORDS - words..][..count]
    }

    /// Writes the transpose of this matrix into `other`, and leaves this matrix scrambled.
    #[inline(always)]
    pub(super) fn transpose_into(&mut self, other: &mut Self) {
        let bands = self.0.as_chunks_mut::<64>().0;
        for band in &mut *bands {
            transpose(band);
        }
        for (word, band) in other.0.as_chunks_mut::<64>().0.iter_mut().enumerate() {
            for (at, line) in band.iter_mut().enumerate() {
                *line = from_fn(|from| bands[from][at][word]);
            }
        }
    }
}

/// Whether a box fits in a matrix, with one line to spare for the box's far border.
pub(super) fn fits(bounds: CellBox) -> bool {
    bounds.width.max(bounds.height) < SIDE
}

/// The column and row of the cell whose lower-left corner starts a stroke.
#[inline(always)]
pub(super) fn column_and_row(bounds: CellBox, stroke: &Stroke) -> [u8; 2] {
    [
        (stroke.x as u8).wrapping_sub(bounds.corner.x as u8),
        (stroke.y as u8).wrapping_sub(bounds.corner.y as u8),
    ]
}

/// The grid line that a stroke lies on, and where along that line it starts: `[row, column]` for a
/// horizontal stroke, and `[column, row]` for a vertical one. The rotation swaps the two without a
/// branch.
#[inline(always)]
pub(super) fn line_and_start(bounds: CellBox, stroke: &Stroke) -> [u8; 2] {
    u16::from_le_bytes(column_and_row(bounds, stroke))
        .rotate_left(8 * stroke.axis as u32)
        .to_be_bytes()
}
