//! A theory that makes many moves look alike allows almost any answers. So it must also say which of them go wrong.

use plytree_games::catalog::Listed;

use super::FEWEST_CONVINCING;
use crate::cli::check::exam::{Case, Exam};
use crate::cli::check::move_order::{Order, Orders};
use crate::cli::check::standard::{Goal, Standard, Worths};

/// A way of breaking ties may misjudge one answer for this many wrong ones.
const WRONG_PER_SURPRISE: usize = 10;
const STANDARD_DEVIATIONS: f64 = 3.0;

/// `beliefs` has what each case's moves seem to be worth under the theory, and `aim` is how the program chooses by them.
pub(super) fn holds<G: Listed>(exam: &Exam<G>, cases: &[&Case<G>], beliefs: &[Worths<G::Move>], aim: Standard) -> bool {
    // A theory allows one value only, so that it has foretold each of these.
    if cases.iter().filter(|case| exam.has_wrong_value(case)).count() >= FEWEST_CONVINCING {
        return true;
    }
    let hurried = Standard { goal: if aim.has_depth() { aim.goal } else { Goal::Fastest }, ..aim };
    [aim, hurried].into_iter().any(|aim| {
        let choices: Vec<Vec<G::Move>> = beliefs.iter().map(|worths| aim.moves(worths).collect()).collect();
        Order::ALL.into_iter().any(|order| holds_in_order(exam, cases, &choices, order))
            || holds_at_random(exam, cases, &choices)
    })
}

fn would_be_wrong<G: Listed>(exam: &Exam<G>, case: &Case<G>, mv: G::Move) -> bool {
    exam.has_wrong_value(case)
        || (case.answer.mv.is_some() && exam.standard.moves(&case.worths).all(|right| right != mv))
}

/// For a program that takes the first of the moves that seem best.
fn holds_in_order<G: Listed>(exam: &Exam<G>, cases: &[&Case<G>], choices: &[Vec<G::Move>], order: Order) -> bool {
    let mut orders = Orders::new(&exam.game, &cases[0].state);
    let is_surprise = |(case, moves): &(&&Case<G>, &Vec<G::Move>)| {
        let first = moves[orders.arrange(order, moves)[0]];
        would_be_wrong(exam, case, first) == case.is_right
    };
    let wrong = cases.iter().filter(|case| !case.is_right).count();
    cases.iter().zip(choices).filter(is_surprise).count() <= wrong / WRONG_PER_SURPRISE
}

/// For one that takes any of them.
fn holds_at_random<G: Listed>(exam: &Exam<G>, cases: &[&Case<G>], choices: &[Vec<G::Move>]) -> bool {
    let (mut excess, mut variance) = (0.0, 0.0);
    for (case, moves) in cases.iter().zip(choices) {
        let chance = moves.iter().filter(|&&mv| would_be_wrong(exam, case, mv)).count() as f64 / moves.len() as f64;
        excess += f64::from(u8::from(!case.is_right)) - chance;
        variance += chance * (1.0 - chance);
    }
    excess.abs() <= STANDARD_DEVIATIONS * f64::sqrt(variance)
}
