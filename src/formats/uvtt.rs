//! Universal VTT, as Dungeondraft and others export it.

use serde::Deserialize;
use serde_json::Value;

use super::json::{Code, Document, List, Xy};
use super::reading::{Reading, TABLETOP_GAP};
use crate::error::Result;
use crate::geometry::Point;
use crate::plan::{DoorKind, Plan, RecordId, Role};
use crate::words::counted;

#[derive(Deserialize)]
struct Export {
    resolution: Option<Resolution>,
    line_of_sight: List<List<Xy>>,
    objects_line_of_sight: Option<Value>,
    portals: List<Portal>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with map_size")]
struct Resolution {
    map_origin: Option<Xy>,
    map_size: Option<Xy>,
}

#[derive(Deserialize)]
#[serde(expecting = "a portal")]
struct Portal {
    bounds: [Xy; 2],
    closed: Option<Code>,
}

pub(super) fn read(document: &Document) -> Result<Reading> {
    let export: Export = document.parse()?;
    let mut plan = Plan { gap: TABLETOP_GAP, unit: "cells", y_down: true, ..Plan::new() };
    for (line, record) in export.line_of_sight.0.into_iter().zip(0..) {
        plan.add_line(
            &line.0.into_iter().map(Point::from).collect::<Vec<_>>(),
            Role::Wall(RecordId(record)),
        )?;
    }
    for Portal { bounds: [from, to], closed } in export.portals.0 {
        // One exporter means "lets light through" by this, and another "stands open".
        let kind = if closed == Some(Code(0)) { DoorKind::SeeThrough } else { DoorKind::Plain };
        plan.add_door(from, to, kind)?;
    }
    if let Some(Resolution { map_origin, map_size: Some(size) }) = export.resolution {
        let (origin, size) = (map_origin.map(Point::from).unwrap_or_default(), Point::from(size));
        if size.x > 0.0 && size.y > 0.0 {
            plan.set_edge(origin, origin + size)?;
        }
    }
    let furniture = export.objects_line_of_sight.as_ref().and_then(Value::as_array);
    let note = furniture.filter(|lines| !lines.is_empty()).map(|lines| {
        let count = counted(lines.len(), "line");
        format!("`objects_line_of_sight` is taken for furniture, which bars no way; it has {count}")
    });
    Ok(Reading { plan, notes: note.into_iter().collect() })
}
