//! The legend in SVG.

use super::marks;
use crate::base::printable::escaped;
use crate::check::Severity;
use crate::draw::figure::Figure;
use crate::draw::labels::width;
use crate::draw::legend::Symbol;
use crate::draw::panel::Shade;
use crate::draw::style::{INK, ROUTE, fill};
use crate::geometry::Point;
use crate::plan::DoorKind;

const ROW: f64 = 30.0;
const MOST_SWATCHES: u32 = 9;

/// The SVG of a symbol, which starts at x = 0 and is centred on y = 0, and its width.
fn symbol(symbol: Symbol, figure: &Figure<'_>) -> (String, f64) {
    let swatch = |x: f64, wide: f64, shade: Shade| {
        format!(
            r#"<rect x="{x}" y="-9" width="{wide}" height="18" fill="{}" stroke="{INK}" stroke-width=".6"/>"#,
            fill(shade, figure.deepest)
        )
    };
    let middle = Point::new(13.0, 0.0);
    let body = match symbol {
        Symbol::Scale => {
            let steps = scale_of(figure);
            let wide = 14.0 + 7.0 * steps.iter().map(|step| step.1.len()).max().unwrap_or(1) as f64;
            let mut scale = String::new();
            for (index, (shade, text)) in (0..).zip(&steps) {
                let x = f64::from(index) * wide;
                let centre = x + wide / 2.0;
                put!(
                    scale,
                    r#"{}<text x="{centre}" y="4" font-size="11" text-anchor="middle">{text}</text>"#,
                    swatch(x, wide, *shade)
                );
            }
            return (scale, steps.len() as f64 * wide);
        }
        Symbol::Door(kind) => marks::door(kind, "M0 0H26", middle, middle, 6.5),
        Symbol::OneWayDoor => {
            let at = Point::new(13.0, 4.0);
            marks::one_way_door(at, Point::new(0.0, -1.0), 6.5)
                + &marks::door(DoorKind::Plain, "M0 4H26", at, middle, 6.5)
        }
        Symbol::ShutDoor => marks::shut_door(middle, 7.0),
        Symbol::Link(kind) => marks::link(kind, middle),
        Symbol::OneWayWall => {
            marks::one_way_walls(&[[Point::new(0.0, 2.0), Point::new(26.0, 2.0)]], 6.5)
        }
        Symbol::OpenBoundary => marks::open_boundary("M0 0H26"),
        Symbol::Edge => marks::fence("M0 0H29"),
        Symbol::Hop => marks::badge("a", middle, Point::default(), ROUTE),
        Symbol::Area(shade) => swatch(2.0, 22.0, shade),
        Symbol::Start => marks::start(middle),
        Symbol::Route => format!(
            r#"<path d="M0 0H20" stroke="{ROUTE}" stroke-width="3"/>{}"#,
            marks::arrowhead(Point::new(22.0, 0.0), middle)
        ),
        Symbol::CutOff => marks::cross(middle),
        Symbol::Wall(sight) => marks::walls(sight, "M1 0H25", 2.6),
        Symbol::Patch => marks::patches("M0 0H26"),
        Symbol::WallEnd { is_loose } => marks::wall_end(middle, is_loose),
        Symbol::Finding(severity) if is_ringed(figure, severity) => marks::ring(middle, severity),
        Symbol::Finding(severity) => marks::highlight("M7 0H19", severity),
    };
    (body, 26.0)
}

/// Whether any finding of this severity is shown with a ring.
fn is_ringed(figure: &Figure<'_>, severity: Severity) -> bool {
    figure.shown().iter().any(|panel| {
        panel.findings.iter().any(|mark| mark.severity == severity && panel.has_ring(mark))
    })
}

/// The shades of a scale, each with its number.
fn scale_of(figure: &Figure<'_>) -> Vec<(Shade, String)> {
    if let Some(shading) = &figure.shading {
        let step = |value| (Shade::of_share(shading.share(value)), shading.text(value));
        return shading.steps().into_iter().map(step).collect();
    }
    let steps = figure.deepest.min(MOST_SWATCHES - 1);
    let depths = (0..=steps).map(|step| figure.deepest * step / steps.max(1));
    depths.map(|depth| (Shade::Depth(depth), depth.to_string())).collect()
}

/// An entry of the legend: a shape and its width, as [`symbol`] gives them, and the words beside
/// it.
pub(in crate::draw) struct Item {
    pub(in crate::draw) shape: String,
    pub(in crate::draw) width: f64,
    pub(in crate::draw) text: String,
}

impl Item {
    pub(in crate::draw) fn of(entry: Symbol, figure: &Figure<'_>, text: &str) -> Self {
        let (shape, width) = symbol(entry, figure);
        Self { shape, width, text: text.to_owned() }
    }
}

/// The SVG of the items, wrapped into rows no wider than `most`, and the height of all the rows.
pub(super) fn legend(items: &[Item], most: f64) -> (String, f64) {
    let mut svg = String::new();
    let (mut x, mut y) = (0.0, ROW / 2.0);
    for Item { shape, width: wide, text } in items {
        let whole = wide + 7.0 + 13.0 * width(text);
        let text = escaped(text);
        if x > 0.0 && x + whole > most {
            (x, y) = (0.0, y + ROW);
        }
        put!(
            svg,
            "<g transform=\"translate({x:.0} {y})\">{shape}<text x=\"{}\" y=\"4.5\">{text}</text></g>\n",
            wide + 7.0
        );
        x += whole + 20.0;
    }
    (svg, y + ROW / 2.0)
}
