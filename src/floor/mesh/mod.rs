//! The mesh engine: regions from any segments.
//!
//! All points and lengths in here are in steps of the [`Lattice`].

mod centre;
mod delaunay;
mod heal;
mod lattice;
mod narrow_doors;
mod offset_doors;
mod regions;
mod snap;
mod sources;
mod subdivision;
mod tree;
mod triangles;

pub(super) use heal::{Opening, openings};
pub(super) use lattice::{Lattice, LatticePoint, NOISE};
pub(super) use offset_doors::cover;
pub(super) use regions::Regions;
pub(crate) use regions::{RegionId, UNBOUNDED};
pub(crate) use snap::EdgeId;
pub(super) use subdivision::{Subdivision, patched};
pub(super) use tree::SegmentTree;
pub(super) use triangles::{HalfEdge, Mesh, TriangleId};
