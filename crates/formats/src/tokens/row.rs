//! A line of the position itself, as against the prose round it.

use std::borrow::Cow;
use std::ops::Deref;

use plytree_core::error::quoted;
use plytree_core::{Error, Place};

use super::{Token, Tokens, cut};

#[derive(Clone, Debug, Default)]
pub(crate) struct Row<'a> {
    /// `None` where the text has only one, or is a value in a program.
    pub line: Option<usize>,
    pub tokens: Vec<Token<'a>>,
    /// It has the label `Moves:`.
    pub begins_moves: bool,
}

/// Some rows of a page, which are copied only to be changed.
pub(crate) type Rows<'r, 'a> = Cow<'r, [Row<'a>]>;

impl<'a> Deref for Row<'a> {
    type Target = [Token<'a>];

    fn deref(&self) -> &[Token<'a>] {
        &self.tokens
    }
}

impl Row<'_> {
    /// `cause` goes on from the row's text, in quotes.
    pub fn refusal(&self, cause: &str) -> Error {
        on_line(Error::position(format!("{} {cause}", quoted(self.text().trim()))), self.line)
    }
}

pub(crate) fn rows_of(text: &str) -> Vec<Row<'_>> {
    let lines = text.lines().filter(|line| !line.trim_matches(' ').is_empty());
    lines.map(|line| Row { tokens: cut(line), ..Row::default() }).collect()
}

pub(crate) fn text_of(rows: &[Row]) -> String {
    rows.iter().map(|row| row.text()).collect::<Vec<String>>().join("\n")
}

pub(crate) fn on_line(error: Error, line: Option<usize>) -> Error {
    match line {
        Some(line) => error.at(Place::Line(line)),
        None => error,
    }
}
