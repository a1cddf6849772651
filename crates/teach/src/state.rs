//! What a search has found out so far. A stepper writes it; the words, figures and quiz read it. All numbers are MAX's.

use std::cmp::Ordering;
use std::collections::VecDeque;
use std::fmt;
use std::rc::Rc;

use plytree_core::tree::numbers::Number;

use super::order::Order;
use super::{Agent, Method, SearchNode, SearchTree};

/// How many children of one node are drawn, unless the whole tree is.
pub(super) const MOST_CHILDREN: usize = 15;

/// The values between which a node can matter. A search that does not narrow it leaves it open.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    pub alpha: Number,
    pub beta: Number,
}

impl Window {
    fn leaves_below(self, value: Number) -> bool {
        value <= self.alpha && value != Number::NEG_INFINITY
    }

    fn leaves_above(self, value: Number) -> bool {
        value >= self.beta && value != Number::INFINITY
    }

    /// How the true value stands to the one that a node with this window returns.
    pub(super) fn sign_of(self, value: Number) -> Ordering {
        if self.leaves_below(value) {
            Ordering::Less
        } else if self.leaves_above(value) {
            Ordering::Greater
        } else {
            Ordering::Equal
        }
    }

    pub const OPEN: Window = Window { alpha: Number::NEG_INFINITY, beta: Number::INFINITY };

    /// Once a node with this agent has got a value.
    pub(super) fn after(self, agent: Agent, value: Number) -> Window {
        match agent {
            Agent::Max => Window { alpha: self.alpha.max(value), ..self },
            Agent::Min => Window { beta: self.beta.min(value), ..self },
            _ => self,
        }
    }
}

/// What one step does to a node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Enter,
    Leaf,
    /// A table knew its value.
    Hit,
    Update(Update),
    /// Its other children are skipped.
    Cut,
    Return,
    /// The four steps of a Monte Carlo search.
    Select,
    Expand,
    Rollout,
    Backup,
}

/// A node takes a child's value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Update {
    pub child_value: Number,
    pub best_before: Option<Number>,
    pub window_before: Window,
}

/// What is certain of a node's true value: that it is this, at most this (`Less`) or at least this (`Greater`).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Claim {
    pub sign: Ordering,
    pub value: Number,
}

/// A node that the search has come to.
#[derive(Clone)]
pub struct Visit {
    pub node: Rc<dyn SearchNode>,
    pub agent: Agent,
    pub ply: usize,
    /// Among its parent's children.
    pub index: usize,
    pub given_window: Window,
    pub window: Window,
    /// Its best so far. A chance node has the sum so far of each probability times its value.
    pub value: Option<Number>,
    /// The last thing that happened to it.
    pub event: Event,
    pub was_cut: bool,
    pub(super) order: Order,
    /// Those that are finished, in the order of the search. Only a whole tree keeps them all.
    pub(super) children: VecDeque<Visit>,
    pub(super) finished_children: usize,
    /// Of a chance node: that sum, which outlasts a cut, and the probability of the children that are not finished.
    pub(super) sum: Number,
    pub(super) share_left: Number,
    /// The node below that its value comes from, and the indices that lead there, the last first.
    pub(super) source: Rc<dyn SearchNode>,
    pub(super) way_to_source: Vec<usize>,
    pub finished_at_step: Option<u64>,
}

impl Visit {
    pub(super) fn new(node: Rc<dyn SearchNode>, ply: usize, index: usize, window: Window) -> Visit {
        Visit {
            agent: node.agent(),
            source: node.clone(),
            node,
            ply,
            index,
            given_window: window,
            window,
            value: None,
            event: Event::Enter,
            was_cut: false,
            order: Order::default(),
            children: VecDeque::new(),
            finished_children: 0,
            sum: Number::ZERO,
            share_left: Number::ONE,
            way_to_source: Vec::new(),
            finished_at_step: None,
        }
    }

    pub fn claim(&self) -> Option<Claim> {
        let value = self.value?;
        let is_low = self.given_window.leaves_below(value);
        let is_high = self.given_window.leaves_above(value);
        let sign = match self.event {
            Event::Leaf | Event::Hit => Ordering::Equal,
            Event::Return => self.given_window.sign_of(value),
            Event::Select | Event::Expand | Event::Rollout | Event::Backup => return None,
            _ if self.agent == Agent::Chance => return None,
            // A child that failed gave only a limit on the wrong side.
            _ if self.agent == Agent::Min && is_high => return None,
            _ if self.agent == Agent::Min => Ordering::Less,
            _ if is_low => return None,
            _ => Ordering::Greater,
        };
        Some(Claim { sign, value })
    }

