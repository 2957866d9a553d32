//! The native half of the Python package. Options come as JSON, results go back as the library's
//! own reports in JSON, and `fewdoors/` makes records of them.

mod map;
mod open;
mod spelling;
mod work;

use fewdoors::report::Listing;
use fewdoors::{Format, internal};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

/// The answer to each case of judge input.
#[pyfunction]
fn solve(
    py: Python<'_>,
    text: PyBackedBytes,
    name: &str,
) -> PyResult<work::Noted<Vec<Option<u32>>>> {
    work::interruptible(py, name, move |_, notes| {
        internal::answers(&mut &text[..], spelling::ARGUMENTS, notes)
    })
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("FORMATS", Format::ALL.iter().map(|format| format.name()).collect::<Vec<_>>())?;
    module.add("COLUMNS", Listing::column_names().collect::<Vec<_>>())?;
    module.add_class::<map::Map>()?;
    module.add_function(wrap_pyfunction!(open::open, module)?)?;
    module.add_function(wrap_pyfunction!(open::restore, module)?)?;
    module.add_function(wrap_pyfunction!(solve, module)?)
}
