//! What is wrong with one answer, held against the key.

use plytree_core::tree::NodeId;
use plytree_core::tree::numbers::Number;
use plytree_draw::diagram::Edge;

use super::form::{Solution, written};
use super::{Answers, Blank, Quiz};
use crate::Agent;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MistakeKind {
    LeftEmpty,
    CutTooMany,
    MissedCut,
    AnswerBelowCut,
    WrongAlpha,
    WrongBeta,
    WrongUctSum,
    WrongValueAtMax,
    WrongValueAtMin,
    WrongAverage,
    /// Of several players.
    WrongValues,
    WrongSign,
    WrongBestMove,
}

impl MistakeKind {
    pub fn words(self) -> &'static str {
        match self {
            MistakeKind::LeftEmpty => "a blank left empty",
            MistakeKind::CutTooMany => "a cut too many",
            MistakeKind::MissedCut => "a missed cut",
            MistakeKind::AnswerBelowCut => "an answer below a cut",
            MistakeKind::WrongAlpha => "a wrong α",
            MistakeKind::WrongBeta => "a wrong β",
            MistakeKind::WrongUctSum => "a wrong UCT sum",
            MistakeKind::WrongValueAtMax => "a wrong value at a MAX node",
            MistakeKind::WrongValueAtMin => "a wrong value at a MIN node",
            MistakeKind::WrongAverage => "a wrong average",
            MistakeKind::WrongValues => "wrong values",
            MistakeKind::WrongSign => "a wrong sign",
            MistakeKind::WrongBestMove => "a wrong best move",
        }
    }
}

pub(super) struct Fault {
    pub kind: MistakeKind,
    pub why: String,
}

impl Quiz {
    pub fn should_cut(&self, id: NodeId) -> bool {
        self.solved.diagram.tree[id].edge == Edge::Cut
    }

    /// Of the edge into a node. Below a right cut, more cuts do no harm.
    pub(super) fn cut_fault(&self, id: NodeId, is_cut: bool) -> Option<Fault> {
        if is_cut {
            let why = self.keys[id.index()].why_visited.clone()?;
            return Some(Fault { kind: MistakeKind::CutTooMany, why });
        }
        if !self.should_cut(id) {
            return None;
        }
        let why_skipped = self.solved.nodes[id.index()].why_skipped.as_ref()?;
        Some(Fault { kind: MistakeKind::MissedCut, why: format!("This branch should be cut. {why_skipped}") })
    }

    /// What was worked out, and not just read off a leaf, may be rounded.
    pub(super) fn matches(&self, given: &[Number], exact: &[Number]) -> bool {
        let is_worked_out = self.solution.search_tree().has_chance || self.method().algorithm.is_sampling;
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
            let why = format!("{name} was left empty, and is {shown}: {why}.");
            return Some(Fault { kind: MistakeKind::LeftEmpty, why });
        };
        if !self.matches(&answer.numbers, numbers) {
            let kind = match (blank, self.node(id).agent()) {
                (Blank::Alpha, _) => MistakeKind::WrongAlpha,
                (Blank::Beta, _) => MistakeKind::WrongBeta,
                _ if self.method().algorithm.is_sampling => MistakeKind::WrongUctSum,
                (_, Agent::Max) => MistakeKind::WrongValueAtMax,
                (_, Agent::Min) => MistakeKind::WrongValueAtMin,
                (_, Agent::Chance) => MistakeKind::WrongAverage,
                (_, Agent::Player(_)) => MistakeKind::WrongValues,
            };
            return Some(Fault { kind, why: format!("{name} is {shown}, not {}: {why}.", written(&answer.numbers)) });
        }
        let right = self.keys[id.index()].sign.as_ref()?;
        let wrong = answer.sign.filter(|sign| sign.claim != Some(right.sign))?;
        Some(Fault { kind: MistakeKind::WrongSign, why: format!("The sign {} is wrong. {}", wrong.shown, right.why) })
    }

    pub(super) fn best_move_fault(&self, answers: &Answers) -> Option<Fault> {
        let root = self.unsolved.tree.root();
        let best = self.children_in_order(root).find(|id| self.keys[id.index()].is_best);
        let why = format!("The best move is {}.", best.map_or_else(String::new, |best| self.move_name(best)));
        match self.chosen_move(answers) {
            None => Some(Fault { kind: MistakeKind::LeftEmpty, why }),
            Some(chosen) if self.keys[chosen.index()].is_best => None,
            Some(_) => Some(Fault { kind: MistakeKind::WrongBestMove, why }),
        }
    }

    /// Whether the chosen move follows from a slip in the student's values.
    pub(super) fn best_move_follows(&self, answers: &Answers) -> bool {
        let Some(chosen) = self.chosen_move(answers) else { return false };
        let value = |id: NodeId| {
            let viewpoint = self.solution.stepper().viewpoint(self.node(id).agent());
            answers.get(self.path(id), Blank::Value).map(|answer| viewpoint.value_for(answer.numbers[0]))
        };
        let is_slip = |value: Number| Some(value) != self.solution.result() || self.fault_in_value(chosen, answers);
        value(self.unsolved.tree.root()).is_some_and(|own| Some(own) == value(chosen) && is_slip(own))
    }

    fn fault_in_value(&self, id: NodeId, answers: &Answers) -> bool {
        self.keys[id.index()]
            .solutions
            .value
            .as_ref()
            .is_none_or(|solution| self.fault(id, Blank::Value, solution, answers).is_some())
    }
}
