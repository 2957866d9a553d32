//! The app's editor of small cases. It applies one change at a time, and finds the path of fewest
//! doors beside the path that plain BFS finds.

use std::collections::HashSet;
use std::ops::Range;

use serde::Deserialize;
use serde_json::{Value, json};

use super::search::{Board, fewest_doors_path, fewest_steps_path};
use super::{Case, Reader};
use crate::base::error::Result;
use crate::base::limits::EDITED_SIDE;
use crate::base::sort::CompactSort;
use crate::plan::{Axis, Cell, CellBox, GridPlan, Stroke};

/// The grid reaches at least to this x and y, so that there is room to draw.
const LEAST_EXTENT: i64 = 7;

/// One thing that the user did.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Change {
    /// Cycles the edge with this x, y and direction: from open to a wall, to a door, to open.
    Edge(i64, i64, u8),
    /// Moves the target to this cell.
    Target(i64, i64),
}

/// Applies a change to the first case in `text`. All that stands before and after that case stays.
///
/// # Errors
/// As [`grid`].
pub fn edit(text: &str, change: Change) -> Result<String> {
    let (mut case, _) = Reader::new(text.as_bytes()).select(None)?;
    extent(&case)?;
    let span = span_of_first(&case, text);
    match change {
        Change::Edge(x, y, direction) => {
            let axis = if direction == 0 { Axis::X } else { Axis::Y };
            cycle_edge(&mut case.plan, Stroke::new(x, y, axis, 1)?);
        }
        Change::Target(x, y) => case.target = Cell::new(x, y),
    }
    extent(&case)?;
    Ok([&text[..span.start], case.to_string().trim_end(), &text[span.end..]].concat())
}

/// Where the first case of a text stands: the shortest run of whole words that still reads as that
/// case.
fn span_of_first(case: &Case, text: &str) -> Range<usize> {
    let holds = |part: &str| {
        Reader::new(part.as_bytes()).next().is_some_and(|read| read.is_ok_and(|read| read == *case))
    };
    let offset = |word: &str| word.as_ptr().addr() - text.as_ptr().addr();
    let words: Vec<_> =
        text.split_whitespace().map(|word| offset(word)..offset(word) + word.len()).collect();
    let last = words.partition_point(|word| !holds(&text[..word.end])).min(words.len() - 1);
    let end = words[last].end;
    let first = words[..last].iter().rfind(|word| holds(&text[word.start..end]));
    first.map_or(0, |word| word.start)..end
}

/// The first case in `text`, as the `Grid` of `web/app/protocol.d.ts`.
///
/// # Errors
/// Any fault in the text, or [`Error::Limit`](crate::Error::Limit) if the case is not small.
pub fn grid(text: &str) -> Result<Value> {
    let (case, count) = Reader::new(text.as_bytes()).select(None)?;
    let corners = extent(&case)?;
    let board = Board::new(&case.plan, Case::START)?;
    let [target, start] = [case.target, Case::START].map(|cell| board.nearest(cell));
    let path_json = |cells: Vec<u32>| {
        let cost = |pair: &[u32]| {
            (0..4).filter_map(|side| board.cross(pair[0], side)).find(|step| step.0 == pair[1])
        };
        let doors: u32 = cells.windows(2).filter_map(cost).map(|(_, doors)| doors).sum();
        // The board ends just beyond the walls, and the target may lie farther out.
        let mut coordinates: Vec<_> = cells
            .iter()
            .map(|&cell| board.cell(cell))
            .chain([case.target])
            .map(|Cell { x, y }| [x, y])
            .collect();
        coordinates.dedup();
        (!cells.is_empty()).then(|| json!({"doors": doors, "cells": coordinates}))
    };
    let edge = |unit: Stroke| [unit.x, unit.y, unit.axis as i32];
    Ok(json!({
        "cases": count,
        "corners": corners,
        "walls": case.plan.walls.iter().flat_map(|wall| wall.units()).map(edge).collect::<Vec<_>>(),
        "doors": case.plan.doors.iter().copied().map(edge).collect::<Vec<_>>(),
        "target": [case.target.x, case.target.y],
        "best": path_json(fewest_doors_path(&board, target, start)),
        "bfs": path_json(fewest_steps_path(&board, target, start)?),
    }))
}

