//! Every limit on input, in one place. `docs/limits.md` gives the reasons.

use crate::base::error::{Error, Result};

/// An upper limit on a count, with the words for the error when it is passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Limit {
    what: &'static str,
    pub(crate) most: u64,
    advice: &'static str,
}

impl Limit {
    const fn new(most: u64, what: &'static str, advice: &'static str) -> Self {
        Self { what, most, advice }
    }

    pub(crate) fn allows(self, count: impl TryInto<u64>) -> bool {
        count.try_into().is_ok_and(|count| count <= self.most)
    }

    pub(crate) fn check(self, count: impl TryInto<u64>) -> Result<()> {
        if self.allows(count) { Ok(()) } else { Err(self.exceeded()) }
    }

    #[cold]
    pub(crate) fn exceeded(self) -> Error {
        Error::Limit { what: self.what, limit: self.most, advice: self.advice }
    }
}

const USE_ROOMS: &str = "the `rooms` method has no such limit";
const NARROW_IT: &str = "give one module, pack or file";
const PILED_UP: &str = "look for walls that are drawn over and over, or that all meet in one place";
const UNTANGLE_IT: &str = "leave out hatching and walls that are drawn over others, or split the map; for a judge case, `solve` has no such limit";
const EXPORT_LESS: &str = "export it without its furniture and services";
const USE_SOLVE: &str = "for a judge case, `solve` has no such limit";

pub(crate) const GRID_COORDINATE: i64 = 1_000_000_000;
pub(crate) const GRID_WALLS: Limit = Limit::new(20_000_000, "walls in a case", "");
pub(crate) const GRID_DOORS: Limit = Limit::new(20_000_000, "doors in a case", "");
pub(crate) const WORD_BYTES: usize = 10_000;
pub(crate) const SEARCH_CELLS: Limit =
    Limit::new(4_000_000, "cells for a cell-by-cell search", USE_ROOMS);
pub(crate) const SEARCH_VISITS: Limit =
    Limit::new(1_000_000_000, "visits in a cell-by-cell search", USE_ROOMS);

pub(crate) const FILE_BYTES: Limit =
    Limit::new(400_000_000, "bytes in a map, not counting its picture", "");
pub(crate) const WHOLE_FILE_BYTES: Limit =
    Limit::new(1_000_000_000, "bytes in a file that is mended, or whose picture is drawn", "");
pub(crate) const ART_PIXELS: Limit = Limit::new(300_000_000, "pixels in a map's own picture", "");
pub(crate) const JSON_DEPTH: Limit = Limit::new(100, "levels of nesting in JSON", "");
pub(crate) const JSON_VALUES: Limit = Limit::new(30_000_000, "values in JSON", "");
pub(crate) const XML_ELEMENTS: Limit = Limit::new(10_000_000, "elements in XML", "");
pub(crate) const MAPS: Limit = Limit::new(3_000_000, "documents or cases in a file", "");
pub(crate) const DAMAGED_LINES: Limit = Limit::new(1000, "damaged lines in a pack", "");
pub(crate) const FOLDER_ENTRIES: Limit =
    Limit::new(100_000, "entries in a folder or a zip", NARROW_IT);
pub(crate) const FOLDER_DEPTH: Limit =
    Limit::new(32, "levels of depth in a folder or a zip", NARROW_IT);
pub(crate) const UNPACKED_BYTES: Limit =
    Limit::new(1_000_000_000, "bytes of unpacked maps and packs in a folder or a zip", NARROW_IT);
pub(crate) const PIPED_ZIP_BYTES: Limit =
    Limit::new(1_000_000_000, "bytes in a zip that comes through a pipe", "give its path instead");
pub(crate) const MAP_CELLS: Limit =
    Limit::new(100_000_000, "cells in a dungeon or a text grid", "");

pub(crate) const IFC_BYTES: Limit = Limit::new(1_000_000_000, "bytes in an IFC model", EXPORT_LESS);
pub(crate) const IFC_ENTITIES: Limit =
    Limit::new(50_000_000, "entities in an IFC model", EXPORT_LESS);
pub(crate) const IFC_CORNERS: Limit = Limit::new(3_000_000, "corners in one body", "");
pub(crate) const IFC_WORK: Limit = Limit::new(
    1_000_000_000,
    "steps in reading an IFC model, beyond 4 for each of its bytes",
    "look for bodies that are mapped over and over, or for spaces that lie on top of each other",
);
/// How long a chain of placements, or of boolean operations, may be.
pub(crate) const IFC_DEPTH: usize = 1000;
/// How deep mapped items, profiles and curves may each be nested.
pub(crate) const IFC_NESTING: usize = 32;

pub(crate) const COORDINATE: u64 = 1_000_000_000_000_000;
pub(crate) const SEGMENTS: Limit = Limit::new(3_000_000, "segments in a map", USE_SOLVE);
pub(crate) const CROSSINGS: Limit = Limit::new(2_000_000, "crossings between walls", UNTANGLE_IT);
pub(crate) const PIECES: Limit =
    Limit::new(7_000_000, "pieces of wall between junctions", UNTANGLE_IT);
pub(crate) const NEAR_PAIRS: Limit =
    Limit::new(200_000_000, "pairs of walls that lie close together", "try a smaller gap");
pub(crate) const TOUCHING_PAIRS: Limit =
    Limit::new(200_000_000, "pairs of walls that touch", PILED_UP);
pub(crate) const OUTLINE_WORK: Limit = Limit::new(
    1_000_000_000,
    "comparisons between the outlines and doors of one floor",
    "look for rooms or floors that lie on top of each other",
);
pub(crate) const FLOORS: Limit = Limit::new(1000, "floors", "");
pub(crate) const LINKS: Limit = Limit::new(100_000, "links by stairs, lifts and teleports", "");
pub(crate) const MODULE_LINKS: Limit =
    Limit::new(2_000_000, "links and possible destinations of teleports in an input", NARROW_IT);
pub(crate) const SHAPES: Limit =
    Limit::new(20_000, "shapes of stairs and teleports, counted on each of their floors", "");
pub(crate) const CORNERS: Limit =
    Limit::new(2_000_000, "corners in the shapes of stairs and teleports, with their holes", "");
pub(crate) const NAMES: Limit =
    Limit::new(8_000_000, "names in a scene, counted on each of their floors", "");
pub(crate) const DETAIL: Limit = Limit::new(
    10_000_000_000,
    "door widths across a map",
    "look for a stray point far from the rest",
);
pub(crate) const MEASURED_ROOMS: Limit = Limit::new(100_000, "rooms for space-syntax measures", "");
pub(crate) const PAIRED_ROOMS: Limit =
    Limit::new(15_000, "rooms for the doors between all pairs", "");
pub(crate) const GRAPH_ROOMS: Limit =
    Limit::new(5000, "rooms in a justified graph", "`rooms --format graphml` has no such limit");
pub(crate) const GRAPH_MAPS: Limit = Limit::new(5000, "maps in a graph of maps", NARROW_IT);
pub(crate) const PICTURE_PARTS: Limit = Limit::new(400_000, "areas and doors in a picture", "");
pub(crate) const PAGE_CELLS: Limit = Limit::new(250_000, "cells in a page of searches", "");
pub(crate) const EDITED_SIDE: Limit = Limit::new(24, "cells across a case that is edited", "");
pub(crate) const LISTED_BYPASSED_DOORS: usize = 250_000;
