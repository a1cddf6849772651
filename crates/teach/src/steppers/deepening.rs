//! Iterative deepening: alpha-beta to depth 1, 2 and so on, each round with the last one's best line first.

use std::cell::RefCell;
use std::rc::Rc;

use plytree_core::tree::numbers::Number;

use super::alpha_beta::{self, AlphaBeta};
use super::{Algorithm, DrawnNode, Notes, Stepper, Tally, phrases};
use crate::quiz::form::QuizForm;
use crate::request::{RoundReport, StepReport, Summary};
use crate::state::SearchState;
use crate::{Event, Keep, Method, Trace, Visit};

pub static DEEPENING: Algorithm = Algorithm {
    name: "Deepening",
    option_value: "deepening",
    aim: "Alpha-beta goes one level deeper in each round, and tries the last round's best line first.",
    pseudocode: |method, _| {
        let mut lines = vec![
            "for depth = 1, 2, …: search(root)",
            "search(node, α, β):",
            "  if leaf or at depth: return its value",
            "  for child, the last best line first:",
            "    v = search(child, α, β)",
            "    take v, and narrow α or β",
            "  return its value and its best line",
        ];
        lines.insert(if method.tests_first { 5 } else { 6 }, alpha_beta::cut_line(method));
        lines
    },
    next_shortcut: Some("Next cut"),
    check: |problem, method| {
        problem.need_two_players(method)?;
        problem.need_estimates(1..=method.depth.unwrap_or(Method::TO_THE_END))
    },
    estimates_every_level: true,
    baselines: |_, _| Vec::new(),
    quiz: QuizForm { advice: "This is the last round, in the order that the round before gave.", ..alpha_beta::QUIZ },
    start: |state| {
        Box::new(Deepening {
            search: None,
            limit: state.search_tree.depth,
            rounds: Vec::new(),
            unordered: Rc::default(),
            leaves_before: 0,
            has_estimated: false,
        })
    },
    ..Algorithm::PLAIN
};

#[derive(Clone)]
pub struct Round {
    pub depth: usize,
    pub value: Number,
    /// The index of the root's best child.
    pub best: Option<usize>,
    pub leaves: u64,
    /// What alpha-beta reads at this depth with no line tried first.
    pub unordered_leaves: u64,
}

#[derive(Clone)]
struct Deepening {
    /// `None` between rounds.
    search: Option<AlphaBeta>,
    limit: Option<usize>,
    rounds: Vec<Round>,
    /// By round. Copies of the search share it, so that each is counted once.
    unordered: Rc<RefCell<Vec<u64>>>,
    /// Of the round under way.
    leaves_before: u64,
    has_estimated: bool,
}

impl Deepening {
    fn begin_round(&mut self, state: &mut SearchState) -> AlphaBeta {
        let depth = (self.rounds.len() + 1).min(self.limit.unwrap_or(Method::TO_THE_END));
        let is_whole_tree = state.search_tree.height.is_some_and(|height| depth >= height);
        Rc::make_mut(&mut state.search_tree).depth = Some(depth).filter(|_| !is_whole_tree);
        state.first_line = std::mem::take(&mut state.best_line);
        state.stack.clear();
        self.leaves_before = state.leaves_read;
        self.has_estimated = false;
        AlphaBeta::new(state)
    }

    fn end_round(&mut self, state: &mut SearchState, value: Number) {
        let mut unordered = self.unordered.borrow_mut();
        if unordered.len() == self.rounds.len() {
            let plain = state.method.as_plain_alpha_beta();
            unordered.push(Trace::new(&state.search_tree, plain, Keep::CurrentLine).at(Trace::END).leaves_read());
        }
        let depth = state.search_tree.depth.unwrap_or(self.rounds.len() + 1);
        let best = state.best_line.first().copied();
        let leaves = state.leaves_read - self.leaves_before;
        self.rounds.push(Round { depth, value, best, leaves, unordered_leaves: unordered[self.rounds.len()] });
        // A game's height is not known, but a round with no estimate has proven its value.
        let is_at_end = state.search_tree.height.map_or(!self.has_estimated, |height| depth >= height);
        state.result = state.result.filter(|_| is_at_end || self.limit == Some(depth));
    }
}

impl Stepper for Deepening {
    fn step(&mut self, state: &mut SearchState) {
        let mut search = self.search.take().unwrap_or_else(|| self.begin_round(state));
        search.step(state);
        self.has_estimated |=
            state.stack.last().is_some_and(|visit| visit.event == Event::Leaf && visit.node.child_count() > 0);
        match state.result {
            Some(value) => self.end_round(state, value),
            None => self.search = Some(search),
        }
    }

    fn current_line(&self, state: &SearchState, visit: &Visit) -> usize {
        let cut = if state.method.tests_first { 5 } else { 6 };
        let update = if state.method.tests_first { 6 } else { 5 };
        match visit.event {
            Event::Enter if visit.ply == 0 => 0,
            Event::Leaf => 2,
            Event::Enter => 4,
            Event::Update(_) if !alpha_beta::is_stopped_by_test(state.method, visit) => update,
            Event::Update(_) | Event::Cut => cut,
            _ => 7,
        }
    }

    fn sentence(&self, state: &SearchState, visit: &Visit) -> String {
        match (visit.ply, visit.event, self.rounds.last()) {
            (0, Event::Enter, None) => "Round 1 looks one move ahead, and estimates what it finds there.".to_owned(),
            (0, Event::Enter, Some(last)) => {
                let first = last
                    .best
                    .map_or_else(String::new, |best| format!(", and tries {} first", visit.node.child_name(best)));
                format!("Round {0} goes to depth {0}{first}.", last.depth + 1)
            }
            (0, Event::Return, Some(round)) => {
                let estimate = if self.has_estimated { "an estimate of " } else { "" };
                let saving = match round.unordered_leaves {
                    _ if round.depth == 1 => String::new(),
                    same if same == round.leaves => ", as it would without the last round's order".to_owned(),
                    other => format!(", against {other} without the last round's order"),
                };
                format!(
                    "Depth {} gives {estimate}{}. It read {}{saving}.",
                    round.depth,
                    round.value,
                    phrases::leaves(round.leaves)
                )
            }
            _ => AlphaBeta::new(state).sentence(state, visit),
        }
    }

    fn why_children_skipped(&self, state: &SearchState, visit: &Visit) -> Option<String> {
        AlphaBeta::new(state).why_children_skipped(state, visit)
    }

    fn notes(&self, node: &DrawnNode) -> Notes {
        alpha_beta::window_notes(node)
    }

    fn tally(&self) -> Tally<'_> {
        Tally::Rounds(&self.rounds)
    }

    fn add_to_step(&self, visit: &Visit, step: &mut StepReport) {
        step.depth = Some(self.rounds.len() + usize::from(self.search.is_some()));
        alpha_beta::add_window(visit, step);
    }

    fn add_to_summary(&self, _state: &SearchState, summary: &mut Summary) {
        let report = |round: &Round| RoundReport {
            depth: round.depth,
            value: round.value,
            best: round.best.map(|index| index + 1),
            leaves: round.leaves,
            unordered_leaves: round.unordered_leaves,
        };
        summary.iterations = Some(self.rounds.iter().map(report).collect());
    }
}
