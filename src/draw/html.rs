//! Pages: one file each, with the style, the script and the data inside.

use serde_json::{Value, json};

use super::legend::{self, Symbol};
use super::scene::Scene;
use super::style::{RAMP, escaped, label};
use super::svg::{self, Sheet};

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

pub(super) fn map_page(scene: &Scene<'_>) -> String {
    let sheet = Sheet::new(scene, true);
    let mut legend = String::new();
    for (symbol, text) in
        legend::entries(scene).into_iter().filter(|entry| entry.0 != Symbol::Depths)
    {
        let (shape, _) = svg::symbol(symbol, scene.deepest);
        let class =
            if matches!(symbol, Symbol::Start | Symbol::Route) { " class=\"route\"" } else { "" };
        put!(
            legend,
            r#"<li{class}><svg viewBox="-2 -15 30 30" aria-hidden="true">{shape}</svg>{text}</li>"#
        );
    }
    let mut findings = String::new();
    for (at, finding) in &scene.findings {
        let at = sheet.pixel(*at);
        let (kind, message) = (finding.kind.name(), escaped(&finding.message));
        put!(
            findings,
            r#"<li><button data-x="{}" data-y="{}"><b>{kind}</b> {message}</button></li>"#,
            at.x,
            at.y
        );
    }
    let (wide, high) = (sheet.size.x, sheet.size.y);
    let body = format!(
        include_str!("web/map.html"),
        wide = wide,
        high = high,
        layers = sheet.layers(),
        legend = legend,
        findings = findings
    );

    let (rooms, plan) = (scene.rooms, &scene.rooms.plan);
    let shown = rooms
        .iter()
        .filter(|room| !room.is_bare())
        .chain(scene.start_room.filter(|room| room.is_bare()));
    let doors = rooms.doors().iter().map(|door| json!({"id": door.id.0, "kind": door.kind.name(), "name": door.name, "rooms": door.rooms.map(|room| room.0)}));
    let data = json!({
        "rooms": shown.map(|room| json!({"id": room.id().0, "name": room.name(), "area": room.area()})).collect::<Vec<_>>(),
        "doors": doors.collect::<Vec<_>>(),
        "start": scene.start_room.map(|room| room.id().0),
        "unit": plan.unit,
        "detail": scene.detail * sheet.scale,
    });
    page(
        &plan.title.as_deref().map_or_else(|| "Map".to_owned(), label),
        &body,
        data,
        include_str!("web/map.js"),
    )
}
