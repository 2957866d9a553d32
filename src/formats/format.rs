//! The formats that are read.

use serde::{Deserialize, Serialize};

/// A format of map file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    /// A Foundry VTT scene, by itself or in a pack or a module.
    Foundry,
    /// Universal VTT: `.dd2vtt`, `.df2vtt` or `.uvtt`.
    Uvtt,
    /// A dungeon from Watabou's One Page Dungeon.
    Watabou,
    /// Walls, rooms and doors, told apart by their properties.
    GeoJson,
    /// One character per cell.
    Text,
    /// The input of the contest problem POJ 2049.
    Judge,
    /// OpenStreetMap indoor, as XML or as Overpass JSON.
    Osm,
    /// An IMDF venue, which is a folder or a zip.
    Imdf,
    /// An IFC model: `.ifc` or `.ifczip`.
    Ifc,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Foundry,
        Self::Uvtt,
        Self::Watabou,
        Self::GeoJson,
        Self::Text,
        Self::Judge,
        Self::Osm,
        Self::Imdf,
        Self::Ifc,
    ];

    /// The format's name on the command line.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Foundry => "foundry",
            Self::Uvtt => "uvtt",
            Self::Watabou => "watabou",
            Self::GeoJson => "geojson",
            Self::Text => "text",
            Self::Judge => "judge",
            Self::Osm => "osm",
            Self::Imdf => "imdf",
            Self::Ifc => "ifc",
        }
    }
}
