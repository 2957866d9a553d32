//! Doors that lie over walls, in a format where a wall under a door still blocks, as in Foundry.
//!
//! Authors often run a door on past its opening, or chain a short door to a working one, so that no
//! light gets by. Doors that touch are therefore judged together, as a *chain*:
//!
//! ```text
//!        ==========            ======
//! ---------      -------   --------------
//!   a chain that works     a blocked door
//! ```
//!
//! A chain *works* if enough of it is free of walls. The rest of it, its *tails*, then opens
//! nothing and counts as wall. A chain that does not work is left whole, so routes pass it as its
//! author meant, and `check` reports it.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicUsize, Ordering};

use super::finder::{Finder, Underlay};
use super::mesh::{Lattice, NOISE, ObbTree};
use crate::base::error::Result;
use crate::base::limits::PIECES;
use crate::base::parallel;
use crate::base::sort::CompactSort;
use crate::base::union_find::UnionFind;
use crate::geometry::{Point, Vector};
use crate::plan::{Plan, Role, Segment, Sight};

/// A chain works if a free stretch of it is this share of a cell long. Where the doors that make up
/// the stretch are together shorter than a cell, it is this share of their length.
const WORKING_SHARE: f64 = 1.0 / 3.0;

/// A tail may be a door in its own right if it is this share of a cell long, and as much of its
/// chain's widest opening.
const FULL_SIZE: f64 = 0.9;

/// The walls under so many doors are looked for as one job.
const DOORS_AT_ONCE: usize = 4096;

type Line = [Point; 2];

/// A floor's segments with each tail as a wall, and its doors that are blocked.
pub(super) struct Judged<'a> {
    pub(super) segments: Cow<'a, [Segment]>,
    pub(super) blocked: Vec<BlockedLeaf>,
}

/// A leaf that is mostly covered by walls, in a chain that does not work; or a tail that is so long
/// that it may have been meant as a door.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BlockedLeaf {
    pub(crate) segment: Segment,
    /// How much of it no wall lies under.
    pub(crate) free_length: f64,
    pub(crate) is_tail: bool,
}

pub(super) fn judge<'a>(
    plan: &Plan,
    segments: &'a [Segment],
    lattice: Lattice,
) -> Result<Judged<'a>> {
    let untouched = Judged { segments: segments.into(), blocked: Vec::new() };
    if !plan.source.walls_block_doors {
        return Ok(untouched);
    }
    let doors = with_free_parts(plan, segments, lattice)?;
    if doors.iter().all(Door::is_free) {
        return Ok(untouched);
    }
    let mut openings = HashMap::new();
    // The free length of each blocked door, and whether it is a tail.
    let mut blocked = HashMap::new();
    for chain in touching(doors, |door| door.ends, lattice)? {
        if chain.iter().all(Door::is_free) {
            continue;
        }
        if let Some(found) = openings_of(&chain, plan, lattice)? {
            let widest =
                found.iter().flatten().copied().map(length).fold(plan.gauge().cell, f64::max);
            for Door { ends, free } in &chain {
                if free.is_empty() && length(*ends) >= FULL_SIZE * widest {
                    blocked.insert(bits(*ends), (0.0, true));
                }
            }
            openings.extend(chain.iter().map(|door| bits(door.ends)).zip(found));
        } else {
            let covered = chain.iter().filter(|door| door.free_length() < length(door.ends) / 2.0);
            blocked.extend(covered.map(|door| (bits(door.ends), (door.free_length(), false))));
        }
    }
    let mut parts = Vec::with_capacity(segments.len());
    for &segment in segments {
        match (segment.role, openings.get(&bits(segment.ends)), plan.record_of(segment.role)) {
            (Role::Leaf(_), Some(open), Some(record)) => {
                parts.extend(open.iter().map(|&ends| Segment { ends, ..segment }));
                let tails = rest_of(segment.ends, open.clone(), lattice).into_iter();
                parts.extend(tails.map(|ends| Segment { ends, role: Role::Wall(record) }));
            }
            _ => parts.push(segment),
        }
    }
    // Of the copies of a door, only the first is reported.
    let as_blocked = |&segment: &Segment| {
        let (free_length, is_tail) = blocked.remove(&bits(segment.ends))?;
        Some(BlockedLeaf { segment, free_length, is_tail })
    };
    let leaves = segments.iter().filter(|segment| segment.role.is_leaf());
    let blocked = leaves.filter_map(as_blocked).collect();
    Ok(Judged { segments: parts.into(), blocked })
}

/// The stretches of wall that keep a token from passing a door. A window of the door's own size is
/// not among them: it was split off on purpose, and the door is its shutter.
pub(crate) fn blocking_walls(
    plan: &Plan,
    finder: &Finder<'_>,
    door: Line,
) -> impl Iterator<Item = Underlay> {
    let is_shuttered = move |wall: Segment| {
        plan.sight(wall.role) != Sight::Opaque
            && wall.ends.iter().all(|end| end.distance_to(door) <= plan.gap)
    };
    let blocks = move |Underlay { wall, .. }: &Underlay| {
        matches!(wall.role, Role::Wall(_)) && !is_shuttered(*wall)
    };
    finder.under(door).filter(blocks)
}

struct Door {
    ends: Line,
    /// The parts that no wall lies under.
    free: Vec<Line>,
}

impl Door {
    fn is_free(&self) -> bool {
        self.free == [self.ends]
    }

