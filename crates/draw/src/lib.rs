//! Shapes, the layout of trees, diagrams, and their files: SVG, PNG, PDF, DOT and TikZ. It knows no game.

mod canvas;
mod contour;
pub mod diagram;
pub mod export;
pub mod font;
mod geometry;
pub mod layout;
mod shape;
pub mod theme;

pub use canvas::{Align, Canvas};
pub use font::Style;
pub use geometry::{Point, Rect, point};
pub use shape::{Paint, Rim, Shape, Text};
pub use theme::{Appearance, Color, Tone};
