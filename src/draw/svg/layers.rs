//! All that a sheet shows, layer by layer.

use super::marks;
use super::sheet::Sheet;
use crate::check::Severity;
use crate::draw::labels::Taken;
use crate::draw::panel::LinkMark;
use crate::draw::style::{self, EDGE, PAPER, ROUTE, SOLID, fill};
use crate::geometry::{Bounds, Point, significant};
use crate::plan::{Backdrop, Sight};

/// The `<defs>` with the hatching of unreachable rooms. A document must have it exactly once.
pub(super) const DEFINITIONS: &str = "<defs><pattern id=\"hatch\" width=\"7\" height=\"7\" patternUnits=\"userSpaceOnUse\" patternTransform=\"rotate(45)\">\
    <rect width=\"7\" height=\"7\" fill=\"#f7f5f2\"/><rect width=\"1.6\" height=\"7\" fill=\"#c2b8ad\"/></pattern></defs>\n";

/// The map's own picture is paled, and rooms are only tinted over it, so that both can be read.
const ART_OPACITY: f64 = 0.75;
const SHADE_OVER_ART: f64 = 0.3;

/// The scale of a link's mark that has to give way to a label.
const SMALL_LINK: f64 = 0.65;

/// On a floor where the route has more doors than this, only every nth door is numbered.
const MOST_STOPS: usize = 60;

