//! Whether a search that takes a bound for a value goes wrong where the program does, and in the same way.

use plytree_games::catalog::Listed;

use crate::cli::check::exam::{Case, Exam};
use crate::cli::check::flawed_search::{Choice, Flaw, FlawedSearch, Style};
use crate::cli::check::protocol::read_move;
use crate::cli::check::standard::{Goal, Worths};
use crate::cli::check::unfolded::Unfolded;

/// Of the answers that either gets wrong, the part that they must share. Their orders of moves may differ a little.
const LEAST_SHARED_BY_TABLES: f64 = 0.6;
/// Many bugs end in the last of the moves, so this one must fit closely.
const LEAST_SHARED_BY_TIES: f64 = 0.9;

/// `cases` are in the order in which they were asked.
pub(super) fn find<G: Listed>(exam: &mut Exam<G>, cases: &[Case<G>]) -> Option<&'static str> {
    let depth = if let Goal::Depth(depth) = exam.standard.goal { Some(depth) } else { None };
    let mut tree = Unfolded::new(&exam.game, &cases[0].state, depth);
    let mut evaluate = |leaf: &G::State, root, depth| exam.value_for_mover(leaf, root, depth);
    let nodes: Vec<usize> = cases.iter().map_while(|case| tree.add(&case.state, &mut evaluate)).collect();
    let mut search = FlawedSearch::new(&tree);
    let mut shared = |style: Style, keeps_table: bool| {
        let (mut by_both, mut by_either) = (0u32, 0u32);
        search.forget();
        for (case, &node) in cases.iter().zip(&nodes) {
            if !keeps_table {
                search.forget();
            }
            let Some(choice) = search.choose(style, node) else { continue };
            by_both += u32::from(!case.is_right && is_alike(exam, case, &choice));
            by_either += u32::from(!case.is_right || is_wrong(exam, case, &choice));
        }
        f64::from(by_both) / f64::from(by_either.max(1))
    };
    let (ties, tables): (Vec<Style>, Vec<Style>) =
        Style::all().into_iter().partition(|style| style.flaw == Flaw::TakesTies);
    if ties.into_iter().any(|style| shared(style, false) >= LEAST_SHARED_BY_TIES) {
        return Some(
            "It goes wrong where a search does that takes a bound for a value at the root. After a cut, a worse move \
             can seem to tie with the best: take a later move only if it is strictly better.",
        );
    }
    tables.into_iter().any(|style| shared(style, false).max(shared(style, true)) >= LEAST_SHARED_BY_TABLES).then_some(
        "It goes wrong where a search does whose table takes a bound for a value. What a search returns after a cut, \
         or at or below α, is only a bound, and a table must not store it as exact. Try it with no table.",
    )
}

/// In what the program's answer has.
fn is_wrong<G: Listed>(exam: &Exam<G>, case: &Case<G>, choice: &Choice<G::Move>) -> bool {
    let (standard, mover) = (exam.standard, exam.game.to_move(&case.state));
    let value = standard.viewpoint.turn(choice.value, mover);
    (case.answer.mv.is_some() && standard.moves(&case.worths).all(|right| right != choice.mv))
        || (case.answer.value.is_some() && !standard.allows_value(value, &case.worths, mover))
}

fn is_alike<G: Listed>(exam: &Exam<G>, case: &Case<G>, choice: &Choice<G::Move>) -> bool {
    let (believed, mover) = (Worths(vec![(choice.mv, choice.value)]), exam.game.to_move(&case.state));
    let has_value = case.answer.value.is_none_or(|value| exam.standard.allows_value(value, &believed, mover));
    let has_move = case.answer.mv.as_ref().is_some_and(|mv| read_move(&exam.game, &case.state, mv) == Ok(choice.mv));
    has_value && (has_move || exam.has_wrong_value(case))
}
