//! What clicks, keys and drags do to the tree.

use plytree_core::tree::NodeId;

use super::{ExploreAction, Explorer};
use crate::boards::Board;
use crate::ui::{Input, Side, TreeAction};

const ZOOM_STEP: f32 = 1.3;

impl<G: Board> Explorer<G> {
    pub(in crate::scenes) fn update(&mut self, input: &Input, now: f64) {
        if self.is_merged() {
            return self.update_merged(input);
        }
        let is_own = input.action::<TreeAction>().is_some() || input.action::<ExploreAction>().is_some();
        if is_own || matches!(input, Input::Drag(_) | Input::Zoom { .. }) {
            self.auto_line.stop();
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
        let centre = self.view.viewport().centre();
        match input.action() {
            Some(ExploreAction::ToggleSelected) => self.toggle(self.selected, now),
            Some(ExploreAction::Step(side)) => self.step(side),
            Some(ExploreAction::ZoomIn) => self.view.zoom_about(centre, ZOOM_STEP),
            Some(ExploreAction::ZoomOut) => self.view.zoom_about(centre, 1.0 / ZOOM_STEP),
            Some(ExploreAction::Fit) => self.fit(),
            Some(ExploreAction::BestLine) => self.toggle_best_line(),
            None => {}
        }
    }

    /// Opens or closes a node, which stays where it is on the screen.
    fn toggle(&mut self, id: NodeId, now: f64) {
        let Some(at) = self.view.place_of(id, now) else { return };
        self.selected = id;
        // What the user has touched stays as they left it, with the way down to it.
        self.opened_unasked.retain(|&opened| !self.nodes.is_under(id, opened));
        if self.nodes.is_more(id) {
            self.show_more(id);
        } else if self.nodes.is_open(id) {
            self.best_line.waiting.clear();
            self.nodes.close(id, &mut self.view.layout);
        } else if self.is_in_proof(id) {
            self.best_line.go_on_from(id);
        } else {
            self.nodes.open(id, &mut self.view.layout);
        }
        self.view.hold(self.selected, at);
    }

    /// Shows the next children in place of a "+N more" node, and selects the first of them.
    fn show_more(&mut self, more: NodeId) {
        let Some(parent) = self.nodes.tree.parent(more) else { return };
        let shown_before = self.view.layout.children(parent).to_vec();
        self.nodes.open_more(parent, &mut self.view.layout);
        self.view.layout.mend([parent]);
        let first_new = self.view.layout.children(parent).iter().find(|child| !shown_before.contains(child));
        self.selected = first_new.copied().unwrap_or(parent);
    }

    fn step(&mut self, side: Side) {
        let parent = self.view.layout.parent(self.selected).filter(|_| self.selected != self.view.root());
        let siblings = parent.map_or(&[][..], |parent| self.view.layout.children(parent));
        let place = siblings.iter().position(|&sibling| sibling == self.selected).unwrap_or(0);
        let next = match side {
            Side::Up => parent,
            Side::Left => siblings[..place].last().copied(),
            Side::Right => siblings.get(place + 1).copied(),
            Side::Down => self.step_down(),
        };
        if let Some(next) = next {
            self.selected = next;
        }
        self.view.reveal(self.selected);
    }

    /// Opens the selected node, and gives the child to go to.
    fn step_down(&mut self) -> Option<NodeId> {
        let id = self.selected;
        if self.nodes.is_more(id) {
            self.show_more(id);
            return None;
        }
        if !self.nodes.is_open(id) {
            if self.is_in_proof(id) {
                self.best_line.go_on_from(id);
            } else {
                self.nodes.open(id, &mut self.view.layout);
                self.view.layout.mend([id]);
            }
        }
        let children = self.view.layout.children(id);
        let on_best_line = children.iter().find(|&&child| self.best_line.has(child));
        on_best_line.or(children.first()).copied()
    }
}
