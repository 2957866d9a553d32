//! The graph of maps as SVG.

use std::collections::BTreeMap;

use super::layout::{BOX, Slot, layout};
use crate::base::printable::escaped;
use crate::base::words::counted;
use crate::draw::labels::width;
use crate::draw::names::label;
use crate::draw::style::{ALARM, CAUTION, EDGE, INK, LINK, SOLID};
use crate::draw::svg::{Xy, graph_document, key};
use crate::geometry::{Point, Vector};
use crate::plan::Links;
use crate::space_syntax::Spaces;

/// The fill of a map's box.
const CARD: &str = "#f4f6f8";

/// One map of the graph.
pub(crate) struct MapNode {
    pub(crate) name: Option<String>,
    /// `None` if the map is damaged.
    pub(crate) links: Option<Links>,
}

/// What an arrow between two maps stands for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Arrow {
    Working,
    Broken,
}

impl Arrow {
    fn colour(self) -> &'static str {
        if self == Self::Working { LINK } else { ALARM }
    }

    fn stroke(self) -> String {
        let dashes = if self == Self::Working { "" } else { r#" stroke-dasharray="6 4""# };
        format!(r#"fill="none" stroke="{}" stroke-width="1.8"{dashes}"#, self.colour())
    }

    fn head(self, at: Point, heading: Point) -> String {
        let turn = heading.y.atan2(heading.x).to_degrees();
        format!(
            r#"<path d="M0 0L-11-5V5Z" transform="translate({:.1} {:.1}) rotate({turn:.0})" fill="{}"/>"#,
            at.x,
            at.y,
            self.colour()
        )
    }
}

/// For each pair of maps, the lower index first, whether an arrow points at each of the two.
type Arrows = BTreeMap<([usize; 2], Arrow), [bool; 2]>;

fn arrows(maps: &[MapNode]) -> Arrows {
    let mut arrows = Arrows::new();
    for (from, links) in
        maps.iter().enumerate().filter_map(|(index, map)| Some((index, map.links.as_ref()?)))
    {
        let working = links.departures.iter().map(|link| (link.map, Arrow::Working));
        let broken =
            links.broken.iter().filter_map(|link| Some((link.map.as_ref()?.0, Arrow::Broken)));
        for (to, arrow) in working.chain(broken) {
            let heads = arrows.entry(([from.min(to), from.max(to)], arrow)).or_default();
            heads[usize::from(to > from)] = true;
        }
    }
    arrows
}

pub(crate) fn map_graph(title: Option<&str>, maps: &[MapNode]) -> String {
    let arrows = arrows(maps);
    let pairs = arrows.keys().map(|(pair, _)| pair.map(|map| map as u32));
    let (slots, size) = layout(&Spaces::new(maps.len(), pairs));
    let mut body = String::new();
    for (&(pair, arrow), &heads) in &arrows {
        let is_second = arrow == Arrow::Broken && arrows.contains_key(&(pair, Arrow::Working));
        body += &connector(pair.map(|map| slots[map]), arrow, heads, is_second);
    }
    for (index, (map, slot)) in maps.iter().zip(&slots).enumerate() {
        body += &card(index, map, slot.middle);
    }
    graph_document(title, &body, size, legend(&arrows, maps))
}

/// A cubic curve between two boxes. It runs through the space between two rows, or straight to a
/// neighbour in the same row, and so passes behind no other box. An arrow that `is_second` between
/// its two boxes runs beside the first.
fn connector([from, to]: [Slot; 2], arrow: Arrow, heads: [bool; 2], is_second: bool) -> String {
    let span = to.middle - from.middle;
    let onward = from.onward;
    // The directions in which the curve leaves each box, and how far it keeps to them.
    let (outs, reach) = match span.dot(onward) {
        apart if apart.abs() > 1.0 => {
            let out = onward * apart.signum();
            ([out, out * -1.0], (apart.abs() - BOX.dot(onward)) / 2.0)
        }
        _ if from.place.abs_diff(to.place) == 1 => ([span.unit(), span.unit() * -1.0], 0.0),
        _ => ([onward; 2], 40.0),
    };
    let port = |slot: Slot, out: Point, towards: Point| {
        let along = Point::new(out.y.abs(), out.x.abs());
        let most = 0.25 * BOX.dot(along);
        let shift =
            (0.1 * towards.dot(along)).clamp(-most, most) + if is_second { 13.0 } else { 0.0 };
        slot.middle + out.scaled(BOX) * 0.5 + along * shift
    };
    let ports = [port(from, outs[0], span), port(to, outs[1], span * -1.0)];
    let [start, end] = ports.map(|port| Xy(port, 0.05));
    let [first, second] = [0, 1].map(|end| Xy(ports[end] + outs[end] * reach, 0.05));
    let mut svg = format!(r#"<path d="M{start}C{first} {second} {end}" {}/>"#, arrow.stroke());
    for end in (0..2).filter(|&end| heads[end]) {
        svg += &arrow.head(ports[end], outs[end] * -1.0);
    }
    svg + "\n"
}

/// The colour of a map's frame, and the words under its name.
fn status(map: &MapNode) -> (&'static str, Option<String>) {
    let Some(Links { broken, .. }) = &map.links else { return (EDGE, Some("damaged".into())) };
    if broken.is_empty() {
        return (INK, None);
    }
    let colour = if broken.iter().any(|link| link.fault.is_certain()) { ALARM } else { CAUTION };
    (colour, Some(counted(broken.len(), "broken teleport")))
}

fn frame(corner: Point, size: Point, colour: &str) -> String {
    let fill = if colour == EDGE { SOLID } else { CARD };
    let stroke = match colour {
        ALARM => r#"stroke-width="3""#,
        CAUTION => r#"stroke-width="2.2" stroke-dasharray="5 3.4""#,
        _ => r#"stroke-width="1.2""#,
    };
    format!(
        r#"<rect x="{:.1}" y="{:.1}" width="{}" height="{}" rx="6" fill="{fill}" stroke="{colour}" {stroke}/>"#,
        corner.x, corner.y, size.x, size.y
    )
}

/// A map's box, with its name, and the number that selects it. The app opens the map of its
/// `data-map`.
fn card(index: usize, map: &MapNode, middle: Point) -> String {
    let (colour, status) = status(map);
    let corner = middle - BOX * 0.5;
    let mut svg = format!(r#"<g data-map="{index}">{}"#, frame(corner, BOX, colour));
    let name = map.name.as_deref().map_or_else(|| format!("map {}", index + 1), label);
    let size = ((BOX.x - 16.0) / width(&name) / 1.05).min(14.0);
    let baseline = middle.y + if status.is_some() { -1.0 } else { 5.0 };
    let x = middle.x;
    put!(
        svg,
        r#"<text x="{x:.1}" y="{baseline:.1}" font-size="{size:.1}" text-anchor="middle">{}</text>"#,
        escaped(&name)
    );
    if let Some(status) = status {
        let ink = if colour == EDGE { INK } else { colour };
        put!(
            svg,
            r#"<text x="{x:.1}" y="{:.1}" font-size="12" font-weight="bold" text-anchor="middle" fill="{ink}">{status}</text>"#,
            middle.y + 18.0
        );
    }
    put!(
        svg,
        r#"<text x="{:.1}" y="{:.1}" font-size="10" fill="{EDGE}">{}</text>"#,
        corner.x + 6.0,
        corner.y + 13.0,
        index + 1
    );
    svg + "</g>\n"
}

fn legend(arrows: &Arrows, maps: &[MapNode]) -> Vec<key::Item> {
    let mut items = Vec::new();
    let mut add = |shape: String, width: f64, text: &str| {
        items.push(key::Item { shape, width, text: text.to_owned() });
    };
    for (arrow, text) in
        [(Arrow::Working, "stairs or teleports"), (Arrow::Broken, "broken teleports")]
    {
        if arrows.keys().any(|&(_, own)| own == arrow) {
            let head = arrow.head(Point::new(32.0, 0.0), Point::new(1.0, 0.0));
            add(format!(r#"<path d="M0 0H26" {}/>{head}"#, arrow.stroke()), 32.0, text);
        }
    }
    for (colour, text) in [(ALARM, "error"), (CAUTION, "warning")] {
        if maps.iter().any(|map| status(map).0 == colour) {
            add(frame(Point::new(0.0, -9.0), Point::new(26.0, 18.0), colour), 26.0, text);
        }
    }
    if arrows.is_empty() {
        add(String::new(), 0.0, "No stairs or teleport leads from one map to another.");
    }
    items
}
