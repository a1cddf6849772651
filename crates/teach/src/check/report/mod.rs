//! The result of a check. It prints as the report for people, and [`json`] has its form for programs.

pub mod json;
mod text;

use super::fault_report::FaultReport;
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
    /// Some answer had one.
    pub has_moves: bool,
    /// The one that is nearest the end of the game.
    pub mistake: Option<Mistake>,
    pub fault: Option<FaultReport>,
}

impl Report {
    pub fn is_all_right(&self) -> bool {
        self.mistake.is_none() && self.fault.is_none()
    }
}
