//! Minimax, and with chance nodes expectiminimax: they read every leaf.

use super::depth_first::{DepthFirst, Shortcuts};
use super::phrases::joined;
use super::{Algorithm, Stepper, phrases};
use crate::state::SearchState;
use crate::{Agent, Event, Method, Problem, SearchTree, Visit};

pub static MINIMAX: Algorithm = Algorithm::PLAIN;

pub static EXPECTIMINIMAX: Algorithm = Algorithm {
    name: "Expectiminimax",
    option_value: "expectiminimax",
    check: Problem::need_two_players,
    is_for_chance: true,
    ..Algorithm::PLAIN
};

pub(super) fn start(state: &SearchState) -> Box<dyn Stepper> {
    Box::new(Minimax { search: DepthFirst::new(state) })
}

pub(super) fn pseudocode(_method: Method, search_tree: &SearchTree) -> Vec<&'static str> {
    let mut lines = vec![
        "search(node):",
        phrases::leaf_line(search_tree),
        "  for child in children:",
        "    v = search(child)",
        "    if MAX: best = max(best, v)",
        "    if MIN: best = min(best, v)",
    ];
    if search_tree.has_chance {
        lines.extend(["    if chance: sum = sum + p × v", "  return best, or sum"]);
    } else {
        lines.push("  return best");
    }
    lines
}

pub(super) fn current_line(state: &SearchState, visit: &Visit) -> usize {
    match (visit.event, visit.agent) {
        (Event::Enter, _) if visit.ply == 0 => 0,
        (Event::Leaf, _) => 1,
        (Event::Enter, _) => 3,
        (Event::Update(_), Agent::Max) => 4,
        (Event::Update(_), Agent::Min) => 5,
        (Event::Update(_), _) => 6,
        _ => 6 + usize::from(state.search_tree.has_chance),
    }
}

#[derive(Clone)]
struct Minimax {
    search: DepthFirst,
}

impl Stepper for Minimax {
    fn step(&mut self, state: &mut SearchState) {
        self.search.step(state, Shortcuts::NONE);
    }

    fn current_line(&self, state: &SearchState, visit: &Visit) -> usize {
        current_line(state, visit)
    }

    fn sentence(&self, state: &SearchState, visit: &Visit) -> String {
        match visit.event {
            Event::Enter => joined(format_args!("{}.", phrases::arrival(visit))),
            Event::Leaf => phrases::leaf(state, visit, Agent::Max),
            Event::Update(update) if visit.agent == Agent::Chance => phrases::weighing(visit, update),
            Event::Update(update) => {
                let comparison = phrases::comparison(visit, update, Agent::Max);
                joined(format_args!("{} gets {}, {comparison}.", visit.agent, update.child_value))
            }
            _ => phrases::returns(state, visit),
        }
    }
}
