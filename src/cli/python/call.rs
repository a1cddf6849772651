//! One call from Python: it lets other threads run, hears Ctrl+C, and turns notes into warnings and failures into exceptions.

use std::cell::RefCell;
use std::ffi::CString;
use std::time::{Duration, Instant};

use pyo3::prelude::*;

use crate::cli::{Failure, without_codes};

/// Each look takes the interpreter's lock, for which another thread may make it wait 5 ms.
const BETWEEN_LOOKS: Duration = Duration::from_millis(100);
/// Past the package's own frames, to the user's.
const FRAMES_OF_PACKAGE: i32 = 3;

pyo3::import_exception!(plytree._errors, InputError);
pyo3::import_exception!(plytree._errors, UsageError);
pyo3::import_exception!(plytree._errors, Note);

#[derive(Default)]
struct Call {
    notes: Vec<String>,
    /// Such as `KeyboardInterrupt`. It ends the work.
    raised: Option<PyErr>,
    looked_at: Option<Instant>,
}

thread_local! {
    static CALL: RefCell<Option<Call>> = const { RefCell::new(None) };
}

/// `None` on a thread that is not in a call.
fn with_call<T>(change: impl FnOnce(&mut Call) -> T) -> Option<T> {
    CALL.with_borrow_mut(|call| call.as_mut().map(change))
}

pub(in crate::cli) fn is_under_way() -> bool {
    with_call(|_| ()).is_some()
}

pub(in crate::cli) fn keep_note(message: &str) {
    with_call(|call| call.notes.push(with_keywords(message)));
}

pub(super) fn end_with(error: PyErr) {
    with_call(|call| _ = call.raised.get_or_insert(error));
}

pub(in crate::cli) fn is_interrupted() -> bool {
    let is_due = |call: &mut Call| {
        call.looked_at.get_or_insert_with(Instant::now);
        call.raised.is_none() && call.looked_at.take_if(|then| then.elapsed() > BETWEEN_LOOKS).is_some()
    };
    // A signal's handler may itself call plytree, so the call is not borrowed meanwhile.
    if with_call(is_due) == Some(true) {
        Python::attach(|py| py.check_signals()).unwrap_or_else(end_with);
    }
    with_call(|call| call.raised.is_some()) == Some(true)
}

/// A message with each `--no-book` as `no_book=`.
fn with_keywords(message: &str) -> String {
    let mut pieces = message.split("--");
    let start = pieces.next().unwrap_or_default().to_owned();
    let text = pieces.fold(start, |text, piece| {
        let (name, rest) =
            piece.split_at(piece.find(|c: char| !c.is_ascii_lowercase() && c != '-').unwrap_or(piece.len()));
        let is_flag = name.len() > 2 && (text.is_empty() || text.ends_with([' ', '\'']));
        if is_flag { format!("{text}{}={rest}", name.replace('-', "_")) } else { format!("{text}--{piece}") }
    });
    without_codes(&text)
}

/// Does the work without the interpreter's lock.
pub(super) fn unlocked<T: Send>(py: Python, work: impl FnOnce() -> Result<T, Failure> + Send) -> PyResult<T> {
    // A function that is being checked may call plytree too.
    let outer = CALL.replace(Some(Call::default()));
    let result = py.detach(work);
    let Call { notes, raised, .. } = CALL.replace(outer).unwrap_or_default();
    raised.map_or(Ok(()), Err)?;
    for note in notes {
        PyErr::warn(py, &py.get_type::<Note>(), &CString::new(note)?, FRAMES_OF_PACKAGE)?;
    }
    result.map_err(|failure| match failure {
        Failure::Input(error) => InputError::new_err(with_keywords(&error.to_string())),
        Failure::Usage(message) => UsageError::new_err(with_keywords(&message)),
        Failure::Output(error) => error.into(),
        Failure::SomeLines | Failure::Program => unreachable!("no function reads a batch or starts a program"),
    })
}
