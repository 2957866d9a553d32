//! Puts the finished floors of a building together as a plan.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::assumptions::Assumptions;
use super::doorways::Contested;
use super::drawn_floor::DrawnFloors;
use super::finish::FinishedFloor;
use super::flights::{Flights, Joint, Stop};
use super::floors::Floors;
use super::model::{Building, Part, Passage, Purpose, Shape};
use super::scale::{self, Sizes};
use super::sites::Sites;
use crate::base::error::Result;
use crate::base::note::Note;
use crate::base::parallel;
use crate::base::sort::CompactSort;
use crate::geometry::{Bounds, Point, Vector, rounded};
use crate::plan::{
    Anchor, BuildingFacts, FloorId, LeafWidth, LinkKind, Place, Plan, PlanLink, Record, RecordId,
    Records, Rival, Role, SameRoom, Segment, Space, Stray, Survey,
};

impl Building {
    /// The building's plan, and notes on what was assumed.
    pub(crate) fn into_plan(mut self) -> Result<(Plan, Vec<Note>)> {
        let dropped_footprints = self.settle_footprints();
        let floors = Floors::of(&self)?;
        let mut plan = if floors.names.is_empty() {
            Plan::new()
        } else {
            Plan::with_floors(&floors.names, floors.main)?
        };
        let is_modelled = self.modelled.is_some();
        let geographic = scale::geographic(&self.parts, self.crs.as_ref()).filter(|_| !is_modelled);
        if let Some(scale) = geographic {
            plan.units.scale = scale;
            let shapes = self.parts.iter_mut().flat_map(|part| &mut part.shapes);
            shapes.for_each(|shape| shape.move_points(|point| point.scaled(scale)));
        }
        scale::convert_metric_widths(&mut self.parts, self.crs.as_ref());
        let dropped_widths = scale::drop_implausible_widths(&mut self.parts);
        let is_in_metres = is_modelled || geographic.is_some();
        let sizes = Sizes::of(&self.parts, is_in_metres, self.crs.as_ref());
        if is_in_metres {
            plan.units.name = "metres";
        } else {
            plan.units.ruler = sizes.ruler(self.crs.as_ref());
        }
        self.settle_lift_doors(sizes);
        let DrawnFloors { by_floor, leaves, shapeless, .. } =
            DrawnFloors::of(&self, &floors, sizes)?;
        let finished = parallel::map(by_floor.into_iter().enumerate(), |(floor, drawn)| {
            drawn.finish(sizes, &self, floor, floor == floors.main.index())
        });
        let finished: Vec<_> = finished.into_iter().collect::<Result<_>>()?;

        let mut assembly =
            Assembly { plan, facts: BuildingFacts::default(), building: &self, sizes };
        assembly.add_leaves(leaves);
        assembly.add_strays(&finished);
        let mut joints = Flights::new(&finished, &floors).joints(&self)?;
        assembly.join_rooms_to_themselves(&finished, &mut joints.all);
        for joint in joints.all {
            assembly.add_link(joint)?;
        }
        let assumptions = Assumptions {
            dropped_footprints,
            dropped_widths,
            // A model lists what it leaves out, one by one.
            shapeless: if is_modelled { 0 } else { shapeless },
            idle_flights: joints.idle_flights,
            outdoor_flights: joints.outdoor_flights,
            undirected_exits: finished.iter().map(|floor| floor.doors.undirected_exits).sum(),
            named_floors: if self.is_osm { floors.words() } else { &[] },
        };
        let campus = Sites::of(&finished, floors.main, sizes);
        for (floor, finished) in (0..).map(FloorId).zip(finished) {
            assembly.add_floor(
                floor,
                finished,
                campus.as_ref().filter(|_| floor != floors.main),
            )?;
        }
        let Assembly { mut plan, mut facts, .. } = assembly;
        let has_open_boundary =
            || plan.segments().any(|segment| matches!(segment.role, Role::Open(_)));
        plan.gap = plan
            .door_length()
            .or_else(|| has_open_boundary().then_some(sizes.door))
            .map_or(0.0, |door| door / 10.0);
        plan.units.crs = self.crs;
        facts.omissions = self.modelled.map(|modelled| modelled.omissions).unwrap_or_default();
        plan.source.records = records(&self.parts);
        let features = RecordId::all(self.parts.len()).zip(&mut self.parts);
        let features = features
            .filter(|(_, part)| matches!(part.purpose, Purpose::Room(..) | Purpose::Passage(_)));
        facts.features =
            features.filter_map(|(record, part)| Some((record, part.feature.take()?))).collect();
        parallel::discard(self.parts);
        facts.survey = Some(Survey {
            inferred_links: joints.inferred,
            touch: sizes.touch(),
            door: sizes.door,
        });
        plan.building = Arc::new(facts);
        Ok((plan, assumptions.notes()))
    }
}

