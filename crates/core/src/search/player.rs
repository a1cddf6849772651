//! The computer's three ways of choosing a move.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::{Analysis, Verdict};
use crate::{Game, Outcome};

/// How well the computer plays.
///
/// ```
/// use plytree::games::Mnk;
/// use plytree::search::{Analysis, Level};
/// use plytree::Notation;
///
/// let game = Mnk::tic_tac_toe();
/// let analysis = Analysis::new(&game, game.read_position("OX./.O./...")?);
/// let blocks = Level::Tactical.candidates(&game, &analysis);
/// assert_eq!(game.write_move(blocks[0]), "c1");
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Level {
    /// Any legal move.
    Random,
    /// Wins now if it can; otherwise leaves the opponent as few wins next move as it can.
    Tactical,
    /// Wins soonest and loses latest. Where nothing is proven it plays the [guess](Analysis::add_guess), or
    /// else as `Tactical` does among the moves that are not proven to lose.
    Perfect,
}

impl Level {
    /// The moves that this level chooses among; empty only in a finished game.
    /// Only `Perfect` needs the analysis to have been run.
    pub fn candidates<G: Game>(self, game: &G, analysis: &Analysis<G>) -> Vec<G::Move> {
        let state = analysis.state();
        match self {
            Level::Random => game.moves(state),
            Level::Tactical => tactical(game, state, game.moves(state)),
            Level::Perfect if analysis.value().verdict().is_some() => {
                // Of wins whose order is not proven only the soonest is sure to make progress.
                let best = analysis.best_proven();
                analysis.moves().filter(|(_, value)| value.at_latest() == best).map(|(mv, _)| mv).collect()
            }
            Level::Perfect if analysis.guess().is_some() => analysis.guess().into_iter().collect(),
            Level::Perfect => {
                let hopeful = analysis.moves().filter(|(_, value)| value.verdict() != Some(Verdict::Loss));
                tactical(game, state, hopeful.map(|(mv, _)| mv).collect())
            }
        }
    }

    /// One of the [`candidates`](Level::candidates), each as likely as the others.
    pub fn choose<G: Game>(self, game: &G, analysis: &Analysis<G>, rng: &mut impl Rng) -> Option<G::Move> {
        self.candidates(game, analysis).choose(rng).copied()
    }
}

pub(super) fn tactical<G: Game>(game: &G, state: &G::State, mut moves: Vec<G::Move>) -> Vec<G::Move> {
    let wins_now =
        |state: &G::State, mv: G::Move| game.outcome(&game.play(state, mv)) == Some(Outcome::Win(game.to_move(state)));
    let danger = |mv: G::Move| {
        let next = game.play(state, mv);
        match game.outcome(&next) {
            Some(Outcome::Win(winner)) if winner != game.to_move(state) => usize::MAX,
            _ if game.keeps_turn(mv) => 0,
            _ => game.last_moves(&next).into_iter().filter(|&reply| wins_now(&next, reply)).count(),
        }
    };
    if moves.iter().any(|&mv| wins_now(state, mv)) {
        moves.retain(|&mv| wins_now(state, mv));
        return moves;
    }
    // A block with another threat above it leaves as many wins as no block, but takes away the one that stands.
    let is_no_block = |mv: G::Move| {
        let next = game.play(state, mv);
        let is_stacked = game.last_moves(&next).contains(&mv) && wins_now(&next, mv);
        let others = || moves.iter().filter(|&&other| other != mv).map(|&other| game.play(state, other));
        !(is_stacked && others().all(|next| game.last_moves(&next).contains(&mv) && wins_now(&next, mv)))
    };
    let rank = |&mv: &G::Move| Some(danger(mv)).filter(|&wins| wins > 0).map(|wins| (wins, is_no_block(mv)));
    let ranks: Vec<Option<(usize, bool)>> = moves.iter().map(rank).collect();
    let best = ranks.iter().min();
    moves.iter().zip(&ranks).filter(|&(_, rank)| Some(rank) == best).map(|(&mv, _)| mv).collect()
}
