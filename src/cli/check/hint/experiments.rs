//! Bugs that are shown by asking again, in a way that would suit them.

use plytree_core::words::counted;
use plytree_games::catalog::Listed;

use super::{FEWEST_CONVINCING, Hint};
use crate::cli::check::candidate::Disguise;
use crate::cli::check::exam::{Case, Exam};
use crate::cli::check::layout::Layout;

/// Of the wrong answers, and as many of the right ones.
const MOST_ASKED_AGAIN: usize = 30;

pub(super) fn find<G: Listed>(exam: &mut Exam<G>, wrong: &[&Case<G>], right: &[&Case<G>]) -> Option<Hint> {
    let spread = |cases: &[&Case<G>]| -> Vec<G::State> {
        cases.iter().step_by(cases.len().div_ceil(MOST_ASKED_AGAIN).max(1)).map(|case| case.state.clone()).collect()
    };
    let states = [spread(wrong), spread(right)].concat();
    let has_gravity = Layout::of(&exam.game, &states[0]).grid().is_some_and(|grid| grid.has_gravity);
    let one_sided = "Its evaluation is one-sided, and it ignores \"root\". Its search values each leaf for the player at \
                     the root, but asked about a leaf alone, it takes \"to_move\" for that player. Evaluate for \
                     \"root\", and negate the value where \"to_move\" is the other player.";
    let upside_down = "It has the board upside down: the top row is first in \"board\", and it takes that for the \
                       bottom. Reverse the rows.";
    let experiments = [
        (Disguise::RootToMove { is_true_at_ends: true }, exam.standard.has_depth(), one_sided),
        (Disguise::RootToMove { is_true_at_ends: false }, exam.standard.has_depth(), one_sided),
        (Disguise::BottomRowFirst, has_gravity, upside_down),
    ];
    let (.., cause) =
        experiments.into_iter().find(|&(disguise, is_possible, _)| is_possible && exam.passes_in(disguise, &states))?;
    let tried = counted(&states.len().to_string(), "position");
    let text = format!("{cause} Asked in the way that it expects, it was right in all {tried} that were tried.");
    Some(if wrong.len() >= FEWEST_CONVINCING { Hint::certain(text) } else { Hint::guess(&text) })
}
