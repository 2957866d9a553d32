//! Reads layers, and adds them to a building.

use std::ffi::OsStr;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use serde_json::Value;

use super::building::crs_code;
use super::format::Format;
use super::json::Documents;
use super::options::{Layer, ReadOptions};
use super::parsed_building::ParsedBuilding;
use super::source::{Keep, Source};
use super::{foreign, geojson, sniff};
use crate::base::error::{Error, Result};
use crate::base::spelling::Spelling;

pub(crate) fn read(name: &str, mut input: impl Read, spelling: Spelling) -> Result<Layer> {
    let head = sniff::head(&mut input)?;
    foreign::refuse(&head, spelling)?;
    let source = Source::load(&mut head.as_slice().chain(input), Keep::AllButPictures)?;
    let is_json = sniff::starts_as_json(source.text.as_bytes());
    let documents = if is_json { Documents::of(&source.into())?.whole } else { Vec::new() };
    if documents.is_empty()
        || !documents.iter().all(|document| document.head.has_keys_of(Format::GeoJson))
    {
        return Err(Error::malformed("a layer must be in GeoJSON"));
    }
    // Parsing it once now reports its faults under its own name.
    geojson::add(&documents, None, &mut ParsedBuilding::new(spelling), &[])?;
    Ok(Layer { name: name.to_owned(), documents: documents.into() })
}

pub(super) fn add(parsed: &mut ParsedBuilding, options: &ReadOptions) -> Result<()> {
    for Layer { name, documents } in &options.layers {
        if let (Some(own), Some(layers)) = (&parsed.building.crs, documents[0].head.crs())
            && crs_code(own) != crs_code(&layers)
        {
            let cause = "its `crs` is not the plan's; `ogr2ogr -t_srs` converts it";
            return Err(Error::malformed(cause).in_file(name));
        }
        parsed.notes.extend(documents[0].source.note.clone().map(|note| note.in_file(name)));
        let first = parsed.building.parts.len();
        let stem = Path::new(name).file_stem().and_then(OsStr::to_str);
        geojson::add(documents, stem, parsed, &options.doors)
            .map_err(|error| error.in_file(name))?;
        for (index, part) in parsed.building.parts[first..].iter_mut().enumerate() {
            let place = || Value::String(format!("{name}: features[{index}]"));
            Arc::make_mut(part.feature.get_or_insert_default()).id.get_or_insert_with(place);
        }
    }
    Ok(())
}
