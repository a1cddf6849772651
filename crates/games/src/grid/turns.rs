//! What the marks on any board of X and O say about whose turn it is.

use plytree_core::words::plural;
use plytree_core::{Error, Player};

use super::PLAYERS;

/// Each is X's, and then O's.
#[derive(Clone, Copy)]
pub(crate) struct Tally {
    pub marks: [usize; 2],
    pub has_line: [bool; 2],
}

pub(crate) fn unreachable(flaw: &str) -> Error {
    plytree_core::Cause::Unreachable(flaw.to_string()).into()
}

impl Tally {
    /// The side with fewer marks. When they are level X, unless X has a line and so has just moved.
    pub fn usual_turn(self) -> Player {
        let [x, o] = self.marks;
        if x > o || (x == o && self.has_line[0]) { Player::Second } else { Player::First }
    }

    /// Refuses what no game can come to with `mover` to move, whichever side began.
    pub fn check(self, mover: Player, noun: &str) -> Result<(), Error> {
        let [x, o] = self.marks;
        let own = mover.index();
        let other = mover.other().index();
        let mover = PLAYERS[own];
        let waiter = PLAYERS[other];
        Err(unreachable(&if x.abs_diff(o) > 1 {
            format!("X has {} and O has {o}, but they take turns", plural(x, noun))
        } else if self.marks[own] > self.marks[other] {
            format!("{mover} has more {noun}s, so it is {waiter}'s turn")
        } else if self.has_line == [true; 2] {
            "both sides have a line, but the first line ends the game".to_owned()
        } else if self.has_line[own] {
            format!("{mover} has a line, so {waiter} cannot have moved after it")
        } else {
            return Ok(());
        }))
    }
}
