//! A step of a search as a diagram.

use std::cmp::Ordering;
use std::rc::Rc;

use plytree_core::Player;
use plytree_core::tree::numbers::Number;
use plytree_core::tree::{NodeId, Tree};
use plytree_core::words::{capitalised, grouped};
use plytree_draw::Tone;
use plytree_draw::diagram::{Diagram, Edge, Figure, Outline, Weight};

use super::order::Order;
use super::quiz::form::written;
use super::state::MOST_CHILDREN;
use super::steppers::{DrawnNode, order_of};
use super::{Agent, Event, Keep, SearchNode, Trace, Visit};

/// A tree of more nodes is shown by the line being searched, with the children of each node on it.
pub const MOST_WHOLE_NODES: usize = 400;
/// The same where nodes have boards or names, which take more room: in a game on screen, and in a log.
pub const MOST_WHOLE_POSITIONS: usize = 40;
/// Of the children of a node far above the current one in a log, whose line is often too deep for more.
const FEW_CHILDREN: usize = 3;

/// What a figure stands for.
#[derive(Clone, Default)]
pub struct FigureInfo {
    /// The indices among children that lead to it.
    pub path: Vec<usize>,
    /// What a click on it says.
    pub remark: String,
    /// If the search passes it by.
    pub why_skipped: Option<String>,
    /// Its index in a log.
    pub call: Option<usize>,
}

#[derive(Clone)]
pub struct Drawing {
    pub diagram: Diagram,
    /// By node index.
    pub nodes: Vec<FigureInfo>,
    pub current: NodeId,
}

impl FigureInfo {
    /// Until the child is drawn, it is taken to be one of those that are not shown.
    pub(super) fn of_child(parent_path: &[usize], index: usize) -> FigureInfo {
        let mut path = parent_path.to_vec();
        path.push(index);
        FigureInfo { path, remark: "These are not shown.".to_owned(), ..FigureInfo::default() }
    }
}

/// A node's shape, colour and name, before any search.
pub(super) fn bare_figure(node: &dyn SearchNode, is_leaf: bool) -> Figure {
    let portrait = node.portrait();
    let agent = node.agent();
    let tone = match (&portrait, agent) {
        _ if is_leaf => Tone::Draw,
        (Some(portrait), _) => Tone::Of(portrait.mover),
        (None, Agent::Max | Agent::Player(0)) => Tone::Of(Player::First),
        (None, Agent::Min | Agent::Player(1)) => Tone::Of(Player::Second),
        (None, _) => Tone::Draw,
    };
    let outline = match (portrait, agent) {
        (Some(portrait), _) => Outline::Board(portrait),
        (None, _) if is_leaf => Outline::Round,
        (None, Agent::Max) => Outline::Up,
        (None, Agent::Min) => Outline::Down,
        (None, Agent::Chance) => Outline::Ring,
        (None, Agent::Player(_)) => Outline::Square,
    };
    let estimate = node.estimate().map_or_else(String::new, |estimate| format!(" ≈{estimate}"));
    Figure { outline, tone, name: (node.name() + &estimate).trim_start().to_owned(), ..Figure::default() }
}

/// The probability and the words on the edge to a child.
pub(super) fn edge_label(parent: &dyn SearchNode, index: usize) -> String {
    let probability = if parent.agent() == Agent::Chance { parent.shown_probability(index) } else { None };
    format!("{} {}", probability.map(|share| share.to_string()).unwrap_or_default(), parent.child(index).label())
        .trim()
        .to_owned()
}

/// Stands for children that are not shown.
pub(super) fn more(count: usize) -> Figure {
    Figure { value: format!("+{}", grouped(count)), outline: Outline::None, ..Figure::default() }
}

/// The name of each row of a diagram. A row is named only if all its nodes have one agent.
#[derive(Default)]
pub(super) struct RowNames {
    pub names: Vec<String>,
}