/// The lower left and upper right corners of the grid to show. The grid holds the walls with a
/// margin, the start and the target.
fn extent(case: &Case) -> Result<[[i64; 2]; 2]> {
    let CellBox { corner, width, height } = case.plan.surroundings(None);
    let has_walls = !(case.plan.walls.is_empty() && case.plan.doors.is_empty());
    let span = |first: i64, count: usize, target: i64| {
        let low = if has_walls { first } else { 0 }.min(target).min(0);
        let high = (first + count as i64).max(target.saturating_add(1)).max(LEAST_EXTENT);
        EDITED_SIDE.check(high.saturating_sub(low)).map(|()| [low, high])
    };
    let [left, right] = span(corner.x, width, case.target.x)?;
    let [bottom, top] = span(corner.y, height, case.target.y)?;
    Ok([[left, bottom], [right, top]])
}

/// Turns an open edge into a wall, a wall into a door, and a door into an open edge. A door keeps
/// the wall under it, since the judge promises that doors lie on walls.
fn cycle_edge(plan: &mut GridPlan, edge: Stroke) {
    let mut walls: HashSet<_> = plan.walls.iter().flat_map(|wall| wall.units()).collect();
    if plan.doors.contains(&edge) {
        plan.doors.retain(|&door| door != edge);
        walls.remove(&edge);
    } else if !walls.insert(edge) {
        plan.doors.push(edge);
    }
    plan.walls = walls.into_iter().collect();
    plan.walls.compact_sort_by_key(|wall| (wall.axis as u32, wall.x, wall.y));
    plan.merge_walls();
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::judge::Explanation;

    #[test]
    fn an_edge_goes_from_open_to_wall_to_door_and_back() {
        let mut text = "1 0  1 1 0 1  1.5 1.5".to_owned();
        for case in ["1 0\n1 1 0 2", "1 1\n1 1 0 2\n2 1 0", "1 0\n1 1 0 1"] {
            text = edit(&text, Change::Edge(2, 1, 0)).unwrap();
            assert_eq!(text, format!("{case}\n1.5 1.5"));
        }
        assert!(edit("1 0  1 1 0 999999999  1.5 1.5", Change::Edge(1, 1, 0)).is_err());
    }

    #[test]
    fn the_text_around_the_first_case_stays() {
        let second = "\r\n0  0 2.25 2.75";
        for (before, after) in [
            ("", format!("{second}\n-1 -1\n")),
            ("Sample Input\n\n", format!("\n-1 -1\n{second}\n-1 -1")),
            ("2\n", second.to_owned()),
            ("1\n", String::new()),
        ] {
            let edited =
                edit(&format!("{before}1 0\n1 1 0 1\n1.2 1.7{after}"), Change::Target(3, 4));
            assert_eq!(edited.unwrap(), format!("{before}1 0\n1 1 0 1\n3.5 4.5{after}"));
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(40))]
        #[test]
        fn both_paths_have_the_doors_that_their_searches_count(
            edges in prop::collection::vec((1..4_i64, 1..4_i64, 0..2_u8), 1..40),
            (x, y) in (0..7_i64, 0..7_i64),
        ) {
            let mut text = edit("0 0 0.5 0.5", Change::Target(x, y)).unwrap();
            for (x, y, direction) in edges {
                text = edit(&text, Change::Edge(x, y, direction)).unwrap();
            }
            let grid = grid(&text).unwrap();
            let case = Reader::new(text.as_bytes()).next().unwrap().unwrap();
            let explanation = Explanation::new(&case).unwrap();
            prop_assert_eq!(&grid["best"]["doors"], &json!(explanation.doors()));
            prop_assert_eq!(&grid["bfs"]["doors"], &json!(explanation.traces()[0].doors));
        }
    }
}
