//! Renders a figure as characters for a terminal.

use unicode_width::UnicodeWidthStr;

use super::canvas::{Canvas, Glyph, Spot, painted};
use super::figure::Figure;
use super::legend::{self, Symbol};
use super::names::room_label;
use super::panel::{FindingMark, Panel, Shade, crossings};
use super::shading::Shading;
use super::style::{self, terminal_fill};
use super::viewport::{Mode, Viewport};
use crate::base::box_lines::BOX_LINES;
use crate::base::sort::CompactSort;
use crate::check::Severity;
use crate::geometry::{Bounds, Point, Vector};
use crate::plan::{DoorKind, LinkKind};

const ROUTE: u8 = 166;
const ALARM: u8 = 160;
const CAUTION: u8 = 136;
const LINK: u8 = 61;
const GREY: u8 = 245;

pub(super) fn text(figure: &Figure<'_>, columns: usize, rows: usize, colour: bool) -> String {
    let columns = columns.clamp(10, 1000);
    let legend = legend(figure, columns, colour);
    let draw_panel = |panel: &Panel<'_>| {
        let heading = panel.heading.as_ref().map_or_else(String::new, |name| format!("{name}\n"));
        // The shell's prompt takes a row too.
        let rows = rows
            .saturating_sub(heading.lines().count() + legend.lines().count() + 1)
            .clamp(3, 1000);
        let viewport = Viewport::new(panel, columns as f64, rows as f64);
        let mut canvas = Canvas::new(viewport.size());
        shade_areas(panel, &viewport, &mut canvas);
        draw_walls(panel, &viewport, &mut canvas);
        draw_route_and_connections(panel, &viewport, &mut canvas);
        write_numbers(panel, &viewport, &mut canvas);
        write_labels(panel, &viewport, &mut canvas);
        format!("{heading}{}\n", canvas.text(colour).trim_matches('\n'))
    };
    figure.shown().iter().map(draw_panel).collect::<Vec<_>>().join("\n") + &legend
}

fn shaded(shade: Shade, deepest: u32, mode: Mode) -> Glyph {
    let (character, background) = match shade {
        Shade::Depth(_) | Shade::Value(_) => (None, shade.share(deepest).map(terminal_fill)),
        Shade::Unreachable => (Some('╱'), None),
        Shade::Solid => (Some(if mode == Mode::Blocks { '█' } else { '░' }), None),
    };
    Glyph {
        character,
        background,
        colour: character.map(|_| GREY),
        is_coverable: true,
        ..Glyph::default()
    }
}

/// Fills each area with its shade, by a scanline fill with the even-odd rule.
fn shade_areas(panel: &Panel<'_>, viewport: &Viewport, canvas: &mut Canvas) {
    let is_rock = panel.open_ground.is_none() && viewport.mode == Mode::Blocks;
    canvas.glyphs.fill(if is_rock {
        shaded(Shade::Solid, 0, viewport.mode)
    } else {
        Glyph { is_coverable: true, ..Glyph::default() }
    });
    for (index, area) in panel.areas.iter().enumerate() {
        let glyph = Glyph { area: Some(index), ..shaded(area.shade, panel.deepest, viewport.mode) };
        let rings: Vec<Vec<_>> = area
            .rings
            .iter()
            .map(|ring| ring.iter().map(|&corner| viewport.place(corner)).collect())
            .collect();
        let Bounds { low, high } = Bounds::around(rings.iter().flatten().copied());
        for row in (low.y as i64).max(0)..=(high.y as i64).min(viewport.size().1) {
            let mut edges: Vec<_> =
                crossings(&rings, row as f64 + 0.5).map(|x| (x - 0.5).ceil() as i64).collect();
            edges.compact_sort();
            for column in edges
                .chunks_exact(2)
                .flat_map(|span| span[0].max(0)..span[1].min(viewport.size().0))
            {
                if let Some(under) = canvas.at((column, row)) {
                    *under = glyph;
                }
            }
        }
    }
}

