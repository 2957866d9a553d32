//! The units that a model's numbers are in.

use crate::formats::ifc::step::{Decoded, Entity};

/// The prefixes of the metre and the radian that are read.
const PREFIXES: [(&str, f64); 7] = [
    ("KILO", 1e3),
    ("HECTO", 1e2),
    ("DECA", 1e1),
    ("DECI", 1e-1),
    ("CENTI", 1e-2),
    ("MILLI", 1e-3),
    ("MICRO", 1e-6),
];

/// A mile may be given in yards, a yard in feet, and so on, but not for ever.
const MOST_CONVERSIONS: usize = 16;

#[derive(Clone, Copy)]
pub(crate) struct Units {
    /// The unit of length, in metres.
    pub(crate) length: f64,
    /// The unit of angle, in radians.
    pub(super) angle: f64,
}

impl Units {
    /// From an `IfcUnitAssignment`. `None` if that has no unit of length.
    pub(crate) fn of(assignment: &Entity<'_>) -> Decoded<Option<Self>> {
        let mut length = None;
        let mut angle = 1.0;
        for unit in assignment.get(0).list()? {
            let unit = unit.entity()?;
            if unit.get(1).is("LENGTHUNIT") && length.is_none() {
                length = Some(size(unit)?);
            } else if unit.get(1).is("PLANEANGLEUNIT") {
                angle = size(unit)?;
            }
        }
        Ok(length.map(|length| Self { length, angle }))
    }
}

/// The size of a unit, in metres or radians.
fn size(mut unit: Entity<'_>) -> Decoded<f64> {
    let mut size = 1.0;
    for _ in 0..MOST_CONVERSIONS {
        if unit.kind() == "IFCSIUNIT" {
            let Some(prefix) = unit.get(2).given() else { return Ok(size) };
            let known = PREFIXES.iter().find(|(name, _)| prefix.is(name));
            return Ok(
                size * known.ok_or_else(|| prefix.expected("a prefix from micro to kilo"))?.1
            );
        }
        let measure = unit.get(3).entity()?;
        size *= measure.get(0).number()?;
        if !(1e-9..1e9).contains(&size) {
            return Err(measure.get(0).expected("the size of a unit"));
        }
        unit = measure.get(1).entity()?;
    }
    Err(unit.fault("the units are given by each other, in a circle"))
}
