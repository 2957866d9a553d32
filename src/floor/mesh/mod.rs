//! The mesh engine, which finds the faces that any set of segments encloses.
//!
//! [`Subdivision::new`] runs the steps:
//!
//! 1. `lattice` rounds the segments to whole coordinates.
//! 2. `planar_graph` and `collinear` merge segments that coincide.
//! 3. `offset_doors` opens the walls that doors are drawn a little off.
//! 4. `snap` makes the edges meet only at their ends.
//! 5. `heal` finds the openings that are narrower than the gap, and each gets a patch.
//! 6. `delaunay`, or on a large plan `halves`, and then `constraints` build the constrained
//!    Delaunay triangulation.
//! 7. `faces` flood-fills the triangles into faces.
//!
//! All points and lengths in this module are in steps of the [`Lattice`].

mod centre;
mod collinear;
mod constraints;
mod delaunay;
mod exact;
mod faces;
mod half_edge;
mod halves;
mod heal;
mod lattice;
mod narrow_doors;
mod obb_tree;
mod offset_doors;
mod oriented_box;
mod planar_graph;
mod snap;
mod sources;
mod stars;
mod subdivision;
#[cfg(test)]
mod tests;
mod triangles;

pub(super) use faces::Faces;
pub(crate) use faces::{FaceId, UNBOUNDED};
pub(super) use half_edge::{HalfEdge, TriangleId};
pub(super) use heal::{Opening, openings};
pub(super) use lattice::{Lattice, LatticePoint, NOISE};
pub(super) use obb_tree::ObbTree;
pub(super) use offset_doors::cover;
pub(crate) use planar_graph::EdgeId;
pub(super) use planar_graph::VertexId;
pub(super) use subdivision::{Subdivision, patched};
pub(super) use triangles::Mesh;