impl Sheet<'_> {
    /// The SVG of all the layers, from the bottom up. `id` is unique among a document's sheets.
    pub(super) fn layers(&self, id: usize) -> String {
        let panel = self.panel;
        // Marks claim their space in this order, and the rooms' labels get what is left. A label
        // that finds none stays in the middle of its room, and the mark of a link then gives way.
        let mut taken = Taken::default();
        for mark in &panel.links {
            taken.claim(self.pixel(mark.at), Point::new(marks::LINK_SIDE, marks::LINK_SIDE));
        }
        let route = self.route(&mut taken);
        let findings = self.findings(&mut taken);
        let drawing = [
            self.dashed(&panel.fences, marks::fence),
            self.dashed(&panel.open_boundaries, marks::open_boundary),
            self.walls(),
            self.one_way_walls(),
            self.doors(),
        ]
        .concat();
        let (labels, written) = self.room_labels(&mut taken);
        let map = [self.areas(), drawing, route, labels, self.links(&written)].concat();
        self.framed(id, map) + &findings
    }

    /// Clips the map to a frame, if it is a close-up or has art. Both reach beyond the sheet.
    fn framed(&self, id: usize, map: String) -> String {
        let panel = self.panel;
        let Point { x: wide, y: high } = self.size;
        let inset = match (&panel.wall_ends, panel.backdrop) {
            (Some(_), _) => self.pixel(panel.bounds.low).x,
            (None, Some(_)) => 0.0,
            (None, None) => return map,
        };
        let (wide, high) = (wide - 2.0 * inset, high - 2.0 * inset);
        let frame = format!(r#"<rect x="{inset}" y="{inset}" width="{wide}" height="{high}""#);
        format!(
            "<clipPath id=\"frame{id}\">{frame}/></clipPath>\n<g clip-path=\"url(#frame{id})\">\n{map}</g>\n{frame} fill=\"none\" stroke=\"{EDGE}\"/>\n"
        )
    }

    fn backdrop(&self) -> Option<String> {
        let Backdrop { corners, image, .. } = self.panel.backdrop?;
        let [corner, opposite] = corners.map(|corner| self.pixel(self.panel.plan_to_panel(corner)));
        let Point { x, y } = corner;
        let Point { x: wide, y: high } = opposite - corner;
        Some(format!(
            "<image x=\"{x:.2}\" y=\"{y:.2}\" width=\"{wide:.2}\" height=\"{high:.2}\" preserveAspectRatio=\"none\" opacity=\"{ART_OPACITY}\" href=\"{}\"/>\n",
            image.url()
        ))
    }

    fn areas(&self) -> String {
        let panel = self.panel;
        let Point { x: wide, y: high } = self.size;
        let ground = if panel.open_ground.is_some() { PAPER } else { SOLID };
        let mut svg = format!("<rect width=\"{wide}\" height=\"{high}\" fill=\"{ground}\"/>\n");
        match self.backdrop() {
            Some(art) => {
                put!(svg, "{art}<g fill-rule=\"evenodd\" fill-opacity=\"{SHADE_OVER_ART}\">\n");
            }
            None => svg += "<g fill-rule=\"evenodd\">\n",
        }
        for area in &panel.areas {
            let outline = self.path(area.rings.iter().map(Vec::as_slice), "Z");
            put!(svg, "<path d=\"{outline}\" fill=\"{}\"/>\n", fill(area.shade, panel.deepest));
        }
        svg + "</g>\n"
    }

    /// The walls. Patches are drawn as walls too, except on a floor with findings: there they are
    /// dashed, so that a leak is not taken for a wall.
    fn walls(&self) -> String {
        let panel = self.panel;
        let thickness = significant((0.36 * self.mark).max(0.35), 2);
        let patches = self.path(panel.patches.iter().map(|patch| &patch[..]), "");
        let mut svg = String::new();
        for sight in [Sight::Invisible, Sight::Terrain, Sight::Window, Sight::Opaque] {
            let walls = panel.walls.iter().filter(|wall| wall.0 == sight);
            let mut lines = self.path(walls.map(|wall| &wall.1[..]), "");
            if sight == Sight::Opaque && panel.findings.is_empty() {
                lines += &patches;
            }
            if !lines.is_empty() {
                svg += &marks::walls(sight, &lines, thickness);
            }
        }
        if !panel.findings.is_empty() && !patches.is_empty() {
            svg += &marks::patches(&patches);
        }
        svg
    }

    fn dashed(&self, lines: &[[Point; 2]], mark: fn(&str) -> String) -> String {
        let lines = self.path(lines.iter().map(|line| &line[..]), "");
        if lines.is_empty() { lines } else { mark(&lines) }
    }

    fn one_way_walls(&self) -> String {
        let walls = &self.panel.one_way_walls;
        let lines: Vec<_> = walls.iter().map(|wall| wall.map(|end| self.pixel(end))).collect();
        if lines.is_empty() { String::new() } else { marks::one_way_walls(&lines, self.mark) }
    }

    /// The marks of stairs, lifts and teleports. A dotted curve joins the ends of a link that has
    /// both on this floor. No mark covers what is `written`.
    fn links(&self, written: &Taken) -> String {
        let panel = self.panel;
        let mut svg = String::new();
        for link in panel
            .rooms
            .links()
            .iter()
            .filter(|link| link.floors == [panel.floor; 2] && !link.kind.is_walked())
        {
            svg += &marks::link_curve(link.ends.map(|end| self.pixel(panel.plan_to_panel(end))));
        }
        svg.extend(panel.links.iter().filter_map(|mark| self.link_mark(*mark, written)));
        svg
    }

    /// A mark that would cover a label is made smaller, and moved as little as will do. It is left
    /// out if there is no room for it nearby.
    fn link_mark(&self, LinkMark { kind, at }: LinkMark, written: &Taken) -> Option<String> {
        let at = self.pixel(at);
        let size = Point::new(marks::LINK_SIDE, marks::LINK_SIDE);
        if written.is_free(at, size) {
            return Some(marks::link(kind, at));
        }
        let free = |step: u32| written.free_near(at, size * SMALL_LINK, 2.0 * f64::from(step));
        Some(marks::small_link(kind, (1..=15).find_map(free)?, SMALL_LINK))
    }

    fn doors(&self) -> String {
        let mut svg = String::new();
        for shape in &self.panel.doors {
            let lines = self.path(shape.lines.iter().map(|line| &line[..]), "");
            let at = self.pixel(shape.at);
            svg.extend(shape.heading().map(|heading| marks::one_way_door(at, heading, self.mark)));
            put!(svg, "{}\n", marks::door(shape.door.kind, &lines, at, shape.along(), self.mark));
        }
        let shut = self
            .panel
            .shut_doors
            .iter()
            .map(|shape| marks::shut_door(self.pixel(shape.at), 1.15 * self.mark));
        svg + &shut.collect::<String>()
    }

    fn route(&self, taken: &mut Taken) -> String {
        let view = self.view();
        let route_marks = &self.panel.route_marks;
        let segments: Vec<_> = self.panel.route_segments_within(view).collect();
        let line = self.path(segments.iter().map(|segment| &segment[..]), "");
        let mut svg = String::new();
        if let Some(&[from, to]) = segments.last() {
            for (colour, thickness) in [(PAPER, 5), (ROUTE, 3)] {
                put!(
                    svg,
                    "<path d=\"{line}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"{thickness}\" stroke-linecap=\"round\" stroke-linejoin=\"round\"/>\n"
                );
            }
            if route_marks.end.is_some() {
                taken.claim(self.pixel(to), Point::new(14.0, 14.0));
                svg += &marks::arrowhead(self.pixel(to), to - from);
            }
        }
        for hop in route_marks.hops.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            svg += &marks::hop([hop[0].1, hop[1].1].map(|at| self.pixel(at)));
        }
        let is_in_view = |&point: &Point| view.meets(Bounds::around([point]));
        if let Some(start) = route_marks.start.filter(is_in_view) {
            taken.claim(self.pixel(start), Point::new(14.0, 14.0));
            svg += &marks::start(self.pixel(start));
        }
        if let Some(end) = route_marks.cut_off.filter(is_in_view) {
            taken.claim(self.pixel(end), Point::new(14.0, 14.0));
            svg += &marks::cross(self.pixel(end));
        }
        let stops = &route_marks.stops;
        let every = stops.len().div_ceil(MOST_STOPS);
        let numbered =
            stops.iter().filter(|&stop| stop.0 % every == 0 || stops.last() == Some(stop));
        svg += &self.badges(&route_marks.hops, marks::LINK_SIDE / 2.0, ROUTE, taken);
        svg + &self.badges(&numbered.copied().collect::<Vec<_>>(), self.mark, ROUTE, taken)
    }

    /// A badge with a number or a letter beside each point, clear of the mark of this `radius` at
    /// the point. Where points crowd together, a badge that finds no free space is left out.
    fn badges(
        &self,
        points: &[(impl ToString, Point)],
        radius: f64,
        colour: &str,
        taken: &mut Taken,
    ) -> String {
        let points: Vec<_> =
            points.iter().map(|(text, at)| (text.to_string(), self.pixel(*at))).collect();
        for &(_, at) in &points {
            taken.claim(at, Point::new(radius, radius) * 1.4);
        }
        let badge = |(text, at): (String, Point)| {
            let size = marks::badge_size(&text);
            let spot = taken.claim_near(at, size, radius + 0.4 * size.x + 5.0)?;
            Some(marks::badge(&text, at, spot - at, colour))
        };
        points.into_iter().filter_map(badge).collect()
    }

    fn findings(&self, taken: &mut Taken) -> String {
        let panel = self.panel;
        let mut svg = String::new();
        for mark in &panel.findings {
            if let Some(line) = mark.line {
                svg += &marks::highlight(&self.path([&line[..]].into_iter(), ""), mark.severity);
            }
            if panel.has_ring(mark) {
                svg += &marks::ring(self.pixel(mark.at), mark.severity);
            }
        }
        if let Some(ends) = &panel.wall_ends {
            svg.extend(ends.iter().map(|end| marks::wall_end(self.pixel(end.at), end.is_loose)));
            // The badges keep clear of what a close-up is there to show.
            let middles = panel.findings.iter().map(|mark| mark.at);
            let tips = panel.findings.iter().filter_map(|mark| mark.line).flatten();
            for at in ends.iter().map(|end| end.at).chain(middles).chain(tips) {
                taken.take(self.pixel(at), Point::new(1.0, 1.0) * (2.0 * marks::END_RADIUS));
            }
        }
        for &severity in Severity::ALL {
            let marks = panel.findings.iter().filter(|mark| mark.severity == severity);
            let points: Vec<_> = marks.map(|mark| (mark.number, mark.at)).collect();
            svg += &self.badges(&points, marks::RING_RADIUS, style::severity(severity), taken);
        }
        svg
    }
}
