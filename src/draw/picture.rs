//! [`Picture`], the public interface to all drawing.

use super::figure::Figure;
use super::viewer_data::Drawing;
use super::{html, justified, svg, terminal};
use crate::base::error::Result;
use crate::check::Finding;
use crate::plan::{Art, FloorId, Place};
use crate::rooms::{Rooms, RouteBy};
use crate::route::Route;

/// A picture of a map, with its rooms shaded by their depth from one place. Each floor has a
/// panel of its own.
///
/// ```
/// use fewdoors::{MapReader, Picture, Rooms};
///
/// let rooms = Rooms::new(&MapReader::new().read(&b"#####\n#A+B#\n#####"[..])?.plan)?;
/// let (from, to) = (rooms.place("A")?, rooms.place("B")?);
/// let picture = Picture::new(&rooms, from)?.with_route_to(to);
/// assert!(picture.svg().starts_with("<svg"));
/// print!("{}", picture.text(80, 24, false));
/// # Ok::<(), fewdoors::Error>(())
/// ```
#[must_use]
pub struct Picture<'a>(Figure<'a>);

impl<'a> Picture<'a> {
    /// A picture of the rooms and doors, with depths counted from `from`. The y axis points up or
    /// down, as it does in the map's format.
    ///
    /// # Errors
    /// [`Error::Limit`](crate::Error::Limit) past 400,000 areas and doors.
    pub fn new(rooms: &'a Rooms, from: Place) -> Result<Self> {
        Figure::new(rooms, from).map(Self)
    }

    /// Marks a destination, and adds the route to it if there is one, with its doors numbered.
    /// It replaces any route that the picture had.
    pub fn with_route_to(mut self, to: Place) -> Self {
        self.0.set_route(to);
        self
    }

    /// Adds a numbered ring for each finding, and draws each leak as the gap that it is.
    pub fn with_findings(mut self, findings: &[Finding]) -> Self {
        self.0.set_findings(findings);
        self
    }

    /// Shows only the surroundings of a finding. The walls are shown as the file has them, with
    /// their ends marked. A [page](Self::html) has the whole map, and opens there.
    pub fn with_close_up(mut self, finding: &Finding) -> Self {
        self.0.close_in_on(finding);
        self
    }

    /// As [`with_close_up`](Self::with_close_up), with no ring for any other finding. A page still
    /// lists them.
    pub(crate) fn with_lone_close_up(mut self, finding: &Finding) -> Self {
        for panel in &mut self.0.panels {
            panel.findings.retain(|mark| mark.number == finding.number);
        }
        self.with_close_up(finding)
    }

    /// Labels each room with its id too.
    pub fn with_room_ids(mut self) -> Self {
        self.0.panels.iter_mut().for_each(|panel| panel.shows_ids = true);
        self
    }

    /// Draws over the map's own picture, in all but [`text`](Self::text).
    pub fn with_art(mut self, art: &'a Art) -> Self {
        self.0.set_art(art);
        self
    }

    /// Shades and labels the rooms by some other number than their depth, such as a
    /// [column](crate::report::Listing::column) of their measures. `values` are indexed by room id,
    /// and `title` names them in the legend. This has no effect on [`html`](Self::html), whose page
    /// computes the depths itself.
    pub fn with_shading(mut self, title: &str, values: &[Option<f64>]) -> Self {
        self.0.shade_by(title, values, false);
        self
    }

    /// As [`with_shading`](Self::with_shading), for values that do not depend on a way in from the
    /// start.
    pub(crate) fn with_shading_everywhere(mut self, title: &str, values: &[Option<f64>]) -> Self {
        self.0.shade_by(title, values, true);
        self
    }

    /// Adds the longest way out of the map, which has this distance.
    pub(crate) fn with_way_out(mut self, route: &Route, distance: f64) -> Self {
        self.0.set_way_out(route, distance);
        self
    }

    /// Shows just this floor. If the map has no such floor, nothing changes. A [page](Self::html)
    /// has every floor, and opens on this one.
    pub fn with_only_floor(mut self, floor: FloorId) -> Self {
        self.0.show_only(floor);
        self
    }

    /// Gives the name of the map's file, which is the title of the [page](Self::html) if the map
    /// has no title of its own.
    pub fn with_file_name(mut self, name: &str) -> Self {
        self.0.file_name = Some(name.to_owned());
        self
    }

    /// An SVG document, with a title and a legend.
    #[must_use]
    pub fn svg(&self) -> String {
        svg::document(&self.0)
    }

    /// The justified graph, as an SVG document: each room in a row by its steps from the start,
    /// which is at the bottom. A door or a link is one step, both ways.
    ///
    /// # Errors
    /// [`Error::Limit`](crate::Error::Limit) past 5,000 rooms,
    /// [`Error::Invalid`](crate::Error::Invalid) if the start is in no room.
    pub fn graph_svg(&self) -> Result<String> {
        justified::document(&self.0)
    }

    /// The [`svg`](Self::svg) as a PNG file. It needs the feature `png`.
    ///
    /// # Errors
    /// [`Error::Io`](crate::Error::Io) if the picture cannot be rendered.
    #[cfg(feature = "png")]
    pub fn png(&self) -> Result<Vec<u8>> {
        Ok(super::png::render(&self.svg())?)
    }

    /// The [`graph_svg`](Self::graph_svg) as a PNG file. It needs the feature `png`.
    ///
    /// # Errors
    /// As [`graph_svg`](Self::graph_svg) and [`png`](Self::png).
    #[cfg(feature = "png")]
    pub fn graph_png(&self) -> Result<Vec<u8>> {
        Ok(super::png::render(&self.graph_svg()?)?)
    }

    /// A page to explore the map in. It needs no network and no server. Such a page routes by
    /// doors, so a route by distance gets a page that only shows the [`svg`](Self::svg).
    #[must_use]
    pub fn html(&self) -> String {
        let Figure { rooms, to, title, file_name, .. } = &self.0;
        if to.is_some() && rooms.walking().by == RouteBy::Distance {
            return html::still_page(
                title.as_deref().or(file_name.as_deref()).unwrap_or("Route"),
                &self.svg(),
            );
        }
        html::map_page(&self.0)
    }

    /// The map as data for the viewer.
    pub(crate) fn drawing(&self) -> Drawing {
        Drawing::of(&self.0)
    }

    /// Lines of text in which each floor fits a terminal of this size, with ANSI colours if
    /// `colour` is set.
    #[must_use]
    pub fn text(&self, columns: usize, rows: usize, colour: bool) -> String {
        terminal::text(&self.0, columns, rows, colour)
    }
}
