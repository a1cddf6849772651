//! What can be said of a position at a glance.

use plytree_core::Game;

/// One way to guess at what an unfinished position is worth.
#[derive(Debug, PartialEq)]
pub struct Evaluation {
    /// On its button. In `--evaluation` and links it is in lower case, with hyphens.
    pub name: &'static str,
    /// What it counts, to follow a colon.
    pub words: &'static str,
}

impl Evaluation {
    pub const WINS_ONLY: Evaluation = Evaluation { name: "Wins only", words: "an unfinished game counts 0" };
}

/// What can be said of a position at a glance, with no search.
pub trait Estimates: Game {
    /// The usual one first.
    fn evaluations(&self) -> &'static [Evaluation] {
        &[Evaluation::WINS_ONLY]
    }

    /// What one of those makes an unfinished position worth to the player to move.
    fn estimate(&self, _state: &Self::State, _evaluation: &Evaluation) -> i32 {
        0
    }

    /// The most moves to an end, in a game whose lines differ too much for one of them to tell.
    fn longest_game(&self, _state: &Self::State) -> Option<u32> {
        None
    }

    /// The moves that look likeliest, which gives no value away.
    fn likely_moves(&self, _state: &Self::State) -> Vec<Self::Move> {
        Vec::new()
    }
}
