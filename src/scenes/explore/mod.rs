//! The live game tree: beside the board, or in the whole window.

mod advice;
mod exhibit;
mod merged;
mod nodes;
mod opening;
mod painter;
mod pane;
mod unfold;

use std::collections::VecDeque;

use merged::Merged;
use nodes::Nodes;
use opening::Opening;
pub(super) use pane::Sources;
use plytree_core::tree::NodeId;

use super::Context;
use crate::boards::Board;
use crate::jobs::{Oracle, Task};
use crate::ui::tree_view::TreeView;
use crate::ui::{Input, Side, TreeAction, ViewAction};

/// A new position opens by itself for as long as its rows stay this narrow.
const WIDEST_OPENING: usize = 8;
const DEEPEST_OPENING: usize = 3;
const ZOOM_STEP: f32 = 1.3;

#[derive(Clone, Copy, Debug, PartialEq)]
enum ExploreAction {
    ToggleSelected,
    Step(Side),
    ZoomIn,
    ZoomOut,
    Fit,
    BestLine,
}

impl ViewAction for ExploreAction {}

/// What the tree's buttons ask of the scene round it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum TreeRequest {
    OpenMenu,
    Enlarge,
    PlayFromHere,
    ToggleMerging,
    ToggleMirrors,
    ToggleRoot,
}

impl ViewAction for TreeRequest {}

pub struct Explorer<G: Board> {
    nodes: Nodes<G>,
    view: TreeView,
    selected: NodeId,
    /// Opened for the position on the board, to be closed when that changes.
    opened_unasked: Vec<NodeId>,
    /// The start of the best line, which opens by itself.
    opening: Opening,
    /// The best line or the proof as far as it is known, from the node that it was asked for.
    best_line: Vec<NodeId>,
    /// Its nodes that are still to be opened.
    unfolding: VecDeque<NodeId>,
    unfolding_from: NodeId,
    /// How many moves the best line has had valued, since it began or its last row came in sight.
    unfolded_moves: usize,
    /// The user has asked for each position once.
    pub(super) merges: bool,
    /// It takes the tree's place, unless the root has too many moves.
    merged: Option<Merged<G>>,
}

impl<G: Board> Explorer<G> {
    pub(super) fn new(game: G, start: G::State) -> Self {
        let nodes = Nodes::new(game, start);
        let root = nodes.tree.root();
        let view = TreeView::new(root, nodes.game.style().narrowest_node);
        Self {
            nodes,
            view,
            selected: root,
            opened_unasked: Vec::new(),
            opening: Opening::default(),
            best_line: Vec::new(),
            unfolding: VecDeque::new(),
            unfolding_from: root,
            unfolded_moves: 0,
            merges: false,
            merged: None,
        }
    }

    /// Follows the board to the position after `moves`, and the settings for the root and for mirrors.
    pub(super) fn follow(&mut self, moves: &[G::Move], context: &Context) {
        let settings = &context.settings;
        let widest = WIDEST_OPENING.min((context.screen.size.x / 80.0) as usize);
        self.view.begin_motion(context.now);
        let (was_at, was_selected) = (self.nodes.current(), self.selected);
        let mut changed = std::mem::take(&mut self.opened_unasked);
        for &id in &changed {
            self.nodes.close(id, &mut self.view.layout);
            self.view.layout.set_lean(id, 0.0);
        }
        if std::mem::replace(&mut self.nodes.folds_mirrors, settings.folds_mirrors) != settings.folds_mirrors {
            changed = self.nodes.tree.walk(self.nodes.tree.root()).collect();
        }
        changed.extend(self.nodes.played.drain(1..).chain([self.nodes.tree.root()]));
        for &mv in moves {
            let next = self.nodes.child(self.nodes.current(), Some(mv));
            self.nodes.played.push(next);
        }
        changed.iter().for_each(|&id| self.nodes.refresh(id, &mut self.view.layout));
        self.selected = self.nodes.current();
        // A finished game has no tree of its own, and its player wants to see how it came about.
        let from_start = settings.tree_from_start || !self.nodes.has_moves(self.selected);
        self.view.set_root(if from_start { self.nodes.tree.root() } else { self.selected });

        let mut row = self.nodes.played.clone();
        for depth in 1..=DEEPEST_OPENING {
            self.opened_unasked.extend(row.iter().filter(|&&id| !self.nodes.tree[id].is_open()));
            row.iter().for_each(|&id| self.nodes.open(id, &mut self.view.layout));
            let parents = if depth == 1 { &[self.selected][..] } else { &row };
            row = parents.iter().flat_map(|&id| self.view.layout.children(id)).copied().collect();
            let width: usize = row.iter().map(|&id| self.nodes.game.moves(self.nodes.state(id)).len().max(1)).sum();
            if width > widest || from_start {
                break;
            }
        }
        self.view.layout.mend(changed.into_iter().chain(self.opened_unasked.clone()).chain(self.nodes.played.clone()));
        let has_stayed = |id: NodeId| was_at == self.nodes.current() && self.view.is_shown(id);
        let (keeps_selection, keeps_line) = (has_stayed(was_selected), self.best_line.iter().all(|&id| has_stayed(id)));
        self.selected = if keeps_selection { was_selected } else { self.selected };
        if !keeps_line {
            self.forget_best_line();
        }
        self.opening =
            if settings.shows_values && !from_start { Opening::at(self.nodes.current()) } else { Opening::default() };
        self.fit();
        self.merge();
    }

