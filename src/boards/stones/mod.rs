//! Gomoku in the window.

mod draw;
mod threats;

use rand::rngs::StdRng;

use super::marks::{self, Draft, in_a_row};
use super::{Board, BoardView, Manner};
use crate::games::Gomoku;
use crate::games::mnk::{Cell, Grid};
use crate::ui::{Button, Frame, Rect};
use crate::{Error, Player};

impl Board for Gomoku {
    type Draft = Draft;

    fn manner(&self) -> &'static Manner {
        &Manner { title: "Gomoku", narrowest_node: 58.0, is_tall: true, has_overlays: true, ..marks::MANNER }
    }

    fn restart(&self, _previous: &Grid, _rng: &mut StdRng) -> Grid {
        self.start()
    }

    fn has_mirrors(&self, _start: &Grid) -> bool {
        true
    }

    fn is_large(&self, _start: &Grid) -> bool {
        true
    }

    fn summary(&self) -> String {
        let (rules, exactly) = (self.rules(), if self.rules().is_exact() { "exactly " } else { "" });
        format!("{} × {}, {exactly}{}", rules.columns(), rules.rows(), in_a_row(rules.line()))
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

    fn move_names(&self, grid: &Grid, cell: Cell, mover: Player) -> Vec<String> {
        self.rules().move_names(grid, cell, mover)
    }

    fn deed(&self, grid: &Grid, cell: Cell) -> String {
        self.rules().deed(grid, cell)
    }

    fn reason(&self, grid: &Grid, best: &[Cell]) -> Option<String> {
        self.rules().reason(grid, best).or_else(|| threats::reason(&self.rules(), grid))
    }

    fn estimate(&self, grid: &Grid) -> i32 {
        self.rules().estimate(grid)
    }

    fn likely_moves(&self, grid: &Grid) -> Vec<Cell> {
        self.rules().likely_moves(grid)
    }

    fn threats_of(&self, grid: &Grid, player: Player) -> Vec<Cell> {
        self.rules().threats(grid, player)
    }

    fn cell_of(&self, grid: &Grid, cell: Cell) -> Option<u32> {
        self.rules().cell_of(grid, cell)
    }

    fn theory(&self, grid: &Grid, cell: Cell) -> Option<String> {
        threats::deed(&self.rules(), grid, cell)
    }

    fn draw(&self, view: &BoardView<Self>, area: Rect, frame: &mut Frame) {
        draw::table(&self.rules(), view, area, frame);
    }

    fn pick(&self, grid: &Grid, spot: u32) -> Result<Cell, String> {
        self.rules().pick(grid, spot)
    }

    fn draw_in_node(&self, grid: &Grid, area: Rect, frame: &mut Frame) {
        draw::small(&self.rules(), grid, area, frame);
    }

    fn draft(&self, grid: &Grid) -> Draft {
        self.rules().draft(grid)
    }

    fn draw_draft(&self, draft: &Draft, area: Rect, frame: &mut Frame) {
        draw::draft(&self.rules(), &draft.marks, area, frame);
    }

    fn tools(&self, draft: &Draft) -> Vec<Vec<Button>> {
        self.rules().tools(draft)
    }

    fn use_tool(&self, draft: &mut Draft, tool: u32) {
        draft.use_tool(tool);
    }

    fn touch_draft(&self, draft: &mut Draft, spot: u32) {
        draft.touch(spot);
    }

    fn finish(&self, draft: &Draft) -> Result<Grid, Error> {
        self.rules().finish(draft)
    }
}
