//! A small tree as a figure in a book: on the screen during a lesson, and in every export.
//!
//! Unlike the [tree view](super::tree_view), it is laid out whole and in pixels, because its nodes differ in width.

mod arrange;
mod draw;

use std::rc::Rc;

pub use arrange::Arrangement;

use super::theme::INK;
use super::{Frame, Rect, Style, Tone};
use crate::Player;
use crate::tree::Tree;

const VALUE: Style = Style::bold(14.0, INK);
const NOTE: Style = Style::regular(13.0, INK);
/// For leaves in a narrow room.
const SMALL_VALUE: Style = Style::bold(12.0, INK);
const LINE: f32 = 15.0;
/// The room for the rows' names.
pub const ROW_NAMES: f32 = 40.0;

/// Draws something into a rectangle.
pub type Picture = Rc<dyn Fn(Rect, &mut Frame)>;

/// A position of a game.
#[derive(Clone)]
pub struct Portrait {
    pub picture: Picture,
    /// The same in lines of text.
    pub text: String,
    pub mover: Player,
}

#[derive(Clone, Default)]
pub enum Outline {
    #[default]
    Round,
    /// The triangles of MAX and MIN.
    Up,
    Down,
    Board(Portrait),
    None,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Weight {
    Faint,
    #[default]
    Plain,
    Current,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Edge {
    #[default]
    Plain,
    Strong,
    Dashed,
    /// Dashed, and struck through.
    Cut,
}

#[derive(Clone, Default)]
pub struct Figure {
    pub outline: Outline,
    /// Inside the outline, or under a board.
    pub value: String,
    /// Above it.
    pub name: String,
    /// At most two lines.
    pub notes: Vec<String>,
    pub keeps_room_for_notes: bool,
    pub tone: Tone,
    pub weight: Weight,
    /// From its parent.
    pub edge: Edge,
    /// In a marked quiz: its value or its cut, and each of its notes.
    pub is_wrong: [bool; 3],
}

#[derive(Clone)]
pub struct Diagram {
    pub title: String,
    pub caption: String,
    /// A name for each of the first rows.
    pub rows: Vec<String>,
    /// The pixels that triangles and notes keep for a number.
    pub widest_value: f32,
    pub tree: Tree<Figure>,
}

impl Diagram {
    pub fn widest(values: &[String]) -> f32 {
        values.iter().map(|value| VALUE.width(value)).fold(0.0, f32::max)
    }
}
