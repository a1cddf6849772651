//! Sentences, and parts of them, that more than one search says. Numbers are from the side of `viewpoint`.

use std::fmt::{self, Display};

use plytree_core::tree::numbers::Number;
use plytree_core::words::{counted, grouped};

use crate::state::SearchState;
use crate::{Agent, Event, SearchTree, Update, Visit};

/// The line of pseudocode that ends the way down.
pub fn leaf_line(search_tree: &SearchTree) -> &'static str {
    if search_tree.depth.is_some() { "  if leaf or too deep: return its value" } else { "  if leaf: return its value" }
}

/// A chance node takes a child's value.
pub fn weighing(visit: &Visit, update: Update) -> String {
    let value = update.child_value;
    let sum = visit.shown_value(Agent::Max);
    let probability = visit.children.back().map_or(Number::ONE, |child| visit.node.probability(child.index));
    format!(
        "Chance gives {value} with probability {probability}. That adds {}, and the sum is {sum}.",
        probability * value
    )
}

/// `Go down to b2, a MIN node`, with no full stop.
pub fn arrival(visit: &Visit) -> impl Display {
    fmt::from_fn(|out| match visit.node.name() {
        _ if visit.ply == 0 => write!(out, "Begin at the root, a {} node", visit.agent),
        name if name.is_empty() => write!(out, "Go down to a {} node", visit.agent),
        name => write!(out, "Go down to {name}, a {} node", visit.agent),
    })
}

pub fn leaf(state: &SearchState, visit: &Visit, viewpoint: Agent) -> String {
    let value = visit.shown_value(viewpoint);
    let after = fmt::from_fn(|out| match visit.node.name() {
        name if name.is_empty() => out.write_str("Here"),
        name if state.search_tree.is_game => write!(out, "After {name}"),
        name => write!(out, "At {name}"),
    });
    if visit.node.child_count() > 0 {
        format!("{after} the search goes no deeper, and estimates {value} for {viewpoint}.")
    } else if state.search_tree.is_game {
        format!("{after} the game is over, which counts {value} for {viewpoint}.")
    } else {
        format!("Read the leaf {value}.")
    }
}

/// How a child's value compares with the node's best, to follow a comma.
pub fn comparison(visit: &Visit, update: Update, viewpoint: Agent) -> impl Display {
    fmt::from_fn(move |out| {
        if update.best_before == visit.value {
            write!(out, "which is no better than the {} that it has", visit.shown_value(viewpoint))
        } else {
            out.write_str("its best so far")
        }
    })
}

/// A sentence that is mostly made of other parts. `format!` would begin with no room, and grow it several times.
pub fn joined(parts: fmt::Arguments) -> String {
    const USUAL_LENGTH: usize = 100;
    let mut sentence = String::with_capacity(USUAL_LENGTH);
    _ = fmt::write(&mut sentence, parts);
    sentence
}

/// For a node whose value is exact, and shown for MAX.
pub fn returns(state: &SearchState, visit: &Visit) -> String {
    match visit.ply {
        0 => root_returns(state, &visit.value_text(Agent::Max)),
        _ => format!("This {} node returns {}{}.", visit.agent, if_estimated(state), visit.shown_value(Agent::Max)),
    }
}

pub fn root_returns(state: &SearchState, value: &str) -> String {
    format!("The root returns {}{value}, and the search has read {}.", if_estimated(state), leaves(state.leaves_read))
}

pub fn leaves(count: u64) -> String {
    counted(&count.to_string(), if count == 1 { "leaf" } else { "leave" })
}

fn if_estimated(state: &SearchState) -> &'static str {
    if state.search_tree.depth.is_some() { "an estimate of " } else { "" }
}

/// What a click says of a node, unless it has returned.
pub fn remark(visit: &Visit) -> Option<String> {
    match (visit.event, visit.finished_at_step) {
        (Event::Leaf, Some(step)) => Some(format!("This leaf was read at step {}.", grouped(step))),
        (_, Some(_)) => None,
        (_, None) => Some(format!("The search is still in this {} node.", visit.agent)),
    }
}
