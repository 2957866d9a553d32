//! The page that plays two searches side by side.

use serde_json::json;

use super::search::Board;
use super::{Case, Explanation};
use crate::draw::{escaped, page};
use crate::error::Result;
use crate::limits::PAGE_CELLS;
use crate::words::grouped;

impl Explanation {
    /// A page that plays any two of the searches side by side, up to their first 100,000 visits.
    /// It needs no network and no server.
    ///
    /// # Errors
    /// [`Error::Limit`](crate::Error::Limit) past 250,000 cells.
    pub fn html(&self) -> Result<String> {
        let board = Board::new(&self.case.plan, Case::START)?;
        PAGE_CELLS.check(board.cells())?;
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
        let body =
            format!(include_str!("web/trace.html"), rows = rows, lesson = escaped(&self.lesson()));

        let traces = self.traces().iter().map(|trace| {
            json!({"method": trace.method, "doors": trace.doors, "visits": trace.visits, "revisits": trace.revisits, "script": trace.script})
        });
        // A side is 0 if open, 1 if a door and 2 if a wall. A cell's digit has its left side, and
        // three times its lower one.
        let side =
            |cell: u32, side: usize| board.cross(cell, side).map_or(2, |(_, price)| price as u8);
        let sides = (0..board.cells() as u32)
            .map(|cell| char::from(b'0' + side(cell, 0) + 3 * side(cell, 1)));
        let data = json!({
            "traces": traces.collect::<Vec<_>>(),
            "answer": self.doors(),
            "rooms": self.room_numbers(board.bounds),
            "roomOrder": self.room_order,
            "sides": sides.collect::<String>(),
            "columns": board.bounds.width,
            "corner": [board.bounds.corner.x, board.bounds.corner.y],
            "start": board.nearest(Case::START),
            "target": board.nearest(self.case.target),
        });
        let title = match self.place {
            Some([number, count]) => format!("Five searches on case {number} of {count}"),
            None => "Five searches on one case".to_owned(),
        };
        let scripts = [
            include_str!("web/replay.js"),
            include_str!("web/board.js"),
            include_str!("web/trace.js"),
        ];
        Ok(page(&title, &body, data, &scripts.concat()))
    }
}
