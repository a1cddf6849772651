//! What a solver may say beside its proofs.

use rand::rngs::StdRng;

use super::{Amateur, Budget, Stop};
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
}
