//! The benchmark: makes its workloads, times the release binary on them beside any other solvers,
//! checks that the answers match, and prints the ratios. `docs/performance.md` has the method.

mod judge;
mod maps;
mod race;

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use clap::Parser;

const FEWDOORS: &str = env!("CARGO_BIN_EXE_fewdoors");

#[derive(Parser)]
struct Options {
    /// Another judge solver, which reads standard input. May be repeated
    #[arg(long, value_name = "PATH")]
    solver: Vec<String>,

    /// Another map solver: a command that takes a GeoJSON file and X,Y, and prints the doors from outside
    #[arg(long, value_name = "COMMAND")]
    map_solver: Option<String>,

    /// Cargo passes this to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

/// A file with the output of `fewdoors gen`.
fn generated(args: &[&str]) -> io::Result<PathBuf> {
    let path = scratch(&(args.concat() + ".in"));
    let status =
        Command::new(FEWDOORS).arg("gen").args(args).stdout(File::create(&path)?).status()?;
    if status.success() { Ok(path) } else { Err(io::Error::other("`fewdoors gen` failed")) }
}

fn main() -> io::Result<()> {
    let options = Options::parse();
    judge::within_limits(&options.solver)?;
    println!();
    judge::huge()?;
    println!();
    maps::drawn(options.map_solver.as_deref())
}
