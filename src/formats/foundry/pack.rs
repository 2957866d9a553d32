//! `.db` packs, which have a scene on each line.

use std::collections::HashMap;

use crate::formats::Format;
use crate::formats::json::Document;

/// The scenes of a pack. A later line replaces or deletes an earlier one with the same `_id`.
pub(crate) fn scenes<'a, 'b>(documents: &'a [Document<'b>]) -> Vec<Vec<&'a Document<'b>>> {
    let (mut scenes, mut slots) = (Vec::new(), HashMap::new());
    for document in documents {
        let slot =
            document.head.id().map_or(scenes.len(), |id| *slots.entry(id).or_insert(scenes.len()));
        if slot == scenes.len() {
            scenes.push(document);
        }
        scenes[slot] = document;
    }
    scenes.retain(|scene| !scene.head.is_deleted() && scene.head.has_keys_of(Format::Foundry));
    scenes.into_iter().map(|scene| vec![scene]).collect()
}