    /// A proof stays on while it is walked. A best line gives way to that of another node.
    fn is_best_line_on(&self) -> bool {
        let line = if self.nodes.game.is_beyond_solving() {
            &self.best_line[..]
        } else {
            &self.best_line[..self.best_line.len().min(1)]
        };
        line.contains(&self.selected)
    }

    fn fit(&mut self) {
        let below = self.view.layout.children(self.selected);
        self.view.fit(below.get(below.len() / 2).copied().unwrap_or(self.selected));
    }

    /// The moves from the start to the selected node, unless that is on the board already.
    pub(super) fn selected_line(&self) -> Option<Vec<G::Move>> {
        let tree = &self.nodes.tree;
        let is_elsewhere = self.selected != self.nodes.current() && tree[self.selected].more.is_none();
        is_elsewhere
            .then(|| tree.path(self.selected).into_iter().filter_map(|id| tree[id].position.last_move).collect())
    }

    /// While the best line or a proof is walked: the selected position, and the moves from the start to it.
    pub(super) fn walked(&self) -> Option<(&G::State, Vec<G::Move>)> {
        let is_ahead = self.nodes.tree.ancestors(self.selected).any(|id| id == self.nodes.current());
        let moves = self.selected_line().filter(|_| is_ahead && self.best_line.contains(&self.selected))?;
        Some((self.nodes.state(self.selected), moves))
    }

    /// The move on the board that a node stands for, if it stands for one.
    pub(super) fn move_at(&self, id: NodeId) -> Option<G::Move> {
        let children = self.nodes.tree.children(self.nodes.current());
        children.contains(&id).then(|| self.nodes.tree[id].position.last_move)?
    }

    pub(super) fn update(&mut self, input: &Input, now: f64) {
        if self.is_merged() {
            return self.update_merged(input);
        }
        let centre = self.view.viewport().centre();
        let is_own = input.action::<TreeAction>().is_some() || input.action::<ExploreAction>().is_some();
        if is_own || matches!(input, Input::Drag(_) | Input::Zoom { .. }) {
            self.opening.stop();
        }
        match *input {
            Input::Drag(by) => {
                self.view.stop_motion();
                self.view.pan(by);
            }
            Input::Zoom { about, factor } => {
                self.view.stop_motion();
                self.view.zoom_about(about, factor);
            }
            Input::Action(_) => self.view.begin_motion(now),
            _ => {}
        }
        match input.action() {
            Some(TreeAction::Node(id)) => self.toggle(id, now),
            Some(TreeAction::Pan(side)) => self.view.look_to(side),
            Some(TreeAction::Whole) | None => {}
        }
        match input.action() {
            Some(ExploreAction::ToggleSelected) => self.toggle(self.selected, now),
            Some(ExploreAction::Step(side)) => self.step(side),
            Some(ExploreAction::ZoomIn) => self.view.zoom_about(centre, ZOOM_STEP),
            Some(ExploreAction::ZoomOut) => self.view.zoom_about(centre, 1.0 / ZOOM_STEP),
            Some(ExploreAction::Fit) => self.fit(),
            Some(ExploreAction::BestLine) if self.is_best_line_on() => self.forget_best_line(),
            Some(ExploreAction::BestLine) => {
                (self.best_line, self.unfolding_from) = (vec![self.selected], self.selected);
                (self.unfolding, self.unfolded_moves) = ([self.selected].into(), 0);
            }
            None => {}
        }
    }

    /// Opens or closes a node, which stays where it is on the screen.
    fn toggle(&mut self, id: NodeId, now: f64) {
        let Some(at) = self.view.place_of(id, now) else { return };
        self.selected = id;
        // What the user has touched stays as they left it, with the way down to it.
        let tree = &self.nodes.tree;
        self.opened_unasked.retain(|&opened| !tree.ancestors(id).any(|above| above == opened));
        if self.nodes.tree[id].more.is_some() {
            self.show_more(id);
        } else if self.nodes.tree[id].is_open() {
            self.unfolding.clear();
            self.nodes.close(id, &mut self.view.layout);
        } else if !self.walk_proof(id) {
            self.nodes.open(id, &mut self.view.layout);
        }
        self.view.hold(self.selected, at);
    }

