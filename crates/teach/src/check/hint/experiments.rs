//! Bugs that are shown by asking again, in a way that would suit them.

use crate::check::Checked;
use plytree_core::words::counted;

use crate::check::board::Grid;
use crate::check::grader::{Case, Grader};
use crate::check::mistake::Hint;
use crate::check::positions::spread;
use crate::check::questioner::Experiment;

/// Of the wrong answers, and as many of the right ones.
const MOST_ASKED_AGAIN: usize = 30;

pub(super) fn find<G: Checked>(grader: &mut Grader<G>, wrong: &[&Case<G>], right: &[&Case<G>]) -> Option<Hint> {
    let cases = spread(wrong, MOST_ASKED_AGAIN).chain(spread(right, MOST_ASKED_AGAIN));
    let states: Vec<G::State> = cases.map(|case| case.state.clone()).collect();

    let mut experiments = Vec::new();
    if grader.criteria.has_depth() && !grader.game.lends_evaluation() {
        experiments.push(Experiment::RootToMove { is_true_at_ends: true });
        experiments.push(Experiment::RootToMove { is_true_at_ends: false });
    }
    if Grid::of(&grader.game, &states[0]).is_some_and(|grid| grid.has_gravity) {
        experiments.push(Experiment::BottomRowFirst);
    }
    let passed = experiments.into_iter().find(|&experiment| grader.passes(experiment, &states))?;

    let tried = counted(&states.len().to_string(), "position");
    let text =
        format!("{} Asked in the way that it expects, it was right in all {tried} that were tried.", cause(passed));
    Some(Hint::shown_by(wrong.len(), text))
}

fn cause(passed: Experiment) -> &'static str {
    match passed {
        Experiment::RootToMove { .. } => {
            "Its evaluation is one-sided: a leaf that is asked alone is valued otherwise than in its search. If its \
             values are for \"root\", give --values root. Otherwise evaluate for \"root\", and negate the value where \
             \"to_move\" is the other player."
        }
        Experiment::BottomRowFirst => {
            "It has the board upside down: the top row is first in \"board\", and it takes that for the bottom. \
             Reverse the rows, or give --bottom-up."
        }
    }
}
