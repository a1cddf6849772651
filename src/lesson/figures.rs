//! A step of a search as a diagram.

use std::cmp::Ordering;
use std::rc::Rc;

use super::trace::Seen;
use super::{Algorithm, Event, Spot, Trace};
use crate::Player;
use crate::tree::{NodeId, Tree};
use crate::ui::Tone;
use crate::ui::diagram::{Diagram, Edge, Figure, Outline, Weight};
use crate::words::grouped;

/// A tree of more nodes is shown by the line being searched, with the children of each node on it.
pub const MOST_WHOLE_NODES: usize = 400;
const MOST_CHILDREN: usize = 15;

/// What a figure stands for.
#[derive(Clone)]
pub struct Hidden {
    /// The places among children that lead to it.
    pub path: Vec<usize>,
    /// What a click on it says.
    pub remark: String,
}

pub struct Drawing {
    pub diagram: Diagram,
    /// By node index.
    pub nodes: Vec<Hidden>,
    pub current: NodeId,
}

struct Waiting<'a> {
    id: NodeId,
    spot: Rc<dyn Spot>,
    seen: Option<&'a Seen>,
    is_open: bool,
    /// Why it was skipped, if it was.
    cut: Option<String>,
}

impl Trace {
    /// What the search knows of a child of a node.
    fn child<'a>(&'a self, parent: &Waiting<'a>, ply: usize, place: usize) -> (Option<&'a Seen>, bool) {
        match self.open.get(ply + 1).filter(|open| parent.is_open && open.place == place) {
            Some(open) => (Some(open), true),
            None => (parent.seen.and_then(|seen| seen.children.iter().find(|child| child.place == place)), false),
        }
    }

    pub fn drawing(&self) -> Drawing {
        let subject = self.subject();
        let mut tree = Tree::new(Figure::default());
        let (mut nodes, mut current) = (vec![Hidden { path: Vec::new(), remark: String::new() }], tree.root());
        let mut waiting = vec![Waiting {
            id: current,
            spot: subject.root.clone(),
            seen: self.open.first(),
            is_open: true,
            cut: None,
        }];
        while let Some(node) = waiting.pop() {
            let path = nodes[node.id.index()].path.clone();
            let (ply, count) = (path.len(), subject.child_count(&*node.spot, path.len()));
            let is_current = node.is_open && self.open.len() == ply + 1;
            current = if is_current { node.id } else { current };
            tree[node.id] = Figure { edge: tree[node.id].edge, ..self.figure(&node, ply, is_current) };
            nodes[node.id.index()].remark = self.remark(&node, ply);
            if !self.keeps_all && (!node.is_open || node.seen.is_some_and(|seen| seen.event == Event::Hit)) {
                continue;
            }
            let latest = self.open.get(ply + 1).or_else(|| node.seen?.children.last()).map_or(0, |child| child.place);
            let width = if self.keeps_all { count } else { count.min(MOST_CHILDREN) };
            let first = latest.saturating_sub(width / 2).min(count - width);
            let mut add = |figure: Figure, place: usize| {
                nodes.push(Hidden { path: [&path[..], &[place]].concat(), remark: "These are not shown.".to_owned() });
                tree.add(node.id, figure)
            };
            let more = |count: usize| Figure {
                value: format!("+{}", grouped(count)),
                outline: Outline::None,
                ..Figure::default()
            };
            (first > 0).then(|| add(more(first), 0));
            let why_cut = node.seen.and_then(|seen| match seen.event {
                Event::Hit => Some("The table knew the node above, so this was not searched again.".to_owned()),
                _ => seen.was_cut.then(|| self.why_cut(seen, ply)),
            });
            for place in first..first + width {
                let (seen, is_open) = self.child(&node, ply, place);
                let cut = node.cut.clone().or_else(|| why_cut.clone()).filter(|_| seen.is_none());
                let edge = match node.seen {
                    _ if is_open => Edge::Strong,
                    Some(parent) if parent.was_cut && cut.is_some() => Edge::Cut,
                    _ if cut.is_some() => Edge::Dashed,
                    _ => Edge::Plain,
                };
                let id = add(Figure { edge, ..Figure::default() }, place);
                waiting.push(Waiting { id, spot: node.spot.child(place), seen, is_open, cut });
            }
            (first + width < count).then(|| add(more(count - first - width), count - 1));
        }
        Drawing { diagram: self.diagram(tree, &nodes), nodes, current }
    }

    fn diagram(&self, tree: Tree<Figure>, nodes: &[Hidden]) -> Diagram {
        let (subject, method) = (self.subject(), self.method());
        let depth = nodes.iter().map(|node| node.path.len()).max().unwrap_or(0);
        // The room for values stays the same from step to step, so that nothing moves.
        let mut samples = vec!["−∞".to_owned(), if subject.depth.is_some() { "−100" } else { "−1" }.to_owned()];
        if self.keeps_all && !subject.is_game {
            let sign = |number: super::Number| {
                if method.algorithm == Algorithm::Negamax { number.min(-number) } else { number }
            };
            subject.all(&mut |spot, ply| {
                samples.extend(subject.leaf(spot, ply, true).map(|number| sign(number).to_string()));
                true
            });
        }
        Diagram {
            title: method.summary(),
            caption: format!("{} {}", self.sentence(), self.legend()).trim_end().to_owned(),
            rows: (0..depth.max(1) + usize::from(subject.is_game || !self.keeps_all))
                .map(|ply| method.side(ply).to_owned())
                .collect(),
            widest_value: Diagram::widest(&samples),
            tree,
        }
    }

    /// What the numbers mean, where that needs saying.
    pub fn legend(&self) -> String {
        let method = self.method();
        let whose =
            if method.algorithm == Algorithm::Negamax { " A searched node shows the value for its mover." } else { "" };
        format!("{}{whose}", self.subject().legends[usize::from(method.is_root_min)]).trim_start().to_owned()
    }

    fn figure(&self, node: &Waiting, ply: usize, is_current: bool) -> Figure {
        let (subject, method) = (self.subject(), self.method());
        let (is_max, own) = (method.is_max(ply), subject.leaf(&*node.spot, ply, true));
        let is_proven = subject.depth.is_none() || node.spot.child_count() == 0;
        let value = match (own.filter(|_| !subject.is_game), node.seen.and_then(|seen| seen.claim(is_max))) {
            (Some(number), _) => number.to_string(),
            (_, None) => String::new(),
            (_, Some((sign, value))) => {
                let is_negated = method.algorithm == Algorithm::Negamax && !is_max;
                let sign = match if is_negated { sign.reverse() } else { sign } {
                    Ordering::Less => "≤ ",
                    Ordering::Greater => "≥ ",
                    Ordering::Equal if is_proven => "",
                    Ordering::Equal => "≈ ",
                };
                format!("{sign}{}", method.shown(value, ply))
            }
        };
        let has_window = method.algorithm == Algorithm::AlphaBeta && own.is_none() && (self.keeps_all || node.is_open);
        let notes = match node.seen {
            Some(seen) if seen.event == Event::Hit => vec!["table".to_owned(), "hit".to_owned()],
            Some(seen) if has_window => vec![format!("α = {}", seen.window.0), format!("β = {}", seen.window.1)],
            _ => Vec::new(),
        };
        let portrait = node.spot.portrait();
        let side =
            portrait.as_ref().map_or(if is_max { Player::First } else { Player::Second }, |portrait| portrait.mover);
        Figure {
            outline: match portrait {
                Some(portrait) => Outline::Board(portrait),
                None if own.is_some() => Outline::Round,
                None if is_max => Outline::Up,
                None => Outline::Down,
            },
            tone: if own.is_some() { Tone::Draw } else { Tone::Of(side) },
            weight: match node.seen {
                _ if is_current => Weight::Current,
                Some(_) => Weight::Plain,
                None => Weight::Faint,
            },
            keeps_room_for_notes: has_window
                || (method.algorithm == Algorithm::Negamax && self.keeps_all && own.is_none()),
            name: node.spot.name(),
            value,
            notes,
            ..Figure::default()
        }
    }

    fn remark(&self, node: &Waiting, ply: usize) -> String {
        let side = self.method().side(ply);
        match (&node.cut, node.seen) {
            (Some(why), _) => format!("Skipped. {why}"),
            (_, None) => "The search has not come to this node.".to_owned(),
            (_, Some(seen)) => match seen.event {
                Event::Return => self.of_return(seen, ply),
                Event::Leaf => format!("This leaf was read at step {}.", grouped(seen.ended.unwrap_or_default())),
                Event::Hit => "Its value came from the table.".to_owned(),
                _ => format!("The search is still in this {side} node."),
            },
        }
    }
}