impl RowNames {
    /// Parents come first.
    pub fn add(&mut self, ply: usize, agent: Agent) {
        let name = capitalised(&agent.to_string());
        match self.names.get_mut(ply) {
            None => self.names.push(name),
            Some(row) if *row != name => row.clear(),
            Some(_) => {}
        }
    }
}

/// A node whose figure is yet to be filled in.
struct Pending<'a> {
    id: NodeId,
    node: Rc<dyn SearchNode>,
    ply: usize,
    visit: Option<&'a Visit>,
    is_on_current_line: bool,
    is_on_best_line: bool,
    why_skipped: Option<String>,
}

/// The children of a node that are drawn, and the others on each side of them.
struct ShownChildren {
    /// From the left.
    indices: Vec<usize>,
    left: Option<Hidden>,
    right: Option<Hidden>,
}

struct Hidden {
    count: usize,
    /// Of the outermost.
    index: usize,
}

impl Trace {
    pub fn drawing(&self) -> Drawing {
        let own = self.stepper().drawing(&self.state);
        let mut drawing = own.unwrap_or_else(|| self.draw_from(self.state.stack.first()));
        self.stepper().amend(&self.state, &mut drawing);
        if let Some(comparison) = self.comparison() {
            comparison.mark(self, &mut drawing);
        }
        drawing.diagram.title = self.method().summary();
        drawing.diagram.caption = format!("{} {}", self.sentence(), self.legend()).trim_end().to_owned();
        drawing
    }

    /// Without the root's visit it shows none, but keeps the order of the search.
    pub(super) fn draw_from(&self, root: Option<&Visit>) -> Drawing {
        let mut tree = Tree::new(Figure::default());
        let mut nodes = vec![FigureInfo::default()];
        let mut current = tree.root();
        let mut rows = RowNames::default();
        let mut waiting = vec![Pending {
            id: current,
            node: self.state.root(),
            ply: 0,
            visit: root,
            is_on_current_line: root.is_some() || !self.is_drawn_whole(),
            is_on_best_line: root.is_some_and(|root| root.finished_at_step.is_some()),
            why_skipped: None,
        }];
        while let Some(pending) = waiting.pop() {
            let id = pending.id;
            if self.is_current(&pending) {
                current = id;
            }
            tree[id] =
                Figure { edge: tree[id].edge, label: std::mem::take(&mut tree[id].label), ..self.figure(&pending) };
            nodes[id.index()].remark = self.remark(&pending);
            nodes[id.index()].call = pending.node.logged_call();
            nodes[id.index()].why_skipped.clone_from(&pending.why_skipped);
            // The leaves of a tree of numbers are nobody's turn.
            if self.search_tree().is_game || pending.node.child_count() > 0 {
                rows.add(pending.ply, pending.node.agent());
            }
            waiting.extend(self.add_children(&pending, &mut tree, &mut nodes));
        }
        let diagram = Diagram { rows: rows.names, widest_value: self.widest_value(), ..Diagram::of(tree) };
        Drawing { diagram, nodes, current }
    }

    fn is_drawn_whole(&self) -> bool {
        self.state.keep == Keep::WholeTree
    }

    fn is_current(&self, pending: &Pending) -> bool {
        pending.is_on_current_line && self.state.stack.len() == pending.ply + 1
    }

    /// A whole tree of numbers is drawn below the search's depth too.
    fn drawn_children(&self, node: &dyn SearchNode, ply: usize) -> usize {
        if self.is_drawn_whole() && !self.search_tree().is_game {
            node.child_count()
        } else {
            self.search_tree().child_count(node, ply)
        }
    }

