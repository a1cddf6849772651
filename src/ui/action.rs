//! Everything that a click or a key can ask for.

use super::Side;
use crate::Player;
use crate::record::Seat;
use crate::tree::NodeId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    // Anywhere.
    Back,
    Menu,
    Help,
    More,
    Open,
    Save,
    SaveCopy,
    Copy,
    Paste,
    Share,
    Download,
    Export,
    Dismiss,
    ToggleDark,
    ToggleMotion,
    Resume,
    BringBack,
    /// A game of the catalog.
    Start(usize),
    /// Chooses its rules first.
    Rules(usize),

    // At the table.
    /// A place on a board, numbered as that board likes.
    Spot(u32),
    /// Makes a move ready, where a click alone cannot say which. The board numbers these too.
    Aim(u32),
    New,
    Edit,
    Undo,
    Redo,
    GoTo(NodeId),
    Hint,
    RandomMove,
    Pause,
    Sit(Player, Seat),
    NextSeat(Player),
    ToggleValues,
    ToggleTree,
    ToggleNumbers,
    ToggleThreats,
    NextThinkingTime,
    ToggleFollowPointer,

    // In the tree.
    Explore,
    /// The tree as a whole, as a place for the keyboard's focus.
    Tree,
    Node(NodeId),
    ToggleSelected,
    Step(Side),
    Pan(Side),
    ZoomIn,
    ZoomOut,
    Fit,
    BestLine,
    PlayFromHere,
    ToggleMirrors,
    ToggleRoot,

    // In lessons.
    Steps,
    Review,
    Quiz,
    /// The next cut, table hit or turning point.
    NextMark,
    /// From the start of a slider to its end.
    Slide(u16),
    Cut(NodeId),
    RandomTree,

    // In the editor and in dialogs.
    Tool(u32),
    Confirm,
    Choose(usize),
    Rename,
    Delete,
    Browse,
    PreviousPage,
    NextPage,
}
