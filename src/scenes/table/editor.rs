//! Sets up a position by hand.

use super::panel::Panel;
use super::status::Status;
use crate::boards::Editor;
use crate::scenes::Command;
use crate::scenes::bar::{self, Bar};
use crate::ui::theme::ALERT;
use crate::ui::widgets::{self, GAP};
use crate::ui::{Button, Frame, Key, ViewAction};
use crate::words::capitalised;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct StartHere;

impl ViewAction for StartHere {}

pub(super) fn draw<State>(title: &str, editor: &dyn Editor<State>, frame: &mut Frame) {
    let screen = frame.screen;
    let back = Some(Button::new("Cancel", Key::Escape, Command::Back));
    Bar { back, title: "Edit the position", subtitle: title, optional: Vec::new(), fixed: vec![bar::help_button()] }
        .draw(frame);
    let card = bar::body(screen).at_most(super::LONE_CARD_WIDTH, screen.size.y);
    widgets::card(card, frame);

    let position = editor.finish();
    let mut rows = editor.tools();
    rows.push(vec![Button::new("Start here", Key::Enter, StartHere).primary().enabled(position.is_ok())]);
    let step = screen.control_height() + GAP;
    let Panel { message, board, mut controls } = Panel::of(card, rows.len() as f32 * step, screen);
    let status = match position {
        Ok(_) => Status::new("Set up a position", editor.advice()),
        Err(error) => Status {
            detail_color: ALERT,
            ..Status::new("This cannot occur", format!("{}.", capitalised(&error.to_string())))
        },
    };
    status.draw(message, frame);
    editor.draw(board, frame);
    for row in rows {
        widgets::fill_row(&row, controls.cut_top(step).cut_bottom(screen.control_height()), frame);
    }
}