fn draw_walls(panel: &Panel<'_>, viewport: &Viewport, canvas: &mut Canvas) {
    let mut add = |spot: Spot, bits: u8| {
        if let Some(glyph) = canvas.at(spot) {
            let bits = glyph.bits | bits;
            let (character, background) = match viewport.mode {
                Mode::Dots => (char::from_u32(0x2800 + u32::from(bits)), glyph.background),
                _ => (Some(BOX_LINES[usize::from(bits)]), None),
            };
            *glyph = Glyph { character, background, bits, ..Glyph::default() };
        }
    };
    // A close-up leaves out the patches, so that a leak shows as a break in the wall.
    for line in panel.lines().filter(|line| !panel.is_close_up() || !panel.patches.contains(line)) {
        match viewport.mode {
            Mode::Dots => {
                for point in viewport.along(line) {
                    let place = viewport.place(point);
                    let (column, row) =
                        ((place.x.fract() * 2.0) as usize, (place.y.fract() * 4.0) as usize);
                    // The bits of a Braille character's dots, in two columns of four.
                    add(viewport.spot(point), [[1, 2, 4, 64], [8, 16, 32, 128]][column][row]);
                }
            }
            Mode::Lines => {
                let [a, b] = line.map(|end| viewport.spot(end));
                let (mut spot, last) = (a.min(b), a.max(b));
                while spot < last {
                    // `arm` is east or south, as in `BOX_LINES`; `arm << 2` is its opposite.
                    let (next, arm) = if spot.0 < last.0 {
                        ((spot.0 + 1, spot.1), 1)
                    } else {
                        ((spot.0, spot.1 + 1), 2)
                    };
                    add(spot, arm);
                    add(next, arm << 2);
                    spot = next;
                }
            }
            Mode::Blocks => {}
        }
    }
}

/// Draws the route's line, and the doors, one-way walls and links.
fn draw_route_and_connections(panel: &Panel<'_>, viewport: &Viewport, canvas: &mut Canvas) {
    for point in
        panel.route_segments_within(viewport.bounds).flat_map(|segment| viewport.along(segment))
    {
        if let Some(glyph) = canvas
            .at(viewport.floor_spot(point))
            .filter(|glyph| glyph.character.is_none() || viewport.mode == Mode::Dots)
        {
            *glyph = Glyph { character: Some('·'), colour: Some(ROUTE), ..*glyph };
        }
    }
    // Where doors are much smaller than a character, they would hide the map.
    let is_legible = panel.detail * viewport.scale.x >= 0.4 || panel.doors.len() <= 20;
    for shape in panel.doors.iter().filter(|_| is_legible) {
        let style = style::door(shape.door.kind);
        let glyph =
            shape.heading().map_or(style.glyph.to_string(), |heading| arrow(heading).to_owned());
        let mut write_at = |point| {
            canvas.write(viewport.spot(point), &glyph, Some(style.terminal_colour), |_| true);
        };
        if viewport.mode == Mode::Dots {
            write_at(shape.at);
        } else {
            for &[a, b] in &shape.lines {
                write_at(a.towards(b, 0.5));
            }
        }
    }
    for &[from, to] in &panel.one_way_walls {
        let arrow = arrow((from - to).left());
        canvas.write(viewport.spot(from.towards(to, 0.5)), arrow, Some(LINK), |glyph| {
            glyph.bits != 0 && glyph.colour.is_none()
        });
    }
    for mark in &panel.links {
        canvas.write(
            viewport.floor_spot(mark.at),
            &style::link(mark.kind).1.to_string(),
            Some(LINK),
            |_| true,
        );
    }
}

fn arrow(heading: Point) -> &'static str {
    match (heading.x.abs() > heading.y.abs(), heading.x + heading.y > 0.0) {
        (true, true) => "→",
        (true, false) => "←",
        (false, true) => "↓",
        (false, false) => "↑",
    }
}

/// Writes the marks for the route's ends, doors and hops, and for the findings.
fn write_numbers(panel: &Panel<'_>, viewport: &Viewport, canvas: &mut Canvas) {
    let route_marks = &panel.route_marks;
    let is_free =
        |glyph: &Glyph| glyph.character.is_none_or(|character| !character.is_ascii_graphic());
    for (end, mark) in [(route_marks.start, "@"), (route_marks.end.or(route_marks.cut_off), "*")] {
        if let Some(end) = end {
            canvas.write(viewport.floor_spot(end), mark, Some(ROUTE), |_| true);
        }
    }
    for end in panel.wall_ends.iter().flatten() {
        canvas.write(viewport.spot(end.at), wall_end(end.is_loose), None, |_| true);
    }
    for &FindingMark { number, severity, at, .. } in &panel.findings {
        let (text, colour) = finding(number, severity);
        let (column, row) = viewport.spot(at);
        let spots = [
            (column, row),
            (column + 2, row),
            (column - 2, row),
            (column, row + 1),
            (column, row - 1),
        ];
        _ = spots.into_iter().any(|spot| canvas.write(spot, &text, Some(colour), is_free));
    }
    for &(letter, at) in &route_marks.hops {
        let (column, row) = viewport.floor_spot(at);
        _ = [2, -2].into_iter().any(|shift| {
            canvas.write((column + shift, row), &format!("[{letter}]"), Some(ROUTE), is_free)
        });
    }
    for &(number, at) in &route_marks.stops {
        let (column, row) = viewport.spot(at);
        _ = [0, -1, 1].into_iter().any(|shift| {
            canvas.write((column + shift, row), &format!("[{number}]"), Some(ROUTE), is_free)
        });
    }
}

