//! A file's entities by their numbers, and the values of their attributes.

use std::borrow::Cow;
use std::cell::Cell;
use std::fmt::Display;

use smallvec::SmallVec;

use super::fault::{Decoded, Fault};
use super::lists::{past_blanks, split};
use super::statements::{self, EntityId, Head};
use super::strings;
use crate::base::error::Result;
use crate::base::limits::{COORDINATE, IFC_ENTITIES, IFC_WORK};
use crate::base::words::clipped;

/// The steps of work that each byte of a file allows, beyond [`IFC_WORK`].
const STEPS_PER_BYTE: u64 = 4;

/// The steps that it takes to look an entity up. Each of its bytes takes one more.
const STEPS_PER_ENTITY: usize = 40;

pub(crate) struct File<'a> {
    text: &'a str,
    /// The offset of each entity, sorted by number.
    index: Vec<(EntityId, u32)>,
    /// The offset of the statement `FILE_SCHEMA`.
    schema: Option<usize>,
    steps_left: Cell<u64>,
}

impl<'a> File<'a> {
    /// Indexes a text of under 4 GB, and tells `found` of each entity, with its kind in capitals.
    /// O(n).
    pub(crate) fn new(text: &'a str, mut found: impl FnMut(EntityId, &str)) -> Decoded<Self> {
        let mut index = Vec::new();
        let mut schema = None;
        statements::for_each(text, |head| {
            if let Some(id) = head.id {
                index.push((id, head.start as u32));
                IFC_ENTITIES.check(index.len()).map_err(|error| head.fault(head.start, error))?;
                found(id, &in_capitals(head.keyword));
            } else if head.keyword == "FILE_SCHEMA" {
                schema = Some(head.start);
            }
            Ok(())
        })?;
        index.sort_unstable();
        let steps_left = Cell::new(IFC_WORK.most + STEPS_PER_BYTE * text.len() as u64);
        Ok(Self { text, index, schema, steps_left })
    }

    /// The name of the schema that the header gives, in capitals.
    pub(crate) fn schema(&'a self) -> Decoded<Option<String>> {
        let Some(start) = self.schema else { return Ok(None) };
        let names = self.statement(start)?.get(0).list()?;
        Ok(names.first().and_then(|name| name.string()).map(|name| name.to_uppercase()))
    }

    /// Counts work, so that no file takes long, however its entities refer to each other.
    ///
    /// # Errors
    /// Once the file has had all that it is allowed. Every entity then fails to decode.
    pub(crate) fn spend(&self, steps: usize) -> Result<()> {
        self.steps_left.set(self.steps_left.get().saturating_sub(steps as u64));
        if self.steps_left.get() == 0 { Err(IFC_WORK.exceeded()) } else { Ok(()) }
    }

    /// The entity with this number, if there is one. O(log n).
    pub(crate) fn entity(&'a self, id: EntityId) -> Option<Decoded<Entity<'a>>> {
        let place = self.index.partition_point(|&(other, _)| other < id);
        let start =
            |place: usize| Some(self.index.get(place).filter(|own| own.0 == id)?.1 as usize);
        let first = start(place)?;
        Some(match start(place + 1) {
            None => self.statement(first),
            Some(second) => self
                .statement(second)
                .and_then(|second| Err(second.fault("an earlier entity has the same number"))),
        })
    }

    fn statement(&'a self, start: usize) -> Decoded<Entity<'a>> {
        let head = Head::at(self.text, start)?;
        let spend = |steps| self.spend(steps).map_err(|error| head.fault(start, error));
        spend(STEPS_PER_ENTITY + head.rest - start)?;
        let rest = &self.text[head.rest..];
        let mut attributes = SmallVec::new();
        let length = rest.starts_with('(').then(|| split(rest, |text| attributes.push(text)));
        let end = length.flatten().map(|length| past_blanks(rest.as_bytes(), length));
        let Some(end) = end.filter(|&end| rest[end..].starts_with(';')) else {
            // The whole statement may have been read, and it ends where the next one starts.
            spend(rest.find('=').unwrap_or(rest.len()))?;
            return Err(head.fault(start, "its attributes are not in matching brackets"));
        };
        spend(end)?;
        Ok(Entity { file: self, head, kind: in_capitals(head.keyword), attributes })
    }

    fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }
}

fn in_capitals(keyword: &str) -> Cow<'_, str> {
    if keyword.bytes().any(|byte| byte.is_ascii_lowercase()) {
        keyword.to_ascii_uppercase().into()
    } else {
        keyword.into()
    }
}

/// An entity that has been split into its attributes.
#[derive(Clone)]
pub(crate) struct Entity<'a> {
    file: &'a File<'a>,
    head: Head<'a>,
    kind: Cow<'a, str>,
    attributes: SmallVec<[&'a str; 4]>,
}

impl<'a> Entity<'a> {
    pub(crate) fn id(&self) -> EntityId {
        self.head.id.unwrap_or(EntityId(0))
    }

