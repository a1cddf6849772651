//! Tic-tac-toe in the window.

mod draw;
mod reason;

use rand::rngs::StdRng;

use super::marks::{self, Draft, in_a_row};
use super::{Board, BoardView, Manner, cells};
use crate::games::Mnk;
use crate::games::mnk::{Cell, Grid};
use crate::ui::{Button, Frame, Rect};
use crate::words::player_name;
use crate::{Error, Player};

impl Board for Mnk {
    type Draft = Draft;

    fn manner(&self) -> &'static Manner {
        &marks::MANNER
    }

    fn restart(&self, _previous: &Grid, _rng: &mut StdRng) -> Grid {
        self.start()
    }

    fn has_mirrors(&self, _start: &Grid) -> bool {
        true
    }

    fn is_large(&self, _start: &Grid) -> bool {
        self.columns() > 7
    }

    fn summary(&self) -> String {
        format!("{} × {}, {}", self.columns(), self.rows(), in_a_row(self.line()))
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

    fn move_names(&self, _grid: &Grid, cell: Cell, mover: Player) -> Vec<String> {
        vec![format!("{} {cell}", player_name(self, mover)), cell.to_string()]
    }

    fn deed(&self, _grid: &Grid, cell: Cell) -> String {
        format!("played {cell}")
    }

    fn reason(&self, grid: &Grid, best: &[Cell]) -> Option<String> {
        reason::of(self, grid, best)
    }

    fn estimate(&self, grid: &Grid) -> i32 {
        let mark = |column: u8, row: u8| self.mark(grid, Cell { column, row });
        marks::open_lines([self.columns(), self.rows(), self.line()], crate::Game::to_move(self, grid), &mark)
    }

    fn likely_moves(&self, grid: &Grid) -> Vec<Cell> {
        self.busiest_cells(grid)
    }

    fn threats_of(&self, grid: &Grid, player: Player) -> Vec<Cell> {
        self.threats(grid, player)
    }

    fn cell_of(&self, _grid: &Grid, cell: Cell) -> Option<u32> {
        Some(self.index(cell) as u32)
    }

    fn draw(&self, view: &BoardView<Self>, area: Rect, frame: &mut Frame) {
        draw::table(self, view, area, frame);
    }

    fn pick(&self, grid: &Grid, spot: u32) -> Result<Cell, String> {
        match self.cells().nth(spot as usize) {
            Some(cell) if self.mark(grid, cell).is_none() => Ok(cell),
            Some(cell) => Err(format!("{cell} is taken. Choose an empty cell.")),
            None => Err("That is not on the board.".to_owned()),
        }
    }

    fn draw_in_node(&self, grid: &Grid, area: Rect, frame: &mut Frame) {
        draw::small(self, grid, area, frame);
    }

    fn draft(&self, grid: &Grid) -> Draft {
        let marks: Vec<Option<Player>> = self.cells().map(|cell| self.mark(grid, cell)).collect();
        let is_usual = self.grid(&marks, None).as_ref() == Ok(grid);
        Draft { marks, turn: (!is_usual).then(|| crate::Game::to_move(self, grid)) }
    }

    fn draw_draft(&self, draft: &Draft, area: Rect, frame: &mut Frame) {
        draw::draft(self, &draft.marks, area, frame);
    }

    fn tools(&self, draft: &Draft) -> Vec<Vec<Button>> {
        draft.tools(self.finish(draft).ok().map(|grid| crate::Game::to_move(self, &grid)))
    }

    fn use_tool(&self, draft: &mut Draft, tool: u32) {
        draft.use_tool(tool);
    }

    fn touch_draft(&self, draft: &mut Draft, spot: u32) {
        draft.touch(spot);
    }

    fn finish(&self, draft: &Draft) -> Result<Grid, Error> {
        self.grid(&draft.marks, draft.turn)
    }
}
