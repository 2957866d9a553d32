//! How large a metre is in a file, and the sizes that follow from it.

use serde_json::Value;

use super::crs::{crs_code, is_in_feet, is_true_to_scale};
use super::model::{Part, Passage, Purpose, Shape};
use crate::base::sort::CompactSort;
use crate::geometry::{Bounds, Point, Vector, median};
use crate::plan::{FOOT, Ruler};

/// A plan is in longitude and latitude if its coordinates are in range, and its median door (or
/// else its median wall) is shorter than this.
const GEOGRAPHIC_DETAIL: f64 = 0.001;

/// The same, where the plan's `crs` says that it is in degrees. That alone is not enough, since a
/// GIS says so of any layer that has no other system.
const STATED_GEOGRAPHIC_DETAIL: f64 = 0.01;

/// The width of a door whose file gives none, in metres.
const DOOR: f64 = 0.9;
/// The side of a typical room, in metres.
const ROOM: f64 = 4.0;

/// A plan whose median door, or else whose median wall, is in this range is in metres.
const METRIC_DOORS: std::ops::Range<f64> = 0.5..2.5;
const METRIC_WALLS: std::ops::Range<f64> = 0.5..20.0;

/// The lengths that a building's tolerances come from, in its own units.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sizes {
    metre: f64,
    /// The width of the median door.
    pub(super) door: f64,
}

impl Sizes {
    /// A metre is known if the parts `are_in_metres`, and in a `crs` in feet. Otherwise it is
    /// guessed from the doors, or else from the walls. A plan with another `crs` is in metres
    /// unless its doors show otherwise.
    pub(super) fn of(parts: &[Part], are_in_metres: bool, crs: Option<&Value>) -> Self {
        // If fewer than half of the doors have a width, those are likely to be the unusual ones,
        // and say nothing of the scale.
        let widths: Vec<_> = door_widths(parts).collect();
        let known = || widths.iter().copied().flatten();
        let are_usual = 2 * known().count() >= widths.len();
        let metre = match median(known()).filter(|_| are_usual) {
            _ if are_in_metres => 1.0,
            _ if crs.is_some_and(is_in_feet) => FOOT.recip(),
            Some(door) if METRIC_DOORS.contains(&door) => 1.0,
            Some(door) => door / DOOR,
            None if crs.is_some() => 1.0,
            None => {
                let walls = shapes(parts).filter(|(passage, _)| passage.is_none());
                let size =
                    median(walls.flat_map(|(_, shape)| walls_of(shape)).filter(|&size| size > 0.0));
                size.filter(|size| !METRIC_WALLS.contains(size)).map_or(1.0, |size| size / ROOM)
            }
        };
        let door = median(widths.iter().map(|width| width.unwrap_or(DOOR * metre)));
        Self { metre, door: door.unwrap_or(DOOR * metre) }
    }

    /// The ruler of a plan whose `crs` gives its unit. Web Mercator gives none, since its metres
    /// stretch with the latitude; nor does a system in metres that the doors contradict.
    pub(super) fn ruler(self, crs: Option<&Value>) -> Option<Ruler> {
        let crs = crs?;
        if is_in_feet(crs) {
            return Some(Ruler::new("feet", 1.0));
        }
        let is_in_metres = is_true_to_scale(crs) && self.metre.total_cmp(&1.0).is_eq();
        is_in_metres.then(|| Ruler::new("metres", 1.0))
    }

    pub(super) fn metres(self, count: f64) -> f64 {
        count * self.metre
    }

    /// The width of a passage that is drawn as a point.
    pub(super) fn width_of(self, passage: Passage) -> f64 {
        passage.width.map_or(DOOR * self.metre, |width| width.max(self.door / 3.0))
    }

    /// A distance below this is a drawing error.
    pub(super) fn gap(self) -> f64 {
        self.door / 10.0
    }

    /// A distance below this is floating-point error.
    pub(super) fn noise(self) -> f64 {
        self.door * 1e-6
    }

    /// How far a door may lie off its wall.
    pub(super) fn reach(self) -> f64 {
        0.2 * self.metre
    }

    /// Ground between two rooms that is narrower than this is the inside of a wall.
    pub(super) fn slit(self) -> f64 {
        0.6 * self.metre
    }

    /// Outlines that are within this of each other touch.
    pub(super) fn touch(self) -> f64 {
        0.02 * self.metre
    }

    /// The thickest wall that a passage of this width can pass through, plus a little for rounding.
    /// Widths over two metres count as two, since a gateway or an arcade is wide without standing
    /// in a thicker wall.
    pub(super) fn thickest_wall(self, width: f64) -> f64 {
        (1.5 * width.min(2.0 * self.metre)).max(self.slit()) + self.touch()
    }
}

