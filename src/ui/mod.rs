//! Input, drawing and widgets as plain data, with no window behind them.

mod action;
mod camera;
mod focus;
mod frame;
mod input;
mod pointer;
mod text_field;
pub(crate) mod tree_view;
pub(crate) mod widgets;

pub use action::{Action, Inert, ViewAction};
pub use focus::Focus;
pub use frame::{Frame, Region, Role, Screen};
pub use input::{Chord, Event, Input, Key, Side, TouchPhase};
pub use plytree_draw::{
    Align, Appearance, Canvas, Color, Paint, Point, Rect, Shape, Style, Text, Tone, diagram, font, point, theme,
};
pub use pointer::Pointer;
pub use text_field::TextField;
pub use tree_view::TreeAction;
pub use widgets::{Button, PageTurn, Slide};

/// How long stones and nodes take to move, in seconds.
pub const MOTION_SECONDS: f64 = 0.2;

/// How far a motion that began at `began` has come: from 0, slowing down, to 1.
pub fn progress(began: f64, now: f64) -> f32 {
    let part = ((now - began) / MOTION_SECONDS).clamp(0.0, 1.0) as f32;
    1.0 - (1.0 - part).powi(3)
}
