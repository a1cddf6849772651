//! Tic-tac-toe in words.

use plytree_core::Player;
use plytree_core::tree::numbers::Number;

use crate::describe::{Contents, Described, Estimates, Evaluation, GameInfo, Reasons, Sample, marks};
use crate::grid::rules::{EXACT, LINE, SIZE};
use crate::mnk::{Cell, Grid, Mnk, words as mnk};

pub static INFO: GameInfo = GameInfo {
    in_sentence: "tic-tac-toe",
    aliases: &["tic-tac-toe", "ttt"],
    sample: Some(Sample { start: "O.X/.XO/X..", moves: "" }),
    flags: &[SIZE.usually("3x3"), LINE.usually("3"), EXACT.flag],
    rules_form: Some(marks::rules_form('t', [3, 3, 3])),
    ..marks::info("Tic-tac-toe")
};

impl Described for Mnk {
    fn info(&self) -> &'static GameInfo {
        &INFO
    }

    fn contents(&self, grid: &Grid) -> Contents {
        mnk::contents(self, grid)
    }

    fn summary(&self) -> String {
        mnk::summary(self)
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
    fn estimate(&self, grid: &Grid, evaluation: &Evaluation) -> Number {
        mnk::estimate(self, grid, evaluation).into()
    }

    fn evaluations(&self) -> &'static [Evaluation] {
        marks::EVALUATIONS
    }

    fn likely_moves(&self, grid: &Grid) -> Vec<Cell> {
        self.busiest_cells(grid)
    }
}
