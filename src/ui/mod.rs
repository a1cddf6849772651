//! Input, drawing and widgets as plain data, with no window behind them.

mod action;
mod camera;
pub(crate) mod diagram;
mod focus;
pub(crate) mod font;
mod frame;
mod geometry;
mod input;
mod pointer;
mod text_field;
pub mod theme;
pub(crate) mod tree_view;
pub(crate) mod widgets;

pub use action::Action;
pub use focus::Focus;
pub use font::Style;
pub use frame::{Align, Frame, Paint, Region, Role, Screen, Shape, Text};
pub use geometry::{Point, Rect, point};
pub use input::{Chord, Event, Input, Key, Side, TouchPhase};
pub use pointer::Pointer;
pub use text_field::TextField;
pub use theme::{Appearance, Color, Tone};
pub use widgets::Button;

/// How long stones and nodes take to move, in seconds.
pub const MOTION_SECONDS: f64 = 0.2;

/// How far a motion that began at `began` has come: from 0, slowing down, to 1.
pub fn progress(began: f64, now: f64) -> f32 {
    let part = ((now - began) / MOTION_SECONDS).clamp(0.0, 1.0) as f32;
    1.0 - (1.0 - part).powi(3)
}