/// Drops each door's `width` that cannot be in the plan's own units, such as 900 in a plan in
/// metres. Returns how many were dropped.
pub(super) fn drop_implausible_widths(parts: &mut [Part]) -> usize {
    let has_width =
        |part: &Part| matches!(part.purpose, Purpose::Passage(Passage { width: Some(_), .. }));
    if !parts.iter().any(has_width) {
        return 0;
    }
    let rooms = parts
        .iter()
        .filter(|part| matches!(part.purpose, Purpose::Room(..)))
        .flat_map(|part| &part.shapes);
    let plausible = median(rooms.map(span).filter(|&size| size > 0.0)).map_or_else(
        || {
            let whole =
                Bounds::around(shapes(parts).flat_map(|(_, shape)| shape.points())).longer_side();
            whole / 5000.0..whole
        },
        |room| room / 200.0..room * 5.0,
    );
    let mut count = 0;
    for part in parts {
        if let Purpose::Passage(passage) = &mut part.purpose
            && matches!(part.shapes[..], [Shape::Point(_), ..])
        {
            count +=
                usize::from(passage.width.take_if(|width| !plausible.contains(width)).is_some());
        }
    }
    count
}

/// In a plan in feet, converts the `width` of doors if their median can only be in metres.
pub(super) fn convert_metric_widths(parts: &mut [Part], crs: Option<&Value>) {
    let widths = parts.iter_mut().filter_map(|part| match &mut part.purpose {
        Purpose::Passage(passage) => passage.width.as_mut(),
        _ => None,
    });
    if crs.is_some_and(is_in_feet) {
        let widths: Vec<_> = widths.collect();
        if median(widths.iter().map(|width| **width)).is_some_and(|width| width < 2.0) {
            for width in widths {
                *width /= FOOT;
            }
        }
    }
}

fn shapes(parts: &[Part]) -> impl Iterator<Item = (Option<Passage>, &Shape)> {
    parts.iter().flat_map(|part| {
        let passage =
            if let Purpose::Passage(passage) = part.purpose { Some(passage) } else { None };
        part.shapes.iter().map(move |shape| (passage, shape))
    })
}

/// The longest side of an outline, or the length of a line.
fn span(shape: &Shape) -> f64 {
    let lengths = shape.edges().map(|[from, to]| from.distance(to));
    if shape.rings().is_some() { lengths.fold(0.0, f64::max) } else { lengths.sum() }
}

/// The lengths of the walls that a shape stands for. A ring has one for every four sharp corners,
/// so that one polygon of all the walls counts as much as its rooms would.
fn walls_of(shape: &Shape) -> Vec<f64> {
    let Some(rings) = shape.rings() else { return vec![span(shape)] };
    let longest_sides = |ring: &Vec<Point>| {
        let is_sharp =
            |three: &&[Point]| (three[1] - three[0]).unit().dot((three[2] - three[1]).unit()) < 0.5;
        let mut sides: Vec<_> = ring.windows(2).map(|two| two[0].distance(two[1])).collect();
        sides.compact_sort_by(|a, b| b.total_cmp(a));
        sides.truncate((ring.windows(3).filter(is_sharp).count() / 4).max(1));
        sides
    };
    rings.iter().flat_map(longest_sides).collect()
}

/// The width of each door: as it is drawn, or else as its file gives it, or else `None`.
fn door_widths(parts: &[Part]) -> impl Iterator<Item = Option<f64>> {
    shapes(parts).filter_map(|(passage, shape)| {
        let passage = passage.filter(|passage| passage.door.is_some())?;
        let drawn = span(shape).max(Bounds::around(shape.points()).longer_side());
        Some(if drawn > 0.0 { Some(drawn) } else { passage.width })
    })
}

/// The metres in a step of 1 in x and in y, if the parts are in longitude and latitude.
pub(super) fn geographic(parts: &[Part], crs: Option<&Value>) -> Option<Point> {
    let lines = |are_doors: bool| {
        let is_wanted = move |passage: Option<Passage>| {
            passage.is_some_and(|passage| passage.door.is_some()) == are_doors
        };
        shapes(parts).filter(move |&(passage, shape)| {
            is_wanted(passage) && !matches!(shape, Shape::Point(_))
        })
    };
    let points = || lines(false).chain(lines(true)).flat_map(|(_, shape)| shape.points());
    if points().any(|point| point.x.abs() > 180.0 || point.y.abs() > 90.0) {
        return None;
    }
    let Bounds { low, high } = Bounds::around(points());
    let walls = || {
        let edges = lines(false).flat_map(|(_, shape)| shape.edges());
        median(edges.map(|[from, to]| from.distance(to)).filter(|&length| length > 0.0))
    };
    let doors = lines(true).map(|(_, shape)| span(shape)).filter(|&length| length > 0.0);
    let detail = median(doors).or_else(walls)?;
    let is_stated = crs.and_then(crs_code) == Some("4326");
    let most = if is_stated { STATED_GEOGRAPHIC_DETAIL } else { GEOGRAPHIC_DETAIL };
    (detail < most).then(|| metres_per_degree(f64::midpoint(low.y, high.y)))
}

/// The metres in a degree of longitude and in one of latitude, on the WGS 84 ellipsoid.
fn metres_per_degree(latitude: f64) -> Point {
    const RADIUS: f64 = 6_378_137.0;
    const ECCENTRICITY_SQUARED: f64 = 0.006_694_379_990_14;
    let (sin, cos) = latitude.to_radians().sin_cos();
    // Both radii of curvature are divided by a power of this.
    let divisor = 1.0 - ECCENTRICITY_SQUARED * sin * sin;
    Point::new(cos.max(1e-6), (1.0 - ECCENTRICITY_SQUARED) / divisor)
        * (RADIUS.to_radians() / divisor.sqrt())
}
