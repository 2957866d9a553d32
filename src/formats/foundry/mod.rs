//! Foundry VTT scenes, and the packs and modules that hold them.

mod art;
mod floors;
mod heights;
mod links;
mod manifest;
mod pack;
mod region;
mod scene;
mod store;
mod wall;
mod write;

pub(super) use art::art;
use floors::Floors;
pub(super) use manifest::Manifest;
pub(super) use pack::scenes;
use scene::{Edge, Scene};
pub(super) use store::Store;
use wall::Wall;
pub(super) use write::write;

use super::json::Document;
use super::reading::{Reading, TABLETOP_GAP, Unused};
use crate::error::Result;
use crate::limits::NAMES;
use crate::plan::{Gauge, Plan, RecordId, Records, Role};

pub(super) fn read(document: &Document) -> Result<Reading> {
    let scene: Scene = document.parse()?;
    let (floors, mut unused) = (Floors::of(&scene)?, Unused::default());
    let mut plan = Plan {
        gap: TABLETOP_GAP * scene.cell(),
        unit: "pixels",
        y_down: true,
        records: Records {
            all: scene.walls.0.iter().map(Wall::record).collect(),
            ..Records::in_list("walls")
        },
        gauge: Some(Gauge { cell: scene.cell(), pixel: 1.0 }),
        walls_block_doors: true,
        ..floors.plan()?
    };
    add_walls(&mut plan, &scene, &floors, &mut unused)?;
    add_names(&mut plan, &scene, &floors)?;
    links::add(&mut plan, &scene, &floors, &mut unused)?;
    plan.on_floor(plan.main)?;

    let mut notes = unused.notes();
    match scene.edge() {
        Edge::To(corner) => _ = plan.set_edge([0.0, 0.0], corner)?,
        Edge::Unknown => notes.push("the edge of a hex grid with padding is not known, so a wall that runs to it is walked round".into()),
        Edge::None => {}
    }
    Ok(Reading { plan, notes })
}

fn add_walls(plan: &mut Plan, scene: &Scene, floors: &Floors, unused: &mut Unused) -> Result<()> {
    for (record, wall) in (0..).map(RecordId).zip(&scene.walls.0) {
        if !wall.blocks_movement() {
            for floor in floors.of_wall(wall) {
                plan.on_floor(floor)?.add_curtain(wall.ends(), record)?;
            }
            continue;
        }
        plan.leaf_records.extend(wall.door().map(|_| record));
        let role = match wall.door() {
            Some(kinds) => plan.add_leaf(kinds, None),
            None if wall.is_one_way() => Role::OneWay(record),
            None => Role::Wall(record),
        };
        plan.one_way_walls += usize::from(wall.is_one_way());
        let ends = wall.ends();
        if ends[0] == ends[1] {
            continue;
        }
        let stands_on = floors.of_wall(wall);
        if stands_on.is_empty() {
            unused.count("walls and doors that stand on none of the floors are left out");
        }
        stands_on.into_iter().try_for_each(|floor| plan.on_floor(floor)?.add_line(&ends, role))?;
    }
    Ok(())
}

fn add_names(plan: &mut Plan, scene: &Scene, floors: &Floors) -> Result<()> {
    for label in scene.notes.0.iter().chain(&scene.drawings.0) {
        let (Some(name), Some(bounds)) = (label.text(), label.bounds()) else { continue };
        for floor in floors.of_label(label) {
            NAMES.check(plan.labels.len() + 1)?;
            plan.on_floor(floor)?.add_name(&name, bounds.centre())?;
        }
    }
    Ok(())
}
