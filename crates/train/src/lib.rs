//! Making books, networks and weights. Nothing here is needed to play or to solve.

pub mod book;
pub mod gomoku;
mod kalah;
pub mod move_order;
pub mod othello;
mod training;

pub use training::{Recipe, Step, Training};

/// What `plytree train` can make.
pub const RECIPES: &[Recipe] = &[othello::RECIPE, kalah::RECIPE];
