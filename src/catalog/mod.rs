//! The list of games, from which the menu, the commands and the jobs take them.

#[macro_use]
mod list;

use crate::{boards, games};

list_games! {
    Nim: games::Nim, boards::nim::INFO;
    TicTacToe: games::Mnk, boards::tictactoe::INFO;
    ConnectFour: games::Connect4, boards::connect4::INFO;
    Gomoku: games::Gomoku, boards::gomoku::INFO;
    Graph: games::Graph, boards::graph::INFO;
}

mod any;
mod kind;

pub use any::GameVisitor;
pub use kind::{Source, Visitor};
pub use list::Listed;
