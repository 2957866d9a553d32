//! Times shortest paths beside the crate `polyanya`, and checks their lengths.
//!
//! It takes three files of one map from a benchmark for pathfinding: its walls as GeoJSON, its
//! navigation mesh for `polyanya`, and its scenario, which has the ends and the length of each
//! path.

use std::error::Error;
use std::fs::{self, File};
use std::hint::black_box;
use std::time::Instant;

use fewdoors::{MapReader, Place, Point, Rooms, RouteBy, Walking};
use polyanya::{Mesh, PolyanyaFile};

const ROUNDS: usize = 5;

/// `polyanya` has 32-bit numbers, and the scenario's lengths are no more exact than that.
const TOLERANCE: f64 = 0.01;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

struct Path {
    ends: [Point; 2],
    length: f64,
}

/// The last five fields of each line are the two ends and the length.
fn paths(scenario: &str) -> Vec<Path> {
    let path = |line: &str| {
        let numbers: Vec<f64> =
            line.split_whitespace().filter_map(|word| word.parse().ok()).collect();
        let &[x0, y0, x1, y1, length] = numbers.last_chunk()?;
        Some(Path { ends: [Point::new(x0, y0), Point::new(x1, y1)], length })
    };
    scenario.lines().filter_map(path).collect()
}

/// The mean time of a search, in milliseconds.
fn time(paths: &[Path], name: &str, search: impl Fn([Point; 2]) -> Option<f64>) -> Result<f64> {
    let start = Instant::now();
    for &Path { ends: ends @ [from, to], length } in paths {
        let found = search(black_box(ends));
        if found.is_none_or(|found| (found - length).abs() > TOLERANCE) {
            return Err(
                format!("from {from} to {to}, {name} gives {found:?} and not {length}").into()
            );
        }
    }
    Ok(start.elapsed().as_secs_f64() * 1e3 / paths.len() as f64)
}

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let [map, mesh, scenario] = &arguments[..] else {
        return Err("give a map, a mesh and a scenario".into());
    };
    let paths = paths(&fs::read_to_string(scenario)?);

    let mut rooms = Rooms::new(&MapReader::new().read(File::open(map)?)?.plan)?;
    let mut walking = Walking::default();
    walking.by = RouteBy::Distance;
    rooms.set_walking(walking)?;
    let ours = |[from, to]: [Point; 2]| {
        Some(rooms.route(Place::at(from).ok()?, Place::at(to).ok()?).ok()?.distance)
    };

    let mesh = Mesh::try_from(PolyanyaFile::from_file(mesh))?;
    let single = |point: Point| glam::vec2(point.x as f32, point.y as f32);
    let theirs = |[from, to]: [Point; 2]| Some(mesh.path(single(from), single(to))?.length.into());

    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        times[0].push(time(&paths, "fewdoors", ours)?);
        times[1].push(time(&paths, "polyanya", theirs)?);
    }
    let [ours, theirs] = times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[ROUNDS / 2]
    });
    println!(
        "{} paths: {ours:.3} ms each; polyanya {theirs:.3} ms; {:.2} times as fast",
        paths.len(),
        theirs / ours
    );
    Ok(())
}
