//! The justified graph as SVG.

use std::collections::BTreeMap;

use super::{coordinates, order};
use crate::base::error::{Error, Result};
use crate::base::limits::GRAPH_ROOMS;
use crate::base::printable::escaped;
use crate::base::sort::ordered_map;
use crate::base::words::{clipped, counted};
use crate::draw::figure::Figure;
use crate::draw::labels::width;
use crate::draw::legend::Symbol;
use crate::draw::names::{label, room_label};
use crate::draw::panel::Shade;
use crate::draw::style::{self, EDGE, INK, LINK, PAPER};
use crate::draw::svg::{graph_document, key};
use crate::geometry::Point;
use crate::graph::NONE;
use crate::rooms::{Room, RoomId};

/// The sizes with which the graph is drawn, in pixels.
#[derive(Clone, Copy)]
struct Metrics {
    /// The distance between the rooms of a row (x), and between the rows (y).
    pitch: Point,
    radius: f64,
    font: f64,
    /// Whether names are turned to run upward from their rooms. Otherwise they are level, and
    /// wrapped beside their rooms.
    has_vertical_names: bool,
}

const ROOMY: Metrics = Metrics {
    pitch: Point { x: 112.0, y: 84.0 },
    radius: 10.0,
    font: 13.0,
    has_vertical_names: false,
};
const TIGHT: Metrics = Metrics {
    pitch: Point { x: 21.0, y: 150.0 },
    radius: 7.0,
    font: 13.0,
    has_vertical_names: true,
};

/// A graph that is wider than this many rooms is drawn with [`TIGHT`].
const MOST_ROOMY: f64 = 12.0;

/// The colour of a door's edge. It is paler than the names, which must be read across the edges.
const DOOR: &str = "#6b7785";

/// The colour behind each row.
const BAND: &str = "#f4f6f8";

/// The width of the column of steps, on the left.
const AXIS: f64 = 70.0;

pub(in crate::draw) fn document(figure: &Figure<'_>) -> Result<String> {
    let rooms = figure.rooms;
    let start = rooms
        .room_at(figure.from)
        .ok_or_else(|| Error::Invalid("the start is in solid ground; start in a room".into()))?;
    let graph = rooms.graph_of_spaces(false);
    GRAPH_ROOMS
        .check(graph.steps_from(start.id().0).iter().filter(|&&steps| steps != NONE).count())?;
    let rows = order::rows(&graph, start.id().0);
    let xs = coordinates::spread(&graph, &rows);
    let across = rows.iter().flatten().map(|&room| xs[room as usize]).fold(0.0, f64::max);
    let metrics = if across > MOST_ROOMY { TIGHT } else { ROOMY };

    let Metrics { pitch, has_vertical_names, .. } = metrics;
    let (top, right) =
        if has_vertical_names { (0.8 * pitch.y, 40.0) } else { (40.0, pitch.x + 20.0) };
    let size =
        Point::new(AXIS + across * pitch.x + right, top + (rows.len() - 1) as f64 * pitch.y + 30.0);
    let mut spots = BTreeMap::new();
    for (steps, row) in rows.iter().rev().enumerate() {
        let spot = |room: u32| {
            Point::new(AXIS + xs[room as usize] * pitch.x, top + steps as f64 * pitch.y)
        };
        spots.extend(row.iter().map(|&room| (RoomId(room), spot(room))));
    }
    let drawing = Drawing { figure, metrics, spots, size };
    let body = [drawing.axis(rows.len(), top), drawing.edges(), drawing.nodes()].concat();
    Ok(graph_document(figure.title.as_deref(), &body, size, drawing.legend()))
}

struct Drawing<'a> {
    figure: &'a Figure<'a>,
    metrics: Metrics,
    spots: BTreeMap<RoomId, Point>,
    size: Point,
}

fn line_style(is_door: bool) -> String {
    let (colour, dashes) = if is_door { (DOOR, "") } else { (LINK, " stroke-dasharray=\"5 3\"") };
    format!("fill=\"none\" stroke=\"{colour}\" stroke-width=\"1.2\"{dashes}")
}

