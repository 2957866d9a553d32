//! The rooms of a plan.

use super::doors::{self, Doorway};
use super::mesh::{self, Lattice, OUTSIDE, Opening, Regions};
use super::open_doors::OpenDoors;
use super::{Door, Place, Room, RoomId};
use crate::error::Result;
use crate::graph::{Bfs, Measures, NONE, measures};
use crate::plan::{Plan, Point, Segment};

/// What a region of the mesh turned out to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ground {
    /// The outside, or an area with a door or a name.
    Room,
    /// An area with neither: most often a pillar, or the inside of a thick wall.
    Bare,
    /// Known from the file to be solid.
    Rock,
    /// Too thin to stand in.
    Sliver,
}

/// The rooms of a [`Plan`], found once and then asked many times.
///
/// ```
/// use fewdoors::{DoorKind, Place, Plan, Rooms};
///
/// let mut plan = Plan::new();
/// plan.add_wall([0., 0.], [6., 0.])?.add_wall([6., 0.], [3., 5.])?.add_wall([3., 5.], [0., 0.])?;
/// plan.add_door([2., 0.], [3., 0.], DoorKind::Plain)?;
/// let rooms = Rooms::new(&plan)?;
/// assert_eq!(rooms.fewest_doors(Place::OUTSIDE, Place::at([3., 2.])?), Some(1));
/// # Ok::<(), fewdoors::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Rooms {
    pub(crate) plan: Plan,
    pub(crate) lattice: Lattice,
    /// The plan's detail and its gap, in steps of the lattice.
    pub(crate) detail: f64,
    pub(crate) gap: f64,
    pub(crate) regions: Regions,
    /// The openings that were closed, by the index of their patch.
    pub(crate) patched: Vec<Opening>,
    pub(crate) doorways: Vec<Doorway>,
    pub(crate) open: OpenDoors,
    /// For each region: what it is, its id and its first label.
    pub(crate) ground: Vec<Ground>,
    pub(super) ids: Vec<Option<RoomId>>,
    pub(super) first_label: Vec<u32>,
    /// The region of each id, and of each label.
    by_id: Vec<u32>,
    pub(super) label_regions: Vec<u32>,
}

impl Rooms {
    /// Finds the rooms, in O(n log n) time for n segments and crossings.
    ///
    /// # Errors
    /// [`Error::Limit`](crate::Error::Limit) if there are too many crossings, or the plan is too
    /// wide for its details.
    pub fn new(plan: &Plan) -> Result<Self> {
        let detail = plan.detail();
        let lattice = Lattice::new(plan, detail)?;
        let gap = plan.gap / lattice.step;
        let on_lattice = |segment: &Segment| Segment {
            ends: segment.ends.map(|end| lattice.snap(end)),
            ..*segment
        };
        let (regions, patched) = mesh::build(plan.segments.iter().map(on_lattice).collect(), gap)?;
        let doorways = doors::find(&regions, plan.leaves.len(), gap)?;

        let regions_of = |points: &mut dyn Iterator<Item = Point>| {
            regions.of_points(points.map(|point| lattice.snap(point)))
        };
        let label_regions = regions_of(&mut plan.labels.iter().map(|label| label.at));
        let ends = regions_of(&mut plan.start.into_iter().chain(plan.target));
        let by_shape =
            |region: &mesh::Region| if region.is_thin(gap) { Ground::Sliver } else { Ground::Bare };
        let mut ground: Vec<_> = regions.all.iter().map(by_shape).collect();
        let with_doors = doorways.iter().flat_map(|door| door.regions);
        for region in with_doors.chain(label_regions.iter().copied()).chain(ends).chain([OUTSIDE]) {
            ground[region as usize] = Ground::Room;
        }
        for region in regions_of(&mut plan.rock.iter().copied())
            .into_iter()
            .chain(plan.buried.then_some(OUTSIDE))
        {
            ground[region as usize] = Ground::Rock;
        }
        let mut first_label = vec![NONE; ground.len()];
        for (label, &region) in label_regions.iter().enumerate().rev() {
            first_label[region as usize] = label as u32;
        }

        let inner =
            |kind: Ground| (0..).zip(&ground).skip(1).filter(move |&(_, &ground)| ground == kind);
        let inner = inner(Ground::Room).chain(inner(Ground::Bare)).map(|(region, _)| region);
        let by_id: Vec<u32> = std::iter::once(OUTSIDE).chain(inner).collect();
        let mut ids = vec![None; ground.len()];
        for (id, &region) in (0..).zip(&by_id).skip(usize::from(plan.buried)) {
            ids[region as usize] = Some(RoomId(id));
        }

        let (plan, detail, open) = (plan.clone(), detail / lattice.step, OpenDoors::default());
        let mut rooms = Self {
            plan,
            lattice,
            detail,
            gap,
            regions,
            patched,
            doorways,
            open,
            ground,
            ids,
            first_label,
            by_id,
            label_regions,
        };
        rooms.avoid(&[])?;
        Ok(rooms)
    }

    /// Every room in order of id: the outside, those with a door or a name, then the
    /// [bare](Room::is_bare) ones.
    pub fn iter(&self) -> impl Iterator<Item = Room<'_>> {
        self.by_id.iter().filter_map(|&region| self.room_of(region))
    }

    /// The room with this id, if there is one.
    #[must_use]
    pub fn room(&self, id: RoomId) -> Option<Room<'_>> {
        self.room_of(*self.by_id.get(id.0 as usize)?)
    }

    /// The room that holds a place. `None` in rock, or in a sliver between walls.
    #[must_use]
    pub fn room_at(&self, place: Place) -> Option<Room<'_>> {
        self.room_of(self.region_at(place))
    }

    pub(crate) fn room_of(&self, region: u32) -> Option<Room<'_>> {
        self.ids[region as usize].map(|id| Room { rooms: self, region, id })
    }

    /// The doors that are not [avoided](Self::avoid), in order of id.
    #[must_use]
    pub fn doors(&self) -> &[Door] {
        &self.open.doors
    }

    /// The fewest doors between two places, or `None` if there is no way. O(rooms + doors).
    #[must_use]
    pub fn fewest_doors(&self, from: Place, to: Place) -> Option<u32> {
        let (from, to) = (self.region_at(from), self.region_at(to));
        let doors = Bfs::default().run(&self.open.graph, from, Some(to));
        doors.filter(|_| self.ground[from as usize] != Ground::Rock)
    }

    /// The fewest doors from a place to every room, indexed by room id. O(rooms + doors).
    #[must_use]
    pub fn depths(&self, from: Place) -> Vec<Option<u32>> {
        let depths = self.region_depths(from);
        self.by_id.iter().map(|&region| depths[region as usize]).collect()
    }

    pub(crate) fn region_depths(&self, from: Place) -> Vec<Option<u32>> {
        let mut flood = Bfs::default();
        flood.run(&self.open.graph, self.region_at(from), None);
        let known = |(&depth, &ground): (&u32, &Ground)| {
            (depth != NONE && ground != Ground::Rock).then_some(depth)
        };
        flood.depth.iter().zip(&self.ground).map(known).collect()
    }

    /// The space-syntax measures of every room, indexed by room id. O(rooms × doors).
    ///
    /// # Errors
    /// [`Error::Limit`](crate::Error::Limit) past 100,000 rooms with doors.
    pub fn measures(&self) -> Result<Vec<Measures>> {
        let all = measures(&self.open.graph)?;
        Ok(self.by_id.iter().map(|&region| all[region as usize]).collect())
    }
}
