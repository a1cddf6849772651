//! Where in its input an error is.

use std::fmt;
use std::path::Path;

/// One step of the way to an [`Error`](super::Error).
///
/// ```
/// use plytree::{Line, Options, Place, games::Mnk};
///
/// let error = Line::<Mnk>::read(&Options::new(), "b2 b2").unwrap_err();
/// assert_eq!(error.places(), [Place::Move(2)]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// A file, by its path.
    File(String),
    /// A line of a text, from 1.
    Line(usize),
    /// A character of a text. Both numbers count from 1.
    Character {
        /// Its line.
        line: usize,
        /// Its place in that line.
        column: usize,
    },
    /// A character on the only line of a text, from 1.
    Column(usize),
    /// A field of a JSON object.
    Field(&'static str),
    /// A rule or an option, by its name with no dashes.
    Option(&'static str),
    /// A variation of a record, from 1.
    Variation(usize),
    /// A move of a game, from 1.
    Move(usize),
    /// A node or an edge in a graph's file.
    Item {
        /// `node` or `edge`.
        kind: &'static str,
        /// Its place in its list, from 1.
        number: usize,
        /// The line on which it begins.
        line: usize,
    },
    /// A part of the input that has a name of its own, such as a node of a tree.
    Named(String),
}

impl From<&Path> for Place {
    fn from(path: &Path) -> Place {
        Place::File(path.display().to_string())
    }
}

impl From<String> for Place {
    fn from(name: String) -> Place {
        Place::Named(name)
    }
}

impl From<&str> for Place {
    fn from(name: &str) -> Place {
        Place::Named(name.to_owned())
    }
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Place::File(name) | Place::Named(name) => formatter.write_str(name),
            Place::Line(line) => write!(formatter, "line {line}"),
            Place::Character { line, column } => write!(formatter, "line {line}, column {column}"),
            Place::Column(column) => write!(formatter, "column {column}"),
            Place::Field(name) => write!(formatter, "\"{name}\""),
            Place::Option(name) => write!(formatter, "--{name}"),
            Place::Variation(number) => write!(formatter, "variation {number}"),
            Place::Item { kind, number, line } => write!(formatter, "{kind} {number} (line {line})"),
            Place::Move(number) => write!(formatter, "move {number}"),
        }
    }
}

/// The place of a byte of a text.
pub fn place_in(text: &str, at: usize) -> Place {
    let before = &text[..at];
    let on_its_line = before.rsplit('\n').next().unwrap_or_default();
    Place::Character { line: before.matches('\n').count() + 1, column: on_its_line.chars().count() + 1 }
}
