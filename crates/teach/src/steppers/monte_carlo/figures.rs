//! The tree that a Monte Carlo search has grown, as a diagram and as a quiz.

use std::rc::Rc;

use plytree_core::tree::numbers::Number;
use plytree_core::tree::{NodeId, Tree};
use plytree_core::words::{grouped, plural};
use plytree_draw::diagram::{Diagram, Edge, Figure, Weight};

use super::MonteCarlo;
use super::words::rounded;
use crate::figures::{FigureInfo, bare_figure, edge_label, more, row_names};
use crate::findings::{Findings, MOST_CHILDREN};
use crate::quiz::form::{Posed, Solution};
use crate::{Drawing, Event, Keep, Mover, Node};

/// A bigger tree is shown by the line that was selected, with the children of each node on it.
const MOST_SHOWN_WHOLE: usize = 14;

struct Pending {
    id: NodeId,
    node: Rc<dyn Node>,
    /// In the arena, if it has been added.
    place: Option<usize>,
    /// Its parent's mover and place.
    parent: Option<(Mover, usize)>,
}

impl MonteCarlo {
    /// A small tree of numbers is drawn whole, and faint where the search has not grown.
    pub(super) fn draw(&self, findings: &Findings) -> Drawing {
        self.draw_part(findings, false)
    }

    fn draw_part(&self, findings: &Findings, stops_at_first_choice: bool) -> Drawing {
        let is_whole = findings.keep == Keep::WholeTree && !findings.subject.is_game;
        let selected: Vec<usize> = findings.stack.iter().skip(1).map(|visit| visit.index).collect();
        let rollout = self.rollout.as_ref().filter(|_| findings.result.is_none());
        let played = [&selected[..], rollout.map_or(&[], |rollout| &rollout.indices)].concat();
        let line = if findings.result.is_some() { &findings.best_line } else { &selected };
        let (mut tree, mut nodes) = (Tree::new(Figure::default()), vec![FigureInfo::default()]);
        let (mut current, mut movers) = (tree.root(), Vec::new());
        let mut waiting = vec![Pending { id: current, node: findings.root(), place: Some(0), parent: None }];
        while let Some(pending) = waiting.pop() {
            let (id, path) = (pending.id, nodes[pending.id.index()].path.clone());
            let is_current = findings.result.is_none() && !findings.stack.is_empty() && path == selected;
            current = if is_current { id } else { current };
            tree[id] = Figure {
                edge: tree[id].edge,
                label: tree[id].label.clone(),
                ..self.figure(findings, &pending, is_current)
            };
            nodes[id.index()].remark = self.remark(&pending);
            movers.extend(
                (pending.node.child_count() > 0 || findings.subject.is_game)
                    .then(|| (path.len(), pending.node.mover())),
            );
            if stops_at_first_choice && pending.parent.is_some_and(|(mover, _)| mover != Mover::Chance) {
                continue;
            }
            let is_open = line.starts_with(&path) || self.nodes.len() <= MOST_SHOWN_WHOLE;
            let grown = pending.place.filter(|_| is_open).into_iter().flat_map(|place| self.children(place));
            let mut children: Vec<(usize, Option<usize>)> =
                grown.map(|child| (self.nodes[child].index, Some(child))).collect();
            children.sort();
            if is_whole {
                let child = |index: usize| (index, pending.place.and_then(|place| self.child_at(place, index)));
                children = (0..pending.node.child_count()).map(child).collect();
            }
            let width = if is_whole { children.len() } else { children.len().min(MOST_CHILDREN) };
            let middle = children.iter().position(|(index, _)| line.get(path.len()) == Some(index)).unwrap_or(0);
            let first = middle.saturating_sub(width / 2).min(children.len() - width);
            let mut add = |figure: Figure, index: usize| {
                nodes.push(FigureInfo {
                    path: [&path[..], &[index]].concat(),
                    remark: "These are not shown.".to_owned(),
                });
                tree.add(id, figure)
            };
            (first > 0).then(|| add(more(first), children[0].0));
            for &(index, place) in &children[first..first + width] {
                let is_on = |line: &[usize]| line.starts_with(&path) && line.get(path.len()) == Some(&index);
                let edge = match is_on(line) {
                    true if findings.result.is_some() => Edge::Best,
                    true => Edge::Strong,
                    false if rollout.is_some() && is_on(&played) => Edge::Random,
                    false => Edge::Plain,
                };
                let child = add(Figure { edge, label: edge_label(&*pending.node, index), ..Figure::default() }, index);
                let parent = pending.place.map(|place| (pending.node.mover(), place));
                waiting.push(Pending { id: child, node: pending.node.child(index), place, parent });
            }
            (first + width < children.len())
                .then(|| add(more(children.len() - first - width), children[first + width].0));
            if let Some(rollout) = rollout.filter(|rollout| is_current && !is_whole && !rollout.indices.is_empty()) {
                let (name, value) = (plural(rollout.indices.len(), "random move"), rollout.end.value().to_string());
                add(Figure { name, value, edge: Edge::Random, ..bare_figure(&*rollout.end, true) }, usize::MAX);
                nodes
                    .last_mut()
                    .into_iter()
                    .for_each(|info| "The random game ended here.".clone_into(&mut info.remark));
            }
        }
        let widest_value = Diagram::widest(&[rounded(-findings.subject.spread - 0.11).to_string()]);
        Drawing { diagram: Diagram { rows: row_names(&movers), widest_value, ..Diagram::of(tree) }, nodes, current }
    }

