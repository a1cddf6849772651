//! The games by name. This is the only place that knows which games there are.

mod decode;
mod engine;
mod opening;
mod source;
mod trees;

pub use decode::{LARGEST_FILE, Lines, decode};
pub use engine::Engine;
pub use opening::Opening;
pub use source::Source;
pub use trees::OwnTree;

use crate::Error;
use crate::boards::Board;
use crate::error::quoted;
use crate::games::{Connect4, Mnk, Nim};
use crate::notation::text::join_with;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Nim,
    TicTacToe,
    ConnectFour,
}

pub struct Entry {
    pub kind: Kind,
    /// The proper name comes first.
    pub names: &'static [&'static str],
    /// A position for the menu's picture.
    pub sample: &'static str,
    /// The usual columns, rows and line, if the menu offers others.
    pub sizes: Option<[u16; 3]>,
}

pub const GAMES: [Entry; 3] = [
    Entry { kind: Kind::Nim, names: &["nim"], sample: "7", sizes: None },
    Entry { kind: Kind::TicTacToe, names: &["tictactoe", "tic-tac-toe", "ttt"], sample: "O.X/.XO/X..", sizes: None },
    Entry {
        kind: Kind::ConnectFour,
        names: &["connect4", "connect-four", "connectfour", "connect-4"],
        sample: "44455533226",
        sizes: Some([7, 6, 4]),
    },
];

/// Work that can be done for any game.
pub trait Visitor {
    type Output;

    fn visit<G: Board>(self) -> Self::Output;
}

impl Kind {
    pub fn visit<V: Visitor>(self, visitor: V) -> V::Output {
        match self {
            Kind::Nim => visitor.visit::<Nim>(),
            Kind::TicTacToe => visitor.visit::<Mnk>(),
            Kind::ConnectFour => visitor.visit::<Connect4>(),
        }
    }

    pub fn name(self) -> &'static str {
        GAMES[self as usize].names[0]
    }

    pub fn named(name: &str) -> Result<Kind, Error> {
        let entry = GAMES.iter().find(|entry| entry.names.iter().any(|known| known.eq_ignore_ascii_case(name)));
        entry
            .map(|entry| entry.kind)
            .ok_or_else(|| Error::rules(format!("{} is not a game: choose {}", quoted(name), Kind::choices())))
    }

    pub fn choices() -> String {
        join_with(&GAMES.map(|entry| entry.names[0].to_owned()), "or")
    }
}
