//! The scene in terminal characters.

use unicode_width::UnicodeWidthStr;

use super::canvas::{Canvas, Glyph, Spot, painted};
use super::legend::{self, Symbol};
use super::scene::{Scene, Shade, crossings};
use super::style::{self, room_label, terminal_fill};
use crate::plan::{Bounds, Point};
use crate::rooms::Room;

const ROUTE: u8 = 166;
const ALARM: u8 = 160;
const GREY: u8 = 245;

/// By arms: 1 east, 2 south, 4 west, 8 north.
const BOX_LINES: [char; 16] =
    [' ', '╶', '╷', '┌', '╴', '─', '┐', '┬', '╵', '└', '│', '├', '┘', '┴', '┤', '┼'];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    /// Walls on whole coordinates, as box-drawing lines.
    Lines,
    /// Solid cells, as blocks.
    Blocks,
    /// Any walls, in Braille dots.
    Dots,
}

/// How the scene's points fall on characters.
struct View {
    mode: Mode,
    bounds: Bounds,
    /// Columns and rows per unit.
    scale: Point,
}

impl View {
    fn new(scene: &Scene<'_>, columns: f64, rows: f64) -> Self {
        let Bounds { low, high } = scene.bounds;
        let whole = Bounds {
            low: Point::new(low.x.floor(), low.y.floor()),
            high: Point::new(high.x.ceil(), high.y.ceil()),
        };
        let is_on_grid = |&[a, b]: &[Point; 2]| {
            [a.x, a.y, b.x, b.y].iter().all(|value| value.fract() == 0.0)
                && (a - b).x * (a - b).y == 0.0
        };
        let plan = &scene.rooms.plan;
        let (mode, scales): (_, &[[f64; 2]]) = if plan.buried || !plan.rock.is_empty() {
            (Mode::Blocks, &[[4., 2.], [2., 1.], [1., 1.]])
        } else if scene
            .walls
            .iter()
            .chain(scene.doors.iter().flat_map(|door| &door.lines))
            .all(is_on_grid)
        {
            (Mode::Lines, &[[8., 4.], [6., 2.], [4., 2.], [2., 2.]])
        } else {
            (Mode::Dots, &[])
        };
        let bounds = if plan.buried { whole.grown(1.0) } else { whole };
        let mut crisp = scales.iter().map(|&scale| Self { mode, bounds, scale: scale.into() });
        crisp
            .find(|view| view.size().0 as f64 <= columns && view.size().1 as f64 <= rows)
            .unwrap_or_else(|| {
                // A character is about twice as high as it is wide.
                let size = scene.bounds.size();
                let scale = ((columns - 1.0) / size.x)
                    .min(2.0 * (rows - 1.0) / size.y)
                    .min(8.0 / scene.detail);
                Self {
                    mode: Mode::Dots,
                    bounds: scene.bounds,
                    scale: Point::new(scale, scale / 2.0),
                }
            })
    }

    fn size(&self) -> Spot {
        let size = self.bounds.size().scaled(self.scale);
        let edge = i64::from(self.mode != Mode::Blocks);
        (
            (size.x.round() as i64).saturating_add(edge).max(1),
            (size.y.round() as i64).saturating_add(edge).max(1),
        )
    }

    /// In columns and rows, where each character is a unit square. Lines run through their middles.
    fn place(&self, point: Point) -> Point {
        let inset = if self.mode == Mode::Blocks { 0.0 } else { 0.5 };
        (point - self.bounds.low).scaled(self.scale) + Point::new(inset, inset)
    }

    fn spot(&self, point: Point) -> Spot {
        let place = self.place(point);
        (place.x.floor() as i64, place.y.floor() as i64)
    }

    /// The spot of a point on the floor, which must not fall on a grid line.
    fn floor_spot(&self, point: Point) -> Spot {
        let off_line = |value: f64, scale: f64| {
            value.floor() + (value - value.floor()).clamp(1.0 / scale, 1.0 - 1.0 / scale)
        };
        match self.mode {
            Mode::Lines => self
                .spot(Point::new(off_line(point.x, self.scale.x), off_line(point.y, self.scale.y))),
            _ => self.spot(point),
        }
    }

