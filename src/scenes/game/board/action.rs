//! What the user can ask for in both Play and Tree.

use plytree_core::Player;
use plytree_core::tree::NodeId;
use plytree_formats::record::Seat;

use crate::scenes::game::session::swap2::Choice;
use crate::ui::ViewAction;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GameAction {
    New,
    Undo,
    Redo,
    GoTo(NodeId),
    Hint,
    RandomMove,
    Pause,
    Choose(Choice),
    GoSecond,
    OpenSeatMenu(Player),
    Sit(Player, Seat),
    NextSeat(Player),
    ClearScore,
    FindPuzzle,
    TryAgain,
    NextPuzzle,
    ToggleNumbers,
    ToggleThreats,
    NextThinkingTime,
    ToggleFollowPointer,
}

impl ViewAction for GameAction {}