fn finding(number: usize, severity: Severity) -> (String, u8) {
    if severity == Severity::Error {
        (format!("({number}!)"), ALARM)
    } else {
        (format!("({number})"), CAUTION)
    }
}

fn wall_end(is_loose: bool) -> &'static str {
    if is_loose { "o" } else { "●" }
}

fn write_labels(panel: &Panel<'_>, viewport: &Viewport, canvas: &mut Canvas) {
    for (index, area) in panel.areas.iter().enumerate() {
        let depth = area.number.clone();
        let name = area.room.and_then(|room| room_label(room, panel.shows_ids));
        let both = name.map(|name| {
            depth.as_ref().map_or_else(|| name.clone(), |depth| format!("{name}:{depth}"))
        });
        let (column, row) = viewport.floor_spot(area.centre);
        let spots = [(0, 0), (0, -1), (0, 1), (-1, 0), (1, 0)]
            .map(|(right, down)| (column + right, row + down));
        let is_own = |glyph: &Glyph| glyph.is_coverable && glyph.area == Some(index);
        _ = [both, depth]
            .iter()
            .flatten()
            .any(|text| spots.iter().any(|&spot| canvas.write(spot, text, None, is_own)));
    }
}

fn legend(figure: &Figure<'_>, columns: usize, colour: bool) -> String {
    let mut text = String::new();
    let mut used = 0;
    for (symbol, words) in legend::entries(figure) {
        let (sample, ink, background) = match symbol {
            Symbol::Scale => {
                let range = figure.shading.as_ref().map(Shading::range_text);
                let range = range.unwrap_or_else(|| format!("0..{}", figure.deepest));
                (range, None, Some(terminal_fill(0.5)))
            }
            Symbol::Door(kind) => {
                (style::door(kind).glyph.to_string(), Some(style::door(kind).terminal_colour), None)
            }
            Symbol::OneWayDoor => {
                ("→".to_owned(), Some(style::door(DoorKind::Plain).terminal_colour), None)
            }
            Symbol::Link(kind) => (style::link(kind).1.to_string(), Some(LINK), None),
            Symbol::OneWayWall => (style::link(LinkKind::OneWay).1.to_string(), Some(LINK), None),
            // These are drawn like any wall.
            Symbol::Edge
            | Symbol::OpenBoundary
            | Symbol::Wall(_)
            | Symbol::Patch
            | Symbol::ShutDoor => continue,
            Symbol::WallEnd { is_loose } => (wall_end(is_loose).to_owned(), None, None),
            Symbol::Hop => ("[a]".to_owned(), Some(ROUTE), None),
            Symbol::Area(Shade::Solid) => ("░█".to_owned(), Some(GREY), None),
            Symbol::Area(_) => ("╱╱".to_owned(), Some(GREY), None),
            Symbol::Start => ("@".to_owned(), Some(ROUTE), None),
            Symbol::Route => ("·[1]·*".to_owned(), Some(ROUTE), None),
            Symbol::CutOff => ("*".to_owned(), Some(ROUTE), None),
            Symbol::Finding(severity) => {
                let (text, colour) = finding(1, severity);
                (text, Some(colour), None)
            }
        };
        let width = sample.width() + 1 + words.width();
        let (separator, column) = if used == 0 || used + 3 + width > columns {
            ("\n", width)
        } else {
            ("   ", used + 3 + width)
        };
        put!(
            text,
            "{separator}{} {words}",
            if colour { painted(&sample, ink, background) } else { sample }
        );
        used = column;
    }
    text + "\n"
}
