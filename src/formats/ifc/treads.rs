//! The line along which one climbs some stairs, from their body.

use glam::DVec3;

use super::model::Model;
use super::shape::{Body, Face, flat};
use crate::base::error::Result;
use crate::base::sort::CompactSort;
use crate::geometry::{Bounds, BoxTree, Point, Polygon, Vector};

/// A surface is the top of a post or a parapet if its area is under this share of the upper
/// quartile.
const SMALLEST_TREAD: f64 = 0.25;

// The rest are in metres.

/// A level face that is narrower than this is a rail or a stringer.
const NARROWEST: f64 = 0.09;
/// A level face is an underside if another lies over it within this, or at all if it is the lowest.
const HEADROOM: f64 = 1.8;
/// Faces whose heights differ by less than this are one tread.
const LEVEL: f64 = 0.03;
/// Stairs that have no treads start and end at the middle of so much of their height.
const END: f64 = 0.25;

struct LevelFace {
    outline: Polygon,
    centre: DVec3,
}

/// Level faces that make one surface, such as the triangles of a tread.
struct Patch {
    bounds: Bounds,
    area: f64,
    /// The sum of each face's centre times its area.
    moment: DVec3,
}

/// A path for each branch of some stairs: the middle of each tread and landing, from the lowest up.
/// If the body has no treads, as a mere slope has none, the one path is just its foot and its top.
pub(super) fn paths(model: &Model<'_>, body: &Body) -> Result<Vec<Vec<DVec3>>> {
    let faces = uncovered(model, level_faces(body))?;
    let levels = faces.chunk_by(|low, high| high.centre.z - low.centre.z < LEVEL);
    let levels: Vec<_> = levels.map(|level| patches(model, level)).collect::<Result<_>>()?;
    let mut areas: Vec<_> = levels.iter().flatten().map(|patch| patch.area).collect();
    areas.compact_sort_by(f64::total_cmp);
    let least = areas.get(areas.len() * 3 / 4).map_or(0.0, |usual| SMALLEST_TREAD * usual);
    let treads = |level: Vec<Patch>| {
        let large = level.into_iter().filter(|patch| patch.area >= least);
        large.map(|patch| patch.moment / patch.area).collect()
    };
    let paths = branches(model, levels.into_iter().map(treads).collect())?;
    let [bottom, top] = body.heights();
    let spans_the_body = |path: &Vec<DVec3>| matches!(path[..], [foot, _, .., head] if head.z - foot.z > (top - bottom) / 2.0);
    if paths.first().is_some_and(spans_the_body) {
        return Ok(paths);
    }
    let end = |z: f64| {
        let near = body.corners().iter().filter(|corner| (corner.z - z).abs() <= END);
        let Point { x, y } = Bounds::around(near.copied().map(flat)).centre();
        DVec3::new(x, y, z)
    };
    Ok(vec![vec![end(bottom), end(top)]])
}

/// From each of the highest treads, the way down by the nearest tread of each level, reversed.
fn branches(model: &Model<'_>, mut levels: Vec<Vec<DVec3>>) -> Result<Vec<Vec<DVec3>>> {
    levels.retain(|treads| !treads.is_empty());
    let mut paths = Vec::new();
    for mut at in levels.last().into_iter().flatten().copied() {
        let mut path = Vec::new();
        for treads in levels.iter().rev() {
            model.spend(30 * treads.len())?;
            let nearest =
                treads.iter().min_by(|a, b| at.distance(**a).total_cmp(&at.distance(**b)));
            at = nearest.copied().unwrap_or(at);
            path.push(at);
        }
        path.reverse();
        paths.push(path);
    }
    Ok(paths)
}

/// Gathers the faces of one height that lie side by side.
fn patches(model: &Model<'_>, faces: &[LevelFace]) -> Result<Vec<Patch>> {
    let mut patches = Vec::<Patch>::new();
    for LevelFace { outline, centre } in faces {
        model.spend(10 * patches.len())?;
        let mut own =
            Patch { bounds: outline.bounds, area: outline.area, moment: centre * outline.area };
        for other in patches.extract_if(.., |other| other.bounds.meets(outline.bounds.grown(LEVEL)))
        {
            own = Patch {
                bounds: own.bounds.with(other.bounds),
                area: own.area + other.area,
                moment: own.moment + other.moment,
            };
        }
        patches.push(own);
    }
    Ok(patches)
}

/// The level faces that are wide enough to stand on, from the lowest up.
fn level_faces(body: &Body) -> Vec<LevelFace> {
    let mut faces = Vec::new();
    for (ring, normal) in body.faces().map(Face::outer_ring) {
        if normal.z.abs() > 0.999 * normal.length()
            && let Some(outline) = Polygon::new(vec![ring.iter().copied().map(flat).collect()])
        {
            let longest = outline.edges().map(|[from, to]| from.distance(to)).fold(0.0, f64::max);
            if outline.area >= NARROWEST * longest.max(2.0 * NARROWEST) {
                let Point { x, y } = outline.centroid();
                faces.push(LevelFace { outline, centre: DVec3::new(x, y, ring[0].z) });
            }
        }
    }
    faces.compact_sort_by(|a, b| a.centre.z.total_cmp(&b.centre.z));
    faces
}

/// Which way a face is turned cannot be trusted, so an underside is known by what lies over it.
fn uncovered(model: &Model<'_>, faces: Vec<LevelFace>) -> Result<Vec<LevelFace>> {
    let tree = BoxTree::new(faces.iter().map(|face| face.outline.bounds));
    let bottom = faces.first().map_or(0.0, |lowest| lowest.centre.z);
    let mut are_covered = Vec::new();
    for face in &faces {
        let centre = flat(face.centre);
        let near: Vec<_> =
            tree.search(Bounds::around([centre])).map(|index| &faces[index]).collect();
        model.spend(near.iter().map(|other| 10 * other.outline.rings[0].len()).sum())?;
        let reach = if face.centre.z - bottom < LEVEL { f64::INFINITY } else { HEADROOM };
        are_covered.push(near.iter().any(|other| {
            (0.001..reach).contains(&(other.centre.z - face.centre.z))
                && other.outline.holds(centre)
        }));
    }
    Ok(faces
        .into_iter()
        .zip(are_covered)
        .filter(|(_, is_covered)| !is_covered)
        .map(|own| own.0)
        .collect())
}
