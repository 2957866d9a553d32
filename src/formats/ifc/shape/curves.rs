//! Curves, as polylines.

use std::f64::consts::TAU;

use glam::{DAffine3, DVec3};

use super::placements::{axis_placement, direction, point, points};
use super::units::Units;
use crate::base::limits::IFC_NESTING;
use crate::formats::ifc::step::{Decoded, Entity, Value};

/// An arc's chords stray so far from it at most, in metres, unless it then needs over
/// `MOST_CHORDS`.
const SAG: f64 = 0.005;
const MOST_CHORDS: f64 = 256.0;

/// The steps of work that a corner of an arc counts as.
pub(super) const STEPS_PER_CORNER: usize = 50;

/// A circle or an ellipse: the transform that makes it of the unit circle.
#[derive(Clone, Copy)]
pub(super) struct Conic(DAffine3);

impl Conic {
    pub(super) fn new(placement: DAffine3, [x, y]: [f64; 2]) -> Self {
        Self(placement * DAffine3::from_scale(DVec3::new(x, y, 1.0)))
    }

    /// `None` for any other curve.
    pub(super) fn of(curve: &Entity<'_>) -> Decoded<Option<Self>> {
        let radii = match curve.kind() {
            "IFCCIRCLE" => [curve.get(1).number()?; 2],
            "IFCELLIPSE" => [curve.get(1).number()?, curve.get(2).number()?],
            _ => return Ok(None),
        };
        if radii.iter().any(|&radius| radius < 1e-12) {
            return Err(curve.fault("its radius is not above 0"));
        }
        Ok(Some(Self::new(axis_placement(curve.get(0))?, radii)))
    }

    /// The circle that runs forward through three points. `None` if they are in line.
    fn through([start, by, end]: [DVec3; 3]) -> Option<Self> {
        let [near, far] = [by - start, end - start];
        let normal = near.cross(far);
        let to_centre = (far * near.length_squared() - near * far.length_squared()).cross(normal)
            / (2.0 * normal.length_squared());
        let [x, z] = [-to_centre, normal.normalize()];
        let is_bent = normal.length() > 1e-6 * near.length() * far.length();
        is_bent.then(|| Self(DAffine3::from_cols(x, z.cross(x), z, start + to_centre)))
    }

    pub(super) fn angle_at(self, point: DVec3) -> f64 {
        let local = self.0.inverse().transform_point3(point);
        local.y.atan2(local.x)
    }

    /// The arc from one angle to another, with both its ends. Equal angles give the whole curve.
    pub(super) fn arc(self, [from, to]: [f64; 2], is_forward: bool, units: Units) -> Vec<DVec3> {
        let sign = if is_forward { 1.0 } else { -1.0 };
        let sweep = Some(((to - from) * sign).rem_euclid(TAU)).filter(|&sweep| sweep > 1e-9);
        let sweep = sweep.unwrap_or(TAU);
        let radius = self.0.x_axis.length().max(self.0.y_axis.length()) * units.length;
        let step = (8.0 * SAG / radius).sqrt().clamp(TAU / MOST_CHORDS, TAU / 8.0);
        let chords = (sweep / step).ceil().max(1.0) as u32;
        let corner = |index: u32| {
            let (y, x) = (from + sign * sweep * f64::from(index) / f64::from(chords)).sin_cos();
            self.0.transform_point3(DVec3::new(x, y, 0.0))
        };
        (0..=chords).map(corner).collect()
    }
}

pub(super) fn polyline(curve: &Entity<'_>, units: Units) -> Decoded<Vec<DVec3>> {
    let mut corners = Vec::new();
    extend(&mut corners, curve, units, 0)?;
    Ok(corners)
}

