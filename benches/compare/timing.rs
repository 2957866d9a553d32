//! Times whole processes side by side.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::time::Instant;

use wait4::Wait4;

/// A command's median wall time, its peak memory and what it printed.
#[derive(Clone, Default)]
pub(crate) struct Timing {
    pub(crate) milliseconds: f64,
    pub(crate) megabytes: f64,
    pub(crate) output: String,
    /// The median time of an earlier build on the same work, if one was given.
    earlier: Option<f64>,
}

/// A program with its arguments, and the file on its standard input.
pub(crate) type Invocation<'a> = (Vec<&'a str>, &'a Path);

pub(crate) const FEWDOORS: &str = env!("CARGO_BIN_EXE_fewdoors");

/// The path of an earlier build of fewdoors, to time beside this build.
pub(crate) static EARLIER: OnceLock<String> = OnceLock::new();

/// Options that an earlier build may lack.
const NEW_OPTIONS: [&str; 4] = ["--to-map", "--by", "--exits", IFC];
pub(crate) const IFC: &str = "--input-format=ifc";

impl Timing {
    /// How many times as fast as the earlier build this build is.
    pub(crate) fn gain(&self) -> Option<f64> {
        self.earlier.map(|earlier| earlier / self.milliseconds)
    }
}

impl fmt::Display for Timing {
    /// Three cells of a table: the time, the memory and the gain.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let gain = self.gain().map_or_else(String::new, |gain| format!("{gain:.2}"));
        write!(f, "{:.1} ms | {:.0} MB | {gain}", self.milliseconds, self.megabytes)
    }
}

pub(crate) const HEADINGS: &str = "Workload | Time | Memory | Times as fast as the earlier build";

/// Times the invocations. Each one of fewdoors is also timed with the earlier build, if one was
/// given.
pub(crate) fn time(invocations: &[Invocation<'_>], rounds: usize) -> io::Result<Vec<Timing>> {
    let mut all = invocations.to_vec();
    let mut twins = Vec::new();
    for (index, (words, input)) in invocations.iter().enumerate() {
        let is_comparable =
            words[0] == FEWDOORS && !NEW_OPTIONS.iter().any(|option| words.contains(option));
        if let Some(earlier) = EARLIER.get().filter(|_| is_comparable) {
            all.push(([&[earlier.as_str()], &words[1..]].concat(), input));
            twins.push(index);
        }
    }
    let mut timings = time_interleaved(&all, rounds)?;
    for (earlier, index) in timings.split_off(invocations.len()).into_iter().zip(twins) {
        timings[index].earlier = Some(earlier.milliseconds);
    }
    Ok(timings)
}

/// Runs the invocations in turn, round after round, so that a busy spell on the machine slows them
/// all alike.
fn time_interleaved(invocations: &[Invocation<'_>], rounds: usize) -> io::Result<Vec<Timing>> {
    let mut runs = vec![Vec::new(); invocations.len()];
    for _ in 0..rounds {
        for (invocation, runs) in invocations.iter().zip(&mut runs) {
            runs.push(run(invocation)?);
        }
    }
    let median = |mut runs: Vec<Timing>| {
        runs.sort_by(|a, b| a.milliseconds.total_cmp(&b.milliseconds));
        let megabytes = runs.iter().map(|run| run.megabytes).fold(0.0, f64::max);
        Timing { megabytes, ..runs.swap_remove(rounds / 2) }
    };
    Ok(runs.into_iter().map(median).collect())
}

fn run((words, input): &Invocation<'_>) -> io::Result<Timing> {
    let mut command = Command::new(words[0]);
    command
        .args(&words[1..])
        .env("LC_ALL", "C")
        .stdin(File::open(input)?)
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    let start = Instant::now();
    let mut child =
        command.spawn().map_err(|error| io::Error::other(format!("{}: {error}", words[0])))?;
    let mut output = String::new();
    if let Some(mut stdout) = child.stdout.take() {
        // A child's peak memory, as reported, is at least ours when it was started. So we stay
        // small, and keep only the start of what it prints.
        stdout.by_ref().take(1 << 18).read_to_string(&mut output)?;
        io::copy(&mut stdout, &mut io::sink())?;
    }
    let ended = child.wait4()?;
    let milliseconds = start.elapsed().as_secs_f64() * 1e3;
    if !matches!(ended.status.code(), Some(0 | 1)) {
        return Err(io::Error::other(format!("`{}` failed: {}", words.join(" "), ended.status)));
    }
    Ok(Timing { milliseconds, megabytes: ended.rusage.maxrss as f64 / 1e6, output, earlier: None })
}
