//! Tic-tac-toe in the window.

mod draw;

use plytree_draw::{Canvas, Rect};
use plytree_games::Mnk;
use plytree_games::describe::marks::in_a_row;
use plytree_games::mnk::{Cell, Grid};
use rand::rngs::StdRng;

use super::shared::{cells, mnk};
use super::{Board, BoardStyle, BoardView, Editor, Features};
use crate::ui::Frame;

impl Board for Mnk {
    fn draw(&self, view: &BoardView<Self>, area: Rect, frame: &mut Frame) {
        draw::board(self, view, area, frame);
    }

    fn pick(&self, grid: &Grid, spot: u32) -> Result<Cell, String> {
        mnk::pick(self, grid, spot)
    }

    fn restart(&self, _previous: &Grid, _rng: &mut StdRng) -> Grid {
        self.start()
    }

    fn style(&self) -> BoardStyle {
        BoardStyle { narrowest_node: 38.0, ..BoardStyle::default() }
    }

    fn features(&self, _start: &Grid) -> Features {
        Features { has_mirrors: true, is_large: self.columns() > 7, ..Features::default() }
    }

    fn explanation(&self) -> Vec<String> {
        let keys = if cells::has_digit_keys(self) {
            ", or press its digit: 1 is a1 and they run as on a number pad"
        } else {
            ""
        };
        vec![
            format!(
                "X and O take turns to mark an empty cell. The first to have {}, across, down or diagonally, wins. \
                 A full board with no such line is a draw.",
                in_a_row(self.line())
            ),
            format!("To move, click a cell{keys}."),
        ]
    }

    fn draw_in_node(&self, grid: &Grid, area: Rect, frame: &mut Canvas) {
        draw::small(self, grid, area, frame);
    }

    fn editor(&self, grid: &Grid) -> Option<Box<dyn Editor<Grid>>> {
        Some(mnk::editor(self, grid, draw::draft))
    }
}
