//! What the boards of tic-tac-toe and Gomoku do alike.

use plytree_games::mnk::words::foul;
use plytree_games::mnk::{Cell, Grid, Mnk};

use super::editor::{Draw, MarksEditor};
use crate::boards::Editor;

pub fn pick(rules: &Mnk, grid: &Grid, spot: u32) -> Result<Cell, String> {
    match rules.cells().nth(spot as usize) {
        Some(cell) if rules.mark(grid, cell).is_some() => Err(format!("{cell} is taken. Choose an empty cell.")),
        Some(cell) if let Some(foul) = foul(rules, grid, cell) => {
            Err(format!("{cell} is forbidden to X: it makes {foul}."))
        }
        Some(cell) => Ok(cell),
        None => Err("That is not on the board.".to_owned()),
    }
}

pub fn editor(rules: &Mnk, grid: &Grid, draw: Draw<Mnk>) -> Box<dyn Editor<Grid>> {
    let marks = rules.cells().map(|cell| rules.mark(grid, cell)).collect();
    Box::new(MarksEditor::new(*rules, grid, marks, Mnk::grid, draw))
}
