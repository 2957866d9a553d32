//! Looks for an input on which a solution fails, and shrinks it.

use std::ffi::OsString;
use std::io;
use std::time::{Duration, Instant};

use fewdoors::judge::Trial;

use super::process::{self, Ending, Run};
use crate::failure::note;
use crate::progress;

/// Shares of the whole time: when to leave the small cases, the large ones, and shrinking.
const SMALL_UNTIL: f64 = 0.5;
const LARGE_UNTIL: f64 = 0.75;

/// An input of this many lines fails by its size, and gets only a small share of shrinking.
const MANY_LINES: usize = 500;
const LARGE_SHRINKING: f64 = 0.25;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fault {
    WrongAnswer,
    Crash,
    TimeOut,
    Flood,
}

pub(super) struct Catch {
    pub(super) trial: Trial,
    pub(super) fault: Fault,
    pub(super) run: Run,
}

pub(super) struct Hunt<'a> {
    command: &'a [OsString],
    limit: Duration,
    start: Instant,
    budget: Duration,
    /// Inputs are halved down to this many cases, once longer ones have proved too slow.
    most_cases: usize,
    /// The longest that a right run on one or two small cases has taken.
    usual_time: Option<Duration>,
    pub(super) cases_passed: usize,
    pub(super) ran_out_of_time: bool,
}

/// The answers as a judge wants them.
pub(super) fn expected(trial: &Trial) -> Vec<String> {
    trial.answers().into_iter().map(|doors| doors.map_or(-1, i64::from).to_string()).collect()
}

impl<'a> Hunt<'a> {
    pub(super) fn new(command: &'a [OsString], limit: Duration) -> Self {
        let budget = (25 * limit).max(Duration::from_secs(50));
        let start = Instant::now();
        Self {
            command,
            limit,
            start,
            budget,
            most_cases: usize::MAX,
            usual_time: None,
            cases_passed: 0,
            ran_out_of_time: false,
        }
    }

    fn is_past(&self, share: f64) -> bool {
        self.start.elapsed() > self.budget.mul_f64(share)
    }

    pub(super) fn find(&mut self, seed: u64) -> io::Result<Option<Catch>> {
        let stages: [(_, _, Box<dyn Iterator<Item = Trial>>); 3] = [
            ("the known traps", SMALL_UNTIL, Box::new(Trial::traps())),
            ("small cases", SMALL_UNTIL, Box::new(Trial::small(seed))),
            ("the largest cases", LARGE_UNTIL, Box::new(Trial::large(seed))),
        ];
        for (name, until, trials) in stages {
            note(format_args!("trying {name}"));
            for trial in trials {
                if let Some(catch) = self.try_in_parts(trial, until)? {
                    return Ok(Some(catch));
                }
                if self.is_past(until) {
                    self.ran_out_of_time = true;
                    break;
                }
            }
        }
        Ok(None)
    }

    /// The time limit is for one or two cases. A longer input that passes it is only halved.
    fn try_in_parts(&mut self, trial: Trial, until: f64) -> io::Result<Option<Catch>> {
        let (mut parts, mut is_suspect) = (vec![trial], false);
        while let Some(part) =
            parts.pop().filter(|_| !self.is_past(if is_suspect { LARGE_UNTIL } else { until }))
        {
            let (cases, halves) = (part.cases().count(), part.halves());
            if halves.is_none() || cases <= self.most_cases {
                progress::describe(format!("{} cases right", self.cases_passed));
                match self.attempt(&part, self.limit)? {
                    None => {
                        self.cases_passed += cases;
                        continue;
                    }
                    Some(catch) if catch.fault != Fault::TimeOut || halves.is_none() => {
                        return Ok(Some(catch));
                    }
                    Some(_) => (self.most_cases, is_suspect) = (cases / 3, true),
                }
            }
            parts.extend(halves.into_iter().flatten().rev());
        }
        Ok(None)
    }

    fn attempt(&mut self, trial: &Trial, limit: Duration) -> io::Result<Option<Catch>> {
        let input = trial.to_string();
        let run = process::run(self.command, &input, limit)?;
        let fault = match run.ending {
            Ending::TimedOut => Fault::TimeOut,
            Ending::Flooded => Fault::Flood,
            Ending::Exited(status) if !status.success() => Fault::Crash,
            Ending::Exited(_) if !run.stdout.split_whitespace().eq(expected(trial)) => {
                Fault::WrongAnswer
            }
            Ending::Exited(_) => {
                if trial.cases().count() <= 2 && input.lines().count() < MANY_LINES {
                    self.usual_time = self.usual_time.max(Some(run.time));
                }
                return Ok(None);
            }
        };
        Ok(Some(Catch { trial: trial.clone(), fault, run }))
    }

    /// The smallest input found that fails in the same way.
    pub(super) fn shrink(&mut self, first: Catch) -> io::Result<Catch> {
        note("found a failing input; shrinking it");
        let (began, lines) =
            (self.start.elapsed().div_duration_f64(self.budget), |trial: &Trial| {
                trial.to_string().lines().count()
            });
        let (mut best, mut trouble) = (None::<Catch>, None);
        let mut size = lines(&first.trial);
        // A small input that takes ten times the usual has hung. That is confirmed at the end.
        let hang = self
            .usual_time
            .map_or(self.limit, |usual| (10 * usual).max(self.limit / 10).min(self.limit));
        let _ = first.trial.clone().shrink(|trial| {
            if self.is_past(1.0) || (size > MANY_LINES && self.is_past(began + LARGE_SHRINKING)) {
                return None;
            }
            progress::describe(format!("shrinking: {size} lines"));
            let limit =
                if first.fault == Fault::TimeOut && size <= MANY_LINES { hang } else { self.limit };
            let catch = self.attempt(trial, limit).map_err(|error| trouble = Some(error)).ok()?;
            let Some(catch) = catch.filter(|catch| catch.fault == first.fault) else {
                return Some(false);
            };
            (size, best) = (lines(trial), Some(catch));
            Some(true)
        });
        trouble.map_or(Ok(()), Err)?;
        if let Some(hasty) =
            best.take_if(|best| best.fault == Fault::TimeOut && best.run.time < self.limit)
        {
            best = self.attempt(&hasty.trial, self.limit)?;
        }
        Ok(best.unwrap_or(first))
    }
}
