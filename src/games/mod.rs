//! The games: their rules and their notation.

pub mod connect4;
pub mod gomoku;
mod grid_text;
pub mod mnk;
pub mod nim;
#[cfg(feature = "scenes")]
#[doc(hidden)]
pub mod solvers;
mod turns;

pub use connect4::Connect4;
pub use gomoku::Gomoku;
pub use mnk::Mnk;
pub use nim::Nim;
