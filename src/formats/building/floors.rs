//! The floors of a building, from what its parts say: `2`, `0;1`, `-2--1` or `Attic`.

use std::collections::HashMap;

use super::model::{Building, Part, Purpose};
use crate::base::error::Result;
use crate::base::limits::FLOORS;
use crate::base::select::folded;
use crate::base::sort::CompactSort;
use crate::plan::FloorId;

/// One item of a list of floors such as `0;2-4;Attic`.
enum Term<'a> {
    /// All floors from one number to another, which may be the same.
    Range(f64, f64),
    Name(&'a str),
}

fn number(text: &str) -> Option<f64> {
    let text = text.trim();
    let is_plain = text.bytes().all(|byte| byte.is_ascii_digit() || b"+-.".contains(&byte));
    // Adding zero turns -0 into 0.
    text.parse().ok().filter(|_| is_plain).map(|number: f64| number + 0.0)
}

fn terms(text: &str, has_numbers: bool) -> impl Iterator<Item = Term<'_>> {
    text.split(';').map(str::trim).filter(|term| !term.is_empty()).map(move |term| {
        // The dash of a range is the first or the second: `-2--1` is from -2 to -1.
        let mut cuts =
            term.match_indices('-').take(2).map(|(at, _)| (&term[..at], &term[at + 1..]));
        let range = || cuts.find_map(|(from, to)| number(from).zip(number(to)));
        match number(term).map(|only| (only, only)).or_else(range).filter(|_| has_numbers) {
            Some((from, to)) => Term::Range(from.min(to), from.max(to)),
            None => Term::Name(term),
        }
    })
}

fn texts_of(part: &Part) -> impl Iterator<Item = &str> {
    [part.level.as_deref(), part.repeat_on.as_deref()].into_iter().flatten()
}

pub(super) struct Floors {
    /// The numbered floors, from the lowest up. The named floors come after these.
    numbers: Vec<f64>,
    /// The names of all floors. Empty if no part says which floor it is on.
    pub(super) names: Vec<String>,
    pub(super) main: FloorId,
    by_text: HashMap<Box<str>, Vec<FloorId>>,
}

impl Floors {
    pub(super) fn of(building: &Building) -> Result<Self> {
        let parts = building.parts.iter().filter(|part| !part.shapes.is_empty());
        let (flights, parts): (Vec<_>, Vec<_>) =
            parts.partition(|part| matches!(part.purpose, Purpose::Flight(_)));
        let texts = parts.into_iter().flat_map(texts_of);
        let has_numbers = building.modelled.is_none();
        let mut numbers = Vec::<f64>::new();
        let mut words = Vec::new();
        let mut by_text = HashMap::new();
        let mut by_name = HashMap::new();
        for text in building.floors.iter().map(String::as_str).chain(texts) {
            if by_text.contains_key(text) {
                continue;
            }
            by_text.insert(Box::<str>::from(text), Vec::new());
            for term in terms(text, has_numbers) {
                match term {
                    Term::Range(from, to) => {
                        FLOORS.check((to - from) as u64)?;
                        let whole = (0..(to - from).ceil() as u32)
                            .map(|step| from.ceil() + f64::from(step));
                        for number in whole.filter(|&number| number < to).chain([from, to]) {
                            if let Err(place) =
                                numbers.binary_search_by(|known| known.total_cmp(&number))
                            {
                                numbers.insert(place, number);
                            }
                        }
                    }
                    Term::Name(name) => {
                        by_name.entry(folded(name)).or_insert_with(|| {
                            words.push(name.to_owned());
                            words.len() - 1
                        });
                    }
                }
                FLOORS.check(numbers.len() + words.len())?;
            }
        }
        // Steps join the floors that there are, but make none.
        by_text
            .extend(flights.into_iter().flat_map(texts_of).map(|text| (text.into(), Vec::new())));
        for (text, floors) in &mut by_text {
            for term in terms(text, has_numbers) {
                let indices = match term {
                    Term::Range(from, to) => {
                        numbers.partition_point(|&n| n < from)
                            ..numbers.partition_point(|&n| n <= to)
                    }
                    Term::Name(name) => {
                        let Some(word) = by_name.get(&folded(name)) else { continue };
                        numbers.len() + word..numbers.len() + word + 1
                    }
                };
                floors.extend(indices.map(|index| FloorId(index as u32)));
                floors.compact_sort();
                floors.dedup();
            }
        }
        let zero = FloorId(numbers.iter().position(|&number| number == 0.0).unwrap_or(0) as u32);
        let main = building.modelled.as_ref().map_or(zero, |modelled| modelled.main);
        let names = numbers.iter().map(f64::to_string).chain(words).collect();
        Ok(Self { numbers, names, main, by_text })
    }

