//! A reading as data: the `input` of every answer in JSON and in Python.

use nanoserde::{SerJson, SerJsonState};
use plytree_core::words::without_codes;
use plytree_core::{Notation, Options};

use crate::json::quick::Text;
use crate::line::Line;
use crate::notes::Notes;

/// What was read, and how. `docs/cli.md` describes the fields.
#[derive(Clone, Debug, Default, PartialEq, SerJson)]
pub struct InputReport {
    /// In the strict notation.
    #[nserde(proxy = "Text")]
    pub read: String,
    /// Only a search that is traced has any.
    pub options: Option<SearchOptions>,
    pub assumed: Vec<String>,
    pub passed_over: Vec<String>,
    pub remarks: Vec<String>,
}

/// The options of a search that a text has set. In JSON they are an object.
#[derive(Clone, Debug, PartialEq)]
pub struct SearchOptions(pub Options);

impl InputReport {
    pub fn new(read: String, notes: &Notes) -> InputReport {
        // JSON is printed in terminals too.
        InputReport {
            read,
            options: None,
            assumed: notes.assumptions().map(without_codes).collect(),
            passed_over: notes.passed_over().iter().map(|piece| without_codes(piece)).collect(),
            remarks: notes.remarks().map(without_codes).collect(),
        }
    }

    /// A game that is defined by a file is only named, because it may be megabytes.
    pub fn of_line<G: Notation>(line: &Line<G>, notes: &Notes) -> InputReport {
        InputReport::new(line.as_arguments(), notes)
    }
}

impl SerJson for SearchOptions {
    fn ser_json(&self, _depth: usize, state: &mut SerJsonState) {
        let field = |(name, value): (&str, &str)| format!("{}:{}", name.serialize_json(), value.serialize_json());
        let fields: Vec<String> = self.0.iter().map(field).collect();
        state.out.push_str(&format!("{{{}}}", fields.join(",")));
    }
}
