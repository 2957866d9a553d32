//! Times whole processes side by side.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

/// A command's median wall time, its peak memory and what it printed.
#[derive(Clone, Default)]
pub(crate) struct Timing {
    pub(crate) milliseconds: f64,
    pub(crate) megabytes: f64,
    pub(crate) output: String,
}

/// A program with its arguments, and the file on its standard input.
pub(crate) type Entrant<'a> = (Vec<&'a str>, &'a Path);

/// Runs the entrants in turn, round after round, so that a busy spell slows them all alike.
pub(crate) fn race(entrants: &[Entrant<'_>], rounds: usize) -> io::Result<Vec<Timing>> {
    let mut runs = vec![Vec::new(); entrants.len()];
    for _ in 0..rounds {
        for (entrant, runs) in entrants.iter().zip(&mut runs) {
            runs.push(run(entrant)?);
        }
    }
    let median = |mut runs: Vec<Timing>| {
        runs.sort_by(|a, b| a.milliseconds.total_cmp(&b.milliseconds));
        let megabytes = runs.iter().map(|run| run.megabytes).fold(0.0, f64::max);
        Timing { megabytes, ..runs.swap_remove(rounds / 2) }
    };
    Ok(runs.into_iter().map(median).collect())
}

fn run((words, input): &Entrant<'_>) -> io::Result<Timing> {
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
        // The child's peak memory starts from ours, so we keep only the start of what it prints.
        stdout.by_ref().take(1 << 18).read_to_string(&mut output)?;
        io::copy(&mut stdout, &mut io::sink())?;
    }
    let ended = child.wait4()?;
    let milliseconds = start.elapsed().as_secs_f64() * 1e3;
    if !matches!(ended.status.code(), Some(0 | 1)) {
        return Err(io::Error::other(format!("`{}` failed: {}", words.join(" "), ended.status)));
    }
    Ok(Timing { milliseconds, megabytes: ended.rusage.maxrss as f64 / 1e6, output })
}
