//! One depth-first pass: watches the product's own search, and writes each of its steps into the state.

use std::ops::Range;
use std::rc::Rc;

use plytree_core::search::walk::{Look, Open, Space, Step, Walk, Worth};
use plytree_core::tree::numbers::Number;

use crate::average::Average;
use crate::order::Order;
use crate::state::SearchState;
use crate::{Agent, Event, LeafRange, Method, SearchNode, SearchTree, Sort, Window};

/// Its moves only count down, so a copy of a wide node is small.
type OpenNode = Open<WalkNode, Range<usize>, Number>;

/// The ways in which a pass may skip nodes.
#[derive(Clone, Copy)]
pub struct Shortcuts<'a> {
    /// Whether a node with this window skips its other children.
    pub cuts: &'a dyn Fn(Window) -> bool,
    /// The lowest and the highest that a leaf can be. With them a chance node cuts too, by Ballard's Star1.
    pub range: Option<LeafRange>,
    pub is_fail_hard: bool,
    /// The worth to its agent of a node at this ply, if that is known without a search.
    pub look_up: &'a dyn Fn(&dyn SearchNode, usize) -> Option<Number>,
}

impl Shortcuts<'_> {
    pub const NONE: Shortcuts<'static> =
        Shortcuts { cuts: &|_| false, range: None, is_fail_hard: false, look_up: &|_, _| None };
}

#[derive(Clone)]
pub struct DepthFirst {
    /// Its numbers are each node's agent's, not MAX's.
    walk: Walk<WalkNode, Range<usize>, Number>,
}

impl DepthFirst {
    pub fn new(state: &SearchState) -> DepthFirst {
        let root = WalkNode { is_on_first_line: true, ..WalkNode::new(state.root(), 0, 0) };
        DepthFirst { walk: Walk::new(root, Number::EVERYTHING) }
    }

    pub fn step(&mut self, state: &mut SearchState, shortcuts: Shortcuts) {
        let SearchState { search_tree, method, first_line, work, .. } = state;
        let mut space = WalkSpace { search_tree, method: *method, first_line, shortcuts, work };
        match (self.walk.step(&mut space), self.walk.path.last()) {
            (Some(Step::Enter), Some(Open { node, .. })) => {
                state.enter(node.node.clone(), node.index, node.order.clone())
            }
            (Some(Step::Leaf(leaf, worth)), _) => {
                state.enter(leaf.node, leaf.index, leaf.order);
                state.finish(Event::Leaf, leaf.agent.value_for(worth));
            }
            (Some(Step::Known(known, worth)), _) => {
                state.enter(known.node, known.index, known.order);
                state.finish(Event::Hit, known.agent.value_for(worth));
            }
            (Some(Step::Update(worth)), Some(Open { node: parent, best, .. })) => {
                let so_far = if parent.agent == Agent::Chance { parent.average.sum } else { *best };
                state.update_parent(parent.agent.value_for(worth), parent.agent.value_for(so_far));
            }
            (Some(Step::Cut), _) => state.cut(),
            (Some(Step::Return(node, worth)), _) => state.finish(Event::Return, node.agent.value_for(worth)),
            _ => {}
        }
    }

    /// α and β of the deepest unfinished node.
    pub fn window(&self) -> Window {
        self.walk.path.last().map_or(Window::OPEN, window_of)
    }
}

/// The order in which the search would try a node's children.
pub fn order_of(state: &SearchState, node: &Rc<dyn SearchNode>, path: &[usize]) -> Order {
    let SearchState { search_tree, method, first_line, .. } = state;
    let at = WalkNode { is_on_first_line: first_line.starts_with(path), ..WalkNode::new(node.clone(), path.len(), 0) };
    WalkSpace { search_tree, method: *method, first_line, shortcuts: Shortcuts::NONE, work: &mut 0 }.order(&at)
}

fn window_of(open: &OpenNode) -> Window {
    match open.node.agent {
        Agent::Min => Window { alpha: -open.beta, beta: -open.alpha },
        _ => Window { alpha: open.alpha, beta: open.beta },
    }
}

#[derive(Clone)]
struct WalkNode {
    node: Rc<dyn SearchNode>,
    agent: Agent,
    ply: usize,
    /// Among its parent's children.
    index: usize,
    is_on_first_line: bool,
    order: Order,
    finished_children: usize,
    /// Of a chance node.
    average: Average,
}

impl WalkNode {
    fn new(node: Rc<dyn SearchNode>, ply: usize, index: usize) -> WalkNode {
        WalkNode {
            agent: node.agent(),
            node,
            ply,
            index,
            is_on_first_line: false,
            order: Order::default(),
            finished_children: 0,
            average: Average::START,
        }
    }
}

