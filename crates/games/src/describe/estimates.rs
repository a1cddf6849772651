//! What can be said of a position at a glance.

use plytree_core::Game;
use plytree_core::tree::numbers::Number;

/// What a win usually counts where estimates stand beside it.
pub const WIN_AMONG_ESTIMATES: i32 = 100;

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
    fn estimate(&self, _state: &Self::State, _evaluation: &Evaluation) -> Number {
        Number::ZERO
    }

    /// What a win counts beside those estimates, on top of any margin. They are kept below it.
    /// It is 0 where they are guesses at the margin itself.
    fn worth_of_win(&self, _evaluation: &Evaluation) -> i32 {
        WIN_AMONG_ESTIMATES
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
