//! The benchmark: makes its workloads, times the release binary on them beside any other solvers,
//! checks that the answers match, and prints the ratios. `docs/performance.md` has the method.

mod buildings;
mod files;
mod growth;
mod judge;
mod maps;
mod models;
mod modules;
mod shapes;
mod timing;

use std::io;
use std::path::PathBuf;

use clap::{Parser, ValueEnum};

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    /// Cases within the judge's limits
    Judge,
    /// The commands on a whole module
    Modules,
    /// IFC models
    Models,
}

#[derive(Parser)]
struct Options {
    /// Another judge solver, which reads standard input. May be repeated
    #[arg(long, value_name = "PATH")]
    solver: Vec<String>,

    /// Another map solver: a command that takes a GeoJSON file and X,Y, and prints the doors from
    /// outside
    #[arg(long, value_name = "COMMAND")]
    map_solver: Option<String>,

    /// An IFC model to time `rooms` on. May be repeated
    #[arg(long, value_name = "PATH", num_args = 1..)]
    model: Vec<PathBuf>,

    /// A command that takes a model, and prints the seconds that it took to make its shapes
    #[arg(long, value_name = "COMMAND")]
    model_baseline: Option<String>,

    /// A Python that has the package installed
    #[arg(long, value_name = "PATH")]
    python: Option<String>,

    /// An earlier build of fewdoors, to run beside this one on every workload
    #[arg(long, value_name = "PATH")]
    earlier: Option<String>,

    /// Time only this part
    #[arg(long, value_name = "PART")]
    only: Option<Part>,

    /// The benchmark runs itself with this, as the baseline for a module
    #[arg(long, hide = true)]
    parse_all: Option<PathBuf>,

    /// Cargo passes this to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> io::Result<()> {
    let options = Options::parse();
    if let Some(folder) = options.parse_all {
        return modules::parse_all(&folder);
    }
    if let Some(earlier) = options.earlier {
        timing::EARLIER.get_or_init(|| earlier);
    }
    let models = || models::all(&options.model, options.model_baseline.as_deref());
    match options.only {
        Some(Part::Judge) => return judge::within_limits(&options.solver),
        Some(Part::Modules) => return modules::whole(),
        Some(Part::Models) => return models(),
        None => {}
    }
    judge::within_limits(&options.solver)?;
    println!();
    judge::huge()?;
    println!();
    // Before the workloads that make this process large, and so raise the peaks of its children.
    models()?;
    println!();
    maps::drawn(options.map_solver.as_deref(), options.python.as_deref())?;
    buildings::polygons()?;
    modules::whole()?;
    println!();
    growth::hard_shapes()
}
