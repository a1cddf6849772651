//! The signs of a mistake and of a better move, which tie a board to the words beside it.

use plytree_draw::theme::{ALERT, CARD, HINT};
use plytree_draw::{Canvas, Color, Paint, Point, Rect, point};
use plytree_games::describe::Sketch;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Badge {
    Mistake,
    Better,
}

impl Badge {
    /// Each with its cell.
    pub(super) fn all_in(sketch: &Sketch) -> impl Iterator<Item = (Badge, u32)> {
        let mistake = sketch.mistake.map(|cell| (Badge::Mistake, cell));
        mistake.into_iter().chain(sketch.better.iter().map(|&cell| (Badge::Better, cell)))
    }

    pub fn color(self) -> Color {
        match self {
            Badge::Mistake => ALERT,
            Badge::Better => HINT,
        }
    }

    /// An exclamation mark or a tick, in strokes, since it may be smaller than text is.
    pub fn draw(self, centre: Point, radius: f32, canvas: &mut Canvas) {
        canvas.ellipse(Rect::square(centre, radius), Paint::fill(self.color()).with_rim(1.0, CARD));
        let width = radius * 0.26;
        let at = |across: f32, down: f32| centre + point(across, down) * radius;
        match self {
            Badge::Mistake => {
                canvas.line(at(0.0, -0.48), at(0.0, 0.08), width, CARD);
                canvas.ellipse(Rect::square(at(0.0, 0.48), width * 0.6), Paint::fill(CARD));
            }
            Badge::Better => {
                canvas.line(at(-0.42, 0.04), at(-0.12, 0.34), width, CARD);
                canvas.line(at(-0.12, 0.34), at(0.42, -0.3), width, CARD);
            }
        }
    }
}
