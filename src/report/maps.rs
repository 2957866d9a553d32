//! The list of the maps in an input.

use std::io::Write;

use serde::Serialize;

use super::table::{Table, Value};
use super::{Layout, json};
use crate::base::error::{Error, Result};
use crate::base::parallel;
use crate::base::sort::CompactSort;
use crate::formats::{Atlas, Format};
use crate::plan::Plan;

/// The numbers of floors, walls and doors in each map of an [`Atlas`]. Every map is read to count
/// them, but no rooms are found.
#[derive(Debug)]
pub struct Inventory<'a> {
    atlas: &'a Atlas,
    sizes: Vec<Result<Size>>,
}

#[derive(Clone, Copy, Debug)]
struct Size {
    floors: usize,
    walls: usize,
    doors: usize,
}

impl Size {
    fn of(plan: &Plan) -> Self {
        let walls = plan.segments().filter(|segment| segment.role.is_drawn_wall());
        let walls = if plan.geometry.floors.len() == 1 {
            walls.count()
        } else {
            // A wall may stand on several floors.
            let mut records: Vec<_> = walls.map(|wall| wall.role).collect();
            records.compact_sort();
            records.dedup();
            records.len()
        };
        Self { floors: plan.geometry.floors.len(), walls, doors: plan.geometry.leaves.len() }
    }
}

impl<'a> Inventory<'a> {
    /// Reads the maps, on all cores.
    #[must_use]
    pub fn new(atlas: &'a Atlas) -> Self {
        let size = |index| atlas.read(index).map(|map| Size::of(&map.plan));
        Self { atlas, sizes: parallel::map(0..atlas.count(), size) }
    }

    /// The error of each map that could not be read.
    pub fn errors(&self) -> impl Iterator<Item = &Error> {
        self.sizes.iter().filter_map(|size| size.as_ref().err())
    }

    fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.sizes.iter().enumerate().map(|(index, size)| Row {
            number: index + 1,
            name: self.atlas.name(index),
            format: self.atlas.format(index).map_or("", Format::name),
            floors: size.as_ref().ok().map(|size| size.floors),
            walls: size.as_ref().ok().map(|size| size.walls),
            doors: size.as_ref().ok().map(|size| size.doors),
            file: self.atlas.path(index),
            error: size.as_ref().err().map(Error::to_string),
        })
    }

    fn table(&self) -> Table {
        let has_files = self.rows().any(|row| row.file.is_some());
        let count =
            |count: Option<usize>| Value::optional(count.map(|count| count as u64), Value::Count);
        let values = |row: Row<'_>| {
            let mut values = vec![
                count(Some(row.number)),
                Value::of_name(row.name),
                Value::Word(row.format.into()),
            ];
            values.extend([row.floors, row.walls, row.doors].map(count));
            if has_files {
                values.push(Value::of_name(row.file));
            }
            values
        };
        let mut headings = vec!["number", "name", "format", "floors", "walls", "doors"];
        if has_files {
            headings.push("file");
        }
        Table { headings, rows: self.rows().map(values).collect() }
    }
}

#[derive(Serialize)]
struct Row<'a> {
    number: usize,
    name: Option<&'a str>,
    format: &'static str,
    floors: Option<usize>,
    walls: Option<usize>,
    doors: Option<usize>,
    file: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

#[derive(Serialize)]
struct MapsJson<'a> {
    maps: Vec<Row<'a>>,
}

/// Writes a row for each map.
///
/// # Errors
/// [`Error::Io`], or [`Error::Invalid`] for a layout other than text or JSON.
pub fn maps(output: &mut dyn Write, layout: Layout, inventory: &Inventory<'_>) -> Result<()> {
    match layout {
        Layout::Text => Ok(inventory.table().write_aligned(output)?),
        Layout::Json => Ok(json::write(output, &MapsJson { maps: inventory.rows().collect() })?),
        _ => Err(layout.unsuited_to("a list of maps")),
    }
}
