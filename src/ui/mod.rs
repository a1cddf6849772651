//! Input, drawing and widgets as plain data, with no window behind them.

// nanoserde's derive writes a `match` where clippy wants `?`.
#![allow(clippy::question_mark)]

mod action;
mod camera;
pub(crate) mod diagram;
mod focus;
pub(crate) mod font;
mod frame;
mod geometry;
mod input;
mod pointer;
mod shape;
mod text_field;
pub mod theme;
pub(crate) mod tree_view;
pub(crate) mod widgets;

pub use action::{Action, Inert, ViewAction};
pub use focus::Focus;
pub use font::Style;
pub use frame::{Align, Frame, Region, Role, Screen};
pub use geometry::{Point, Rect, point};
pub use input::{Chord, Event, Input, Key, Side, TouchPhase};
pub use pointer::Pointer;
pub use shape::{Paint, Shape, Text};
pub use text_field::TextField;
pub use theme::{Appearance, Color, Tone};
pub use tree_view::TreeAction;
pub use widgets::{Button, PageTurn, Slide};

/// How long stones and nodes take to move, in seconds.
pub const MOTION_SECONDS: f64 = 0.2;

/// How far a motion that began at `began` has come: from 0, slowing down, to 1.
pub fn progress(began: f64, now: f64) -> f32 {
    let part = ((now - began) / MOTION_SECONDS).clamp(0.0, 1.0) as f32;
    1.0 - (1.0 - part).powi(3)
}
