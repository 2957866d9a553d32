//! The scene as SVG, which the PNG and the pages are made from too.

mod key;
mod marks;
mod room_labels;
mod sheet;

pub(super) use key::symbol;
pub(crate) use sheet::Sheet;

use super::labels::width;
use super::scene::Scene;
use super::style::{FONT, INK, PAPER, escaped, label};
use crate::plan::{Point, rounded};

const MARGIN: f64 = 20.0;

/// A whole figure: the title, the map, and the legend under it.
pub(super) fn document(scene: &Scene<'_>) -> String {
    let sheet = Sheet::new(scene, false);
    let title = scene.rooms.plan.title.as_deref().map(label);
    // The words around a large map grow with it, so that they read the same at any width.
    let zoom = (sheet.size.x / 1000.0).max(1.0);
    let wide = sheet.size.x.max(560.0);
    let top = title.as_ref().map_or(0.0, |_| 44.0 * zoom);
    let (legend, legend_height) = key::legend(scene, wide / zoom - 2.0 * MARGIN);
    let high = (top + sheet.size.y + (legend_height + MARGIN) * zoom).ceil();

    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{wide}" height="{high}" viewBox="0 0 {wide} {high}" font-family="{FONT}" fill="{INK}">"#
    );
    put!(svg, "\n<rect width=\"{wide}\" height=\"{high}\" fill=\"{PAPER}\"/>\n");
    if let Some(title) = title {
        let size = (18.0 * zoom).min((wide - 2.0 * MARGIN * zoom) / width(&title) / 1.15);
        let (title, at) = (escaped(&title), Xy(Point::new(MARGIN, 30.0) * zoom, 0.05));
        put!(
            svg,
            "<title>{title}</title>\n<text transform=\"translate({at})\" font-size=\"{size:.1}\" font-weight=\"bold\">{title}</text>\n"
        );
    }
    put!(
        svg,
        "<g transform=\"translate({})\">\n{}</g>\n",
        Xy(Point::new((wide - sheet.size.x) / 2.0, top), 0.5),
        sheet.layers()
    );
    let corner = Xy(Point::new(MARGIN * zoom, top + sheet.size.y + 10.0 * zoom), 0.5);
    put!(
        svg,
        "<g transform=\"translate({corner}) scale({zoom})\" font-size=\"13\">\n{legend}</g>\n</svg>\n"
    );
    svg
}

/// A point in as few digits as keep it within a tolerance.
#[derive(Clone, Copy)]
struct Xy(Point, f64);

impl std::fmt::Display for Xy {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", rounded(self.0.x, self.1), rounded(self.0.y, self.1))
    }
}
