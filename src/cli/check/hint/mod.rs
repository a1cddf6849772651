//! Looks for the cause of the wrong answers. Each theory says what a program with one bug would answer, and is held
//! against all the answers, the right ones too.

mod bounds;
mod experiments;
mod guess;
mod misplayed;
mod misreading;
mod prediction;
mod theories;

use misreading::Misreading;
use plytree_core::Player;
use plytree_core::words::{counted, grouped};
use plytree_games::catalog::Listed;

use super::answer::Answer;
use super::exam::{Case, Exam};
use super::report::number;
use super::standard::{Goal, Standard, Viewpoint, Worths};
use crate::cli::output::is_interrupted;

/// With fewer wrong answers, a theory may fit them by chance.
const FEWEST_CONVINCING: usize = 3;
/// A theory is still worth a guess if it leaves one answer unexplained for this many wrong ones.
const WRONG_PER_MISFIT: usize = 10;

pub(super) struct Hint {
    pub text: String,
    pub is_guess: bool,
}

/// What each move would seem to be worth to a program with the bug, if that can be worked out.
type Model<G> = Box<dyn FnMut(&mut Exam<G>, &Case<G>, Viewpoint) -> Option<Worths<<G as plytree_core::Game>::Move>>>;

struct Theory<G: Listed> {
    cause: String,
    model: Model<G>,
    misreading: Option<Misreading>,
    /// What the program aims at, if not at what is wanted.
    goal: Option<Goal>,
    /// It allows so many answers that other bugs would fit it too.
    is_loose: bool,
}

impl<G: Listed> Theory<G> {
    fn new(
        cause: impl Into<String>,
        model: impl FnMut(&mut Exam<G>, &Case<G>, Viewpoint) -> Option<Worths<G::Move>> + 'static,
    ) -> Self {
        Theory { cause: cause.into(), model: Box::new(model), misreading: None, goal: None, is_loose: false }
    }

    fn aim(&self, exam: &Exam<G>, viewpoint: Viewpoint) -> Standard {
        Standard { goal: self.goal.unwrap_or(exam.standard.goal), viewpoint }
    }

    /// `None` if it leaves more than `most` answers unexplained.
    fn fit(&mut self, exam: &mut Exam<G>, cases: &[&Case<G>], viewpoint: Viewpoint, most: usize) -> Option<Fit> {
        let aim = self.aim(exam, viewpoint);
        let (mut beliefs, mut misfits) = (Vec::new(), 0);
        for case in cases {
            let meant = |written| self.misreading.and_then(|it| it.meant(&exam.game, &case.state, written));
            let mv = case.answer.mv.as_ref().map(|written| meant(written).unwrap_or_else(|| written.clone()));
            let answer = Answer { mv, ..case.answer };
            match (self.model)(exam, case, viewpoint).filter(|worths| exam.allows(aim, &case.state, &answer, worths)) {
                Some(worths) => beliefs.push(worths),
                None => misfits += 1,
            }
            if misfits > most || is_interrupted() {
                return None;
            }
        }
        Some(match misfits {
            // A misreading makes no move look like another.
            0 if !self.is_loose && (self.misreading.is_some() || prediction::holds(exam, cases, &beliefs, aim)) => {
                Fit::Foretells
            }
            0 => Fit::Allows,
            _ => Fit::AllowsAllBut(misfits),
        })
    }
}

/// How well a theory goes with the answers.
enum Fit {
    Foretells,
    Allows,
    AllowsAllBut(usize),
}

/// Some of the cases are wrong. They are in the order in which they were asked.
pub(super) fn find<G: Listed>(exam: &mut Exam<G>, cases: &[Case<G>]) -> Hint {
    // The small wrong ones refute a theory soonest.
    let mut sorted: Vec<&Case<G>> = cases.iter().collect();
    sorted.sort_by_key(|case| (case.is_right, case.size));
    let (wrong, right) = sorted.split_at(sorted.partition_point(|case| !case.is_right));
    if let Some(constant) = of_one_value(cases).filter(|_| wrong.len() >= FEWEST_CONVINCING) {
        return experiments::find(exam, wrong, right).unwrap_or(constant);
    }
    let nearest = match by_theory(exam, &sorted, wrong.len()) {
        Some(Explanation::Foretold(hint)) => return hint,
        Some(Explanation::Possible(hint)) => Some(hint),
        None => None,
    };
    let idle = if wrong.len() >= FEWEST_CONVINCING { of_no_search(exam, &sorted) } else { None };
    // An experiment may break the program, so it comes after all else that asks it.
    let bound = bounds::find(exam, cases).map(Hint::guess);
    let found = experiments::find(exam, wrong, right).or(idle).or(bound).or(nearest);
    found.unwrap_or_else(|| Hint::guess(&guess::from_pattern(exam, wrong, &sorted)))
}

