//! The floors of a model: the storeys that have spaces, by their heights.

use super::model::{Class, Model, NAME};
use super::spaces::Space;
use super::step::EntityId;
use crate::base::error::Result;
use crate::base::limits::{FLOORS, IFC_NESTING};
use crate::base::select::distinct;
use crate::base::sort::{CompactSort, grouped_by_key};
use crate::base::words::short;

const ELEVATION: usize = 9;

// All in metres.

/// Storeys whose heights differ by less than this are one floor.
const SAME_FLOOR: f64 = 0.5;
/// A space stands on a floor if its bottom is within this of the floor's height.
const TOLERANCE: f64 = 0.75;
/// A space that is taller than this may start below its lowest floor, as a lift does in its pit.
const TALL: f64 = 4.0;
/// A space is looked for so far above a floor.
pub(super) const CHEST: f64 = 1.2;
/// The floor that is nearest to the height 0 is the ground floor, if it is within this.
const NEAR_THE_GROUND: f64 = 2.0;

struct Floor {
    name: Option<String>,
    /// The median of its spaces' bottoms. What a storey says of its own height is often null or
    /// wrong.
    height: f64,
    /// The height that its storey states, above the building's ground floor.
    elevation: Option<f64>,
    spaces: usize,
}

/// From the lowest up. Never empty.
pub(super) struct Storeys(Vec<Floor>);

impl Storeys {
    /// Finds the floors of one space or more, and puts each space on its floor.
    pub(super) fn of(model: &Model<'_>, spaces: &mut [Space<'_>]) -> Result<Self> {
        let storeys: Vec<_> = spaces.iter().map(|space| storey_of(model, space)).collect();
        let bottoms =
            storeys.iter().zip(&*spaces).filter_map(|(id, own)| Some(((*id)?, own.bottom)));
        let mut stated = Vec::new();
        let mut heights = Vec::new();
        for (id, mut bottoms) in grouped_by_key(bottoms.collect()) {
            let Some(storey) = model.entity(id) else { continue };
            bottoms.compact_sort_by(f64::total_cmp);
            let height = bottoms[(bottoms.len() - 1) / 2];
            heights.push((id, height));
            stated.push(Floor {
                name: storey.get(NAME).string(),
                height,
                elevation: model.bodies.length(storey.get(ELEVATION)),
                spaces: bottoms.len(),
            });
        }
        // Of the storeys that are one floor, the one with the most spaces names it.
        stated.compact_sort_by_key(|floor| std::cmp::Reverse(floor.spaces));
        let mut all = Self(Vec::new());
        for floor in stated {
            if all.within(SAME_FLOOR, floor.height).is_none() {
                all.add(floor)?;
            }
        }
        let mut standing = Vec::new();
        for (space, storey) in spaces.iter().zip(storeys) {
            let own = storey.and_then(|id| heights.binary_search_by_key(&id, |own| own.0).ok());
            standing.push(all.height_for(space, own.map(|index| heights[index].1))?);
        }
        for (space, height) in spaces.iter_mut().zip(standing) {
            space.floor = all.nearest(height);
        }
        Ok(all)
    }

    fn add(&mut self, floor: Floor) -> Result<()> {
        self.0.insert(self.0.partition_point(|other| other.height < floor.height), floor);
        FLOORS.check(self.0.len())
    }

    /// The height of the floor that a space stands on: its storey's, or else another that is near
    /// its bottom, or else the lowest that a tall space reaches. Failing those, it gets a floor of
    /// its own.
    fn height_for(&mut self, space: &Space<'_>, storey: Option<f64>) -> Result<f64> {
        let own = storey.filter(|height| (height - space.bottom).abs() <= TOLERANCE);
        let near = || self.within(TOLERANCE, space.bottom).map(|floor| self.height(floor));
        let reached = || self.heights().find(|z| (space.bottom..=space.top - CHEST).contains(z));
        if let Some(height) =
            own.or_else(near).or_else(|| reached().filter(|_| space.top - space.bottom > TALL))
        {
            return Ok(height);
        }
        self.add(Floor { name: None, height: space.bottom, elevation: None, spaces: 0 })?;
        Ok(space.bottom)
    }

    pub(super) fn count(&self) -> usize {
        self.0.len()
    }

    pub(super) fn height(&self, floor: usize) -> f64 {
        self.0[floor].height
    }

    pub(super) fn heights(&self) -> impl Iterator<Item = f64> {
        self.0.iter().map(|floor| floor.height)
    }

    pub(super) fn nearest(&self, z: f64) -> usize {
        let above = self.0.partition_point(|floor| floor.height < z);
        let is_nearer = |floor: &Floor| above == 0 || floor.height - z < z - self.height(above - 1);
        if self.0.get(above).is_some_and(is_nearer) { above } else { above.saturating_sub(1) }
    }

    /// The nearest floor, if it is within `reach` of a height.
    pub(super) fn within(&self, reach: f64, z: f64) -> Option<usize> {
        let floor = self.nearest(z);
        ((self.0.get(floor)?.height - z).abs() < reach).then_some(floor)
    }

    /// The highest floor that is at most [`SAME_FLOOR`] above a height, or else the lowest floor.
    pub(super) fn under(&self, z: f64) -> usize {
        self.0.partition_point(|floor| floor.height <= z + SAME_FLOOR).saturating_sub(1)
    }

    /// The floor that is nearest to the height 0, unless all are far from it.
    pub(super) fn ground(&self) -> Option<usize> {
        let off = |floor: usize| {
            let Floor { height, elevation, .. } = self.0[floor];
            [elevation.unwrap_or(height).abs(), height.abs()]
        };
        let nearest = (0..self.count()).reduce(|a, b| if off(b) < off(a) { b } else { a });
        nearest.filter(|&floor| self.count() == 1 || off(floor)[0] <= NEAR_THE_GROUND)
    }

    /// A floor with no name is named by its height. A `;` separates floors in a list, so it becomes
    /// `,`.
    pub(super) fn names(&self) -> Vec<String> {
        distinct(self.0.iter().map(|floor| match &floor.name {
            Some(name) => name.replace(';', ","),
            None => format!("{} m", short((floor.height * 100.0).round() / 100.0 + 0.0)),
        }))
    }
}

/// A space may be a part of another space, or be contained in its storey in place of aggregated.
fn storey_of(model: &Model<'_>, space: &Space<'_>) -> Option<EntityId> {
    let parent = |id: &EntityId| model.relations.parents.get(id).copied();
    let mut ancestors = std::iter::successors(Some(space.element.id()), parent).take(IFC_NESTING);
    ancestors.find(|&id| model.class(id) == Some(Class::Storey))
}