/// A record for each part, up to the last part that has an id.
fn records(parts: &[Part]) -> Records {
    let id = |part: &Part| part.feature.as_ref()?.id_text();
    let with_ids = parts.iter().rposition(|part| id(part).is_some()).map_or(0, |last| last + 1);
    let all = parts[..with_ids].iter().map(|part| Record { id: id(part), ..Record::default() });
    Records { all: all.collect(), ..Records::in_list("features") }
}

struct Assembly<'a> {
    plan: Plan,
    facts: BuildingFacts,
    building: &'a Building,
    sizes: Sizes,
}

impl Assembly<'_> {
    /// Converts a point from units of length to the file's own coordinates.
    fn file_point(&self, point: Point) -> Point {
        Point::new(point.x / self.plan.units.scale.x, point.y / self.plan.units.scale.y)
    }

    /// Like `file_point`, but rounded to few decimals, for a point that is shown and need not be
    /// exact.
    fn rounded_file_point(&self, point: Point) -> Point {
        let Point { x, y } = self.file_point(point);
        let slack = self.sizes.touch() / 4.0;
        Point::new(
            rounded(x, slack / self.plan.units.scale.x),
            rounded(y, slack / self.plan.units.scale.y),
        )
    }

    fn place(&self, point: Point, floor: usize) -> Place {
        self.plan.place(Some(self.rounded_file_point(point)), FloorId(floor as u32))
    }

    fn add_leaves(&mut self, leaves: Vec<RecordId>) {
        for part in leaves.iter().map(|&record| &self.building.parts[record]) {
            let passage =
                if let Purpose::Passage(passage) = part.purpose { passage } else { Passage::OPEN };
            self.plan.add_leaf(passage.door, part.names.first().cloned());
            let is_measured = self.building.modelled.is_some() && passage.width.is_some();
            if is_measured || part.shapes.iter().any(Shape::is_a_point) {
                let stated = passage.width.map(|width| LeafWidth::Stated(width as f32));
                self.plan.set_leaf_width(stated.unwrap_or(LeafWidth::Assumed));
            }
        }
        self.plan.source.leaf_records = leaves;
    }

    /// Lists the passages that fit no wall. One that is on several floors is listed only if it fits
    /// on none of them.
    fn add_strays(&mut self, floors: &[FinishedFloor<'_>]) {
        let mut strays = BTreeMap::new();
        for (floor, finished) in (0..).map(FloorId).zip(floors) {
            for &(drawn, fits) in &finished.doors.passages {
                let stray = strays.entry(drawn.role).or_insert_with(|| {
                    let at = self.rounded_file_point(Bounds::around(drawn.shape.points()).centre());
                    Some(Stray { record: drawn.record, floor, at })
                });
                if fits {
                    *stray = None;
                }
            }
        }
        self.facts.strays = strays.into_values().flatten().collect();
    }

    /// Joins each room that is on several floors to itself, floor by floor. Where modelled stairs
    /// do so, they are taken out of `joints`, and give the link its ends and its length.
    fn join_rooms_to_themselves(
        &mut self,
        finished: &[FinishedFloor<'_>],
        joints: &mut Vec<Joint>,
    ) {
        let identity = |stop: Stop| Some(finished[stop.floor].storey.rooms[stop.room?].identity);
        let mut stairs = HashMap::new();
        joints.retain(|&Joint { stops: stops @ [foot, top], length, .. }| {
            let room =
                identity(foot).filter(|&room| length.is_some() && identity(top) == Some(room));
            let room = room.filter(|_| foot.floor + 1 == top.floor);
            room.is_none_or(|room| {
                stairs.entry((room, top.floor)).or_insert((stops, length)).0 != stops
            })
        });
        let mut below = HashMap::new();
        for (floor, finished) in finished.iter().enumerate() {
            for (room, at) in finished.rooms() {
                let here = self.place(at, floor);
                let Some(there) = below.insert(room.identity, here) else { continue };
                let kind = Some(room.shaft.map_or(LinkKind::Stairs, |shaft| shaft.kind));
                let mut link =
                    SameRoom { ends: [there, here], kind, length: None, needs_open_ground: false };
                if let Some(&(stops, length)) = stairs.get(&(room.identity, floor)) {
                    link.ends = stops.map(|stop| self.place(stop.at, stop.floor));
                    link.length = length;
                }
                self.facts.same_rooms.push(link);
            }
        }
    }

    fn add_link(&mut self, Joint { kind, stops, is_one_way, length }: Joint) -> Result<()> {
        let ends = stops.map(|stop| Anchor::Place(self.place(stop.at, stop.floor)));
        self.plan.push_link(PlanLink { kind, name: None, ends, is_one_way, length })
    }

    /// Fences off each site that has a door on a floor, but for one, which keeps the floor's open
    /// ground. Returns a place in the yard of each of them.
    fn fence_sites(
        &mut self,
        floor: FloorId,
        finished: &FinishedFloor<'_>,
        campus: &Sites,
    ) -> Result<HashMap<usize, Place>> {
        let passages =
            finished.walls.iter().filter(|wall| !matches!(wall.role, Role::Wall(_) | Role::Fence));
        let mut used: Vec<_> = passages.map(|wall| campus.at(wall.ends[0])).collect();
        used.compact_sort();
        used.dedup();
        let mut yards = HashMap::new();
        for site in used.into_iter().skip(1) {
            for line in &campus.all[site].fence {
                self.plan.add_line(&line.map(|end| self.file_point(end)), Role::Fence)?;
            }
            let yard = self.place(campus.all[site].yard, floor.index());
            self.facts.yards.push(yard);
            yards.insert(site, yard);
        }
        Ok(yards)
    }

    fn add_floor(
        &mut self,
        floor: FloorId,
        finished: FinishedFloor<'_>,
        campus: Option<&Sites>,
    ) -> Result<()> {
        self.plan.on_floor(floor)?;
        for wall in &finished.walls {
            self.plan.add_line(&wall.ends.map(|end| self.file_point(end)), wall.role)?;
        }
        let yards = campus.map(|campus| self.fence_sites(floor, &finished, campus)).transpose()?;
        for doorstep in finished.doors.doorsteps {
            let yard = campus
                .zip(yards.as_ref())
                .and_then(|(campus, yards)| yards.get(&campus.at(doorstep.at)));
            let open_ground = yard.copied().unwrap_or(self.plan.place(None, floor));
            let ground = if doorstep.is_entrance { Place::OUTSIDE } else { open_ground };
            let ends = [self.place(doorstep.at, floor.index()), ground];
            self.facts.same_rooms.push(SameRoom {
                ends,
                kind: None,
                length: None,
                needs_open_ground: !doorstep.is_sure,
            });
        }
        for (role, ends) in finished.doors.exits {
            self.plan.make_one_way(Segment { ends: ends.map(|end| self.file_point(end)), role });
        }
        for Contested { record, sides } in finished.doors.contested {
            let at = self.rounded_file_point(sides[0][0].towards(sides[0][1], 0.5));
            let sides = sides.map(|sides| sides.map(|side| self.file_point(side)));
            self.facts.rivals.push(Rival { record, floor, at, sides });
        }
        for (room, at) in finished.storey.rooms.into_iter().zip(finished.points) {
            let Some(at) = at.map(|at| self.rounded_file_point(at)) else { continue };
            if room.is_named {
                for name in &self.building.parts[room.record].names {
                    self.plan.add_name(name, at)?;
                }
            }
            self.facts.spaces.push(Space { floor, outline: room.outline, at, record: room.record });
        }
        for (name, at) in finished.names {
            self.plan.add_name(name, self.file_point(at))?;
        }
        Ok(())
    }
}