    /// Points along a line, about a quarter of a character apart.
    fn along(&self, [from, to]: [Point; 2]) -> impl Iterator<Item = Point> + use<> {
        let steps = (4.0 * self.place(from).distance(self.place(to))).ceil().max(1.0);
        (0..=steps as u32).map(move |step| from.towards(to, f64::from(step) / steps))
    }
}

pub(super) fn text(scene: &Scene<'_>, columns: usize, rows: usize, colour: bool) -> String {
    let columns = columns.clamp(10, 1000);
    let legend = legend(scene, columns, colour);
    // The shell's prompt takes a row too.
    let rows = rows.saturating_sub(legend.lines().count() + 1).clamp(3, 1000);
    let view = View::new(scene, columns as f64, rows as f64);
    let mut canvas = Canvas::new(view.size());
    shade_areas(scene, &view, &mut canvas);
    draw_walls(scene, &view, &mut canvas);
    draw_marks(scene, &view, &mut canvas);
    write_labels(scene, &view, &mut canvas);
    format!("{}\n{legend}", canvas.text(colour).trim_matches('\n'))
}

fn shaded(shade: Shade, deepest: u32, mode: Mode) -> Glyph {
    let (character, ground) = match shade {
        Shade::Depth(depth) => (None, Some(terminal_fill(depth, deepest))),
        Shade::Unreachable => (Some('╱'), None),
        Shade::Solid => (Some(if mode == Mode::Blocks { '█' } else { '░' }), None),
    };
    Glyph { character, ground, colour: character.map(|_| GREY), is_faint: true, ..Glyph::default() }
}

fn shade_areas(scene: &Scene<'_>, view: &View, canvas: &mut Canvas) {
    let is_rock = scene.outside == Shade::Solid && view.mode == Mode::Blocks;
    canvas.glyphs.fill(if is_rock {
        shaded(Shade::Solid, 0, view.mode)
    } else {
        Glyph { is_faint: true, ..Glyph::default() }
    });
    for (index, area) in scene.areas.iter().enumerate() {
        let glyph = Glyph { area: Some(index), ..shaded(area.shade, scene.deepest, view.mode) };
        let rings: Vec<Vec<_>> = area
            .rings
            .iter()
            .map(|ring| ring.iter().map(|&corner| view.place(corner)).collect())
            .collect();
        let Bounds { low, high } = Bounds::around(rings.iter().flatten().copied());
        for row in low.y as i64..=high.y as i64 {
            let mut edges: Vec<_> =
                crossings(&rings, row as f64 + 0.5).map(|x| (x - 0.5).ceil() as i64).collect();
            edges.sort_unstable();
            for column in edges.chunks_exact(2).flat_map(|span| span[0]..span[1]) {
                canvas.at((column, row)).into_iter().for_each(|under| *under = glyph);
            }
        }
    }
}