impl Drawing<'_> {
    fn axis(&self, rows: usize, top: f64) -> String {
        let mut svg = String::new();
        for (index, steps) in (0..rows).rev().enumerate() {
            let y = top + index as f64 * self.metrics.pitch.y;
            let (wide, high) = (self.size.x - 30.0, 3.4 * self.metrics.radius);
            let edge = y - high / 2.0;
            put!(
                svg,
                "<rect x=\"14\" y=\"{edge:.1}\" width=\"{wide:.1}\" height=\"{high:.1}\" rx=\"4\" fill=\"{BAND}\"/>"
            );
            put!(
                svg,
                "<text x=\"38\" y=\"{:.1}\" font-size=\"15\" text-anchor=\"end\" fill=\"{EDGE}\">{steps}</text>\n",
                y + 5.0
            );
        }
        svg
    }

    /// The edges to draw: one for each pair of neighbouring rooms, with `true` for a door and
    /// `false` for a link. Two rooms that both a door and a link join are drawn as linked, since
    /// one can pass between them with no door.
    fn neighbour_pairs(&self) -> BTreeMap<[RoomId; 2], bool> {
        let rooms = self.figure.rooms;
        let doors = rooms.doors().iter().map(|door| (door.rooms, true));
        let all = doors.chain(rooms.links().iter().map(|link| (link.rooms, false)));
        let shown = all.filter(|([a, b], _)| a != b && self.spots.contains_key(a));
        ordered_map(shown.map(|([a, b], is_door)| ([a.min(b), a.max(b)], is_door)))
    }

    fn edges(&self) -> String {
        let mut svg = String::new();
        for (rooms, is_door) in self.neighbour_pairs() {
            let [from, to] = rooms.map(|room| self.spots[&room]);
            // An edge within a row arches over the rooms and the names between its ends.
            let rise = (0.5 * (to.x - from.x).abs() + 12.0).min(0.9 * self.metrics.pitch.y);
            let is_level = (from.y - to.y).abs() < 1.0;
            let command = if is_level {
                format!("Q{:.1} {:.1} ", f64::midpoint(from.x, to.x), from.y - rise)
            } else {
                "L".into()
            };
            put!(
                svg,
                "<path d=\"M{:.1} {:.1}{command}{:.1} {:.1}\" {}/>\n",
                from.x,
                from.y,
                to.x,
                to.y,
                line_style(is_door)
            );
        }
        svg
    }

    fn nodes(&self) -> String {
        let mut circles = String::new();
        let mut names = String::new();
        let radius = self.metrics.radius;
        let depths = self.figure.rooms.depths(self.figure.from);
        for (room, &at @ Point { x, y }) in
            self.spots.iter().filter_map(|(&id, at)| Some((self.figure.rooms.room(id)?, at)))
        {
            let shade = match &self.figure.shading {
                Some(shading) => {
                    shading.value(room).map(|value| Shade::of_share(shading.share(value)))
                }
                None => depths[room.id().0 as usize].map(Shade::Depth),
            };
            let fill = shade.map_or(PAPER.into(), |shade| style::fill(shade, self.figure.deepest));
            put!(circles, "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius}\" fill=\"{fill}\"/>\n");
            if room.area().is_none() {
                // Open ground gets a crossed circle, the sign in space syntax for the carrier.
                put!(
                    circles,
                    "<path d=\"M{:.1} {y:.1}h{1}M{x:.1} {2:.1}v{1}\"/>\n",
                    x - radius,
                    2.0 * radius,
                    y - radius
                );
            }
            names += &self.name(room, at);
        }
        let font = self.metrics.font;
        let halo = if self.metrics.has_vertical_names { PAPER } else { BAND };
        format!(
            "<g stroke=\"{INK}\" stroke-width=\"1.2\">\n{circles}</g>\n<g font-size=\"{font}\" stroke=\"{halo}\" stroke-width=\"3.5\" stroke-linejoin=\"round\" paint-order=\"stroke\">\n{names}</g>\n"
        )
    }

    fn name(&self, room: Room<'_>, at: Point) -> String {
        let Metrics { pitch, radius, font, has_vertical_names } = self.metrics;
        let name = room_label(room, self.figure.panels[0].shows_ids).unwrap_or_else(|| {
            format!("{} {}", if room.area().is_some() { "room" } else { "ground" }, room.id())
        });
        if has_vertical_names {
            let (x, y) = (at.x + 0.35 * font, at.y - radius - 4.0);
            return format!(
                "<text transform=\"translate({x:.1} {y:.1}) rotate(-90)\">{}</text>\n",
                escaped(&clipped(&name, 16))
            );
        }
        let free_width = (pitch.x - 2.0 * radius - 8.0) / font;
        let mut lines = Vec::<String>::new();
        for word in name.split(' ') {
            match lines.last_mut().filter(|line| width(line) + width(word) + 0.4 <= free_width) {
                Some(line) => put!(line, " {word}"),
                None => lines.push(word.to_owned()),
            }
        }
        let size =
            font * (free_width / lines.iter().map(|line| width(line)).fold(free_width, f64::max));
        let line = |(index, words): (usize, &String)| {
            let y = at.y + size * (0.35 + 1.1 * (index as f64 - (lines.len() - 1) as f64 / 2.0));
            format!(
                "<text x=\"{:.1}\" y=\"{y:.1}\" font-size=\"{size:.1}\">{}</text>\n",
                at.x + radius + 4.0,
                escaped(words)
            )
        };
        lines.iter().enumerate().map(line).collect()
    }

    fn legend(&self) -> Vec<key::Item> {
        let figure = self.figure;
        let pairs = self.neighbour_pairs();
        let scale = figure
            .shading
            .as_ref()
            .map_or("doors from the start".into(), |shading| label(&shading.title));
        let mut items = vec![key::Item::of(Symbol::Scale, figure, &scale)];
        for (is_door, text) in [(true, "door"), (false, "link, with no door")] {
            if pairs.values().any(|&own| own == is_door) {
                let shape = format!("<path d=\"M0 0H26\" {}/>", line_style(is_door));
                items.push(key::Item { shape, width: 26.0, text: text.into() });
            }
        }
        let left_out = figure
            .rooms
            .iter()
            .filter(|room| !room.is_bare() && !self.spots.contains_key(&room.id()))
            .count();
        let mut caption = "Rows are steps from the start.".to_owned();
        if left_out > 0 {
            put!(caption, " Left out: {} with no way from it.", counted(left_out, "room"));
        }
        items.push(key::Item { shape: String::new(), width: 0.0, text: caption });
        items
    }
}
