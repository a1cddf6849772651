//! What the user can ask of a review.

use crate::ui::ViewAction;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ReviewAction {
    Earlier,
    Later,
    GoTo(usize),
    NextTurningPoint,
    /// One more move of perfect play.
    Reply,
    TakeBack,
    ToggleBetter,
    /// The loser tries any defence.
    PlayItOut,
    Retry,
}

impl ViewAction for ReviewAction {}
