//! Profiles, and the solids that are extruded from them.

use glam::{DAffine3, DVec3};

use super::body::Body;
use super::curves::{Conic, polyline};
use super::placements::{axis_placement, direction, operator};
use super::units::Units;
use crate::base::limits::IFC_NESTING;
use crate::formats::ifc::step::{Decoded, Entity, Value};

/// The rectangle from the origin to the point (x, y).
pub(super) fn rectangle(x: f64, y: f64) -> Vec<DVec3> {
    [[0.0, 0.0], [x, 0.0], [x, y], [0.0, y]].map(|[x, y]| DVec3::new(x, y, 0.0)).to_vec()
}

/// An `IfcExtrudedAreaSolid`.
pub(super) fn extruded(solid: &Entity<'_>, units: Units) -> Decoded<Body> {
    let sweep = direction(solid.get(2), DVec3::Z)? * solid.get(3).number()?;
    let mut body = Body::default();
    add_profile(&mut body, &solid.get(0).entity()?, units, 0)?;
    Ok(body.extruded(sweep).moved(axis_placement(solid.get(1))?))
}

/// Adds a profile as flat faces. `depth` counts the profiles that it is a part of.
fn add_profile(body: &mut Body, profile: &Entity<'_>, units: Units, depth: usize) -> Decoded<()> {
    if depth == IFC_NESTING {
        return Err(profile.fault(format!("profiles run in a circle, or over {IFC_NESTING} deep")));
    }
    let curve = |reference: Value<'_>| polyline(&reference.entity()?, units);
    let size = |index| profile.get(index).number();
    let conic =
        |radii| Ok(Conic::new(axis_placement(profile.get(2))?, radii).arc([0.0; 2], true, units));
    let mut own = Body::default();
    let mut transform = DAffine3::IDENTITY;
    match profile.kind() {
        "IFCARBITRARYCLOSEDPROFILEDEF" | "IFCARBITRARYPROFILEDEFWITHVOIDS" => {
            let rings = [profile.get(2)].into_iter().chain(profile.get(3).list()?);
            own.add_face(rings.map(curve).collect::<Decoded<Vec<_>>>()?);
        }
        "IFCRECTANGLEPROFILEDEF"
        | "IFCROUNDEDRECTANGLEPROFILEDEF"
        | "IFCRECTANGLEHOLLOWPROFILEDEF" => {
            let [x, y] = [size(3)?, size(4)?];
            own.add_face([rectangle(x, y)]);
            let centred = DAffine3::from_translation(DVec3::new(x, y, 0.0) / -2.0);
            transform = axis_placement(profile.get(2))? * centred;
        }
        "IFCCIRCLEPROFILEDEF" | "IFCCIRCLEHOLLOWPROFILEDEF" => {
            own.add_face([conic([size(3)?; 2])?]);
        }
        "IFCELLIPSEPROFILEDEF" => own.add_face([conic([size(3)?, size(4)?])?]),
        "IFCDERIVEDPROFILEDEF" => {
            add_profile(&mut own, &profile.get(2).entity()?, units, depth + 1)?;
            transform = operator(profile.get(3))?;
        }
        "IFCCOMPOSITEPROFILEDEF" => {
            for part in profile.get(2).list()? {
                add_profile(&mut own, &part.entity()?, units, depth + 1)?;
            }
        }
        _ => return Err(profile.unread()),
    }
    body.add(&own, transform, profile)
}
