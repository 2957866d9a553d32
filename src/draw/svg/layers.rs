//! All that a sheet shows, layer by layer.

use super::marks;
use super::sheet::Sheet;
use crate::draw::labels::Taken;
use crate::draw::style::{ALARM, INK, PAPER, ROUTE, SOLID, fill};
use crate::geometry::{Bounds, Point, Vector, significant};

/// What the layers refer to. A document has it once.
pub(in crate::draw) const DEFINITIONS: &str = "<defs><pattern id=\"hatch\" width=\"7\" height=\"7\" patternUnits=\"userSpaceOnUse\" patternTransform=\"rotate(45)\">\
    <rect width=\"7\" height=\"7\" fill=\"#f7f5f2\"/><rect width=\"1.6\" height=\"7\" fill=\"#c2b8ad\"/></pattern></defs>\n";

/// On a floor where the route has more doors than this, only every so many are numbered.
const MOST_STOPS: usize = 60;

impl Sheet<'_> {
    /// Everything, from the bottom up.
    pub(in crate::draw) fn layers(&self) -> String {
        let mut taken = Taken::default();
        let links = self.links(&mut taken);
        let (route, findings) = (self.route(&mut taken), self.findings(&mut taken));
        let drawing = [self.fences(), self.walls(), self.one_way_walls(), self.doors()].concat();
        [self.areas(), drawing, route, links, self.room_labels(&mut taken), findings].concat()
    }

    fn areas(&self) -> String {
        let (scene, Point { x: wide, y: high }) = (self.scene, self.size);
        let (ground, outside) = match scene.open_ground {
            Some(room) => (PAPER, self.handle("room", room.id().0)),
            None => (SOLID, String::new()),
        };
        let mut svg = String::new();
        put!(
            svg,
            "<rect{outside} width=\"{wide}\" height=\"{high}\" fill=\"{ground}\"/>\n<g fill-rule=\"evenodd\">\n"
        );
        for area in &scene.areas {
            let handle =
                area.room.map_or_else(String::new, |room| self.handle("room", room.id().0));
            let outline = self.path(area.rings.iter().map(Vec::as_slice), "Z");
            put!(
                svg,
                "<path{handle} d=\"{outline}\" fill=\"{}\"/>\n",
                fill(area.shade, scene.deepest)
            );
        }
        svg + "</g>\n"
    }

    fn walls(&self) -> String {
        let lines = self.path(self.scene.walls.iter().map(|wall| &wall[..]), "");
        let thickness = significant((0.36 * self.mark).max(0.35), 2);
        format!(
            "<path class=\"walls\" d=\"{lines}\" fill=\"none\" stroke=\"{INK}\" stroke-width=\"{thickness}\" stroke-linecap=\"round\" stroke-linejoin=\"round\"/>\n"
        )
    }

    fn fences(&self) -> String {
        let lines = self.path(self.scene.fences.iter().map(|fence| &fence[..]), "");
        if lines.is_empty() { lines } else { marks::fence(&lines) }
    }

    fn one_way_walls(&self) -> String {
        let walls = &self.scene.one_way_walls;
        let lines: Vec<_> = walls.iter().map(|wall| wall.map(|end| self.pixel(end))).collect();
        if lines.is_empty() { String::new() } else { marks::one_way_walls(&lines, self.mark) }
    }

    /// The marks of stairs, lifts and teleports, and a thread between two ends on this floor.
    fn links(&self, taken: &mut Taken) -> String {
        let (scene, mut svg) = (self.scene, String::new());
        for link in scene
            .rooms
            .links()
            .iter()
            .filter(|link| link.floors == [scene.floor; 2] && !link.kind.is_walked())
        {
            svg += &marks::thread(link.ends.map(|end| self.pixel(scene.of_plan(end))));
        }
        for mark in &scene.links {
            taken.claim(self.pixel(mark.at), Point::new(marks::LINK_SIDE, marks::LINK_SIDE));
            svg += &marks::link(mark.kind, self.pixel(mark.at));
        }
        if svg.is_empty() { svg } else { format!("<g class=\"links\">\n{svg}</g>\n") }
    }

    fn doors(&self) -> String {
        let mut svg = String::new();
        for shape in &self.scene.doors {
            let lines = self.path(shape.lines.iter().map(|line| &line[..]), "");
            let along = shape
                .lines
                .iter()
                .map(|&[a, b]| b - a)
                .max_by(|a, b| a.length().total_cmp(&b.length()));
            let door = marks::door(
                shape.door.kind,
                &lines,
                self.pixel(shape.at),
                along.unwrap_or_default(),
                self.mark,
            );
            put!(svg, "<g{}>{door}</g>\n", self.handle("door", shape.door.id.0));
        }
        svg
    }

    fn route(&self, taken: &mut Taken) -> String {
        let (view, trail) = (self.view(), &self.scene.trail);
        let strides: Vec<_> = self.scene.strides_within(view).collect();
        let line = self.path(strides.iter().map(|stride| &stride[..]), "");
        let mut svg = String::from("<g class=\"route\">\n");
        if let Some(&[from, to]) = strides.last() {
            for (colour, thickness) in [(PAPER, 5), (ROUTE, 3)] {
                put!(
                    svg,
                    "<path class=\"line\" d=\"{line}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"{thickness}\" stroke-linecap=\"round\" stroke-linejoin=\"round\"/>\n"
                );
            }
            if trail.end.is_some() {
                taken.claim(self.pixel(to), Point::new(14.0, 14.0));
                svg += &marks::arrowhead(self.pixel(to), to - from);
            }
        }
        for hop in trail.hops.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            svg += &marks::hop([hop[0].1, hop[1].1].map(|at| self.pixel(at)));
        }
        for start in trail.start.into_iter().filter(|&start| view.meets(Bounds::around([start]))) {
            taken.claim(self.pixel(start), Point::new(14.0, 14.0));
            svg += &marks::start(self.pixel(start));
        }
        let (stops, every) = (&trail.stops, trail.stops.len().div_ceil(MOST_STOPS));
        let numbered =
            stops.iter().filter(|&stop| stop.0 % every == 0 || stops.last() == Some(stop));
        svg += &self.badges(&trail.hops, marks::LINK_SIDE / 2.0, ROUTE, taken);
        svg += &self.badges(&numbered.copied().collect::<Vec<_>>(), self.mark, ROUTE, taken);
        svg + "</g>\n"
    }

    /// A number or a letter beside each point, clear of whatever is `radius` around it. Where points crowd
    /// together, one that finds no room is left out.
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
        let points = &self.scene.findings;
        let rings: String = points.iter().map(|&(_, at)| marks::ring(self.pixel(at))).collect();
        format!(
            "<g class=\"findings\">\n{rings}{}</g>\n",
            self.badges(points, marks::RING_RADIUS, ALARM, taken)
        )
    }
}
