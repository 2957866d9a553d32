//! Points, directions, and the transforms that put one thing within another.

use glam::{DAffine3, DVec3};

use crate::base::limits::IFC_DEPTH;
use crate::formats::ifc::step::{Decoded, Value};

/// A list of two or three numbers.
pub(super) fn coordinates(list: Value<'_>) -> Decoded<DVec3> {
    match list.list()?[..] {
        [x, y] => Ok(DVec3::new(x.number()?, y.number()?, 0.0)),
        [x, y, z] => Ok(DVec3::new(x.number()?, y.number()?, z.number()?)),
        _ => Err(list.expected("two or three coordinates")),
    }
}

/// An `IfcCartesianPoint`, or the ratios of an `IfcDirection`.
pub(super) fn point(reference: Value<'_>) -> Decoded<DVec3> {
    coordinates(reference.entity()?.get(0))
}

/// An `IfcCartesianPointList`.
pub(super) fn points(reference: Value<'_>) -> Decoded<Vec<DVec3>> {
    reference.entity()?.get(0).list()?.into_iter().map(coordinates).collect()
}

/// A unit vector. It is `default` where none is given, or the one that is given has no length.
pub(super) fn direction(reference: Value<'_>, default: DVec3) -> Decoded<DVec3> {
    Ok(reference.given().map(point).transpose()?.unwrap_or(default).normalize_or(default))
}

/// The axes that have this z, and an x as near to the one that is given as can be.
fn axes(x: Value<'_>, z: DVec3) -> Decoded<[DVec3; 3]> {
    let across = |x: DVec3| Some(x.reject_from_normalized(z)).filter(|x| x.length() > 1e-9);
    let x = across(direction(x, DVec3::X)?).or(across(DVec3::X)).unwrap_or(DVec3::Y).normalize();
    Ok([x, z.cross(x), z])
}

/// An `IfcAxis2Placement`, in the plane or in space. A null moves nothing.
pub(super) fn axis_placement(reference: Value<'_>) -> Decoded<DAffine3> {
    let Some(reference) = reference.given() else { return Ok(DAffine3::IDENTITY) };
    let placement = reference.entity()?;
    let [x, y, z] = match placement.kind() {
        "IFCAXIS2PLACEMENT2D" => axes(placement.get(1), DVec3::Z)?,
        "IFCAXIS2PLACEMENT3D" => axes(placement.get(2), direction(placement.get(1), DVec3::Z)?)?,
        _ => return Err(placement.unread()),
    };
    Ok(DAffine3::from_cols(x, y, z, point(placement.get(0))?))
}

/// An `IfcCartesianTransformationOperator`, which may scale and mirror.
pub(super) fn operator(reference: Value<'_>) -> Decoded<DAffine3> {
    let Some(reference) = reference.given() else { return Ok(DAffine3::IDENTITY) };
    let operator = reference.entity()?;
    let is_flat = operator.kind().contains("2D");
    let z = if is_flat { DVec3::Z } else { direction(operator.get(4), DVec3::Z)? };
    let [x, y, z] = axes(operator.get(0), z)?;
    // In space, the default for y is (0, 1, 0) whatever x is. So a reversed x alone is a mirror.
    let wanted = direction(operator.get(1), if is_flat { y } else { DVec3::Y })?;
    let y = if wanted.dot(y) < -1e-9 { -y } else { y };
    let scale = |index, default| operator.get(index).given().map_or(Ok(default), Value::number);
    let along_x = scale(3, 1.0)?;
    let along_y = scale(if is_flat { 4 } else { 5 }, along_x)?;
    let along_z = scale(6, along_x)?;
    Ok(DAffine3::from_cols(x * along_x, y * along_y, z * along_z, point(operator.get(2))?))
}

/// An element's `IfcLocalPlacement`, which may be relative to another's, and so on.
pub(super) fn object_placement(mut reference: Value<'_>) -> Decoded<DAffine3> {
    let mut transform = DAffine3::IDENTITY;
    for _ in 0..=IFC_DEPTH {
        if reference.given().is_none() {
            return Ok(transform);
        }
        let placement = reference.entity()?;
        if placement.kind() != "IFCLOCALPLACEMENT" {
            return Err(placement.unread());
        }
        transform = axis_placement(placement.get(1))? * transform;
        reference = placement.get(0);
    }
    Err(reference.fault(format!("placements run in a circle, or over {IFC_DEPTH} deep")))
}
