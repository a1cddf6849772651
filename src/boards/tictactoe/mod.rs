//! Tic-tac-toe in the window.

mod draw;

use rand::rngs::StdRng;

use super::shared::marks::{self, in_a_row};
use super::shared::{cells, mnk};
use super::{Board, BoardView, Editor, Estimates, Evaluation, Features, GameInfo, Reasons, Sample};
use crate::Player;
use crate::games::Mnk;
use crate::games::mnk::{Cell, Grid};
use crate::ui::{Frame, Rect};

pub static INFO: GameInfo = GameInfo {
    in_sentence: "tic-tac-toe",
    aliases: &["tic-tac-toe", "ttt"],
    sample: Some(Sample { start: "O.X/.XO/X..", moves: "" }),
    flags: &[marks::size_flag("3x3"), marks::line_flag("3"), marks::EXACT],
    rules_form: Some(marks::rules_form('t', [3, 3, 3])),
    narrowest_node: 38.0,
    ..marks::info("Tic-tac-toe")
};

impl Board for Mnk {
    fn info(&self) -> &'static GameInfo {
        &INFO
    }

    fn summary(&self) -> String {
        mnk::summary(self)
    }

    fn draw(&self, view: &BoardView<Self>, area: Rect, frame: &mut Frame) {
        draw::table(self, view, area, frame);
    }

    fn pick(&self, grid: &Grid, spot: u32) -> Result<Cell, String> {
        mnk::pick(self, grid, spot)
    }

    fn restart(&self, _previous: &Grid, _rng: &mut StdRng) -> Grid {
        self.start()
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

    fn draw_in_node(&self, grid: &Grid, area: Rect, frame: &mut Frame) {
        draw::small(self, grid, area, frame);
    }

    fn editor(&self, grid: &Grid) -> Option<Box<dyn Editor<Grid>>> {
        Some(mnk::editor(self, grid, draw::draft))
    }
}

impl Reasons for Mnk {
    fn reason(&self, grid: &Grid, best: &[Cell]) -> Option<String> {
        mnk::reason(self, grid, best)
    }

    fn threats_of(&self, grid: &Grid, player: Player) -> Vec<Cell> {
        self.threats(grid, player)
    }

    fn foul(&self, grid: &Grid, cell: Cell) -> Option<&'static str> {
        mnk::foul(self, grid, cell)
    }

    fn threatening_moves(&self, grid: &Grid) -> Vec<Cell> {
        mnk::threatening_moves(self, grid)
    }

    fn cell_of(&self, _grid: &Grid, cell: Cell) -> Option<u32> {
        Some(self.index(cell) as u32)
    }

    fn cell_name(&self, cell: u32) -> String {
        marks::cell_name(cell, self.columns())
    }
}

impl Estimates for Mnk {
    fn estimate(&self, grid: &Grid, evaluation: &Evaluation) -> i32 {
        mnk::estimate(self, grid, evaluation)
    }

    fn evaluations(&self) -> &'static [Evaluation] {
        marks::EVALUATIONS
    }

    fn likely_moves(&self, grid: &Grid) -> Vec<Cell> {
        self.busiest_cells(grid)
    }
}
