//! The commands that only Gomoku has.

pub(super) mod arena;
mod brain;
pub(super) mod gomocup;
pub(super) mod network;
mod peer;
mod swap2;
pub(super) mod weights;

pub use brain::Brain;
