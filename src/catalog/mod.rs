//! The games by name. This is the only place that knows which games there are.

mod any;
mod decode;
mod engine;
mod opening;
mod rules;
mod source;
mod trees;

pub use any::AnyGame;
pub use decode::{LARGEST_FILE, Lines, decode};
pub use engine::Engine;
pub use opening::Opening;
pub use source::Source;
pub use trees::OwnTree;

use crate::boards::Board;
use crate::error::quoted;
use crate::games::{Connect4, Gomoku, Mnk, Nim};
use crate::notation::text::join_with;
use crate::{Error, Line, Options, Setup};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Nim,
    TicTacToe,
    ConnectFour,
    Gomoku,
}

pub struct Entry {
    pub kind: Kind,
    /// The proper name comes first.
    pub names: &'static [&'static str],
    /// A position for the menu's picture.
    pub sample: &'static str,
    /// The label and the key of the menu's button for other rules.
    pub rules_button: (&'static str, char),
}

pub const GAMES: [Entry; 4] = [
    Entry { kind: Kind::Nim, names: &["nim"], sample: "7", rules_button: ("Piles", 'p') },
    Entry {
        kind: Kind::TicTacToe,
        names: &["tictactoe", "tic-tac-toe", "ttt"],
        sample: "O.X/.XO/X..",
        rules_button: ("Size", 't'),
    },
    Entry {
        kind: Kind::ConnectFour,
        names: &["connect4", "connect-four", "connectfour", "connect-4"],
        sample: "44455533226",
        rules_button: ("Size", 's'),
    },
    Entry {
        kind: Kind::Gomoku,
        names: &["gomoku", "five-in-a-row"],
        sample: "h8 i9 i7 g9 h9 h7 j6 g8 i8 f9 j7",
        rules_button: ("Size", 'g'),
    },
];

/// Work that can be done for any game.
pub trait Visitor {
    type Output;

    fn visit<G: Board + Setup>(self) -> Self::Output;
}

impl Kind {
    pub fn visit<V: Visitor>(self, visitor: V) -> V::Output {
        match self {
            Kind::Nim => visitor.visit::<Nim>(),
            Kind::TicTacToe => visitor.visit::<Mnk>(),
            Kind::ConnectFour => visitor.visit::<Connect4>(),
            Kind::Gomoku => visitor.visit::<Gomoku>(),
        }
    }

    fn read_rules(self, options: &Options) -> Result<AnyGame, Error> {
        match self {
            Kind::Nim => Nim::from_options(options).map(AnyGame::from),
            Kind::TicTacToe => Mnk::from_options(options).map(AnyGame::from),
            Kind::ConnectFour => Connect4::from_options(options).map(AnyGame::from),
            Kind::Gomoku => Gomoku::from_options(options).map(AnyGame::from),
        }
    }

    fn read_line(self, options: &Options, text: &str) -> Result<Line<AnyGame>, Error> {
        match self {
            Kind::Nim => Line::<Nim>::read(options, text).map(any::any_line),
            Kind::TicTacToe => Line::<Mnk>::read(options, text).map(any::any_line),
            Kind::ConnectFour => Line::<Connect4>::read(options, text).map(any::any_line),
            Kind::Gomoku => Line::<Gomoku>::read(options, text).map(any::any_line),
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
