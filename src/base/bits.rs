//! Operations on 64-bit words that are used as bit sets.

/// The positions of the bits that are set, the lowest first: `0b1010` gives 1 and 3.
#[inline]
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let position = (bits != 0).then(|| bits.trailing_zeros());
        bits &= bits.wrapping_sub(1);
        position
    })
}

/// Transposes `N` bit matrices of 64 by 64 in place. Row `r` of matrix `m` is `rows[r][m]`.
///
/// This is the recursive block transpose: swap the two off-diagonal quarters of the matrix, and
/// then do the same within each quarter, down to single bits.
#[inline(always)]
pub(crate) fn transpose<const N: usize>(rows: &mut [[u64; N]; 64]) {
    let words = rows.as_flattened_mut();
    swap_quarters::<32, N>(words);
    swap_quarters::<16, N>(words);
    swap_quarters::<8, N>(words);
    swap_quarters::<4, N>(words);
    swap_quarters::<2, N>(words);
    swap_quarters::<1, N>(words);
}

/// Swaps the two off-diagonal quarters, of side `SIZE`, within every block of twice that side.
#[inline(always)]
fn swap_quarters<const SIZE: usize, const N: usize>(words: &mut [u64]) {
    let mask = u64::MAX / ((1 << SIZE) + 1);
    for pair in words.chunks_exact_mut(2 * SIZE * N) {
        let (first, second) = pair.split_at_mut(SIZE * N);
        for (a, b) in first.iter_mut().zip(second) {
            let difference = (*a >> SIZE ^ *b) & mask;
            *a ^= difference << SIZE;
            *b ^= difference;
        }
    }
}

/// A point's place along a Z-order curve: the bits of its x and its y in turn. Points that are near
/// each other on the curve are near each other in the plane.
pub(crate) fn z_order([x, y]: [u32; 2]) -> u64 {
    let spread = |bits: u32| {
        let step = |bits: u64, shift: u32| (bits | bits << shift) & (u64::MAX / ((1 << shift) + 1));
        [16, 8, 4, 2, 1].into_iter().fold(bits.into(), step)
    };
    spread(x) << 1 | spread(y)
}