/// For a stub.
pub(super) fn of_one_value<G: Listed>(cases: &[Case<G>]) -> Option<Hint> {
    let value = cases.first()?.answer.value?;
    let all = counted(&cases.len().to_string(), "answer");
    let text = format!("Its value is {} in all {all}, whatever the position.", number(value));
    cases.iter().all(|case| case.answer.value == Some(value)).then(|| Hint::certain(text))
}

/// For one that gives only moves, and takes the first, the last or any.
fn of_no_search<G: Listed>(exam: &mut Exam<G>, cases: &[&Case<G>]) -> Option<Hint> {
    let cause = "It goes wrong as a program does that tells no move from another. See that it searches, that its test \
                 finds a win, and that it keeps the best move.";
    if cases.iter().any(|case| case.answer.value.is_some()) {
        return None;
    }
    let mut theory = Theory::new(cause, |_, case: &Case<G>, _| Some(case.worths.map(|_| 0.0)));
    let fit = theory.fit(exam, cases, exam.standard.viewpoint, 0);
    matches!(fit, Some(Fit::Foretells)).then(|| Hint::guess(cause))
}

enum Explanation {
    Foretold(Hint),
    Possible(Hint),
}

fn by_theory<G: Listed>(exam: &mut Exam<G>, cases: &[&Case<G>], wrong: usize) -> Option<Explanation> {
    let (wanted, all) = (exam.standard.viewpoint, counted(&cases.len().to_string(), "answer"));
    let (mut most, mut allowing, mut nearest) = (wrong / WRONG_PER_MISFIT, None, None);
    // Each is dropped in turn, and its solver's table with it.
    for mut theory in theories::all(exam, cases) {
        for viewpoint in std::iter::once(wanted).chain(Viewpoint::ALL.into_iter().filter(|&other| other != wanted)) {
            let Some(fit) = theory.fit(exam, cases, viewpoint, most) else { continue };
            let side = if viewpoint == wanted { String::new() } else { of_viewpoint(&exam.game, viewpoint) };
            let cause = format!("{} {side}", theory.cause).trim().to_owned();
            let allowed = || Hint::guess(&format!("{cause} That fits every answer, but other causes could too."));
            match fit {
                Fit::Foretells if wrong < FEWEST_CONVINCING => return Some(Explanation::Possible(allowed())),
                Fit::Foretells => {
                    return Some(Explanation::Foretold(Hint::certain(format!("{cause} That explains all {all}."))));
                }
                Fit::Allows => {
                    allowing.get_or_insert_with(allowed);
                    most = 0;
                    break;
                }
                Fit::AllowsAllBut(_) if theory.is_loose => {}
                Fit::AllowsAllBut(misfits) => {
                    nearest =
                        Some(Hint::guess(&format!("{cause} That explains all but {} of {all}.", grouped(misfits))));
                    most = misfits - 1;
                }
            }
        }
    }
    allowing.or(nearest).map(Explanation::Possible)
}

impl Hint {
    fn certain(text: String) -> Hint {
        Hint { text, is_guess: false }
    }

    pub fn guess(cause: &str) -> Hint {
        Hint { text: format!("This is a guess. {cause}"), is_guess: true }
    }
}

fn of_viewpoint<G: Listed>(game: &G, viewpoint: Viewpoint) -> String {
    let [first, second] = game.players();
    match viewpoint {
        Viewpoint::Mover => "Its values are for the side to move: leave out --values first.".to_owned(),
        Viewpoint::Waiter => "Its values have the sign of the side that is not to move: negate them.".to_owned(),
        Viewpoint::Always(Player::First) => {
            format!(
                "Its values have the sign of the first player ({first}), whichever side is to move: give --values first."
            )
        }
        Viewpoint::Always(Player::Second) => format!(
            "Its values have the sign of the second player ({second}), whichever side is to move: negate them, and \
             give --values first."
        ),
    }
}
