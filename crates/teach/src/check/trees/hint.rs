//! Names the bug: each known one is run on all the trees, and held against the program's answers.

use plytree_core::words::{counted, grouped};

use super::Case;
use super::convention::Convention;
use super::flawed::{self, Bug, Flaw};
use crate::check::mistake::Hint;
use crate::comparison::is_close;
use crate::{ALPHA_BETA, Agent, EXPECTIMINIMAX, Method};

/// A bug is still worth a guess if it leaves one answer unexplained for this many wrong ones.
const WRONG_PER_MISFIT: usize = 5;

const OF_PRUNING: [Bug; 14] = [
    Bug::NoUpdate,
    Bug::NoCuts,
    Bug::NoUpdateAtRoot,
    Bug::PassesOwnBoundOnly,
    Bug::OtherRuleForTies,
    Bug::ReversedTest,
    Bug::SwapsBounds,
    Bug::SwapsAndKeepsSigns,
    Bug::TestsOwnBound,
    Bug::HasOpponentsTest,
    Bug::OverwritesBound,
    Bug::ForgetsGivenBound,
    Bug::UpdatesOtherBound,
    Bug::LosesCuttingValue,
];
const OF_ANY_SEARCH: [Bug; 11] = [
    Bug::SkipsLast,
    Bug::BestBeginsAtZero,
    Bug::BestBeginsAtOne,
    Bug::BoundBeginsAtZero,
    Bug::SharesBounds,
    Bug::IgnoresToMove,
    Bug::KeepsSide,
    Bug::TakesWorst,
    Bug::ReturnsLast,
    Bug::KeepsChildsSign,
    Bug::KeepsLeafsSign,
];
const OF_CHANCE: [Bug; 7] = [
    Bug::Unweighted,
    Bug::Sums,
    Bug::DividesTwice,
    Bug::RoundsDown,
    Bug::ChanceIsMin,
    Bug::ChanceIsMax,
    Bug::ChanceTakesTurn,
];

pub(super) struct Cause {
    pub hint: Hint,
    /// The one that the program would have without its bug.
    pub convention: Convention,
}

/// A known bug, as it fits a program's answers.
struct Fit {
    flaw: Flaw,
    style: Convention,
    misfits: usize,
}

/// `convention` is the nearest of those that are allowed, and some of the cases are wrong by it.
pub(super) fn find(cases: &[Case], convention: Convention, allowed: &[Convention]) -> Cause {
    let wrong: Vec<&Case> = cases.iter().filter(|case| !convention.allows(case)).collect();
    let all = counted(&cases.len().to_string(), "answer");
    let explaining = |cause: String| Hint::shown_by(wrong.len(), format!("{cause} That explains all {all}."));
    if let Some(cause) = of_other_search(cases, allowed) {
        return Cause { hint: explaining(cause), convention };
    }
    if wrong.iter().all(|case| convention.allows_search(case)) {
        let flaw = Flaw { bug: Bug::TiesGoToLater, side: None };
        let takes_last_tie = |case: &Case| {
            let best = flawed::answer(&case.asked, flaw, convention.method, convention.prunes()).best;
            case.answer.best == best.map(|index| index + convention.first_move)
        };
        let otherwise = "Its values are right and its moves are not. Set the best move together with the best value, \
                         and only at the root.";
        let hint = if cases.iter().all(takes_last_tie) { explaining(cause(flaw)) } else { Hint::guess(otherwise) };
        return Cause { hint, convention };
    }
    let Some(Fit { flaw, style, misfits }) = nearest_flaw(cases, convention, wrong.len() / WRONG_PER_MISFIT) else {
        return Cause { hint: Hint::guess(of_pattern(&wrong, convention)), convention };
    };
    let hint = match misfits {
        0 => explaining(cause(flaw)),
        _ => Hint::guess(&format!("{} That explains all but {} of {all}.", cause(flaw), grouped(misfits))),
    };
    let Method { is_strict, is_right_to_left, is_fail_hard, .. } = style.method;
    let method = Method { is_strict, is_right_to_left, is_fail_hard: is_fail_hard && is_strict, ..allowed[0].method };
    let meant = Convention { method, ..style };
    Cause { hint, convention: if allowed.contains(&meant) { meant } else { convention } }
}

/// It is a right alpha-beta, and another search was asked for.
fn of_other_search(cases: &[Case], allowed: &[Convention]) -> Option<String> {
    if allowed[0].method.algorithm == &EXPECTIMINIMAX {
        return None;
    }
    let mut others = Convention::all(Method { algorithm: &ALPHA_BETA, ..Method::default() }, false).into_iter();
    let kept = others.find(|other| cases.iter().all(|case| other.allows(case)))?;
    Some(if allowed[0].prunes() {
        format!("It is a right alpha-beta of another convention: it {kept}.")
    } else {
        "It is a right alpha-beta, and minimax reads every leaf.".to_owned()
    })
}

