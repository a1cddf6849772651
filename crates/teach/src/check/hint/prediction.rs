//! A hypothesis that makes many moves look alike allows almost any answers. So it must also say which of them go wrong.

use crate::check::Checked;

use crate::check::criteria::{Criteria, MoveValues};
use crate::check::grader::{Case, Grader};
use crate::check::mistake::FEWEST_CONVINCING;
use crate::check::move_order::{MoveSorter, Order};
use crate::check::request::Goal;

/// A way of breaking ties may misjudge one answer for this many wrong ones.
const WRONG_PER_SURPRISE: usize = 10;
const STANDARD_DEVIATIONS: f64 = 3.0;

/// `beliefs` has the values that each case's moves seem to have, and `aim` is how the program chooses by them.
pub(super) fn holds<G: Checked>(
    grader: &Grader<G>,
    cases: &[&Case<G>],
    beliefs: &[MoveValues<G::Move>],
    aim: Criteria,
) -> bool {
    // A hypothesis allows one value only, so that it has predicted each of these.
    if cases.iter().filter(|case| grader.has_wrong_value(case)).count() >= FEWEST_CONVINCING {
        return true;
    }
    // Of the moves that keep the result, a program may still take the fastest.
    let hurried = if aim.has_depth() { aim } else { Criteria { goal: Goal::Fastest, ..aim } };
    [aim, hurried].into_iter().any(|aim| {
        let choices: Vec<Vec<G::Move>> = beliefs.iter().map(|believed| aim.right_moves(believed).collect()).collect();
        Order::ALL.into_iter().any(|order| holds_in_order(grader, cases, &choices, order))
            || holds_at_random(grader, cases, &choices)
    })
}

fn would_be_wrong<G: Checked>(grader: &Grader<G>, case: &Case<G>, mv: G::Move) -> bool {
    grader.has_wrong_value(case) || (case.answer.mv.is_some() && !grader.criteria.allows_move(mv, &case.values))
}

/// For a program that takes the first of the moves that seem best.
fn holds_in_order<G: Checked>(grader: &Grader<G>, cases: &[&Case<G>], choices: &[Vec<G::Move>], order: Order) -> bool {
    let mut sorter = MoveSorter::new(&grader.game, &cases[0].state);
    let mut surprises = 0;
    for (case, moves) in cases.iter().zip(choices) {
        let would_be_right = !would_be_wrong(grader, case, sorter.first(order, moves));
        if would_be_right != case.is_right {
            surprises += 1;
        }
    }
    let wrong = cases.iter().filter(|case| !case.is_right).count();
    surprises <= wrong / WRONG_PER_SURPRISE
}

/// For one that takes any of them.
fn holds_at_random<G: Checked>(grader: &Grader<G>, cases: &[&Case<G>], choices: &[Vec<G::Move>]) -> bool {
    // How many more went wrong than would be expected.
    let mut excess = 0.0;
    let mut variance = 0.0;
    for (case, moves) in cases.iter().zip(choices) {
        let wrong_moves = moves.iter().filter(|&&mv| would_be_wrong(grader, case, mv)).count();
        let chance = wrong_moves as f64 / moves.len() as f64;
        let happened = if case.is_right { 0.0 } else { 1.0 };
        excess += happened - chance;
        variance += chance * (1.0 - chance);
    }
    f64::abs(excess) <= STANDARD_DEVIATIONS * f64::sqrt(variance)
}
