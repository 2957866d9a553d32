//! What is drawn on each floor, sorted into rooms, walls, passages and names.

use std::collections::HashMap;

use super::floors::Floors;
use super::model::{Building, Enclosure, Entrance, Part, Passage, Purpose, Shape};
use super::scale::Sizes;
use super::storey::{Backing, Room, Wall};
use crate::base::error::Result;
use crate::base::limits::{NAMES, SEGMENTS};
use crate::base::sort::CompactSort;
use crate::base::union_find::UnionFind;
use crate::geometry::{Point, Polygon, Vector};
use crate::plan::{FloorId, LeafId, RecordId, Role};

/// One shape of a door or an open boundary, before it is fitted into a wall.
#[derive(Clone, Copy)]
pub(super) struct DrawnPassage<'a> {
    pub(super) shape: &'a Shape,
    pub(super) passage: Passage,
    pub(super) role: Role,
    pub(super) record: RecordId,
}

/// One floor as its file draws it, before any wall is cut.
#[derive(Default)]
pub(super) struct DrawnFloor<'a> {
    pub(super) rooms: Vec<Room>,
    pub(super) walls: Vec<Wall>,
    pub(super) passages: Vec<DrawnPassage<'a>>,
    pub(super) names: Vec<(&'a str, Point)>,
}

impl DrawnFloor<'_> {
    /// Whether the floor has only bare lines for walls and lines for doors, and no entrance. Such a
    /// floor is already a plan.
    pub(super) fn has_only_lines(&self) -> bool {
        let is_line = |DrawnPassage { shape, passage, .. }: &DrawnPassage<'_>| {
            passage.door.is_some()
                && passage.entrance == Entrance::No
                && matches!(shape, Shape::Line(_))
                && shape.rings().is_none()
        };
        self.passages.iter().all(is_line)
            && self.walls.iter().all(|wall| wall.backing == Backing::Nothing)
    }
}

pub(super) struct DrawnFloors<'a> {
    pub(super) by_floor: Vec<DrawnFloor<'a>>,
    /// The part that each door leaf came from.
    pub(super) leaves: Vec<RecordId>,
    /// How many doors have no shape, and how many rooms have no area.
    pub(super) shapeless: usize,
    sizes: Sizes,
    /// Running counts. `polygons` numbers the polygons, and the other two are held against the
    /// limits.
    polygons: usize,
    corners: usize,
    names: usize,
}

impl<'a> DrawnFloors<'a> {
    pub(super) fn of(building: &'a Building, floors: &Floors, sizes: Sizes) -> Result<Self> {
        let parts = &building.parts;
        let by_corner =
            if building.is_osm { floors_by_corner(parts, floors) } else { HashMap::new() };
        let by_floor = std::iter::repeat_with(DrawnFloor::default).take(floors.count()).collect();
        let mut all = Self {
            by_floor,
            leaves: Vec::new(),
            shapeless: 0,
            sizes,
            polygons: 0,
            corners: 0,
            names: 0,
        };
        let mut extra_doors = Vec::new();
        for (record, part) in RecordId::all(parts.len()).zip(parts) {
            let main = [floors.main];
            let mut own = floors.meant_by(part.level.as_deref());
            if let Some((at, passage)) = floorless_node(part)
                && let Some(of_outlines) = by_corner.get(&at)
                // An entrance at the foot of a stairwell is no way out of the upper floors.
                && (passage.entrance == Entrance::No || !of_outlines.contains(&floors.main))
            {
                own = of_outlines;
            }
            let own = if own.is_empty() { &main } else { own };
            let copies = floors.repeats(part);
            let copies: Vec<_> =
                copies.chunks(1).filter(|copy| own.binary_search(&copy[0]).is_err()).collect();
            all.count(part, own.len() + copies.len())?;
            if let Purpose::Passage(passage) = part.purpose {
                all.shapeless += usize::from(passage.door.is_some() && part.shapes.is_empty());
                let on = [own, &copies.concat()].concat();
                let mut doors = separate_doors(&part.shapes).into_iter();
                all.add_passage(passage, record, &doors.next().unwrap_or_default(), &on);
                extra_doors.extend(doors.map(|shapes| (passage, record, shapes, on.clone())));
            } else if !matches!(part.purpose, Purpose::Flight(_)) {
                for on in std::iter::once(own).chain(copies) {
                    all.add(part, record, on);
                }
            }
        }
        // A feature's second and later doors are numbered last, so that they do not shift the ids
        // of the doors that follow them in the file.
        for (passage, record, shapes, on) in extra_doors {
            all.add_passage(passage, record, &shapes, &on);
        }
        Ok(all)
    }

    /// Counts a part once for each of its floors, and fails past the limits before any copy is
    /// made.
    fn count(&mut self, part: &Part, floors: usize) -> Result<()> {
        let lines = || part.shapes.iter().flat_map(Shape::lines);
        let is_passage = matches!(part.purpose, Purpose::Passage(_));
        let segments = |line: &[Point]| {
            line.windows(2).filter(|two| two[0] != two[1]).count().max(is_passage.into())
        };
        self.corners += floors * lines().map(segments).sum::<usize>();
        self.names += floors * part.names.len() * part.shapes.len();
        SEGMENTS.check(self.corners).and(NAMES.check(self.names))
    }

