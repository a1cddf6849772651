//! Connect Four in words.

use plytree_core::tree::numbers::Number;
use plytree_core::{Game, Notation, Player};

use super::zugzwang::Choice;
use super::{Connect4, Discs, reason};
use crate::describe::marks::{self, in_a_row};
use crate::describe::{Contents, Described, Estimates, Evaluation, GameInfo, Marks, Reasons, Sample, Zugzwang};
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
        format!("column {} row {}", cell % columns + 1, cell / columns + 1)
    }

    fn zugzwang(&self, discs: &Discs) -> Option<Zugzwang> {
        let (plan, cells) = self.winning_plan(discs)?;
        let words = |choice: Choice| match choice {
            Choice::OnTopOfLast => "on top of the last disc".to_owned(),
            Choice::EvenRow => "in an even row".to_owned(),
            Choice::OddRow => "in an odd row".to_owned(),
            Choice::Column(column) => format!("in column {}", self.write_move(column)),
        };
        let places: Vec<String> = plan.into_iter().flatten().map(words).chain(["anywhere".to_owned()]).collect();
        let plan = places.join(", or else ");
        Some(Zugzwang {
            cells: cells.into_iter().map(|(column, row)| u32::from(row * self.columns() + column)).collect(),
            plan,
        })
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
