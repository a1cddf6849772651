//! Gomoku in words.

use plytree_core::{Options, Player, Setup};

use super::{Gomoku, threats};
use crate::describe::{
    Described, DialChoice, DialForm, Estimates, Evaluation, Flag, GameInfo, Reasons, RulesForm, Sample, marks,
};
use crate::mnk::{Cell, Grid, words as mnk};

const RENJU: Flag = Flag::switch("renju", "X may not make an overline, a double four or a double three");
const SWAP2: Flag = Flag::switch("swap2", "in the window, one player places three stones and the other chooses a side");
const SIZES: DialForm = marks::rules_form('g', [15, 15, 5]).dials;
/// In the order of [`Gomoku::SWITCHES`].
const SWITCHES: &[(&str, char)] = &[("Exactly", 'e'), ("Renju", 'r'), ("Swap2", 's')];

pub static INFO: GameInfo = GameInfo {
    aliases: &["five-in-a-row"],
    sample: Some(Sample { start: "", moves: "h8,i9,i7,g9,h9,h7,j6,g8,i8,f9,j7" }),
    flags: &[marks::size_flag("15x15"), marks::line_flag("5"), marks::EXACT, RENJU, SWAP2],
    rules_form: Some(RulesForm { button: ("Rules", 'g'), dials: DialForm { switches: SWITCHES, ..SIZES }, options }),
    has_sgf: true,
    narrowest_node: 58.0,
    is_tall: true,
    has_overlays: true,
    ..marks::info("Gomoku")
};

fn options(choice: DialChoice) -> Option<Options> {
    let chosen = Gomoku::SWITCHES.iter().enumerate().filter(|&(switch, _)| choice.is_on(switch));
    Some(chosen.fold(marks::options(choice), |options, (_, name)| options.with(name, true)))
}

impl Described for Gomoku {
    fn info(&self) -> &'static GameInfo {
        &INFO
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
