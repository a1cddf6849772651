//! The games: their rules, their notation and their solvers.

pub mod connect4;
pub mod gomoku;
#[doc(hidden)]
pub mod graph;
pub mod nim;
mod tictactoe;

// What several games share.
pub(crate) mod grid;
pub mod mnk;

pub use connect4::Connect4;
pub use gomoku::Gomoku;
#[doc(hidden)]
pub use graph::Graph;
pub use mnk::Mnk;
pub use nim::Nim;
