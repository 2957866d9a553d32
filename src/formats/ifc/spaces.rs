//! The spaces of a model: their footprints and heights, and which of them is at a point.

use std::collections::BTreeSet;

use super::model::{Class, Model};
use super::omission::Omission;
use super::step::{Decoded, Entity};
use crate::base::error::Result;
use crate::base::sort::CompactSort;
use crate::geometry::{Bounds, BoxTree, Point, Polygon};
use crate::plan::Subject;

/// `PredefinedType`, or `InteriorOrExteriorSpace` before IFC4.
const TYPE: usize = 9;

/// A space that is flatter than this, as a mere footprint is, is given the usual height. In metres.
const FLAT: f64 = 0.05;
const USUAL_HEIGHT: f64 = 2.5;

/// A space that is lower than this is a plenum or a crawl space. In metres.
const LOWEST: f64 = 0.999;

/// A space only groups others, as a flat or a gross floor area does, if they cover this share of
/// it.
const COVERED: f64 = 0.7;

/// Spaces are at one height if their bottoms differ by less than this, in metres.
const SAME_HEIGHT: f64 = 1.0;

pub(super) struct Space<'a> {
    pub(super) element: Entity<'a>,
    /// Never empty.
    pub(super) polygons: Vec<Polygon>,
    pub(super) area: f64,
    pub(super) bottom: f64,
    pub(super) top: f64,
    /// The floor that it stands on.
    pub(super) floor: usize,
    /// The floors on which a door or an opening leads into it, and those on which stairs end in it.
    pub(super) door_floors: BTreeSet<usize>,
    pub(super) stair_floors: BTreeSet<usize>,
}

impl<'a> Space<'a> {
    /// `None` if it covers no ground.
    fn read(model: &Model<'a>, element: &Entity<'a>) -> Decoded<Option<Self>> {
        let body = model
            .bodies
            .body(element)
            .and_then(|mut body| body.unread.take().map_or(Ok(body), Err));
        let body = match body {
            Ok(body) if !body.corners().is_empty() => body,
            lacking => {
                let outline = model.bodies.first_of(element, &["footprint"]).ok();
                outline.filter(|outline| !outline.corners().is_empty()).map_or(lacking, Ok)?
            }
        };
        let polygons = body.footprint(element)?;
        let [bottom, top] = body.heights();
        Ok((!polygons.is_empty()).then(|| Self {
            element: element.clone(),
            area: polygons.iter().map(|polygon| polygon.area).sum(),
            polygons,
            bottom,
            top: if top - bottom < FLAT { bottom + USUAL_HEIGHT } else { top },
            floor: 0,
            door_floors: BTreeSet::new(),
            stair_floors: BTreeSet::new(),
        }))
    }

    pub(super) fn bounds(&self) -> Bounds {
        Bounds::around(self.polygons.iter().flat_map(|own| [own.bounds.low, own.bounds.high]))
    }

    pub(super) fn holds(&self, point: Point) -> bool {
        self.polygons.iter().any(|polygon| polygon.holds(point))
    }

    pub(super) fn edges(&self) -> impl Iterator<Item = [Point; 2]> {
        self.polygons.iter().flat_map(Polygon::edges)
    }

    /// Its own floor, and those on which something leads into it.
    pub(super) fn floors(&self) -> BTreeSet<usize> {
        self.door_floors.iter().chain(&self.stair_floors).copied().chain([self.floor]).collect()
    }

    /// Whether the model says that it is out of doors, as a terrace is.
    pub(super) fn is_external(&self) -> bool {
        self.element.get(TYPE).is("EXTERNAL")
    }

    fn corner_count(&self) -> usize {
        self.polygons.iter().flat_map(|polygon| &polygon.rings).map(Vec::len).sum()
    }
}

pub(super) struct Spaces<'a> {
    /// In the order of the file.
    pub(super) all: Vec<Space<'a>>,
    tree: BoxTree,
}

impl<'a> Spaces<'a> {
    fn new(all: Vec<Space<'a>>) -> Self {
        Self { tree: BoxTree::new(all.iter().map(Space::bounds)), all }
    }

