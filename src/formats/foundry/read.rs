//! From a scene to its plan.

use super::floors::Floors;
use super::links::{self, Extent, Member, Pads, Tagged};
use super::placeable::Placeable;
use super::scene::{Edge, Scene};
use super::wall::Wall;
use super::{art, pack, write};
use crate::base::error::Result;
use crate::base::limits::NAMES;
use crate::base::note::NoteKind;
use crate::base::spelling::{OptionName, Spelling};
use crate::formats::draft::Editor;
use crate::formats::entry::Parsed;
use crate::formats::in_module::{InModule, Journal, SceneLinks, Unfollowed};
use crate::formats::json::Document;
use crate::formats::json_map::JsonReader;
use crate::formats::parsed::{ParsedPlan, TABLETOP_GAP, Unused};
use crate::plan::{Gauge, Plan, RecordId, Records, Role, Units};

pub(in crate::formats) static READER: JsonReader = JsonReader {
    maps: pack::scenes,
    parse: |map, options| read(&map[0], options.spelling, &options.module).map(Parsed::from),
    editor: Some(&EDITOR),
};

pub(super) static EDITOR: Editor =
    Editor { read, write: write::write, art: art::art, has_whole_pixels: true };

pub(super) fn read(
    document: &Document,
    spelling: Spelling,
    module: &InModule,
) -> Result<ParsedPlan> {
    let scene: Scene = document.parse()?;
    let floors = Floors::of(&scene)?;
    let mut unused = Unused::new(spelling);
    let gauge = Gauge { cell: scene.cell(), pixel: 1.0 };
    let mut plan = floors.plan()?;
    plan.gap = TABLETOP_GAP * scene.cell();
    plan.units = Units { name: "pixels", y_down: true, gauge: Some(gauge), ..Units::default() };
    plan.units.ruler = scene.ruler();
    plan.source.records = Records {
        all: scene.walls.0.iter().map(Wall::record).collect(),
        ..Records::in_list("walls")
    };
    plan.source.walls_block_doors = true;
    add_walls(&mut plan, &scene, &floors, &mut unused)?;
    add_names(&mut plan, &scene, &floors, &module.journal)?;
    // A fix that takes away the last wall of a floor takes away that floor, and the links with it.
    let links = match module.links.as_deref().filter(|links| links.floors == floors.count()) {
        Some(links) => links.clone(),
        None => own_links(Pads { scene: &scene, floors: &floors, tagged: &Tagged::of(document) }),
    };
    add_links(&mut plan, links, &mut unused)?;
    plan.on_floor(plan.geometry.main)?;

    let mut notes = unused.notes();
    if scene.stated_cell().is_none() {
        plan.units.is_cell_assumed = true;
        notes.push(NoteKind::Assumed.note(format!(
            "the scene has no `grid` size, so a cell is taken to be {} pixels",
            scene.cell()
        )));
    }
    match scene.edge() {
        Edge::To(corner) => _ = plan.set_edge([0.0, 0.0], corner)?,
        Edge::Unknown => notes.push(NoteKind::Assumed.note(
            "the edge of a hex grid from before version 10 is not known, so a wall that runs to it is walked round",
        )),
        Edge::None => {}
    }
    Ok(ParsedPlan { plan, notes })
}

fn add_walls(plan: &mut Plan, scene: &Scene, floors: &Floors, unused: &mut Unused) -> Result<()> {
    for (record, wall) in (0..).map(RecordId).zip(&scene.walls.0) {
        if !wall.blocks_movement() {
            for floor in floors.of_wall(wall) {
                plan.on_floor(floor)?.add_curtain(wall.ends(), record)?;
            }
            continue;
        }
        if wall.door().is_some() {
            plan.source.leaf_records.push(record);
        }
        let role = match wall.door() {
            Some(kinds) => plan.add_leaf(kinds, None),
            None if wall.is_one_way() => Role::OneWay(record),
            None => Role::Wall(record),
        };
        plan.source.one_way_walls += usize::from(wall.is_one_way());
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

fn add_names(plan: &mut Plan, scene: &Scene, floors: &Floors, journal: &Journal) -> Result<()> {
    let drawings =
        scene.drawings.0.iter().filter(|drawing| !links::is_multilevel_teleport(drawing));
    let own_names = scene.notes.0.iter().chain(drawings).map(|label| (label, label.text()));
    // These come last, so that a room is called by what is written in it.
    let blank_notes = scene.notes.0.iter().filter(|note| note.text().is_none());
    let journal_names = blank_notes.map(|note| (note, name_in_journal(note, journal)));
    for (label, name) in own_names.chain(journal_names) {
        let (Some(name), Some(bounds)) = (name, label.bounds()) else { continue };
        for floor in floors.of_label(label) {
            NAMES.check(plan.places.labels.len() + 1)?;
            plan.on_floor(floor)?.add_name(&name, bounds.centre())?;
        }
    }
    Ok(())
}

/// The name of a note's page, or else of its entry.
fn name_in_journal(note: &Placeable, journal: &Journal) -> Option<String> {
    let entry = note.entry_id.0.as_ref()?;
    let page = note.page_id.0.as_ref().and_then(|page| journal.get(&format!("{entry}.{page}")));
    page.or_else(|| journal.get(entry)).cloned()
}

/// The links of a scene that is read by itself.
fn own_links(pads: Pads<'_>) -> SceneLinks {
    let member = Member {
        id: pads.scene.id.0.as_deref(),
        name: None,
        path: "",
        holder: None,
        pads: Some(pads),
    };
    links::link(&[member], Extent::LoneScene).pop().flatten().unwrap_or_default()
}

fn add_links(plan: &mut Plan, found: SceneLinks, unused: &mut Unused) -> Result<()> {
    if let Some(limit) = found.excess {
        return Err(limit.exceeded());
    }
    plan.links = found.links;
    let computed = format!(
        "scripts, macros and other things that might move a token are not followed ({} joins two places)",
        unused.spelling.of(OptionName::Link)
    );
    for cause in found.unfollowed {
        unused.count(match cause {
            Unfollowed::OutOfLoneScene => "teleports to other scenes are not followed",
            Unfollowed::ToAbsentScene => "teleports to missing or unreadable scenes are not followed",
            Unfollowed::ToNowhere => "stairs and teleports whose other end is missing are not followed",
            Unfollowed::Computed => &computed,
            Unfollowed::OddShape => {
                "shapes of stairs and teleports that are incomplete or of an unknown type are left out"
            }
        });
    }
    Ok(())
}
