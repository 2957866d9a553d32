//! Moves a taut path a little off the corners that it touches, and checks that the result crosses
//! no wall. A *stride* is one straight segment of the path.

use std::collections::HashMap;

use super::funnel::{Bend, Corridor};
use crate::base::sort::CompactSort;
use crate::floor::mesh::{HalfEdge, LatticePoint, Mesh, NOISE, Subdivision, TriangleId};
use crate::floor::model::Floor;
use crate::geometry::{Point, Vector};

/// How far a path keeps from corners: a fraction of a door's width or a fraction of the path's mean
/// stride, whichever is less.
#[derive(Clone, Copy)]
pub(crate) struct Clearance {
    of_a_door: f64,
    of_the_mean_stride: f64,
}

/// So close to the corners that the path gets at most about 2% longer.
pub(crate) const TAUT: Clearance = Clearance { of_a_door: 0.15, of_the_mean_stride: 0.012 };

/// Far enough for the eye to see which side of a wall the path is on.
pub(crate) const ROOMY: Clearance = Clearance { of_a_door: 0.3, of_the_mean_stride: 0.25 };

/// At a corner near the map's edge, the clearance is at most this fraction of the distance to that
/// edge, so that the path stays on the map.
const SHARE_OF_THE_MARGIN: f64 = 0.9;

/// Where a stride is blocked, the clearance at its ends is halved, at most this many times.
const MOST_HALVINGS: i32 = 24;

/// A point of the path, `radius` away from `corner` along `outward`.
#[derive(Clone, Copy)]
struct Waypoint {
    corner: LatticePoint,
    outward: LatticePoint,
    radius: f64,
    /// As [`Bend::hand`].
    hand: f64,
}

impl Waypoint {
    /// A waypoint beside a corner, for a path that passes it along `heading`. The waypoint is set a
    /// little ahead, so as not to land on a door that leaves the corner at a right angle to the
    /// path.
    fn beside(corner: LatticePoint, hand: f64, heading: LatticePoint, radius: f64) -> Self {
        Self { corner, outward: heading.left() * -hand + heading * 0.125, radius, hand }
    }

    fn at(self) -> LatticePoint {
        self.corner + self.outward * self.radius
    }
}

/// The waypoints of a path through a corridor, in the plan's coordinates and without the path's two
/// ends. `connection` gives the door or the link that lies on a half-edge, if it may be crossed.
pub(super) fn waypoints<C: PartialEq>(
    floor: &Floor,
    Corridor { first, half_edges: corridor, bends }: &Corridor,
    wanted: Clearance,
    connection: impl Fn(HalfEdge) -> Option<C>,
) -> Vec<Point> {
    let mesh = &floor.plane.faces.mesh;
    let lattice = floor.plane.lattice;
    let length: f64 = bends.windows(2).map(|stride| stride[0].at.distance(stride[1].at)).sum();
    let clearance = (wanted.of_a_door * lattice.detail)
        .min(wanted.of_the_mean_stride * length / (bends.len() - 1) as f64);
    let widths = corridor_widths(mesh, corridor);
    let radius = |corner: LatticePoint| {
        let radius = widths.get(&corner.bits()).map_or(0.0, |width| clearance.min(width / 3.0));
        match floor.map_edge.map(|edge| edge.depth_of(corner)) {
            Some(depth) if depth > NOISE => radius.min(SHARE_OF_THE_MARGIN * depth),
            _ => radius,
        }
    };

    let mut path = around(bends, 0, radius);
    for (index, stride) in bends.windows(2).enumerate() {
        let next = around(bends, index + 1, radius);
        let heading = (stride[1].at - stride[0].at).unit();
        let has_corner = |half_edge: &&HalfEdge| mesh.line(**half_edge).contains(&stride[1].at);
        let end = stride[1].first_crossed
            + corridor[stride[1].first_crossed..].iter().take_while(has_corner).count();
        let corners = corridor[stride[0].first_crossed..end]
            .iter()
            .flat_map(|&half_edge| mesh.line(half_edge).into_iter().zip([-1.0, 1.0]));
        let mut passed: Vec<_> = corners
            .filter(|&(corner, _)| {
                (corner - stride[0].at).dot(heading) > 0.0
                    && (stride[1].at - corner).dot(heading) > 0.0
            })
            .filter(|&(corner, _)| {
                corner.distance_to([stride[0].at, stride[1].at]) < 2.0 * clearance
            })
            .map(|(corner, hand)| Waypoint::beside(corner, hand, heading, radius(corner)))
            .collect();
        passed.compact_sort_by(|a, b| a.corner.dot(heading).total_cmp(&b.corner.dot(heading)));
        dodge(&mut path, &passed, next[0]);
        path.extend(&next[1..]);
    }
    checked(&floor.plane, *first, corridor, path, connection).unwrap_or_else(|| {
        // Fall back on the midpoints of the half-edges crossed, which always make a path, if not a
        // taut one. A half-edge may reach the horizon, so go no farther along it than the path is
        // long.
        let middle = |[a, b]: [LatticePoint; 2]| {
            let (near, far) = if a.length() < b.length() { (a, b) } else { (b, a) };
            lattice.point(near + (far - near).unit() * (a.distance(b) / 2.0).min(length), 0.0)
        };
        corridor.iter().map(|&half_edge| middle(mesh.line(half_edge))).collect()
    })
}

