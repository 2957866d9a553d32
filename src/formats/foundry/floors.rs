//! A scene's floors, and what stands on which.

use std::collections::HashMap;

use serde_json::Value;

use super::heights::{Heights, height};
use super::placeable::Placeable;
use super::scene::Scene;
use super::wall::Wall;
use crate::base::error::Result;
use crate::base::limits::FLOORS;
use crate::base::select::distinct;
use crate::base::sort::CompactSort;
use crate::formats::json::Text;
use crate::plan::{FloorId, Plan};

struct Floor {
    name: Option<String>,
    /// The height of the floor.
    z: f64,
    /// The height of its ceiling, if the scene gives one.
    top: Option<f64>,
}

/// How a scene says which floors a thing is on.
enum Scheme {
    /// One floor, with everything on it.
    Flat,
    /// Version 14: each thing lists its levels by their ids.
    Levels(HashMap<String, FloorId>),
    /// The Wall Height module: each thing has a range of heights.
    Heights,
}

pub(super) struct Floors {
    /// The floors, the lowest first. There is at least one.
    all: Vec<Floor>,
    main: FloorId,
    scheme: Scheme,
}

impl Floors {
    pub(super) fn of(scene: &Scene) -> Result<Self> {
        let floors = if scene.levels.0.len() > 1 {
            Self::of_levels(scene)
        } else if scene.flags["wall-height"]["advancedVision"] != false
            && scene.walls.0.iter().any(|wall| wall.heights.0.bottom.is_some())
        {
            Self::of_heights(scene)
        } else {
            let name = scene.levels.0.first().and_then(|level| level.name.0.clone());
            Self {
                all: vec![Floor { name, z: 0.0, top: None }],
                main: FloorId(0),
                scheme: Scheme::Flat,
            }
        };
        FLOORS.check(floors.all.len()).map(|()| floors)
    }

    fn of_levels(scene: &Scene) -> Self {
        let z = |index: usize| scene.levels.0[index].bottom();
        let mut order: Vec<_> = (0..scene.levels.0.len()).collect();
        order.compact_sort_by(|&a, &b| z(a).total_cmp(&z(b)));
        let mut all = Vec::new();
        let mut by_id = HashMap::new();
        let mut first = FloorId(0);
        for (floor, index) in (0..).map(FloorId).zip(order) {
            let level = &scene.levels.0[index];
            all.push(Floor { name: level.name.0.clone(), z: z(index), top: level.top() });
            if let Some(id) = &level.id.0 {
                by_id.insert(id.clone(), floor);
            }
            if index == 0 {
                first = floor;
            }
        }
        let main =
            scene.initial_level.0.as_ref().and_then(|id| by_id.get(id).copied()).unwrap_or(first);
        Self { all, main, scheme: Scheme::Levels(by_id) }
    }

    fn of_heights(scene: &Scene) -> Self {
        let listed = scene.flags["levels"]["sceneLevels"].as_array().into_iter().flatten();
        let entry = |entry: &Value| {
            let name = Text::from(entry[2].clone()).0;
            Some(Floor { name, z: height(&entry[0])?, top: height(&entry[1]) })
        };
        let mut all: Vec<_> = listed.filter_map(entry).collect();
        if all.is_empty() {
            let heights = || scene.walls.0.iter().map(|wall| wall.heights.0);
            let ground = heights().any(|heights| heights.contains(0.0)).then_some(0.0);
            all.extend(
                heights().filter_map(|heights| heights.bottom).chain(ground).map(|z| Floor {
                    name: None,
                    z,
                    top: None,
                }),
            );
        }
        // Entries that share a bottom are one floor, which has the first of their names.
        all.compact_sort_by(|a, b| {
            a.z.total_cmp(&b.z).then(b.name.is_some().cmp(&a.name.is_some()))
        });
        all.dedup_by_key(|floor| floor.z.to_bits());
        let main = all.iter().position(|floor| floor.z >= 0.0).unwrap_or(all.len() - 1);
        Self { all, main: FloorId(main as u32), scheme: Scheme::Heights }
    }

    /// An empty plan with these floors. A floor with no name is named by its height, and a name
    /// that is already taken gets a number: `Roof (2)`.
    pub(super) fn plan(&self) -> Result<Plan> {
        if matches!(self.scheme, Scheme::Flat) && self.all[0].name.is_none() {
            return Ok(Plan::new());
        }
        let name = |floor: &Floor| floor.name.clone().unwrap_or_else(|| floor.z.to_string());
        Plan::with_floors(&distinct(self.all.iter().map(name)), self.main)
    }

