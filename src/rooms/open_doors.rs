//! The doors that may be used, and the room graph that they make.

use std::str::FromStr;

use super::doors::{Doorway, Piece};
use super::{RoomId, Rooms};
use crate::error::{Error, Result};
use crate::graph::{NONE, RoomGraph, chokepoints};
use crate::plan::{DoorId, DoorKind, Kinds, Point};
use crate::words::clipped;

/// A door between two rooms. Doors that touch and join the same two rooms are one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Door {
    /// The lowest id among its leaves.
    pub id: DoorId,
    /// The kind that it shows.
    pub kind: DoorKind,
    /// Its name in the map, if it has one.
    pub name: Option<String>,
    /// Its middle.
    pub at: Point,
    /// The rooms on its two sides, the lower id first. They are the same if one can walk round it.
    pub rooms: [RoomId; 2],
    /// Whether closing it would cut some rooms off from others.
    pub chokepoint: bool,
}

/// Doors to treat as walls. It parses from a kind's name or from an id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Avoid {
    /// Each leaf of this kind. The other leaf of a double door stays open.
    Kind(DoorKind),
    /// This whole door.
    Door(DoorId),
}

impl FromStr for Avoid {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        let word = word.trim();
        let kind =
            DoorKind::ALL.iter().copied().find(|kind| kind.name().eq_ignore_ascii_case(word));
        kind.map(Self::Kind).or_else(|| word.parse().ok().map(DoorId).map(Self::Door)).ok_or_else(
            || {
                let word = clipped(word, 30);
                Error::Invalid(format!(
                    "`{word}` is neither a door's id nor plain, secret, locked or see-through"
                ))
            },
        )
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct OpenDoors {
    pub(crate) doors: Vec<Door>,
    /// Its nodes are the regions, and its links are `doors`.
    pub(crate) graph: RoomGraph,
    /// For each edge of the network, the index of the door that it is an open part of, or `NONE`.
    pub(crate) of_edge: Vec<u32>,
}

impl Rooms {
    /// Treats these doors as walls from now on, and opens those that were avoided before.
    /// O(rooms + doors).
    ///
    /// # Errors
    /// [`Error::Invalid`] if the plan has no door with one of the ids.
    ///
    /// ```
    /// use fewdoors::{Avoid, DoorKind, MapReader, Rooms};
    ///
    /// let mut rooms = Rooms::new(&MapReader::new().read(&b"#####\n#A+B#\n#####"[..])?.plan)?;
    /// rooms.avoid(&[Avoid::Kind(DoorKind::Plain)])?;
    /// assert_eq!(rooms.fewest_doors(rooms.place("A")?, rooms.place("B")?), None);
    /// # Ok::<(), fewdoors::Error>(())
    /// ```
    pub fn avoid(&mut self, avoided: &[Avoid]) -> Result<()> {
        let (mut kinds, mut is_shut) = (Vec::new(), vec![false; self.doorways.len()]);
        for avoid in avoided {
            match *avoid {
                Avoid::Kind(kind) => kinds.push(kind),
                Avoid::Door(id) => {
                    self.doorways_called(id)?.into_iter().for_each(|door| is_shut[door] = true);
                }
            }
        }
        let is_open = |piece: &&Piece| {
            !kinds.iter().any(|&kind| self.plan.leaves[piece.leaf as usize].kinds.has(kind))
        };

        let mesh = &self.regions.mesh;
        let mut open =
            OpenDoors { of_edge: vec![NONE; mesh.network.edges.len()], ..OpenDoors::default() };
        let (mut links, mut pieces) = (Vec::new(), Vec::new());
        for (doorway, _) in self.doorways.iter().zip(is_shut).filter(|&(_, is_shut)| !is_shut) {
            pieces.clear();
            pieces.extend(doorway.pieces.iter().filter(is_open));
            if let Some(door) = self.describe(doorway, &pieces) {
                for edge in pieces.iter().filter_map(|piece| mesh.edge(piece.side)) {
                    open.of_edge[edge] = links.len() as u32;
                }
                links.push(doorway.regions);
                open.doors.push(door);
            }
        }
        open.graph.rebuild(self.regions.all.len(), links.into_iter());
        for link in chokepoints(&open.graph) {
            open.doors[link as usize].chokepoint = true;
        }
        self.open = open;
        Ok(())
    }

    /// The door with this id, or else those that the leaf with this id is part of.
    fn doorways_called(&self, id: DoorId) -> Result<Vec<usize>> {
        if let Ok(index) = self.doorways.binary_search_by_key(&id, |door| door.id) {
            return Ok(vec![index]);
        }
        if !(1..=self.plan.leaves.len()).contains(&(id.0 as usize)) {
            return Err(Error::Invalid(format!("the map has no door {id}")));
        }
        let has_leaf =
            |&door: &usize| self.doorways[door].pieces.iter().any(|piece| piece.leaf + 1 == id.0);
        Ok((0..self.doorways.len()).filter(has_leaf).collect())
    }

    /// The door that these pieces of a doorway make, if there are any.
    fn describe(&self, doorway: &Doorway, pieces: &[Piece]) -> Option<Door> {
        let leaves = || pieces.iter().map(|piece| &self.plan.leaves[piece.leaf as usize]);
        let (middle, length) = self.middle(pieces)?;
        let [a, b] = doorway.regions.map(|region| self.ids[region as usize]);
        Some(Door {
            id: doorway.id,
            kind: leaves().flat_map(|leaf| leaf.kinds.all()).collect::<Kinds>().shown(),
            name: leaves().find_map(|leaf| leaf.name.clone()),
            at: self.lattice.point(middle, (length * 1e-7).max(2.0)),
            rooms: [a?.min(b?), a?.max(b?)],
            chokepoint: false,
        })
    }

    /// The point of some pieces that is nearest to their centre of mass, and their whole length.
    fn middle(&self, pieces: &[Piece]) -> Option<(Point, f64)> {
        let lines = || pieces.iter().map(|piece| self.regions.mesh.line(piece.side));
        let origin = lines().next()?[0];
        let (sum, length) = lines().fold((Point::default(), 0.0), |(sum, length), [a, b]| {
            (sum + (a.towards(b, 0.5) - origin) * a.distance(b), length + a.distance(b))
        });
        let centre = origin + sum * length.recip();
        let nearest = lines()
            .map(|line| centre.nearest_on(line))
            .min_by(|a, b| a.distance(centre).total_cmp(&b.distance(centre)));
        nearest.map(|middle| (middle, length))
    }
}
