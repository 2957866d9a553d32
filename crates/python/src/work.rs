//! Runs the library without the interpreter's lock, and turns its failures into exceptions.

use std::panic::{AssertUnwindSafe, catch_unwind};

use fewdoors::{Error, report};
use pyo3::exceptions::{PyOSError, PyRuntimeError};
use pyo3::prelude::*;

#[cfg(not(panic = "unwind"))]
compile_error!("a panic would end the interpreter; build with the profile `wheel`");

mod exceptions {
    pyo3::import_exception!(fewdoors, Error);
}

/// A failure is blamed on the input of this `name`.
pub(crate) fn detached<T: Send>(
    py: Python<'_>,
    name: &str,
    job: impl FnOnce() -> fewdoors::Result<T> + Send,
) -> PyResult<T> {
    let outcome = py.detach(|| catch_unwind(AssertUnwindSafe(job)));
    outcome.unwrap_or(Err(Error::Internal("the library panicked"))).map_err(|error| match &error {
        // From its number, Python picks the subclass, such as `FileNotFoundError`.
        Error::Io(cause) if cause.raw_os_error().is_some() => {
            PyOSError::new_err((cause.raw_os_error(), cause.kind().to_string(), name.to_owned()))
        }
        Error::Internal(_) => PyRuntimeError::new_err(error.to_string()),
        _ => exceptions::Error::new_err(report::failure(Some(name), &error)),
    })
}