    /// Of too many children, those around the latest are shown.
    fn shown_children(&self, parent: &Pending, path: &[usize], best: Option<usize>) -> Option<ShownChildren> {
        let count = self.drawn_children(&*parent.node, parent.ply);
        let is_hit = parent.visit.is_some_and(|visit| visit.event == Event::Hit);
        let is_open = self.is_drawn_whole() || (parent.is_on_current_line && !is_hit);
        if count == 0 {
            return None;
        }
        if !is_open {
            return Some(ShownChildren { indices: vec![best?], left: None, right: None });
        }
        let order = match parent.visit {
            Some(visit) if visit.order.count > 0 => visit.order.clone(),
            _ if self.is_drawn_whole() => order_of(&self.state, &parent.node, path),
            _ => Order::new(count, false),
        };
        let index_at = |place: usize| order.index_at(order.mirrored(place));
        let finished = parent.visit.map_or(0, |visit| visit.finished_children);
        let begun = finished + usize::from(self.child_on_line(parent).is_some());
        let latest = order.mirrored(begun.max(1) - 1);
        let is_far_above = self.search_tree().log.is_some() && parent.ply + 2 < self.state.stack.len();
        let most = if is_far_above { FEW_CHILDREN } else { MOST_CHILDREN };
        let width = if self.is_drawn_whole() { count } else { count.min(most) };
        let first = latest.saturating_sub(width / 2).min(count - width);
        let mut indices: Vec<usize> = (first..first + width).map(index_at).collect();
        let mut on_left = first;
        let mut on_right = count - first - width;

        // The best child is shown however long ago it was searched.
        if let Some(best) = best.filter(|best| !indices.contains(best)) {
            if (0..first).any(|place| index_at(place) == best) {
                indices.insert(0, best);
                on_left -= 1;
            } else {
                indices.push(best);
                on_right -= 1;
            }
        }
        let hidden = |count: usize, place: usize| (count > 0).then(|| Hidden { count, index: index_at(place) });
        Some(ShownChildren { indices, left: hidden(on_left, 0), right: hidden(on_right, count - 1) })
    }

    /// The child that the search is in.
    fn child_on_line(&self, parent: &Pending) -> Option<&Visit> {
        self.state.stack.get(parent.ply + 1).filter(|_| parent.is_on_current_line)
    }

    fn why_children_skipped(&self, parent: &Pending) -> Option<String> {
        if parent.why_skipped.is_some() {
            parent.why_skipped.clone()
        } else if self.search_tree().depth == Some(parent.ply) {
            Some("This lies below the depth of the search.".to_owned())
        } else {
            self.stepper().why_children_skipped(&self.state, parent.visit?)
        }
    }

