//! `plytree._native`: the tasks as Python functions. `python/plytree/` has the rest of the package.
//!
//! Each function reads a [`Subject`](subject::Subject) into a request, runs the task without the interpreter's lock,
//! and makes the classes of `_results.py` from its result.

mod board;
mod call;
mod check;
mod count;
mod course;
mod input;
mod keywords;
mod log;
mod objects;
mod own_game;
mod picture;
mod review;
mod solve;
mod subject;
mod trace;
mod tree;

use std::ffi::OsString;

use pyo3::prelude::*;

/// The program itself. It returns the exit status.
#[pyfunction]
fn main(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| plytree::cli::run_with(arguments))
}

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<solve::Solver>()?;
    module.add_function(wrap_pyfunction!(board::board, module)?)?;
    module.add_function(wrap_pyfunction!(board::board_svg, module)?)?;
    module.add_function(wrap_pyfunction!(check::check, module)?)?;
    module.add_function(wrap_pyfunction!(check::check_trees, module)?)?;
    module.add_function(wrap_pyfunction!(log::check_log, module)?)?;
    module.add_function(wrap_pyfunction!(log::log_link, module)?)?;
    module.add_function(wrap_pyfunction!(count::count, module)?)?;
    module.add_function(wrap_pyfunction!(course::check_each, module)?)?;
    module.add_function(wrap_pyfunction!(course::tournament, module)?)?;
    module.add_function(wrap_pyfunction!(input::input_of, module)?)?;
    module.add_function(wrap_pyfunction!(main, module)?)?;
    module.add_function(wrap_pyfunction!(review::review, module)?)?;
    module.add_function(wrap_pyfunction!(subject::read_file, module)?)?;
    module.add_function(wrap_pyfunction!(subject::strict_notation, module)?)?;
    module.add_function(wrap_pyfunction!(trace::trace, module)?)?;
    module.add_function(wrap_pyfunction!(trace::trace_svg, module)?)?;
    module.add_function(wrap_pyfunction!(tree::tree, module)?)?;
    module.add_function(wrap_pyfunction!(tree::tree_svg, module)?)
}
