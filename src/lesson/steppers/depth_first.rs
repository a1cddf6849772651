//! One depth-first pass: watches the product's own search, and writes each of its steps into the findings.

use std::collections::BinaryHeap;
use std::rc::Rc;

use crate::lesson::findings::Findings;
use crate::lesson::{Event, Method, Mover, Node, Sort, Subject, Window};
use crate::search::walk::{Look, Open, Space, Step, Walk, Worth};
use crate::tree::numbers::Number;

impl Worth for Number {
    const EVERYTHING: (Number, Number) = (Number::NEG_INFINITY, Number::INFINITY);

    fn for_parent(self) -> Number {
        -self
    }
}

/// The ways in which a pass may skip nodes.
#[derive(Clone, Copy)]
pub struct Shortcuts<'a> {
    /// Whether a node with this window skips its other children.
    pub cuts: &'a dyn Fn(Window) -> bool,
    /// The worth to its mover of a node at this ply, if that is known without a search.
    pub look_up: &'a dyn Fn(&dyn Node, usize) -> Option<Number>,
}

impl Shortcuts<'_> {
    pub const NONE: Shortcuts<'static> = Shortcuts { cuts: &|_| false, look_up: &|_, _| None };
}

#[derive(Clone)]
pub struct DepthFirst {
    subject: Rc<Subject>,
    root_mover: Mover,
    /// Its numbers are each node's mover's, not MAX's.
    walk: Walk<WalkNode, usize, Number>,
}

impl DepthFirst {
    pub fn new(findings: &Findings) -> DepthFirst {
        let root = WalkNode::new(findings.root(), 0, 0);
        DepthFirst {
            subject: findings.subject.clone(),
            root_mover: root.mover,
            walk: Walk::new(root, Number::EVERYTHING),
        }
    }

    pub fn step(&mut self, findings: &mut Findings, shortcuts: Shortcuts) {
        let mut space =
            WalkSpace { subject: &self.subject, method: findings.method, shortcuts, work: &mut findings.work };
        match (self.walk.step(&mut space), self.walk.path.last()) {
            (Some(Step::Enter), Some(open)) => findings.enter(open.node.node.clone(), open.node.index),
            (Some(Step::Leaf(leaf, worth)), _) => {
                findings.enter(leaf.node, leaf.index);
                findings.finish(Event::Leaf, leaf.mover.value_for(worth));
            }
            (Some(Step::Known(known, worth)), _) => {
                findings.enter(known.node, known.index);
                findings.finish(Event::Hit, known.mover.value_for(worth));
            }
            (Some(Step::Update(worth)), Some(Open { node: parent, best, .. })) => {
                findings.update_parent(parent.mover.value_for(worth), parent.mover.value_for(*best));
            }
            (Some(Step::Cut), _) => findings.cut(),
            (Some(Step::Return(node, worth)), _) => findings.finish(Event::Return, node.mover.value_for(worth)),
            _ => {}
        }
    }

    /// α and β of the deepest unfinished node.
    pub fn window(&self) -> Window {
        self.walk.path.last().map_or(Window::OPEN, window_of)
    }

    /// The root's value for MAX, once the pass is over.
    pub fn result(&self) -> Option<Number> {
        self.walk.result().map(|worth| self.root_mover.value_for(worth))
    }
}

fn window_of(open: &Open<WalkNode, usize, Number>) -> Window {
    match open.node.mover {
        Mover::Max => Window { alpha: open.alpha, beta: open.beta },
        Mover::Min => Window { alpha: -open.beta, beta: -open.alpha },
    }
}

#[derive(Clone)]
struct WalkNode {
    node: Rc<dyn Node>,
    mover: Mover,
    ply: usize,
    /// Among its parent's children.
    index: usize,
}

impl WalkNode {
    fn new(node: Rc<dyn Node>, ply: usize, index: usize) -> WalkNode {
        WalkNode { mover: node.mover(), node, ply, index }
    }
}

/// The subject as the walk sees it.
struct WalkSpace<'a> {
    subject: &'a Subject,
    method: Method,
    shortcuts: Shortcuts<'a>,
    work: &'a mut u64,
}

/// The greatest is tried first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct RankedChild {
    rank: Number,
    /// Keeps equal children in their order.
    tie_break: usize,
    index: usize,
}

impl WalkSpace<'_> {
    /// The children's indices. The last is tried first.
    fn ordered_children(&mut self, parent: &WalkNode) -> Vec<usize> {
        let mut indices: Vec<usize> = (0..parent.node.child_count()).collect();
        if !self.method.is_right_to_left {
            indices.reverse();
        }
        if self.method.sort == Sort::Given {
            return indices;
        }
        let favoured = if self.method.sort == Sort::Best { parent.mover } else { parent.mover.other() };
        let rank = |(tie_break, index)| RankedChild {
            rank: favoured.value_for(self.true_value(self.play(parent, index))),
            tie_break,
            index,
        };
        let ranked: BinaryHeap<RankedChild> = indices.into_iter().enumerate().map(rank).collect();
        ranked.into_sorted_vec().into_iter().map(|child| child.index).collect()
    }

    /// For MAX, by a search of its own that nobody watches.
    fn true_value(&mut self, node: WalkNode) -> Number {
        let shortcuts = Shortcuts { cuts: &|window| window.alpha >= window.beta, ..Shortcuts::NONE };
        let mut unwatched = WalkSpace { subject: self.subject, method: Method::default(), shortcuts, work: self.work };
        node.mover.value_for(Walk::new(node, Number::EVERYTHING).finish(&mut unwatched))
    }
}

impl Space for WalkSpace<'_> {
    type Node = WalkNode;
    type Move = usize;
    type Worth = Number;

    fn look(&mut self, at: &mut WalkNode) -> Look<Number, usize> {
        *self.work += 1;
        if let Some(value) = self.subject.leaf_value(&*at.node, at.ply) {
            return Look::Leaf(at.mover.value_for(value));
        }
        match (self.shortcuts.look_up)(&*at.node, at.ply) {
            Some(worth) => Look::Known(worth),
            None => Look::Moves(self.ordered_children(at)),
        }
    }

    fn play(&self, parent: &WalkNode, index: usize) -> WalkNode {
        WalkNode::new(parent.node.child(index), parent.ply + 1, index)
    }

    fn has_same_mover(&self, parent: &WalkNode, child: &WalkNode) -> bool {
        parent.mover == child.mover
    }

    fn cuts(&self, open: &Open<WalkNode, usize, Number>) -> bool {
        (self.shortcuts.cuts)(window_of(open))
    }
}