fn draw_walls(scene: &Scene<'_>, view: &View, canvas: &mut Canvas) {
    let mut add = |spot: Spot, bits: u8| {
        if let Some(glyph) = canvas.at(spot) {
            let bits = glyph.bits | bits;
            let (character, ground) = match view.mode {
                Mode::Dots => (char::from_u32(0x2800 + u32::from(bits)), glyph.ground),
                _ => (Some(BOX_LINES[usize::from(bits)]), None),
            };
            *glyph = Glyph { character, ground, bits, ..Glyph::default() };
        }
    };
    for &line in scene.walls.iter().chain(scene.doors.iter().flat_map(|door| &door.lines)) {
        match view.mode {
            Mode::Dots => {
                for point in view.along(line) {
                    let place = view.place(point);
                    let (column, row) =
                        ((place.x.fract() * 2.0) as usize, (place.y.fract() * 4.0) as usize);
                    add(view.spot(point), [[1, 2, 4, 64], [8, 16, 32, 128]][column][row]);
                }
            }
            Mode::Lines => {
                let [a, b] = line.map(|end| view.spot(end));
                let (mut spot, last) = (a.min(b), a.max(b));
                while spot < last {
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

fn draw_marks(scene: &Scene<'_>, view: &View, canvas: &mut Canvas) {
    for point in scene.legs_within(view.bounds).flat_map(|leg| view.along(leg)) {
        if let Some(glyph) = canvas
            .at(view.floor_spot(point))
            .filter(|glyph| glyph.character.is_none() || view.mode == Mode::Dots)
        {
            *glyph = Glyph { character: Some('·'), colour: Some(ROUTE), ..*glyph };
        }
    }
    // Where doors are much smaller than a character, they would hide the map.
    let is_legible = scene.detail * view.scale.x >= 0.4 || scene.doors.len() <= 20;
    for shape in scene.doors.iter().filter(|_| is_legible) {
        let style = style::door(shape.door.kind);
        let middles =
            shape.lines.iter().map(|&[a, b]| a.towards(b, 0.5)).filter(|_| view.mode != Mode::Dots);
        for point in middles.chain(Some(shape.at).filter(|_| view.mode == Mode::Dots)) {
            canvas.write(
                view.spot(point),
                &style.glyph.to_string(),
                Some(style.terminal_colour),
                |_| true,
            );
        }
    }
    let is_free =
        |glyph: &Glyph| glyph.character.is_none_or(|character| !character.is_ascii_graphic());
    for (end, mark) in [(scene.start, "@"), (scene.path.last().copied().or(scene.cut_off), "*")] {
        if let Some(end) = end {
            canvas.write(view.floor_spot(end), mark, Some(ROUTE), |_| true);
        }
    }
    for (number, (at, _)) in (1..).zip(&scene.findings) {
        let (column, row) = view.spot(*at);
        let spots = [
            (column, row),
            (column + 2, row),
            (column - 2, row),
            (column, row + 1),
            (column, row - 1),
        ];
        _ = spots
            .into_iter()
            .any(|spot| canvas.write(spot, &format!("({number})"), Some(ALARM), is_free));
    }
    for (number, &at) in (1..).zip(&scene.stops) {
        let (column, row) = view.spot(at);
        _ = [0, -1, 1].into_iter().any(|shift| {
            canvas.write((column + shift, row), &format!("[{number}]"), Some(ROUTE), is_free)
        });
    }
}

fn write_labels(scene: &Scene<'_>, view: &View, canvas: &mut Canvas) {
    for (index, area) in scene.areas.iter().enumerate() {
        let depth =
            if let Shade::Depth(depth) = area.shade { Some(depth.to_string()) } else { None };
        let name = area.room.and_then(Room::name).map(room_label);
        let both = name.map(|name| {
            depth.as_ref().map_or_else(|| name.clone(), |depth| format!("{name}:{depth}"))
        });
        let (column, row) = view.floor_spot(area.centre);
        let spots = [(0, 0), (0, -1), (0, 1), (-1, 0), (1, 0)]
            .map(|(right, down)| (column + right, row + down));
        let is_own = |glyph: &Glyph| glyph.is_faint && glyph.area == Some(index);
        _ = [both, depth]
            .iter()
            .flatten()
            .any(|text| spots.iter().any(|&spot| canvas.write(spot, text, None, is_own)));
    }
}

fn legend(scene: &Scene<'_>, columns: usize, colour: bool) -> String {
    let (mut text, mut used) = (String::new(), 0);
    for (symbol, words) in legend::entries(scene) {
        let (sample, ink, ground) = match symbol {
            Symbol::Depths => (format!("0..{}", scene.deepest), None, Some(terminal_fill(1, 2))),
            Symbol::Door(kind) => {
                (style::door(kind).glyph.to_string(), Some(style::door(kind).terminal_colour), None)
            }
            Symbol::Area(Shade::Solid) => ("░█".to_owned(), Some(GREY), None),
            Symbol::Area(_) => ("╱╱".to_owned(), Some(GREY), None),
            Symbol::Start => ("@".to_owned(), Some(ROUTE), None),
            Symbol::Route => ("·[1]·*".to_owned(), Some(ROUTE), None),
            Symbol::CutOff => ("*".to_owned(), Some(ROUTE), None),
            Symbol::Finding => ("(1)".to_owned(), Some(ALARM), None),
        };
        let width = sample.width() + 1 + words.len();
        let (gap, column) = if used == 0 || used + 3 + width > columns {
            ("\n", width)
        } else {
            ("   ", used + 3 + width)
        };
        put!(text, "{gap}{} {words}", if colour { painted(&sample, ink, ground) } else { sample });
        used = column;
    }
    text + "\n"
}
