//! A player's disc. X's bears a cross and O's a ring; tiny ones are solid and hollow.

use plytree_core::Player;
use plytree_draw::theme::CARD;
use plytree_draw::{Canvas, Paint, Rect, Tone, point};

pub const SMALLEST_MARKED_CELL: f32 = 14.0;

/// `area` is narrower than it is high while the disc turns over. `cell` is the size of the cell that it lies in.
pub fn draw(area: Rect, cell: f32, player: Player, opacity: f32, frame: &mut Canvas) {
    let color = Tone::Of(player).strong().faded(opacity);
    if cell < SMALLEST_MARKED_CELL {
        let hollow = Paint::fill(CARD).with_rim(cell * 0.26, color);
        return frame.ellipse(area, if player == Player::First { Paint::fill(color) } else { hollow });
    }
    frame.ellipse(area, Paint::fill(color));
    let at = area.centre();
    let width = (cell * 0.07).max(1.5);
    let arm = point(cell * 0.14 * area.w / area.h, cell * 0.14);
    match player {
        Player::First => {
            for arm in [arm, point(arm.x, -arm.y)] {
                frame.line(at - arm, at + arm, width, CARD);
            }
        }
        Player::Second => frame.ellipse(Rect::around(at, 3.0 * arm.x, 3.0 * arm.y), Paint::rim(width, CARD)),
    }
}
