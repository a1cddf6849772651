//! Max-n, of Luckhardt and Irani: a leaf has a value for each player, and each takes the child that is best for them.

use plytree_core::Error;
use plytree_core::tree::numbers::Number;
use plytree_core::words::capitalised;

use super::{Algorithm, Stepper, phrases};
use crate::order::Order;
use crate::quiz::form::{QuizForm, Solution, written};
use crate::request::{Bound, NodeValue, StepReport, Summary};
use crate::state::SearchState;
use crate::{Agent, Event, Visit};

pub static MAX_N: Algorithm = Algorithm {
    name: "Max-n",
    option_value: "maxn",
    aim: "A leaf has a value for each player, and each wants the highest of their own.",
    pseudocode: |_, _| {
        vec![
            "search(node):",
            "  if leaf: return its values",
            "  for child in children:",
            "    v = search(child)",
            "    if v[mover] > best[mover]: best = v",
            "  return best",
        ]
    },
    check: |problem, _| match problem.stats.players {
        0 => Err(Error::rules("maxn needs a value for each player on every leaf, such as [(1,2,6),(4,2,3)]")),
        _ => Ok(()),
    },
    baselines: |_, _| Vec::new(),
    quiz: QuizForm {
        values: "Give every box its values, as 1,2,6. Of equal children a player takes the first that is tried.",
        solve,
        ..QuizForm::VALUES
    },
    start: |_| Box::new(MaxN),
    ..Algorithm::PLAIN
};

/// A visit's number is its own agent's value, and its source is the leaf that has them all.
#[derive(Clone)]
struct MaxN;

fn value_to(agent: Agent, visit: &Visit) -> Number {
    if let Agent::Player(index) = agent { visit.source.values()[usize::from(index)] } else { Number::ZERO }
}

fn values(visit: &Visit) -> String {
    written(visit.source.values())
}

impl Stepper for MaxN {
    fn step(&mut self, state: &mut SearchState) {
        let index = match &state.stack[..] {
            [] => 0,
            [.., parent, child] if child.finished_at_step.is_some() => {
                let value = value_to(parent.agent, child);
                return state.update_parent(value, parent.value.map_or(value, |best| best.max(value)));
            }
            [.., last] if last.finished_children == last.order.count => {
                return state.finish(Event::Return, value_to(last.agent, last));
            }
            [.., last] => last.order.index_at(last.finished_children),
        };
        let node = state.stack.last().map_or_else(|| state.root(), |parent| parent.node.child(index));
        let order = Order::new(node.child_count(), state.method.is_right_to_left);
        state.work += 1;
        state.enter(node, index, order);
        if let Some(leaf) = state.stack.last().filter(|visit| visit.order.count == 0) {
            state.finish(Event::Leaf, value_to(leaf.agent, leaf));
        }
    }

    fn current_line(&self, _state: &SearchState, visit: &Visit) -> usize {
        match visit.event {
            Event::Enter if visit.ply == 0 => 0,
            Event::Leaf => 1,
            Event::Enter => 3,
            Event::Update(_) => 4,
            _ => 5,
        }
    }

    fn sentence(&self, state: &SearchState, visit: &Visit) -> String {
        match visit.event {
            Event::Enter => format!("{}.", phrases::arrival(visit)),
            Event::Leaf => format!("Read the leaf {}.", values(visit)),
            Event::Update(update) => {
                let player = capitalised(&visit.agent.to_string());
                let child = visit.children.back().map(values);
                let comparison = phrases::comparison(visit, update, visit.agent);
                format!("{player} gets {} from {}, {comparison}.", update.child_value, child.unwrap_or_default())
            }
            _ if visit.ply == 0 => phrases::root_returns(state, &values(visit)),
            _ => format!("This {} node returns {}.", visit.agent, values(visit)),
        }
    }

    fn value_text(&self, visit: &Visit) -> Option<String> {
        visit.value.map(|_| values(visit))
    }

    fn add_to_step(&self, visit: &Visit, step: &mut StepReport) {
        // The best so far is no bound for the other players.
        let is_finished = visit.finished_at_step.is_some();
        step.value = is_finished.then(|| reported_values(visit));
        step.bound = is_finished.then_some(Bound::Exact);
    }

    fn add_to_summary(&self, state: &SearchState, summary: &mut Summary) {
        summary.value = state.stack.first().map(reported_values);
    }
}

fn reported_values(visit: &Visit) -> NodeValue {
    NodeValue::ForEachPlayer(visit.source.values().to_vec())
}

fn solve(visit: &Visit) -> Option<Solution> {
    let why = format!("the first that is best for {} among {}", visit.agent, Solution::list_children(visit, &values));
    Some(Solution { numbers: visit.source.values().to_vec(), why })
}
