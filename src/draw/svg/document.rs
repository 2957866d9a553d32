//! The SVG document of a whole figure, with a sheet for each floor.

use super::layers::DEFINITIONS;
use super::page::{MARGIN, Page};
use super::sheet::Sheet;
use super::xy::Xy;
use super::{key, marks};
use crate::base::printable::escaped;
use crate::draw::figure::{Figure, Pin};
use crate::draw::labels::width;
use crate::draw::legend;
use crate::draw::style::EDGE;
use crate::geometry::{Bounds, Point};

/// The ratio of width to height that the grid of sheets aims for.
const ASPECT: f64 = 1.6;

/// The sheets of the floors, side by side in rows.
struct SheetGrid<'a> {
    sheets: Vec<Sheet<'a>>,
    columns: usize,
    /// The height of the heading with a floor's name. It is 0 if there are no headings.
    heading: f64,
    /// The size of the largest sheet with its heading.
    size: Point,
    /// The scale of the title, headings and legend. They grow with a large map, so that they stay
    /// legible when the picture is shrunk to fit.
    zoom: f64,
}

impl<'a> SheetGrid<'a> {
    fn new(figure: &'a Figure<'a>) -> Self {
        let panels = figure.shown();
        let count = panels.len();
        // The floors of one map are all of one size, but the maps of a journey are not.
        let largest =
            |sheets: &[Sheet<'_>]| Bounds::around(sheets.iter().map(|sheet| sheet.size)).high;
        let sheets =
            |across| panels.iter().map(|panel| Sheet::new(across, panel)).collect::<Vec<_>>();
        let shape = largest(&sheets(1));
        // How far a number of columns is from `ASPECT`, plus a penalty for empty cells.
        let misfit = |&columns: &usize| {
            let rows = count.div_ceil(columns);
            let blank = (rows * columns - count) as f64 / count as f64;
            (columns as f64 * shape.x / (rows as f64 * shape.y) / ASPECT).ln().abs() + blank
        };
        let columns = (1..=count).min_by(|a, b| misfit(a).total_cmp(&misfit(b))).unwrap_or(1);
        let across = columns.max(count.div_ceil(columns));
        let sheets = sheets(across);
        let size = largest(&sheets);
        let zoom = (size.x * columns as f64 / 1000.0).max(1.0);
        let heading = panels[0].heading.as_ref().map_or(0.0, |_| (30.0 * zoom).round());
        Self { size: size + Point::new(0.0, heading), sheets, columns, heading, zoom }
    }

    fn total_size(&self) -> Point {
        let rows = self.sheets.len().div_ceil(self.columns);
        Point::new(self.size.x * self.columns as f64, self.size.y * rows as f64)
    }

    /// The top left of a sheet, below its heading.
    fn corner(&self, index: usize) -> Point {
        let (column, row) = (index % self.columns, index / self.columns);
        Point::new(self.size.x * column as f64, self.size.y * row as f64 + self.heading)
    }

    fn pixel(&self, figure: &Figure<'_>, pin: Pin) -> Option<Point> {
        let index = figure.position_of(pin.panel)?;
        Some(self.corner(index) + self.sheets[index].pixel(pin.at))
    }

    fn svg(&self, figure: &Figure<'_>, origin: Point) -> String {
        let mut svg = String::new();
        for (index, sheet) in self.sheets.iter().enumerate() {
            let corner = Xy(origin + self.corner(index), 0.5);
            let definitions = if index == 0 { DEFINITIONS } else { "" };
            let layers = sheet.layers(index);
            put!(svg, "<g transform=\"translate({corner})\">\n{definitions}{layers}");
            if let Some(name) = &sheet.panel.heading {
                let inset = (MARGIN * self.zoom).min(self.size.x / 10.0).round();
                let size =
                    (0.48 * self.heading).min((self.size.x - 2.0 * inset) / width(name) / 1.15);
                let name = escaped(name);
                let end = self.size.x - MARGIN;
                put!(
                    svg,
                    "<text x=\"{inset}\" y=\"{:.0}\" font-size=\"{size:.1}\" font-weight=\"bold\">{name}</text>",
                    -0.2 * self.heading
                );
                put!(svg, "<path d=\"M{inset} 0H{end}\" stroke=\"{EDGE}\"/>\n");
            }
            svg += "</g>\n";
        }
        for &[from, to] in figure.hops.iter().filter(|[from, to]| from.panel != to.panel) {
            if let (Some(from), Some(to)) = (self.pixel(figure, from), self.pixel(figure, to)) {
                svg += &marks::hop([origin + from, origin + to]);
            }
        }
        svg
    }
}

pub(in crate::draw) fn document(figure: &Figure<'_>) -> String {
    let grid = SheetGrid::new(figure);
    let legend = legend::entries(figure)
        .into_iter()
        .map(|(symbol, text)| key::Item::of(symbol, figure, &text));
    let page = Page { size: grid.total_size(), zoom: grid.zoom, legend: legend.collect() };
    page.document(figure.title.as_deref(), |origin| grid.svg(figure, origin))
}
