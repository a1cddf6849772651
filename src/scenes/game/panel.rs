//! Divides a card between a board, its message and its buttons.

use plytree_draw::Rect;

use super::status::Status;
use crate::ui::Screen;

const CONTROLS_WIDTH: f32 = 340.0;

pub struct Panel {
    pub message: Rect,
    pub board: Rect,
    pub controls: Rect,
}

impl Panel {
    /// The message and the buttons go beside the board, or above and below it: whichever leaves it larger.
    pub fn of(card: Rect, extra_message_height: f32, controls_height: f32, screen: Screen) -> Panel {
        let mut area = card.inset(screen.padding(), if screen.is_compact() { 6.0 } else { 14.0 });
        let message_height = Status::height(screen) + extra_message_height;
        let board_if_stacked = (area.h - message_height - controls_height).min(area.w);
        let board_if_beside = (area.w - CONTROLS_WIDTH).min(area.h);
        if board_if_beside > board_if_stacked {
            let side = area.cut_right(CONTROLS_WIDTH);
            let mut side = side.at_most(side.w, message_height + controls_height + 12.0);
            area.cut_right(screen.padding());
            return Panel {
                message: side.cut_top(message_height),
                board: area,
                controls: side.cut_bottom(controls_height),
            };
        }
        let message = area.cut_top(message_height);
        let controls = area.cut_bottom(controls_height);
        if !screen.is_compact() {
            area.cut_bottom(8.0);
        }
        Panel { message, board: area, controls }
    }
}
