//! The commands that only Gomoku has.

mod brain;
pub(super) mod duel;
pub(super) mod gomocup;
mod peer;
pub(super) mod weights;

pub use brain::Brain;
