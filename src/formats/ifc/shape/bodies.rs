//! From an element's representations to its body.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use glam::{DAffine3, DVec3};

use super::body::Body;
use super::curves::polyline;
use super::faces;
use super::placements::{axis_placement, object_placement, operator, point};
use super::profiles::{self, rectangle};
use super::units::Units;
use crate::base::limits::{COORDINATE, IFC_CORNERS, IFC_DEPTH, IFC_NESTING};
use crate::formats::ifc::step::{Decoded, Entity, EntityId, Fault, Value};

/// The names that the representation of a body may have, the best first. It may have none.
const NAMES_OF_A_BODY: [&str; 5] = ["body", "reference", "body-fallback", "facetation", ""];

/// Makes bodies, in metres and in the model's own coordinates.
pub(crate) struct Bodies {
    units: Units,
    /// The bodies of the `IfcRepresentationMap`s, which all the doors of one type share.
    shared: RefCell<HashMap<EntityId, Decoded<Rc<Body>>>>,
    shared_corners: Cell<usize>,
}

impl Bodies {
    pub(crate) fn new(units: Units) -> Self {
        Self { units, shared: RefCell::default(), shared_corners: Cell::default() }
    }

    /// A length of the model, in metres.
    pub(crate) fn length(&self, value: Value<'_>) -> Option<f64> {
        value.given()?.number().ok().map(|length| length * self.units.length)
    }

    /// The transform from an element's own coordinates.
    pub(crate) fn placement(&self, element: &Entity<'_>) -> Decoded<DAffine3> {
        let to_metres = DAffine3::from_scale(DVec3::splat(self.units.length));
        Ok(to_metres * object_placement(element.get(5))?)
    }

    /// It is empty if the element has no body.
    pub(crate) fn body(&self, element: &Entity<'_>) -> Decoded<Body> {
        self.first_of(element, &NAMES_OF_A_BODY)
    }

    /// The first of the element's representations with these names that has a face. A closed curve
    /// is a face only in a `footprint`.
    pub(crate) fn first_of(&self, element: &Entity<'_>, names: &[&str]) -> Decoded<Body> {
        let mut representations = Vec::new();
        if let Some(shape) = element.get(6).given() {
            for representation in shape.entity()?.get(2).list()? {
                let representation = representation.entity()?;
                let name = representation.get(1).string().unwrap_or_default().to_lowercase();
                representations.push((name, representation));
            }
        }
        let mut unread = None;
        for wanted in names {
            for (name, representation) in representations.iter().filter(|(name, _)| name == wanted)
            {
                let body = match name.as_str() {
                    "footprint" => self.of_curves(representation)?,
                    _ => self.of_items(representation, 0)?,
                };
                if !body.corners().is_empty() {
                    return within_range(body.moved(self.placement(element)?), element);
                }
                unread = unread.or(body.unread);
            }
        }
        unread.map_or(Ok(Body::default()), Err)
    }

    /// One face, whose rings are the closed curves of a representation.
    fn of_curves(&self, representation: &Entity<'_>) -> Decoded<Body> {
        let mut rings = Vec::new();
        for item in representation.get(3).list()? {
            let set = item.entity()?;
            let is_set = set.kind().starts_with("IFCGEOMETRIC");
            for curve in if is_set { set.get(0).list()? } else { [item].into_iter().collect() } {
                rings.push(polyline(&curve.entity()?, self.units)?);
            }
        }
        let is_closed = |ring: &Vec<DVec3>| match ring[..] {
            [first, _, _, .., last] => first.distance(last) * self.units.length < 0.001,
            _ => false,
        };
        let mut body = Body::default();
        body.add_face(rings.into_iter().filter(is_closed));
        Ok(body)
    }

