//! Whether a game can reach a grid, and whose turn it then is.

use std::cmp::Ordering;

use super::{Grid, Marks, Mnk};
use crate::notation::text::plural;
use crate::{Error, Notation, Player};

impl Mnk {
    /// The position with these marks, listed in the order of [`cells`](Mnk::cells).
    /// Says why if no game reaches it, whichever side began.
    ///
    /// With no `to_move`, the side with fewer marks moves. When they are level X does, unless
    /// X has a line and so has just moved.
    pub fn grid(&self, marks: &[Option<Player>], to_move: Option<Player>) -> Result<Grid, Error> {
        if marks.len() != self.area() {
            return Err(Error::position(format!("the board has {}, not {}", plural(self.area(), "cell"), marks.len())));
        }
        let mut grid = self.arranged(marks);
        grid.to_move = to_move.unwrap_or_else(|| self.usual_turn(&grid));
        grid.winner = Player::BOTH.into_iter().find(|&player| self.has_line(&grid.marks, player));
        match self.flaw(&grid) {
            Some(flaw) => Err(Error::position(format!("no game reaches this: {flaw}"))),
            None => Ok(grid),
        }
    }

    /// These marks with X to move and no winner, whether or not a game reaches them.
    pub(crate) fn arranged(&self, marks: &[Option<Player>]) -> Grid {
        let mut grid = self.start();
        for (index, &mark) in marks.iter().enumerate() {
            grid.marks.set(index, mark);
            grid.empty -= u16::from(mark.is_some());
        }
        grid
    }

    pub(super) fn usual_turn(&self, grid: &Grid) -> Player {
        match count(grid, Player::First).cmp(&count(grid, Player::Second)) {
            Ordering::Greater => Player::Second,
            Ordering::Equal if self.has_line(&grid.marks, Player::First) => Player::Second,
            _ => Player::First,
        }
    }

    fn has_line(&self, marks: &Marks, player: Player) -> bool {
        self.cells().any(|cell| marks.get(self.index(cell)) == Some(player) && self.is_in_line(marks, cell))
    }

    fn flaw(&self, grid: &Grid) -> Option<String> {
        let name = |player: Player| self.players()[player.index()];
        let (mover, waiter) = (grid.to_move, grid.to_move.other());
        let [x, o] = Player::BOTH.map(|player| count(grid, player));
        if x.abs_diff(o) > 1 {
            return Some(format!("X has {} and O has {o}, but they take turns", plural(x, "mark")));
        }
        if count(grid, mover) > count(grid, waiter) {
            return Some(format!("{} has more marks, so it is {}'s turn", name(mover), name(waiter)));
        }
        match [mover, waiter].map(|player| self.has_line(&grid.marks, player)) {
            [true, true] => Some("both sides have a line, but the first line ends the game".to_owned()),
            [true, false] => {
                Some(format!("{} has a line, so {} cannot have moved after it", name(mover), name(waiter)))
            }
            [false, true] => {
                let mut last_moves = self
                    .cells()
                    .filter(|&cell| self.mark(grid, cell) == Some(waiter) && self.is_in_line(&grid.marks, cell));
                let made_at_once =
                    last_moves.any(|cell| !self.has_line(&grid.marks.with(self.index(cell), None), waiter));
                (!made_at_once).then(|| {
                    format!("no single move makes all of {}'s lines, and the first ends the game", name(waiter))
                })
            }
            [false, false] => None,
        }
    }
}

fn count(grid: &Grid, player: Player) -> usize {
    grid.marks.iter().filter(|&(_, mark)| mark == player).count()
}
