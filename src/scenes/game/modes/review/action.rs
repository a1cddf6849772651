//! What the user can ask of a review.

use crate::ui::ViewAction;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ReviewAction {
    Earlier,
    Later,
    GoTo(usize),
    NextTurningPoint,
    GoToKeyMove,
    /// Plays the reason beside the better move, or pauses that.
    Watch,
    StepOn,
    StepBack,
    StopWatching,
    /// The loser tries any defence.
    PlayItOut,
    Retry,
}

impl ViewAction for ReviewAction {}
