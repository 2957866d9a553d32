//! One scene, and a file for each medium.

mod canvas;
mod html;
mod labels;
mod legend;
mod scene;
mod style;
mod svg;
mod terminal;

pub(crate) use html::page;
pub(crate) use scene::Scene;
pub(crate) use style::escaped;
pub(crate) use svg::Sheet;

use crate::audit::Finding;
use crate::error::Result;
use crate::rooms::{Place, Rooms};

/// A picture of a map, with its rooms shaded by their depth from one place.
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
pub struct Picture<'a>(Scene<'a>);

impl<'a> Picture<'a> {
    /// The rooms and doors, the way up that the map's format has them.
    ///
    /// # Errors
    /// [`Error::Limit`](crate::Error::Limit) past 400,000 areas and doors.
    pub fn new(rooms: &'a Rooms, from: Place) -> Result<Self> {
        Scene::new(rooms, from).map(Self)
    }

    /// Marks a destination, and adds the route to it if there is one, with its doors numbered.
    pub fn with_route_to(mut self, to: Place) -> Self {
        self.0.add_route(to);
        self
    }

    /// Adds a numbered ring for each finding.
    pub fn with_findings(mut self, findings: &[Finding]) -> Self {
        self.0.add_findings(findings);
        self
    }

    /// An SVG document, with a title and a legend.
    #[must_use]
    pub fn svg(&self) -> String {
        svg::document(&self.0)
    }

    /// A page to explore the map in. It needs no network and no server.
    #[must_use]
    pub fn html(&self) -> String {
        html::map_page(&self.0)
    }

    /// Lines of text that fit a terminal of this size, with ANSI colours if `colour` is set.
    #[must_use]
    pub fn text(&self, columns: usize, rows: usize, colour: bool) -> String {
        terminal::text(&self.0, columns, rows, colour)
    }
}
