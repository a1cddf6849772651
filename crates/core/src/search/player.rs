//! The computer's three ways of choosing a move.

use nanoserde::{DeJson, SerJson};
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, SerJson, DeJson)]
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

fn wins_now<G: Game>(game: &G, state: &G::State, mv: G::Move) -> bool {
    game.outcome(&game.play(state, mv)) == Some(Outcome::Win(game.to_move(state)))
}

/// The moves that win now, or else those that leave the opponent the fewest wins.
pub(super) fn tactical<G: Game>(game: &G, state: &G::State, moves: Vec<G::Move>) -> Vec<G::Move> {
    let wins: Vec<G::Move> = moves.iter().copied().filter(|&mv| wins_now(game, state, mv)).collect();
    if !wins.is_empty() {
        return wins;
    }
    let danger_of = |&mv: &G::Move| {
        let wins_left = wins_left_by(game, state, mv);
        Danger { wins_left, is_no_block: wins_left > 0 && !blocks_under_a_threat(game, state, mv, &moves) }
    };
    let dangers: Vec<Danger> = moves.iter().map(danger_of).collect();
    let least = dangers.iter().min();
    moves.iter().zip(&dangers).filter(|&(_, danger)| Some(danger) == least).map(|(&mv, _)| mv).collect()
}

/// What a move leaves the opponent. Less is better.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Danger {
    wins_left: usize,
    is_no_block: bool,
}

/// How many wins at once the opponent has after a move.
fn wins_left_by<G: Game>(game: &G, state: &G::State, mv: G::Move) -> usize {
    let mover = game.to_move(state);
    let next = game.play(state, mv);
    if game.outcome(&next) == Some(Outcome::Win(mover.other())) {
        return usize::MAX;
    }
    if game.to_move(&next) == mover {
        return 0;
    }
    game.last_moves(&next).into_iter().filter(|&reply| wins_now(game, &next, reply)).count()
}

/// A block with another threat above it leaves as many wins as no block, but takes away the one that stands.
fn blocks_under_a_threat<G: Game>(game: &G, state: &G::State, mv: G::Move, moves: &[G::Move]) -> bool {
    let is_a_win_after = |first: G::Move| {
        let next = game.play(state, first);
        game.last_moves(&next).contains(&mv) && wins_now(game, &next, mv)
    };
    is_a_win_after(mv) && moves.iter().all(|&other| other == mv || is_a_win_after(other))
}
