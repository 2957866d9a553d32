//! From random segments to a checked route.

use fewdoors::{DoorKind, Place, Plan, Point};

use crate::checks::{checked_path, look_at, rooms, walk};

/// Segments that nearly meet in every way give a route that crosses no wall away from a door.
pub fn segments(bytes: &[u8]) {
    const MISSES: [f64; 8] = [0.0, 0.0, 1e-14, 1e-11, 6e-11, 1e-8, 0.01, 0.1];
    let Some((&[gap, angle, far], rest)) = bytes.split_first_chunk() else { return };
    let gap = [0.0, 1e-9, 0.15, 1.5][usize::from(gap % 4)];
    let ((sin, cos), shift) = (f64::from(angle).sin_cos(), [0.0, 5e6][usize::from(far % 2)]);
    let moved = |x: f64, y: f64| Point::new(x * cos - y * sin + shift, x * sin + y * cos - shift);
    let coordinate = |byte: u8| {
        f64::from(byte & 7) + MISSES[usize::from(byte >> 3 & 7)] * (f64::from(byte >> 6) - 1.5)
    };

    let (mut plan, mut walls, mut doors) = (Plan::new(), Vec::new(), Vec::new());
    plan.set_gap(gap).expect("the gap is in range");
    for &[x0, y0, x1, y1, sort] in rest.as_chunks().0.iter().take(40) {
        let [from, to] = [(x0, y0), (x1, y1)].map(|(x, y)| moved(coordinate(x), coordinate(y)));
        if sort % 4 == 0 {
            plan.add_door(from, to, DoorKind::Plain).expect("the door is in range");
            doors.push([from, to]);
        } else {
            plan.add_wall(from, to).expect("the wall is in range");
            walls.push([from, to]);
        }
    }
    let Some(mut rooms) = rooms(&plan) else { return };
    look_at(&rooms);
    let places = [(-1.3, 3.1), (2.4137, 3.3719), (5.6271, 1.4193), (4.5813, 5.7391)];
    let places = places.map(|(x, y)| Place::at(moved(x, y)).expect("the place is in range"));
    for path in places.windows(2).filter_map(|pair| checked_path(&rooms, pair[0], pair[1])) {
        let met = |lines: &[[Point; 2]]| -> Vec<Point> {
            path.windows(2)
                .flat_map(|leg| lines.iter().filter_map(|&line| crossing([leg[0], leg[1]], line)))
                .collect()
        };
        for point in met(&walls) {
            assert!(
                doors.iter().any(|&door| distance(point, door) <= gap + 1e-6),
                "a wall is crossed at {point}"
            );
        }
    }
    walk(&mut rooms);
}

/// Where two segments cross by more than rounding.
fn crossing(first: [Point; 2], second: [Point; 2]) -> Option<Point> {
    let parted = |[a, b]: [Point; 2], ends: [Point; 2]| {
        let length = (b.x - a.x).hypot(b.y - a.y);
        let [p, q] =
            ends.map(|end| ((b.x - a.x) * (end.y - a.y) - (b.y - a.y) * (end.x - a.x)) / length);
        (p.min(q) < -1e-6 && p.max(q) > 1e-6).then(|| ends[0] + (ends[1] - ends[0]) * (p / (p - q)))
    };
    parted(first, second).and(parted(second, first))
}

fn distance(point: Point, [a, b]: [Point; 2]) -> f64 {
    let (along, offset) = (b - a, point - a);
    let share = (offset.x * along.x + offset.y * along.y)
        / (along.x * along.x + along.y * along.y).max(1e-300);
    let miss = offset - along * share.clamp(0.0, 1.0);
    miss.x.hypot(miss.y)
}
