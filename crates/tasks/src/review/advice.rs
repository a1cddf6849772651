//! What a review makes of what is known. The window's searches and a [`Review`](super::Review) both feed these rules.

use plytree_core::Game;
use plytree_core::search::{Value, Verdict};
use plytree_games::describe::Described;

use super::{Judgement, LINE_PLIES, Why, prizes, why};
use crate::knowledge::Knowledge;

/// A win that is further away seldom has a reason that a board can show.
const FARTHEST_IN_SIGHT: u32 = 21;

/// What the move from `state` to `next` did. `None` while a search may still change it.
pub fn settled_judgement<G: Game>(known: &Knowledge<G>, state: &G::State, next: &G::State) -> Option<Judgement> {
    let is_settled = |state: &G::State| known.is_proven(state) || known.is_analysed(state);
    (is_settled(state) && is_settled(next)).then(|| known.judge(state, next))
}

/// What to play in place of `mv`: the best moves if it is not among them, or a guess if it is marked.
pub fn better_moves<G: Game>(known: &Knowledge<G>, state: &G::State, mv: G::Move) -> Vec<G::Move> {
    let next = known.game().play(state, mv);
    let Some(judgement) = settled_judgement(known, state, &next) else { return Vec::new() };
    let others = match known.guess(state) {
        Some(guess) if judgement.is_marked() => vec![guess],
        _ if judgement.can_be_bettered() => known.best_moves(state).unwrap_or_default().to_vec(),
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

/// The index of the move that gave up the most of a margin, by proof or by estimate.
fn costliest<G: Game>(known: &Knowledge<G>, states: &[G::State]) -> Option<usize> {
    let loss = |pair: &[G::State]| {
        let judgement = settled_judgement(known, &pair[0], &pair[1])?;
        let guessed = judgement.estimates.filter(|_| judgement.is_doubtful() && known.game().has_margins());
        judgement.loss().or(guessed.map(|[before, after]| before.number() - after.number())).filter(|&loss| loss > 0)
    };
    states.windows(2).enumerate().filter_map(|(index, pair)| Some((loss(pair)?, index))).max().map(|(_, index)| index)
}

/// The index of the last move that changed the result. If its loss is out of sight, of the last that brought it nearer.
/// `states` are the positions of a game, from its start.
pub fn deciding_move<G: Game>(known: &Knowledge<G>, states: &[G::State]) -> Option<usize> {
    let last = |test: fn(Judgement) -> bool| {
        states.windows(2).rposition(|pair| settled_judgement(known, &pair[0], &pair[1]).is_some_and(test))
    };
    let Some(decisive) = last(|judgement| judgement.is_turning_point() || judgement.is_suspect()) else {
        return costliest(known, states).or_else(|| last(Judgement::is_doubtful));
    };
    let distance = known.value(&states[decisive + 1]).and_then(Value::plies);
    if distance > Some(FARTHEST_IN_SIGHT) { last(Judgement::hastens_loss).max(Some(decisive)) } else { Some(decisive) }
}
