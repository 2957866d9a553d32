//! Formats of plans that are not read, and how to get one that is.

use crate::error::Error;

/// How many bytes from the start of a file tell these.
pub(super) const HEAD_BYTES: u64 = 1024;

pub(super) const SHAPEFILE: &str =
    "this is a Shapefile, which is not read; convert it with `ogr2ogr plan.geojson FILE.shp`";

const DXF: &str = "this is DXF, which is not read; convert it with `ogr2ogr plan.geojson FILE.dxf`, and name its layer of doors with --doors Layer=NAME";

/// By the bytes that they start with.
const SIGNED: [(&[u8], &str); 5] = [
    (b"\0\0\x27\x0a", SHAPEFILE),
    (b"AutoCAD Binary DXF", DXF),
    (
        b"AC10",
        "this is DWG, which is not read; save it as DXF, and convert that with `ogr2ogr plan.geojson FILE.dxf`",
    ),
    (
        b"SQLite format 3\0",
        "this is a GeoPackage or another SQLite file, which is not read; convert each layer with `ogr2ogr LAYER.geojson FILE.gpkg LAYER`, and join them with --add",
    ),
    (
        b"ISO-10303-21",
        "this is IFC, which is not read; write the footprints of its spaces and doors as GeoJSON with IfcOpenShell, and read that with --touching open",
    ),
];

pub(super) fn refusal(head: &[u8]) -> Option<Error> {
    let head = head.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(head);
    let signed = SIGNED.into_iter().find(|(sign, _)| head.trim_ascii_start().starts_with(sign));
    // DWG's sign is short enough to start a title.
    let signed = signed.filter(|(sign, _)| *sign != b"AC10" || head.contains(&0));
    signed.map(|(_, advice)| advice).or(is_dxf(head).then_some(DXF)).map(Error::malformed)
}

/// Lines of codes and values in turn, which after any comments open a section.
fn is_dxf(head: &[u8]) -> bool {
    let lines: Vec<_> = head.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).collect();
    let first = lines.chunks(2).find(|pair| pair[0] != b"999");
    first.is_some_and(|pair| pair == [&b"0"[..], b"SECTION"])
}
