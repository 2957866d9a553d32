//! The narrow openings that matter.
//!
//! All narrow openings are patched at once, the wider ones too, so that a space which leaks in
//! two places is still cut off. A patch with a different *space* on each side is a leak. Patches
//! with only nooks between them, like those at the two ends of a slit, are judged as one.

use std::collections::BTreeMap;

use super::{Finding, FindingKind, quoted};
use crate::error::Result;
use crate::plan::{Role, significant};
use crate::rooms::Rooms;
use crate::rooms::mesh::{NOISE, OUTSIDE, Opening, Regions, openings, patched};
use crate::union_find::UnionFind;

/// Openings up to this many gaps wide are looked at.
const WIDEST: f64 = 4.0;

/// The leaks, the widest first, and the number of harmless gaps.
pub(super) fn find(rooms: &Rooms) -> Result<(Vec<Finding>, usize)> {
    if rooms.gap <= NOISE {
        return Ok((Vec::new(), 0));
    }
    let network = &rooms.regions.mesh.network;
    let wider = openings(network, WIDEST * rooms.gap + 2.0 * NOISE)?;
    let finer = (!wider.is_empty())
        .then(|| patched(network, &wider, rooms.patched.len() as u32))
        .transpose()?;
    let survey = Survey::new(
        rooms,
        finer.as_ref().unwrap_or(&rooms.regions),
        [&rooms.patched[..], &wider].concat(),
    );

    let gaps = survey.gaps();
    let mut leaks: Vec<_> = gaps.iter().filter_map(|gap| survey.leak(gap)).collect();
    leaks.sort_by(|a, b| b.width.unwrap_or(0.0).total_cmp(&a.width.unwrap_or(0.0)));
    let harmless = gaps.len() - leaks.len();
    Ok((leaks, harmless))
}

/// One or more patches that bar the same way.
struct Gap {
    /// The index of its narrowest opening.
    narrowest: usize,
    /// The distinct spaces that it touches.
    spaces: Vec<u32>,
}

struct Survey<'a> {
    rooms: &'a Rooms,
    /// The regions with every opening patched.
    regions: &'a Regions,
    /// By the index of their patch. Those that the gap closes come first.
    openings: Vec<Opening>,
    /// For each region, whether it has a door, and its first name.
    has_door: Vec<bool>,
    names: Vec<Option<&'a str>>,
    /// For each region, the one that holds it when only the gap's openings are patched.
    rooms_around: Vec<u32>,
}

impl<'a> Survey<'a> {
    fn new(rooms: &'a Rooms, regions: &'a Regions, openings: Vec<Opening>) -> Self {
        let mut door_length = vec![0.0; regions.all.len()];
        for (edge, side) in regions.edge_sides() {
            if let Role::Leaf(_) = regions.mesh.network.edges[edge].role {
                let [a, b] = regions.mesh.line(side);
                for region in regions.beside(side) {
                    door_length[region as usize] += a.distance(b);
                }
            }
        }
        let mut names = vec![None; regions.all.len()];
        let labels = &rooms.plan.labels;
        let holders = regions.of_points(labels.iter().map(|label| rooms.lattice.snap(label.at)));
        for (label, region) in labels.iter().zip(holders).rev() {
            names[region as usize] = Some(label.name.as_str());
        }
        let has_door = door_length.into_iter().map(|length| length > rooms.gap).collect();
        let inside = (0..regions.all.len() as u32).map(|region| regions.inner_point(region));
        let rooms_around = rooms.regions.of_points(inside);
        Self { rooms, regions, openings, has_door, names, rooms_around }
    }

    fn is_used(&self, region: u32) -> bool {
        region == OUTSIDE || self.has_door[region as usize] || self.names[region as usize].is_some()
    }

    /// Whether a region is more than a sliver, or a nook behind a pillar.
    fn is_space(&self, region: u32) -> bool {
        let least = if self.is_used(region) { 2.0 } else { WIDEST };
        self.regions.all[region as usize].breadth() >= least * self.rooms.gap
    }

    fn gaps(&self) -> Vec<Gap> {
        let (regions, count) = (self.regions, self.openings.len() as u32);
        let patches = regions.edge_sides().filter_map(|(edge, side)| {
            match regions.mesh.network.edges[edge].role {
                Role::Patch(index) => Some((index, regions.beside(side))),
                _ => None,
            }
        });
        let patches: Vec<_> = patches.collect();
        // The regions are numbered after the patches.
        let mut sets = UnionFind::new(self.openings.len() + regions.all.len());
        for &(patch, sides) in &patches {
            sides
                .into_iter()
                .filter(|&side| !self.is_space(side))
                .for_each(|nook| sets.join(patch, count + nook));
        }
        let mut gaps = BTreeMap::new();
        for (patch, sides) in patches {
            let gap = gaps
                .entry(sets.find(patch))
                .or_insert(Gap { narrowest: patch as usize, spaces: Vec::new() });
            let width = |index: usize| (self.openings[index].width(), index);
            if width(patch as usize) < width(gap.narrowest) {
                gap.narrowest = patch as usize;
            }
            gap.spaces.extend(sides.into_iter().filter(|&side| self.is_space(side)));
        }
        let mut gaps: Vec<_> = gaps
            .into_values()
            .filter(|gap| self.openings[gap.narrowest].width() > 2.0 * NOISE)
            .collect();
        for gap in &mut gaps {
            gap.spaces.sort_unstable();
            gap.spaces.dedup();
        }
        gaps
    }

    fn leak(&self, gap: &Gap) -> Option<Finding> {
        let (opening, rooms) = (self.openings[gap.narrowest], self.rooms);
        let closed = gap.narrowest < rooms.patched.len();
        // Where two corners come close, they mostly pinch off a pocket of the rock between rooms.
        let is_pinch = !closed && !opening.has_loose_end;
        let mut spaces =
            gap.spaces.iter().copied().filter(|&space| !is_pinch || self.is_used(space));
        let (first, second) = (spaces.next()?, spaces.next()?);
        let width = significant(opening.width() * rooms.lattice.step, 4);
        let size = format!("{} {}", significant(width, 3), rooms.plan.unit);
        let (size, at) = (size.trim_end(), opening.ends[0].towards(opening.ends[1], 0.5));
        let sides = [first, second].map(|space| self.rooms_around[space as usize]);
        let [a, b] = if sides[0] == sides[1] {
            [first, second].map(|space| self.called(space))
        } else {
            sides.map(|side| rooms.called(side))
        };
        let pair = if a == b { "two spaces".to_owned() } else { format!("{a} and {b}") };
        let message = if closed {
            format!(
                "A gap of {size} between {pair} counts as closed here, but is open in other programs."
            )
        } else {
            format!("A gap of {size} joins {pair} into one room, with no door to pass.")
        };
        let mut ids: Vec<_> =
            sides.into_iter().filter_map(|side| Some(rooms.room_of(side)?.id())).collect();
        ids.sort_unstable();
        ids.dedup();
        let finding = Finding::new(
            FindingKind::Leak,
            rooms.lattice.point(at, opening.width() / 100.0),
            message,
            ids,
        );
        Some(Finding { width: Some(width), closed: Some(closed), ..finding })
    }

    fn called(&self, space: u32) -> String {
        match self.names[space as usize] {
            _ if space == OUTSIDE => "the outside".to_owned(),
            Some(name) => quoted(name),
            None => "an enclosed space".to_owned(),
        }
    }
}
