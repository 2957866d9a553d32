//! Doors in JSON.

use serde::Serialize;

use super::json::pair;
use crate::rooms::Door;

#[derive(Serialize)]
pub(super) struct DoorJson<'a> {
    id: u32,
    kind: &'static str,
    at: [f64; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
}

impl<'a> From<&'a Door> for DoorJson<'a> {
    fn from(door: &'a Door) -> Self {
        Self {
            id: door.id.0,
            kind: door.kind.name(),
            at: pair(door.at),
            name: door.name.as_deref(),
        }
    }
}
