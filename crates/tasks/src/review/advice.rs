//! What a review makes of what is known. The window's searches and a [`Review`](super::Review) both feed these rules.

use plytree_core::Game;
use plytree_core::search::{Score, Value, Verdict};
use plytree_games::describe::Described;

use super::{Cause, Finding, Judgement, LINE_PLIES, Why, prizes, why};
use crate::knowledge::Knowledge;
use crate::reason::outlasts;

/// What the move from `state` to `next` did, as far as the searches and the rules can tell.
pub fn judge<G: Described>(known: &Knowledge<G>, state: &G::State, next: &G::State) -> Judgement {
    let judgement = known.judge(state, next);
    let is_lost_by_limits = judgement.before.verdict() == Some(Verdict::Loss) && !judgement.can_be_bettered();
    let best = known.best_moves(state).and_then(|best| best.first());
    let distance = judgement.after.at_latest().and_then(Score::plies).filter(|_| is_lost_by_limits);
    let is_outlasted = best.zip(distance).is_some_and(|(&best, plies)| outlasts(known.game(), state, best, plies));
    Judgement { is_outlasted, ..judgement }
}

/// The same, or `None` while a search may still change it.
pub fn settled_judgement<G: Described>(known: &Knowledge<G>, state: &G::State, next: &G::State) -> Option<Judgement> {
    let is_settled = |state: &G::State| known.is_proven(state) || known.is_analysed(state);
    (is_settled(state) && is_settled(next)).then(|| judge(known, state, next))
}

/// What to play in place of `mv`: the best moves if it is not among them, or a guess if it is marked.
pub fn better_moves<G: Described>(known: &Knowledge<G>, state: &G::State, mv: G::Move) -> Vec<G::Move> {
    let next = known.game().play(state, mv);
    let Some(judgement) = settled_judgement(known, state, &next) else { return Vec::new() };
    let best = known.best_moves(state).unwrap_or_default();
    let others = match known.guess(state) {
        Some(guess) if judgement.is_marked() => vec![guess],
        _ if judgement.is_outlasted => best[..1].to_vec(),
        _ if judgement.can_be_bettered() => best.to_vec(),
        _ => Vec::new(),
    };
    if others.contains(&mv) { Vec::new() } else { others }
}

/// What a move did, in one sentence.
pub fn explain<G: Described>(known: &Knowledge<G>, state: &G::State, mv: G::Move) -> Why<G> {
    let game = known.game();
    let next = game.play(state, mv);
    let judgement = known.judge(state, &next);
    let line = best_line(known, next, judgement.after).moves;
    let better = better_moves(known, state, mv).first().copied();
    let of_prize = prizes::why(game, state, mv, better, line.first().copied());
    of_prize.unwrap_or_else(|| why(game, state, mv, judgement, &line))
}

/// What is known so far of a move.
pub fn finding<G: Described>(known: &Knowledge<G>, state: &G::State, mv: G::Move) -> Finding {
    let game = known.game();
    let next = game.play(state, mv);
    let judgement = settled_judgement(known, state, &next).unwrap_or(Judgement::UNKNOWN);
    let may_give_prize = game.has_margins() && judgement.is_mistake();
    let cause = if may_give_prize { explain(known, state, mv).cause } else { Cause::Value };
    Finding::of(game, [state, &next], judgement, cause, known.reason(&next))
}

/// A little more of best play than a sentence names, as far as it is known.
pub(super) struct BestLine<G: Game> {
    pub moves: Vec<G::Move>,
    /// The position whose analysis would make it longer.
    pub open_end: Option<G::State>,
}

/// After an exact `value` the line is called perfect, so it ends where that is not proven.
pub(super) fn best_line<G: Game>(known: &Knowledge<G>, mut state: G::State, value: Value) -> BestLine<G> {
    let game = known.game();
    let exact_score = |state: &G::State| known.value(state).and_then(Value::score);
    let mut moves = Vec::new();
    while moves.len() <= LINE_PLIES && game.outcome(&state).is_none() {
        let Some(best) = known.best_moves(&state) else { return BestLine { moves, open_end: Some(state) } };
        let Some(&mv) = best.first() else { break };
        let next = game.play(&state, mv);
        if value.score().is_some() {
            let Some(score) = exact_score(&state) else { break };
            // A loss that has only a limit may come sooner than another move's.
            if score.verdict() == Verdict::Loss && exact_score(&next).is_none() {
                return BestLine { moves, open_end: (!known.is_analysed(&next)).then_some(next) };
            }
        }
        moves.push(mv);
        state = next;
    }
    BestLine { moves, open_end: None }
}
