//! Makes moves, and the choices of a Swap2 opening.

use plytree_formats::record::Seat;
use rand::seq::IndexedRandom;

use super::swap2::{self, Choice};
use super::{Change, Session};
use crate::boards::Board;
use crate::scenes::{Context, Progress};

impl<G: Board> Session<G> {
    /// The user has clicked this spot of the board. They may move for a computer that is paused.
    pub fn play_at(&mut self, spot: u32, context: &mut Context) {
        let may_move = self.is_humans_turn() || (self.is_computers_turn() && self.is_paused);
        if !may_move || self.swap2.is_choosing() {
            return;
        }
        match self.game().pick(self.state(), spot) {
            Ok(mv) => self.play(mv, Seat::Human, context),
            Err(refusal) => self.overlay.refusal = Some(refusal),
        }
    }

    pub fn play_at_random(&mut self, context: &mut Context) {
        if !self.swap2.is_choosing()
            && let Some(&mv) = self.game().moves(self.state()).choose(&mut context.rng)
        {
            self.play(mv, Seat::Human, context);
        }
    }

    pub(super) fn play(&mut self, mv: G::Move, chosen_by: Seat, context: &mut Context) {
        let from = self.record.cursor();
        let is_own_move = self.seat_to_act() == Some(chosen_by);
        let side = self.swap2.first_place(self.actor());
        if self.record.play(mv).is_err() {
            return;
        }
        // A computer that opens against a human makes no game worth keeping.
        if chosen_by == Seat::Human || !self.has_human() {
            self.note_played();
        }
        self.score.note_move(side, chosen_by, self.first_seats());
        self.go_on(from, context);
        self.last_change = Change { time: context.now, is_move: true, is_own_move };
    }

    /// A try at a puzzle makes no game worth keeping either.
    fn note_played(&mut self) {
        if self.tries.is_empty() {
            self.progress = Progress::Played;
        }
    }

    /// Goes to the position after `moves`, which count from the start.
    pub fn play_line(&mut self, moves: &[G::Move], context: &mut Context) {
        let from = self.record.cursor();
        let known_positions = self.record.history().node_count();
        self.record.go_to(self.record.history().root());
        let is_legal = moves.iter().all(|&mv| self.record.play(mv).is_ok());
        if is_legal && !moves.is_empty() {
            self.note_played();
        }

        let new_moves = self.record.history().node_count() - known_positions;
        if new_moves == 1
            && let Some(mover) = self.last_mover()
        {
            // One move of the user's own is as if it had been clicked on the board.
            let side = self.swap2.first_place(mover);
            self.score.note_move(side, Seat::Human, self.first_seats());
        } else if new_moves > 0 {
            self.score.note_moves_by_hand(self.first_seats());
        }
        self.go_on(from, context);
    }

    /// Empty unless a human is to choose.
    pub fn swap2_choices(&self) -> &'static [Choice] {
        match self.swap2.stage {
            Some(stage) if self.is_humans_turn() => stage.choices(),
            _ => &[],
        }
    }

    /// The user's choice.
    pub fn choose(&mut self, choice: Choice, context: &mut Context) {
        if self.swap2_choices().contains(&choice) {
            self.progress = Progress::Played;
            self.record_choice(choice, context);
        }
    }

    pub(super) fn record_choice(&mut self, choice: Choice, context: &mut Context) {
        swap2::set_choice(&mut self.record, Some(choice));
        self.go_on(self.record.cursor(), context);
    }
}