    fn add_passage(
        &mut self,
        passage: Passage,
        record: RecordId,
        shapes: &[&'a Shape],
        on: &[FloorId],
    ) {
        let role = if passage.door.is_some() {
            self.leaves.push(record);
            Role::Leaf(LeafId(self.leaves.len() as u32 - 1))
        } else {
            Role::Open(record)
        };
        for floor in on {
            self.by_floor[floor.index()]
                .passages
                .extend(shapes.iter().map(|&shape| DrawnPassage { shape, passage, role, record }));
        }
    }

    /// Adds a part that is no passage to the floors `on`, as rooms, solid walls, bare lines or
    /// names.
    fn add(&mut self, part: &'a Part, record: RecordId, on: &[FloorId]) {
        let polygon = |shape: &Shape| Polygon::new(shape.rings()?.to_vec());
        let polygons: Vec<_> = part.shapes.iter().map(polygon).collect();
        let largest = polygons.iter().flatten().map(|polygon| polygon.area).fold(0.0, f64::max);
        let is_outlined = part.shapes.iter().all(|shape| matches!(shape, Shape::Polygon(_)));
        if matches!(part.purpose, Purpose::Room(..)) && is_outlined && largest <= 0.0 {
            self.shapeless += 1;
        }
        let mut is_named = false;
        for (shape, polygon) in part.shapes.iter().zip(polygons) {
            let has_names = polygon.as_ref().is_some_and(|own| own.area >= largest) && !is_named;
            is_named |= has_names;
            self.polygons += usize::from(polygon.is_some());
            for floor in on {
                let drawn = &mut self.by_floor[floor.index()];
                let wall = |backing| move |ends| Wall { ends, role: Role::Wall(record), backing };
                match (shape, &polygon, part.purpose) {
                    (Shape::Point(at), ..) => {
                        drawn.names.extend(part.names.iter().map(|name| (name.as_str(), *at)));
                    }
                    (_, Some(outline), Purpose::Room(enclosure, shaft))
                        if enclosure != Enclosure::Guessed
                            || matches!(shape, Shape::Polygon(_)) =>
                    {
                        drawn.walls.extend(
                            outline.edges().map(wall(Backing::Room(drawn.rooms.len() as u32))),
                        );
                        let outline = outline.clone();
                        let identity = self.polygons;
                        drawn.rooms.push(Room {
                            outline,
                            record,
                            enclosure,
                            shaft,
                            identity,
                            is_named: has_names,
                        });
                    }
                    (_, Some(outline), purpose) if is_solid(outline, purpose, self.sizes) => {
                        drawn.walls.extend(
                            outline.edges().map(wall(Backing::Solid(self.polygons as u32))),
                        );
                    }
                    _ => {
                        let edges = shape.edges().filter(|[from, to]| from != to);
                        drawn.walls.extend(edges.map(wall(Backing::Nothing)));
                    }
                }
            }
        }
    }
}

/// The bits of a point's coordinates.
type Key = [u64; 2];

/// The point of a passage that is a node, and says nothing of its floors.
fn floorless_node(part: &Part) -> Option<(Key, Passage)> {
    match (&part.shapes[..], part.purpose, &part.level) {
        (&[Shape::Point(at)], Purpose::Passage(passage), None) => Some((at.bits(), passage)),
        _ => None,
    }
}

/// For each [floorless node](floorless_node), the floors of the outlines that have a corner there.
fn floors_by_corner(parts: &[Part], floors: &Floors) -> HashMap<Key, Vec<FloorId>> {
    let nodes = parts.iter().filter_map(floorless_node);
    let mut found: HashMap<_, _> = nodes.map(|(at, _)| (at, Vec::new())).collect();
    for part in
        parts.iter().filter(|part| matches!(part.purpose, Purpose::Room(..) | Purpose::Wall))
    {
        for corner in part.shapes.iter().flat_map(Shape::points) {
            if let Some(known) = found.get_mut(&corner.bits()) {
                let own = floors.all_of(part);
                known.extend(if own.is_empty() { vec![floors.main] } else { own });
                known.compact_sort();
                known.dedup();
            }
        }
    }
    found
}

/// Whether a polygon is a thick wall. One that is marked as a wall, or has holes, may be as thick
/// as any wall. Any other might be a closet, so it must be thinner than a slit.
fn is_solid(outline: &Polygon, purpose: Purpose, sizes: Sizes) -> bool {
    let is_marked = purpose == Purpose::Wall || outline.rings.len() > 1;
    outline.thickness() < if is_marked { sizes.thickest_wall(sizes.door) } else { sizes.slit() }
}

/// Groups the shapes of a feature into doors. Shapes that share an end are one door.
fn separate_doors(shapes: &[Shape]) -> Vec<Vec<&Shape>> {
    if let [only] = shapes {
        return vec![vec![only]];
    }
    let mut doors = UnionFind::new(shapes.len());
    let mut first_at = HashMap::new();
    for (part, shape) in (0..).zip(shapes) {
        for end in shape.lines().flat_map(|line| [line.first(), line.last()]).flatten() {
            doors.join(part, *first_at.entry(end.bits()).or_insert(part));
        }
    }
    doors.grouped(shapes)
}
