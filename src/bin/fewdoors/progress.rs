//! A spinner on standard error, once a command has run for a second at a terminal.

use std::io::{self, IsTerminal};
use std::sync::OnceLock;
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

static SPINNER: OnceLock<ProgressBar> = OnceLock::new();

/// Says what is being done. The first call starts the clock.
pub(crate) fn describe(work: impl Into<String>) {
    if io::stderr().is_terminal() {
        SPINNER.get_or_init(start).set_message(work.into());
    }
}

fn start() -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {msg} ({elapsed})")
        .unwrap_or_else(|_| ProgressStyle::default_spinner());
    let spinner = ProgressBar::hidden().with_style(style);
    let shown = spinner.clone();
    // Without a thread there is no spinner, which is no reason to stop.
    let _ = thread::Builder::new().spawn(move || {
        thread::sleep(Duration::from_secs(1));
        if !shown.is_finished() {
            shown.set_draw_target(ProgressDrawTarget::stderr());
            shown.enable_steady_tick(Duration::from_millis(100));
        }
    });
    spinner
}

/// Takes the spinner away for good.
pub(crate) fn finish() {
    SPINNER.get().inspect(|spinner| spinner.finish_and_clear());
}

/// Takes the spinner away while something is written.
pub(crate) fn aside<T>(write: impl FnOnce() -> T) -> T {
    match SPINNER.get().filter(|spinner| !spinner.is_finished()) {
        Some(spinner) => spinner.suspend(write),
        None => write(),
    }
}
