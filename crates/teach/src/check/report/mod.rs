//! The result of a check. It prints as the report for people, and [`json`] has its form for programs.

pub mod json;
mod text;

use super::fault_report::FaultReport;
use super::logs::WrongLog;
use super::mistake::Mistake;
use super::request::Goal;
use super::shown::ShownPosition;

#[derive(Clone, Debug)]
pub struct Report {
    /// The game and the start, as they would be typed.
    pub title: String,
    pub start: ShownPosition,
    pub goal: Goal,
    pub is_sampled: bool,
    /// How many positions were to be asked. A fault leaves some unanswered.
    pub planned: usize,
    pub answered: usize,
    pub wrong: usize,
    /// Right moves that win later than they could.
    pub slow_wins: usize,
    /// Then those are the answers that keep the result and not the margin.
    pub has_margins: bool,
    /// Some answer had one.
    pub has_moves: bool,
    /// It has a depth, and gives no values.
    pub only_plays: bool,
    /// It numbers rows or moves otherwise than the report does.
    pub has_own_moves: bool,
    /// How many of its answers had one.
    pub logs: usize,
    pub wrong_log: Option<WrongLog>,
    /// The one that is nearest the end of the game.
    pub mistake: Option<Mistake>,
    pub fault: Option<FaultReport>,
}

impl Report {
    pub fn is_all_right(&self) -> bool {
        self.mistake.is_none() && self.wrong_log.is_none() && self.fault.is_none()
    }

    /// See [`ShownPosition::name_file`].
    pub fn name_file(&mut self, path: &str) {
        let of_mistake = self.mistake.as_mut().map(|mistake| &mut mistake.position);
        let of_log = self.wrong_log.as_mut().map(|log| &mut log.position);
        let of_fault = self.fault.as_mut().and_then(|fault| fault.position.as_deref_mut());
        for position in [of_mistake, of_log, of_fault].into_iter().flatten() {
            position.name_file(path);
        }
    }
}
