//! The games: their rules, their notation and their solvers.

pub mod catalog;
pub mod connect4;
pub mod describe;
pub mod gomoku;
pub mod graph;
pub mod nim;
mod tictactoe;

// What several games share.
pub mod grid;
pub mod mnk;

pub use connect4::Connect4;
pub use gomoku::Gomoku;
pub use graph::Graph;
pub use mnk::Mnk;
pub use nim::Nim;
