//! The page that plays two searches side by side.

use serde_json::json;

use crate::draw::{Figure, Sheet, escaped, page};
use crate::error::Result;
use crate::geometry::{Bounds, Point};
use crate::judge::Case;
use crate::judge::Explanation;
use crate::limits::PAGE_CELLS;
use crate::plan::{Cell, Plan};
use crate::rooms::Rooms;
use crate::words::grouped;

impl Explanation {
    /// A page that plays any two of the searches side by side, up to their first 100,000 visits.
    /// It needs no network and no server.
    ///
    /// # Errors
    /// [`Error::Limit`](crate::Error::Limit) past 250,000 cells.
    pub fn html(&self) -> Result<String> {
        let cells = self.bounds;
        PAGE_CELLS.check(cells.area())?;
        let rooms = Rooms::new(&Plan::try_from(&self.case)?)?;
        let mut figure = Figure::new(&rooms, rooms.start())?;
        let scene = &mut figure.scenes[0];
        let corner = Point::new(cells.corner.x as f64, cells.corner.y as f64);
        let corners = [corner, corner + Point::new(cells.width as f64, cells.height as f64)]
            .map(|corner| scene.of_plan(corner));
        scene.bounds = Bounds::around(corners);
        let sheet = Sheet::new(scene, false);

        let mut rows = String::new();
        for trace in self.traces() {
            let doors = trace.doors.map_or(-1, i64::from);
            let mark = if trace.doors == self.doors() { "" } else { " <b>wrong</b>" };
            let (method, visits, revisits) =
                (trace.method, grouped(trace.visits), grouped(trace.revisits));
            put!(
                rows,
                "<tr><th>{method}</th><td>{doors}{mark}</td><td>{visits}</td><td>{revisits}</td></tr>\n"
            );
        }
        let (wide, high) = (sheet.size.x, sheet.size.y);
        let (drawing, lesson) = (sheet.walls() + &sheet.doors(), escaped(&self.lesson()));
        let body = format!(
            include_str!("web/trace.html"),
            wide = wide,
            high = high,
            drawing = drawing,
            rows = rows,
            lesson = lesson
        );

        let traces = self.traces().iter().map(|trace| {
            json!({"method": trace.method, "doors": trace.doors, "visits": trace.visits, "revisits": trace.revisits, "steps": trace.steps.as_flattened()})
        });
        let number = |cell: Cell| {
            let (column, row) = cells.nearest(cell);
            row * cells.width + column
        };
        let origin = sheet.pixel(corners[0]);
        let data = json!({
            "traces": traces.collect::<Vec<_>>(),
            "answer": self.doors(),
            "rooms": self.room_numbers(),
            "columns": cells.width,
            "start": number(Case::START),
            "target": number(self.case.target),
            "sheet": {"width": wide, "height": high, "left": origin.x, "bottom": origin.y, "cell": sheet.scale},
        });
        Ok(page("Five searches on one case", &body, data, include_str!("web/trace.js")))
    }
}
