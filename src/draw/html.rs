//! Self-contained HTML pages, with their style, script and data inline.

use serde_json::{Value, json};

use super::figure::Figure;
use super::names::label;
use super::viewer_data::{self, Answer, Drawing};
use crate::base::printable::escaped;

/// A whole page. The `scripts` are concatenated into one module, without their `import` lines. That
/// module finds `data` in the element `#data`.
pub(super) fn page(
    title: &str,
    [body, style]: [&str; 2],
    data: &Value,
    scripts: &[&str],
) -> String {
    // `<` is escaped so that a `</script>` in the data cannot end the element.
    let data = data.to_string().replace('<', "\\u003c");
    let title = escaped(title);
    let theme = include_str!("../../web/shared/page.css");
    let lines = [include_str!("../../web/shared/common.js")]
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

/// A page that only shows a picture.
pub(super) fn still_page(title: &str, svg: &str) -> String {
    page(&label(title), [svg, "svg { max-width: 100%; height: auto; }\n"], &Value::Null, &[])
}

pub(super) fn map_page(figure: &Figure<'_>) -> String {
    let &Figure { rooms, from, to, .. } = figure;
    let route = to.map(|to| (to, rooms.roomy_route(from, to)));
    let data = json!({
        "drawing": Drawing::of(figure),
        "answer": Answer::within(rooms, from, route),
        "graph": viewer_data::graph(rooms, to.into_iter().chain([from])),
        "showsIds": figure.panels[0].shows_ids && figure.findings.as_ref().is_none_or(Vec::is_empty),
        "isChecked": figure.findings.is_some(),
        "floor": figure.only,
        "closeUp": figure.close_up,
    });
    let title =
        rooms.plan().source.title.as_deref().or(figure.file_name.as_deref()).unwrap_or("Map");
    let scripts = [
        include_str!("../../web/shared/tabs.js"),
        include_str!("../../web/shared/fields.js"),
        include_str!("../../web/viewer/camera.js"),
        include_str!("../../web/viewer/chart.js"),
        include_str!("../../web/viewer/layers.js"),
        include_str!("../../web/viewer/marks.js"),
        include_str!("../../web/viewer/finding-marks.js"),
        include_str!("../../web/viewer/legend.js"),
        include_str!("../../web/viewer/map-view.js"),
        include_str!("../../web/viewer/pointer.js"),
        include_str!("../../web/viewer/words.js"),
        include_str!("../../web/viewer/places.js"),
        include_str!("../../web/viewer/route-panel.js"),
        include_str!("../../web/viewer/finding-list.js"),
        include_str!("../../web/viewer/viewer.js"),
        include_str!("../../web/viewer/search.js"),
        include_str!("../../web/viewer/map.js"),
    ];
    page(
        &label(title),
        [include_str!("../../web/viewer/viewer.html"), include_str!("../../web/viewer/viewer.css")],
        &data,
        &scripts,
    )
}
