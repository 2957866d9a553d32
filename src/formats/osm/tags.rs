//! What an element is, by its tags.

use crate::formats::building::{Enclosure, Entrance, Flight, Part, Passage, Purpose, Shaft, Shape};
use crate::formats::parsed::Unused;
use crate::formats::properties::Properties;
use crate::geometry::Bounds;
use crate::plan::{DoorKind, LinkKind};

pub(super) const UNCLOSED: &str = "rooms whose outlines do not close are left out";

/// A way with the tag `door` is a door if it is shorter than this, in metres.
const LONGEST_DOOR: f64 = 10.0;

/// About how many metres a degree is.
const DEGREE: f64 = 100_000.0;

/// What an element is, by its tags. `None` if it is no part of an indoor plan.
pub(super) fn purpose(tags: &Properties, is_node: bool) -> Option<Purpose> {
    let shaft = shaft(tags);
    if is_node {
        let lift = flight(tags).filter(|flight| flight.kind == LinkKind::Lift);
        let is_on_one_floor = tags.text("level").is_some_and(|level| level.parse::<f64>().is_ok())
            && tags.get("repeat_on").is_none();
        return match (lift, passage(tags)) {
            (Some(lift), door) if door.is_none() || !is_on_one_floor => {
                Some(Purpose::Flight(Flight { door, ..lift }))
            }
            (_, door) => door.map(Purpose::Passage),
        };
    }
    match tags.text("indoor").as_deref() {
        Some("wall" | "column") => Some(Purpose::Wall),
        Some("corridor" | "area") => Some(Purpose::Room(Enclosure::OpenSided, shaft)),
        Some("room") => Some(Purpose::Room(Enclosure::Walled, shaft)),
        _ if shaft.is_some() => Some(Purpose::Room(Enclosure::OpenIfShut, shaft)),
        _ if ["highway", "building"].iter().any(|key| tags.get(key).is_some()) => {
            flight(tags).map(Purpose::Flight)
        }
        _ => passage(tags).map(Purpose::Passage),
    }
}

fn passage(tags: &Properties) -> Option<Passage> {
    let entrance = match tags.text("entrance").map(|value| value.to_lowercase()).as_deref() {
        None if !tags.is("entrance", "true") => Entrance::No,
        Some("no") => Entrance::No,
        Some("exit" | "emergency") => Entrance::ExitOnly,
        _ => Entrance::BothWays,
    };
    let is_locked = tags.is("access", "no") || tags.is("locked", "yes");
    let kind = if is_locked { DoorKind::Locked } else { DoorKind::Plain };
    let door = (!tags.is("door", "no")).then_some(kind);
    let is_passage =
        tags.get("door").is_some() || entrance != Entrance::No || tags.is("indoor", "door");
    is_passage.then_some(Passage { door, entrance, width: tags.width(), thickness: None })
}

fn shaft(tags: &Properties) -> Option<Shaft> {
    if tags.is("room", "elevator") || tags.is("highway", "elevator") {
        Some(Shaft::LIFT)
    } else {
        (tags.is("stairs", "yes") || tags.is("room", "stairs")).then_some(Shaft::STAIRS)
    }
}

/// Steps or a lift that says which floors it is on. A `backward` escalator is given as if its way
/// were reversed.
fn flight(tags: &Properties) -> Option<Flight> {
    tags.get("level")?;
    let kind = shaft(tags).or(tags.is("highway", "steps").then_some(Shaft::STAIRS))?.kind;
    let rises = tags.text("incline").and_then(|incline| match incline.as_str() {
        "up" => Some(true),
        "down" => Some(false),
        slope => Some(slope.trim_end_matches(['%', '°']).parse::<f64>().ok()? > 0.0),
    });
    let is_backward = tags.is("conveying", "backward");
    let is_one_way = is_backward || tags.is("conveying", "forward");
    Some(Flight { kind, rises: rises.map(|rises| rises != is_backward), is_one_way, door: None })
}

fn is_short(shapes: &[Shape]) -> bool {
    let bounds = Bounds::around(shapes.iter().flat_map(Shape::points));
    let is_in_degrees = bounds.low.x.abs() <= 180.0 && bounds.low.y.abs() <= 90.0;
    bounds.longer_side() * if is_in_degrees { DEGREE } else { 1.0 } < LONGEST_DOOR
}

/// The part of a building that an element is. If it is no part of an indoor plan, the part has no
/// shapes. `is_door` says that the user's options mark the element as a door.
pub(in crate::formats) fn part(
    mut shapes: Vec<Shape>,
    tags: &Properties,
    is_door: bool,
    unused: &mut Unused,
) -> Part {
    let is_node = shapes.iter().all(|shape| matches!(shape, Shape::Point(_)));
    let is_outline = shapes.iter().any(|shape| shape.rings().is_some());
    let purpose = match purpose(tags, is_node) {
        Some(own @ Purpose::Passage(Passage { door: Some(_), .. })) if is_door => own,
        _ if is_door => Purpose::Passage(Passage { width: tags.width(), ..Passage::DOOR }),
        Some(Purpose::Passage(_)) if !is_short(&shapes) => return Part::default(),
        Some(Purpose::Room(..)) if !is_outline => {
            let Some(flight) = flight(tags) else {
                unused.count(UNCLOSED);
                return Part::default();
            };
            Purpose::Flight(flight)
        }
        Some(own) => own,
        None => return Part::default(),
    };
    match (purpose, &mut shapes[..]) {
        (Purpose::Flight(_), [Shape::Line(points)]) if tags.is("conveying", "backward") => {
            points.reverse();
        }
        (Purpose::Room(..), _) => shapes.retain(|shape| shape.rings().is_some()),
        _ => {}
    }
    let names = ["name", "ref"].into_iter().filter_map(|key| tags.text(key)).collect();
    let (level, repeat_on) = (tags.level("level"), tags.level("repeat_on"));
    Part { purpose, shapes, names, level, repeat_on, feature: None }
}
