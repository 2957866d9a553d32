//! The mesh engine: regions from any segments.
//!
//! All points and lengths in here are in steps of the [`Lattice`].

mod centre;
mod delaunay;
mod doorways;
mod heal;
mod lattice;
mod regions;
mod snap;
mod tree;
mod triangles;

pub(crate) use heal::{Opening, openings};
pub(crate) use lattice::{Lattice, NOISE};
pub(crate) use regions::{OUTSIDE, Region, Regions};
pub(crate) use snap::Network;
pub(crate) use tree::SegmentTree;
pub(crate) use triangles::{Mesh, Side};

use crate::error::Result;
use crate::plan::{Role, Segment};

/// The regions of a drawing, and the openings narrower than `gap` that were patched to get them.
pub(super) fn build(mut segments: Vec<Segment>, gap: f64) -> Result<(Regions, Vec<Opening>)> {
    let heals = gap > NOISE;
    if heals {
        segments = doorways::open(&segments, gap)?;
    }
    let network = Network::new(segments)?;
    let closed = if heals { openings(&network, gap)? } else { Vec::new() };
    let regions = if closed.is_empty() {
        Regions::new(Mesh::new(network)?)
    } else {
        patched(&network, &closed, 0)?
    };
    Ok((regions, closed))
}

/// The regions of a network with a patch across each opening. Patches are numbered from `first`.
pub(crate) fn patched(network: &Network, openings: &[Opening], first: u32) -> Result<Regions> {
    let patches = (first..)
        .zip(openings)
        .map(|(index, opening)| Segment { ends: opening.ends, role: Role::Patch(index) });
    Ok(Regions::new(Mesh::new(Network::new(network.segments().chain(patches).collect())?)?))
}