    fn figure(&self, findings: &Findings, pending: &Pending, is_current: bool) -> Figure {
        let (node, grown) = (&*pending.node, pending.place.map(|place| &self.nodes[place]));
        let is_typed_leaf = node.child_count() == 0 && !findings.subject.is_game;
        let mean = grown.and_then(|grown| grown.mean()).map(|mean| rounded(mean).to_string());
        let sum = self.sum_of(pending).map(|sum| format!("UCT {}", rounded(sum)));
        let has_backed_up = findings.stack.last().is_some_and(|visit| visit.event == Event::Backup);
        Figure {
            weight: match grown {
                _ if is_current && !has_backed_up => Weight::Current,
                Some(_) => Weight::Plain,
                None => Weight::Faint,
            },
            value: if is_typed_leaf { node.value().to_string() } else { mean.unwrap_or_default() },
            notes: grown.map(|grown| format!("n = {}", grouped(grown.visits))).into_iter().chain(sum).collect(),
            keeps_room_for_notes: true,
            ..bare_figure(node, node.child_count() == 0)
        }
    }

    fn sum_of(&self, pending: &Pending) -> Option<f64> {
        let (mover, parent) = pending.parent?;
        self.terms(mover, parent, pending.place?).map(|(mean, bonus)| mean + bonus)
    }

    fn remark(&self, pending: &Pending) -> String {
        let Some(grown) = pending.place.map(|place| &self.nodes[place]) else {
            return "The search has not added this node to its tree.".to_owned();
        };
        let Some(mean) = grown.mean() else { return "No random game has been counted here yet.".to_owned() };
        let sum = pending.parent.zip(pending.place).and_then(|((mover, parent), place)| {
            Some(format!(" Its UCT sum for {mover} is {}.", self.sum_in_words(mover, parent, place)?))
        });
        let games = plural(grouped(grown.visits), "random game");
        format!("{games} went through here, with a mean of {} for MAX.{}", rounded(mean), sum.unwrap_or_default())
    }

    /// Asks for the sums of the first choice below the root, from the counts. The means are given as sums, which are exact.
    pub(super) fn pose(&self, findings: &Findings) -> Posed {
        let Drawing { diagram: mut sheet, nodes, .. } = self.draw_part(findings, true);
        let (mut answers, mut turned) = (sheet.clone(), "");
        let mut solutions: Vec<Option<Solution>> = nodes.iter().map(|_| None).collect();
        for id in answers.tree.walk(answers.tree.root()).collect::<Vec<NodeId>>() {
            let (mut node, mut movers, mut places) = (findings.root(), Vec::new(), vec![Some(0)]);
            for &index in &nodes[id.index()].path {
                movers.push(node.mover());
                places.push(places[places.len() - 1].and_then(|place| self.child_at(place, index)));
                node = node.child(index);
            }
            let figure = &mut sheet.tree[id];
            figure.edge = Edge::Plain;
            figure.notes.truncate(1);
            if let ([above @ .., mover], [.., Some(parent), Some(place)]) = (&movers[..], &places[..])
                && above.iter().all(|&mover| mover == Mover::Chance)
                && let Some((mean, bonus)) = self.terms(*mover, *parent, *place)
            {
                figure.notes.push(format!("total {}", Number::to_places(self.nodes[*place].sum, 6)));
                turned = if *mover == Mover::Min { " Where MIN chooses, the total changes its sign." } else { turned };
                let why = self.sum_in_words(*mover, *parent, *place).unwrap_or_default();
                solutions[id.index()] = Some(Solution { numbers: vec![Number::to_places(mean + bonus, 9)], why });
            }
            answers.tree[id] = figure.clone();
            if let Some(solution) = &solutions[id.index()] {
                answers.tree[id].value = rounded(solution.numbers[0].to_f64()).to_string();
            }
        }
        sheet.caption =
            format!("UCT = total / n + {} × sqrt(ln N / n), where N is the parent's n.{turned}", self.exploration);
        answers.caption.clone_from(&sheet.caption);
        Posed { sheet, answers: Drawing { current: answers.tree.root(), diagram: answers, nodes }, solutions }
    }
}