    pub(super) fn read(model: &Model<'a>, omissions: &mut Vec<Omission<'a>>) -> Result<Self> {
        let mut all = Vec::new();
        for element in model.all(Class::Space)? {
            match Space::read(model, &element) {
                Ok(Some(space)) => all.push(space),
                failed => {
                    omissions.push(Omission::of_body(model, element, failed.err(), Subject::Space));
                }
            }
        }
        model.check_work()?;
        let spaces = Self::new(all);
        let causes = spaces.why_no_rooms(model)?;
        let mut rooms = Vec::new();
        for (space, cause) in spaces.all.into_iter().zip(causes) {
            let Some([counted, cause]) = cause else {
                rooms.push(space);
                continue;
            };
            let Point { x, y } = space.bounds().centre();
            omissions.push(Omission {
                at: [x, y, space.bottom].into(),
                element: space.element,
                subject: Subject::Space(counted.to_owned()),
                cause: cause.to_owned(),
            });
        }
        Ok(Self::new(rooms))
    }

    /// For each space that is no room, the words for a count of such spaces, and for the one.
    fn why_no_rooms(&self, model: &Model<'_>) -> Result<Vec<Option<[&'static str; 2]>>> {
        let is_low = |space: &Space<'_>| space.top - space.bottom < LOWEST;
        let is_gross = |space: &Space<'_>| space.element.get(TYPE).is("GFA");
        // A model that has nothing better is read as it is.
        let has_rooms = self.all.iter().any(|space| !is_low(space) && !is_gross(space));
        let mut order: Vec<_> = (0..self.all.len()).collect();
        order.compact_sort_by(|&a, &b| self.all[a].area.total_cmp(&self.all[b].area));
        let mut causes = vec![None; order.len()];
        let mut are_rooms = vec![false; order.len()];
        for index in order {
            let space = &self.all[index];
            if has_rooms && is_low(space) {
                causes[index] = Some(["too low to enter", "is under 1 m high"]);
            } else if has_rooms && is_gross(space) {
                causes[index] = Some(["of gross floor area", "is a gross floor area"]);
            } else if self.is_covered(model, space, &are_rooms)? {
                causes[index] = Some(["that other spaces cover", "is covered by other spaces"]);
            } else {
                are_rooms[index] = true;
            }
        }
        Ok(causes)
    }

    /// Whether most of a space lies under those spaces at its height that `are_rooms`.
    fn is_covered(&self, model: &Model<'_>, space: &Space<'_>, are_rooms: &[bool]) -> Result<bool> {
        let mut covered = 0.0;
        for near in self.tree.search(space.bounds()) {
            let other = &self.all[near];
            model.spend(10)?;
            let shares_its_height = (other.bottom - space.bottom).abs() < SAME_HEIGHT
                && other.top.min(space.top) > other.bottom.max(space.bottom) + FLAT;
            if !are_rooms[near] || !shares_its_height {
                continue;
            }
            for own in &space.polygons {
                for theirs in &other.polygons {
                    model.spend(10 * (1 + own.pairs_of_edges(theirs)))?;
                    covered += own.overlap(theirs);
                }
            }
            if covered >= COVERED * space.area {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The spaces that may be within `reach` of a point and that span a height, in the order of the
    /// file.
    pub(super) fn near(
        &self,
        model: &Model<'_>,
        point: Point,
        reach: f64,
        z: f64,
    ) -> Result<Vec<usize>> {
        let mut found = self.tree.meeting(Bounds::around([point]).grown(reach));
        model.spend(10 * found.len())?;
        found.retain(|&index| (self.all[index].bottom..=self.all[index].top).contains(&z));
        model.spend(found.iter().map(|&index| 10 * self.all[index].corner_count()).sum())?;
        Ok(found)
    }

    /// The smallest space that holds a point at a height.
    pub(super) fn at(&self, model: &Model<'_>, point: Point, z: f64) -> Result<Option<usize>> {
        let holding = self.near(model, point, 0.0, z)?.into_iter();
        let holding = holding.filter(|&index| self.all[index].holds(point));
        Ok(holding.min_by(|&a, &b| self.all[a].area.total_cmp(&self.all[b].area)))
    }
}
