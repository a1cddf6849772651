//! The native half of the Python package: the commands as functions. `python/plytree/` has the rest.

mod board;
pub(super) mod call;
mod solver;

use std::ffi::OsString;
use std::path::PathBuf;

use call::unlocked;
use clap::Parser;
use plytree_core::Error;
use plytree_formats::Source;
use plytree_games::catalog::{AnyGame, AnyState, Listed, Visitor};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;

use super::args::{Cli, Command};
use super::check::examine;
use super::{Failure, input};
use nanoserde::SerJson;
use plytree_teach::check::{Fault, FaultKind, Submission, json};

fn parse(arguments: &[String]) -> Result<Command, Failure> {
    let parsed = Cli::try_parse_from(["plytree"].into_iter().chain(arguments.iter().map(String::as_str)));
    let first_line = |error: clap::Error| error.to_string().lines().next().unwrap_or_default().replace("error: ", "");
    parsed.map_err(|error| Failure::Usage(first_line(error)))?.command.ok_or_else(misplaced)
}

fn misplaced() -> Failure {
    Failure::Usage("that command is not for this function".to_owned())
}

fn written(write: impl FnOnce(&mut Vec<u8>) -> Result<(), Failure>) -> Result<String, Failure> {
    let mut out = Vec::new();
    write(&mut out).map(|()| String::from_utf8_lossy(&out).into_owned())
}

struct Position<'a>(&'a Source);

impl Visitor for Position<'_> {
    type Output = Result<(AnyGame, AnyState), Error>;

    fn visit<G: Listed>(self) -> Self::Output {
        let record = self.0.record::<G>()?;
        Ok((record.game().clone().any(), record.game().any_state(record.state().clone())))
    }
}

fn position(source: &Source) -> Result<(AnyGame, AnyState), Error> {
    source.kind.visit(Position(source))
}

/// What a command would print.
#[pyfunction]
fn run(py: Python, arguments: Vec<String>) -> PyResult<String> {
    unlocked(py, || written(|out| super::print(&parse(&arguments)?, out)))
}

/// Takes a question's JSON, and returns the answer's.
struct Function(Py<PyAny>);

impl Submission for Function {
    fn ask(&mut self, question: &str) -> Result<String, Fault> {
        Python::attach(|py| self.0.call1(py, (question,))?.extract(py)).map_err(|error| {
            call::end_with(error);
            FaultKind::Crashed.because("The function raised an exception.")
        })
    }

    fn try_asking(&mut self, question: &str) -> Option<String> {
        Python::attach(|py| match self.0.call1(py, (question,)) {
            Ok(answer) => answer.extract(py).ok(),
            Err(error) => {
                // Ctrl+C is no `Exception`.
                if !error.is_instance_of::<PyException>(py) {
                    call::end_with(error);
                }
                None
            }
        })
    }
}

#[pyfunction]
fn check(py: Python, arguments: Vec<String>, answer: Py<PyAny>) -> PyResult<String> {
    unlocked(py, || {
        let Command::Check(args) = parse(&arguments)? else { return Err(misplaced()) };
        Ok(json::Report::of(&examine(&args, &mut Function(answer))?).serialize_json())
    })
}

/// A file's text, in whatever encoding `--file` would take.
#[pyfunction]
fn read(py: Python, path: PathBuf) -> PyResult<String> {
    unlocked(py, || Ok(input::content(&path)?))
}

/// The program itself. It returns the exit status.
#[pyfunction]
fn main(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| super::run_with(arguments))
}

pub fn add_all_to(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<solver::Solver>()?;
    module.add_function(wrap_pyfunction!(run, module)?)?;
    module.add_function(wrap_pyfunction!(check, module)?)?;
    module.add_function(wrap_pyfunction!(board::board, module)?)?;
    module.add_function(wrap_pyfunction!(read, module)?)?;
    module.add_function(wrap_pyfunction!(main, module)?)
}
