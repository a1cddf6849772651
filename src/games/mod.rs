//! The games: their rules and their notation.

pub mod mnk;
pub mod nim;

pub use mnk::Mnk;
pub use nim::Nim;
