//! Which of a player's own mistakes make puzzles, and what it takes to solve one.

use plytree_core::search::{Score, Value, Verdict};
use plytree_games::describe::Described;

use super::MOST_USUAL_PLIES;
use crate::knowledge::Knowledge;
use crate::reason::Reason;
use crate::review;

/// Whether the player to move has a win that a person can find.
pub fn has_short_win<G: Described>(known: &Knowledge<G>, state: &G::State) -> bool {
    let game = known.game();
    let value = known.value(state).unwrap_or(Value::Unknown);
    let is_near = value.at_latest().and_then(Score::plies).is_some_and(|plies| plies <= MOST_USUAL_PLIES);
    let is_own = |reason: &Reason<G::Move>| reason.is_short() && reason.winner == game.to_move(state);
    is_near && known.reason(state).is_some_and(is_own)
}

/// A mistake that has a short reason: it allows one, or lets one go. Both positions must have been explained.
pub fn is_worth_practising<G: Described>(known: &Knowledge<G>, state: &G::State, mv: G::Move) -> bool {
    let finding = review::finding(known, state, mv);
    let lets_win_go = finding.judgement.is_marked() && has_short_win(known, state);
    let is_punished = finding.is_plain_mistake() && finding.judgement.after.verdict() == Some(Verdict::Loss);
    (lets_win_go || is_punished) && !review::better_moves(known, state, mv).is_empty()
}

/// Whether `tried` does better than the mistake `played`, and leaves the opponent no short win.
/// That is all that can be asked where the best move has no short reason of its own.
pub fn escapes<G: Described>(known: &Knowledge<G>, state: &G::State, played: G::Move, tried: G::Move) -> bool {
    let game = known.game();
    let next = game.play(state, tried);
    let score = |next: &G::State| known.judge(state, next).after.at_latest();
    let does_better = score(&next).is_none() || score(&next) > score(&game.play(state, played));
    let is_punished =
        known.reason(&next).is_some_and(|reason| reason.is_short() && reason.winner != game.to_move(state));
    does_better && !is_punished && !has_short_win(known, state)
}
