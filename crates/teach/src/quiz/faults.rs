//! What is wrong with one answer, held against the key.

use plytree_core::tree::NodeId;
use plytree_core::tree::numbers::Number;
use plytree_draw::diagram::Edge;

use super::form::{Solution, written};
use super::{Answers, Blank, Quiz};
use crate::Mover;

/// A mistake's kind and its reason.
pub(super) type Fault = (&'static str, String);

const LEFT_EMPTY: &str = "a blank left empty";

impl Quiz {
    pub fn should_cut(&self, id: NodeId) -> bool {
        self.solved.diagram.tree[id].edge == Edge::Cut
    }

    /// Of the edge into a node. Below a right cut, more cuts do no harm.
    pub(super) fn cut_fault(&self, id: NodeId, is_cut: bool) -> Option<Fault> {
        if is_cut {
            return self.keys[id.index()].why_visited.clone().map(|why| ("a cut too many", why));
        }
        let why = || self.solved.nodes[id.index()].remark.replace("Skipped.", "This branch should be cut.");
        self.should_cut(id).then(|| ("a missed cut", why()))
    }

    /// What was worked out, and not just read off a leaf, may be rounded.
    pub(super) fn matches(&self, given: &[Number], exact: &[Number]) -> bool {
        let is_worked_out = self.solution.subject().has_chance || self.method().algorithm.is_sampling;
        let is_right = |(&given, &exact): (&Number, &Number)| {
            given == exact || ((is_worked_out || !exact.is_decimal()) && given.is_rounding_of(exact))
        };
        given.len() == exact.len() && given.iter().zip(exact).all(is_right)
    }

    pub(super) fn fault(
        &self,
        id: NodeId,
        blank: Blank,
        Solution { numbers, why }: &Solution,
        answers: &Answers,
    ) -> Option<Fault> {
        let shown = if self.method().algorithm.is_sampling {
            self.solved.diagram.tree[id].value.clone()
        } else {
            written(numbers)
        };
        let name =
            if blank == Blank::Value { format!("Its {}", self.name_of(blank)) } else { self.name_of(blank).to_owned() };
        let Some(answer) = answers.get(self.path(id), blank) else {
            return Some((LEFT_EMPTY, format!("{name} was left empty, and is {shown}: {why}.")));
        };
        if !self.matches(&answer.numbers, numbers) {
            let kind = match (blank, self.node(id).mover()) {
                (Blank::Alpha, _) => "a wrong α",
                (Blank::Beta, _) => "a wrong β",
                _ if self.method().algorithm.is_sampling => "a wrong UCT sum",
                (_, Mover::Max) => "a wrong value at a MAX node",
                (_, Mover::Min) => "a wrong value at a MIN node",
                (_, Mover::Chance) => "a wrong average",
                (_, Mover::Player(_)) => "wrong values",
            };
            return Some((kind, format!("{name} is {shown}, not {}: {why}.", written(&answer.numbers))));
        }
        let (claim, words) = self.keys[id.index()].claim.as_ref()?;
        let sign = answer.sign.filter(|sign| sign.claim != Some(*claim))?;
        Some(("a wrong sign", format!("The sign {} is wrong. {words}", sign.spellings[0])))
    }

    /// And whether it follows from the student's values.
    pub(super) fn best_move_fault(&self, answers: &Answers) -> (Option<Fault>, bool) {
        let root = self.unsolved.tree.root();
        let best = self.children_in_order(root).find(|id| self.keys[id.index()].is_best);
        let why = format!("The best move is {}.", best.map_or_else(String::new, |best| self.move_name(best)));
        let Some(chosen) = self.chosen_move(answers) else { return (Some((LEFT_EMPTY, why)), false) };
        let value = |id: NodeId| {
            let viewpoint = self.solution.stepper().viewpoint(self.node(id).mover());
            answers.get(self.path(id), Blank::Value).map(|answer| viewpoint.value_for(answer.numbers[0]))
        };
        let is_slip = |value: Number| Some(value) != self.solution.result() || self.fault_in_value(chosen, answers);
        let follows = value(root).is_some_and(|own| Some(own) == value(chosen) && is_slip(own));
        ((!self.keys[chosen.index()].is_best).then_some(("a wrong best move", why)), follows)
    }

    fn fault_in_value(&self, id: NodeId, answers: &Answers) -> bool {
        self.keys[id.index()].solutions[0]
            .as_ref()
            .is_none_or(|solution| self.fault(id, Blank::Value, solution, answers).is_some())
    }
}
