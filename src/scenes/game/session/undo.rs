//! Goes back and forth in the record.

use plytree_core::tree::NodeId;
use plytree_formats::record::Seat;

use super::{Session, swap2};
use crate::boards::Board;
use crate::scenes::Context;

impl<G: Board> Session<G> {
    pub fn can_undo(&self) -> bool {
        self.last_move().is_some()
    }

    pub fn can_redo(&self) -> bool {
        self.has_moves_ahead() && !self.swap2.is_choosing()
    }

    fn has_moves_ahead(&self) -> bool {
        self.record.ahead().next().is_some()
    }

    pub fn undo(&mut self, context: &mut Context) {
        self.step_to_a_human(Self::step_back, context);
    }

    pub fn redo(&mut self, context: &mut Context) {
        self.step_to_a_human(Self::step_forward, context);
    }

    pub fn go_to(&mut self, node: NodeId, context: &mut Context) {
        // A click may have been meant for the game before this one.
        if node.index() < self.record.history().node_count() {
            let from = self.record.cursor();
            self.record.go_to(node);
            self.arrive_in_history(from, context);
        }
    }

    /// Passes over the computer's turns, unless it has both seats.
    fn step_to_a_human(&mut self, step: fn(&mut Self) -> bool, context: &mut Context) {
        let from = self.record.cursor();
        if !step(self) {
            return;
        }
        self.follow_swap2();
        while self.has_human() && self.is_computers_turn() && step(self) {
            self.follow_swap2();
        }
        self.arrive_in_history(from, context);
    }

    /// A human's choice in the opening is a step of its own.
    fn step_back(&mut self) -> bool {
        if let Some(made) = self.swap2.latest
            && made.moves_ago == 0
            && self.first_seats()[made.chooser.index()] == Seat::Human
        {
            swap2::set_choice(&mut self.record, None);
            return true;
        }
        self.record.undo()
    }

    fn step_forward(&mut self) -> bool {
        !self.swap2.is_choosing() && self.record.redo()
    }

    /// Arrives with the computer paused, unless this is where the game had got to.
    fn arrive_in_history(&mut self, from: NodeId, context: &mut Context) {
        self.is_paused = self.has_moves_ahead() || self.record.cursor() != self.latest;
        self.arrive(from, context);
    }
}
