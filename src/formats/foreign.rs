//! Formats of plans that are not read, and how to convert them to one that is.

use crate::base::error::{Error, Result};
use crate::base::spelling::{OptionName, Spelling};

pub(super) const SHAPEFILE: &str =
    "this is a Shapefile, which is not read; convert it with `ogr2ogr plan.geojson FILE.shp`";

const DWG: &str = "this is DWG, which is not read; save it as DXF, and convert that with `ogr2ogr plan.geojson FILE.dxf`";

const PBF: &str = "this is OpenStreetMap's PBF, which is not read; convert it with `osmium cat FILE.osm.pbf -o plan.osm`";

pub(super) const IFC_XML: &str = "this is ifcXML, which is not read; export the model as `.ifc`";

/// Fails, with advice, if the first bytes of a file show one of these formats.
pub(super) fn refuse(head: &[u8], spelling: Spelling) -> Result<()> {
    let head = head.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(head);
    let starts_with = |magic: &[u8]| head.trim_ascii_start().starts_with(magic);
    let advice = if starts_with(b"\0\0\x27\x0a") {
        SHAPEFILE.to_owned()
    } else if starts_with(b"AC10") && head.contains(&0) {
        // `AC10` alone could start a title.
        DWG.to_owned()
    } else if head.get(4..15) == Some(b"\x0a\x09OSMHeader") {
        PBF.to_owned()
    } else if starts_with(b"SQLite format 3\0") {
        format!(
            "this is a GeoPackage or another SQLite file, which is not read; convert each layer with `ogr2ogr LAYER.geojson FILE.gpkg LAYER`, and join them with {}",
            spelling.of(OptionName::Add)
        )
    } else if starts_with(b"<") && is_ifc_xml(head) {
        IFC_XML.to_owned()
    } else if starts_with(b"AutoCAD Binary DXF") || is_text_dxf(head) {
        format!(
            "this is DXF, which is not read; convert it with `ogr2ogr plan.geojson FILE.dxf`, and name its layer of doors with {}",
            spelling.with_values(OptionName::Doors, &["Layer", "NAME"])
        )
    } else {
        return Ok(());
    };
    Err(Error::malformed(advice))
}

/// Its root element has one name before IFC4, and another since.
fn is_ifc_xml(head: &[u8]) -> bool {
    ["iso_10303_28", "ifcXML"]
        .iter()
        .any(|root| memchr::memmem::find(head, root.as_bytes()).is_some())
}

/// DXF has a group code and a value on alternate lines. After any comments, whose code is 999, a
/// file starts with the code 0 and the value `SECTION`.
fn is_text_dxf(head: &[u8]) -> bool {
    let lines: Vec<_> = head.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).collect();
    let first = lines.chunks(2).find(|pair| pair[0] != b"999");
    first.is_some_and(|pair| pair == [&b"0"[..], b"SECTION"])
}