/// `depth` counts the composite curves that this curve is in.
fn extend(corners: &mut Vec<DVec3>, curve: &Entity<'_>, units: Units, depth: usize) -> Decoded<()> {
    let own = match curve.kind() {
        "IFCPOLYLINE" => curve.get(0).list()?.into_iter().map(point).collect::<Decoded<_>>()?,
        "IFCINDEXEDPOLYCURVE" => indexed(curve, units)?,
        "IFCTRIMMEDCURVE" => trimmed(curve, units)?,
        "IFCCOMPOSITECURVE" | "IFC2DCOMPOSITECURVE" if depth == IFC_NESTING => {
            let cause = format!("curves run in a circle, or over {IFC_NESTING} deep");
            return Err(curve.fault(cause));
        }
        "IFCCOMPOSITECURVE" | "IFC2DCOMPOSITECURVE" => {
            for segment in curve.get(0).list()? {
                let segment = segment.entity()?;
                if !segment.kind().ends_with("COMPOSITECURVESEGMENT") {
                    return Err(segment.unread());
                }
                let start = corners.len();
                extend(corners, &segment.get(2).entity()?, units, depth + 1)?;
                if segment.get(1).is("F") {
                    corners[start..].reverse();
                }
            }
            return Ok(());
        }
        _ => Conic::of(curve)?.ok_or_else(|| curve.unread())?.arc([0.0; 2], true, units),
    };
    curve.spend(STEPS_PER_CORNER * own.len())?;
    corners.extend(own);
    Ok(())
}

fn indexed(curve: &Entity<'_>, units: Units) -> Decoded<Vec<DVec3>> {
    let all = points(curve.get(0))?;
    let segments = curve.get(1).list()?;
    if segments.is_empty() {
        return Ok(all);
    }
    let mut corners = Vec::new();
    for segment in segments {
        let own = segment.list()?.into_iter().map(|index| index.index_into(&all));
        let own: Vec<_> = own.collect::<Decoded<_>>()?;
        if let [from, by, to] = own[..]
            && segment.is("IFCARCINDEX")
            && let Some(circle) = Conic::through([from, by, to])
        {
            let arc = circle.arc([0.0, circle.angle_at(to)], true, units);
            curve.spend(STEPS_PER_CORNER * arc.len())?;
            corners.extend(arc);
        } else {
            corners.extend(own);
        }
    }
    Ok(corners)
}

/// An end of a trimmed curve.
enum Trim {
    Point(DVec3),
    Parameter(f64),
}

impl Trim {
    /// An end may be given in both ways. The point is the safer, since it has no unit of angle.
    fn of(list: Value<'_>) -> Decoded<Self> {
        let ways = list.list()?;
        match (ways.iter().find(|way| way.id().is_some()), ways.first()) {
            (Some(&reference), _) => point(reference).map(Self::Point),
            (None, Some(parameter)) => parameter.number().map(Self::Parameter),
            (None, None) => Err(list.expected("a point or a parameter")),
        }
    }
}

fn trimmed(curve: &Entity<'_>, units: Units) -> Decoded<Vec<DVec3>> {
    let basis = curve.get(0).entity()?;
    let ends = [Trim::of(curve.get(1))?, Trim::of(curve.get(2))?];
    if basis.kind() == "IFCLINE" {
        let origin = point(basis.get(0))?;
        let vector = basis.get(1).entity()?;
        let step = direction(vector.get(0), DVec3::X)? * vector.get(1).number()?;
        let at = |end| match end {
            Trim::Point(point) => point,
            Trim::Parameter(steps) => origin + step * steps,
        };
        return Ok(ends.map(at).to_vec());
    }
    let conic = Conic::of(&basis)?.ok_or_else(|| basis.unread())?;
    // Some programs write degrees, whatever unit they declare.
    let is_too_large =
        |end: &Trim| matches!(end, Trim::Parameter(angle) if angle.abs() * units.angle > 2.0 * TAU);
    let unit = if ends.iter().any(is_too_large) { 1_f64.to_radians() } else { units.angle };
    let angle = |end| match end {
        Trim::Point(point) => conic.angle_at(point),
        Trim::Parameter(angle) => angle * unit,
    };
    Ok(conic.arc(ends.map(angle), !curve.get(3).is("F"), units))
}
