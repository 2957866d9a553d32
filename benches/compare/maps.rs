//! The workloads of the commands on drawn maps.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::files::{generated, scratch};
use crate::timing::{FEWDOORS, HEADINGS, Timing, time};

type Line = (&'static str, [f64; 2], [f64; 2]);

fn write_geojson(name: &str, lines: impl Iterator<Item = Line>) -> io::Result<PathBuf> {
    let path = scratch(name);
    let mut file = BufWriter::new(File::create(&path)?);
    write!(file, r#"{{"type": "FeatureCollection", "features": ["#)?;
    for (index, (kind, from, to)) in lines.enumerate() {
        let comma = if index == 0 { "" } else { ", " };
        let geometry = format!(r#"{{"type": "LineString", "coordinates": [{from:?}, {to:?}]}}"#);
        write!(
            file,
            r#"{comma}{{"type": "Feature", "properties": {{"kind": "{kind}"}}, "geometry": {geometry}}}"#
        )?;
    }
    write!(file, "]}}")?;
    file.flush().map(|()| path)
}

/// A file with an office of about `rooms` rooms, turned by 23 degrees, and a point in the office as
/// `X,Y`. After the turn, walls that should meet miss by a rounding error. Every door lies on a
/// wall.
fn slanted_office(rooms: u32) -> io::Result<(PathBuf, String)> {
    let (sin, cos) = 23_f64.to_radians().sin_cos();
    let turn = |x: f64, y: f64| [x * cos - y * sin, x * sin + y * cos];
    let office = generated(&["office", "--size", &(99 * rooms).isqrt().to_string()])?;
    let mut target = String::new();
    let lines =
        BufReader::new(File::open(office)?).lines().map_while(Result::ok).filter_map(|line| {
            let numbers: Vec<f64> = line.split(' ').filter_map(|word| word.parse().ok()).collect();
            let (kind, x, y, up, length) = match numbers[..] {
                [x, y, up, length] => ("wall", x, y, up, length),
                [x, y, up] => ("door", x, y, up, 1.0),
                [x, y] if x.fract() != 0.0 => {
                    target = turn(x, y).map(|value| value.to_string()).join(",");
                    return None;
                }
                _ => return None,
            };
            Some((kind, turn(x, y), turn(x + length * (1.0 - up), y + length * up)))
        });
    Ok((write_geojson(&format!("office-{rooms}.geojson"), lines)?, target))
}

/// The example inn, with a picture of 100 MB at its end, where exporters put it.
fn with_picture() -> io::Result<PathBuf> {
    let path = scratch("picture.dd2vtt");
    let mut file = File::create(&path)?;
    let inn = include_str!("../../examples/leaky-inn.dd2vtt").trim_end();
    write!(file, r#"{}, "image": ""#, &inn[..inn.len() - 1])?;
    (0..1000).try_for_each(|_| file.write_all(&b"iVBORw0K+/".repeat(10_000)))?;
    file.write_all(br#""}"#).map(|()| path)
}

fn row(workload: &str, ours: &Timing, comparison: &str) {
    println!("| {workload} | {ours} | {comparison} |");
}

/// Times `rooms --measures`, `--exits` and `--choice`. The baseline is plain `rooms`.
fn measures(office: &Path, small: &Path) -> io::Result<()> {
    let invocations = [
        (vec![FEWDOORS, "rooms", "-", "--measures"], office),
        (vec![FEWDOORS, "rooms", "-"], office),
        (vec![FEWDOORS, "rooms", "-", "--choice"], small),
        (vec![FEWDOORS, "rooms", "-", "--exits"], office),
    ];
    let timings = time(&invocations, 5)?;
    for (option, timing) in [("--measures", &timings[0]), ("--exits", &timings[3])] {
        let ratio = timing.milliseconds / timings[1].milliseconds;
        let comparison = format!("{ratio:.1} times plain `rooms`");
        row(&format!("`rooms {option}`, the same"), timing, &comparison);
    }
    row("`rooms --choice`, 5,000 slanted rooms", &timings[2], "");
    Ok(())
}

/// Times the Python package, from starting the interpreter to printing the count of doors.
fn in_python(python: &str, office: &Path, target: &str) -> io::Result<()> {
    let script = "import fewdoors, sys; print(fewdoors.read(sys.argv[1]).fewest_doors('outside', sys.argv[2]))";
    let name = office.to_string_lossy();
    let invocations = [
        (vec![python, "-c", script, &name, target], office),
        (vec![FEWDOORS, "route", &name, "--to", target], office),
    ];
    let timings = time(&invocations, 9)?;
    if timings[0].output.split_whitespace().next() != timings[1].output.split_whitespace().next() {
        return Err(io::Error::other("the Python package gives another answer"));
    }
    let ratio = timings[0].milliseconds / timings[1].milliseconds;
    row("Python, the same", &timings[0], &format!("{ratio:.2} times `route`"));
    Ok(())
}

/// `solver` is a command that takes a GeoJSON file and `X,Y`, and prints the doors from outside.
pub(crate) fn drawn(solver: Option<&str>, python: Option<&str>) -> io::Result<()> {
    println!("| {HEADINGS} | Compared |");
    let (office, target) = slanted_office(50_000)?;
    let (small, small_target) = slanted_office(5000)?;
    let route = |to| vec![FEWDOORS, "route", "-", "--to", to];
    let mut invocations = vec![
        (route(&target), &*office),
        (route(&small_target), &small),
        (vec![FEWDOORS, "check", "-"], &office),
        ([route(&target), vec!["--by", "distance"]].concat(), &office),
    ];
    let name = office.to_string_lossy();
    if let Some(solver) = solver {
        invocations.push((solver.split_whitespace().chain([&*name, &target]).collect(), &*office));
    }
    let timings = time(&invocations, 5)?;
    let ours = &timings[0];
    let ratio = |a: usize, b: usize| timings[a].milliseconds / timings[b].milliseconds;
    row(
        "`route`, 50,000 slanted rooms",
        ours,
        &format!("{:.1} times a tenth the size", ratio(0, 1)),
    );
    row("`check`, the same", &timings[2], &format!("{:.1} times `route`", ratio(2, 0)));
    let comparison = format!("{:.1} times `route`", ratio(3, 0));
    row("`route --by distance`, the same", &timings[3], &comparison);
    if let Some(theirs) = timings.get(4) {
        if theirs.output.split_whitespace().next() != ours.output.split_whitespace().next() {
            return Err(io::Error::other(format!(
                "the other solver gives another answer on {name}"
            )));
        }
        let memory = theirs.megabytes / ours.megabytes;
        row(
            "the other solver, the same",
            theirs,
            &format!("{:.1} times our time, {memory:.1} times our memory", ratio(4, 0)),
        );
    }

    if let Some(python) = python {
        in_python(python, &office, &target)?;
    }
    measures(&office, &small)?;
    let picture = with_picture()?;
    let timings = time(&[(route("1,1"), &picture), (vec!["wc", "-l"], &picture)], 9)?;
    row(
        "`route`, a 100 MB picture",
        &timings[0],
        &format!("{:.1} times `wc -l`", timings[0].milliseconds / timings[1].milliseconds),
    );
    Ok(())
}
