//! Closes a leak with a new wall.

use super::corners::{Remedies, SAME};
use crate::check::Finding;
use crate::formats::{Addition, Edits};
use crate::geometry::{Point, Vector};
use crate::plan::{FloorId, FloorPlan, Segment};

impl Remedies<'_> {
    /// A new wall for each choice of a corner at either end of a leak.
    pub(super) fn new_walls(&self, leak: &Finding, [from, to]: [Point; 2]) -> Option<Vec<Edits>> {
        let touching = &leak.evidence.segments;
        // The new wall copies the properties of a segment that touches the leak: a wall rather than
        // a door, and if possible the one at `from`, which is the leak's loose end.
        let order = |segment: &&Segment| {
            (segment.role.is_leaf(), from.distance_to(segment.ends) > SAME * self.pixel)
        };
        let model = touching.iter().min_by_key(order)?;
        let like = self.plan.record_of(model.role)?;
        let floors = self.leaking_floors(leak, model);
        let mut remedies = Vec::new();
        for start in self.corners(from, to, touching)? {
            for end in self.corners(to, from, touching)? {
                let mut edits = Edits::default();
                edits.cuts.extend([start, end].into_iter().filter_map(|corner| self.split(corner)));
                if start.at != end.at {
                    edits.additions.push(Addition {
                        ends: [start.at, end.at],
                        like,
                        floors: floors.clone(),
                    });
                }
                remedies.push(edits);
            }
        }
        Some(remedies)
    }

    /// The floors that have this same leak, or `None` if all the floors of `model` do. On another
    /// floor the gap may hold a window or a door, or be part of a wide passage.
    fn leaking_floors(&self, leak: &Finding, model: &Segment) -> Option<Vec<FloorId>> {
        let all = &self.plan.geometry.floors;
        if all.len() == 1 {
            return None;
        }
        let reach = leak.width? / 4.0;
        let leaks_too = |floor: &FloorId| {
            let FloorPlan { segments, curtains, .. } = &all[floor.index()];
            let mut drawn = segments.iter().chain(curtains);
            *floor == leak.floor
                || (leak.evidence.segments.iter().all(|side| segments.contains(side))
                    && drawn.all(|other| leak.at.distance_to(other.ends) > reach))
        };
        let of_model =
            self.plan.floor_ids().filter(|floor| all[floor.index()].segments.contains(model));
        let (leaking, others): (Vec<_>, Vec<_>) = of_model.partition(leaks_too);
        (!others.is_empty()).then_some(leaking)
    }
}
