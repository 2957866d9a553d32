//! Cuts an opening for a door through a wall of any thickness.
//!
//! The opening goes through all the lines of the wall's section, and is as wide as it can be
//! without meeting a corner. A *jamb* seals each side of the opening, and the door itself becomes
//! one line, the *threshold*.
//!
//! ```text
//!          ray
//! ----------x----------        ------+       +------
//!        [door]           =>         |=======|         | jamb
//! ----------x----------        ------+       +------   = threshold
//! ```

use super::door_box::{DoorBox, Form};
use super::storey::Cut;
use super::surroundings::{Section, Surroundings};
use crate::base::error::Result;
use crate::geometry::{Point, Vector};

/// However long a passage is, it gets about this many rays at most where it has no wall.
const MOST_RAYS: f64 = 200.0;

/// An opening through one wall: the stretches to cut out, and the lines to add.
#[derive(Clone, Debug)]
pub(super) struct WallOpening {
    /// The two sides of the opening. Each runs from the threshold's right to its left.
    pub(super) jambs: [[Point; 2]; 2],
    pub(super) threshold: [Point; 2],
    pub(super) cuts: Vec<Cut>,
    /// As in its [`Section`].
    pub(super) offset: f64,
    pub(super) outlines: usize,
}

impl WallOpening {
    /// A threshold that needs no wall to be cut.
    pub(super) fn of_line(threshold: [Point; 2]) -> Self {
        let jambs = threshold.map(|end| [end; 2]);
        Self { jambs, threshold, cuts: Vec::new(), offset: 0.0, outlines: 0 }
    }

    pub(super) fn width(&self) -> f64 {
        self.threshold[0].distance(self.threshold[1])
    }

    /// Where the opening comes out on the right of its threshold, and on the left. The ground
    /// before each mouth is on the side of larger y.
    pub(super) fn mouths(&self) -> [DoorBox; 2] {
        let [first, second] = self.jambs;
        [[second[0], first[0]], [first[1], second[1]]]
            .map(|ends| DoorBox::of_line(ends, Form::Line))
    }
}

impl Surroundings<'_> {
    /// The openings along the door. There are several if the door spans a corner or a partition, so
    /// more rays are cast on each side of an opening that is found.
    pub(super) fn openings(&self) -> Result<Vec<WallOpening>> {
        let sizes = self.storey.sizes;
        let half = self.door_box.width / 2.0;
        let mut found = Vec::new();
        let mut pending = vec![[-half, half]];
        let min_width = (2.0 * sizes.gap()).min(half);
        while let Some(range @ [from, to]) = pending.pop() {
            // Cast the ray a little off the middle, since a door is often centred on a corner.
            let x = from + (to - from) * 0.49;
            let section = self.section(x)?;
            let [start, end] =
                section.map_or([x; 2], |section| self.clear_range(x, range, section.band));
            let worth_trying = if section.is_some() {
                min_width
            } else {
                min_width.max(sizes.door / 3.0).min(0.9 * half).max(half / MOST_RAYS)
            };
            let rests = [[from, start], [end, to]].into_iter();
            pending.extend(rests.filter(|[from, to]| to - from > worth_trying));
            if let Some(section @ Section { offset, outlines, .. }) = section
                && end - start >= min_width
            {
                let (cuts, jambs) = self.cut([start, end], section);
                let threshold = jambs.map(|[from, to]| from.towards(to, 0.5));
                found.push(WallOpening { jambs, threshold, cuts, offset, outlines });
            }
        }
        Ok(found)
    }

    /// Narrows a range around `x` until no wall in it runs across the door within the band, and
    /// none that runs along the door enters or leaves the band.
    fn clear_range(&self, x: f64, [mut from, mut to]: [f64; 2], band: [f64; 2]) -> [f64; 2] {
        for wall in &self.walls {
            let Some(shares) = wall.within(band) else { continue };
            let stops = shares
                .into_iter()
                .filter(|&share| !wall.runs_along() || (share > 0.0 && share < 1.0));
            for stop in stops.map(|share| wall.at(share).x) {
                if stop < x {
                    from = from.max(stop);
                } else {
                    to = to.min(stop);
                }
            }
        }
        [from, to]
    }

    /// Cuts the wall's lines out of a `range` of x. Returns the cuts, and the jamb
    /// that joins the cut ends on each side.
    fn cut(&self, range: [f64; 2], section: Section) -> (Vec<Cut>, [[Point; 2]; 2]) {
        let Section { faces: [low, high], band, .. } = section;
        let noise = self.storey.sizes.noise();
        let mut cuts = Vec::new();
        let mut spans = [[f64::INFINITY, f64::NEG_INFINITY]; 2];
        for wall in self.walls.iter().filter(|wall| wall.runs_along()) {
            let Some(shares) = wall.within_box(range, band) else { continue };
            let ends = shares.map(|share| wall.at(share));
            if ends[0].distance(ends[1]) <= noise {
                continue;
            }
            cuts.push(Cut { wall: wall.index, shares });
            for (x, span) in range.into_iter().zip(&mut spans) {
                for end in ends.into_iter().filter(|end| (end.x - x).abs() <= noise) {
                    *span = [span[0].min(end.y), span[1].max(end.y)];
                }
            }
        }
        let jamb = |side: usize| {
            let span @ [from, to] = spans[side];
            // A line that ends inside the opening has no cut end on this side. The jamb would then
            // be too short, so it is stretched to the wall's whole thickness.
            let is_whole = to - from >= (high - low) / 2.0 - self.storey.sizes.gap();
            let ys = if is_whole { span } else { [low.min(from), high.max(to)] };
            ys.map(|y| self.door_box.world(range[side], y))
        };
        (cuts, [0, 1].map(jamb))
    }
}
