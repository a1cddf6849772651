//! An evaluation that values finished games wrongly, so that a search cannot be held to it.

use super::Checked;
use plytree_core::Player;
use plytree_core::search::Verdict;

use super::answer::Answer;
use super::criteria::value_for;
use super::endings::{self, Misranking};
use super::grader::{Case, Grader};
use super::hint;
use super::minimax::Plan;
use super::mistake::{Hint, Mistake, Wanted};
use super::positions::wins_at_once;
use super::why::player_name;
use plytree_core::words::float;

const WRONG_SIGN: &str =
    "A finished game has the wrong sign. A value is for \"to_move\", unless --values names another player.";
const UNSEEN_END: &str =
    "It does not see that this game is over. Test for the end before the depth, and give a win more than any estimate.";
const SMALL_WIN: &str = "Its win is worth less than an estimate, or it does not see that this game is over. Give a win \
                         more than any estimate, and look at its test for the end.";

/// A finished game whose value does not rank with its result.
pub(super) fn find<G: Checked>(grader: &mut Grader<G>, cases: &[Case<G>], seed: u64) -> Option<Mistake> {
    let starts: Vec<&G::State> = cases.iter().map(|case| &case.state).collect();
    for state in endings::examples(&grader.game, &starts, seed) {
        for root in Player::BOTH {
            // The grader records each value among its endings.
            grader.value_for_mover(&state, root, 0)?;
        }
    }
    if let Some(misranking) = grader.endings.misranking() {
        return Some(misranked(grader, &misranking, cases));
    }
    cases.iter().find_map(|case| passed_over_win(grader, &case.state))
}

/// A value for `root` in `state`, as the program gives it.
fn as_given<G: Checked>(grader: &Grader<G>, state: &G::State, root: Player, value: f64) -> f64 {
    if grader.questioner.gives_roots_values() {
        return value;
    }
    let mover = grader.game.to_move(state);
    grader.criteria.perspective.convert(value_for(mover, value, root), mover)
}

/// Any value that is better for `root` than `limit`, or any that is worse.
fn beyond<G: Checked>(grader: &Grader<G>, state: &G::State, root: Player, limit: f64, is_better: bool) -> Wanted {
    let limit = as_given(grader, state, root, limit);
    let is_better_higher = as_given(grader, state, root, 1.0) > 0.0;
    if is_better == is_better_higher { Wanted::Above(limit) } else { Wanted::Below(limit) }
}

fn result_name(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Win => "win",
        Verdict::Draw => "draw",
        Verdict::Loss => "loss",
    }
}

fn misranked<G: Checked>(grader: &Grader<G>, misranking: &Misranking<G>, cases: &[Case<G>]) -> Mistake {
    let game = &grader.game;
    // A draw is seldom the one that is wrong.
    let shows_better = misranking.better.verdict != Verdict::Draw;
    let shown = if shows_better { misranking.better } else { misranking.worse };
    let other = if shows_better { misranking.worse } else { misranking.better };
    let why = format!(
        "With \"root\" as {}, it makes this {} worth {} to {}, and the {} {} worth {}. A finished game must be \
         valued win above draw above loss, or its search cannot be checked.",
        game.players()[shown.root.index()],
        result_name(shown.verdict),
        float(shown.value),
        player_name(game, shown.root),
        result_name(other.verdict),
        game.write_position(&other.state),
        float(other.value),
    );
    let cause = if misranking.is_reversed { WRONG_SIGN } else { UNSEEN_END };
    let hint = hint::of_one_value(cases).unwrap_or_else(|| Hint::guess(cause));
    let got = Answer { mv: None, value: Some(as_given(grader, &shown.state, shown.root, shown.value)) };
    let wanted = beyond(grader, &shown.state, shown.root, other.value, shows_better);
    Mistake::new(game, &shown.state, got, wanted, why, hint)
}

/// A win in one that the program's own values put below a move that does not win.
fn passed_over_win<G: Checked>(grader: &mut Grader<G>, state: &G::State) -> Option<Mistake> {
    let win = grader.game.moves(state).into_iter().find(|&mv| wins_at_once(&grader.game, state, mv))?;
    let values = grader.search(state, 1, Plan::right(grader.criteria.perspective))?;
    let game = &grader.game;
    if grader.criteria.right_moves(&values).any(|mv| wins_at_once(game, state, mv)) {
        return None;
    }

    let root = game.to_move(state);
    let won = game.play(state, win);
    let value_of_win = values.of(win)?;
    let why = format!(
        "It makes this win worth {} to {}, and a move that does not win worth {}. So in {} its own values pass over \
         the win in one at {}.",
        float(value_of_win),
        player_name(game, root),
        float(values.best()),
        game.write_position(state),
        game.write_move(win),
    );
    let got = Answer { mv: None, value: Some(as_given(grader, &won, root, value_of_win)) };
    let wanted = beyond(grader, &won, root, values.best(), true);
    Some(Mistake::new(game, &won, got, wanted, why, Hint::guess(SMALL_WIN)))
}
