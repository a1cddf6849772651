//! What a solver may say beside its proofs.

use nanoserde::{DeJson, SerJson};
use rand::rngs::StdRng;

use super::{Amateur, Budget, Solver, Stop};
use crate::Game;

/// Judges positions that are not proven. Nothing that it says is a proof, and each method may say nothing.
///
/// A solver [offers](super::Solver::estimator) one, so that both use the same tables.
///
/// ```
/// use plytree::games::Connect4;
/// use plytree::search::{Resources, Solvable};
/// use plytree::Game;
///
/// let game = Connect4::new(9, 7, 4)?;
/// let start = game.start();
/// let mut solver = game.solver(&Resources::default());
/// let estimator = solver.estimator().expect("Connect Four has one");
/// assert!(estimator.guess(&start, &game.moves(&start)).is_some());
/// # Ok::<(), plytree::Error>(())
/// ```
pub trait Estimator<G: Game> {
    /// The moves worth trying first, the likeliest first.
    fn likely_moves(&mut self, _state: &G::State) -> Vec<G::Move> {
        Vec::new()
    }

    /// Looks for the best move without valuing the others. After [`Stop::Budget`] it can be asked again, and
    /// [`guess`](Estimator::guess) gives its choice so far.
    fn think(&mut self, _state: &G::State, _budget: &mut dyn Budget) -> Result<Option<G::Move>, Stop> {
        Ok(None)
    }

    /// The move among `moves` that looks best. It is soon done.
    fn guess(&mut self, _state: &G::State, _moves: &[G::Move]) -> Option<G::Move> {
        None
    }

    /// A level's choice among `moves`. No earlier search may change it.
    fn choose_as(&mut self, _amateur: Amateur, _state: &G::State, _moves: &[G::Move]) -> Option<G::Move> {
        None
    }

    /// The first of `count` moves that leave an opening level. It is soon done.
    fn levelling_move(&mut self, _state: &G::State, _count: usize, _rng: &mut StdRng) -> Option<G::Move> {
        None
    }

    /// The chance in percent that the player to move wins. It is soon done.
    fn chance(&mut self, _state: &G::State) -> Option<u8> {
        None
    }

    /// In a game that [has margins](Game::has_margins), a guess at the final lead of the player to move. It is soon done.
    fn margin(&mut self, _state: &G::State) -> Option<i32> {
        None
    }
}

/// How a position that is not proven looks to the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, SerJson, DeJson)]
pub enum Estimate {
    /// Of winning, in percent.
    Chance(u8),
    /// The final lead.
    Margin(i32),
}

impl Estimate {
    /// Whichever kind the solver's estimator gives.
    pub fn of<G: Game>(solver: &mut dyn Solver<G>, state: &G::State) -> Option<Estimate> {
        let estimator = solver.estimator()?;
        estimator.margin(state).map(Estimate::Margin).or_else(|| estimator.chance(state).map(Estimate::Chance))
    }

    /// The same for the opponent, unless `is_same_player`.
    #[must_use]
    pub fn seen_by(self, is_same_player: bool) -> Estimate {
        match self {
            _ if is_same_player => self,
            Estimate::Chance(percent) => Estimate::Chance(100 - percent),
            Estimate::Margin(margin) => Estimate::Margin(-margin),
        }
    }

    /// The percent or the lead.
    pub fn number(self) -> i32 {
        match self {
            Estimate::Chance(percent) => percent.into(),
            Estimate::Margin(margin) => margin,
        }
    }
}
