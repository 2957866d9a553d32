//! Pages: one file each, with the style, the script and the data inside.

use serde_json::{Value, json};

use super::live;
use super::picture::Picture;
use super::style::{escaped, label};

/// A whole page. Its `scripts` become one module, which finds `data` in the element `#data`.
pub(crate) fn page(
    title: &str,
    [body, style]: [&str; 2],
    data: &Value,
    scripts: &[&str],
) -> String {
    // With no `<` in it, no text in the data can end its element.
    let data = data.to_string().replace('<', "\\u003c");
    let (title, theme) = (escaped(title), include_str!("web/page.css"));
    let lines = [include_str!("web/common.js")]
        .iter()
        .chain(scripts)
        .flat_map(|script| script.split_inclusive('\n'));
    let script: String = lines.filter(|line| !line.starts_with("import ")).collect();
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
{theme}{style}</style>
</head>
<body>
<header><h1>{title}</h1></header>
<main>
{body}</main>
<script type="application/json" id="data">{data}</script>
<script type="module">
{script}</script>
</body>
</html>
"#
    )
}

pub(super) fn map_page(picture: &Picture<'_>) -> String {
    let figure = &picture.0;
    let (rooms, from, to) = (figure.rooms, figure.from, figure.to);
    let data = json!({
        "drawing": live::drawing(picture),
        "answer": live::answer(rooms, from, to),
        "graph": live::graph(rooms, to.into_iter().chain([from])),
        "showsIds": figure.scenes[0].shows_ids && figure.findings.is_empty(),
    });
    let title = rooms.areas.plan.title.as_deref().or(figure.file_name.as_deref()).unwrap_or("Map");
    let scripts = [
        include_str!("web/tabs.js"),
        include_str!("web/camera.js"),
        include_str!("web/chart.js"),
        include_str!("web/layers.js"),
        include_str!("web/marks.js"),
        include_str!("web/legend.js"),
        include_str!("web/map-view.js"),
        include_str!("web/pointer.js"),
        include_str!("web/viewer.js"),
        include_str!("web/search.js"),
        include_str!("web/map.js"),
    ];
    page(
        &label(title),
        [include_str!("web/viewer.html"), include_str!("web/viewer.css")],
        &data,
        &scripts,
    )
}
