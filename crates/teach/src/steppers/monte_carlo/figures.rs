//! The tree that a Monte Carlo search has grown, as a diagram and as a quiz.

use std::rc::Rc;

use plytree_core::tree::numbers::Number;
use plytree_core::tree::{NodeId, Tree};
use plytree_core::words::{grouped, plural};
use plytree_draw::diagram::{Diagram, Edge, Figure, Weight};

use super::words::{counting, rounded};
use super::{MonteCarlo, Uct};
use crate::figures::{FigureInfo, RowNames, bare_figure, edge_label, more};
use crate::quiz::form::{Posed, Solution};
use crate::state::{MOST_CHILDREN, SearchState};
use crate::{Agent, Drawing, Event, Keep, SearchNode};

/// A bigger tree is shown by the line that was selected, with the children of each node on it.
const MOST_SHOWN_WHOLE: usize = 14;

struct Pending {
    id: NodeId,
    node: Rc<dyn SearchNode>,
    /// In the arena, if it has been added.
    place: Option<usize>,
    /// If that has been added.
    parent: Option<Parent>,
}

#[derive(Clone, Copy)]
struct Parent {
    agent: Agent,
    place: usize,
}

#[derive(Clone, Copy)]
struct Child {
    /// Among its parent's children.
    index: usize,
    /// In the arena, if it has been added.
    place: Option<usize>,
}

impl MonteCarlo {
    /// A small tree of numbers is drawn whole, and faint where the search has not grown.
    pub(super) fn draw(&self, state: &SearchState) -> Drawing {
        self.draw_part(state, false)
    }

    fn draw_part(&self, state: &SearchState, stops_at_first_choice: bool) -> Drawing {
        let is_whole = state.keep == Keep::WholeTree && !state.search_tree.is_game;
        let selected: Vec<usize> = state.stack.iter().skip(1).map(|visit| visit.index).collect();
        let rollout = self.rollout.as_ref().filter(|_| state.result.is_none());
        let played = [&selected[..], rollout.map_or(&[], |rollout| &rollout.indices)].concat();
        let line = if state.result.is_some() { &state.best_line } else { &selected };
        let mut tree = Tree::new(Figure::default());
        let mut nodes = vec![FigureInfo::default()];
        let mut current = tree.root();
        let mut rows = RowNames::default();
        let mut waiting = vec![Pending { id: current, node: state.root(), place: Some(0), parent: None }];
        while let Some(pending) = waiting.pop() {
            let id = pending.id;
            let path = nodes[id.index()].path.clone();
            let is_current = state.result.is_none() && !state.stack.is_empty() && path == selected;
            if is_current {
                current = id;
            }
            tree[id] = Figure {
                edge: tree[id].edge,
                label: tree[id].label.clone(),
                ..self.figure(state, &pending, is_current)
            };
            nodes[id.index()].remark = self.remark(&pending);
            if pending.node.child_count() > 0 || state.search_tree.is_game {
                rows.add(path.len(), pending.node.agent());
            }
            if stops_at_first_choice && pending.parent.is_some_and(|parent| parent.agent != Agent::Chance) {
                continue;
            }
            let is_open = line.starts_with(&path) || self.nodes.len() <= MOST_SHOWN_WHOLE;
            let children = self.children_to_draw(&pending, is_whole, is_open);
            let width = if is_whole { children.len() } else { children.len().min(MOST_CHILDREN) };
            let middle = children.iter().position(|child| line.get(path.len()) == Some(&child.index)).unwrap_or(0);
            let first = middle.saturating_sub(width / 2).min(children.len() - width);
            let mut add = |figure: Figure, index: usize| {
                nodes.push(FigureInfo::of_child(&path, index));
                tree.add(id, figure)
            };
            if first > 0 {
                add(more(first), children[0].index);
            }
            for &Child { index, place } in &children[first..first + width] {
                let is_on = |line: &[usize]| line.starts_with(&path) && line.get(path.len()) == Some(&index);
                let edge = if is_on(line) && state.result.is_some() {
                    Edge::Best
                } else if is_on(line) {
                    Edge::Strong
                } else if rollout.is_some() && is_on(&played) {
                    Edge::Random
                } else {
                    Edge::Plain
                };
                let child = add(Figure { edge, label: edge_label(&*pending.node, index), ..Figure::default() }, index);
                let parent = pending.place.map(|place| Parent { agent: pending.node.agent(), place });
                waiting.push(Pending { id: child, node: pending.node.child(index), place, parent });
            }
            if let Some(first_hidden) = children.get(first + width) {
                add(more(children.len() - first - width), first_hidden.index);
            }
            if let Some(rollout) = rollout.filter(|rollout| is_current && !is_whole && !rollout.indices.is_empty()) {
                let name = plural(rollout.indices.len(), "random move");
                let value = rollout.result.to_string();
                add(Figure { name, value, edge: Edge::Random, ..bare_figure(&*rollout.end, true) }, usize::MAX);
                if let Some(end) = nodes.last_mut() {
                    end.remark = "The random game ended here.".to_owned();
                }
            }
        }
        let widest_value = Diagram::widest(&[rounded(-state.search_tree.spread - 0.11).to_string()]);
        Drawing { diagram: Diagram { rows: rows.names, widest_value, ..Diagram::of(tree) }, nodes, current }
    }

