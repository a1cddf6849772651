//! The seven controllers. None knows another: each names the mode that it wants to follow it.

mod away;
mod editor;
mod play;
mod puzzle;
mod review;
mod steps;
mod tree;

pub use away::AwayMode;
pub use editor::EditorMode;
pub use play::PlayMode;
pub use puzzle::PuzzleMode;
pub use review::ReviewMode;
pub use steps::StepsMode;
pub use tree::TreeMode;
