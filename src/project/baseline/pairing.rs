//! Decides which map of a baseline is which map of a check.
//!
//! A map is known by its id, and failing that by its name. A module may be checked from another
//! folder than before, or as a zip, so paths need not be equal. They only choose among maps that
//! are otherwise alike: the paths with the most parts in common, counted from the end, are paired
//! first.

use std::collections::HashMap;
use std::path::{Component, Path};

use super::saved::{Baseline, KnownMap};
use crate::base::title::Title;

/// What two maps must have in common, from the surest sign to the weakest.
#[derive(Clone, Copy)]
enum Sign {
    IdAndName,
    Id,
    Name,
}

type Key<'a> = (Option<&'a str>, Option<&'a str>, Vec<Component<'a>>);

impl Baseline {
    /// For each title, the index of its map in the baseline. Linear in the number of maps.
    pub(in crate::project) fn pair(&self, titles: &[Title]) -> Vec<Option<usize>> {
        let known = self.0.as_deref().unwrap_or_default();
        // A baseline that names no map applies to every map.
        if let Some(index) = known.iter().position(|map| map.title.is_none()) {
            return vec![Some(index); titles.len()];
        }
        let mut pairs = vec![None; titles.len()];
        let mut is_taken = vec![false; known.len()];
        let deepest = titles.iter().map(|title| last_parts(title).count()).max().unwrap_or(0);
        for sign in [Sign::IdAndName, Sign::Id, Sign::Name] {
            for parts in (0..=deepest).rev() {
                let mut free = HashMap::<Key<'_>, Vec<usize>>::new();
                for index in (0..known.len()).rev().filter(|&index| !is_taken[index]) {
                    if let Some(key) =
                        known[index].title.as_ref().and_then(|own| key(own, sign, parts))
                    {
                        free.entry(key).or_default().push(index);
                    }
                }
                for (title, pair) in
                    titles.iter().zip(&mut pairs).filter(|(_, pair)| pair.is_none())
                {
                    *pair = key(title, sign, parts).and_then(|key| free.get_mut(&key)?.pop());
                    if let Some(index) = *pair {
                        is_taken[index] = true;
                    }
                }
                share_among_twins(known, titles, &mut pairs);
            }
        }
        pairs
    }
}

/// Maps that the baseline does not tell apart are one [`KnownMap`]. Once one of them is paired with
/// it, so are the others.
fn share_among_twins(known: &[KnownMap], titles: &[Title], pairs: &mut [Option<usize>]) {
    let mut shared = HashMap::new();
    for (title, &pair) in titles.iter().zip(&*pairs) {
        if let Some(own) = pair.and_then(|index| known[index].title.as_ref()) {
            shared.insert((&title.file, &title.name, own.id.as_ref().and(title.id.as_ref())), pair);
        }
    }
    for (Title { file, name, id }, pair) in titles.iter().zip(pairs) {
        let of_twin = |id| *shared.get(&(file, name, id))?;
        *pair = pair.or_else(|| of_twin(id.as_ref())).or_else(|| of_twin(None));
    }
}

/// `None` if the map lacks the sign, or if its path has fewer parts.
fn key(title: &Title, sign: Sign, parts: usize) -> Option<Key<'_>> {
    let (id, name) = (title.id.as_deref(), title.name.as_deref());
    let (id, name) = match sign {
        Sign::IdAndName => (Some(id?), name),
        Sign::Id => (Some(id?), None),
        Sign::Name => (None, name),
    };
    let path: Vec<_> = last_parts(title).take(parts).collect();
    let says_anything = id.is_some() || name.is_some() || parts > 0;
    (says_anything && path.len() == parts).then_some((id, name, path))
}

fn last_parts(title: &Title) -> impl Iterator<Item = Component<'_>> {
    Path::new(&title.file).components().rev().filter(|part| *part != Component::CurDir)
}
