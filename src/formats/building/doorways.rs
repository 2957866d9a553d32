//! Cuts the passages of a floor into its walls, and finds those that lead out of doors.

use super::door_box::{DoorBox, Form};
use super::drawn_floor::DrawnPassage;
use super::model::Entrance;
use super::placement::Placement;
use super::readings::Neighbours;
use super::storey::{Changes, Storey, Wall};
use super::wall_opening::WallOpening;
use crate::base::error::Result;
use crate::geometry::{Point, Vector};
use crate::plan::{RecordId, Role};

/// A point just before a door, on a side where no room is drawn. The ground there is joined to the
/// outside, or to the floor's open ground.
pub(super) struct Doorstep {
    pub(super) at: Point,
    /// An entrance leads to the outside. Any other door leads to its own floor's open ground.
    pub(super) is_entrance: bool,
    /// Whether the door's other side is a room, so that this side must be open ground. If neither
    /// side has a room's outline, only the mesh can tell which side is open ground.
    pub(super) is_sure: bool,
}

/// A door whose placement has a rival.
pub(super) struct Contested {
    pub(super) record: RecordId,
    /// A point on each side of the door as it is placed, and as its rival would place it.
    pub(super) sides: [[Point; 2]; 2],
}

/// What was learnt about a floor's passages.
#[derive(Default)]
pub(super) struct Surveyed<'a> {
    /// Each passage, and whether it was placed.
    pub(super) passages: Vec<(DrawnPassage<'a>, bool)>,
    pub(super) doorsteps: Vec<Doorstep>,
    pub(super) contested: Vec<Contested>,
    /// The doors that only lead out. Each threshold is crossed from its left.
    pub(super) exits: Vec<(Role, [Point; 2])>,
    /// How many exits have no room on either side, so that the way out is not known.
    pub(super) undirected_exits: usize,
}

pub(super) struct Doorways<'a> {
    pub(super) changes: Changes,
    /// For each room, whether a passage goes through its outline.
    pub(super) is_entered: Vec<bool>,
    pub(super) surveyed: Surveyed<'a>,
}

impl<'a> Doorways<'a> {
    pub(super) fn cut(
        storey: &Storey,
        passages: &[DrawnPassage<'a>],
        is_main: bool,
    ) -> Result<Self> {
        let leaves = |drawn: &DrawnPassage<'_>| {
            let mut leaves = storey.leaves(drawn.shape, storey.sizes.width_of(drawn.passage))?;
            for reading in leaves.iter_mut().flatten() {
                reading.thickness = drawn.passage.thickness;
            }
            Ok(leaves)
        };
        let leaves: Vec<_> = passages.iter().map(leaves).collect::<Result<_>>()?;
        // The chords of a bent door are not in line, and are placed one by one.
        let doors = passages
            .iter()
            .zip(&leaves)
            .filter(|(drawn, leaves)| drawn.passage.door.is_some() && leaves.len() == 1);
        let neighbours = Neighbours::new(doors.flat_map(|(_, leaves)| leaves).flatten());
        let mut all = Self {
            changes: Changes::default(),
            is_entered: vec![false; storey.rooms.len()],
            surveyed: Surveyed::default(),
        };
        for (&drawn, leaves) in passages.iter().zip(&leaves) {
            let mut is_placed = false;
            for leaf in leaves {
                let Placement { openings, rivals } = match leaf[..] {
                    [line] if line.form == Form::Line && drawn.passage.door.is_none() => {
                        Placement { openings: storey.place_boundary(line)?, rivals: Vec::new() }
                    }
                    _ => storey.place(leaf, &neighbours)?,
                };
                let sides =
                    |opening: &WallOpening| opening.mouths().map(|mouth| storey.before(mouth));
                all.surveyed.contested.extend(rivals.iter().map(|rival| Contested {
                    record: drawn.record,
                    sides: [&openings[0], rival].map(sides),
                }));
                for opening in &openings {
                    all.add(storey, drawn, opening, is_main)?;
                    is_placed = true;
                }
            }
            all.surveyed.passages.push((drawn, is_placed));
        }
        Ok(all)
    }

    fn add(
        &mut self,
        storey: &Storey,
        DrawnPassage { passage, mut role, record, .. }: DrawnPassage<'_>,
        opening: &WallOpening,
        is_main: bool,
    ) -> Result<()> {
        let Changes { cuts, additions } = &mut self.changes;
        cuts.extend(&opening.cuts);
        let jambs =
            opening.jambs.into_iter().filter(|[a, b]| a.distance(*b) > storey.sizes.noise());
        additions.extend(jambs.map(|jamb| Wall::line(jamb, Role::Wall(record))));
        for room in opening.cuts.iter().filter_map(|cut| storey.walls[cut.wall].backing.room()) {
            self.is_entered[room] = true;
        }

        let is_entrance = passage.entrance != Entrance::No;
        // Where walls are drawn too, they may enclose a room that has no outline.
        let has_only_rooms = storey.outlines_every_room || !storey.has_drawn_walls;
        let mut outer = Vec::new();
        if is_entrance || (has_only_rooms && opening.outlines == 1) {
            for mouth in opening.mouths() {
                outer.extend(storey.room_at(storey.before(mouth))?.is_none().then_some(mouth));
            }
        }
        let is_sure = outer.len() == 1;
        let doorstep =
            |&mouth: &DoorBox| Doorstep { at: storey.before(mouth), is_entrance, is_sure };
        self.surveyed.doorsteps.extend(outer.iter().map(doorstep));
        self.surveyed.undirected_exits +=
            usize::from(passage.entrance == Entrance::ExitOnly && outer.len() > 1);
        let mut threshold = opening.threshold;
        if let [mouth] = outer[..] {
            if is_entrance && !is_main {
                additions.extend(porch(mouth, 1.5 * storey.sizes.reach()));
            }
            if passage.entrance == Entrance::ExitOnly {
                if mouth.along.dot(threshold[1] - threshold[0]) > 0.0 {
                    threshold.reverse();
                }
                if role.is_leaf() {
                    self.surveyed.exits.push((role, threshold));
                } else {
                    role = Role::OneWay(record);
                }
            }
        }
        additions.push(Wall::line(threshold, role));
        Ok(())
    }
}

impl Storey {
    /// A point on the ground just before a mouth of an opening.
    fn before(&self, mouth: DoorBox) -> Point {
        mouth.world(0.0, self.sizes.reach() / 2.0)
    }
}

/// Three fences that enclose a small porch before an entrance that is not on the main floor.
///
/// The ground before an entrance is joined to the outside. Without the porch, that would be all of
/// the floor's open ground, and every other outer door on the floor would lead outside too.
fn porch(mouth: DoorBox, depth: f64) -> [Wall; 3] {
    let [from, to] = mouth.ends();
    let out = mouth.along.left() * depth;
    [[from, from + out], [from + out, to + out], [to + out, to]]
        .map(|line| Wall::line(line, Role::Fence))
}
