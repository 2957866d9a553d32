//! Closes a leak of a few pixels by moving a loose end.

use super::corners::{Corner, FEW_PIXELS, Remedies, SAME, nearest, nearest_segment};
use crate::base::sort::CompactSort;
use crate::check::Finding;
use crate::formats::{Edits, Move};
use crate::geometry::{Point, Vector};
use crate::plan::Segment;

/// How a moved end meets the other wall, from the best way to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Meeting {
    AtItsEnd,
    OnIt,
    JustAcross,
    /// Where a new wall would end, which may split the other wall. It holds the rank of that place.
    AsNewWall(usize),
}

struct Candidate {
    meeting: Meeting,
    /// In pixels: how far the end moves sideways, and a little for all else that changes.
    disturbance: f64,
    edits: Edits,
}

impl Remedies<'_> {
    /// The ways to move either end of the line across a leak onto the other, the best first.
    pub(super) fn moves(&self, leak: &Finding, [from, to]: [Point; 2]) -> Vec<Edits> {
        let either_way = [[from, to], [to, from]].map(|gap| self.moves_of_end(leak, gap));
        let mut all: Vec<_> = either_way.into_iter().flatten().flatten().collect();
        all.compact_sort_by(|a, b| {
            a.meeting.cmp(&b.meeting).then(a.disturbance.total_cmp(&b.disturbance))
        });
        all.into_iter().map(|candidate| candidate.edits).collect()
    }

    /// The ways to move the loose end at `from` onto what lies at `to`. `None` if there is no loose
    /// end.
    fn moves_of_end(&self, leak: &Finding, [from, to]: [Point; 2]) -> Option<Vec<Candidate>> {
        let is_at_from = |segment: &&Segment| from.distance_to(segment.ends) <= SAME * self.pixel;
        let (ending, others): (Vec<_>, Vec<_>) =
            leak.evidence.segments.iter().partition(is_at_from);
        let [end, far_end] = self.loose_end(from, &ending)?;
        let curtains = &self.plan.geometry.floors[leak.floor.index()].curtains;
        if curtains.iter().any(|curtain| curtain.ends.contains(&end)) {
            return None;
        }
        let records = ending.iter().map(|segment| self.plan.record_of(segment.role));
        let records = records.collect::<Option<Vec<_>>>()?;
        // Where it is all the same, a wall gives way to a door.
        let for_a_door = f64::from(ending[0].role.is_leaf());
        let mut candidates = Vec::new();
        for (corner @ Corner { at, .. }, meeting) in self.landings(end, to, &others)? {
            let distance = at.distance(end) / self.pixel;
            // A scrap of wall must not be turned round, or shrunk to nothing.
            let keeps_its_shape = at.distance(far_end) > end.distance(far_end) / 2.0
                && (at - far_end).dot(end - far_end) > 0.0;
            if distance > FEW_PIXELS + SAME || !keeps_its_shape {
                continue;
            }
            let sideways = (end - far_end).unit().cross(at - end).abs() / self.pixel;
            let edits = Edits {
                cuts: self.split(corner).into_iter().collect(),
                moves: records.iter().map(|&wall| Move { wall, from: end, to: at }).collect(),
                additions: Vec::new(),
            };
            let disturbance = sideways + distance / 4.0 + for_a_door;
            candidates.push(Candidate { meeting, disturbance, edits });
        }
        Some(candidates)
    }

    /// The end at `point` of the segments that touch it, and the far end of the first of them.
    /// `None` unless they all end there and lead the same way, as one wall and its copies do.
    fn loose_end(&self, point: Point, segments: &[Segment]) -> Option<[Point; 2]> {
        let from_point = |&Segment { ends: [a, b], .. }: &Segment| {
            if a.distance(point) <= b.distance(point) { [a, b] } else { [b, a] }
        };
        let [end, far_end] = from_point(segments.first()?);
        let is_alike = |[own, far]: [Point; 2]| {
            own == end && (far - own).unit().distance((far_end - end).unit()) <= SAME
        };
        let is_loose = end.distance(point) <= SAME * self.pixel
            && segments.iter().map(from_point).all(is_alike);
        is_loose.then_some([end, far_end])
    }

    /// The corners to which `end` could move to meet the `segments` at `foot`.
    fn landings(
        &self,
        end: Point,
        foot: Point,
        segments: &[Segment],
    ) -> Option<Vec<(Corner, Meeting)>> {
        let ends @ [a, b] = nearest_segment(foot, segments)?.ends;
        let unsplit = |at| Corner { at, splits: None };
        let mut landings = vec![(unsplit(nearest(foot, ends)?), Meeting::AtItsEnd)];
        if self.has_whole_pixels {
            for at in self.writable_near(foot) {
                let side = at.side_of(a, b) * end.side_of(a, b);
                if side <= 0.0 {
                    let meeting = if side < 0.0 { Meeting::JustAcross } else { Meeting::OnIt };
                    landings.push((unsplit(at), meeting));
                }
            }
        }
        let ranks = (0..).map(Meeting::AsNewWall);
        landings.extend(self.corners(foot, end, segments)?.into_iter().zip(ranks));
        Some(landings)
    }
}