/// The corridor's width at each of its corners: the distance to the nearest vertex or wall across
/// the corridor.
fn corridor_widths(mesh: &Mesh, corridor: &[HalfEdge]) -> HashMap<[u64; 2], f64> {
    let mut widths = HashMap::new();
    let mut narrow = |corner: LatticePoint, width: f64| {
        let known = widths.entry(corner.bits()).or_insert(width);
        *known = width.min(*known);
    };
    for &half_edge in corridor {
        let [right, left] = mesh.line(half_edge);
        narrow(right, right.distance(left));
        narrow(left, right.distance(left));
    }
    for pair in corridor.windows(2) {
        let entry = mesh.twin(pair[0]);
        let exit = pair[1];
        let third = if entry == Some(exit.next()) { exit.next().next() } else { exit.next() };
        let pivot = mesh.corner(third.next().next());
        if mesh.edge(third).is_some() {
            narrow(pivot, pivot.distance_to(mesh.line(third)));
        }
    }
    widths
}

/// The waypoint that stands for a bend, or the two that lead round a sharp one.
fn around(bends: &[Bend], index: usize, radius: impl Fn(LatticePoint) -> f64) -> Vec<Waypoint> {
    let Bend { at, hand, .. } = bends[index];
    if hand == 0.0 {
        return vec![Waypoint { corner: at, outward: LatticePoint::default(), radius: 0.0, hand }];
    }
    let (arriving, leaving) =
        ((at - bends[index - 1].at).unit(), (bends[index + 1].at - at).unit());
    let beside = |heading: LatticePoint| Waypoint::beside(at, hand, heading.unit(), radius(at));
    if arriving.dot(leaving) > -0.1 {
        return vec![beside(arriving + leaving)];
    }
    let halfway = (arriving - leaving).unit().left() * hand;
    vec![beside(arriving + halfway), beside(halfway + leaving)]
}

/// Extends the path to `end`. `passed` has a waypoint for each corner that the stride passes
/// closely. Those that a straight line would cut are added too, the worst first, as in
/// Douglas-Peucker.
fn dodge(path: &mut Vec<Waypoint>, passed: &[Waypoint], end: Waypoint) {
    let mut pending = vec![(passed, end)];
    while let (Some((between, to)), Some(from)) = (pending.pop(), path.last().map(|last| last.at()))
    {
        let heading = (to.at() - from).unit();
        let intrusion =
            |point: &Waypoint| -point.hand * heading.cross(point.at() - from) - point.radius / 2.0;
        let worst = (0..between.len())
            .max_by(|&a, &b| intrusion(&between[a]).total_cmp(&intrusion(&between[b])));
        match worst.filter(|&worst| intrusion(&between[worst]) > 0.0) {
            Some(worst) => {
                pending.extend([(&between[worst + 1..], to), (&between[..worst], between[worst])]);
            }
            None => path.push(to),
        }
    }
}

/// Walks the path through the mesh, with its points rounded as they will be printed. Where a stride
/// meets anything but the corridor's next door or link, both its ends move closer to their corners
/// and the walk backs up.
///
/// Returns the points between the path's two ends, or `None` if a stride stays blocked.
fn checked<C: PartialEq>(
    Subdivision { faces, lattice, .. }: &Subdivision,
    first: TriangleId,
    corridor: &[HalfEdge],
    mut path: Vec<Waypoint>,
    connection: impl Fn(HalfEdge) -> Option<C>,
) -> Option<Vec<Point>> {
    let crossing = |half_edge: HalfEdge| Some((connection(half_edge)?, faces.beside(half_edge)));
    let doors: Vec<_> = corridor.iter().filter_map(|&half_edge| crossing(half_edge)).collect();
    let printed = |point: Waypoint| lattice.point(point.at(), point.radius / 50.0);
    let walked = |point: Waypoint| {
        if point.hand == 0.0 { point.corner } else { lattice.steps(printed(point)) }
    };

    let mut halvings = vec![0; path.len()];
    // For each waypoint reached so far, its triangle and the number of doors before it.
    let mut reached = vec![(first, 0)];
    while reached.len() < path.len() {
        let stride = reached.len() - 1;
        let (triangle, mut passed) = *reached.last()?;
        let arrived = faces.mesh.walk(
            triangle,
            [walked(path[stride]), walked(path[stride + 1])],
            |half_edge| {
                if faces.mesh.edge(half_edge).is_none() {
                    return true;
                }
                passed += 1;
                crossing(half_edge).is_some_and(|crossing| doors.get(passed - 1) == Some(&crossing))
            },
        );
        if let Some(triangle) = arrived {
            reached.push((triangle, passed));
            continue;
        }
        halvings[stride] += 1;
        if halvings[stride] > MOST_HALVINGS {
            return None;
        }
        path[stride..=stride + 1].iter_mut().for_each(|point| point.radius /= 2.0);
        reached.truncate(stride.max(1));
    }
    Some(path[1..path.len() - 1].iter().map(|&point| printed(point)).collect())
}
