//! Whether a game can reach a grid, and whose turn it then is.

use plytree_core::words::plural;
use plytree_core::{Cause, Error, Player};

use super::{Grid, Marks, Mnk};
use crate::grid::PLAYERS;
use crate::grid::turns::{Tally, unreachable};

impl Mnk {
    /// The position with these marks, listed in the order of [`cells`](Mnk::cells).
    /// Says why if no game reaches it, whichever side began.
    ///
    /// With no `to_move`, the side with fewer marks moves. When they are level X does, unless
    /// X has a line and so has just moved.
    pub fn grid(&self, marks: &[Option<Player>], to_move: Option<Player>) -> Result<Grid, Error> {
        if marks.len() != self.area() {
            return Err(Cause::NotAPosition(format!(
                "the board has {}, not {}",
                plural(self.area(), "cell"),
                marks.len()
            ))
            .into());
        }
        let mut grid = self.arranged(marks, Player::First);
        let tally = self.tally(&grid);
        grid.to_move = to_move.unwrap_or(tally.usual_turn());
        tally.check(grid.to_move, "mark")?;
        grid.winner = Some(grid.to_move.other()).filter(|winner| tally.has_line[winner.index()]);
        match grid.winner.filter(|&winner| !self.is_won_at_once(&grid, winner)) {
            Some(winner) => Err(unreachable(&format!(
                "no single move makes all of {}'s lines, and the first ends the game",
                PLAYERS[winner.index()]
            ))),
            None if grid.winner != Some(Player::First) && self.has_overline(&grid) => {
                Err(unreachable("X has an overline, which Renju forbids"))
            }
            None => Ok(grid),
        }
    }

    /// These marks with no winner, whether or not a game reaches them.
    pub fn arranged(&self, marks: &[Option<Player>], to_move: Player) -> Grid {
        let mut grid = self.start_with(to_move);
        for (index, &mark) in marks.iter().enumerate() {
            grid.marks.set(index, mark);
            grid.empty -= u16::from(mark.is_some());
        }
        grid
    }

    pub(super) fn tally(&self, grid: &Grid) -> Tally {
        let marks = Player::BOTH.map(|player| grid.marks.iter().filter(|&(_, mark)| mark == player).count());
        Tally { marks, has_line: Player::BOTH.map(|player| self.has_line(&grid.marks, player)) }
    }

    fn has_line(&self, marks: &Marks, player: Player) -> bool {
        self.cells().any(|cell| marks.get(self.index(cell)) == Some(player) && self.is_in_line(marks, cell, player))
    }

    fn is_won_at_once(&self, grid: &Grid, winner: Player) -> bool {
        let mut last_moves =
            self.stones(grid).filter(|&(cell, mark)| mark == winner && self.is_in_line(&grid.marks, cell, winner));
        last_moves.any(|(cell, _)| !self.has_line(&grid.marks.with(self.index(cell), None), winner))
    }
}
