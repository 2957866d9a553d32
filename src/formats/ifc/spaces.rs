//! The spaces of a model: their footprints and heights, and which of them is at a point.

use std::collections::BTreeSet;

use super::model::{Class, Model};
use super::omission::Omission;
use super::step::{Decoded, Entity};
use crate::base::error::Result;
use crate::geometry::{Bounds, BoxTree, Point, Polygon};
use crate::plan::Subject;

/// `PredefinedType`, or `InteriorOrExteriorSpace` before IFC4.
const TYPE: usize = 9;

/// A space that is flatter than this, as a mere footprint is, is given the usual height. In metres.
const FLAT: f64 = 0.05;
const USUAL_HEIGHT: f64 = 2.5;

/// A space only groups others, as a flat or a gross floor area does, if they cover this share of it.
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
        let are_groups = (0..spaces.all.len()).map(|index| spaces.is_a_group(model, index));
        let are_groups: Vec<_> = are_groups.collect::<Result<_>>()?;
        let mut rooms = Vec::new();
        for (space, is_a_group) in spaces.all.into_iter().zip(are_groups) {
            if is_a_group {
                let Point { x, y } = space.bounds().centre();
                omissions.push(Omission {
                    at: [x, y, space.bottom].into(),
                    element: space.element,
                    subject: Subject::Space("that other spaces cover".to_owned()),
                    cause: "is covered by other spaces".to_owned(),
                });
            } else {
                rooms.push(space);
            }
        }
        Ok(Self::new(rooms))
    }

    /// Of two copies of a space, the later one counts as a group too.
    fn is_a_group(&self, model: &Model<'_>, index: usize) -> Result<bool> {
        let space = &self.all[index];
        let mut covered = 0.0;
        for near in self.tree.search(space.bounds()) {
            let other = &self.all[near];
            model.spend(10)?;
            let is_within = other.bottom > space.bottom - SAME_HEIGHT
                && other.bottom < space.top.min(space.bottom + SAME_HEIGHT);
            if !is_within || (other.area, near) >= (space.area, index) {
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

    /// The spaces that may be within `reach` of a point and that span a height, in the order of the file.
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
