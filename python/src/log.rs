//! `plytree.check` of a log. Python makes its result from the JSON.

use nanoserde::SerJson;
use plytree_core::Error;
use plytree_formats::log::ImportedLog;
use plytree_teach::log::JudgedLog;
use plytree_teach::options;
use pyo3::prelude::*;

use crate::call::Call;
use crate::subject::Subject;

/// The subject's position is the log's text.
pub fn read(subject: &mut Subject, call: &Call) -> Result<ImportedLog, Error> {
    let mut source = ImportedLog::read(&subject.position)?;
    call.note_all(&source.notes.sentences());
    source.options = subject.keywords.take_options([options::ALGORITHM.name].into_iter());
    Ok(source)
}

/// A log that plytree has recorded has no lines that its user could look up.
#[pyfunction]
pub fn check_log(py: Python, mut subject: Subject, has_lines: bool) -> PyResult<String> {
    Call::run(py, |call| {
        let mut source = read(&mut subject, call)?;
        subject.keywords.finish("a log")?;
        if !has_lines {
            source.log.forget_lines();
        }
        Ok(JudgedLog::of(source)?.report().serialize_json())
    })
}

/// `None` for a log that is too big for one.
#[pyfunction]
pub fn log_link(py: Python, mut subject: Subject) -> PyResult<Option<String>> {
    Call::run(py, |call| Ok(JudgedLog::of(read(&mut subject, call)?)?.short_link().map(|link| link.write())))
}
