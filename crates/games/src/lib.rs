//! The games: their rules, their notation and their solvers.

pub mod connect4;
pub mod describe;
pub mod gomoku;
pub mod graph;
pub mod kalah;
pub mod nim;
pub mod othello;
mod tictactoe;

// What several games share.
mod crew;
pub mod grid;
mod margins;
mod memory;
pub mod mnk;

pub use connect4::Connect4;
pub use gomoku::Gomoku;
pub use graph::Graph;
pub use kalah::Kalah;
pub use mnk::Mnk;
pub use nim::Nim;
pub use othello::Othello;

/// The list of games, from which the menu, the commands and the jobs take them.
pub mod catalog {
    #[macro_use]
    mod list;

    list_games! {
        Nim: crate::Nim, crate::nim::INFO;
        TicTacToe: crate::Mnk, crate::tictactoe::INFO;
        ConnectFour: crate::Connect4, crate::connect4::INFO;
        Gomoku: crate::Gomoku, crate::gomoku::INFO;
        Othello: crate::Othello, crate::othello::INFO;
        Kalah: crate::Kalah, crate::kalah::INFO;
        Graph: crate::Graph, crate::graph::INFO;
    }

    mod any;
    mod any_solver;
    mod kind;

    pub use any::{GameVisitor, own_moves};
    pub use kind::Visitor;
    pub use list::Listed;
}
