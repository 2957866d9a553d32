//! Graph analysis of the rooms: the measures of space syntax, and chokepoints.

use super::plan_rooms::Rooms;
use crate::base::error::Result;
use crate::graph::{Bfs, ConnectionId, bridges};
use crate::plan::Place;
use crate::space_syntax::{Analysis, Measures, Spaces, measures};

impl Rooms {
    /// The space-syntax measures of every room, indexed by room id. A link counts as one step, both
    /// ways, as a door does. O(rooms × (doors + links)) at worst.
    ///
    /// # Errors
    /// [`Error::Limit`](crate::Error::Limit) past 100,000 rooms with doors or links.
    pub fn measures(&self) -> Result<Vec<Measures>> {
        self.analyse(Analysis::default(), |_| ())
    }

    /// The [`measures`](Self::measures) that an [`Analysis`] asks for. While the measure `choice`
    /// is computed, `progress` is called now and then, from any thread, with the fraction that is
    /// done.
    ///
    /// # Errors
    /// As [`measures`](Self::measures).
    ///
    /// ```
    /// use fewdoors::{Analysis, MapReader, Rooms};
    ///
    /// let rooms = Rooms::new(&MapReader::new().read(&b"#######\n#A+B+C#\n#######"[..])?.plan)?;
    /// let mut analysis = Analysis::default();
    /// analysis.choice = true;
    /// let middle = rooms.iter().position(|room| room.name() == Some("B")).unwrap();
    /// assert_eq!(rooms.analyse(analysis, |_| ())?[middle].choice, Some(1.0));
    /// # Ok::<(), fewdoors::Error>(())
    /// ```
    pub fn analyse(
        &self,
        analysis: Analysis,
        progress: impl Fn(f64) + Sync,
    ) -> Result<Vec<Measures>> {
        measures(&self.graph_of_spaces(analysis.no_outside), analysis, &progress)
    }

    /// The undirected graph that space syntax works on: a node for each room id, and one edge
    /// between any two rooms that a door or a link joins. `no_outside` drops the edges of room 0.
    pub(crate) fn graph_of_spaces(&self, no_outside: bool) -> Spaces {
        let steps = self
            .doors()
            .iter()
            .map(|door| door.rooms)
            .chain(self.links().iter().map(|link| link.rooms));
        let steps = steps.map(|rooms| rooms.map(|room| room.0));
        Spaces::new(
            self.areas.by_id.len(),
            steps.filter(|rooms| !(no_outside && rooms.contains(&0))),
        )
    }

    /// How many rooms each connection cuts off: one entry for each of [`doors`](Self::doors), and
    /// then for each of [`links`](Self::links). O(areas + doors + links).
    ///
    /// A chokepoint (a bridge of the undirected graph) has the number of rooms beyond it that can
    /// be reached from the place `from`. Any other connection has `None`.
    pub(crate) fn cut_offs(&self, from: Place) -> Vec<Option<u32>> {
        let areas = self.areas();
        let graph = self.graph();
        let start = areas.at(from).unwrap_or(areas.outside());
        let depths = self.area_depths(from);
        let mut bfs = Bfs::default();
        bfs.run(&graph.undirected, start.0, None);
        // A room of several areas is counted once, at the area that the BFS reaches first.
        let mut is_counted = vec![false; areas.all.len()];
        let mut is_room_seen = vec![false; areas.by_id.len()];
        let in_bfs_order = bfs.order.iter().map(|&area| area as usize);
        for area in in_bfs_order.filter(|&area| depths[area].is_some()) {
            is_counted[area] = areas.all[area]
                .id
                .is_some_and(|id| !std::mem::replace(&mut is_room_seen[id.0 as usize], true));
        }
        let mut cut_offs = vec![None; graph.connections().len()];
        for bridge in bridges(&graph.undirected, start.0, |area| is_counted[area as usize]) {
            cut_offs[bridge.edge as usize] = Some(bridge.beyond);
        }
        let is_listed = |&connection: &ConnectionId| {
            self.link_of(connection)
                .is_none_or(|link| !link.stands_free() && link.describe(areas).is_some())
        };
        let listed = ConnectionId::all(cut_offs.len()).filter(is_listed);
        listed.map(|connection| cut_offs[connection]).collect()
    }
}