    /// Shows the next children in place of a "+N more" node, and selects the first of them.
    fn show_more(&mut self, more: NodeId) {
        let Some(parent) = self.nodes.tree.parent(more) else { return };
        let before = self.view.layout.children(parent).to_vec();
        self.nodes.open_more(parent, &mut self.view.layout);
        self.view.layout.mend([parent]);
        self.selected =
            self.view.layout.children(parent).iter().copied().find(|child| !before.contains(child)).unwrap_or(parent);
    }

    fn step(&mut self, side: Side) {
        let parent = self.view.layout.parent(self.selected).filter(|_| self.selected != self.view.root());
        let siblings = parent.map_or(&[][..], |parent| self.view.layout.children(parent));
        let place = siblings.iter().position(|&sibling| sibling == self.selected).unwrap_or(0);
        let next = match side {
            Side::Up => parent,
            Side::Left => siblings.get(place.wrapping_sub(1)).copied(),
            Side::Right => siblings.get(place + 1).copied(),
            Side::Down if self.nodes.tree[self.selected].more.is_some() => {
                self.show_more(self.selected);
                None
            }
            Side::Down => {
                if !self.nodes.tree[self.selected].is_open() && !self.walk_proof(self.selected) {
                    self.nodes.open(self.selected, &mut self.view.layout);
                    self.view.layout.mend([self.selected]);
                }
                let children = self.view.layout.children(self.selected);
                children.iter().find(|child| self.best_line.contains(child)).or(children.first()).copied()
            }
        };
        self.selected = next.unwrap_or(self.selected);
        self.view.reveal(self.selected);
    }

    /// What the searches should find out for the nodes in sight.
    pub(super) fn wants(&self, oracle: &Oracle<G>, shows_values: bool) -> Vec<(&G::State, Task)> {
        if let Some(merged) = &self.merged {
            let analyses = merged.wants(oracle).filter(|_| shows_values).map(|state| (state, Task::Analyze));
            return [self.view.root(), self.selected]
                .map(|id| (self.nodes.state(id), Task::Count))
                .into_iter()
                .chain(analyses)
                .collect();
        }
        let due = if self.is_far_ahead() { 0 } else { 4 };
        let mut analyse: Vec<NodeId> =
            self.unfolding.iter().take(due).copied().filter(|&id| self.nodes.has_moves(id)).collect();
        if shows_values {
            analyse.extend([self.selected].into_iter().chain(self.opening.end()));
            let is_unheard = |&id: &NodeId| match self.nodes.tree[id].more {
                Some(_) => oracle.ranked(self.nodes.state(id)).is_none(),
                None => oracle.value(self.nodes.state(id)).is_none(),
            };
            let unvalued = self.view.nodes_in_sight().filter(is_unheard);
            analyse
                .extend(unvalued.map(|id| self.nodes.tree.parent(id).filter(|_| id != self.view.root()).unwrap_or(id)));
        }
        let counts = [self.view.root(), self.selected].map(|id| (self.nodes.state(id), Task::Count));
        let is_estimated = |state: &&G::State| shows_values && oracle.follow_up(state) == Some(Task::Estimate);
        let estimates = self.view.nodes_in_sight().map(|id| self.nodes.state(id)).filter(is_estimated);
        let estimates = estimates.map(|state| (state, Task::Estimate));
        counts
            .into_iter()
            .chain(estimates)
            .chain(analyse.into_iter().map(|id| (self.nodes.state(id), Task::Analyze)))
            .collect()
    }

    /// Opens nodes depth first until `count` are shown, and looks at the first finished game.
    /// For measuring a big tree.
    pub fn open_many(&mut self, count: usize) {
        self.opening.stop();
        let mut waiting = vec![self.view.root()];
        let mut opened = Vec::new();
        let mut shown = 1;
        while let Some(id) = waiting.pop().filter(|_| shown < count) {
            self.nodes.open(id, &mut self.view.layout);
            shown += self.view.layout.children(id).len();
            waiting.extend(self.view.layout.children(id).iter().rev());
            opened.push(id);
        }
        self.view.layout.mend(opened.iter().copied());
        self.view.stop_motion();
        self.view.fit(opened.into_iter().find(|&id| !self.nodes.has_moves(id)).unwrap_or(self.selected));
    }
}
