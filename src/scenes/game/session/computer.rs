//! When the computer moves.

use plytree_core::search::{Estimate, Value, Verdict};
use plytree_tasks::player::Strategy;

use super::Session;
use super::swap2::Choice;
use crate::boards::Board;
use crate::jobs::Task;
use crate::scenes::Context;

/// Seconds from a move to the computer's reply, so that both can be seen.
const REPLY_DELAY: f64 = 0.35;
/// The same where two computers play.
const WATCHING_DELAY: f64 = 0.9;

impl<G: Board> Session<G> {
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    pub fn toggle_pause(&mut self) {
        if self.is_paused {
            // A search that found no move is asked anew.
            self.seed = self.seed.wrapping_add(1);
        }
        self.is_paused = !self.is_paused;
    }

    /// The question that the computer's move waits for.
    pub fn computer_task(&self) -> Option<Task> {
        if self.is_paused {
            return None;
        }
        let seats_strategy = Strategy::of(self.seat_to_act()?)?;
        let strategy = match self.swap2.stage {
            Some(stage) if stage.is_choice() => return Some(Task::Estimate),
            Some(stage) => Strategy::Levelling { moves: stage.stones },
            None => seats_strategy,
        };
        Some(Task::Play { strategy, seed: self.seed })
    }

    /// Plays the computer's move if it is known and its time has come.
    pub fn let_computer_move(&mut self, context: &mut Context) {
        let Some(task) = self.computer_task() else { return };
        let delay = if self.has_human() { REPLY_DELAY } else { WATCHING_DELAY };
        if context.now < self.last_change.time + delay {
            return;
        }
        let is_answered = self.searches.is_finished(self.state(), task);
        if let Some(mv) = self.scripted_move().filter(|_| !self.swap2.is_choosing()) {
            self.play(mv, self.seat_of(self.actor()), context);
        } else if is_answered
            && let Some(stage) = self.swap2.stage
            && stage.is_choice()
        {
            self.record_choice(Choice::by_chance(self.movers_chance(), stage.may_add()), context);
        } else if let Some(mv) = self.searches.choice(self.state(), task) {
            self.play(mv, self.seat_of(self.actor()), context);
        } else if is_answered {
            self.is_paused = true;
        }
    }

    /// In percent.
    fn movers_chance(&self) -> u8 {
        let is_won = self.searches.value(self.state()).and_then(Value::verdict) == Some(Verdict::Win);
        match self.searches.estimate(self.state()) {
            Some(Estimate::Chance(percent)) => percent,
            _ if is_won => 100,
            _ => 0,
        }
    }
}
