//! What went wrong with something that a person gave us.

use std::fmt;

/// Which kind of input an [`Error`] is about.
///
/// ```
/// use plytree::{ErrorKind, games::Mnk};
///
/// assert_eq!(Mnk::new(40, 40, 5).unwrap_err().kind(), ErrorKind::Rules);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A game's name or one of its rules.
    Rules,
    /// A position or a move.
    Position,
    /// A file that cannot be read or written.
    File,
}

/// Refused input. Its text names the place and the cause.
///
/// ```
/// use plytree::{Line, Options, games::Mnk};
///
/// let error = Line::<Mnk>::read(&Options::new(), "b2 b2").unwrap_err();
/// assert_eq!(error.to_string(), "move 2: b2 is taken; give an empty cell");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

impl Error {
    /// An error about a game's name or rules.
    pub fn rules(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Rules, message: message.into() }
    }

    /// An error about a position or a move.
    pub fn position(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Position, message: message.into() }
    }

    /// An error about a file.
    pub fn file(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::File, message: message.into() }
    }

    /// Which kind of input was at fault.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn at(self, place: impl fmt::Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }

    /// Blames the file that held the bad rules or position.
    pub(crate) fn in_file(self, place: impl fmt::Display) -> Self {
        Self { kind: ErrorKind::File, ..self.at(place) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// A piece of input as a message shows it: short, and with nothing that a terminal would obey.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 30;
    let shown: String = text.chars().take(LONGEST).map(|c| if crate::words::is_code(c) { '?' } else { c }).collect();
    let cut = if text.chars().nth(LONGEST).is_some() { "…" } else { "" };
    format!("\"{shown}{cut}\"")
}

/// `line 2, column 5`, for a byte of a text.
pub(crate) fn place_in(text: &str, at: usize) -> String {
    let before = &text[..at];
    let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
    format!("line {}, column {column}", before.matches('\n').count() + 1)
}