/// The tree as the walk sees it.
struct WalkSpace<'a> {
    search_tree: &'a SearchTree,
    method: Method,
    first_line: &'a [usize],
    shortcuts: Shortcuts<'a>,
    work: &'a mut u64,
}

impl WalkSpace<'_> {
    /// Equal children keep their order.
    fn order(&mut self, at: &WalkNode) -> Order {
        let first = self.first_line.get(at.ply).copied().filter(|_| at.is_on_first_line);
        let order = Order::new(at.node.child_count(), self.method.is_right_to_left).beginning_with(first);
        if !self.method.sorts() || at.agent == Agent::Chance || self.search_tree.child_count(&*at.node, at.ply) == 0 {
            return order;
        }
        let hindered = if self.method.sort == Sort::Best { at.agent.other() } else { at.agent };
        let mut indices: Vec<u32> = (0..order.count).map(|turn| order.index_at(turn) as u32).collect();
        indices.sort_by_cached_key(|&index| {
            let child = WalkNode::new(at.node.child(index as usize), at.ply + 1, 0);
            hindered.value_for(self.true_value(child))
        });
        order.sorted_as(indices.into())
    }

    /// For MAX, by a search of its own that nobody watches.
    fn true_value(&mut self, node: WalkNode) -> Number {
        let shortcuts = Shortcuts { cuts: &|window| window.alpha >= window.beta, ..Shortcuts::NONE };
        let mut unwatched = WalkSpace {
            search_tree: self.search_tree,
            method: Method::default(),
            first_line: &[],
            shortcuts,
            work: self.work,
        };
        node.agent.value_for(Walk::new(node, Number::EVERYTHING).finish(&mut unwatched))
    }

    fn bound_beyond(&self, open: &OpenNode) -> Option<Number> {
        open.node.average.bound_beyond(window_of(open), self.shortcuts.range, self.shortcuts.cuts)
    }
}

impl Space for WalkSpace<'_> {
    type Node = WalkNode;
    type Moves = Range<usize>;
    type Worth = Number;

    fn look(&mut self, at: &mut WalkNode) -> Look<Number, Range<usize>> {
        *self.work += 1;
        if let Some(value) = self.search_tree.leaf_value(&*at.node, at.ply) {
            return Look::Leaf(at.agent.value_for(value));
        }
        if let Some(worth) = (self.shortcuts.look_up)(&*at.node, at.ply) {
            return Look::Known(worth);
        }
        at.order = self.order(at);
        Look::Moves(0..at.order.count)
    }

    fn play(&self, parent: &WalkNode, left: usize) -> WalkNode {
        let index = parent.order.index_at(parent.order.count - 1 - left);
        let is_on_first_line = parent.is_on_first_line && self.first_line.get(parent.ply) == Some(&index);
        WalkNode { is_on_first_line, ..WalkNode::new(parent.node.child(index), parent.ply + 1, index) }
    }

    /// A chance node counts as MAX does.
    fn has_same_mover(&self, parent: &WalkNode, child: &WalkNode) -> bool {
        (parent.agent == Agent::Min) == (child.agent == Agent::Min)
    }

    fn cuts(&self, open: &OpenNode) -> bool {
        match open.node.agent {
            Agent::Chance => self.bound_beyond(open).is_some(),
            _ => open.node.finished_children > 0 && (self.shortcuts.cuts)(window_of(open)),
        }
    }

    fn window_for(&self, open: &OpenNode, child: &WalkNode) -> (Number, Number) {
        if open.node.agent != Agent::Chance {
            return (open.alpha, open.beta);
        }
        let probability = open.node.node.probability(child.index);
        let Window { alpha, beta } = open.node.average.window_for(probability, window_of(open), self.shortcuts.range);
        (alpha, beta)
    }

    fn take(&self, open: &mut OpenNode, worth: Number) {
        let at = &mut open.node;
        at.finished_children += 1;
        if at.agent != Agent::Chance {
            return open.choose(worth);
        }
        let probability = at.node.probability(at.order.index_at(at.finished_children - 1));
        at.average.add(probability, worth);
    }

    fn worth_of(&self, open: &OpenNode) -> Number {
        let worth = if open.node.agent == Agent::Chance {
            self.bound_beyond(open).unwrap_or(open.node.average.sum)
        } else {
            open.best
        };
        if self.shortcuts.is_fail_hard { worth.max(open.alpha).min(open.beta) } else { worth }
    }
}
