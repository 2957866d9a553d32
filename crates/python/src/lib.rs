//! The native half of the Python package. Results cross as the library's own reports in JSON, and
//! `fewdoors/` makes records of them.

#[path = "../../../src/disk.rs"]
mod disk;
mod map;
mod open;
mod work;

use fewdoors::judge::{Method, Reader};
use pyo3::prelude::*;

/// The answer to each case of judge input, and the notes on it.
#[pyfunction]
fn solve(py: Python<'_>, text: &[u8], name: &str) -> PyResult<(Vec<Option<u32>>, Vec<String>)> {
    work::detached(py, name, || {
        let mut reader = Reader::new(text);
        let answers = reader
            .by_ref()
            .map(|case| Method::Rooms.solve(&case?))
            .collect::<fewdoors::Result<_>>()?;
        Ok((answers, reader.notes()))
    })
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<map::Map>()?;
    module.add_function(wrap_pyfunction!(open::open, module)?)?;
    module.add_function(wrap_pyfunction!(solve, module)?)
}
