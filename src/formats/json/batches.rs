//! A long list, cut into batches that can be parsed side by side.
//!
//! The cuts are noted during the pass that finds the list's document, so they cost no pass of their own.

use std::fmt;

use serde::de::{IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

/// So many items are one batch.
const BATCH: usize = 2048;

/// Where each batch of a list is in memory: somewhere within the text of its document. It has
/// no batch if the value is no list.
#[derive(Clone, Default)]
pub(super) struct Batches(Vec<[usize; 2]>);

impl Batches {
    /// Each batch, as a part of the `text` that the list was parsed from.
    pub(super) fn within<'a>(&self, text: &'a str) -> Option<Vec<Batch<'a>>> {
        let offset = |address: usize| address.checked_sub(text.as_ptr().addr());
        self.0
            .iter()
            .map(|&[start, end]| text.get(offset(start)?..offset(end)?).map(Batch))
            .collect()
    }
}

/// Some items of a list, with the commas between them.
#[derive(Clone, Copy)]
pub(crate) struct Batch<'a>(&'a str);

impl<'a> Batch<'a> {
    /// `None` stands for an item that is no `T`. The place of such a fault is found by parsing the whole document.
    pub(crate) fn items<T: Deserialize<'a>>(self) -> impl Iterator<Item = Option<T>> {
        let mut rest = Some(self.0);
        std::iter::from_fn(move || {
            let text = rest.take()?;
            let mut values = serde_json::Deserializer::from_str(text).into_iter();
            let item = values.next()?.ok();
            rest = text[values.byte_offset()..].trim_ascii_start().strip_prefix(',');
            Some(item)
        })
    }
}

impl<'de> Deserialize<'de> for Batches {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl<'de> Visitor<'de> for Batches {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        let mut count = 0_usize;
        while let Some(item) = items.next_element::<&RawValue>()? {
            let bytes = item.get().as_bytes().as_ptr_range();
            match self.0.last_mut() {
                Some([_, end]) if !count.is_multiple_of(BATCH) => *end = bytes.end.addr(),
                _ => self.0.push([bytes.start.addr(), bytes.end.addr()]),
            }
            count += 1;
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<Self, A::Error> {
        IgnoredAny.visit_map(entries).map(|_| self)
    }

    fn visit_unit<E>(self) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_bool<E>(self, _: bool) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_i64<E>(self, _: i64) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_u64<E>(self, _: u64) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_f64<E>(self, _: f64) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_str<E>(self, _: &str) -> Result<Self, E> {
        Ok(self)
    }
}
