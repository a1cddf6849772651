//! Gomoku in words.

use plytree_core::Player;
use plytree_core::tree::numbers::Number;

use super::{Gomoku, threats};
use crate::describe::{
    Contents, Described, Estimates, Evaluation, GameInfo, NumbersForm, Reasons, RulesForm, Sample, Switch, marks,
};
use crate::grid::rules::{EXACT, LINE, RENJU, SIZE, SWAP2};
use crate::mnk::{Cell, Grid, words as mnk};

const SIZES: RulesForm = marks::rules_form('g', [15, 15, 5]);
const SWITCHES: &[Switch] = &[
    Switch { rule: EXACT, label: "Exactly", key: 'e' },
    Switch { rule: RENJU, label: "Renju", key: 'r' },
    Switch { rule: SWAP2, label: "Swap2", key: 's' },
];

pub static INFO: GameInfo = GameInfo {
    sample: Some(Sample { start: "", moves: "h8,i9,i7,g9,h9,h7,j6,g8,i8,f9,j7" }),
    flags: &[SIZE.usually("15x15"), LINE.usually("5"), EXACT.flag, RENJU.flag, SWAP2.flag],
    rules_form: Some(RulesForm {
        button: ("Rules", 'g'),
        numbers: NumbersForm { switches: SWITCHES, ..SIZES.numbers },
        ..SIZES
    }),
    has_sgf: true,
    ..marks::info("Gomoku")
};

impl Described for Gomoku {
    fn info(&self) -> &'static GameInfo {
        &INFO
    }

    fn contents(&self, grid: &Grid) -> Contents {
        mnk::contents(&self.rules(), grid)
    }

    fn summary(&self) -> String {
        mnk::summary(&self.rules()) + if self.has_swap2() { ", Swap2" } else { "" }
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

    fn foul(&self, grid: &Grid, cell: Cell) -> Option<&'static str> {
        mnk::foul(&self.rules(), grid, cell)
    }

    fn forbidden(&self, grid: &Grid) -> Option<Vec<(Cell, &'static str)>> {
        let rules = Some(self.rules()).filter(|rules| rules.is_renju())?;
        let is_over = !rules.winning_lines(grid).is_empty();
        let empty = rules.cells().filter(|&cell| !is_over && rules.is_empty(grid, cell));
        Some(empty.filter_map(|cell| Some((cell, rules.foul_of(grid, Player::First, cell)?.name()))).collect())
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
    fn estimate(&self, grid: &Grid, evaluation: &Evaluation) -> Number {
        mnk::estimate(&self.rules(), grid, evaluation).into()
    }

    fn evaluations(&self) -> &'static [Evaluation] {
        marks::EVALUATIONS
    }

    fn likely_moves(&self, grid: &Grid) -> Vec<Cell> {
        self.rules().busiest_cells(grid)
    }
}