    fn free_length(&self) -> f64 {
        self.free.iter().copied().map(length).sum()
    }
}

/// The doors among `segments`. Copies of a door or a wall count once.
fn with_free_parts(plan: &Plan, segments: &[Segment], lattice: Lattice) -> Result<Vec<Door>> {
    let wanted = |is_wanted: fn(Role) -> bool| -> Vec<_> {
        segments.iter().copied().filter(|segment| is_wanted(segment.role)).collect()
    };
    let mut walls = wanted(|role| matches!(role, Role::Wall(_)));
    let (mut finder, doors) = parallel::both(
        segments.len() > DOORS_AT_ONCE,
        || Finder::new(lattice, &walls),
        || distinct(plan, wanted(Role::is_leaf)),
    );
    // A copy of a wall changes nothing but the time that this takes.
    if finder.is_crowded() {
        drop(finder);
        walls = distinct(plan, walls);
        finder = Finder::new(lattice, &walls);
    }
    let overlaps = AtomicUsize::new(0);
    let door = |&Segment { ends, .. }: &Segment| {
        // Once the limit is passed, the other doors are not looked at.
        PIECES.check(overlaps.load(Ordering::Relaxed))?;
        let mut covers = Vec::new();
        for cover in blocking_walls(plan, &finder, ends).map(|under| under.ends()) {
            // One wall under the whole door settles it, however many more are piled there.
            if rest_of(ends, vec![cover], lattice).is_empty() {
                return Ok(Door { ends, free: Vec::new() });
            }
            covers.push(cover);
        }
        if !covers.is_empty() {
            PIECES.check(overlaps.fetch_add(covers.len(), Ordering::Relaxed) + covers.len())?;
        }
        Ok(Door { ends, free: rest_of(ends, covers, lattice) })
    };
    parallel::map_in_batches(&doors, DOORS_AT_ONCE, door).collect()
}

/// A window is no copy of an opaque wall, since only the wall blocks a door of its own size.
fn distinct(plan: &Plan, mut segments: Vec<Segment>) -> Vec<Segment> {
    let mut seen = HashSet::with_capacity(segments.len());
    segments.retain(|&Segment { ends, role }| {
        seen.insert((bits(ends), role.is_leaf() || plan.sight(role) == Sight::Opaque))
    });
    segments
}

/// For each door of a chain that works, the parts that can be passed. `None` if the chain does not
/// work.
fn openings_of(chain: &[Door], plan: &Plan, lattice: Lattice) -> Result<Option<Vec<Vec<Line>>>> {
    let whole: f64 = chain.iter().map(|door| length(door.ends)).sum();
    // A free stretch that is narrower is the tip of a tail, or lies over a crack in the wall.
    let narrowest = plan.gap.min(whole / 2.0);
    let mut free = Vec::new();
    for (index, door) in chain.iter().enumerate() {
        free.extend(door.free.iter().map(|&part| (index, part)));
    }
    let mut works = false;
    let mut openings = vec![Vec::new(); chain.len()];
    for stretch in touching(free, |&(_, part)| part, lattice)? {
        let width: f64 = stretch.iter().map(|&(_, part)| length(part)).sum();
        if width < narrowest {
            continue;
        }
        let doors = stretch.chunk_by(|a, b| a.0 == b.0).map(|parts| length(chain[parts[0].0].ends));
        works |= width >= WORKING_SHARE * plan.gauge().cell.min(doors.sum());
        for (index, part) in stretch {
            openings[index].push(part);
        }
    }
    Ok(works.then_some(openings))
}

/// Groups the items whose lines lie within the gap of each other, end to end or end to side.
fn touching<T>(items: Vec<T>, line: impl Fn(&T) -> Line, lattice: Lattice) -> Result<Vec<Vec<T>>> {
    let lines: Vec<_> = items.iter().map(|item| line(item).map(|end| lattice.snap(end))).collect();
    let reach = lattice.gap.max(NOISE);
    let reaches = |i: usize, j: usize| lines[i].iter().any(|end| end.distance_to(lines[j]) < reach);
    let mut groups = UnionFind::new(items.len());
    ObbTree::new(lines.iter().copied()).pairs(reach, |i, j| {
        if reaches(i, j) || reaches(j, i) {
            groups.join(i as u32, j as u32);
        }
        Ok(())
    })?;
    Ok(groups.grouped(items))
}

/// What is left of a door once the parts beside these lines are taken out.
fn rest_of(door @ [start, end]: Line, mut taken: Vec<Line>, lattice: Lattice) -> Vec<Line> {
    let along = |point: Point| start.distance(point);
    for line in &mut taken {
        *line = line.map(|point| point.nearest_on(door));
        line.compact_sort_by(|&a, &b| along(a).total_cmp(&along(b)));
    }
    taken.compact_sort_by(|a, b| along(a[0]).total_cmp(&along(b[0])));
    let mut rest = Vec::new();
    let mut done = start;
    for [from, to] in taken.into_iter().chain([[end; 2]]) {
        if along(from) - along(done) > 2.0 * NOISE * lattice.step {
            rest.push([done, from]);
        }
        if along(done) < along(to) {
            done = to;
        }
    }
    rest
}

fn length([a, b]: Line) -> f64 {
    a.distance(b)
}

/// A line as a key of a hash table.
fn bits([a, b]: Line) -> [u64; 4] {
    [a.x, a.y, b.x, b.y].map(f64::to_bits)
}
