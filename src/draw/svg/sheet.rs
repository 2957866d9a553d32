//! The map itself, laid out in pixels.

use super::{Xy, marks};
use crate::draw::labels::Taken;
use crate::draw::scene::{Scene, Shade};
use crate::draw::style::{ALARM, INK, PAPER, ROUTE, SOLID, fill};
use crate::plan::{Bounds, Point, significant};

/// A door is drawn about this many pixels wide, as far as the range of a map's longer side allows.
const DOOR_PIXELS: f64 = 18.0;
const SHORTEST_SIDE: f64 = 860.0;
const LONGEST_SIDE: f64 = 2000.0;
/// A plan only a few doors wide is drawn smaller than that.
const MOST_DOOR_PIXELS: f64 = 90.0;

/// On a route with more doors than this, only every so many are numbered.
const MOST_STOPS: usize = 60;

const PADDING: f64 = 26.0;

pub(crate) struct Sheet<'a> {
    pub(super) scene: &'a Scene<'a>,
    /// Whether it goes in a page, where it can be zoomed and clicked.
    pub(super) is_live: bool,
    /// Pixels per unit.
    pub(crate) scale: f64,
    pub(crate) size: Point,
    /// The radius of a door's shape.
    pub(super) mark: f64,
}

impl<'a> Sheet<'a> {
    pub(crate) fn new(scene: &'a Scene<'a>, is_live: bool) -> Self {
        let extent = scene.bounds.longer_side().max(scene.detail);
        let doors_across = extent / scene.detail;
        let longer = (DOOR_PIXELS * doors_across)
            .clamp(SHORTEST_SIDE, LONGEST_SIDE)
            .min(MOST_DOOR_PIXELS * doors_across);
        let size = scene.bounds.size() * (longer / extent);
        // However wide the map, a few doors are still drawn large enough to be seen.
        let visible = (60.0 / (scene.doors.len() as f64).sqrt()).min(4.0);
        let mark = (0.32 * longer / doors_across).clamp(visible, 9.0);
        let size = Point::new((size.x + 2.0 * PADDING).ceil(), (size.y + 2.0 * PADDING).ceil());
        Self { scene, is_live, scale: longer / extent, size, mark }
    }

    pub(crate) fn pixel(&self, point: Point) -> Point {
        (point - self.scene.bounds.low) * self.scale + Point::new(PADDING, PADDING)
    }

    fn path<'p>(&self, lines: impl Iterator<Item = &'p [Point]>, ending: &str) -> String {
        let (mut path, mut pen) = (String::new(), None);
        for line in lines {
            for (index, &point) in line
                .iter()
                .enumerate()
                .skip(usize::from(ending.is_empty() && pen == line.first().copied()))
            {
                put!(
                    path,
                    "{}{}",
                    if index == 0 { 'M' } else { 'L' },
                    Xy(self.pixel(point), self.mark / 150.0)
                );
            }
            path.push_str(ending);
            pen = line.last().copied();
        }
        path
    }

    /// Everything, from the bottom up.
    pub(crate) fn layers(&self) -> String {
        let mut taken = Taken::default();
        let (route, findings) = (self.route(&mut taken), self.findings(&mut taken));
        [self.areas(), self.walls(), self.doors(), route, self.room_labels(&mut taken), findings]
            .concat()
    }

    fn areas(&self) -> String {
        let (scene, Point { x: wide, y: high }) = (self.scene, self.size);
        let mut svg = String::from(
            "<defs><pattern id=\"hatch\" width=\"7\" height=\"7\" patternUnits=\"userSpaceOnUse\" patternTransform=\"rotate(45)\">\
             <rect width=\"7\" height=\"7\" fill=\"#f7f5f2\"/><rect width=\"1.6\" height=\"7\" fill=\"#c2b8ad\"/></pattern></defs>\n",
        );
        let (ground, outside) = if scene.outside == Shade::Solid {
            (SOLID, String::new())
        } else {
            (PAPER, self.handle("room", 0))
        };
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

    /// What a page's script finds a room or a door by.
    pub(super) fn handle(&self, what: &str, id: u32) -> String {
        if self.is_live { format!(" data-{what}=\"{id}\"") } else { String::new() }
    }

    pub(crate) fn walls(&self) -> String {
        let lines = self.path(self.scene.walls.iter().map(|wall| &wall[..]), "");
        let thickness = significant((0.36 * self.mark).max(0.35), 2);
        format!(
            "<path class=\"walls\" d=\"{lines}\" fill=\"none\" stroke=\"{INK}\" stroke-width=\"{thickness}\" stroke-linecap=\"round\" stroke-linejoin=\"round\"/>\n"
        )
    }

    pub(crate) fn doors(&self) -> String {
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

    /// The part of the map's plane in which the route and its marks fit on the sheet.
    pub(super) fn view(&self) -> Bounds {
        self.scene.bounds.grown((PADDING - 6.0) / self.scale)
    }

    fn route(&self, taken: &mut Taken) -> String {
        let view = self.view();
        let legs: Vec<_> = self.scene.legs_within(view).collect();
        let line = self.path(legs.iter().map(|leg| &leg[..]), "");
        let mut svg = String::from("<g class=\"route\">\n");
        if let Some(&[from, to]) = legs.last() {
            for (colour, thickness) in [(PAPER, 5), (ROUTE, 3)] {
                put!(
                    svg,
                    "<path class=\"line\" d=\"{line}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"{thickness}\" stroke-linecap=\"round\" stroke-linejoin=\"round\"/>\n"
                );
            }
            taken.claim(self.pixel(to), Point::new(14.0, 14.0));
            svg += &marks::arrowhead(self.pixel(to), to - from);
        }
        for start in
            self.scene.start.into_iter().filter(|&start| view.meets(Bounds::around([start])))
        {
            taken.claim(self.pixel(start), Point::new(14.0, 14.0));
            svg += &marks::start(self.pixel(start));
        }
        let (stops, every) = (&self.scene.stops, self.scene.stops.len().div_ceil(MOST_STOPS));
        let numbered = (1..)
            .zip(stops.iter().copied())
            .filter(|(number, _)| number % every == 0 || *number == stops.len());
        svg += &self.badges(numbered, self.mark, ROUTE, taken);
        svg + "</g>\n"
    }

    /// A number beside each point, clear of whatever is `radius` around it. Where points crowd
    /// together, a number that finds no room is left out.
    fn badges(
        &self,
        points: impl Iterator<Item = (usize, Point)>,
        radius: f64,
        colour: &str,
        taken: &mut Taken,
    ) -> String {
        let points: Vec<_> = points.map(|(number, point)| (number, self.pixel(point))).collect();
        for &(_, at) in &points {
            taken.claim(at, Point::new(radius, radius) * 1.4);
        }
        let badge = |(number, at): (usize, Point)| {
            let size = marks::badge_size(number);
            let spot = taken.claim_near(at, size, radius + 0.4 * size.x + 5.0)?;
            Some(marks::badge(number, at, spot - at, colour))
        };
        points.into_iter().filter_map(badge).collect()
    }

    fn findings(&self, taken: &mut Taken) -> String {
        let points: Vec<_> = self.scene.findings.iter().map(|finding| finding.0).collect();
        let rings: String = points.iter().map(|&at| marks::ring(self.pixel(at))).collect();
        format!(
            "<g class=\"findings\">\n{rings}{}</g>\n",
            self.badges((1..).zip(points), marks::RING_RADIUS, ALARM, taken)
        )
    }
}
