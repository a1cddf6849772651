//! Whether a game can reach a grid of discs, and whose turn it then is.

use rustc_hash::FxHashSet;

use super::{Connect4, Discs, Geometry};
use crate::{Error, Notation, Player};

/// A grid that takes more tries than this to unplay gets the benefit of the doubt.
const MOST_TRIES: usize = 200_000;

impl Connect4 {
    /// `marks` run from the bottom left, row by row. The turn follows the rule of tic-tac-toe's grids.
    pub(crate) fn discs(&self, marks: &[Option<Player>], to_move: Option<Player>) -> Result<Discs, Error> {
        let cells = (0..self.rows).flat_map(|row| (0..self.columns).map(move |column| self.cell(column, row)));
        let sides = Player::BOTH.map(|player| {
            cells.clone().zip(marks).filter(|&(_, &mark)| mark == Some(player)).map(|(cell, _)| cell).sum()
        });
        let to_move = to_move.unwrap_or_else(|| self.usual_turn(sides));
        let (own, other) = (sides[to_move.index()], sides[to_move.other().index()]);
        let discs = Discs { own, all: own | other, to_move, is_won: self.has_line(other) };
        self.flaw(&discs).map_or(Ok(discs), |flaw| Err(Error::position(format!("no game reaches this: {flaw}"))))
    }

    pub(super) fn usual_turn(&self, [x, o]: [u128; 2]) -> Player {
        let x_moved_last = x.count_ones() > o.count_ones() || (x.count_ones() == o.count_ones() && self.has_line(x));
        if x_moved_last { Player::Second } else { Player::First }
    }

    fn flaw(&self, discs: &Discs) -> Option<String> {
        let [mover, waiter] = [discs.to_move, discs.to_move.other()].map(|player| self.players()[player.index()]);
        let (own, other) = (discs.own.count_ones(), (discs.own ^ discs.all).count_ones());
        let floating = discs.all & !(discs.all << 1) & !self.bottom;
        if floating != 0 {
            return Some(format!(
                "a disc in column {} is in mid-air",
                floating.trailing_zeros() / (self.height() + 1) + 1
            ));
        }
        if own > other || other > own + 1 {
            return Some(format!("{mover} cannot be to move with {own} discs to {waiter}'s {other}"));
        }
        if self.has_line(discs.own) {
            return Some(format!("{mover} has a line, so {waiter} cannot have moved after it"));
        }
        let is_reached = self.can_unplay(discs.own ^ discs.all, discs.all, &mut FxHashSet::default());
        (!is_reached).then(|| "the two sides cannot have dropped these discs in turn".to_owned())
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
