//! Looks for the cause of the wrong answers. Each theory says what a program with one bug would answer, and is held
//! against all the answers, the right ones too.

mod guess;
mod misreading;
mod theories;
mod variant;

use super::answer::Answer;
use super::exam::{Case, Exam};
use super::report::number;
use super::standard::{Goal, Standard, Viewpoint, Worths};
use crate::Player;
use crate::catalog::Listed;
use crate::words::{counted, grouped};
use misreading::Misreading;

/// With fewer wrong answers, a theory may fit them by chance.
const FEWEST_CONVINCING: usize = 3;
/// A theory is still worth a guess if it leaves one answer unexplained for this many wrong ones.
const WRONG_PER_MISFIT: usize = 10;

pub(super) struct Hint {
    pub text: String,
    pub is_guess: bool,
}

/// What each move would seem to be worth to a program with the bug, if that can be worked out.
type Model<G> = Box<dyn FnMut(&mut Exam<G>, &Case<G>, Viewpoint) -> Option<Worths<<G as crate::Game>::Move>>>;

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

    /// How many answers it does not explain, unless that is more than `most`.
    fn misfits(&mut self, exam: &mut Exam<G>, cases: &[&Case<G>], viewpoint: Viewpoint, most: usize) -> Option<usize> {
        let standard = Standard { goal: self.goal.unwrap_or(exam.standard.goal), viewpoint };
        let is_misfit = |case: &&&Case<G>| {
            let meant = |written| self.misreading.and_then(|it| it.meant(&exam.game, &case.state, written));
            let mv = case.answer.mv.as_ref().map(|written| meant(written).unwrap_or_else(|| written.clone()));
            let (answer, worths) = (Answer { mv, ..case.answer }, (self.model)(exam, case, viewpoint));
            !worths.is_some_and(|worths| exam.allows(standard, &case.state, &answer, &worths))
        };
        Some(cases.iter().filter(is_misfit).take(most + 1).count()).filter(|&misfits| misfits <= most)
    }
}

/// Some of the cases are wrong.
pub(super) fn find<G: Listed>(exam: &mut Exam<G>, cases: &[Case<G>]) -> Hint {
    // The small wrong ones refute a theory soonest.
    let mut cases: Vec<&Case<G>> = cases.iter().collect();
    cases.sort_by_key(|case| (case.is_right, case.size));
    let wrong = cases.iter().filter(|case| !case.is_right).count();
    let (wanted, all) = (exam.standard.viewpoint, counted(&cases.len().to_string(), "answer"));
    if let Some(value) = cases[0].answer.value.filter(|_| wrong >= FEWEST_CONVINCING)
        && cases.iter().all(|case| case.answer.value == Some(value))
    {
        return Hint {
            text: format!("Its value is {} in all {all}, whatever the position.", number(value)),
            is_guess: false,
        };
    }
    let (mut most, mut nearest) = (wrong / WRONG_PER_MISFIT, None);
    let mut theories = theories::all(exam, &cases);
    for theory in &mut theories {
        for viewpoint in std::iter::once(wanted).chain(Viewpoint::ALL.into_iter().filter(|&other| other != wanted)) {
            let Some(misfits) = theory.misfits(exam, &cases, viewpoint, most) else { continue };
            let side = if viewpoint == wanted { String::new() } else { of_viewpoint(&exam.game, viewpoint) };
            let cause = format!("{} {side}", theory.cause).trim().to_owned();
            if misfits == 0 && wrong >= FEWEST_CONVINCING && !theory.is_loose {
                return Hint { text: format!("{cause} That explains all {all}."), is_guess: false };
            } else if misfits == 0 {
                return Hint::guess(&format!("{cause} That fits every answer, but other causes could too."));
            } else if !theory.is_loose {
                nearest = Some(format!("{cause} That explains all but {} of {all}.", grouped(misfits)));
                most = misfits - 1;
            }
        }
    }
    Hint::guess(&nearest.unwrap_or_else(|| guess::from_pattern(exam, &cases[..wrong], &cases)))
}

impl Hint {
    fn guess(cause: &str) -> Hint {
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