/// Of equals, the first is the simplest.
fn nearest_flaw(cases: &[Case], convention: Convention, mut most_misfits: usize) -> Option<Fit> {
    let mut bugs = vec![Bug::StopsAfterOne];
    if convention.prunes() {
        bugs.extend(OF_PRUNING);
    } else if convention.method.algorithm == &EXPECTIMINIMAX {
        bugs.extend(OF_CHANCE);
    }
    bugs.extend(OF_ANY_SEARCH);
    let mut nearest = None;
    for bug in bugs {
        for side in [None, Some(Agent::Max), Some(Agent::Min)] {
            let flaw = Flaw { bug, side };
            for style in styles(convention) {
                let misfits = cases.iter().filter(|case| !predicts(flaw, style, case)).take(most_misfits + 1).count();
                if misfits == 0 {
                    return Some(Fit { flaw, style, misfits });
                } else if misfits <= most_misfits {
                    nearest = Some(Fit { flaw, style, misfits });
                    most_misfits = misfits - 1;
                }
            }
        }
    }
    nearest
}

/// A bug makes differences show that no right search has.
fn styles(convention: Convention) -> Vec<Convention> {
    let mut methods = vec![Method { algorithm: convention.method.algorithm, ..Method::default() }];
    let changes: [fn(Method) -> Method; 4] = [
        |method| Method { tests_first: true, ..method },
        |method| Method { is_strict: true, ..method },
        |method| Method { is_fail_hard: true, ..method },
        |method| Method { is_right_to_left: true, ..method },
    ];
    for change in changes.into_iter().filter(|_| convention.prunes()) {
        methods.extend(methods.clone().into_iter().map(change));
    }
    let for_each_side = |method| [false, true].map(|is_for_mover| Convention { method, is_for_mover, ..convention });
    methods.into_iter().flat_map(for_each_side).collect()
}

fn predicts(flaw: Flaw, style: Convention, case: &Case) -> bool {
    let predicted = flawed::answer(&case.asked, flaw, style.method, style.prunes());
    let leaves = case.answer.read.as_ref().zip(predicted.read);
    is_close(case.answer.value, style.as_given(&case.asked, predicted.value))
        && leaves.is_none_or(|(given, predicted)| style.are_same_leaves(given, &predicted))
}

fn of_pattern(wrong: &[&Case], convention: Convention) -> &'static str {
    let has_right_value = |case: &&Case| is_close(case.answer.value, convention.right_answer(&case.asked).value);
    let is_nearly_right = |case: &&Case| (case.answer.value - convention.right_answer(&case.asked).value).abs() < 0.06;
    let has_repeats = |case: &&Case| {
        let read = case.answer.read.as_deref().unwrap_or_default();
        (1..read.len()).any(|index| read[..index].contains(&read[index]))
    };
    if convention.prunes() && wrong.iter().any(has_repeats) {
        "It lists a leaf twice. Empty \"read\" before each tree. A scout search, which does search again, is no plain \
         alpha-beta: judge it with check --log."
    } else if wrong.iter().all(has_right_value) {
        "Its values are right, and the leaves that it reads are not. Look at how α and β are updated and passed down."
    } else if wrong.iter().all(is_nearly_right) {
        "Its values are rounded. Give all their digits."
    } else if wrong.iter().all(|case| case.asked.root == Agent::Min) {
        "It is wrong only with MIN at the root. Read \"to_move\"."
    } else {
        "No known bug fits. Follow its search by hand on the tree above, or have it write a log for check --log."
    }
}

