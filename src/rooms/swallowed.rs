//! What the gap or the open ground has swallowed that may have been a room.

use super::areas::Areas;
use crate::words::clipped;

pub(super) fn notes(areas: &Areas) -> Vec<String> {
    let plan = &areas.plan;
    let gap = format!("the gap of {}", plan.measured(plan.gap));
    let mut twins = plan
        .floor_ids()
        .flat_map(|floor| areas.floor(floor).far_twins().map(move |at| (at, floor)));
    let twins = twins.next().map(|(at, floor)| {
        format!(
            "doors that lie side by side within {gap} count as one, as at {}; a smaller --gap keeps the space between them",
            plan.spelled(at, floor)
        )
    });
    let mut labels = plan.labels.iter().zip(&areas.by_label);
    let thin =
        labels.find(|&(label, &area)| areas.floor(label.floor).is_sliver(areas.all[area].region));
    let thin = thin.filter(|_| plan.gap > 0.0).map(|(label, _)| {
        format!(
            "`{}` lies in a space that is narrower than {gap}, and may be shut by it; --gap sets that",
            clipped(&label.name, 60)
        )
    });
    twins.into_iter().chain(thin).chain(courtyard(areas)).collect()
}

fn courtyard(areas: &Areas) -> Option<String> {
    areas.joins.iter().find_map(|&(join, ends)| {
        let (join, [floor, other]) = (&areas.plan.layout.joins[join], ends.map(|end| areas.all[end].floor));
        let at = join.ends[0].point.filter(|_| join.kind.is_none() && floor == other)?;
        Some(format!(
            "a door opens onto ground that is enclosed but is no room, as at {}; that counts as open ground, unless it is drawn as a room",
            areas.plan.spelled(at, floor)
        ))
    })
}
