//! Negamax with a table: each value is for the player who moves, and no position is searched twice.

use std::cell::RefCell;
use std::rc::Rc;

use plytree_core::tree::numbers::Number;
use rustc_hash::FxHashMap;

use super::depth_first::{DepthFirst, Shortcuts};
use super::{Algorithm, DrawnNode, Notes, Stepper, phrases};
use crate::order::Order;
use crate::quiz::form::{QuizForm, Solution};
use crate::state::SearchState;
use crate::{Agent, Event, Method, SearchNode, SearchTree, Update, Visit};

/// A full table keeps what it has, so that a search of any length fits the memory.
const MOST_ENTRIES: usize = 900_000;
/// The key of a tree of numbers is as long as all that lies below it.
const MOST_KEY_BYTES: usize = 48 << 20;

pub static NEGAMAX: Algorithm = Algorithm {
    name: "Negamax",
    option_value: "negamax",
    pseudocode,
    aim: "Each player wants the highest value for themselves, and one's value is minus the other's.",
    next_shortcut: Some("Next hit"),
    quiz: QuizForm {
        values: "Give every inner node its value for the player who moves there, also below a table hit.",
        solve: solve_value,
        ..QuizForm::VALUES
    },
    start: |state| Box::new(Negamax { search: DepthFirst::new(state), table: Rc::default() }),
    ..Algorithm::PLAIN
};

fn pseudocode(_method: Method, _search_tree: &SearchTree) -> Vec<&'static str> {
    vec![
        "search(node):",
        "  if leaf: return its value for the mover",
        "  if node in table: return table[node]",
        "  for child in children:",
        "    v = −search(child)",
        "    best = max(best, v)",
        "  table[node] = best; return best",
    ]
}

#[derive(Clone)]
struct Negamax {
    search: DepthFirst,
    /// Copies of the search share it, and each sees only what was stored in its own past.
    table: Rc<RefCell<Table>>,
}

#[derive(Default)]
struct Table {
    entries: FxHashMap<Box<[u8]>, Entry>,
    key_bytes: usize,
}

#[derive(Clone, Copy)]
struct Entry {
    for_agent: Number,
    stored_at_step: u64,
}

impl Table {
    /// A line that ends in a hit goes on through what the table knows, as the search would have.
    fn finish_line(&self, state: &mut SearchState) {
        let search_tree = &state.search_tree;
        let value = |node: &dyn SearchNode, ply: usize| {
            let entry = || self.entries.get(&key(node, ply, search_tree.depth)[..]);
            search_tree.leaf_value(node, ply).or_else(|| Some(node.agent().value_for(entry()?.for_agent)))
        };
        let mut node = state.stack[0].source.clone();
        loop {
            let ply = state.best_line.len();
            let order = Order::new(search_tree.child_count(&*node, ply), state.method.is_right_to_left);
            let mut indices = (0..order.count).map(|turn| order.index_at(turn));
            let Some(best) = indices.find(|&index| value(&*node.child(index), ply + 1) == state.result) else {
                return;
            };
            state.best_line.push(best);
            node = node.child(best);
        }
    }
}

impl Stepper for Negamax {
    fn step(&mut self, state: &mut SearchState) {
        let depth = state.search_tree.depth;
        let now = state.steps;
        let mut table = self.table.borrow_mut();
        let look_up = |node: &dyn SearchNode, ply: usize| {
            let entry = table.entries.get(&key(node, ply, depth)[..]);
            entry.filter(|entry| entry.stored_at_step < now).map(|entry| entry.for_agent)
        };
        self.search.step(state, Shortcuts { look_up: &look_up, ..Shortcuts::NONE });
        if let Some(visit @ Visit { event: Event::Return, value: Some(best), .. }) = state.stack.last()
            && table.entries.len() < MOST_ENTRIES
            && table.key_bytes < MOST_KEY_BYTES
        {
            let entry = Entry { for_agent: visit.agent.value_for(*best), stored_at_step: now };
            let key = key(&*visit.node, visit.ply, depth);
            let bytes = key.len();
            if table.entries.insert(key.into(), entry).is_none() {
                table.key_bytes += bytes;
            }
        }
        if state.result.is_some() {
            table.finish_line(state);
        }
    }

