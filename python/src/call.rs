//! One call from Python: it lets other threads run, hears Ctrl+C, and turns notes into warnings and errors into exceptions.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::LazyLock;
use std::time::Instant;

use plytree_core::search::Budget;
use plytree_core::words::without_codes;
use plytree_core::{Error, ErrorKind, Spelling};
use pyo3::prelude::*;

/// Each look for a signal takes the interpreter's lock, for which another thread may make it wait 5 ms.
const SECONDS_BETWEEN_LOOKS: f64 = 0.1;
const NODES_PER_LOOK_AT_CLOCK: u64 = 256;

pyo3::import_exception!(plytree._errors, InputError);
pyo3::import_exception!(plytree._errors, UsageError);

/// The seconds since it was first asked.
pub fn clock() -> f64 {
    static BEGAN: LazyLock<Instant> = LazyLock::new(Instant::now);
    BEGAN.elapsed().as_secs_f64()
}

pub struct Call {
    notes: RefCell<Vec<String>>,
    /// Such as `KeyboardInterrupt`. It ends the work.
    pub raised: Raised,
    next_look: Cell<f64>,
}

/// The first exception that Python has raised during a call.
#[derive(Clone, Default)]
pub struct Raised(Rc<RefCell<Option<PyErr>>>);

impl Raised {
    pub fn keep(&self, error: PyErr) {
        self.0.borrow_mut().get_or_insert(error);
    }

    pub fn has_any(&self) -> bool {
        self.0.borrow().is_some()
    }
}

impl Call {
    /// Does the work without the interpreter's lock. If the work is interrupted, what it returns is dropped.
    pub fn run<T: Send>(py: Python, work: impl FnOnce(&Call) -> Result<T, Error> + Send) -> PyResult<T> {
        let mut notes = Vec::new();
        let result: PyResult<Result<T, Error>> = py.detach(|| {
            let next_look = Cell::new(clock() + SECONDS_BETWEEN_LOOKS);
            let call = Call { notes: RefCell::default(), raised: Raised::default(), next_look };
            let result = work(&call);
            notes = call.notes.into_inner();
            match call.raised.0.take() {
                Some(raised) => Err(raised),
                None => Ok(result),
            }
        });
        let result = result?;
        for note in notes {
            py.import("plytree._errors")?.call_method1("warn", (without_codes(&note),))?;
        }
        result.map_err(|error| exception(&error))
    }

    /// It becomes a warning when the call ends.
    pub fn note(&self, sentence: impl Into<String>) {
        self.notes.borrow_mut().push(sentence.into());
    }

    pub fn note_all(&self, sentences: &[String]) {
        self.notes.borrow_mut().extend_from_slice(sentences);
    }

    /// It reads the clock, which is too slow for every node of a search.
    pub fn is_interrupted(&self) -> bool {
        if !self.raised.has_any() && clock() >= self.next_look.get() {
            if let Err(error) = Python::attach(|py| py.check_signals()) {
                self.raised.keep(error);
            }
            self.next_look.set(clock() + SECONDS_BETWEEN_LOOKS);
        }
        self.raised.has_any()
    }

    /// The budget for a task that keeps its own time.
    pub fn until_interrupted(&self) -> impl Budget {
        self.time_limit(f64::INFINITY)
    }

    /// A budget that is spent after so many seconds, or by an interruption.
    pub fn time_limit(&self, seconds: f64) -> impl Budget {
        let deadline = clock() + seconds;
        let mut nodes: u64 = 0;
        move || {
            nodes += 1;
            if nodes.is_multiple_of(NODES_PER_LOOK_AT_CLOCK) {
                clock() >= deadline || self.is_interrupted()
            } else {
                self.raised.has_any()
            }
        }
    }
}

/// What work returns when it is interrupted and has nothing to give. The call raises the interruption in its place.
pub fn interrupted<Cause>(_: Cause) -> Error {
    Error::position("it was interrupted")
}

fn exception(error: &Error) -> PyErr {
    let message = without_codes(&error.spelled(Spelling::Keyword));
    if error.kind() == ErrorKind::Rules { UsageError::new_err(message) } else { InputError::new_err(message) }
}
