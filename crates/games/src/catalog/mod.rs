//! The list of games, from which the menu, the commands and the jobs take them.

#[macro_use]
mod list;

list_games! {
    Nim: crate::Nim, crate::nim::INFO;
    TicTacToe: crate::Mnk, crate::tictactoe::INFO;
    ConnectFour: crate::Connect4, crate::connect4::INFO;
    Gomoku: crate::Gomoku, crate::gomoku::INFO;
    Graph: crate::Graph, crate::graph::INFO;
}

mod any;
mod any_solver;
mod kind;

pub use any::{GameVisitor, own_moves};
pub use kind::Visitor;
pub use list::Listed;