    /// From the left: all in a whole tree, and otherwise those that have been added, if the node is open.
    fn children_to_draw(&self, parent: &Pending, is_whole: bool, is_open: bool) -> Vec<Child> {
        if is_whole {
            let child =
                |index: usize| Child { index, place: parent.place.and_then(|place| self.child_at(place, index)) };
            return (0..parent.node.child_count()).map(child).collect();
        }
        let Some(parent) = parent.place.filter(|_| is_open) else { return Vec::new() };
        let mut children: Vec<Child> =
            self.children(parent).map(|place| Child { index: self.nodes[place].index, place: Some(place) }).collect();
        children.sort_by_key(|child| child.index);
        children
    }

    fn figure(&self, state: &SearchState, pending: &Pending, is_current: bool) -> Figure {
        let node = &*pending.node;
        let grown = pending.place.map(|place| &self.nodes[place]);
        let is_typed_leaf = node.child_count() == 0 && !state.search_tree.is_game;
        let viewer = pending.parent.filter(|_| self.counts_wins).map_or(Agent::Max, |parent| parent.agent);
        let mean = grown.and_then(|grown| grown.mean()).map(|mean| rounded(self.seen_by(viewer, mean, 1)).to_string());
        let mut notes = Vec::new();
        if let Some(grown) = grown {
            notes.push(format!("n = {}", grouped(grown.visits)));
        }
        if let Some(uct) = self.uct_of(pending) {
            notes.push(format!("UCT {}", rounded(uct.sum())));
        }
        let has_backed_up = state.stack.last().is_some_and(|visit| visit.event == Event::Backup);
        Figure {
            weight: match grown {
                _ if is_current && !has_backed_up => Weight::Current,
                Some(_) => Weight::Plain,
                None => Weight::Faint,
            },
            value: if is_typed_leaf { node.value().to_string() } else { mean.unwrap_or_default() },
            notes,
            keeps_room_for_notes: true,
            ..bare_figure(node, node.child_count() == 0)
        }
    }

    fn uct_of(&self, pending: &Pending) -> Option<Uct> {
        let parent = pending.parent?;
        self.uct(parent.agent, parent.place, pending.place?)
    }

    fn remark(&self, pending: &Pending) -> String {
        let Some(grown) = pending.place.map(|place| &self.nodes[place]) else {
            return "The search has not added this node to its tree.".to_owned();
        };
        let Some(mean) = grown.mean() else { return "No random game has been counted here yet.".to_owned() };
        let sum = pending.parent.and_then(|Parent { agent, place }| {
            Some(format!(" Its UCT sum for {agent} is {}.", self.sum_in_words(agent, place, pending.place?)?))
        });
        let games = plural(grouped(grown.visits), "random game");
        format!(
            "{games} went through here, with a {} of {} for MAX.{}",
            self.average(),
            rounded(mean),
            sum.unwrap_or_default()
        )
    }

    /// Asks for the sums of the first choice below the root, from the counts. The means are given as sums, which are exact.
    pub(super) fn pose(&self, state: &SearchState) -> Posed {
        let Drawing { diagram: mut sheet, nodes, .. } = self.draw_part(state, true);
        let mut answers = sheet.clone();
        let mut turned = "";
        let mut solutions: Vec<Option<Solution>> = nodes.iter().map(|_| None).collect();
        for id in answers.tree.walk(answers.tree.root()).collect::<Vec<NodeId>>() {
            let mut node = state.root();
            let mut agents = Vec::new();
            let mut places = vec![Some(0)];
            for &index in &nodes[id.index()].path {
                agents.push(node.agent());
                places.push(places[places.len() - 1].and_then(|place| self.child_at(place, index)));
                node = node.child(index);
            }
            let figure = &mut sheet.tree[id];
            figure.edge = Edge::Plain;
            figure.notes.truncate(1);
            if self.counts_wins && agents.is_empty() {
                figure.value.clear();
            }
            if let ([above @ .., agent], [.., Some(parent), Some(place)]) = (&agents[..], &places[..])
                && above.iter().all(|&agent| agent == Agent::Chance)
                && let Some(uct) = self.uct(*agent, *parent, *place)
            {
                let grown = &self.nodes[*place];
                figure.notes.push(if self.counts_wins {
                    format!("wins {}", Number::to_places(self.seen_by(*agent, grown.sum, grown.visits), 6))
                } else {
                    format!("total {}", Number::to_places(grown.sum, 6))
                });
                if *agent == Agent::Min {
                    turned = " Where MIN chooses, the total changes its sign.";
                }
                let why = self.sum_in_words(*agent, *parent, *place).unwrap_or_default();
                solutions[id.index()] = Some(Solution { numbers: vec![Number::to_places(uct.sum(), 9)], why });
            }
            answers.tree[id] = figure.clone();
            if let Some(solution) = &solutions[id.index()] {
                answers.tree[id].value = rounded(solution.numbers[0].to_f64()).to_string();
            }
        }
        let bonus = format!("{} × sqrt(ln N / n), where N is the parent's n", self.exploration);
        sheet.caption = if self.counts_wins {
            let has_whole_wins = self.nodes.iter().all(|grown| grown.sum.fract() == 0.0);
            let shares = if has_whole_wins { String::new() } else { format!(" {}", counting(&state.search_tree)) };
            format!("UCT = wins / n + {bonus}. The wins are those of the player who chooses.{shares}")
        } else {
            format!("UCT = total / n + {bonus}.{turned}")
        };
        answers.caption.clone_from(&sheet.caption);
        Posed { sheet, answers: Drawing { current: answers.tree.root(), diagram: answers, nodes }, solutions }
    }
}
