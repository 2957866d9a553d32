//! One listed room.

use crate::rooms::Room;
use crate::route::WayOut;
use crate::space_syntax::Measures;

pub(super) struct Entry<'a> {
    pub(super) room: Room<'a>,
    pub(super) floor: Option<&'a str>,
    pub(super) depth: Option<u32>,
    /// `None` if the listing has no analysis, or the analysis leaves this room out.
    pub(super) measures: Option<Measures>,
    /// `None` if the listing has no exits.
    pub(super) way_out: Option<WayOut>,
}
