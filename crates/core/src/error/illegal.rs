//! Why a move cannot be played.

use std::fmt;

use super::{Cause, Error, quoted};

/// Why a move was refused.
///
/// ```
/// use plytree::{Cause, IllegalMove, Line, Options, games::Mnk};
///
/// let error = Line::<Mnk>::read(&Options::new(), "b2 b2").unwrap_err();
/// assert_eq!(*error.cause(), Cause::IllegalMove(IllegalMove::Taken("b2".to_owned())));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IllegalMove {
    /// This text is none of the legal moves.
    NotLegal(String),
    /// The text names nothing on the board.
    NotOnBoard {
        /// What was given.
        text: String,
        /// What a move names: `a cell`.
        wanted: &'static str,
        /// How to write one.
        advice: String,
    },
    /// This cell has a mark already.
    Taken(String),
    /// This column, from 1, has no room.
    ColumnFull(u8),
    /// The rules forbid the move, though there is room for it. The text says why.
    Forbidden(String),
}

impl From<IllegalMove> for Error {
    fn from(illegal: IllegalMove) -> Error {
        Cause::IllegalMove(illegal).into()
    }
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            IllegalMove::NotLegal(text) => write!(formatter, "{} is not a legal move here", quoted(text)),
            IllegalMove::NotOnBoard { text, wanted, advice } => {
                write!(formatter, "{} is not {wanted}: {advice}", quoted(text))
            }
            IllegalMove::Taken(cell) => write!(formatter, "{cell} is taken; give an empty cell"),
            IllegalMove::ColumnFull(column) => write!(formatter, "column {column} is full; give another"),
            IllegalMove::Forbidden(why) => formatter.write_str(why),
        }
    }
}
