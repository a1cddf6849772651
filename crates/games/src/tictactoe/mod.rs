//! Tic-tac-toe: an [`Mnk`] under its own name, which is 3,3,3 unless its options say otherwise.

mod words;

use plytree_core::notation::TURN;
use plytree_core::search::{Negamax, Resources, Solvable, Solver};
use plytree_core::{Error, Notation, Options, Setup};
pub use words::INFO;

use super::grid::{GridRules, PLAYERS};
use super::mnk::{Cell, Grid, Mnk, MnkSolver};
use crate::grid::rules::{EXACT, RENJU};

const USUAL: GridRules = GridRules { columns: 3, rows: 3, line: 3 };

impl Notation for Mnk {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn players(&self) -> [&'static str; 2] {
        PLAYERS
    }

    fn options(&self) -> Options {
        self.with_switch(self.grid_rules().options())
    }

    fn write_move(&self, cell: Cell) -> String {
        cell.to_string()
    }

    fn read_move(&self, grid: &Grid, text: &str) -> Result<Cell, Error> {
        self.parse_cell(grid, text)
    }

    fn write_position(&self, grid: &Grid) -> String {
        self.write_grid(grid)
    }

    fn read_position(&self, text: &str) -> Result<Grid, Error> {
        self.parse_grid(text)
    }

    fn diagram(&self, grid: &Grid) -> String {
        self.write_diagram(grid)
    }

    fn write_setup(&self, start: &Grid) -> (Options, String) {
        self.write_start(USUAL, start)
    }
}

impl Setup for Mnk {
    const NAME: &'static str = "tictactoe";
    const SWITCHES: &'static [&'static str] = &[EXACT.name(), RENJU.name()];

    fn from_options(options: &Options) -> Result<Self, Error> {
        Mnk::parse_rules(Self::NAME, USUAL, options)
    }

    fn read_setup(options: &Options, text: &str) -> Result<(Self, Grid, Vec<String>), Error> {
        crate::grid::read_setup(options, text)
    }

    fn parse_setup(options: &Options, position: &str) -> Result<(Self, Grid), Error> {
        let game = Self::from_options(&TURN.removed_from(options))?;
        Ok((game, game.parse_start(options, position)?))
    }
}

impl Solvable for Mnk {
    fn solver(&self, resources: &Resources) -> Box<dyn Solver<Self>> {
        // Tic-tac-toe's nodes are those of the search that the lessons teach.
        if self.area() <= 9 {
            return Box::new(Negamax::new(*self).with_memory(resources.memory()));
        }
        Box::new(MnkSolver::new(*self).with_memory(resources.memory()))
    }
}
