//! Sorting that is quick to compile.
//!
//! The standard library compiles a whole sorting algorithm for each call, which with some eighty
//! calls would be a fifth of our machine code. These methods share one: they sort the indices of
//! the items, and then move the items. That takes about twice as long to run, so the few sorts that
//! show in a profile call the standard library directly.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use smallvec::SmallVec;

/// Stable sorts, like the standard library's of the same names without `compact_`.
pub(crate) trait CompactSort<T> {
    fn compact_sort_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// It works out each key once.
    fn compact_sort_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K);

    fn compact_sort(&mut self)
    where
        T: Ord,
    {
        self.compact_sort_by(T::cmp);
    }
}

impl<T> CompactSort<T> for [T] {
    fn compact_sort_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let order = sorted_indices(self.len(), &|a, b| compare(&self[a], &self[b]));
        permute(order, &mut |a, b| self.swap(a, b));
    }

    fn compact_sort_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        let keys: Vec<K> = self.iter().map(key).collect();
        let order = sorted_indices(keys.len(), &|a, b| keys[a].cmp(&keys[b]));
        permute(order, &mut |a, b| self.swap(a, b));
    }
}

/// A stable counting sort, by a key that is below `keys`. O(items + keys).
pub(crate) fn sorted_by_count<T: Copy>(
    items: &[T],
    keys: usize,
    key: impl Fn(&T) -> u32,
) -> Vec<T> {
    let mut starts = starts_by_count(items, keys, &key);
    let mut sorted = items.to_vec();
    for item in items {
        let start = &mut starts[key(item) as usize];
        sorted[*start as usize] = *item;
        *start += 1;
    }
    sorted
}

/// For each key up to `keys`, how many items have a lower one. That is where the key's items start,
/// once the items are sorted.
pub(crate) fn starts_by_count<T>(items: &[T], keys: usize, key: impl Fn(&T) -> u32) -> Vec<u32> {
    let mut starts = vec![0_u32; keys + 1];
    for item in items {
        starts[key(item) as usize + 1] += 1;
    }
    for index in 1..starts.len() {
        starts[index] += starts[index - 1];
    }
    starts
}

/// Each key with its values, in the order of the keys. The values keep their own order.
pub(crate) fn grouped_by_key<K: Ord, V>(mut pairs: Vec<(K, V)>) -> Vec<(K, Vec<V>)> {
    pairs.compact_sort_by(|a, b| a.0.cmp(&b.0));
    let mut groups: Vec<(K, Vec<V>)> = Vec::new();
    for (key, value) in pairs {
        match groups.last_mut() {
            Some((last, values)) if *last == key => values.push(value),
            _ => groups.push((key, vec![value])),
        }
    }
    groups
}

/// A map of these pairs. Collecting them would compile a sort of its own for each call.
pub(crate) fn ordered_map<K: Ord, V>(pairs: impl IntoIterator<Item = (K, V)>) -> BTreeMap<K, V> {
    let mut map = BTreeMap::new();
    map.extend(pairs);
    map
}

type Indices = SmallVec<[usize; 16]>;

#[inline(never)]
fn sorted_indices(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Indices {
    let mut indices: Indices = (0..count).collect();
    indices.sort_by(|&a, &b| compare(a, b));
    indices
}

/// Moves the item at `order[place]` to each `place`, by following the cycles of the permutation.
#[inline(never)]
fn permute(mut order: Indices, swap: &mut dyn FnMut(usize, usize)) {
    for first in 0..order.len() {
        let mut place = first;
        // A place is marked as filled by making it its own source.
        let mut source = std::mem::replace(&mut order[place], place);
        while source != first && source != place {
            swap(place, source);
            place = source;
            source = std::mem::replace(&mut order[place], place);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use proptest::prelude::*;

    use super::{CompactSort, grouped_by_key};

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]

        #[test]
        fn it_agrees_with_the_standard_library(
            pairs in prop::collection::vec((0..8_u8, any::<u16>()), 0..60),
        ) {
            let mut expected = pairs.clone();
            expected.sort_by_key(|pair| pair.0);
            let mut by_key = pairs.clone();
            by_key.compact_sort_by_key(|pair| pair.0);
            prop_assert_eq!(&by_key, &expected);
            let mut by_order = pairs.clone();
            by_order.compact_sort_by(|a, b| a.0.cmp(&b.0));
            prop_assert_eq!(&by_order, &expected);

            let mut groups = BTreeMap::<_, Vec<_>>::new();
            for &(key, value) in &pairs {
                groups.entry(key).or_default().push(value);
            }
            prop_assert_eq!(grouped_by_key(pairs), Vec::from_iter(groups));
        }
    }
}