    pub(super) fn count(&self) -> usize {
        self.names.len().max(1)
    }

    /// The floors that the `level` or the `repeat_on` of a part stands for.
    pub(super) fn meant_by(&self, text: Option<&str>) -> &[FloorId] {
        text.and_then(|text| self.by_text.get(text)).map_or(&[], Vec::as_slice)
    }

    /// The floors of a part's `repeat_on`. A range in that passes over mezzanines.
    pub(super) fn repeats(&self, part: &Part) -> Vec<FloorId> {
        let Some(text) = part.repeat_on.as_deref() else { return Vec::new() };
        let is_meant = |floor: &FloorId| {
            self.numbers.get(floor.index()).is_none_or(|number| {
                let names_it =
                    |term| matches!(term, Term::Range(from, to) if [from, to].contains(number));
                number.fract() == 0.0 || terms(text, true).any(names_it)
            })
        };
        self.meant_by(Some(text)).iter().copied().filter(is_meant).collect()
    }

    /// The floors of a part and of its copies, from the lowest up.
    pub(super) fn all_of(&self, part: &Part) -> Vec<FloorId> {
        let mut floors = [self.meant_by(part.level.as_deref()), &self.repeats(part)].concat();
        floors.compact_sort();
        floors.dedup();
        floors
    }

    /// The floors of a part that spans several, and then those of each copy. A copy starts on a
    /// floor of the part's `repeat_on`, and rises as far as the part does.
    pub(super) fn of_each_copy(&self, part: &Part) -> Vec<Vec<FloorId>> {
        let own = self.meant_by(part.level.as_deref());
        let number = |floor: Option<&FloorId>| self.numbers.get(floor?.index());
        let rise = number(own.last()).zip(number(own.first())).map(|(top, foot)| top - foot);
        let Some(rise) = rise.filter(|&rise| rise > 0.0) else { return vec![self.all_of(part)] };
        let copy = |foot: FloorId| {
            let top = number(Some(&foot))? + rise;
            Some(
                (foot.0..self.numbers.partition_point(|&number| number <= top) as u32)
                    .map(FloorId)
                    .collect(),
            )
        };
        let others = self.repeats(part).into_iter().filter(|&foot| foot != own[0]);
        std::iter::once(own.to_vec()).chain(others.filter_map(copy)).collect()
    }

    /// The names of the floors that have no number.
    pub(super) fn words(&self) -> &[String] {
        &self.names[self.numbers.len()..]
    }

    /// The floors that stairs on `floor` may lead up to: the next one, and any other whose number
    /// is at most 1 higher. So a mezzanine at 0.5 in one wing does not come between floors 0 and 1
    /// in another wing.
    pub(super) fn next_above(&self, floor: usize) -> impl Iterator<Item = usize> {
        let is_within_one = move |above: usize| {
            self.numbers.get(above).is_some_and(|number| number - self.numbers[floor] <= 1.0)
        };
        (floor + 1..self.count())
            .take_while(move |&above| above == floor + 1 || is_within_one(above))
    }
}
