//! What the boards of X and O share.

pub mod cells;
pub mod disc;
pub mod editor;
pub mod mnk;
pub mod sketch;
