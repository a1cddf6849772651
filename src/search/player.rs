//! The computer's three ways of choosing a move.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::{Analysis, Score, Verdict};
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
#[non_exhaustive]
pub enum Level {
    /// Any legal move.
    Random,
    /// Wins now if it can; otherwise leaves the opponent no win next move, if it can.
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

fn tactical<G: Game>(game: &G, state: &G::State, moves: Vec<G::Move>) -> Vec<G::Move> {
    let wins_now =
        |state: &G::State, mv: G::Move| game.outcome(&game.play(state, mv)) == Some(Outcome::Win(game.to_move(state)));
    let is_safe = |mv: G::Move| {
        let next = game.play(state, mv);
        Score::at_end(game, &next) != Some(Score::Win(0))
            && !game.last_moves(&next).into_iter().any(|reply| wins_now(&next, reply))
    };
    let those = |test: &dyn Fn(G::Move) -> bool| {
        Some(moves.iter().copied().filter(|&mv| test(mv)).collect::<Vec<G::Move>>()).filter(|kept| !kept.is_empty())
    };
    those(&|mv| wins_now(state, mv)).or_else(|| those(&is_safe)).unwrap_or(moves)
}