fn cause(Flaw { bug, side }: Flaw) -> String {
    let by_side = |both: &'static str, max: &'static str, min: &'static str| match side {
        None => both,
        Some(Agent::Max) => max,
        Some(_) => min,
    };
    let at = by_side("", " at MAX nodes", " at MIN nodes");
    let bound = by_side("α or β", "α", "β");
    let update =
        by_side("MAX sets α = max(α, v), and MIN β = min(β, v)", "MAX sets α = max(α, v)", "MIN sets β = min(β, v)");
    let test = by_side("MAX cuts if v ≥ β, and MIN if v ≤ α", "MAX cuts if v ≥ β", "MIN cuts if v ≤ α");
    let start = by_side("MAX's begins at −∞, and MIN's at +∞", "MAX's begins at −∞", "MIN's begins at +∞");
    let negamax = "Negamax searches a child with −β for α, and −α for β";
    match bug {
        Bug::NoCuts | Bug::NoUpdate if side.is_none() => {
            "It makes no cuts. Either it has no test for a cut, or the window is not passed down, or a bound is never \
             updated, or in negamax α and β are not negated and swapped. A log of its search tells which."
                .to_owned()
        }
        Bug::NoCuts => format!("It makes no cuts{at}: the test is missing, or does not leave the loop. {test}."),
        Bug::NoUpdate => {
            let other = by_side("", "MIN", "MAX");
            format!(
                "It makes no cuts at {other} nodes: it never updates {bound}, or does not pass that down, or {other} \
                 has no test. After each child {update}."
            )
        }
        Bug::NoUpdateAtRoot => {
            "The loop at the root does not pass its window down: each move gets −∞ and +∞. Update α \
                                or β there too."
                .to_owned()
        }
        Bug::PassesOwnBoundOnly => {
            format!("Only half of the window is passed down{at}, so it misses deep cuts. Give each child both α and β.")
        }
        Bug::SwapsBounds => {
            format!(
                "α and β are swapped in the call{at}, or in negamax are negated but not swapped. Minimax passes them on in the same order. {negamax}."
            )
        }
        Bug::SwapsAndKeepsSigns => format!("α and β are swapped but not negated in the call. {negamax}."),
        Bug::ReversedTest => format!("Its test for a cut is reversed{at}. {test}."),
        Bug::TestsOwnBound => format!("Its test for a cut has α and β swapped{at}. {test}."),
        Bug::HasOpponentsTest => format!("It has the other player's test for a cut{at}. {test}."),
        Bug::OtherRuleForTies => {
            "It cuts on a tie for one player and not for the other. Use ≥ and ≤, or > and <.".to_owned()
        }
        Bug::BestBeginsAtOne => format!("Its best value starts at −1 or 1{at}, which is not far enough. {start}."),
        Bug::KeepsSide => format!("It does not change sides{at}. A child of MAX is MIN, and a child of MIN is MAX."),
        Bug::StopsAfterOne => format!(
            "It stops after the first child{at}. Its test for a cut is reversed or looks at the wrong bound, or a return \
             is inside the loop, or the root is called with α and β swapped. {test}."
        ),
        Bug::ReturnsBoundOnCut | Bug::ReturnsOwnBound => unreachable!("they are conventions"),
        Bug::BestBeginsAtZero => format!("Its best value starts at 0{at}. {start}."),
        Bug::BoundBeginsAtZero => {
            format!("{} at 0. Call the root with α = −∞ and β = +∞.", by_side("α and β start", "α starts", "β starts"))
        }
        Bug::OverwritesBound | Bug::ForgetsGivenBound => {
            format!("It overwrites {bound}, and so loses what it was given. After each child {update}.")
        }
        Bug::UpdatesOtherBound => format!("It updates the other player's bound{at}. After each child {update}."),
        Bug::SharesBounds => {
            "All its calls share one α and one β. Keep them in parameters, which a child cannot change.".to_owned()
        }
        Bug::SkipsLast => format!("It leaves out the last child{at}. See where its loop ends."),
        Bug::ReturnsLast => format!("It returns the last child's value{at}, and not the best so far."),
        Bug::LosesCuttingValue => {
            format!("It leaves the loop{at} before it keeps the value that cuts, or a cut returns the wrong bound.")
        }
        Bug::TakesWorst => format!("It takes the worst child{at}: max and min are swapped."),
        Bug::IgnoresToMove => "It always has MAX at the root. Read \"to_move\".".to_owned(),
        Bug::KeepsChildsSign => {
            "A child's value is not negated. Negamax takes the highest of −search(child).".to_owned()
        }
        Bug::KeepsLeafsSign => "A leaf's value is MAX's, and negamax must negate it where MIN is to move.".to_owned(),
        Bug::TiesGoToLater => {
            "It returns a bound as the best move. After a cut a tie proves nothing, so change the best \
                               move only for a better value: with >, and not ≥."
                .to_owned()
        }
        Bug::Unweighted => "A chance node takes the plain mean. Weigh each child by its \"probability\".".to_owned(),
        Bug::Sums => "A chance node adds up its children. Weigh each by its \"probability\".".to_owned(),
        Bug::DividesTwice => {
            "A chance node weighs its children, and then divides too. Their weighed sum is the average.".to_owned()
        }
        Bug::RoundsDown => "A chance node's average is rounded to a whole number. Keep it as a float.".to_owned(),
        Bug::ChanceIsMin => "A chance node takes its lowest child, as MIN does. It must average them.".to_owned(),
        Bug::ChanceIsMax => "A chance node takes its highest child, as MAX does. It must average them.".to_owned(),
        Bug::ChanceTakesTurn => "It changes sides below a chance node. Chance takes no turn, so its children have the \
                                 player who would have moved in its place."
            .to_owned(),
    }
}
