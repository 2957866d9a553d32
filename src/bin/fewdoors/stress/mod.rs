//! `fewdoors stress`.

mod advice;
mod process;
mod report;
mod solution;
mod tester;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use fewdoors::judge::Dialect;

use solution::Solution;
use tester::Tester;

use crate::arguments::one_of;
use crate::failure::Failure;
use crate::input_path::InputPath;
use crate::outcome::Outcome;
use crate::output;
use crate::save::OutputFile;
use fewdoors::internal::counted;

/// Test your own solution of the judge's problem, and shrink any input that breaks it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fewdoors stress -o failing.in -- python3 solution.py")]
pub(crate) struct Options {
    /// Where to save a failing input
    #[arg(short, long, value_name = "FILE", default_value = "fewdoors-failing.in")]
    output: PathBuf,

    /// Picks the cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// How long a run on one or two cases may take. The whole test takes up to 30 times this, or a
    /// minute
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    time_limit: Duration,

    /// The judge's form of input and answers: `-1 -1` and bare numbers, or a count and `Case #1: 5`
    #[arg(long, default_value = "terminated", value_parser = one_of(Dialect::ALL, Dialect::name))]
    dialect: Dialect,

    /// List each distinct fault, not just the first. Further inputs are saved with -2, -3... in
    /// their names
    #[arg(long)]
    keep_going: bool,

    /// The solution, which reads standard input. It is run directly, with no shell
    #[arg(value_name = "COMMAND", required = true, trailing_var_arg = true)]
    command: Vec<OsString>,
}

fn seconds(word: &str) -> Result<Duration, &'static str> {
    let seconds = word.parse().ok().filter(|seconds| (0.001..=3600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number from 0.001 to 3600")
}

impl Options {
    pub(crate) fn run(self) -> Result<Outcome, Failure> {
        self.file(&self.output)?;
        process::prepare()?;
        let solution = Solution { command: &self.command, dialect: self.dialect };
        let mut tester = Tester::new(solution, self.time_limit);
        let found = tester.run(self.seed, self.keep_going).map_err(|error| {
            let program = self.command[0].display();
            match advice::on_starting(&self.command, &error) {
                Some(advice) => Failure::bad_path(program, advice),
                None => Failure::in_file(program, error),
            }
        })?;
        if found.is_empty() {
            let rest = if tester.ran_out_of_time { " There was no time for the rest." } else { "" };
            output::print(|output| {
                writeln!(
                    output,
                    "No fault found: {} right.{rest}",
                    counted(tester.cases_passed, "case")
                )
            })?;
            return Ok(Outcome::Success);
        }
        let paths: Vec<_> =
            (1..=found.len()).map(|number| numbered(&self.output, number)).collect();
        for (finding, path) in found.iter().zip(&paths) {
            self.file(path)?.save(finding.failed.trial.input(self.dialect).as_bytes())?;
        }
        let text = report::text(&found, &paths, self.dialect, self.time_limit);
        output::print(|output| output.write_all(text.as_bytes()))?;
        Ok(Outcome::Negative)
    }

    /// The file in which to save a failing input. A path that the solution's command names is
    /// refused, so that the solution is never overwritten.
    fn file<'a>(&self, path: &'a Path) -> Result<OutputFile<'a>, Failure> {
        for word in &self.command {
            OutputFile::beside(path, &InputPath::from(word.clone()))?;
        }
        OutputFile::new(path)
    }
}

/// `failing.in`, `failing-2.in`, and so on.
fn numbered(path: &Path, number: usize) -> PathBuf {
    if number == 1 {
        return path.to_owned();
    }
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    if let Some(ending) = path.extension() {
        name.push(".");
        name.push(ending);
    }
    path.with_file_name(name)
}