    /// `nesting` counts the mapped items that the representation is in.
    fn of_items(&self, representation: &Entity<'_>, nesting: usize) -> Decoded<Body> {
        let mut body = Body::default();
        let items = representation.get(3).list()?;
        let mut pending: Vec<_> = items.into_iter().rev().map(|item| (item, 0)).collect();
        while let Some((item, depth)) = pending.pop() {
            let item = item.entity()?;
            if depth > IFC_DEPTH {
                let cause = format!("solids run in a circle, or over {IFC_DEPTH} deep");
                return Err(item.fault(cause));
            }
            match item.kind() {
                "IFCBOOLEANRESULT" | "IFCBOOLEANCLIPPINGRESULT" => {
                    if item.get(0).is("UNION") {
                        pending.push((item.get(2), depth + 1));
                    }
                    pending.push((item.get(1), depth + 1));
                }
                "IFCCSGSOLID" => pending.push((item.get(0), depth + 1)),
                "IFCMAPPEDITEM" => {
                    let shared = self.shared(&item.get(0).entity()?, nesting)?;
                    body.add(&shared, operator(item.get(1))?, &item)?;
                }
                _ => match self.of_solid(&item) {
                    Ok(solid) => body.add(&solid, DAffine3::IDENTITY, &item)?,
                    Err(fault @ Fault { unread_kind: Some(_), .. }) => {
                        body.unread.get_or_insert(fault);
                    }
                    Err(fault) => return Err(fault),
                },
            }
        }
        Ok(body)
    }

    fn of_solid(&self, solid: &Entity<'_>) -> Decoded<Body> {
        match solid.kind() {
            "IFCEXTRUDEDAREASOLID" | "IFCEXTRUDEDAREASOLIDTAPERED" => {
                profiles::extruded(solid, self.units)
            }
            "IFCFACETEDBREP"
            | "IFCFACETEDBREPWITHVOIDS"
            | "IFCADVANCEDBREP"
            | "IFCADVANCEDBREPWITHVOIDS" => faces::of_shells(&[solid.get(0)], self.units),
            "IFCFACEBASEDSURFACEMODEL" | "IFCSHELLBASEDSURFACEMODEL" => {
                faces::of_shells(&solid.get(0).list()?, self.units)
            }
            "IFCTRIANGULATEDFACESET" => faces::of_triangles(solid),
            "IFCPOLYGONALFACESET" => faces::of_polygons(solid),
            "IFCBLOCK" => block(solid, axis_placement(solid.get(0))?),
            "IFCBOUNDINGBOX" => block(solid, DAffine3::from_translation(point(solid.get(0))?)),
            _ => Err(solid.unread()),
        }
    }

    /// The body of an `IfcRepresentationMap`.
    fn shared(&self, map: &Entity<'_>, nesting: usize) -> Decoded<Rc<Body>> {
        if let Some(known) = self.shared.borrow().get(&map.id()) {
            return known.clone();
        }
        if nesting == IFC_NESTING {
            let cause = format!("mapped items run in a circle, or over {IFC_NESTING} deep");
            return Err(map.fault(cause));
        }
        let body = self.of_items(&map.get(1).entity()?, nesting + 1);
        let body = body.and_then(|body| Ok(Rc::new(body.moved(axis_placement(map.get(0))?))));
        let corners = body.as_ref().map_or(0, |body| body.corners().len());
        if !IFC_CORNERS.allows(self.shared_corners.get() + corners) {
            self.shared.borrow_mut().retain(|_, known| known.is_err());
            self.shared_corners.set(0);
        }
        self.shared_corners.update(|count| count + corners);
        self.shared.borrow_mut().insert(map.id(), body.clone());
        body
    }
}

/// A box whose three sizes follow its position.
fn block(solid: &Entity<'_>, position: DAffine3) -> Decoded<Body> {
    let mut base = Body::default();
    base.add_face([rectangle(solid.get(1).number()?, solid.get(2).number()?)]);
    Ok(base.extruded(DVec3::Z * solid.get(3).number()?).moved(position))
}

fn within_range(body: Body, element: &Entity<'_>) -> Decoded<Body> {
    let limit = DVec3::splat(COORDINATE as f64);
    if body.corners().iter().all(|corner| corner.abs().cmple(limit).all()) {
        Ok(body)
    } else {
        Err(element.fault("its body is outside the limit of ±1e15"))
    }
}
