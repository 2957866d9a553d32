//! Floors, links, one-way walls and the edge.

use fewdoors::{Avoid, DoorKind, FloorId, LinkKind, Place, Plan};

use crate::checks::{checked_path, look_at, rooms, walk};

/// Between any two places, a route has as many doors as the count says, whatever is avoided.
pub fn floors(bytes: &[u8]) {
    let Some((&[options], records)) = bytes.split_first_chunk() else { return };
    let mut plan =
        Plan::with_floors(&["cellar", "ground", "loft"], FloorId(1)).expect("they differ");
    let point = |byte: u8| [f64::from(byte & 7), f64::from(byte >> 3 & 7)];
    let floor = |byte: u8| FloorId(u32::from(byte >> 6) % 3);
    let place = |byte: u8| {
        Place::at(point(byte).map(|value| value + 0.37)).expect("it is in range").on(floor(byte))
    };
    let mut places = vec![Place::OUTSIDE];
    let mut add = |&[sort, a, b]: &[u8; 3]| -> fewdoors::Result<()> {
        plan.on_floor(floor(a))?.set_gap(f64::from(options % 2) * 0.15)?;
        match sort % 12 {
            0 | 1 => _ = plan.add_door(point(a), point(b), DoorKind::ALL[usize::from(sort % 2)])?,
            2 => _ = plan.add_one_way_wall(point(a), point(b))?,
            3 => _ = plan.add_link(LinkKind::Stairs, place(a), place(b))?,
            4 => _ = plan.add_one_way_link(LinkKind::Teleport, place(a), place(b))?,
            5 => _ = plan.set_edge(point(a), point(b))?,
            6 => places.extend([place(a), place(b)]),
            _ => _ = plan.add_wall(point(a), point(b))?,
        }
        Ok(())
    };
    records.as_chunks().0.iter().take(48).for_each(|record| drop(add(record)));
    let Some(mut rooms) = rooms(&plan) else { return };
    let kinds = [
        Avoid::Kind(DoorKind::Secret),
        Avoid::Link(LinkKind::Stairs),
        Avoid::Link(LinkKind::OneWay),
    ];
    let avoided: Vec<_> =
        (1..).zip(kinds).filter(|(bit, _)| options >> bit & 1 == 1).map(|(_, kind)| kind).collect();
    rooms.avoid(&avoided).expect("no door is named");
    look_at(&rooms);
    for pair in places.windows(2).take(8) {
        checked_path(&rooms, pair[0], pair[1]);
    }
    walk(&mut rooms);
}
