//! Looks for the cause of the wrong answers. Each hypothesis says what a program with one bug would answer, and is
//! held against all the answers, the right ones too.

mod bounds;
mod experiments;
mod guess;
mod hypothesis;
mod known_bugs;
mod misreading;
mod prediction;

use crate::check::Checked;
use plytree_core::Player;
use plytree_core::words::{counted, grouped};

use self::hypothesis::{Fit, Hypothesis};
use super::criteria::Perspective;
use super::grader::{Case, Grader};
use super::mistake::{FEWEST_CONVINCING, Hint};
use plytree_core::words::float;

/// A hypothesis is still worth a guess if it leaves one answer unexplained for this many wrong ones.
const WRONG_PER_MISFIT: usize = 10;
const NO_SEARCH: &str = "It goes wrong as a program does that tells no move from another. See that it searches, that \
                         its test finds a win, and that it keeps the best move.";

/// Some of the cases are wrong. They are in the order in which they were asked.
pub(super) fn find<G: Checked>(grader: &mut Grader<G>, cases: &[Case<G>]) -> Hint {
    // The small wrong ones refute a hypothesis soonest.
    let mut sorted: Vec<&Case<G>> = cases.iter().collect();
    sorted.sort_by_key(|case| (case.is_right, case.size));
    let (wrong, right) = sorted.split_at(sorted.partition_point(|case| !case.is_right));
    let is_convincing = wrong.len() >= FEWEST_CONVINCING;

    if is_convincing && let Some(constant) = of_one_value(cases) {
        return experiments::find(grader, wrong, right).unwrap_or(constant);
    }
    let nearest = match of_known_bug(grader, &sorted, wrong.len()) {
        Some(hint) if !hint.is_guess => return hint,
        guess => guess,
    };
    let no_search = if is_convincing { of_no_search(grader, &sorted) } else { None };
    let bound = bounds::find(grader, cases).map(Hint::guess);
    // An experiment may break the program, so it comes after all else that asks it.
    let experiment = experiments::find(grader, wrong, right);
    let found = experiment.or(no_search).or(bound).or(nearest);
    found.unwrap_or_else(|| Hint::guess(&guess::from_pattern(grader, wrong, &sorted)))
}

/// For a stub.
pub(super) fn of_one_value<G: Checked>(cases: &[Case<G>]) -> Option<Hint> {
    let value = cases.first()?.answer.value?;
    if cases.iter().any(|case| case.answer.value != Some(value)) {
        return None;
    }
    let all = counted(&cases.len().to_string(), "answer");
    Some(Hint::certain(format!("Its value is {} in all {all}, whatever the position.", float(value))))
}

/// For one that gives only moves, and takes the first, the last or any.
fn of_no_search<G: Checked>(grader: &mut Grader<G>, cases: &[&Case<G>]) -> Option<Hint> {
    if cases.iter().any(|case| case.answer.value.is_some()) {
        return None;
    }
    let mut hypothesis = Hypothesis::new(NO_SEARCH, |_, case: &Case<G>, _| Some(case.values.map(|_| 0.0)));
    let fit = hypothesis.fit(grader, cases, grader.criteria.perspective, 0);
    matches!(fit, Some(Fit::Predicts)).then(|| Hint::guess(NO_SEARCH))
}

/// The first bug that predicts the answers, or else a guess at the one that comes nearest.
fn of_known_bug<G: Checked>(grader: &mut Grader<G>, cases: &[&Case<G>], wrong: usize) -> Option<Hint> {
    let all = counted(&cases.len().to_string(), "answer");
    let wanted = grader.criteria.perspective;
    let mut perspectives = vec![wanted];
    perspectives.extend(Perspective::ALL.into_iter().filter(|&other| other != wanted));

    let mut most_misfits = wrong / WRONG_PER_MISFIT;
    let mut allowing = None;
    let mut nearest = None;
    // Each is dropped in turn, and its solver's table with it.
    for mut hypothesis in known_bugs::all(grader, cases) {
        for &perspective in &perspectives {
            let Some(fit) = hypothesis.fit(grader, cases, perspective, most_misfits) else { continue };
            let side = if perspective == wanted { String::new() } else { of_perspective(&grader.game, perspective) };
            let cause = format!("{} {side}", hypothesis.cause).trim().to_owned();
            let allowed = || Hint::guess(&format!("{cause} That fits every answer, but other causes could too."));
            match fit {
                Fit::Predicts if wrong < FEWEST_CONVINCING => return Some(allowed()),
                Fit::Predicts => return Some(Hint::certain(format!("{cause} That explains all {all}."))),
                Fit::Allows => {
                    allowing.get_or_insert_with(allowed);
                    most_misfits = 0;
                    break;
                }
                Fit::AllowsAllBut(_) if hypothesis.is_loose => {}
                Fit::AllowsAllBut(misfits) => {
                    let text = format!("{cause} That explains all but {} of {all}.", grouped(misfits));
                    nearest = Some(Hint::guess(&text));
                    most_misfits = misfits - 1;
                }
            }
        }
    }
    allowing.or(nearest)
}

fn of_perspective<G: Checked>(game: &G, perspective: Perspective) -> String {
    let [first, second] = game.players();
    match perspective {
        Perspective::Mover => "Its values are for the side to move: give --values mover.".to_owned(),
        Perspective::Opponent => "Its values have the sign of the side that is not to move: negate them.".to_owned(),
        Perspective::Always(Player::First) => format!(
            "Its values have the sign of the first player ({first}), whichever side is to move: give --values first."
        ),
        Perspective::Always(Player::Second) => format!(
            "Its values have the sign of the second player ({second}), whichever side is to move: give --values second."
        ),
    }
}