    fn current_line(&self, _state: &SearchState, visit: &Visit) -> usize {
        match visit.event {
            Event::Enter if visit.ply == 0 => 0,
            Event::Leaf => 1,
            Event::Hit => 2,
            Event::Enter => 4,
            Event::Update(_) => 5,
            _ => 6,
        }
    }

    fn sentence(&self, state: &SearchState, visit: &Visit) -> String {
        let agent = visit.agent;
        let value = visit.value_text(agent);
        match visit.event {
            Event::Enter => format!("{}.", phrases::arrival(visit)),
            Event::Leaf if agent == Agent::Min && visit.node.child_count() == 0 && !state.search_tree.is_game => {
                format!(
                    "Read the leaf: {} for MAX, which is {value} for MIN, the mover there.",
                    visit.value_text(Agent::Max)
                )
            }
            Event::Leaf if visit.node.child_count() == 0 && !state.search_tree.is_game => {
                format!("Read the leaf: {value} for MAX, the mover there.")
            }
            Event::Leaf => phrases::leaf(state, visit, agent),
            Event::Hit => {
                let what = if state.search_tree.is_game { "position or its mirror image" } else { "same subtree" };
                format!("The table has the {what} already: {value} for {agent}, with no search.")
            }
            Event::Update(update) => update_sentence(visit, update),
            _ => self.why_returned(state, visit),
        }
    }

    fn why_returned(&self, state: &SearchState, visit: &Visit) -> String {
        let value = format!("{} for {}", visit.value_text(visit.agent), visit.agent);
        match visit.ply {
            0 => phrases::root_returns(state, &value),
            _ => format!("This node returns {value}, and the table keeps that."),
        }
    }

    fn why_children_skipped(&self, _state: &SearchState, visit: &Visit) -> Option<String> {
        (visit.event == Event::Hit).then(|| "The table knew the node above, so this was not searched again.".to_owned())
    }

    fn remark(&self, state: &SearchState, visit: &Visit) -> String {
        match visit.event {
            Event::Hit => "Its value came from the table.".to_owned(),
            _ => phrases::remark(visit).unwrap_or_else(|| self.why_returned(state, visit)),
        }
    }

    fn viewpoint(&self, agent: Agent) -> Agent {
        agent
    }

    fn legend(&self, _state: &SearchState) -> String {
        "A searched node shows the value for its mover.".to_owned()
    }

    fn notes(&self, node: &DrawnNode) -> Notes {
        let is_hit = node.visit.is_some_and(|visit| visit.event == Event::Hit);
        Notes {
            lines: if is_hit { vec!["table".to_owned(), "hit".to_owned()] } else { Vec::new() },
            keeps_room: node.is_in_whole_tree && !node.is_leaf,
        }
    }
}

/// An estimate holds only for the depth that was left below the node.
fn key(node: &dyn SearchNode, ply: usize, depth: Option<usize>) -> Vec<u8> {
    let mut key = node.key();
    if let Some(depth) = depth {
        key.extend((depth - ply).to_le_bytes());
    }
    key
}

fn update_sentence(visit: &Visit, update: Update) -> String {
    let agent = visit.agent;
    let comparison = phrases::comparison(visit, update, agent);
    let for_agent = format!("{} for {agent}", agent.value_for(update.child_value));
    match visit.children.back().filter(|child| child.agent != agent) {
        Some(child) => {
            format!("The child's {} for {} is {for_agent}, {comparison}.", child.value_text(child.agent), child.agent)
        }
        None => format!("The child's {for_agent} keeps its sign, {comparison}."),
    }
}

fn solve_value(visit: &Visit) -> Option<Solution> {
    let values = Solution::list_children(visit, &|child| child.value_text(visit.agent));
    let why = format!("the highest of its children's values, turned into {}'s ({values})", visit.agent);
    Some(Solution { numbers: vec![visit.agent.value_for(visit.value?)], why })
}
