//! Where one-way walls lead.

use std::collections::{BTreeMap, BTreeSet};

use super::mesh::{EdgeId, HalfEdge, RegionId, Subdivision};
use crate::geometry::Point;
use crate::plan::{RecordId, Role};

/// All the one-way walls that lead from one region into another.
#[derive(Clone, Debug)]
pub(crate) struct Ledge {
    /// From, and to.
    pub(crate) regions: [RegionId; 2],
    pub(crate) at: Point,
    pub(crate) edges: Vec<EdgeId>,
    /// Whether it is only the [way out](RecordId::WAY_OUT) of a door cell.
    pub(crate) is_hidden: bool,
}

/// A one-way wall that can be walked round, or is only a tip, or ends against a wall, is a wall.
pub(super) fn find(plane: &Subdivision) -> Vec<Ledge> {
    let (regions, mesh) = (&plane.regions, &plane.regions.mesh);
    let mut between = BTreeMap::<[RegionId; 2], Vec<HalfEdge>>::new();
    for (edge, side) in regions.edge_sides() {
        // A side has its own region on its left, which is the side that the wall is crossed from.
        if let Role::OneWay(_) = mesh.network.role(edge) {
            between.entry(regions.beside(side)).or_default().push(side);
        }
    }
    between.retain(|[from, to], sides| {
        from != to && plane.is_wide(sides.iter().map(|&side| mesh.length(side)).sum())
    });

    let [left, entered] =
        [0, 1].map(|end| between.keys().map(|pair| pair[end]).collect::<BTreeSet<_>>());
    let leads_on = |region: &RegionId| {
        !plane.is_sliver(*region) || (left.contains(region) && entered.contains(region))
    };
    between.retain(|pair, _| pair.iter().all(leads_on));
    let ledge = |(regions, sides): (_, Vec<HalfEdge>)| Ledge {
        regions,
        at: plane.middle(sides.iter().copied()),
        is_hidden: mesh.edge(sides[0]).map(|edge| mesh.network.role(edge))
            == Some(Role::OneWay(RecordId::WAY_OUT)),
        edges: sides.into_iter().filter_map(|side| mesh.edge(side)).collect(),
    };
    between.into_iter().map(ledge).collect()
}
