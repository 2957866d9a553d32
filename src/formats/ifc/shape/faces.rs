//! The solids and surfaces that are given face by face.

use glam::DVec3;

use super::body::Body;
use super::curves::{Conic, STEPS_PER_CORNER};
use super::placements::{point, points};
use super::units::Units;
use crate::formats::ifc::step::{Decoded, Entity, Value};

/// Some shells, or other sets of `IfcFace`s.
pub(super) fn of_shells(shells: &[Value<'_>], units: Units) -> Decoded<Body> {
    let mut body = Body::default();
    for shell in shells {
        for face in shell.entity()?.get(0).list()? {
            let face = face.entity()?;
            let ring = |bound: Value<'_>| ring(&bound.entity()?.get(0).entity()?, units);
            body.add_face(face.get(0).list()?.into_iter().map(ring).collect::<Decoded<Vec<_>>>()?);
            body.check_size(&face)?;
        }
    }
    Ok(body)
}

fn ring(bound: &Entity<'_>, units: Units) -> Decoded<Vec<DVec3>> {
    match bound.kind() {
        "IFCPOLYLOOP" => bound.get(0).list()?.into_iter().map(point).collect(),
        "IFCEDGELOOP" => {
            let mut corners = Vec::new();
            for oriented in bound.get(0).list()? {
                let oriented = oriented.entity()?;
                let mut own = edge(&oriented.get(2).entity()?, units)?;
                oriented.spend(STEPS_PER_CORNER * own.len())?;
                if oriented.get(3).is("F") {
                    own.reverse();
                }
                corners.extend(own);
            }
            Ok(corners)
        }
        "IFCVERTEXLOOP" => Ok(Vec::new()),
        _ => Err(bound.unread()),
    }
}

/// An edge from its start to its end. Any curve but an arc is taken to be straight.
fn edge(edge: &Entity<'_>, units: Units) -> Decoded<Vec<DVec3>> {
    let vertex = |index| point(edge.get(index).entity()?.get(0));
    let ends = [vertex(0)?, vertex(1)?];
    if edge.kind() == "IFCEDGECURVE" {
        let mut curve = edge.get(2).entity()?;
        let mut is_forward = !edge.get(3).is("F");
        if curve.kind() == "IFCTRIMMEDCURVE" {
            is_forward ^= curve.get(3).is("F");
            curve = curve.get(0).entity()?;
        }
        if let Some(conic) = Conic::of(&curve)? {
            return Ok(conic.arc(ends.map(|end| conic.angle_at(end)), is_forward, units));
        }
    }
    Ok(ends.to_vec())
}

/// An `IfcTriangulatedFaceSet`.
pub(super) fn of_triangles(set: &Entity<'_>) -> Decoded<Body> {
    // In the first edition of IFC4, the last attribute is a list of lists, and is about normals.
    let order = set.get(4).list()?;
    let is_order = order.first().is_some_and(|first| first.number().is_ok());
    let corners = corners(set, if is_order { &order } else { &[] })?;
    let mut body = Body::default();
    for triangle in set.get(3).list()? {
        body.add_face([picked(triangle, &corners)?]);
    }
    Ok(body)
}

/// An `IfcPolygonalFaceSet`.
pub(super) fn of_polygons(set: &Entity<'_>) -> Decoded<Body> {
    let corners = corners(set, &set.get(3).list()?)?;
    let mut body = Body::default();
    for face in set.get(2).list()? {
        let face = face.entity()?;
        let rings = [face.get(0)].into_iter().chain(face.get(1).list()?);
        body.add_face(rings.map(|ring| picked(ring, &corners)).collect::<Decoded<Vec<_>>>()?);
        body.check_size(&face)?;
    }
    Ok(body)
}

/// The corners that a set's faces count in: its points, in the `order` if that is given.
fn corners(set: &Entity<'_>, order: &[Value<'_>]) -> Decoded<Vec<DVec3>> {
    let all = points(set.get(0))?;
    if order.is_empty() { Ok(all) } else { order.iter().map(|at| at.index_into(&all)).collect() }
}

fn picked(indices: Value<'_>, corners: &[DVec3]) -> Decoded<Vec<DVec3>> {
    indices.list()?.into_iter().map(|index| index.index_into(corners)).collect()
}
