//! The legend in SVG.

use super::marks;
use crate::draw::figure::Figure;
use crate::draw::labels::width;
use crate::draw::legend::{self, Symbol};
use crate::draw::scene::Shade;
use crate::draw::style::{INK, ROUTE, fill};
use crate::geometry::Point;

const ROW: f64 = 30.0;
const MOST_SWATCHES: u32 = 9;

/// A symbol that is centred on y = 0 and starts at x = 0, and its width.
pub(in crate::draw) fn symbol(symbol: Symbol, deepest: u32) -> (String, f64) {
    let swatch = |x: f64, wide: f64, shade: Shade| {
        format!(
            r#"<rect x="{x}" y="-9" width="{wide}" height="18" fill="{}" stroke="{INK}" stroke-width=".6"/>"#,
            fill(shade, deepest)
        )
    };
    let middle = Point::new(13.0, 0.0);
    let body = match symbol {
        Symbol::Depths => {
            let (steps, wide) =
                (deepest.min(MOST_SWATCHES - 1), 14.0 + 7.0 * deepest.to_string().len() as f64);
            let mut scale = String::new();
            for step in 0..=steps {
                let (depth, x) = (deepest * step / steps.max(1), f64::from(step) * wide);
                let centre = x + wide / 2.0;
                put!(
                    scale,
                    r#"{}<text x="{centre}" y="4" font-size="11" text-anchor="middle">{depth}</text>"#,
                    swatch(x, wide, Shade::Depth(depth))
                );
            }
            return (scale, f64::from(steps + 1) * wide);
        }
        Symbol::Door(kind) => marks::door(kind, "M0 0H26", middle, middle, 6.5),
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
        Symbol::Finding(severity) => marks::ring(middle, severity),
    };
    (body, 26.0)
}

/// The entries in rows of at most this width, and their height.
pub(super) fn legend(figure: &Figure<'_>, most: f64) -> (String, f64) {
    let (mut svg, mut x, mut y) = (String::new(), 0.0, ROW / 2.0);
    for (entry, text) in legend::entries(figure) {
        let (shape, wide) = symbol(entry, figure.deepest);
        let whole = wide + 7.0 + 13.0 * width(&text);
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
