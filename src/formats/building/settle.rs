//! Settles what some parts are, where that depends on the rest of the plan.

use super::model::{Building, Enclosure, Part, Purpose, Shape};
use super::scale::Sizes;
use crate::geometry::{Bounds, BoxTree, Vector};

/// A plan draws its walls if they are at least this fraction as long as its footprints.
const ENOUGH_WALLS: f64 = 0.5;

impl Building {
    /// The length of the lines of all the wanted parts.
    fn length(&self, is_wanted: fn(Purpose) -> bool) -> f64 {
        let shapes =
            self.parts.iter().filter(|part| is_wanted(part.purpose)).flat_map(|part| &part.shapes);
        shapes.flat_map(Shape::edges).map(|[from, to]| from.distance(to)).sum()
    }

    /// Leaves out the footprints if the plan draws its walls, and otherwise takes them for any
    /// other outlines. Returns how many were left out.
    pub(super) fn settle_footprints(&mut self) -> usize {
        let footprints = self.length(|purpose| purpose == Purpose::Footprint);
        let draws_walls = footprints > 0.0
            && self.length(|purpose| matches!(purpose, Purpose::Wall | Purpose::Unknown))
                >= ENOUGH_WALLS * footprints;
        let mut count = 0;
        for part in self.parts.iter_mut().filter(|part| part.purpose == Purpose::Footprint) {
            if draws_walls {
                part.shapes.clear();
                count += 1;
            } else if !part.names.is_empty() {
                part.purpose = Purpose::Room(Enclosure::Guessed, None);
            }
        }
        count
    }

    /// A point that is tagged both as a lift and as a door is the door, if it lies on the outline
    /// of a lift.
    pub(super) fn settle_lift_doors(&mut self, sizes: Sizes) {
        let is_shaft = |part: &&Part| matches!(part.purpose, Purpose::Room(_, Some(_)));
        let shapes = self.parts.iter().filter(is_shaft).flat_map(|part| &part.shapes);
        let edges: Vec<_> = shapes.flat_map(Shape::edges).collect();
        let tree = BoxTree::new(edges.iter().map(|&edge| Bounds::around(edge)));
        for part in &mut self.parts {
            if let (Purpose::Flight(flight), &[Shape::Point(at)]) = (part.purpose, &part.shapes[..])
                && let Some(door) = flight.door
            {
                let near = tree.meeting(Bounds::around([at]).grown(sizes.reach()));
                if near.into_iter().any(|edge| at.distance_to(edges[edge]) <= sizes.reach()) {
                    part.purpose = Purpose::Passage(door);
                }
            }
        }
    }
}
