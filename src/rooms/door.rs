//! A door between two rooms.

use serde::Serialize;

use super::area::RoomId;
use super::areas::{Areas, NumberedDoor};
use crate::floor::Piece;
use crate::geometry::{Point, significant};
use crate::graph::Connection;
use crate::plan::{DoorId, DoorKind, Feature, FloorId, Kinds, LeafId, LeafWidth};

/// A door between two rooms. Doors that touch and join the same two rooms are one.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Door {
    /// The lowest id among its leaves.
    pub id: DoorId,
    /// Its kind. If its leaves have several kinds, this is the one that lists and pictures show.
    pub kind: DoorKind,
    /// Its name in the map, if it has one.
    pub name: Option<String>,
    /// Its middle.
    pub at: Point,
    /// The floor that it is on.
    pub floor: FloorId,
    /// The rooms on its two sides, the lower id first; but a one-way door leads from the first to
    /// the second. The two ids are equal if one can walk round the door.
    pub rooms: [RoomId; 2],
    /// Whether closing it would cut some rooms off from others, even if every one-way link could be
    /// taken in both directions.
    pub chokepoint: bool,
    /// Whether it can only be passed from its first room to its second.
    pub one_way: bool,
    /// In a building, the id of the feature in the file that its first leaf came from.
    pub source_id: Option<String>,
    /// Its width in the map's [unit](crate::Rooms::unit), with all its leaves that are not avoided.
    /// `None` if the file does not give it, as for a door that is only a point.
    pub width: Option<f64>,
    #[serde(skip)]
    pub(crate) leaf: LeafId,
}

/// Builds the public [`Door`] from some of a doorway's pieces. `None` if `pieces` is empty, or if
/// the area on either side is not part of a room.
pub(super) fn describe(areas: &Areas, door: NumberedDoor, pieces: &[Piece]) -> Option<Door> {
    if pieces.is_empty() {
        return None;
    }
    let leaves = || pieces.iter().map(|piece| &areas.plan.geometry.leaves[piece.leaf]);
    let Connection { ends, is_directed, .. } = areas.connection(door, pieces);
    let [a, b] = ends.map(|area| areas.all[area].id);
    let leaf = pieces[0].leaf;
    Some(Door {
        id: door.id,
        kind: leaves().flat_map(|leaf| leaf.kinds.all()).collect::<Kinds>().shown(),
        name: leaves().find_map(|leaf| leaf.name.as_deref().map(str::to_owned)),
        at: areas.floor(door.floor).middle(pieces),
        floor: door.floor,
        rooms: if is_directed { [a?, b?] } else { [a?.min(b?), a?.max(b?)] },
        chokepoint: false,
        one_way: is_directed,
        source_id: areas.plan.feature_of(leaf).and_then(Feature::id_text),
        width: width(areas, door, pieces),
        leaf,
    })
}

/// [`Door::width`], of a door that has just these pieces.
pub(super) fn width(areas: &Areas, door: NumberedDoor, pieces: &[Piece]) -> Option<f64> {
    let known = |piece: &Piece| areas.plan.geometry.leaves[piece.leaf].width;
    let length = match known(pieces.first()?) {
        _ if pieces.iter().any(|piece| known(piece) == LeafWidth::Assumed) => return None,
        LeafWidth::Stated(width) if pieces.iter().all(|piece| piece.leaf == pieces[0].leaf) => {
            width.into()
        }
        _ => areas.floor(door.floor).span(pieces),
    };
    let scale = areas.plan.units.ruler.as_ref().map_or(1.0, |ruler| ruler.scale);
    Some(significant(length * scale, 6))
}