    /// In capitals, such as `IFCWALL`.
    pub(crate) fn kind(&self) -> &str {
        &self.kind
    }

    /// The attribute at an index from 0. One that the entity lacks, as in older schemas, is null.
    pub(crate) fn get(&self, index: usize) -> Value<'a> {
        let Head { start, rest, .. } = self.head;
        let text = self.attributes.get(index).copied().unwrap_or(&self.file.text[rest..rest]);
        Value { file: self.file, owner: start, text }
    }

    pub(crate) fn fault(&self, cause: impl Display) -> Fault {
        self.head.fault(self.head.start, cause)
    }

    /// The fault that its kind is not read here.
    pub(crate) fn unread(&self) -> Fault {
        let unread_kind = Some(clipped(self.kind(), 60));
        Fault { unread_kind, ..self.fault("this kind of entity is not read here") }
    }

    /// As [`File::spend`].
    pub(crate) fn spend(&self, steps: usize) -> Decoded<()> {
        self.file.spend(steps).map_err(|error| self.fault(error))
    }
}

/// An attribute, or an item of a list, still as text.
#[derive(Clone, Copy)]
pub(crate) struct Value<'a> {
    file: &'a File<'a>,
    /// The offset of its entity.
    owner: usize,
    text: &'a str,
}

impl<'a> Value<'a> {
    pub(crate) fn fault(self, cause: impl Display) -> Fault {
        let head = Head::at(self.file.text, self.owner);
        head.map_or_else(|fault| fault, |head| head.fault(self.file.offset_of(self.text), cause))
    }

    pub(crate) fn expected(self, wanted: &str) -> Fault {
        match self.text {
            "" => self.fault(format!("expected {wanted}, but an attribute is missing")),
            found => self.fault(format!("expected {wanted}, found `{}`", clipped(found, 24))),
        }
    }

    /// `None` if it is null.
    pub(crate) fn given(self) -> Option<Self> {
        (!matches!(self.text, "" | "$" | "*")).then_some(self)
    }

    /// The number of the entity that it refers to, if it is a reference.
    pub(crate) fn id(self) -> Option<EntityId> {
        self.text.strip_prefix('#')?.parse().ok().map(EntityId)
    }

    /// Like [`id`](Self::id), but the file must have that entity.
    pub(crate) fn known_id(self) -> Decoded<EntityId> {
        let id = self.id().ok_or_else(|| self.expected("a reference"))?;
        let found = self.file.index.binary_search_by_key(&id, |&(id, _)| id);
        found.map(|_| id).map_err(|_| self.fault(format!("it refers to {id}, which is missing")))
    }

    pub(crate) fn entity(self) -> Decoded<Entity<'a>> {
        let found = self.id().and_then(|id| self.file.entity(id));
        found.unwrap_or_else(|| self.known_id().and_then(|_| Err(self.expected("a reference"))))
    }

    /// The value without its type, if it has one: `2.5` for `IFCLENGTHMEASURE(2.5)`.
    fn untyped(self) -> Self {
        let is_typed = self.text.starts_with(|first: char| first.is_ascii_alphabetic());
        let inner = is_typed.then(|| self.text.split_once('(')?.1.strip_suffix(')')).flatten();
        inner.map_or(self, |text| Self { text: text.trim(), ..self })
    }

    /// Whether it is of this type, or is this word of an enumeration, such as `.T.`.
    pub(crate) fn is(self, word: &str) -> bool {
        let own = self.text.split('(').next().unwrap_or_default();
        own.trim_end().trim_matches('.').eq_ignore_ascii_case(word)
    }

    pub(crate) fn number(self) -> Decoded<f64> {
        let number = self.untyped().text.parse::<f64>().ok();
        let number = number.filter(|number| number.abs() <= COORDINATE as f64);
        number.ok_or_else(|| self.expected("a number within ±1e15"))
    }

    /// The item of a list that it counts to, from 1.
    pub(crate) fn index_into<T: Copy>(self, items: &[T]) -> Decoded<T> {
        let index = self.text.parse::<usize>().ok().and_then(|count| count.checked_sub(1));
        let item = index.and_then(|index| items.get(index).copied());
        item.ok_or_else(|| self.expected(&format!("an index from 1 to {}", items.len())))
    }

    /// `None` if it is no string, or is blank.
    pub(crate) fn string(self) -> Option<String> {
        let body = self.untyped().text.strip_prefix('\'')?.strip_suffix('\'')?;
        Some(strings::decoded(body).trim().to_owned()).filter(|text| !text.is_empty())
    }

    /// The items of a list. A null has none.
    pub(crate) fn list(self) -> Decoded<SmallVec<[Self; 4]>> {
        let mut items = SmallVec::new();
        let text = self.untyped().text;
        let is_list = self.given().is_none()
            || (text.starts_with('(')
                && split(text, |text| items.push(Self { text, ..self })) == Some(text.len()));
        if is_list { Ok(items) } else { Err(self.expected("a list")) }
    }
}
