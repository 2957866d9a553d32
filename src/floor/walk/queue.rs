//! A priority queue whose keys are distances.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// So many of an entry's bits are the index of its item. The rest are its key.
const INDEX_BITS: u32 = 28;
const INDEX_MASK: u64 = (1 << INDEX_BITS) - 1;

/// Rounding takes less than this fraction off a key.
pub(super) const KEY_ERROR: f64 = 3e-8;

/// Gives the item with the least key first. Keys must not be negative, and are rounded down. A key
/// that is less than one that was given already counts as equal to that one.
///
/// The heap holds plain integers, which are much quicker to sift than the items. That works because
/// the bits of a number that is not negative sort as the number does.
pub(super) struct Queue<T> {
    heap: BinaryHeap<Reverse<u64>>,
    /// The entry that left the heap last.
    last: u64,
    /// The entries that were added since, and whose keys are no greater. The newest is given first,
    /// so that A* follows one of many equally good ways to its end.
    ties: Vec<u64>,
    items: Vec<T>,
    /// The indices of `items` that can be used again.
    free: Vec<u32>,
}

impl<T: Copy> Queue<T> {
    pub(super) fn new() -> Self {
        Self {
            heap: BinaryHeap::new(),
            last: 0,
            ties: Vec::new(),
            items: Vec::new(),
            free: Vec::new(),
        }
    }

    #[inline]
    pub(super) fn push(&mut self, key: f64, item: T) {
        let index = self.free.pop().map_or(self.items.len(), |index| index as usize);
        match self.items.get_mut(index) {
            Some(slot) => *slot = item,
            None => self.items.push(item),
        }
        let entry = key.to_bits() << 1 & !INDEX_MASK | index as u64;
        if entry <= self.last | INDEX_MASK {
            self.ties.push(entry);
        } else {
            self.heap.push(Reverse(entry));
        }
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<(f64, T)> {
        if self.ties.is_empty() {
            self.last = self.heap.pop()?.0;
        }
        let entry = self.ties.pop().unwrap_or(self.last);
        let index = (entry & INDEX_MASK) as u32;
        self.free.push(index);
        Some((f64::from_bits((self.last & !INDEX_MASK) >> 1), self.items[index as usize]))
    }
}