    pub(super) fn finished_child(&self, index: usize) -> Option<&Visit> {
        self.children.iter().find(|child| child.index == index)
    }

    /// Its value as a sentence shows it, from the side of `viewpoint`. Empty while it has none.
    pub(super) fn value_text(&self, viewpoint: Agent) -> String {
        self.shown_value(viewpoint).to_string()
    }

    /// The same, to be written straight into its sentence.
    pub(super) fn shown_value(&self, viewpoint: Agent) -> impl fmt::Display {
        fmt::from_fn(move |out| self.value.map_or(Ok(()), |value| fmt::Display::fmt(&viewpoint.value_for(value), out)))
    }
}

/// Which visits are kept once they are finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    WholeTree,
    /// Only the latest children of the nodes being searched, so that a search of any length fits the memory.
    CurrentLine,
}

#[derive(Clone)]
pub struct SearchState {
    pub search_tree: Rc<SearchTree>,
    pub method: Method,
    pub keep: Keep,
    /// From the root down. The last is what the latest step was about; once finished it joins its parent's children.
    pub stack: Vec<Visit>,
    /// While a step is being taken, it is not yet counted.
    pub steps: u64,
    pub leaves_read: u64,
    /// Nodes looked at, also to put moves in order.
    pub work: u64,
    /// The root's value, once the search is over.
    pub result: Option<Number>,
    /// The indices among children that lead to where that comes from.
    pub best_line: Vec<usize>,
    /// The same for the line that is tried first.
    pub first_line: Vec<usize>,
}

impl SearchState {
    pub fn new(search_tree: &SearchTree, method: Method, keep: Keep) -> SearchState {
        SearchState {
            search_tree: Rc::new(search_tree.clone()),
            method,
            keep,
            stack: Vec::new(),
            steps: 0,
            leaves_read: 0,
            work: 0,
            result: None,
            best_line: Vec::new(),
            first_line: Vec::new(),
        }
    }

    pub fn root(&self) -> Rc<dyn SearchNode> {
        self.search_tree.root(self.method.root).node.clone()
    }

    /// Goes down to a child of the current node, or to the root.
    pub fn enter(&mut self, node: Rc<dyn SearchNode>, index: usize, order: Order) {
        let window = self.stack.last().map_or(Window::OPEN, |parent| parent.window);
        self.stack.push(Visit { order, ..Visit::new(node, self.stack.len(), index, window) });
    }

    /// The same at any ply, for a search that gives no values. A visit that is there is used again, which is far
    /// quicker than making one, and those below it stay.
    pub fn enter_at(&mut self, ply: usize, node: Rc<dyn SearchNode>, index: usize, order: Order) {
        let Some(visit) = self.stack.get_mut(ply) else { return self.enter(node, index, order) };
        visit.agent = node.agent();
        visit.source = node.clone();
        visit.node = node;
        visit.index = index;
        visit.order = order;
        visit.event = Event::Enter;
    }

    /// Gives the current node its final value, as a `Leaf`, by a `Hit`, or on its `Return`.
    pub fn finish(&mut self, event: Event, value: Number) {
        let Some(visit) = self.stack.last_mut() else { return };
        visit.event = event;
        visit.value = Some(value);
        visit.finished_at_step = Some(self.steps + 1);
        self.leaves_read += u64::from(event == Event::Leaf);
        if visit.ply == 0 {
            self.best_line = visit.way_to_source.iter().rev().copied().collect();
            self.result = Some(value);
        }
    }

    /// Goes up from a finished node to its parent, whose value is now `best`.
    pub fn update_parent(&mut self, child_value: Number, best: Number) {
        let Some(mut child) = self.stack.pop() else { return };
        let Some(parent) = self.stack.last_mut() else { return };
        if parent.agent == Agent::Chance {
            parent.sum = best;
            parent.share_left = parent.share_left - parent.node.probability(child.index);
        } else if parent.value != Some(best) {
            parent.source = child.source.clone();
            parent.way_to_source = std::mem::take(&mut child.way_to_source);
            parent.way_to_source.push(child.index);
        }
        if self.keep != Keep::WholeTree {
            child.children = VecDeque::new();
            while parent.children.len() >= MOST_CHILDREN {
                parent.children.pop_front();
            }
        }
        parent.children.push_back(child);
        parent.finished_children += 1;
        parent.event = Event::Update(Update { child_value, best_before: parent.value, window_before: parent.window });
        parent.value = Some(best);
    }

    pub fn cut(&mut self) {
        let Some(visit) = self.stack.last_mut() else { return };
        visit.event = Event::Cut;
        visit.was_cut = true;
    }
}
