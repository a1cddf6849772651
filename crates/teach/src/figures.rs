//! A step of a search as a diagram.

use std::cmp::Ordering;
use std::rc::Rc;

use plytree_core::Player;
use plytree_core::tree::numbers::Number;
use plytree_core::tree::{NodeId, Tree};
use plytree_core::words::{capitalised, grouped};
use plytree_draw::Tone;
use plytree_draw::diagram::{Diagram, Edge, Figure, Outline, Weight};

use super::findings::MOST_CHILDREN;
use super::order::Order;
use super::quiz::form::written;
use super::steppers::{DrawnNode, order_of};
use super::{Event, Keep, Mover, Node, Trace, Visit};

/// A tree of more nodes is shown by the line being searched, with the children of each node on it.
pub const MOST_WHOLE_NODES: usize = 400;

/// What a figure stands for.
#[derive(Clone, Default)]
pub struct FigureInfo {
    /// The indices among children that lead to it.
    pub path: Vec<usize>,
    /// What a click on it says.
    pub remark: String,
}

#[derive(Clone)]
pub struct Drawing {
    pub diagram: Diagram,
    /// By node index.
    pub nodes: Vec<FigureInfo>,
    pub current: NodeId,
}

/// A node's shape, colour and name, before any search.
pub(super) fn bare_figure(node: &dyn Node, is_leaf: bool) -> Figure {
    let (portrait, mover) = (node.portrait(), node.mover());
    let tone = match (&portrait, mover) {
        _ if is_leaf => Tone::Draw,
        (Some(portrait), _) => Tone::Of(portrait.mover),
        (None, Mover::Max | Mover::Player(0)) => Tone::Of(Player::First),
        (None, Mover::Min | Mover::Player(1)) => Tone::Of(Player::Second),
        (None, _) => Tone::Draw,
    };
    let outline = match (portrait, mover) {
        (Some(portrait), _) => Outline::Board(portrait),
        (None, _) if is_leaf => Outline::Round,
        (None, Mover::Max) => Outline::Up,
        (None, Mover::Min) => Outline::Down,
        (None, Mover::Chance) => Outline::Ring,
        (None, Mover::Player(_)) => Outline::Square,
    };
    let estimate = node.estimate().map_or_else(String::new, |estimate| format!(" ≈{estimate}"));
    Figure { outline, tone, name: (node.name() + &estimate).trim_start().to_owned(), ..Figure::default() }
}

/// The probability and the words on the edge to a child.
pub(super) fn edge_label(parent: &dyn Node, index: usize) -> String {
    let probability = (parent.mover() == Mover::Chance).then(|| parent.probability(index).to_string());
    format!("{} {}", probability.unwrap_or_default(), parent.child(index).label()).trim().to_owned()
}

/// Stands for children that are not shown.
pub(super) fn more(count: usize) -> Figure {
    Figure { value: format!("+{}", grouped(count)), outline: Outline::None, ..Figure::default() }
}

/// From each node's ply and mover, parents first. A row is named only if all its nodes have one mover.
pub(super) fn row_names(movers: &[(usize, Mover)]) -> Vec<String> {
    let mut rows: Vec<String> = Vec::new();
    for (ply, mover) in movers {
        let name = capitalised(&mover.to_string());
        match rows.get_mut(*ply) {
            None => rows.push(name),
            Some(row) if *row != name => row.clear(),
            Some(_) => {}
        }
    }
    rows
}

/// A node whose figure is yet to be filled in.
struct Pending<'a> {
    id: NodeId,
    node: Rc<dyn Node>,
    ply: usize,
    visit: Option<&'a Visit>,
    is_on_current_line: bool,
    is_on_best_line: bool,
    why_skipped: Option<String>,
}

impl Trace {
    pub fn drawing(&self) -> Drawing {
        let own = self.stepper().drawing(&self.findings);
        let mut drawing = own.unwrap_or_else(|| self.draw_from(self.findings.stack.first()));
        drawing.diagram.title = self.method().summary();
        drawing.diagram.caption = format!("{} {}", self.sentence(), self.legend()).trim_end().to_owned();
        drawing
    }

    /// Without the root's visit it shows none, but keeps the order of the search.
    pub(super) fn draw_from(&self, root: Option<&Visit>) -> Drawing {
        let (mut tree, mut nodes) = (Tree::new(Figure::default()), vec![FigureInfo::default()]);
        let (mut current, mut movers) = (tree.root(), Vec::new());
        let mut waiting = vec![Pending {
            id: current,
            node: self.findings.root(),
            ply: 0,
            visit: root,
            is_on_current_line: root.is_some() || !self.is_drawn_whole(),
            is_on_best_line: root.is_some_and(|root| root.finished_at_step.is_some()),
            why_skipped: None,
        }];
        while let Some(pending) = waiting.pop() {
            let id = pending.id;
            current = if self.is_current(&pending) { id } else { current };
            tree[id] =
                Figure { edge: tree[id].edge, label: std::mem::take(&mut tree[id].label), ..self.figure(&pending) };
            nodes[id.index()].remark = self.remark(&pending);
            // The leaves of a tree of numbers are nobody's turn.
            if self.subject().is_game || pending.node.child_count() > 0 {
                movers.push((pending.ply, pending.node.mover()));
            }
            waiting.extend(self.add_children(&pending, &mut tree, &mut nodes));
        }
        let diagram = Diagram { rows: row_names(&movers), widest_value: self.widest_value(), ..Diagram::of(tree) };
        Drawing { diagram, nodes, current }
    }

    fn is_drawn_whole(&self) -> bool {
        self.findings.keep == Keep::WholeTree
    }