    /// The id of a floor's level, in a scene of version 14.
    pub(super) fn level_id(&self, floor: FloorId) -> Option<&str> {
        let Scheme::Levels(by_id) = &self.scheme else { return None };
        by_id.iter().find(|&(_, &own)| own == floor).map(|(id, _)| id.as_str())
    }

    /// The floor of the level with this id, or else the main floor.
    pub(super) fn of_level(&self, id: Option<&str>) -> FloorId {
        let Scheme::Levels(by_id) = &self.scheme else { return self.main };
        id.and_then(|id| by_id.get(id).copied()).unwrap_or(self.main)
    }

    pub(super) fn z(&self, floor: FloorId) -> f64 {
        self.all[floor.index()].z
    }

    pub(super) fn count(&self) -> usize {
        self.all.len()
    }

    pub(super) fn where_height(&self, is_meant: impl Fn(f64) -> bool) -> Vec<FloorId> {
        (0..)
            .map(FloorId)
            .zip(&self.all)
            .filter(|(_, floor)| is_meant(floor.z))
            .map(|(id, _)| id)
            .collect()
    }

    /// The floor that is exactly at a height.
    fn at(&self, z: f64) -> Option<FloorId> {
        self.where_height(|own| own.to_bits() == z.to_bits()).first().copied()
    }

    /// Where a token that keeps its height arrives: on the floor at that height, or else on the
    /// main one.
    pub(super) fn level_with(&self, z: f64) -> FloorId {
        if self.z(self.main).to_bits() == z.to_bits() {
            return self.main;
        }
        self.at(z).unwrap_or(self.main)
    }

    /// The floor at a height, or else the highest floor below it. A height far above that floor's
    /// ceiling is on none. One that is 1 above still counts, since the Levels module adds 1 to a
    /// drawing's top, and authors often give stairs the top of the floor that they lead to.
    pub(super) fn holding(&self, z: f64) -> Option<FloorId> {
        let mut below = self.where_height(|own| own <= z).into_iter();
        let has_room =
            |floor: &FloorId| self.all[floor.index()].top.is_none_or(|top| z <= top + 1.0);
        self.at(z).or_else(|| below.rfind(has_room))
    }

    /// The highest floor at or below a height, or else the lowest. With no height, the main one.
    fn at_or_below(&self, z: Option<f64>) -> FloorId {
        z.map_or(self.main, |z| {
            self.where_height(|own| own <= z).last().copied().unwrap_or(FloorId(0))
        })
    }

    /// The floors of a thing: its `levels` in version 14, or `by_height` under Wall Height. A thing
    /// that lists no levels, or is in a flat scene, is on every floor.
    fn of_levels_or(
        &self,
        levels: &[Text],
        by_height: impl FnOnce() -> Vec<FloorId>,
    ) -> Vec<FloorId> {
        match &self.scheme {
            Scheme::Levels(by_id) if !levels.is_empty() => {
                let mut floors: Vec<_> =
                    levels.iter().filter_map(|id| by_id.get(id.0.as_ref()?).copied()).collect();
                floors.compact_sort();
                floors.dedup();
                floors
            }
            Scheme::Heights => by_height(),
            _ => self.where_height(|_| true),
        }
    }

    pub(super) fn of_wall(&self, wall: &Wall) -> Vec<FloorId> {
        self.of_levels_or(&wall.levels.0, || self.where_height(|z| wall.heights.0.contains(z)))
    }

    pub(super) fn of_label(&self, label: &Placeable) -> Vec<FloorId> {
        self.of_levels_or(&label.levels.0, || vec![self.at_or_below(label.heights().bottom)])
    }

    /// The floors of a region, a drawing or a tile. Under Wall Height, they are the floor that its
    /// bottom stands on, and every higher floor below its top.
    pub(super) fn of_shape(&self, levels: &[Text], heights: Heights) -> Vec<FloorId> {
        self.of_levels_or(levels, || {
            let bottom = heights.bottom.map(|bottom| self.z(self.at_or_below(Some(bottom))));
            let spanned = self.where_height(|z| Heights { bottom, ..heights }.contains(z));
            if spanned.is_empty() { vec![self.at_or_below(heights.bottom)] } else { spanned }
        })
    }
}