    fn add_children<'a>(
        &'a self,
        parent: &Pending<'a>,
        tree: &mut Tree<Figure>,
        nodes: &mut Vec<FigureInfo>,
    ) -> Vec<Pending<'a>> {
        let path = nodes[parent.id.index()].path.clone();
        let best = self.state.best_line.get(parent.ply).copied().filter(|_| parent.is_on_best_line);
        let Some(shown) = self.shown_children(parent, &path, best) else { return Vec::new() };
        let why_skipped = self.why_children_skipped(parent);
        let mut add = |figure: Figure, index: usize| {
            nodes.push(FigureInfo::of_child(&path, index));
            tree.add(parent.id, figure)
        };
        if let Some(Hidden { count, index }) = shown.left {
            add(more(count), index);
        }
        let mut children = Vec::new();
        for index in shown.indices {
            let on_line = self.child_on_line(parent).filter(|child| child.index == index);
            let visit = on_line.or_else(|| parent.visit?.finished_child(index));
            let why_skipped = why_skipped.clone().filter(|_| visit.is_none() && best != Some(index));
            let edge = match parent.visit {
                _ if best == Some(index) => Edge::Best,
                _ if on_line.is_some() => Edge::Strong,
                Some(parent) if parent.was_cut && why_skipped.is_some() => Edge::Cut,
                _ if why_skipped.is_some() => Edge::Dashed,
                _ => Edge::Plain,
            };
            children.push(Pending {
                id: add(Figure { edge, label: edge_label(&*parent.node, index), ..Figure::default() }, index),
                node: parent.node.child(index),
                ply: parent.ply + 1,
                visit,
                is_on_current_line: on_line.is_some(),
                is_on_best_line: best == Some(index),
                why_skipped,
            });
        }
        if let Some(Hidden { count, index }) = shown.right {
            add(more(count), index);
        }
        children
    }

    /// The room for values stays the same from step to step, so that nothing moves.
    fn widest_value(&self) -> f32 {
        let mut search_tree = self.search_tree().clone();
        let usual = if search_tree.has_chance {
            "10.25"
        } else if search_tree.is_game && search_tree.depth.is_some() {
            "−100"
        } else {
            "−1"
        };
        let mut samples = vec!["−∞".to_owned(), usual.to_owned()];
        if self.is_drawn_whole() && !search_tree.is_game {
            let shown = |number: Number, agent: Agent| self.stepper().viewpoint(agent).value_for(number);
            let widest = |number: Number| shown(number, Agent::Max).min(shown(number, Agent::Min)).to_string();
            search_tree.depth = None;
            search_tree.visit_all(|node, _| {
                samples.push(if node.values().is_empty() { widest(node.value()) } else { written(node.values()) });
                true
            });
        }
        Diagram::widest(&samples)
    }

    fn figure(&self, pending: &Pending) -> Figure {
        let node = &*pending.node;
        let is_leaf = self.drawn_children(node, pending.ply) == 0;
        let notes = self.stepper().notes(&DrawnNode {
            visit: pending.visit,
            is_leaf,
            is_on_current_line: pending.is_on_current_line,
            is_in_whole_tree: self.is_drawn_whole(),
        });
        let value = match pending.visit {
            _ if !node.values().is_empty() => Some(written(node.values())),
            _ if is_leaf && !self.search_tree().is_game => Some(node.value().to_string()),
            Some(visit) => self.stepper().value_text(visit).or_else(|| self.claim_text(visit)),
            None if pending.is_on_best_line && !self.is_drawn_whole() => self.source_text(node),
            None => None,
        };
        Figure {
            weight: match pending.visit {
                _ if self.is_current(pending) => Weight::Current,
                None if !pending.is_on_best_line => Weight::Faint,
                _ => Weight::Plain,
            },
            value: value.unwrap_or_default(),
            notes: notes.lines,
            keeps_room_for_notes: notes.keeps_room,
            ..bare_figure(node, is_leaf)
        }
    }

    /// Every node of the best line has the root's value.
    fn source_text(&self, node: &dyn SearchNode) -> Option<String> {
        let visit = Visit { agent: node.agent(), ..self.state.stack.first()?.clone() };
        self.stepper().value_text(&visit).or_else(|| self.claim_text(&visit))
    }

    /// `≤ 2`.
    fn claim_text(&self, visit: &Visit) -> Option<String> {
        let claim = visit.claim()?;
        let viewpoint = self.stepper().viewpoint(visit.agent);
        let is_proven = self.search_tree().depth.is_none() || visit.node.child_count() == 0;
        let number = viewpoint.value_for(claim.value);
        let true_value = if viewpoint == Agent::Max { claim.sign } else { claim.sign.reverse() };
        let sign = match true_value {
            Ordering::Less => "≤ ",
            Ordering::Greater => "≥ ",
            Ordering::Equal if is_proven || number.is_shown_rounded() => "",
            Ordering::Equal => "≈ ",
        };
        Some(format!("{sign}{number}"))
    }

    fn remark(&self, pending: &Pending) -> String {
        match (&pending.why_skipped, pending.visit) {
            (Some(why), _) => format!("Skipped. {why}"),
            (None, Some(visit)) => self.stepper().remark(&self.state, visit),
            (None, None) if pending.is_on_best_line => "The root's value comes along this line.".to_owned(),
            (None, None) => "The search has not come to this node.".to_owned(),
        }
    }
}
