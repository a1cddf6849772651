//! What every answer in JSON has besides its own fields: the line that it answers, and what was read.

use std::io::{self, Write};

use nanoserde::{SerJson, SerJsonState};
use plytree_formats::InputReport;

/// In bytes. Most answers fit, and then their text is allocated once.
const USUAL_LENGTH: usize = 1000;

/// Where a question came from.
#[derive(Default)]
pub(super) struct Origin {
    /// In a batch's file.
    pub line: Option<usize>,
    /// `None` for a line that could not be read.
    pub input: Option<InputReport>,
}

impl Origin {
    pub fn of(input: InputReport) -> Origin {
        Origin { line: None, input: Some(input) }
    }

    /// A whole answer, on a line of its own.
    pub fn write_answer(&self, answer: &impl SerJson, out: &mut dyn Write) -> io::Result<()> {
        let mut line = Vec::with_capacity(USUAL_LENGTH);
        self.write_unclosed(answer, &mut line)?;
        line.extend(b"}\n");
        out.write_all(&line)
    }

    /// An object without its closing brace, so that more fields can follow.
    pub fn write_unclosed(&self, object: &impl SerJson, out: &mut dyn Write) -> io::Result<()> {
        let json = json_of(object);
        self.write_opening(out)?;
        out.write_all(&json.as_bytes()[1..json.len() - 1])?;
        self.write_input(out)
    }

    /// Before an answer's own fields.
    pub fn write_opening(&self, out: &mut dyn Write) -> io::Result<()> {
        match self.line {
            Some(line) => write!(out, "{{\"line\":{line},"),
            None => out.write_all(b"{"),
        }
    }

    /// After an answer's own fields.
    pub fn write_input(&self, out: &mut dyn Write) -> io::Result<()> {
        match &self.input {
            Some(input) => write!(out, ",\"input\":{}", json_of(input)),
            None => Ok(()),
        }
    }
}

fn json_of(value: &impl SerJson) -> String {
    let mut json = SerJsonState::new(String::with_capacity(USUAL_LENGTH));
    value.ser_json(0, &mut json);
    json.out
}
