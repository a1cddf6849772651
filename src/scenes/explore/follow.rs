//! Keeps the tree in step with the board and the settings.

use plytree_core::tree::NodeId;

use super::Explorer;
use super::auto_line::AutoLine;
use crate::boards::Board;
use crate::scenes::Context;

/// A new position opens by itself for as long as its rows stay this narrow.
const WIDEST_FIRST_ROW: usize = 8;
const MOST_FIRST_ROWS: usize = 3;
const PIXELS_PER_NODE: f32 = 80.0;

impl<G: Board> Explorer<G> {
    /// Follows the board to the position after `moves`, and the settings for the root and for mirrors.
    pub(in crate::scenes) fn follow(&mut self, moves: &[G::Move], context: &Context) {
        let settings = &context.settings;
        let was_on_board = self.nodes.current();
        let was_selected = self.selected;
        if self.nodes.folds_mirrors == settings.folds_mirrors {
            self.view.begin_motion(context.now);
        } else {
            // A move that was played takes its mirror image's place, and would glide through its siblings' labels.
            self.view.stop_motion();
        }

        let mut changed = self.move_to(moves, settings.folds_mirrors);
        self.selected = self.nodes.current();
        // A finished game has no tree of its own, and its player wants to see how it came about.
        let from_start = settings.tree_from_start || !self.nodes.has_moves(self.selected);
        self.view.set_root(if from_start { self.nodes.tree.root() } else { self.selected });

        let most_rows = if from_start { 1 } else { MOST_FIRST_ROWS };
        let widest = WIDEST_FIRST_ROW.min((context.screen.size.x / PIXELS_PER_NODE) as usize);
        self.open_first_rows(most_rows, widest);
        changed.extend(&self.opened_unasked);
        changed.extend(&self.nodes.played);
        self.view.layout.mend(changed);
        self.centre_played_line();

        let has_stayed = |id: NodeId| was_on_board == self.nodes.current() && self.view.is_shown(id);
        if has_stayed(was_selected) {
            self.selected = was_selected;
        }
        if !self.best_line.nodes.iter().all(|&id| has_stayed(id)) {
            self.best_line.switch_off();
        }
        self.auto_line =
            if settings.shows_values && !from_start { AutoLine::at(self.nodes.current()) } else { AutoLine::default() };
        self.fit();
        self.merge();
    }

    /// Keeps the rows of the line that was played under the root, but for those that the user has opened.
    pub(super) fn centre_played_line(&mut self) {
        for &id in self.nodes.played.iter().skip(1) {
            if id != self.view.root() && self.view.is_shown(id) && self.opened_unasked.contains(&id) {
                self.view.centre_children(id);
            }
        }
    }

    /// Closes what opened for the last position, and marks the new line as played. Gives the nodes that this changed.
    fn move_to(&mut self, moves: &[G::Move], folds_mirrors: bool) -> Vec<NodeId> {
        let root = self.nodes.tree.root();
        let mut changed = std::mem::take(&mut self.opened_unasked);
        for &id in &changed {
            self.close_unasked(id);
        }
        if self.nodes.folds_mirrors != folds_mirrors {
            self.nodes.folds_mirrors = folds_mirrors;
            changed = self.nodes.tree.walk(root).collect();
        }
        changed.extend(self.nodes.played.drain(1..));
        changed.push(root);
        for &mv in moves {
            let next = self.nodes.child(self.nodes.current(), Some(mv));
            self.nodes.played.push(next);
        }
        for &id in &changed {
            self.nodes.refresh(id, &mut self.view.layout);
        }
        changed
    }

    /// Opens the line that was played, and then whole rows below the board's position while the next would fit.
    fn open_first_rows(&mut self, most_rows: usize, widest: usize) {
        self.open_unasked(&self.nodes.played.clone());
        let mut row = vec![self.nodes.current()];
        for _ in 1..most_rows {
            row = row.iter().flat_map(|&id| self.view.layout.children(id)).copied().collect();
            let width = |&id: &NodeId| self.nodes.game.moves(self.nodes.state(id)).len().max(1);
            if row.iter().map(width).sum::<usize>() > widest {
                return;
            }
            self.open_unasked(&row);
        }
    }

    fn open_unasked(&mut self, ids: &[NodeId]) {
        for &id in ids {
            if !self.nodes.is_open(id) {
                self.opened_unasked.push(id);
            }
            self.nodes.open(id, &mut self.view.layout);
        }
    }
}
