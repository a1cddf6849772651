//! The entry point of `plytree._native`.

use pyo3::prelude::*;

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    plytree::cli::python::add_all_to(module)
}