    fn is_current(&self, pending: &Pending) -> bool {
        pending.is_on_current_line && self.findings.stack.len() == pending.ply + 1
    }

    /// A whole tree of numbers is drawn below the search's depth too.
    fn drawn_children(&self, node: &dyn Node, ply: usize) -> usize {
        if self.is_drawn_whole() && !self.subject().is_game {
            node.child_count()
        } else {
            self.subject().child_count(node, ply)
        }
    }

    /// Of too many children, those around the latest are shown, with a count of the rest on each side.
    fn add_children<'a>(
        &'a self,
        parent: &Pending<'a>,
        tree: &mut Tree<Figure>,
        nodes: &mut Vec<FigureInfo>,
    ) -> Vec<Pending<'a>> {
        let (count, path) = (self.drawn_children(&*parent.node, parent.ply), nodes[parent.id.index()].path.clone());
        let best = self.findings.best_line.get(parent.ply).copied().filter(|_| parent.is_on_best_line);
        let is_hit = parent.visit.is_some_and(|visit| visit.event == Event::Hit);
        let is_open = self.is_drawn_whole() || (parent.is_on_current_line && !is_hit);
        let order = match parent.visit {
            _ if count == 0 || (!is_open && best.is_none()) => return Vec::new(),
            _ if !is_open => Order::new(count, false).beginning_with(best),
            Some(visit) if visit.order.count > 0 => visit.order.clone(),
            _ if self.is_drawn_whole() => order_of(&self.findings, &parent.node, &path),
            _ => Order::new(count, false),
        };
        let on_line = self.findings.stack.get(parent.ply + 1).filter(|_| parent.is_on_current_line);
        let begun = parent.visit.map_or(0, |visit| visit.finished_children) + usize::from(on_line.is_some());
        let width = if self.is_drawn_whole() { count } else { count.min(if is_open { MOST_CHILDREN } else { 1 }) };
        let latest = if is_open { order.mirrored(begun.max(1) - 1) } else { 0 };
        let first = latest.saturating_sub(width / 2).min(count - width);
        let index_at = |place: usize| order.index_at(order.mirrored(place));
        let mut add = |figure: Figure, index: usize| {
            nodes.push(FigureInfo { path: [&path[..], &[index]].concat(), remark: "These are not shown.".to_owned() });
            tree.add(parent.id, figure)
        };
        let why_skipped = match parent.visit {
            _ if parent.why_skipped.is_some() => parent.why_skipped.clone(),
            _ if self.subject().depth == Some(parent.ply) => {
                Some("This lies below the depth of the search.".to_owned())
            }
            visit => visit.and_then(|visit| self.stepper().why_children_skipped(&self.findings, visit)),
        };
        let mut shown: Vec<usize> = (first..first + width).map(index_at).collect();
        // The best child is shown however long ago it was searched.
        let far_best = best.filter(|best| !shown.contains(best));
        let (before, after) = (first, if is_open { count - first - width } else { 0 });
        let is_far_on_left = far_best.is_some_and(|best| (0..before).any(|place| index_at(place) == best));
        shown.splice(if is_far_on_left { 0..0 } else { width..width }, far_best);
        let (before, after) =
            (before - usize::from(is_far_on_left), after - usize::from(far_best.is_some() && !is_far_on_left));
        (before > 0).then(|| add(more(before), index_at(0)));
        let mut children = Vec::new();
        for index in shown {
            let on_line = on_line.filter(|child| child.index == index);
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
        (after > 0).then(|| add(more(after), index_at(count - 1)));
        children
    }

    /// The room for values stays the same from step to step, so that nothing moves.
    fn widest_value(&self) -> f32 {
        let mut subject = self.subject().clone();
        let usual = if subject.has_chance {
            "10.25"
        } else {
            if subject.is_game && subject.depth.is_some() { "−100" } else { "−1" }
        };
        let mut samples = vec!["−∞".to_owned(), usual.to_owned()];
        if self.is_drawn_whole() && !subject.is_game {
            let shown = |number: Number, mover: Mover| self.stepper().viewpoint(mover).value_for(number);
            let widest = |number: Number| shown(number, Mover::Max).min(shown(number, Mover::Min)).to_string();
            subject.depth = None;
            subject.visit_all(&mut |node, _| {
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
            _ if is_leaf && !self.subject().is_game => Some(node.value().to_string()),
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
    fn source_text(&self, node: &dyn Node) -> Option<String> {
        let visit = Visit { mover: node.mover(), ..self.findings.stack.first()?.clone() };
        self.stepper().value_text(&visit).or_else(|| self.claim_text(&visit))
    }

    /// `≤ 2`.
    fn claim_text(&self, visit: &Visit) -> Option<String> {
        let (claim, viewpoint) = (visit.claim()?, self.stepper().viewpoint(visit.mover));
        let is_proven = self.subject().depth.is_none() || visit.node.child_count() == 0;
        let number = viewpoint.value_for(claim.value).to_string();
        let sign = match if viewpoint == Mover::Max { claim.sign } else { claim.sign.reverse() } {
            Ordering::Less => "≤ ",
            Ordering::Greater => "≥ ",
            Ordering::Equal if is_proven || number.starts_with('≈') => "",
            Ordering::Equal => "≈ ",
        };
        Some(format!("{sign}{number}"))
    }

    fn remark(&self, pending: &Pending) -> String {
        match (&pending.why_skipped, pending.visit) {
            (Some(why), _) => format!("Skipped. {why}"),
            (None, Some(visit)) => self.stepper().remark(&self.findings, visit),
            (None, None) if pending.is_on_best_line => "The root's value comes along this line.".to_owned(),
            (None, None) => "The search has not come to this node.".to_owned(),
        }
    }
}
