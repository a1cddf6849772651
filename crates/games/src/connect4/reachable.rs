//! Whether a game can reach a grid of discs, and whose turn it then is.

use plytree_core::{Error, Player};
use rustc_hash::FxHashSet;

use super::{Connect4, Discs, Geometry};
use crate::grid::turns::{Tally, unreachable};

/// A grid that takes more tries than this to unplay gets the benefit of the doubt.
const MOST_TRIES: usize = 200_000;

impl Connect4 {
    /// `marks` run from the bottom left, row by row. The turn follows the rule of tic-tac-toe's grids.
    pub fn discs(&self, marks: &[Option<Player>], to_move: Option<Player>) -> Result<Discs, Error> {
        let cells = (0..self.rows).flat_map(|row| (0..self.columns).map(move |column| self.cell(column, row)));
        let sides = Player::BOTH.map(|player| {
            cells.clone().zip(marks).filter(|&(_, &mark)| mark == Some(player)).map(|(cell, _)| cell).sum()
        });
        let to_move = to_move.unwrap_or(self.tally(sides).usual_turn());
        let own = sides[to_move.index()];
        let other = sides[to_move.other().index()];
        let discs = Discs { own, all: own | other, to_move, is_won: self.has_line(other) };
        let floating = discs.all & !(discs.all << 1) & !self.bottom;
        if floating != 0 {
            let column = floating.trailing_zeros() / (self.height() + 1) + 1;
            return Err(unreachable(&format!("a disc in column {column} is in mid-air")));
        }
        self.tally(sides).check(to_move, "disc")?;
        let is_reached = self.can_unplay(other, discs.all, &mut FxHashSet::default());
        is_reached.then_some(discs).ok_or_else(|| unreachable("the two sides cannot have dropped these discs in turn"))
    }

    pub(super) fn tally(&self, sides: [u128; 2]) -> Tally {
        Tally { marks: sides.map(|side| side.count_ones() as usize), has_line: sides.map(|side| self.has_line(side)) }
    }

    /// Whether the discs can be taken off in turn, one of `last` first, with no line left after that.
    fn can_unplay(&self, last: u128, all: u128, tried: &mut FxHashSet<u128>) -> bool {
        if all == 0 || tried.len() > MOST_TRIES {
            return true;
        }
        let tops = (0..self.width()).map(|column| self.column(column) & last & !(all >> 1));
        tried.insert(all)
            && tops
                .filter(|&top| top != 0 && !self.has_line(last ^ top))
                .any(|top| self.can_unplay(all ^ last, all ^ top, tried))
    }
}
