//! Gomoku in the window.

mod draw;

use plytree_draw::{Canvas, Rect};
use plytree_games::Gomoku;
use plytree_games::describe::marks::in_a_row;
use plytree_games::mnk::{Cell, Grid};
use rand::rngs::StdRng;

use super::shared::mnk;
use super::{Board, BoardStyle, BoardView, Editor, Features};
use crate::ui::Frame;

impl Board for Gomoku {
    fn draw(&self, view: &BoardView<Self>, area: Rect, frame: &mut Frame) {
        draw::board(&self.rules(), view, area, frame);
    }

    fn pick(&self, grid: &Grid, spot: u32) -> Result<Cell, String> {
        mnk::pick(&self.rules(), grid, spot)
    }

    fn restart(&self, _previous: &Grid, _rng: &mut StdRng) -> Grid {
        self.start()
    }

    fn style(&self) -> BoardStyle {
        BoardStyle { narrowest_node: 58.0, has_overlays: true, ..BoardStyle::default() }
    }

    fn features(&self, start: &Grid) -> Features {
        let has_swap2 = self.has_swap2() && *start == self.start();
        Features { has_mirrors: true, is_large: true, has_swap2, ..Features::default() }
    }

    fn explanation(&self) -> Vec<String> {
        let longer = if self.rules().is_renju() {
            "wins only for O. X may not make one (6+), nor two fours (4×4) or two open threes (3×3) with one stone, unless that makes five"
        } else if self.rules().is_exact() {
            "does not win"
        } else {
            "wins too"
        };
        let opening = if self.has_swap2() {
            " In Swap2 the first player places X, O and X. The second takes a side, or adds O and X and lets the first choose."
        } else {
            ""
        };
        vec![
            format!(
                "X and O take turns to put a stone on an empty point; X's are solid. The first to have {}, across, down \
                 or diagonally, wins. A longer line {longer}.{opening}",
                in_a_row(self.rules().line())
            ),
            "This game is too big to solve. A number on a point is a proven win, in at most so many more moves; a dot \
             is a proven loss. The rest is unknown, and Strong plays by an estimate there."
                .to_owned(),
            "Threats (X) marks fours, which win next move, and open threes, which become a four that cannot be blocked. \
             O numbers the stones, and I sets how long Strong thinks."
                .to_owned(),
        ]
    }

    fn draw_in_node(&self, grid: &Grid, area: Rect, frame: &mut Canvas) {
        draw::small(&self.rules(), grid, area, frame);
    }

    fn editor(&self, grid: &Grid) -> Option<Box<dyn Editor<Grid>>> {
        Some(mnk::editor(&self.rules(), grid, draw::draft))
    }
}
