//! What went wrong with something that a person gave us.

mod cause;
mod damage;
mod illegal;
mod limit;
mod place;
mod spelling;

use std::fmt;

pub use cause::Cause;
pub use damage::{Damage, LinkDamage};
pub use illegal::IllegalMove;
pub use limit::Limit;
pub use place::{Place, place_in};
pub use spelling::Spelling;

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
    /// From the outermost, such as a file, to the innermost.
    places: Vec<Place>,
    cause: Cause,
}

impl Error {
    /// An error about a game's name or rules.
    pub fn rules(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::Rules, Cause::Other(cause.into()))
    }

    /// An error about a position or a move.
    pub fn position(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::Position, Cause::Other(cause.into()))
    }

    /// An error about a file.
    pub fn file(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::File, Cause::Other(cause.into()))
    }

    /// An error whose sentence has the name of an option between `before` and `after`.
    pub fn about_option(kind: ErrorKind, before: impl Into<String>, name: &str, after: impl Into<String>) -> Self {
        Self::new(kind, Cause::AboutOption { before: before.into(), name: name.to_owned(), after: after.into() })
    }

    /// An error that has no place yet.
    pub fn new(kind: ErrorKind, cause: Cause) -> Self {
        Self { kind, places: Vec::new(), cause }
    }

    /// Which kind of input was at fault.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// What is wrong.
    pub fn cause(&self) -> &Cause {
        &self.cause
    }

    /// Where it is wrong, from the outermost place to the innermost.
    pub fn places(&self) -> &[Place] {
        &self.places
    }

    /// The same error, inside one more place.
    #[must_use]
    pub fn at(mut self, place: impl Into<Place>) -> Self {
        self.places.insert(0, place.into());
        self
    }

    /// The same error, for a text that is typed on one line: that line goes without saying.
    #[must_use]
    pub fn within_one_line(mut self) -> Self {
        for place in &mut self.places {
            if let Place::Character { line: 1, column } = *place {
                *place = Place::Column(column);
            }
        }
        self
    }

    /// The same, and the fault is that of the file which held the bad rules or position.
    #[must_use]
    pub fn in_file(self, place: impl Into<Place>) -> Self {
        Self { kind: ErrorKind::File, ..self.at(place) }
    }

    /// Its text, with any option named in this way. As it is displayed, options are flags.
    pub fn spelled(&self, spelling: Spelling) -> String {
        let mut text = String::new();
        for place in &self.places {
            match place {
                Place::Option(name) => text += &spelling.of(name),
                _ => text += &place.to_string(),
            }
            text += ": ";
        }
        text + &fmt::from_fn(|formatter| self.cause.write(formatter, spelling)).to_string()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.spelled(Spelling::Flag))
    }
}

impl std::error::Error for Error {}

/// A piece of input as a message shows it: short, and with nothing that a terminal would obey.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 30;
    let shown: String = text.chars().take(LONGEST).map(|c| if crate::words::is_code(c) { '?' } else { c }).collect();
    let cut = if text.chars().nth(LONGEST).is_some() { "…" } else { "" };
    format!("\"{shown}{cut}\"")
}
