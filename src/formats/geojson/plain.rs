//! The parts of GeoJSON that is not from OpenStreetMap, read on all cores.

use super::feature::{Feature, features};
use super::words;
use crate::base::error::{Error, Result};
use crate::base::parallel;
use crate::formats::building::Part;
use crate::formats::json::{self, Document};
use crate::formats::parsed_building::SeenProperties;

/// What some features in a row give.
#[derive(Default)]
pub(super) struct Parts {
    pub(super) parts: Vec<Part>,
    pub(super) seen: SeenProperties,
}

/// A part for each feature, in batches. `layer` and `doors` are as for [`add`](super::add).
pub(super) fn parts(
    document: &Document,
    layer: Option<&str>,
    doors: &[(String, String)],
) -> Result<Vec<Parts>> {
    let reader = Reader { document, layer, doors };
    if document.batches().len() > 0 {
        let read = parallel::map(document.batches(), |batch| {
            let fault = || Error::Internal("a feature has a fault");
            reader.read(&mut json::items(batch).map(|item| item.ok_or_else(fault)))
        });
        if let Ok(parts) = read.into_iter().collect() {
            return Ok(parts);
        }
    }
    // Only a parse of the whole document can say where a fault is.
    Ok(vec![reader.read(&mut features(document)?.into_iter().map(Ok))?])
}

struct Reader<'a> {
    document: &'a Document,
    layer: Option<&'a str>,
    doors: &'a [(String, String)],
}

impl<'a> Reader<'a> {
    fn read(&self, features: &mut dyn Iterator<Item = Result<Feature<'a>>>) -> Result<Parts> {
        let mut found = Parts::default();
        let mut last_text = None;
        for feature in features {
            let feature = feature?;
            let text = feature.anonymous_properties();
            let part = match found.parts.last() {
                // The walls of a drawing mostly have the very same properties, and so do its doors.
                // With no name, what a part is does not depend on its shapes.
                Some(last) if text.is_some() && text == last_text && last.names.is_empty() => {
                    last.with_shapes(feature.into_shapes())
                }
                _ => {
                    let (id, shapes, properties) = feature.parse(self.document)?;
                    found.seen.add(&properties);
                    let part = words::part(
                        shapes,
                        &properties,
                        self.layer,
                        properties.has_any(self.doors),
                    );
                    properties.attach_to(part, id)
                }
            };
            found.parts.push(part);
            last_text = text;
        }
        Ok(found)
    }
}
