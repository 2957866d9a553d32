//! `fewdoors stress`.

mod hunt;
mod process;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use fewdoors::judge::Case;
use fewdoors::{Picture, Plan, Rooms, printable};

use hunt::{Catch, Fault, Hunt};
use process::{Ending, MOST_OUTPUT};

use crate::draw;
use crate::failure::Failure;
use crate::input::Input;
use crate::outcome::Outcome;
use crate::output;
use crate::save::OutputFile;
use crate::words::{counted, excerpt};

/// A longer input is only saved, and not shown.
const LINES_SHOWN: usize = 30;

/// Lines from each end of standard error.
const COMPLAINTS_SHOWN: usize = 3;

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

    /// How long a run on one or two cases may take. The whole test takes up to 30 times this, or a minute
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    time_limit: Duration,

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
        let file = OutputFile::new(&self.output)?;
        for word in &self.command {
            OutputFile::beside(&self.output, &Input::from(word.clone()))?;
        }
        process::prepare()?;
        let mut hunt = Hunt::new(&self.command, self.time_limit);
        let caught = hunt
            .find(self.seed)
            .and_then(|catch| catch.map(|catch| hunt.shrink(catch)).transpose());
        let Some(catch) =
            caught.map_err(|error| Failure::in_file(self.command[0].display(), error))?
        else {
            let rest = if hunt.ran_out_of_time { " There was no time for the rest." } else { "" };
            output::print(|output| {
                writeln!(
                    output,
                    "No fault found: {} right.{rest}",
                    counted(hunt.cases_passed, "case")
                )
            })?;
            return Ok(Outcome::Success);
        };
        file.save(catch.trial.to_string().as_bytes())?;
        let picture = blamed_case(&catch).map(picture).transpose()?.unwrap_or_default();
        output::print(|output| report(output, &catch, &self.output, &picture, self.time_limit))?;
        Ok(Outcome::Negative)
    }
}

/// The first case that lacks its right answer, or else the last.
fn blamed_case(catch: &Catch) -> Option<&Case> {
    let expected = hunt::expected(&catch.trial);
    let right = catch
        .run
        .stdout
        .split_whitespace()
        .zip(&expected)
        .take_while(|(given, right)| given == right)
        .count();
    catch.trial.cases().take(right + 1).last()
}

fn picture(case: &Case) -> fewdoors::Result<String> {
    let rooms = Rooms::new(&Plan::try_from(case)?)?;
    let mut picture = Picture::new(&rooms, rooms.start())?;
    if let Some(target) = rooms.target() {
        picture = picture.with_route_to(target);
    }
    Ok(draw::for_terminal(&picture, 4))
}

fn report(
    output: &mut dyn Write,
    catch: &Catch,
    path: &Path,
    picture: &str,
    limit: Duration,
) -> io::Result<()> {
    let Catch { trial, fault, run } = catch;
    let verdict = match (fault, &run.ending) {
        (Fault::Crash, Ending::Exited(status)) => format!("Crash ({status})"),
        (Fault::TimeOut, _) => format!("Time-out (over {} s)", limit.as_secs_f64()),
        (Fault::Flood, _) => format!("Too much output (over {MOST_OUTPUT} bytes)"),
        _ => "Wrong answer".to_owned(),
    };
    let input = trial.to_string();
    let (lines, path) = (input.lines().count(), path.to_string_lossy());
    writeln!(output, "{verdict} on {}, saved to {}.", counted(lines, "line"), printable(&path))?;
    if let Some(trap) = trial.trap() {
        writeln!(output, "It came from a known trap: {trap}.")?;
    }
    if trial.cases().count() > 1 {
        writeln!(
            output,
            "It takes more than one case, so look for state that is left over between them."
        )?;
    }
    if lines <= LINES_SHOWN {
        write!(output, "\n{input}")?;
    }
    let given = run.stdout.split_whitespace().take(40).collect::<Vec<_>>().join(" ");
    writeln!(output, "\n{picture}\nRight answer: {}", excerpt(&hunt::expected(trial).join(" ")))?;
    writeln!(
        output,
        "Your answer:  {}",
        if given.is_empty() { "(nothing)".to_owned() } else { excerpt(&given) }
    )?;
    write_complaints(output, &run.stderr)
}

/// Both ends of standard error: Rust and Java give the cause before the backtrace, and Python after.
fn write_complaints(output: &mut dyn Write, stderr: &str) -> io::Result<()> {
    let mut lines: Vec<_> = stderr.lines().filter(|line| !line.trim().is_empty()).collect();
    if lines.len() > 2 * COMPLAINTS_SHOWN + 1 {
        lines.splice(COMPLAINTS_SHOWN..lines.len() - COMPLAINTS_SHOWN, ["…"]);
    }
    if !lines.is_empty() {
        writeln!(output, "Its standard error:")?;
    }
    lines.iter().try_for_each(|line| writeln!(output, "  {}", excerpt(&line.replace('\t', "  "))))
}
