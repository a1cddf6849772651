//! Connect Four in words.

use plytree_core::tree::numbers::Number;
use plytree_core::{Game, Player};

use super::geometry::with_geometry;
use super::slow_win::example_of_plan;
use super::{Connect4, Discs, reason};
use crate::describe::marks::{self, in_a_row};
use crate::describe::{Contents, Described, Estimates, Evaluation, GameInfo, Marks, Reasons, Sample};
use crate::grid::rules::{LINE, SIZE};

pub static INFO: GameInfo = GameInfo {
    aliases: &["connect-four"],
    sample: Some(Sample { start: "", moves: "4,4,4,5,5,5,3,3,2,2,6" }),
    flags: &[SIZE.usually("7x6"), LINE.usually("4")],
    rules_form: Some(marks::rules_form('s', [7, 6, 4])),
    before_moves: "column ",
    ..marks::info("Connect Four")
};

impl Described for Connect4 {
    fn info(&self) -> &'static GameInfo {
        &INFO
    }

    fn summary(&self) -> String {
        format!("{} × {}, {}", self.columns(), self.rows(), in_a_row(self.line()))
    }

    fn contents(&self, discs: &Discs) -> Contents {
        let marks = Marks::in_lines(self.grid_rules(), |column, row| self.disc(discs, column, row));
        Contents::Marks(Marks { has_gravity: true, ..marks })
    }
}

impl Reasons for Connect4 {
    fn reason(&self, discs: &Discs, best: &[u8]) -> Option<String> {
        reason::of(self, discs, best)
    }

    fn threats_of(&self, discs: &Discs, player: Player) -> Vec<u8> {
        self.winning_columns(discs, player)
    }

    fn cell_of(&self, discs: &Discs, column: u8) -> Option<u32> {
        Some(u32::from(self.filled(discs, column) * self.columns() + column))
    }

    fn cell_name(&self, cell: u32) -> String {
        marks::cell_name(cell, self.columns())
    }

    fn spoken_cell(&self, cell: u32) -> String {
        let columns = u32::from(self.columns());
        format!("column {}, row {}", cell % columns + 1, cell / columns + 1)
    }

    fn slow_win(&self, discs: &Discs) -> Option<Vec<u8>> {
        with_geometry!(*self, |geometry| example_of_plan(geometry, discs))
    }
}

impl Estimates for Connect4 {
    fn estimate(&self, discs: &Discs, evaluation: &Evaluation) -> Number {
        let mark = |column: u8, row: u8| self.disc(discs, column, row);
        marks::estimate(evaluation, [self.columns(), self.rows(), self.line()], self.to_move(discs), &mark).into()
    }

    fn evaluations(&self) -> &'static [Evaluation] {
        marks::EVALUATIONS
    }
}
