//! Pages: one file each, with the style, the script and the data inside.

use serde_json::{Value, json};

use super::figure::Figure;
use super::legend::{self, Symbol};
use super::style::{RAMP, escaped, label};
use super::svg::{self, DEFINITIONS, Sheet};
use crate::report::Listing;

/// A whole page. The script finds `data` in the element `#data`.
pub(crate) fn page(title: &str, body: &str, mut data: Value, script: &str) -> String {
    data["ramp"] = json!(RAMP);
    // With no `<` in it, no text in the data can end its element.
    let data = data.to_string().replace('<', "\\u003c");
    let (title, style, common) =
        (escaped(title), include_str!("web/page.css"), include_str!("web/common.js"));
    // In the page the scripts are one module, so the import between them is left out.
    let script: String =
        script.split_inclusive('\n').filter(|line| !line.starts_with("import ")).collect();
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
<h1>{title}</h1>
{body}
<script type="application/json" id="data">{data}</script>
<script type="module">
{common}{script}</script>
</body>
</html>
"#
    )
}

pub(super) fn map_page(figure: &Figure<'_>) -> String {
    let sheets: Vec<_> = figure.shown().iter().map(|scene| Sheet::new(scene, true)).collect();
    let (mut layers, mut floors) = (DEFINITIONS.to_owned(), String::new());
    for sheet in &sheets {
        let floor = sheet.scene.floor.0;
        put!(layers, "<g data-floor=\"{floor}\">\n{}</g>\n", sheet.layers());
        if let Some(name) = figure.heading(sheet.scene) {
            put!(floors, "<option value=\"{floor}\">{}</option>", escaped(&label(name)));
        }
    }
    let body = format!(
        include_str!("web/map.html"),
        wide = sheets[0].size.x,
        high = sheets[0].size.y,
        layers = layers,
        floors = floors,
        legend = legend_items(figure),
        findings = finding_items(figure, &sheets[0])
    );
    let title = figure.rooms.areas.plan.title.as_deref().map_or_else(|| "Map".to_owned(), label);
    page(&title, &body, map_data(figure, &sheets[0]), include_str!("web/map.js"))
}

fn legend_items(figure: &Figure<'_>) -> String {
    let mut items = String::new();
    for (symbol, text) in legend::entries(figure)
        .into_iter()
        .filter(|entry| !matches!(entry.0, Symbol::Depths | Symbol::Values))
    {
        let (shape, _) = svg::symbol(symbol, figure);
        let class = if matches!(symbol, Symbol::Start | Symbol::Route | Symbol::Hop) {
            " class=\"route\""
        } else {
            ""
        };
        put!(
            items,
            r#"<li{class}><svg viewBox="-2 -15 30 30" aria-hidden="true">{shape}</svg>{text}</li>"#
        );
    }
    items
}

/// All floors have the same scale, so any `sheet` serves.
fn finding_items(figure: &Figure<'_>, sheet: &Sheet<'_>) -> String {
    let mut items = String::new();
    for (pin, finding) in &figure.findings {
        let (at, floor) = (sheet.pixel(pin.at), pin.floor.0);
        let severity = finding.severity.name();
        let (kind, message) = (finding.kind.name(), escaped(&finding.message));
        put!(
            items,
            r#"<li value="{}" class="{severity}"><button data-x="{}" data-y="{}" value="{floor}"><b>{severity}: {kind}</b> {message}</button></li>"#,
            finding.number,
            at.x,
            at.y
        );
    }
    items
}

/// What the page's own search needs.
fn map_data(figure: &Figure<'_>, sheet: &Sheet<'_>) -> Value {
    let (rooms, plan) = (figure.rooms, &figure.rooms.areas.plan);
    let listing = Listing::new(rooms, figure.from);
    let listed = listing
        .listed()
        .map(|room| json!({"id": room.id().0, "name": room.name(), "area": room.area()}));
    let doors = rooms.doors().iter().map(|door| json!({"id": door.id.0, "kind": door.kind.name(), "name": door.name, "rooms": door.rooms.map(|room| room.0)}));
    let open = rooms.passages.iter().filter(|passage| !passage.is_among(&rooms.avoided));
    let links = open.filter_map(|passage| {
        let [from, to] = passage.ends.map(|end| rooms.areas.all[end.area].id);
        Some(json!({"rooms": [from?.0, to?.0], "oneWay": passage.is_one_way}))
    });
    json!({
        "rooms": listed.collect::<Vec<_>>(),
        "doors": doors.collect::<Vec<_>>(),
        "links": links.collect::<Vec<_>>(),
        "start": rooms.room_at(figure.from).map(|room| room.id().0),
        "floor": plan.floor_of(figure.from).0,
        "unit": plan.unit,
        "detail": sheet.scene.detail * sheet.scale,
    })
}
