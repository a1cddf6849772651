//! Gomoku in the window.

mod draw;
mod threats;

use rand::rngs::StdRng;

use super::shared::marks::{self, in_a_row};
use super::shared::mnk;
use super::{Board, BoardView, Editor, Estimates, Evaluation, Features, GameInfo, Reasons, Sample};
use crate::Player;
use crate::games::Gomoku;
use crate::games::mnk::{Cell, Grid};
use crate::ui::{Frame, Rect};

pub static INFO: GameInfo = GameInfo {
    aliases: &["five-in-a-row"],
    sample: Some(Sample { start: "", moves: "h8,i9,i7,g9,h9,h7,j6,g8,i8,f9,j7" }),
    flags: &[marks::size_flag("15x15"), marks::line_flag("5"), marks::EXACT],
    rules_form: Some(marks::rules_form('g', [15, 15, 5], Some(("Exactly", 'e')))),
    has_sgf: true,
    narrowest_node: 58.0,
    is_tall: true,
    has_overlays: true,
    ..marks::info("Gomoku")
};

impl Board for Gomoku {
    fn info(&self) -> &'static GameInfo {
        &INFO
    }

    fn summary(&self) -> String {
        mnk::summary(&self.rules())
    }

    fn draw(&self, view: &BoardView<Self>, area: Rect, frame: &mut Frame) {
        draw::table(&self.rules(), view, area, frame);
    }

    fn pick(&self, grid: &Grid, spot: u32) -> Result<Cell, String> {
        mnk::pick(&self.rules(), grid, spot)
    }

    fn restart(&self, _previous: &Grid, _rng: &mut StdRng) -> Grid {
        self.start()
    }

    fn features(&self, _start: &Grid) -> Features {
        Features { has_mirrors: true, is_large: true, ..Features::default() }
    }

    fn explanation(&self) -> Vec<String> {
        let longer = if self.rules().is_exact() { "does not win" } else { "wins too" };
        vec![
            format!(
                "X and O take turns to put a stone on an empty point; X's are solid. The first to have {}, across, down \
                 or diagonally, wins. A longer line {longer}.",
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

    fn draw_in_node(&self, grid: &Grid, area: Rect, frame: &mut Frame) {
        draw::small(&self.rules(), grid, area, frame);
    }

    fn editor(&self, grid: &Grid) -> Option<Box<dyn Editor<Grid>>> {
        Some(mnk::editor(&self.rules(), grid, draw::draft))
    }
}

impl Reasons for Gomoku {
    fn reason(&self, grid: &Grid, best: &[Cell]) -> Option<String> {
        mnk::reason(self, grid, best).or_else(|| threats::reason(&self.rules(), grid))
    }

    fn theory(&self, grid: &Grid, cell: Cell) -> Option<String> {
        threats::of_move(&self.rules(), grid, cell)
    }

    fn threats_of(&self, grid: &Grid, player: Player) -> Vec<Cell> {
        self.rules().threats(grid, player)
    }

    fn threatening_moves(&self, grid: &Grid) -> Vec<Cell> {
        mnk::threatening_moves(&self.rules(), grid)
    }

    fn cell_of(&self, _grid: &Grid, cell: Cell) -> Option<u32> {
        Some(self.rules().index(cell) as u32)
    }

    fn cell_name(&self, cell: u32) -> String {
        marks::cell_name(cell, self.rules().columns())
    }
}

impl Estimates for Gomoku {
    fn estimate(&self, grid: &Grid, evaluation: &Evaluation) -> i32 {
        mnk::estimate(&self.rules(), grid, evaluation)
    }

    fn evaluations(&self) -> &'static [Evaluation] {
        marks::EVALUATIONS
    }

    fn likely_moves(&self, grid: &Grid) -> Vec<Cell> {
        self.rules().busiest_cells(grid)
    }
}
