//! Whether a search that takes a bound for a value goes wrong where the program does, and in the same way.

use crate::check::Checked;

use crate::check::bugs::flawed_search::{Choice, Flaw, FlawedSearch, Style};
use crate::check::bugs::graph::PositionGraph;
use crate::check::criteria::{MoveValue, MoveValues};
use crate::check::grader::{Case, Grader};
use crate::check::protocol::read_move;

/// Of the answers that either gets wrong, the part that they must share. Their orders of moves may differ a little.
const LEAST_SHARED_BY_TABLES: f64 = 0.6;
/// Many bugs end in the last of the moves, so this one must fit closely.
const LEAST_SHARED_BY_TIES: f64 = 0.9;

const TIE_AT_ROOT: &str = "It goes wrong where a search does that takes a bound for a value at the root. After a cut, \
                           a worse move can seem to tie with the best: take a later move only if it is strictly better.";
const BOUND_IN_TABLE: &str = "It goes wrong where a search does whose table takes a bound for a value. What a search \
                              returns after a cut, or at or below α, is only a bound, and a table must not store it as \
                              exact. Try it with no table.";

/// What becomes of a search's table between two questions.
#[derive(Clone, Copy, PartialEq)]
enum Table {
    Cleared,
    Kept,
}

/// `cases` are in the order in which they were asked.
pub(super) fn find<G: Checked>(grader: &mut Grader<G>, cases: &[Case<G>]) -> Option<&'static str> {
    let mut graph = PositionGraph::new(&grader.game, &cases[0].state, grader.criteria.goal.depth());
    let mut evaluate = |leaf: &G::State, root, depth| grader.value_for_mover(leaf, root, depth);
    let vertices: Vec<usize> = cases.iter().map_while(|case| graph.add(&case.state, &mut evaluate)).collect();
    let mut comparison = Comparison { grader, cases, vertices, search: FlawedSearch::new(&graph) };

    let styles = Style::all();
    for &style in styles.iter().filter(|style| style.flaw == Flaw::TakesTies) {
        if comparison.shared_part(style, Table::Cleared) >= LEAST_SHARED_BY_TIES {
            return Some(TIE_AT_ROOT);
        }
    }
    for &style in styles.iter().filter(|style| style.flaw != Flaw::TakesTies) {
        for table in [Table::Cleared, Table::Kept] {
            if comparison.shared_part(style, table) >= LEAST_SHARED_BY_TABLES {
                return Some(BOUND_IN_TABLE);
            }
        }
    }
    None
}

struct Comparison<'a, 'b, G: Checked> {
    grader: &'a Grader<'b, G>,
    cases: &'a [Case<G>],
    /// Of as many of the cases as the graph has room for.
    vertices: Vec<usize>,
    search: FlawedSearch<'a, G>,
}

impl<G: Checked> Comparison<'_, '_, G> {
    /// Of the positions that the program or the flawed search gets wrong, the part in which both go wrong alike.
    fn shared_part(&mut self, style: Style, table: Table) -> f64 {
        let mut by_both: u32 = 0;
        let mut by_either: u32 = 0;
        self.search.clear_table();
        for (case, &vertex) in self.cases.iter().zip(&self.vertices) {
            if table == Table::Cleared {
                self.search.clear_table();
            }
            let Some(choice) = self.search.choose(style, vertex) else { continue };
            if !case.is_right && is_alike(self.grader, case, &choice) {
                by_both += 1;
            }
            if !case.is_right || is_wrong(self.grader, case, &choice) {
                by_either += 1;
            }
        }
        f64::from(by_both) / f64::from(by_either.max(1))
    }
}

/// Only in the fields that the program's answer has.
fn is_wrong<G: Checked>(grader: &Grader<G>, case: &Case<G>, choice: &Choice<G::Move>) -> bool {
    let criteria = grader.criteria;
    let mover = grader.game.to_move(&case.state);
    let value = criteria.perspective.convert(choice.value, mover);
    let has_wrong_move = case.answer.mv.is_some() && !criteria.allows_move(choice.mv, &case.values);
    let has_wrong_value = case.answer.value.is_some() && !criteria.allows_value(value, &case.values, mover);
    has_wrong_move || has_wrong_value
}

fn is_alike<G: Checked>(grader: &Grader<G>, case: &Case<G>, choice: &Choice<G::Move>) -> bool {
    let believed = MoveValues { moves: vec![MoveValue { mv: choice.mv, value: choice.value }] };
    let mover = grader.game.to_move(&case.state);
    let has_same_value = case.answer.value.is_none_or(|given| grader.criteria.allows_value(given, &believed, mover));
    let played = case.answer.mv.as_ref().and_then(|written| read_move(&grader.game, &case.state, written).ok());
    has_same_value && (played == Some(choice.mv) || grader.has_wrong_value(case))
}
