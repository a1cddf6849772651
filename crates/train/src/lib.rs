//! Making books, networks and weights. Nothing here is needed to play or to solve.

pub mod book;
pub mod gomoku;
pub mod move_order;
