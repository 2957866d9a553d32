//! Errors and notes, as a person reads them on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use fewdoors::{Error, Malformed, printable};
use unicode_width::UnicodeWidthStr;

use crate::progress;

/// Why a command stopped, and the file to blame, if any.
pub(crate) struct Failure {
    file: Option<String>,
    cause: Cause,
}

enum Cause {
    Library(Error),
    /// The command was used wrongly.
    Usage(String),
}

impl<E: Into<Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self { file: None, cause: Cause::Library(error.into()) }
    }
}

impl Failure {
    pub(crate) fn in_file(file: impl Display, error: impl Into<Error>) -> Self {
        Self { file: Some(file.to_string()), cause: Cause::Library(error.into()) }
    }

    pub(crate) fn usage(message: impl Into<String>) -> Self {
        Self { file: None, cause: Cause::Usage(message.into()) }
    }

    /// A path on the command line that cannot serve.
    pub(crate) fn bad_path(path: impl Display, message: impl Into<String>) -> Self {
        Self { file: Some(path.to_string()), ..Self::usage(message) }
    }

    /// Prints the failure, and gives the exit status. A closed pipe is no failure.
    pub(crate) fn report(self) -> ExitCode {
        let file = self.file.map_or_else(String::new, |file| format!("{file}:"));
        let say_error = |message: &dyn Display| {
            say(&format!("error: {}", format!("{file} {message}").trim_start()));
        };
        match self.cause {
            Cause::Library(Error::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
                return ExitCode::SUCCESS;
            }
            Cause::Library(Error::Io(error)) if error.kind() == io::ErrorKind::Interrupted => {
                return ExitCode::from(130);
            }
            Cause::Library(Error::Malformed(fault)) => report_malformed(&file, &fault),
            Cause::Library(error) => say_error(&error),
            Cause::Usage(message) => say_error(&message),
        }
        ExitCode::from(2)
    }
}

fn report_malformed(file: &str, fault: &Malformed) {
    let path = fault.path.as_ref().map_or_else(String::new, |path| format!("{path}: "));
    if let Some(at) = &fault.position {
        say(&format!("error: {file}{}:{}: {path}{}", at.line, at.column, fault.message));
        let (before, after) = (at.before.replace('\t', " "), at.after.replace('\t', " "));
        let margin = at.line.to_string();
        say(&format!("  {margin} | {before}{after}"));
        say(&format!(
            "  {} | {}^",
            " ".repeat(margin.len()),
            " ".repeat(printable(&before).width())
        ));
    } else {
        say(&format!("error: {file} {path}{}", fault.message));
    }
    if let Some(hint) = &fault.hint {
        say(&format!("hint: {hint}"));
    }
}

pub(crate) fn note(message: impl Display) {
    say(&format!("note: {message}"));
}

fn say(line: &str) {
    // There is nowhere left to report a fault in standard error.
    let _ = progress::aside(|| writeln!(io::stderr(), "{}", printable(line)));
}
