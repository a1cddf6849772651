//! Sets up a position by hand.

use super::panel::split;
use super::status::Status;
use crate::boards::Board;
use crate::scenes::bar::{self, Bar};
use crate::ui::theme::ALERT;
use crate::ui::widgets::{self, GAP};
use crate::ui::{Action, Button, Frame, Key};
use crate::words::capitalised;

pub(super) fn draw<G: Board>(game: &G, draft: &G::Draft, frame: &mut Frame) {
    let screen = frame.screen;
    let back = Some(Button::new("Cancel", Key::Escape, Action::Back));
    Bar {
        back,
        title: "Edit the position",
        subtitle: game.manner().title,
        optional: Vec::new(),
        fixed: vec![bar::help_button()],
    }
    .draw(frame);
    let card = bar::body(screen).at_most(super::LONE_CARD_WIDTH, screen.size.y);
    widgets::card(card, frame);

    let position = game.finish(draft);
    let mut rows = game.tools(draft);
    rows.push(vec![Button::new("Start here", Key::Enter, Action::Confirm).primary().enabled(position.is_ok())]);
    let step = screen.control_height() + GAP;
    let (message, board, mut controls) = split(card, rows.len() as f32 * step, screen);
    let status = match position {
        Ok(_) => Status::new("Set up a position", game.manner().editor_advice),
        Err(error) => Status {
            detail_color: ALERT,
            ..Status::new("This cannot occur", format!("{}.", capitalised(&error.to_string())))
        },
    };
    status.draw(message, frame);
    game.draw_draft(draft, board, frame);
    for row in rows {
        widgets::fill_row(&row, controls.cut_top(step).cut_bottom(screen.control_height()), frame);
    }
}
