//! Where each door stands.

use glam::DAffine3;

use super::aperture::Aperture;
use super::model::{Class, Model};
use super::omission::Omission;
use super::shape::flat;
use super::step::{Decoded, Entity};
use super::threshold::{Miss, Setting, Threshold};
use crate::base::error::Result;
use crate::geometry::Vector;
use crate::plan::Subject;

const OVERALL_HEIGHT: usize = 8;
const OVERALL_WIDTH: usize = 9;

// All in metres.

/// A door's own body may be wider than the door by so much, for its trim.
const TRIM: f64 = 0.3;
/// A door that is lower than this is a hatch.
const HATCH: f64 = 0.5;
const USUAL_HEIGHT: f64 = 2.0;

pub(super) struct Door<'a> {
    pub(super) element: Entity<'a>,
    pub(super) threshold: Threshold,
    pub(super) width: f64,
}

pub(super) fn read<'a>(
    setting @ Setting { model, .. }: Setting<'a, '_>,
    omissions: &mut Vec<Omission<'a>>,
) -> Result<Vec<Door<'a>>> {
    let mut doors = Vec::new();
    for element in model.all(Class::Door)? {
        let aperture = match aperture(model, &element) {
            Ok(Some(aperture)) => aperture,
            failed => {
                omissions.push(Omission::of_body(model, element, failed.err(), |_| Subject::Door));
                continue;
            }
        };
        let cause = match setting.threshold(aperture)? {
            _ if aperture.height < HATCH => "is a hatch",
            Err(Miss::NoSpace) => "has no space on either side",
            Err(Miss::WithinASpace) => "has the same space on both sides",
            Ok(threshold) => {
                doors.push(Door { element, threshold, width: aperture.width });
                continue;
            }
        };
        let at = aperture.middle_of_sill();
        omissions.push(Omission { element, subject: Subject::Door, cause: cause.to_owned(), at });
    }
    Ok(doors)
}

/// The box of the door's opening, or else of its own body. With neither, the door is taken to run
/// from its origin along its x axis, which is often wrong.
fn aperture<'a>(model: &Model<'a>, door: &Entity<'a>) -> Decoded<Option<Aperture>> {
    let placement = model.bodies.placement(door)?;
    let stated = |index| model.bodies.length(door.get(index)).filter(|&size| size > 0.0);
    let width = stated(OVERALL_WIDTH);
    let opening = model.relations.openings.get(&door.id()).and_then(|&id| model.entity(id));
    if let Some(opening) = opening
        && let Some(body) = model.or_pass_over(model.bodies.body(&opening))
        && !body.corners().is_empty()
    {
        let hole = Aperture::of_opening(model, (opening.id(), &body), placement, width);
        // A door may share its opening with a side light. Its stated width alone is not trusted.
        let is_narrower = |width: f64| width < hole.width - TRIM;
        let own = width
            .is_none_or(is_narrower)
            .then(|| own_box(model, door, placement, width).ok())
            .flatten();
        let own = own.flatten().filter(|own| is_narrower(own.width) && own.depth < TRIM);
        let Some(own) = own.filter(|own| own.along.cross(hole.along).abs() < 0.1) else {
            return Ok(Some(hole));
        };
        let centre = hole.centre + hole.along * hole.along.dot(own.centre - hole.centre);
        return Ok(Some(Aperture { centre, width: own.width, ..hole }));
    }
    if let Some(own) = own_box(model, door, placement, width)? {
        return Ok(Some(own));
    }
    let along = flat(placement.x_axis).unit();
    let is_in_range = |width: &f64| *width < 1e3 && placement.translation.abs().max_element() < 1e9;
    Ok(width.filter(|width| is_in_range(width) && placement.is_finite()).map(|width| Aperture {
        centre: flat(placement.translation) + along * (width / 2.0),
        along,
        width,
        depth: 0.0,
        sill: placement.translation.z,
        height: stated(OVERALL_HEIGHT).unwrap_or(USUAL_HEIGHT),
    }))
}

fn own_box<'a>(
    model: &Model<'a>,
    door: &Entity<'a>,
    placement: DAffine3,
    stated_width: Option<f64>,
) -> Decoded<Option<Aperture>> {
    let mut body = model.body_with_parts(door, |_| true)?;
    if body.corners().is_empty() {
        body = model.bodies.first_of(door, &["box"])?;
    }
    if body.corners().is_empty() {
        return Ok(None);
    }
    let own = Aperture::of(&body, placement, stated_width);
    let width = stated_width.filter(|width| (own.width - TRIM..own.width).contains(width));
    Ok(Some(Aperture { width: width.unwrap_or(own.width), ..own }))
}
