//! How Gomoku's engine learns, from nothing but its own games.

mod examples;
mod fitting;
mod regression;
mod rounds;
mod tuning;

pub use examples::{Example, SelfPlayer};
pub use fitting::fit;
use plytree_games::mnk::engine::opening::{level_opening, played};
pub use regression::Trainer;
pub use rounds::NetworkTraining;
pub use tuning::{Trial, Tuner};

/// Openings to learn from may be this far from level.
const OPENING_MARGIN: i32 = 250;
/// A longer game is mostly a dead draw.
const MOST_STONES: usize = 120;

fn chance(score: f32) -> f32 {
    1.0 / (1.0 + (-score).exp())
}
